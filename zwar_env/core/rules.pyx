"""The base classes through which the batch runner meets a game."""


cdef class Level:
    """A compiled scenario."""


cdef class Position:
    """One game's state, with its level."""
