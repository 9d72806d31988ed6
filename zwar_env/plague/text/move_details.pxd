from ..core.rules cimport Table

cdef tuple quote(const Table* t, int action)
