import os

os.environ["SDL_VIDEODRIVER"] = "dummy"  # no test opens a window on the desktop
