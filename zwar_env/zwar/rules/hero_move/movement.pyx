"""A hero's steps: moving, sprinting, crawling and diving."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport (
    BY_DOOR, across, along, door_at, neighbour, shut, steps_from, way_round, ways_from,
)
from zwar_env.core.grid cimport COMPASS, OFFSET, SIDES, STAIRS, direction_to
from ...board.crowding cimport free_around
from ...board.figures cimport has_perk, is_free, occupy, set_prone, vacate
from ...engine.actions cimport A_CRAWL, A_DIVE, A_MOVE
from ...engine.flow cimport finish, push, within
from ...engine.mission cimport Card
from ...engine.state cimport Frame, Hero, Infected, State, World
from ...enums cimport F_STEPS, LYING, MAX_GEAR, NOBODY, SKINNY
from ..attacking.alert cimport note_cover
from ..attacking.assassination cimport note_sightings
from ..equipment cimport ANY_OBJECT
from ..equipment_actions cimport hand_over
from ..infected_move.grab_zones cimport grab_tests_for, take_grab_tests
from ..infected_spawn.placing cimport put_infected
from ..missions.goals cimport update_goals


cdef bint _shield_can_follow(const World* w, int hero, int square) noexcept nogil:
    cdef const Hero* holder = &w.state.hero[hero]
    cdef const Infected* shield = &w.state.unit[holder.shield]
    cdef int ahead = square + OFFSET[shield.facing]
    return not shut(w.board, square, shield.facing, w.state.closed) and (
        is_free(w, ahead) or ahead == holder.at or ahead == shield.at)


cdef int _skinny_steps(const World* w, int square) noexcept nogil:
    """The diagonals with a way round that crosses an open door and nothing shut."""
    cdef int diagonal, first, second, _way, found = 0
    if not w.board.flags[square] & BY_DOOR:
        return 0
    for diagonal in range(SIDES, COMPASS):
        first, second = across(diagonal), along(diagonal)
        for _way in range(2):
            if way_round(w.board, square, first, second, w.state.closed) and (
                    door_at(w.board, square, first) >= 0
                    or door_at(w.board, square + OFFSET[first], second) >= 0):
                found |= 1 << diagonal
            first, second = second, first
    return found


cdef int steps_for(const World* w, int hero, int square) noexcept nogil:
    """The directions in which the hero could step from a square. Their own square counts as free."""
    cdef const Hero* walker = &w.state.hero[hero]
    cdef uint64_t rest = ways_from(w.board, square, w.state.closed)
    cdef int direction, other, found = 0
    if has_perk(w, hero, SKINNY):
        rest |= _skinny_steps(w, square)
    if walker.shield == NOBODY:  # which leaves only the stairs
        found = rest & (free_around(w, square, 1) | bit(direction_to(square, walker.at) + 1) >> 1)
        rest &= bit(STAIRS)
    while rest:
        direction = pop(&rest)
        other = neighbour(w.board, square, direction)
        if walker.shield == NOBODY:
            found |= (is_free(w, other) or other == walker.at) << direction
        elif direction != STAIRS and (
                is_free(w, other) or other == walker.at or other == w.state.unit[walker.shield].at):
            found |= _shield_can_follow(w, hero, other) << direction
    return found


cdef int dives_for(const World* w, int hero, uint64_t steps) noexcept nogil:
    """Those of the hero's steps that a second can follow in a straight line."""
    cdef int direction, middle, onward = 0, doorways = 0, square = w.state.hero[hero].at
    cdef uint64_t rest
    steps &= free_around(w, square, 2)
    for direction in range(COMPASS):
        middle = square + OFFSET[direction] * has(steps, direction)
        onward |= w.board.steps[middle] & 1 << direction
        if direction < SIDES:
            doorways |= w.board.edges[middle] >> SIDES & 1 << direction
    rest = steps if has_perk(w, hero, SKINNY) else steps & doorways
    onward &= ~rest
    while rest:
        direction = pop(&rest)
        middle = square + OFFSET[direction]
        onward |= steps_from(w.board, middle, w.state.closed) & 1 << direction
        if has_perk(w, hero, SKINNY):
            onward |= _skinny_steps(w, middle) & 1 << direction
    return steps & onward


cdef void _pick_up(World* w, int hero) noexcept nogil:
    """Take the items on the hero's square, and an object if they carry none."""
    cdef int card
    cdef const Card* lying
    for card in range(w.state.cards):
        lying = &w.state.card[card]
        if lying.at == w.state.hero[hero].at and lying.holder == LYING and not (
                lying.kind >= MAX_GEAR and w.state.hero[hero].holds & ANY_OBJECT):
            hand_over(w, card, hero)


cdef uint32_t step_hero(World* w, int hero, int direction) noexcept nogil:
    """Take a legal step, and return the infected whose grab tests it calls for."""
    cdef State* s = w.state
    cdef Hero* walker = &s.hero[hero]
    cdef int end = neighbour(w.board, walker.at, direction)
    cdef uint32_t tests = grab_tests_for(w, hero, walker.at, end)
    vacate(w, walker.at)
    if walker.shield != NOBODY:
        vacate(w, s.unit[walker.shield].at)
        put_infected(w, walker.shield, end + OFFSET[s.unit[walker.shield].facing], False)
    walker.at = end
    occupy(w, end, walker.prone)
    _pick_up(w, hero)
    if hero == s.acting.hero:
        note_sightings(w)
        note_cover(w)
    if w.mission.goals_at[end]:
        update_goals(w)
    return tests


cdef void take_steps(World* w, int hero, int direction, int steps) noexcept nogil:
    cdef Frame* f = push(w, F_STEPS, hero)
    f.value, f.count = direction, steps


cdef void run_steps(World* w, Frame* f) noexcept nogil:
    """`hero` takes `count` steps in the direction `value`, with grab tests after each."""
    if f.count == 0 or w.state.hero[f.hero].grapplers:
        finish(w)
    else:
        f.count -= 1
        take_grab_tests(w, f.hero, step_hero(w, f.hero, f.value))


cdef void move_by_action(World* w, int hero, int action) noexcept nogil:
    """Carry out a move, crawl or dive that no attack can join."""
    if within(action, A_DIVE, COMPASS):
        set_prone(w, hero, True)
        take_steps(w, hero, action - A_DIVE, 2)
    else:
        take_steps(w, hero, action - (A_MOVE if action < A_CRAWL else A_CRAWL), 1)
