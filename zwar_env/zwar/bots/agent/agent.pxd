# The scripted Agent: a scripted hero with a rival to outgun or outrun, and a hand of director cards.

from ...engine.state cimport World
from ..director.schemes cimport Scheme
from .tactics cimport Tactics

cdef int agent_action(World* w, const Tactics* tactics, const Scheme* scheme) noexcept nogil
