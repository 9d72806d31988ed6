"""Chase, the smallest game on the kit: a runner makes for the exit, and a hound for the runner."""

import zwar_env

zwar_env.register_game("chase", __name__)
