"""What a seat observes. Nothing here reads another seat's hand, the director deck or the seed."""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy, memset

from zwar_env.core.batch.prefetch cimport wipe
from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.features cimport share, squashed
from zwar_env.core.geometry.board cimport Board, floor_of, floor_row
from zwar_env.core.geometry.view cimport index_in_view
from zwar_env.core.grid cimport DX, DY, MAX_FLOORS, NOWHERE, STRIDE, VIEW, VIEW_AREA, VIEW_RADIUS, column, row
from zwar_env.core.rules cimport Canvas, planes_on
from ..board.figures cimport in_play, target_square
from ..engine.actions cimport ASK_AREA, ASK_CONTROLLED, ASK_DIRECTOR_CARD, ASK_STEP, FIRE, MELEE, THROW, TURBO_SQUARES
from ..engine.flow cimport hero_place
from ..engine.mission cimport Mission
from ..engine.state cimport SUBJECTS, Activation, Frame, Hero, Shot, State, World
from ..enums cimport (
    AGENT_TARGET, AGENT_Z, BY_ESCAPE, CARD_KINDS, COOP, DEAD, DIRECTOR, DIRECTOR_GAME, END_PHASE, FACES, F_ACTIVATION,
    F_ALERT, F_ATTACK, F_CARDS, F_GRAB, F_GRAB_ZONES, F_HERO_MOVE, F_INFECTION, F_PLACE, F_ROOMS, F_SEARCH, F_SHOT,
    F_SPAWN, F_TEST, F_TURN, F_WINDOW, KILL, LASTING_EFFECTS, MAX_BREEDS, MAX_DIRECTOR_CARDS, MAX_EVENTS, MAX_HEROES,
    MAX_INFECTED, NOBODY,
)
from ..rules.attacking.attacks cimport declared_attack
from ..rules.attacking.shots cimport bonus_of, plan_shot_with
from ..rules.director.director_cards cimport hand_of, opposing_hand
from ..rules.equipment_actions cimport is_readied
from ..rules.hero_move.searching cimport may_search
from ..rules.infected_move.moving cimport movement_left
from ..rules.infected_spawn.roamers cimport home_square
from .figure_features cimport write_heroes, write_slots
from .goal_features cimport write_approaches, write_goals, write_surroundings
from .layout cimport (
    AT_DECISION, AT_DIRECTIONS, AT_EFFECTS, AT_GAME, AT_HAND, AT_HEROES, AT_MINIATURES, AT_OPTIONS, AT_PERKS, AT_PLAYED,
    AT_SLOTS, BOARD_AP, BOARD_AP_HIGH, BOARD_DECISION, BOARD_FOCUS, BOARD_SLOT, BOARD_STAGE, BOARD_TURNS_HIGH,
    BOARD_TURNS_LEFT, FEATURES, G_ACTS_FIRST, G_AGENT_Z, G_ARRIVALS_DUE, G_ASKED, G_AUTOMATIC, G_CHAPTER, G_CHARGING,
    G_COMBINED, G_COVERED, G_DEATHS_LEFT, G_DIRECTOR_GAME, G_DRAWS_FIRE, G_EQUIPPED, G_EVENTS_DONE, G_EXTRA_ROLLS,
    G_FLOOR, G_GEAR_LEFT, G_HIT_MAN, G_IS_DIRECTOR, G_MAY_PLAY, G_MAY_SEARCH_HERE, G_MOVEMENT_LEFT, G_NEXT_EVENT,
    G_NOISE_DX, G_NOISE_DY, G_OFFHAND, G_ON_SPAWN_POINT, G_OPPOSING_HAND, G_OPPOSING_MAY_PLAY, G_PASSING,
    G_PENDING_CARD, G_PENDING_CHANCE, G_PENDING_COUNT, G_PENDING_HERO, G_PENDING_KILLS, G_PENDING_OUTCOME,
    G_PENDING_SUBJECT, G_PENDING_TEST, G_PENDING_VERB, G_PHASE, G_SPAWN_TABLE, G_SPRINT_LEFT, G_SPRINT_SHOT,
    G_SPRINT_STRIKE, G_TRIES_LEFT, G_TURN, G_TURNS_LEFT, G_VICTORY, G_WITHDRAWING, G_WITHDRAW_DX, G_WITHDRAW_DY, G_X,
    G_Y, NAMED_BOARD_PLANES, PLANES, Viewpoint, nearby,
)
from .planes cimport draw_view


