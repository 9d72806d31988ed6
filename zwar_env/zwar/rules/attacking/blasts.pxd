# The squares of a blast, and where an explosive may be thrown.

from zwar_env.core.geometry.board cimport GROUND
from zwar_env.core.geometry.view cimport square_in_view
from zwar_env.core.grid cimport NOWHERE, VIEW_AREA, span
from ...board.figures cimport in_play
from ...board.line_of_sight cimport open_line
from ...engine.actions cimport A_SQUARE
from ...engine.flow cimport allow, push
from ...engine.mission cimport AGENT_Z, EXPLOSIVE
from ...engine.state cimport F_BLAST, Frame, Hero, World
from ..equipment cimport range_of, traits_of


cdef inline bint in_blast(const World* w, int centre, int square) noexcept nogil:
    """Nine squares, less those behind a wall or closed door."""
    return span(centre, square) <= 1 and open_line(w, centre, square)


cdef inline bint endangers_hero(const World* w, int thrower, int centre) noexcept nogil:
    """Whether a blast would catch a hero other than `thrower`, which only Agent Z allows."""
    cdef int hero
    if w.mission.mode != AGENT_Z:
        for hero in range(w.mission.heroes):
            if hero != thrower and in_play(w, hero) and in_blast(w, centre, w.state.hero[hero].at):
                return True
    return False


cdef inline bint throws(World* w, int hero, bint offer) noexcept nogil:
    """Whether the hero can throw their active weapon; with `offer`, allow every square that it reaches."""
    cdef int card = w.state.hero[hero].weapon, start = w.state.hero[hero].at
    cdef int index, square
    cdef bint found = False
    if not traits_of(w, card) & EXPLOSIVE:
        return False
    for index in range(VIEW_AREA):
        square = square_in_view(w.board, start, index)
        if (square != NOWHERE and w.board.flags[square] & GROUND and span(start, square) <= range_of(w, card)
                and open_line(w, start, square) and not endangers_hero(w, hero, square)):
            if not offer:
                return True
            found = True
            allow(w, A_SQUARE + index)
    return found


cdef inline void explode(World* w, int hero, int kind, int centre, bint spares_hero) noexcept nogil:
    """Start the blast of a kind of card."""
    cdef Frame* f = push(w, F_BLAST, hero)
    f.value, f.square, f.count = kind, centre, spares_hero


cdef inline void detonate(World* w, int owner, int hero) noexcept nogil:
    """`hero` sets off the C4 that `owner` planted."""
    cdef Hero* planter = &w.state.hero[owner]
    explode(w, hero, planter.charge_kind, planter.charge_at, False)
    w.state.last_noise = planter.charge_at
    planter.charge_at = NOWHERE
