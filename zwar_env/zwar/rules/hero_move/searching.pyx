"""Searching a room, and the search deck."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport CORRIDOR
from zwar_env.core.grid cimport NOWHERE
from ...board.figures cimport has_perk
from ...engine.actions cimport ASK_REDRAW, A_PASS
from ...engine.flow cimport ask_perk, finish, roll
from ...engine.mission cimport Card, Find
from ...engine.state cimport FOR_SEARCH_CARD, Frame, State, World, count_for
from ...enums cimport DISCARDED, FIND_GEAR, FIND_INFECTED, FIND_LOOT, SCAVENGER, SEARCHES, SEARCH_CARD_DRAW
from ..equipment_actions cimport hand_over
from ..infected_spawn.placing cimport place_infected, placer_for
from .doors cimport choose_in_room


cdef bint may_search(const World* w, int hero) noexcept nogil:
    cdef int room = w.board.room[w.state.hero[hero].at]
    return room != CORRIDOR and not has(w.state.searched, room) and not _infected_in_room(w, room)


cdef uint32_t _infected_in_room(const World* w, int room) noexcept nogil:
    cdef uint64_t rest = w.state.present, found = 0
    cdef int unit
    while rest:
        unit = pop(&rest)
        if w.board.room[w.state.unit[unit].at] == room:
            found |= bit(unit)
    return found


cdef bint _deck_is_empty(const World* w) noexcept nogil:
    cdef int find
    for find in range(w.mission.finds):
        if w.state.finds_left[find]:
            return False
    return True


cdef void _deal_gear(World* w, int hero, int kind) noexcept nogil:
    cdef int card = w.state.cards
    w.state.cards += 1
    w.state.card[card] = Card(NOWHERE, DISCARDED, kind, w.mission.gear[kind].rounds, False, False, False)
    hand_over(w, card, hero)


cdef void _keep(World* w, int hero, int index) noexcept nogil:
    cdef const Find* find = &w.mission.find[index]
    cdef int square = w.state.hero[hero].at
    finish(w)
    if find.kind == FIND_GEAR:
        _deal_gear(w, hero, find.value)
    elif find.kind == FIND_LOOT:
        w.state.hero[hero].loot[index] += 1
    else:
        choose_in_room(w, w.board.room[square], square, 1)
        place_infected(w, placer_for(w, hero), FOR_SEARCH_CARD, find.value, square)


cdef void run_search(World* w, Frame* f) noexcept nogil:
    """`hero` searches their room; `value` is the card first drawn."""
    cdef State* s = w.state
    cdef int room = w.board.room[s.hero[f.hero].at]
    if f.step == BEGIN:
        f.step = DRAWN
        s.searched |= bit(room)
        count_for(w, f.hero, SEARCHES, 1)
        if _deck_is_empty(w):
            finish(w)
        else:
            roll(w, SEARCH_CARD_DRAW, room)
    elif f.step == DRAWN:
        f.step, f.value = KEEP_OR_REDRAW, s.answer
        if (has_perk(w, f.hero, SCAVENGER) and w.mission.find[f.value].kind != FIND_INFECTED
                and not _deck_is_empty(w)):
            ask_perk(w, f.hero, ASK_REDRAW, SCAVENGER)
        else:
            _keep(w, f.hero, f.value)
    elif f.step == REDRAWN:
        s.finds_left[f.value] += 1
        _keep(w, f.hero, s.answer)
    elif s.answer == A_PASS:
        _keep(w, f.hero, f.value)
    else:
        f.step = REDRAWN
        roll(w, SEARCH_CARD_DRAW, room)