cdef Viewpoint _viewpoint(const World* w, int seat) noexcept nogil:
    cdef int focus = w.state.focus if w.state.seat == seat else home_square(w, seat)
    return Viewpoint(seat, focus, seat if seat != DIRECTOR and in_play(w, seat) else NOBODY)


cdef void _write_mission(const World* w, const Viewpoint* view, float* features) noexcept nogil:
    cdef const State* s = w.state
    cdef const Mission* m = w.mission
    cdef float* out = features + AT_GAME
    cdef int index, dead = 0, wait = 0
    cdef uint64_t finds = 0
    out[<int>G_ASKED], out[<int>G_IS_DIRECTOR] = s.seat == view.seat, view.seat == DIRECTOR
    out[<int>G_DIRECTOR_GAME], out[<int>G_AGENT_Z] = m.mode == DIRECTOR_GAME, m.mode == AGENT_Z
    out[<int>G_VICTORY], out[<int>G_PHASE] = share(m.victory, BY_ESCAPE), share(s.phase, END_PHASE)
    out[<int>G_TURN] = s.turn / <float>(s.turn + 20)
    out[<int>G_TURNS_LEFT] = (m.turn_limit - s.turn) / <float>(m.turn_limit - s.turn + 10)
    out[<int>G_CHAPTER], out[<int>G_TRIES_LEFT] = nearby(s.chapter), nearby(w.campaign.tries - 1 - s.tries)
    for index in range(m.heroes):
        dead += s.hero[index].status >= DEAD
    out[<int>G_DEATHS_LEFT] = share(max(0, m.fatal_deaths - dead), MAX_HEROES)
    out[<int>G_X] = share(column(view.focus), w.board.width)
    out[<int>G_Y] = share(floor_row(w.board, view.focus), w.board.height)
    out[<int>G_FLOOR] = share(floor_of(w.board, view.focus), MAX_FLOORS)
    out[<int>G_ON_SPAWN_POINT] = m.spawns_at[view.focus] != 0
    out[<int>G_MAY_SEARCH_HERE] = view.hero != NOBODY and may_search(w, view.hero)
    out[<int>G_SPAWN_TABLE], out[<int>G_EXTRA_ROLLS] = share(s.spawn_table, 4), nearby(s.extra_rolls)
    out[<int>G_EVENTS_DONE] = share(s.events_done, 1 << MAX_EVENTS)
    out[<int>G_ARRIVALS_DUE] = share(s.arrivals_due, 1 << MAX_EVENTS)
    for index in range(m.events):
        if m.event[index].turn > s.turn and (wait == 0 or m.event[index].turn - s.turn < wait):
            wait = m.event[index].turn - s.turn
    out[<int>G_NEXT_EVENT] = squashed(wait)
    if s.last_noise == view.focus:  # less than a square away, since 0 means that there was none
        out[<int>G_NOISE_DX] = out[<int>G_NOISE_DY] = share(1, 16)
    elif s.last_noise != NOWHERE:
        out[<int>G_NOISE_DX] = nearby(column(s.last_noise) - column(view.focus))
        out[<int>G_NOISE_DY] = squashed(row(s.last_noise) - row(view.focus))
    for index in range(m.finds):  # three counts in one word
        finds += <uint64_t>s.finds_left[index] << 16 * m.find[index].kind
    for index in range(3):
        out[G_GEAR_LEFT + index] = share(finds >> 16 * index & 0xFFFF, 32)


