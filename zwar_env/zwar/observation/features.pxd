from ..engine.state cimport World
from .tables cimport Entities

cdef void write_features(const World* w, int seat, const Entities* e, float* features) noexcept nogil
