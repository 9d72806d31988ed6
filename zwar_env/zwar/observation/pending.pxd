from ..engine.state cimport World
from .tables cimport PendingRow, Question, Viewpoint

cdef Question write_pending(const World* w, const Viewpoint* view, PendingRow* out) noexcept nogil
