# The scripted hero: it heads for the nearest goal, and fights what could reach the team.

from ...engine.state cimport World
from ..scoring cimport Choice, Style
from .travelling cimport Heading

cdef const Style* hero_style() noexcept nogil
cdef Choice best_action(World* w, const Style* style, int hero, const Heading* heading) noexcept nogil
cdef int hero_action(World* w, const Style* style) noexcept nogil
