"""Train a policy: the same as `zwar train`. The loop is in agents/zwar_agents/training/run.py."""

import sys

from zwar_agents.cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
