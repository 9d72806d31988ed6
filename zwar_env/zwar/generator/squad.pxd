from .grounds cimport Grounds

cdef bint plan_errands(Grounds* grounds) noexcept nogil  # false if the map does not suit
