from zwar_env.core.rules cimport Table

cdef void next_test(const Table* t) noexcept nogil  # until one needs a decision, or the activations begin
cdef void flee(const Table* t, int square) noexcept nogil
