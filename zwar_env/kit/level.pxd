from ..core.geometry.board cimport BoardData
from ..core.rules cimport Level, Rules
from ..core.widening cimport Widening
from .engine cimport Engine, Stage


cdef class KitLevel(Level):
    cdef Stage stage
    cdef BoardData board
    cdef Widening widening
    cdef readonly tuple chapters  # the one scenario

    cdef int set_stage(self, scenario, ruleset, Rules* rules, const Engine* engine, const void* mission) except -1
    cdef object state_fields(self, const void* state)
    cdef int fill_state(self, void* state, fields) except -1
