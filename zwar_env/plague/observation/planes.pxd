from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport FIRST_PLANE, Window

cdef enum:
    HUMAN_PLANE = FIRST_PLANE
    ZOMBIE_PLANE, MARK_PLANE, PLACE_PLANE, WORK_PLANE, PLANES

cdef void paint_map(const Table* t, int seat, const Window* window) noexcept nogil
cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil
