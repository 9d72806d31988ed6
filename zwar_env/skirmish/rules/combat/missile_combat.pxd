from zwar_env.core.rules cimport Table

cdef void spot(const Table* t, int target) noexcept nogil
# Whether the shooter must now choose among `State.caught`, for `shoot`. Otherwise the shot is over.
cdef bint fire(const Table* t, int target) noexcept nogil
cdef void shoot(const Table* t, int choice) noexcept nogil
cdef void throw_grenade(const Table* t, int target) noexcept nogil
