"""The base classes through which the batch runner meets a game."""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer

from .bits cimport contains, pop


cdef void* address(array) except? NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_STRIDES)  # a memoryview would have NumPy spell out the type, slowly
    cdef void* start = view.buf
    PyBuffer_Release(&view)
    return start


cdef const Rules* rules_of(Position position) except NULL:
    if position.level is None:
        raise RuntimeError("this game was never set up")
    return position.level.rules


cdef class Level:
    """A compiled scenario."""

    def warm_up(self):
        """Spend time and memory on speed, since the level will be played many times."""

    def game(self, seed=0):
        """A new game of this level."""
        raise NotImplementedError("each game has its own kind of level")

    @property
    def chapters(self):
        """Its scenarios, in the order of play."""
        raise NotImplementedError("each game has its own kind of level")

    def fields(self):
        """Plain data, from which `level_from` makes the level again."""
        raise NotImplementedError("each game has its own kind of level")


cdef class Position:
    """One game's state, with its level."""

    def legal_actions(self):
        """The legal ids, in rising order."""
        cdef const Rules* rules = rules_of(self)
        cdef int word
        cdef uint64_t rest
        found = []
        for word in range((rules.actions + 63) >> 6 if rules.seat(self.table.state) >= 0 else 0):
            rest = rules.legal(self.table.state)[word]
            while rest:
                found.append(word * 64 + pop(&rest))
        return found

    def _allows(self, action):
        cdef const Rules* rules = rules_of(self)
        cdef const void* state = self.table.state
        return rules.seat(state) >= 0 and 0 <= action < rules.actions and contains(rules.legal(state), action)

    def _fallback(self):
        """The id that an environment plays in place of an illegal one."""
        return rules_of(self).fallback(&self.table)

    def _overwritten(self):
        """A batch has copied a state in: forget whatever was kept about the game that was here."""
