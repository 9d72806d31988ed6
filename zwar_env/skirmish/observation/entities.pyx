"""What a seat sees, which is everything: the game has no secrets."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport count, has, lowest, pop
from zwar_env.core.features cimport clipped, put_large
from zwar_env.core.grid cimport NOWHERE, OFFSET, SIDES, column, row, size, span
from zwar_env.kit.engine cimport stage_of
from ..engine.ground cimport bearing, cover_from, has_spotted, in_contact, nearest, square_of
from ..engine.mission cimport (
    A_TEST, DODGE, FIRST_AID, GRENADE, HARD, LOUD, MOST_AP, PARRY, SPOT, STEADY, STUCK, UNARMED, UNSEEN, Dice, Figure,
    Mission, Square, Weapon,
)
from ..engine.state cimport (
    D_ACTIVATE, D_DEFEND, D_ENTER, D_FLEE, D_GO_FIRM, D_TEMPLATE, State, active, everyone, figure_of, is_zombie,
    mission_of, profile_of, state_of, supply_at, survivors, weapon_of,
)
from ..rules.action_points cimport HALF_CIRCLE, budget_of, eighths_between
from ..rules.combat.modifiers cimport (
    combat_skill, defence_number, hand_to_hand_number, hitting_faces, in_hand, own_morale, shooting_number,
)
from .bearings cimport NO_WAY, Goal, active_goal, find_detours, goal_of, route_from_place, ways_into_reach

cdef enum:
    RIVAL = 2  # the role, after the two seats against zombies
    ON_THE_GROUND = STUCK + 1  # in place of a mishap
    MOST_LEAD = 59_999  # this and the next two are their columns' bounds, which a restored state may exceed
    MOST_INCHES = 24
    MOST_SHOTS = 2
    THIS_PHASE = 32  # the flag after those of `Figure.owes`
    FACES = 20


cdef inline bint _is_active(const State* s) noexcept nogil:
    """Whether `State.now` is an activation or a morale test, and not what the last one left."""
    return s.head.decision != D_ACTIVATE and s.head.decision != D_ENTER


cdef inline void _put_offset(small* columns, int square, int centre) noexcept nogil:
    columns[0], columns[1] = column(square) - column(centre), row(square) - row(centre)


cdef inline int _flags(uint64_t members, int first) noexcept nogil:
    return members >> first & 127


cdef inline int _twice_the_mean(Dice dice) noexcept nogil:
    return clipped(dice.number * (dice.sides + 1) + 2 * dice.bonus)


cdef void _describe_sheet(const Table* t, const Figure* f, SheetRow* out) noexcept nogil:
    """A byte that is written might be any, so what takes several pointers to reach is read first."""
    cdef const Weapon* missile = weapon_of(t, f.missile)
    cdef const Weapon* hand = weapon_of(t, in_hand(f))
    cdef int skill = combat_skill(f, profile_of(t, f).skill[missile.skill]), magazine = 0
    out.parry, out.dodge, out.morale = defence_number(t, f, PARRY), defence_number(t, f, DODGE), own_morale(t, f)
    if f.missile != UNARMED:
        magazine = 2 - f.loaded
        out.missile_skill = skill
        out.missile = f.missile
        out.missile_damage = _twice_the_mean(missile.damage)
        out.template = missile.template
        out.range = missile.range
        out.volume = missile.volume
    out.hand_damage = _twice_the_mean(hand.damage)
    out.hand_mishap = hand.mishap
    out.level = f.profile
    out.grenades = f.grenades
    out.armour = f.armour
    out.mount = f.mount
    out.damage = f.damage
    out.infection = f.infection
    out.nerve = f.nerve
    out.owes = f.owes & (THIS_PHASE - 1) | A_TEST * (f.nerve != STEADY)
    out.threat = 1 + f.threat if f.threat < FIGURES else 0
    out.condition = magazine + 4 * (f.aided + 2 * (f.failed + 2 * (f.dodged + 2 * f.may_leave)))
    put_large(&out.points, f.points)


cdef inline void _describe_survivors(const Table* t, int centre, SheetRow* sheets) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t rest = survivors(t)
    cdef const Figure* f
    cdef SheetRow* out
    cdef int figure
    while rest:
        figure = pop(&rest)
        f = &s.figure[figure]
        out = sheets + figure
        _describe_sheet(t, f, out)
        out.supplies = count(s.carried[figure])
        if f.dropped_at != NOWHERE:
            out.hand_mishap = ON_THE_GROUND
            _put_offset(&out.dropped_dx, f.dropped_at, centre)
        if f.spotted_by >> 3 * FLAGS:
            out.spotted_by_21, out.spotted_by_28 = _flags(f.spotted_by, 3 * FLAGS), _flags(f.spotted_by, 4 * FLAGS)
    rest = s.untested & survivors(t)
    while rest:
        sheets[pop(&rest)].owes |= THIS_PHASE
    rest = (s.now.parrying | s.now.dodging | s.now.evaded) & survivors(t) if _is_active(s) else 0
    while rest:
        figure = pop(&rest)
        sheets[figure].defence = (
            has(s.now.parrying, figure) | has(s.now.dodging, figure) << 1 | has(s.now.evaded, figure) << 2)


cdef void _describe_figures(const Table* t, int seat, int focus, int centre, FigureRow* lines) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Square* squares = square_of(t, 0)
    cdef uint64_t rest = everyone(t), watching = 0
    cdef const Figure* f
    cdef FigureRow* line
    cdef int figure, dx, dy
    while rest:
        figure = pop(&rest)
        f = &s.figure[figure]
        line = lines + figure
        dx, dy = column(f.at) - column(centre), row(f.at) - row(centre)
        line.dx = dx
        line.kind = 1 + (f.seat != seat) + is_zombie(f) * 2 * (1 + f.profile)
        line.dy = dy
        line.storey = squares[f.at].storey
        line.distance = max(size(dx), size(dy))
        line.facing = f.facing
        line.pace = f.pace
        line.state = f.prone << PRONE_BIT | has(s.acted, figure) << ACTED_BIT
        if f.window:
            line.window = f.window + SIDES * (f.window_turn == s.head.turn)
        watching |= f.spotted_by
        line.spotted_by_0 = _flags(f.spotted_by, 0)
        line.spotted_by_7 = _flags(f.spotted_by, FLAGS)
        line.spotted_by_14 = _flags(f.spotted_by, 2 * FLAGS)
    rest = watching & s.side[seat] | (s.figure[focus].spotted_by if focus >= 0 else watching) & s.side[1 - seat]
    while rest:
        lines[pop(&rest)].state |= 1 << WATCHING_BIT


cdef inline void _describe_candidates(const Table* t, int seat, FigureRow* lines) noexcept nogil:
    cdef uint64_t rest = state_of(t).side[seat], enemies = state_of(t).side[1 - seat]
    cdef const Figure* f
    cdef int figure
    while rest:
        figure = pop(&rest)
        f = figure_of(t, figure)
        lines[figure].route = clipped(goal_of(t, f).length)
        lines[figure].state |= (in_contact(t, f.at, enemies) != 0) << CONTACT_BIT


cdef inline void _describe_targets(const Table* t, int focus, FigureRow* lines) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Figure* viewer = &s.figure[focus]
    cdef const Figure* f
    cdef uint64_t rest = s.side[1 - viewer.seat], touched = in_contact(t, viewer.at, rest)
    cdef bint acts = s.phase == viewer.seat
    cdef int figure, cover, aim = s.now.aim * acts, turned = s.now.turned * acts
    cdef FigureRow* line
    while rest:
        figure = pop(&rest)
        f = &s.figure[figure]
        line = lines + figure
        if has(touched, figure):
            line.melee = max(1, min(hand_to_hand_number(t, focus, figure, aim), <int>FACES))
            line.state |= 1 << CONTACT_BIT
        cover = cover_from(t, viewer.at, f.at)
        if cover == UNSEEN:
            continue
        line.sight = 1 + cover + HARD * (not has_spotted(t, focus, f, cover))
        if is_zombie(viewer):
            continue
        if viewer.missile != UNARMED:
            line.fire = hitting_faces(
                t, viewer, viewer.missile, shooting_number(t, viewer, f, viewer.missile, cover, aim))
        if viewer.grenades:
            line.throw = hitting_faces(t, viewer, GRENADE, shooting_number(t, viewer, f, GRENADE, cover, aim))
        if turned:
            line.state |= (
                turned + eighths_between(viewer.facing, bearing(viewer.at, f.at)) > HALF_CIRCLE) << TURNING_BIT


cdef inline void _describe_ways(const Table* t, const Figure* f, Entities* out) noexcept nogil:
    cdef int detours[COMPASS]
    cdef Goal goal = active_goal(t, f)
    cdef int direction, reach = ways_into_reach(t, f), enemy = nearest(t, f.at, state_of(t).side[1 - f.seat])
    cdef int turn, facing = f.facing, spare = HALF_CIRCLE if is_zombie(f) else HALF_CIRCLE - state_of(t).now.turned
    cdef const Square* here = square_of(t, f.at)
    cdef uint64_t steps = here.steps if enemy >= 0 and not is_zombie(f) else 0
    cdef DirectionRow* line
    find_detours(t, f, goal, detours)
    for direction in range(COMPASS):
        line, turn = &out.directions[direction], eighths_between(facing, direction)
        line.gain = 4 - min(detours[direction], 4) - (detours[direction] == NO_WAY)
        line.ahead, line.hazards = 2 - turn, has(reach, direction) | (turn > spare) << 1
    for direction in range(SIDES if here.steps & 15 != 15 else 0):
        out.directions[direction].climb = here.climb[is_zombie(f)][direction] - has(here.doors, direction)
    while steps:
        direction = pop(&steps)
        out.directions[direction].cover = cover_from(t, figure_of(t, enemy).at, f.at + OFFSET[direction])
    if enemy >= 0:
        out.game.nearest_enemy = span(f.at, figure_of(t, enemy).at)
    if goal.square != NOWHERE:
        _put_offset(&out.game.goal_dx, goal.square, f.at)
        out.game.goal_route = clipped(goal.length)


cdef void _describe_places(const Table* t, int centre, PlaceRow* lines) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int choice
    for choice in range(s.choices):
        lines[choice].offered = 1
        if s.head.decision == D_TEMPLATE:
            lines[choice].caught = count(s.caught[choice]) - 2 * count(s.caught[choice] & s.side[s.phase])
        else:
            _put_offset(&lines[choice].dx, s.place[choice], centre)
            lines[choice].route = clipped(route_from_place(t, choice))


cdef inline void _describe_markers(const Table* t, int centre, Entities* out) noexcept nogil:
    """Noise, supplies and doors."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.supplies
    cdef int index, loud = 0
    for index in range(s.noises):
        out.noises[index].volume = s.volume[index]
        _put_offset(&out.noises[index].dx, s.noise[index], centre)
        loud += s.volume[index] == LOUD
    out.game.loud, out.game.very_loud, out.game.supplies = loud, s.noises - loud, count(s.supplies)
    while rest:
        index = pop(&rest)
        out.supplies[index].lies = 1
        _put_offset(&out.supplies[index].dx, supply_at(t, index), centre)
    rest, index = s.open_doors, 0
    while rest:
        out.doors[index] = _flags(rest, 0)
        rest, index = rest >> FLAGS, index + 1


cdef inline void _describe_game(const Table* t, int seat, GameRow* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int lead = max(-MOST_LEAD, min(s.score[seat] - s.score[1 - seat], <int>MOST_LEAD))
    out.decision, out.role = s.head.decision, RIVAL if m.versus else seat
    out.own_phase, out.last_phase, out.pool = s.phase == seat, s.second, s.pool
    put_large(&out.turns_left, stage_of(t).turn_limit - s.head.turn)
    out.yet_to_act, out.escapes_wanted = count(s.side[s.phase] & ~s.acted), max(0, m.needed - s.escaped)
    put_large(&out.lead, lead % 10000)
    out.lead_ten_thousands = lead // 10000
    if s.head.decision == D_ENTER:
        out.arrivals, out.rager_arrives = s.arrivals, s.arriving


cdef inline void _describe_activation(const Table* t, int centre, Entities* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef GameRow* game = &out.game
    game.spent, game.budget, game.aim, game.turned = s.now.spent, budget_of(t, active(t)), s.now.aim, s.now.turned
    game.inches, game.shots = min(s.now.inches, <int>MOST_INCHES), min(s.now.shots, <int>MOST_SHOTS)
    game.blows, game.hunting = min(s.now.blows, MOST_AP + 1), s.now.hunting
    if s.now.lure != NOWHERE:
        game.lured = 1
        _put_offset(&game.lure_dx, s.now.lure, centre)
    if has(everyone(t), s.now.figure):  # a game may end with either figure gone
        out.figures[s.now.figure].state |= 1 << ACTIVE_BIT
    if s.head.decision == D_DEFEND or s.head.decision == D_TEMPLATE:
        game.weapon = 1 + s.now.weapon
        if has(everyone(t), s.now.target):
            out.figures[s.now.target].state |= 1 << TARGET_BIT


cdef int describe(const Table* t, int seat, void* entities) noexcept nogil:
    """The view is round the seat's figure that acts or defends, or else its first."""
    cdef const State* s = state_of(t)
    cdef Entities* out = <Entities*>entities
    cdef int decision = s.head.decision, focus = -1, centre = s.figure[0].at
    cdef const Figure* f
    if _is_active(s) and has(s.side[seat], s.now.figure):
        focus = s.now.figure
    elif decision == D_DEFEND and has(s.side[seat], s.now.target):
        focus = s.now.target
    if focus >= 0 or s.side[seat]:
        centre = s.figure[focus if focus >= 0 else lowest(s.side[seat])].at
    out.game.x, out.game.y, out.game.focus = column(centre), row(centre), 1 + focus
    _describe_game(t, seat, &out.game)
    _describe_markers(t, centre, out)
    _describe_figures(t, seat, focus, centre, out.figures)
    _describe_survivors(t, centre, out.survivors)
    if _is_active(s):
        _describe_activation(t, centre, out)
    elif decision == D_ACTIVATE:
        _describe_candidates(t, seat, out.figures)
    if focus >= 0:
        f = &s.figure[focus]
        out.game.spot = min(profile_of(t, f).skill[<int>SPOT] + 2 * s.now.aim * (s.phase == seat), <int>FACES)
        out.game.first_aid = profile_of(t, f).skill[<int>FIRST_AID]
        _describe_targets(t, focus, out.figures)
        if decision <= D_GO_FIRM:
            _describe_ways(t, f, out)
        if not is_zombie(f):
            out.focus = out.survivors[focus]
    if decision == D_FLEE or decision == D_ENTER or decision == D_TEMPLATE:
        _describe_places(t, centre, out.places)
    return centre
