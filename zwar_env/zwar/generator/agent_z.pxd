from .grounds cimport Grounds

# False if the map does not suit.
cdef bint plan_duel(Grounds* grounds) noexcept nogil
cdef bint plan_chase(Grounds* grounds) noexcept nogil
