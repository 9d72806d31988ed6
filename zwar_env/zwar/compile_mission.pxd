from .engine.mission cimport Mission


cdef class MissionData:  # owns all that its Mission points to
    cdef Mission mission


# A mission is built in four steps: its board, `add_layers`, its tables, and `derive_tables`. False means no memory.
cdef bint add_layers(Mission* mission) noexcept nogil
cdef bint derive_tables(Mission* mission) noexcept nogil
cdef void free_mission(Mission* mission) noexcept nogil  # all that it points to, after any of those steps
