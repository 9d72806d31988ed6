# Where a scripted hero wants to go, and what each step is worth.

from libc.stdint cimport uint16_t

from ...board.threats cimport Surroundings
from ...engine.state cimport World
from ..scoring cimport Choice, Style


cdef struct Heading:
    int distance
    int nearer, further, detours  # directions; a detour gains nothing, but gets round a figure
    int clear_run  # steps before a closed door or the goal, up to a sprint's
    float pull  # the worth of a square gained

cdef Heading heading_along(const World* w, const uint16_t* route, int hero, float pull) noexcept nogil
cdef Heading goal_heading(const World* w, const Style* style, int hero) noexcept nogil
cdef float step_worth(
    const World* w, const Style* style, int hero, const Heading* heading, const Surroundings* around,
    int direction, bint last,
) noexcept nogil
cdef Choice best_step(
    const World* w, const Style* style, int hero, const Heading* heading, const Surroundings* around,
    int block, bint last,
) noexcept nogil
cdef void consider_doors(
    const World* w, const Style* style, int hero, const Heading* heading, Choice* best
) noexcept nogil
