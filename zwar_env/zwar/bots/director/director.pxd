# The scripted director: it gangs up on the weakest hero, out of the line of fire.

from ...engine.state cimport World
from .schemes cimport Scheme

cdef int director_action(World* w, const Scheme* scheme) noexcept nogil
