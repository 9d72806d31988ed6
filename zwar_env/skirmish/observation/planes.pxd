from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport FIRST_PLANE, Window

cdef enum:
    P_FIGURE = FIRST_PLANE
    P_PRONE, P_NOISE, P_ITEM, PLANES

cdef void paint_doors(const Table* t, int seat, const Window* window) noexcept nogil
cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil
