from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport FIRST_PLANE, Window

cdef enum:  # in the order of the names in ruleset.py
    CHARACTER_PLANE = FIRST_PLANE
    ZOMBIE_PLANE, SITE_PLANE, THROW_PLANE
    PLANES

cdef void refine(const Table* t, int seat, const void* entities, float* features) noexcept nogil
cdef void paint_map(const Table* t, int seat, const Window* window) noexcept nogil
cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil
