"""The one writer of what a seat knows. Nothing here reads another seat's hand, the director deck or the seed."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from zwar_env.core.portable cimport wipe
from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.features cimport clipped, put_large, small
from zwar_env.core.geometry.board cimport floor_of, floor_row
from zwar_env.core.grid cimport NOWHERE, column
from ..board.figures cimport in_play, rival_of
from ..engine.mission cimport Breed, Mission
from ..engine.state cimport Activation, State
from ..enums cimport AGENT_Z, COOP, DEAD, DIRECTOR, NOBODY
from ..rules.director.director_cards cimport hand_of, opposing_hand
from ..rules.hero_move.searching cimport may_search
from ..rules.infected_move.moving cimport movement_left
from ..rules.infected_spawn.roamers cimport home_square
from .goal_rows cimport write_goals
from .ground_rows cimport write_squares, write_threats, write_watch
from .hero_rows cimport write_cards, write_heroes, write_options
from .outlook_rows cimport write_approaches, write_crowds
from .pending cimport write_pending
from .slot_rows cimport write_odds, write_slots
from .tables cimport FLAGS, ActionRow, BreedRow, GameRow, Viewpoint, put_offset


cdef int focus_of(const World* w, int seat) noexcept nogil:
    return w.state.focus if w.state.seat == seat else home_square(w, seat)


cdef inline void _put_set(uint64_t members, small* columns, int width) noexcept nogil:
    """Flags, down a column of rows of `width`."""
    while members:
        columns[0] = members & (bit(FLAGS) - 1)
        columns, members = columns + width, members >> FLAGS


cdef inline void _write_game(const World* w, const Viewpoint* view, GameRow* out) noexcept nogil:
    cdef const State* s = w.state
    cdef const Mission* m = w.mission
    cdef int index, dead = 0, wait = 0
    cdef uint64_t finds = 0
    out.asked, out.is_director = s.seat == view.seat, view.seat == DIRECTOR
    out.mode, out.victory, out.phase, out.decision = m.mode, m.victory, s.phase, (1 + s.decision) * (s.seat >= 0)
    put_large(&out.turn, s.turn)
    put_large(&out.turns_left, m.turn_limit - s.turn)
    out.chapter, out.tries_left = s.chapter, w.campaign.tries - 1 - s.tries
    for index in range(m.heroes):
        dead += s.hero[index].status >= DEAD
    out.deaths_left = max(0, m.fatal_deaths - dead)
    out.width, out.height, out.floors = w.board.width, w.board.height, w.board.floors
    out.x, out.y, out.floor = column(view.focus), floor_row(w.board, view.focus), floor_of(w.board, view.focus)
    out.on_spawn_point = m.spawns_at[view.focus] != 0
    out.may_search_here = view.hero != NOBODY and may_search(w, view.hero)
    out.spawn_table, out.spawn_rolls = s.spawn_table, m.spawn_table[s.spawn_table].rolls
    out.extra_rolls = clipped(s.extra_rolls)
    for index in range(m.events):
        if m.event[index].turn > s.turn and (wait == 0 or m.event[index].turn - s.turn < wait):
            wait = m.event[index].turn - s.turn
    put_large(&out.next_event, wait)
    if s.last_noise != NOWHERE:
        out.gunfire = True
        put_offset(w.board, view.focus, s.last_noise, &out.gunfire_dx)
    for index in range(m.finds):  # three counts in one word
        finds += <uint64_t>s.finds_left[index] << 16 * m.find[index].kind
    out.gear_left, out.loot_left = clipped(finds & 0xFFFF), clipped(finds >> 16 & 0xFFFF)
    out.infected_left = clipped(finds >> 32)
    out.acts_first = m.mode == AGENT_Z and s.first == view.seat


cdef inline void _write_action(const World* w, ActionRow* out) noexcept nogil:
    cdef const State* s = w.state
    cdef const Activation* acting = &s.acting
    out.sprinting = acting.sprinting
    out.sprint_left, out.sprint_attacks = acting.sprint_left, acting.sprint_attacks * acting.sprinting
    out.combined, out.equipped, out.offhand, out.hit_man = acting.combined, acting.equipped, s.offhand, acting.hit_man
    out.withdraw, out.automatic = 1 + acting.withdraw, s.automatic
    out.draws_fire, out.covered, out.struck = acting.draws_fire, acting.covered, acting.struck
    out.over = acting.over
    if acting.aim_target != NOBODY:
        out.aim_lapsed = s.hero[acting.hero].weapon != acting.aim_card != s.hero[acting.hero].offhand
    if s.mover.unit != NOBODY and has(s.present, s.mover.unit):
        out.movement_left, out.charging, out.passing = max(0, movement_left(w)), s.mover.charging, s.mover.passing
        out.arriving, out.sensed = s.mover.arriving, s.mover.sensed != 0


cdef inline void _write_breeds(const World* w, BreedRow* rows) noexcept nogil:
    cdef const Breed* breed
    cdef int index
    cdef uint64_t rest = w.state.present, used = 0  # a byte for each breed
    while rest:
        used += bit(8 * w.state.unit[pop(&rest)].breed)
    for index in range(w.mission.breeds):
        breed = &w.mission.breed[index]
        memcpy(<small*>&rows[index] + 1, breed, sizeof(BreedRow) - 1)  # the card's values stand in the same order
        rows[index].miniatures = max(0, breed.miniatures - <int>(used >> 8 * index & 0xFF))


cdef void _write_director_cards(const World* w, int seat, Entities* e) noexcept nogil:
    cdef const State* s = w.state
    cdef int card, own = hand_of(w, seat), other = opposing_hand(w, seat)
    for card in range(w.mission.director_cards):
        e.director_cards[card].hand = s.hand[own][card] if own >= 0 else 0
        e.director_cards[card].played = s.played[card]
    if own >= 0:
        e.game.may_play = s.may_play[own]
    if other >= 0:
        e.game.opposing_hand, e.game.opposing_may_play = clipped(s.hand_size[other]), s.may_play[other]


cdef inline Viewpoint _viewpoint(const World* w, int seat) noexcept nogil:
    return Viewpoint(seat, focus_of(w, seat), seat if seat != DIRECTOR and in_play(w, seat) else NOBODY)


cdef void _write_facts(World* w, const Viewpoint* view, Entities* e) noexcept nogil:
    cdef const State* s = w.state
    wipe(e, sizeof(Entities))
    _write_game(w, view, &e.game)
    _write_action(w, &e.action)
    _write_breeds(w, e.breeds)
    memcpy(e.effects, s.effect, sizeof(e.effects))
    _put_set(s.events_done, &e.events[0].done, 2)
    _put_set(s.arrivals_due, &e.events[0].arrival_due, 2)
    if w.mission.mode != COOP:
        _write_director_cards(w, view.seat, e)
    if s.options and s.seat >= 0:
        write_options(w, view.seat, e)
    write_heroes(w, view, e.heroes)
    write_goals(w, view, e)
    write_threats(w, view, e)
    write_slots(w, view, write_pending(w, view, &e.pending), e)


cdef void write_facts(World* w, int seat, Entities* e) noexcept nogil:
    cdef Viewpoint view = _viewpoint(w, seat)
    _write_facts(w, &view, e)


cdef void write_entities(World* w, int seat, Entities* e) noexcept nogil:
    cdef const State* s = w.state
    cdef Viewpoint view = _viewpoint(w, seat)
    _write_facts(w, &view, e)
    memcpy(e.finds, s.finds_left, sizeof(e.finds))
    _put_set(s.closed, &e.doors[0].closed, 3)
    _put_set(s.sealed, &e.doors[0].sealed, 3)
    _put_set(s.destroyed, &e.doors[0].destroyed, 3)
    _put_set(s.active >> 1, &e.rooms[0].active, 2)
    _put_set(s.searched >> 1, &e.rooms[0].searched, 2)
    write_cards(w, &view, e)
    write_crowds(w, e)
    if s.seat == seat:
        write_odds(w, e.slots)
        write_approaches(w, seat, e)
    if view.hero != NOBODY and rival_of(w, seat) != NOBODY:
        write_watch(w, seat, rival_of(w, seat), e)
    write_squares(w, &view, e)
