# When a scripted Agent uses C4, pheromone, a stink bomb or a meat shield.

from ...engine.state cimport World
from ..scoring cimport Choice, Style
from .tactics cimport Tactics

cdef Choice gadget_choice(World* w, const Style* style, const Tactics* tactics, int hero) noexcept nogil
