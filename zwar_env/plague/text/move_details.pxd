from zwar_env.core.rules cimport Table

cdef tuple quote(const Table* t, int action)
