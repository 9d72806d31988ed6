from ..core.rules cimport Rules, Table
from .engine cimport Engine

cdef int fill_rules(Rules* rules, const Engine* engine) except -1
cdef void lay_out(const Table* t, unsigned long long seed) noexcept nogil
cdef void offer_afresh(const Table* t) noexcept nogil
cdef void settle(const Table* t) noexcept nogil