cdef void _write_miniatures(const World* w, float* out) noexcept nogil:
    cdef int breed
    cdef uint64_t rest = w.state.present, used = 0  # a byte for each breed
    while rest:
        used += bit(8 * w.state.unit[pop(&rest)].breed)
    for breed in range(w.mission.breeds):
        out[breed] = share(max(0, w.mission.breed[breed].miniatures - <int>(used >> 8 * breed & 0xFF)), MAX_INFECTED)


cdef void _write_activation(const World* w, const Viewpoint* view, float* out) noexcept nogil:
    cdef const State* s = w.state
    cdef const Activation* acting = &s.acting
    if acting.sprinting:
        out[<int>G_SPRINT_LEFT] = share(acting.sprint_left, TURBO_SQUARES)
        out[<int>G_SPRINT_SHOT] = has(acting.sprint_attacks, FIRE)
        out[<int>G_SPRINT_STRIKE] = has(acting.sprint_attacks, MELEE)
    out[<int>G_COMBINED], out[<int>G_EQUIPPED] = acting.combined, acting.equipped
    out[<int>G_OFFHAND], out[<int>G_HIT_MAN] = s.offhand, acting.hit_man
    out[<int>G_DRAWS_FIRE], out[<int>G_COVERED] = acting.draws_fire, acting.covered
    if acting.withdraw >= 0:
        out[<int>G_WITHDRAWING] = 1
        out[<int>G_WITHDRAW_DX], out[<int>G_WITHDRAW_DY] = DX[acting.withdraw], DY[acting.withdraw]
    if s.mover.unit != NOBODY and has(s.present, s.mover.unit):
        out[<int>G_MOVEMENT_LEFT] = squashed(max(0, movement_left(w)))
        out[<int>G_CHARGING], out[<int>G_PASSING] = s.mover.charging, s.mover.passing
    out[<int>G_AUTOMATIC] = s.automatic
    out[<int>G_ACTS_FIRST] = w.mission.mode == AGENT_Z and s.first == view.seat


cdef float _kill_chance(const Shot* shot, int die) noexcept nogil:
    return share(min(max(0, FACES + 1 + bonus_of(shot, die) - shot.odds[die].kill), <int>FACES), FACES)


cdef void _write_shot(const World* w, const Frame* f, float* out) noexcept nogil:
    cdef const Shot* shot = &w.state.shot
    cdef int die, kills = 0
    out[<int>G_PENDING_VERB] = share(1 + f.verb, THROW + 1)
    if f.count < shot.dice:
        for die in range(shot.dice):
            kills += shot.outcome[die] == KILL
        out[<int>G_PENDING_OUTCOME] = share(1 + shot.outcome[f.count], KILL + 1)
        out[<int>G_PENDING_KILLS] = share(kills, 3)
        out[<int>G_PENDING_CHANCE] = _kill_chance(shot, f.count)


cdef void _write_declared(const World* w, const Frame* f, float* out) noexcept nogil:
    """The attack that a rival may answer: its best die's chance, and which pistol fires."""
    cdef const Hero* attacker = &w.state.hero[f.hero]
    cdef int die, card = attacker.offhand if f.value else attacker.weapon
    cdef Shot shot = plan_shot_with(w, f.hero, card, f.verb, AGENT_TARGET if f.verb == THROW else f.target)
    cdef float best = shot.dice == 0
    for die in range(shot.dice):
        best = max(best, _kill_chance(&shot, die))
    out[<int>G_PENDING_CHANCE] = best
    if f.value:
        out[<int>G_PENDING_CARD] = share(1 + w.state.card[card].kind, CARD_KINDS)


