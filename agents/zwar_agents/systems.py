"""What differs between Windows and the other systems."""

import os
import shlex
import signal
import subprocess
from collections.abc import Sequence

# The signal of a terminal that closes.
HANG_UP: int = getattr(signal, "SIGBREAK" if os.name == "nt" else "SIGHUP")


def command_line(words: Sequence[str]) -> str:
    """Quoted for the system's own shell, for the user to paste."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
