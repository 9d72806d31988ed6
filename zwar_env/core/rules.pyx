"""The base classes through which the batch runner meets a game."""


cdef class Level:
    """A compiled scenario."""

    def warm_up(self):
        """Spend time and memory on speed, since the level will be played many times."""

    def game(self, seed=0):
        """A new game of this level."""
        raise NotImplementedError("each game has its own kind of level")


cdef class Position:
    """One game's state, with its level."""

    def _overwritten(self):
        """A batch has copied a state in: forget whatever was kept about the game that was here."""