cdef int _write_pending(const World* w, const Viewpoint* view, float* out) noexcept nogil:
    """Describe the rules in progress, innermost last, and return the target in question or NOBODY."""
    cdef const State* s = w.state
    cdef const Frame* f
    cdef int depth, target = s.mover.unit
    for depth in range(s.depth):
        f = &s.frame[depth]
        if has(bit(F_TURN) | bit(F_HERO_MOVE) | bit(F_ACTIVATION), f.kind):
            continue
        if f.kind == F_ATTACK:
            target, out[<int>G_PENDING_VERB] = f.target, share(1 + f.verb, THROW + 1)
            if f == declared_attack(w):
                _write_declared(w, f, out)
        elif f.kind == F_ALERT or f.kind == F_GRAB or f.kind == F_GRAB_ZONES:
            target = f.target
        elif f.kind == F_SHOT:
            target = f.target
            _write_shot(w, f, out)
        elif f.kind == F_TEST:
            out[<int>G_PENDING_CHANCE] = share(FACES - f.count, FACES)
            out[<int>G_PENDING_TEST] = (
                1 if s.frame[depth - 1].kind == F_INFECTION else 0.5 if s.hero[f.hero].grapplers else -1)
        elif f.kind == F_PLACE:
            out[<int>G_PENDING_SUBJECT] = share(1 + s.subject, SUBJECTS)
            out[<int>G_PENDING_CARD] = share(1 + f.value, MAX_BREEDS)
        elif f.kind == F_ROOMS or f.kind == F_SPAWN:
            out[<int>G_PENDING_COUNT] = squashed(f.count)
        elif f.kind == F_SEARCH:
            out[<int>G_PENDING_SUBJECT] = -share(1 + w.mission.find[f.value].kind, 3)
            out[<int>G_PENDING_CARD] = share(1 + w.mission.find[f.value].value, CARD_KINDS)
        elif f.kind == F_WINDOW:
            out[<int>G_PENDING_CARD] = share(1 + f.value, MAX_DIRECTOR_CARDS) if s.decision != ASK_DIRECTOR_CARD else 0
        elif f.kind == F_CARDS:
            out[<int>G_PENDING_CARD] = share(1 + f.value, CARD_KINDS)
            if f.target != NOBODY:  # positive to give, negative to take
                out[<int>G_PENDING_HERO] = share(
                    hero_place(w, view.seat, f.target) - hero_place(w, view.seat, f.hero), MAX_HEROES)
    return target


cdef void _write_cards(const World* w, int seat, float* features) noexcept nogil:
    cdef const State* s = w.state
    cdef int card, effect, own = hand_of(w, seat), other = opposing_hand(w, seat)
    for card in range(w.mission.director_cards):
        features[AT_PLAYED + card] = nearby(2 * min(<int>s.played[card], 99))
        if own >= 0:
            features[AT_HAND + card] = nearby(2 * min(<int>s.hand[own][card], 99))
    for effect in range(<int>LASTING_EFFECTS):
        features[AT_EFFECTS + effect] = share(s.effect[effect], FACES)
    if own >= 0:
        features[AT_GAME + G_MAY_PLAY] = s.may_play[own]
    if other >= 0:
        features[AT_GAME + G_OPPOSING_HAND] = squashed(s.hand_size[other])
        features[AT_GAME + G_OPPOSING_MAY_PLAY] = s.may_play[other]


