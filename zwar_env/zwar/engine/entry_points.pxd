# Z War One as the batch runner sees it.

from zwar_env.core.rules cimport Rules

cdef const Rules* zwar_rules() noexcept nogil
