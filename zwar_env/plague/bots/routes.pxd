from libc.stdint cimport int16_t, uint8_t

from zwar_env.core.rules cimport Table

cdef void fill_routes(const Table* t, const int16_t* goals, int count, int climb, uint8_t* ap) noexcept nogil
cdef const uint8_t* routes_to_prey(const Table* t, int square, uint8_t* spare) noexcept nogil
