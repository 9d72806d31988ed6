from zwar_env.core.rules cimport Table
from .mission cimport Ground

cdef void fill_ground(const Table* t, Ground* ground) noexcept
