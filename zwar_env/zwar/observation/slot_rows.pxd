from ..engine.state cimport World
from .tables cimport Entities, Question, SlotRow, Viewpoint

# Also where each direction leads, and how near the figures are to it. The heroes' rows must be written.
cdef void write_slots(const World* w, const Viewpoint* view, Question question, Entities* e) noexcept nogil
cdef void write_odds(const World* w, SlotRow* rows) noexcept nogil
