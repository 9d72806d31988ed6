from zwar_env.core.rules cimport Table

cdef void activate(const Table* t, int figure) noexcept nogil
cdef void take_action(const Table* t, int action) noexcept nogil  # in D_ACTION
cdef void finish_action(const Table* t) noexcept nogil  # once its move, template or defence is over too
