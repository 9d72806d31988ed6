from ..core.rules cimport Table

# The active survivor's Morale Break test. It returns the decision that the result needs, or -1.
cdef int test_morale(const Table* t) noexcept nogil