cdef void _write_features(World* w, int seat, float* features) noexcept nogil:
    cdef const State* s = w.state
    cdef Viewpoint view = _viewpoint(w, seat)
    cdef uint64_t perks = 0 if seat == DIRECTOR else s.hero[seat].perks
    cdef int option
    wipe(features, FEATURES * sizeof(float))
    _write_mission(w, &view, features)
    _write_miniatures(w, features + AT_MINIATURES)
    _write_activation(w, &view, features + AT_GAME)
    if s.seat >= 0:
        features[AT_DECISION + s.decision] = 1
        for option in range(s.options):
            features[AT_OPTIONS + option] = squashed(1 + s.card[s.option[option]].rounds) * (
                -1 if is_readied(w, s.option[option]) else 1)
    if w.mission.mode != COOP:
        _write_cards(w, seat, features)
    while perks:
        features[AT_PERKS + pop(&perks)] = 1
    write_goals(w, &view, features)
    if s.seat == seat and (s.decision == ASK_STEP or s.decision == ASK_CONTROLLED):
        write_approaches(w, view.focus, features + AT_DIRECTIONS)
    elif view.hero != NOBODY:
        write_surroundings(w, view.hero, features)
    write_heroes(w, &view, features + AT_HEROES)
    write_slots(w, &view, _write_pending(w, &view, features + AT_GAME), features + AT_SLOTS)


cdef void observe_local(World* w, int seat, uint8_t* planes, float* features) noexcept nogil:
    cdef bint by_area = w.state.seat == seat and w.state.decision == ASK_AREA
    draw_view(w, NOWHERE if by_area else _viewpoint(w, seat).focus, planes)
    _write_features(w, seat, features)


cdef int _canvas_index(const Board* board, Canvas canvas, int square) noexcept nogil:
    return (floor_of(board, square) * canvas.height + floor_row(board, square)) * canvas.width + column(square)


cdef void _tile_board(const World* w, Canvas canvas, uint8_t* planes) noexcept nogil:
    """Cover the board with local views, so that both views mean the same."""
    cdef const Board* board = w.board
    cdef uint8_t view[PLANES * VIEW_AREA]
    cdef int area = canvas.floors * canvas.height * canvas.width
    cdef int floor, band, tile, upper, left, centre, corner, plane, y
    for floor in range(board.floors):
        for band in range((board.height + VIEW - 1) // VIEW):
            for tile in range((board.width + VIEW - 1) // VIEW):
                upper, left = band * VIEW, tile * VIEW
                centre = ((floor * board.height + min(upper + VIEW_RADIUS, board.height - 1)) * STRIDE
                          + min(left + VIEW_RADIUS, board.width - 1))
                draw_view(w, centre, view)
                corner = (floor * board.height + upper) * STRIDE + left
                for plane in range(PLANES):
                    for y in range(min(<int>VIEW, board.height - upper)):
                        memcpy(planes + plane * area + _canvas_index(board, canvas, corner) + y * canvas.width,
                               view + plane * VIEW_AREA + index_in_view(board, centre, corner) + y * VIEW,
                               min(<int>VIEW, board.width - left))


cdef void observe_board(World* w, int seat, Canvas canvas, uint8_t* planes) noexcept nogil:
    cdef const State* s = w.state
    cdef float features[FEATURES]
    cdef int index, area = canvas.floors * canvas.height * canvas.width
    cdef uint8_t* named = planes + PLANES * area
    memset(planes, 0, planes_on(canvas, NAMED_BOARD_PLANES, FEATURES) * area)
    _tile_board(w, canvas, planes)
    named[BOARD_FOCUS * area + _canvas_index(w.board, canvas, _viewpoint(w, seat).focus)] = 1
    for index in reversed(range(s.slots)):
        named[BOARD_SLOT * area + _canvas_index(w.board, canvas, target_square(w, s.slot[index]))] = 1 + index
    memset(named + BOARD_DECISION * area, 1 + s.decision if s.seat >= 0 else 0, area)
    memset(named + BOARD_TURNS_LEFT * area, min(w.mission.turn_limit - s.turn, <int>BOARD_TURNS_HIGH), area)
    if seat != DIRECTOR:
        memset(named + BOARD_AP * area, min(<int>s.hero[seat].ap, <int>BOARD_AP_HIGH), area)
        memset(named + BOARD_STAGE * area, s.hero[seat].stage, area)
    _write_features(w, seat, features)
    for index in range(FEATURES):
        planes[NAMED_BOARD_PLANES * area + index] = <uint8_t>(features[index] * 127 + <float>127.5)
