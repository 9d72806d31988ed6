"""What a seat sees, which is everything: the game has no secrets."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport count, has, lowest, pop
from zwar_env.core.features cimport share, squashed
from zwar_env.core.geometry.board cimport Door
from zwar_env.core.grid cimport NORTH, NOWHERE, OFFSET, SIDES, column, row, span
from zwar_env.kit.engine cimport NORTH_PLANE, WEST_PLANE, mark, stage_of, tabled
from ..engine.ground cimport NO_ROUTE, cover_from, has_spotted, in_contact, nearest, route, square_of
from ..engine.mission cimport (
    A_TEST, BROKEN, BY_HAND, DODGE, DOOR, FIGURES, GRENADE, LOUD, MOST_AP, OPEN_DOOR, PARRY, PROFILES, RAGER, SEATS,
    STEADY, STUCK, SUPPLIES, UNARMED, UNSEEN, WIDEST_TEMPLATE, Dice, Figure, Mission, Square, Weapon,
)
from ..engine.state cimport (
    CONTROLLER, D_ACTIVATE, D_DEFEND, D_ENTER, D_FLEE, D_GO_FIRM, D_TEMPLATE, HEROES, State, everyone, figure_of,
    is_zombie, mission_of, profile_of, state_of, supply_at, survivors, weapon_of,
)
from ..rules.action_points cimport HALF_CIRCLE, budget_of, eighths_between
from ..rules.combat.modifiers cimport (
    FATAL, combat_skill, defence_number, hand_to_hand_number, hitting_faces, in_hand, own_morale, shooting_number,
)
from .bearings cimport NO_WAY, Goal, active_goal, find_detours, goal_of, ways_into_reach


cdef inline float _number(int number) noexcept nogil:
    """A number to roll under, which may be far below 0."""
    return share(max(number, -20), 20)


cdef inline float _odds(const Table* t, const Figure* f, int weapon, int number) noexcept nogil:
    return share(hitting_faces(t, f, weapon, number), 20)


cdef inline float _mean(Dice dice) noexcept nogil:
    return share(dice.number * (dice.sides + 1) + 2 * dice.bonus, 84)


cdef inline float _length(int half_inches) noexcept nogil:
    return half_inches / <float>(half_inches + 40)


cdef void _describe_sheet(const Table* t, const Figure* f, SheetRow* out) noexcept nogil:
    cdef const Weapon* missile = weapon_of(t, f.missile)
    cdef const Weapon* hand = weapon_of(t, in_hand(f))
    if f.missile != UNARMED:
        out.missile_skill = _number(combat_skill(f, profile_of(t, f).skill[missile.skill]))
        out.missile_damage, out.template = _mean(missile.damage), share(missile.template, WIDEST_TEMPLATE)
        out.range, out.volume, out.loaded = share(missile.range, 32), share(missile.volume, 2), 2 * f.loaded - 1
    out.level, out.grenades = share(f.profile, PROFILES), share(f.grenades, 9)
    out.hand_damage = _mean(hand.damage)
    out.hand_mishap = share(hand.mishap, STUCK) if f.dropped_at == NOWHERE else -1
    out.parry, out.dodge = _number(defence_number(t, f, PARRY)), _number(defence_number(t, f, DODGE))
    if f.owes & A_TEST or f.nerve:
        out.owes_test = 0.5 if f.owes & BY_HAND else 1  # a failure is read on the other table
    out.morale = _number(own_morale(t, f))
    out.armour, out.damage, out.infection = share(f.armour, 20), share(f.damage, FATAL), share(f.infection, 3)
    out.nerve, out.may_not_attack, out.may_leave = share(f.nerve, BROKEN), f.dodged, f.may_leave
    out.mount, out.aided, out.points = share(f.mount, 2), f.aided, share(f.points, 256)


cdef void _describe_candidate(const Table* t, const Figure* f, FigureRow* out) noexcept nogil:
    """For one that may be activated, `sight` is the nearness of an enemy, and `odds` whether one is in contact."""
    cdef uint64_t enemies = state_of(t).side[1 - f.seat]
    out.route, out.odds = _length(goal_of(t, f).length), in_contact(t, f.at, enemies) != 0
    if enemies:
        out.sight = 1 - tabled(span(f.at, figure_of(t, nearest(t, f.at, enemies)).at))


cdef inline uint64_t _watchers(const Table* t) noexcept nogil:
    """The figures that have spotted or heard any enemy."""
    cdef uint64_t rest = everyone(t), found = 0
    while rest:
        found |= figure_of(t, pop(&rest)).spotted_by
    return found


cdef void _describe_involved(const Table* t, FigureRow* lines) noexcept nogil:
    """The figure that acts, who last shot at it, the defences chosen against it, and its target."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = (s.now.parrying | s.now.dodging) & survivors(t)
    cdef int figure, threat = s.figure[s.now.figure].threat
    if not has(everyone(t), s.now.figure):
        return
    if threat < FIGURES and has(s.side[1 - s.phase], threat):
        lines[threat].involved = 0.5
    while rest:
        figure = pop(&rest)
        lines[figure].involved = -0.5 if has(s.now.parrying, figure) else -0.25
    lines[s.now.figure].involved = 1
    if s.head.decision == D_DEFEND or s.head.decision == D_TEMPLATE:
        lines[s.now.target].involved = -1


cdef void _describe_figures(const Table* t, int seat, int focus, int centre, Features* out) noexcept nogil:
    """`sight` is 1 in the open and falls with cover; it is negative until the figure is spotted."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = everyone(t), touched = in_contact(t, centre, s.side[1 - seat]) if focus >= 0 else 0
    cdef const Figure* viewer = &s.figure[max(focus, 0)]
    cdef const Figure* f
    cdef FigureRow* line
    cdef int figure, cover, aim = s.now.aim if s.phase == seat else 0
    cdef int missile = GRENADE if viewer.missile == UNARMED else viewer.missile
    cdef uint64_t watchers = _watchers(t)
    while rest:
        figure = pop(&rest)
        f = &s.figure[figure]
        line = &out.figures[figure]
        line.friend, line.kind = 1 if f.seat == seat else -1, share(1 + f.profile, 2) if is_zombie(f) else 0
        line.dx, line.dy = tabled(column(f.at) - column(centre)), tabled(row(f.at) - row(centre))
        line.distance, line.storey = tabled(span(f.at, centre)), share(square_of(t, f.at).storey, 3)
        line.prone, line.pace, line.acted = f.prone, share(f.pace, 2), has(s.acted, figure)
        line.window = share(f.window, SIDES)
        if not is_zombie(f):
            _describe_sheet(t, f, &out.survivors[figure])
            line.kind = share(-count(s.carried[figure]), SUPPLIES)
        line.watching = has(watchers, figure)
        if f.seat == seat:
            if s.head.decision == D_ACTIVATE:
                _describe_candidate(t, f, line)
        elif focus >= 0:
            cover = cover_from(t, centre, f.at)
            line.sight = share(UNSEEN - cover, UNSEEN) * (1 if has_spotted(t, focus, f, cover) else -1)
            line.watching = has(viewer.spotted_by, figure)
            if has(touched, figure):
                line.odds = _odds(t, viewer, in_hand(viewer), hand_to_hand_number(t, focus, figure, aim))
            elif cover != UNSEEN and not is_zombie(viewer):
                line.odds = _odds(t, viewer, missile, shooting_number(t, viewer, f, missile, cover, aim))


cdef void _describe_ways(const Table* t, const Figure* f, Goal goal, Features* out) noexcept nogil:
    cdef int detours[COMPASS]
    cdef int direction, reach = ways_into_reach(t, f), enemy = nearest(t, f.at, state_of(t).side[1 - f.seat])
    cdef int turn, spare = HALF_CIRCLE if is_zombie(f) else HALF_CIRCLE - state_of(t).now.turned
    cdef const Square* here = square_of(t, f.at)
    cdef uint64_t steps = here.steps if enemy >= 0 and not is_zombie(f) else 0
    cdef DirectionRow* line
    find_detours(t, f, goal, detours)
    for direction in range(COMPASS):
        line, turn = &out.directions[direction], eighths_between(f.facing, direction)
        line.gain = 1 - share(detours[direction], 4) - (detours[direction] == NO_WAY)
        line.beside_enemy, line.facing, line.turning = has(reach, direction), 1 - <float>0.5 * turn, turn > spare
    for direction in range(SIDES if here.steps & 15 != 15 else 0):
        out.directions[direction].climb = share(here.climb[is_zombie(f)][direction], 6) - has(here.doors, direction)
    while steps:
        direction = pop(&steps)
        out.directions[direction].cover = share(cover_from(t, figure_of(t, enemy).at, f.at + OFFSET[direction]), UNSEEN)
    if enemy >= 0:
        out.game.nearest_enemy = 1 - tabled(span(f.at, figure_of(t, enemy).at))
    if goal.square != NOWHERE:
        out.game.goal_dx = tabled(column(goal.square) - column(f.at))
        out.game.goal_dy, out.game.goal_route = tabled(row(goal.square) - row(f.at)), _length(goal.length)


cdef void _describe_places(const Table* t, int centre, Features* out) noexcept nogil:
    """A place is worth its nearness to the goal, and a template its enemies less its friends."""
    cdef const State* s = state_of(t)
    cdef Figure placed = s.figure[s.now.figure]
    cdef PlaceRow* line
    cdef int choice
    if s.head.decision == D_ENTER:
        placed.seat, placed.profile = CONTROLLER, s.arriving
    for choice in range(s.choices):
        line = &out.places[choice]
        line.offered = 1
        if s.head.decision == D_TEMPLATE:
            line.worth = share(
                count(s.caught[choice]) - 2 * count(s.caught[choice] & s.side[s.phase]), WIDEST_TEMPLATE)
        else:
            placed.at = s.place[choice]
            line.dx, line.dy = tabled(column(placed.at) - column(centre)), tabled(row(placed.at) - row(centre))
            line.worth = 1 - 2 * _length(goal_of(t, &placed).length)


cdef void _describe_game(const Table* t, int seat, GameRow* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int marker, loud = 0
    (<float*>out)[s.head.decision] = 1
    out.zombies, out.versus = seat == CONTROLLER and not m.versus, m.versus
    out.own_phase, out.last_phase, out.pool = s.phase == seat, s.second, share(s.pool, MOST_AP)
    out.turns_left = squashed(stage_of(t).turn_limit - s.head.turn)
    out.yet_to_act = squashed(count(s.side[s.phase] & ~s.acted))
    for marker in range(s.noises):
        loud += s.volume[marker] == LOUD
    out.loud, out.very_loud = squashed(loud), squashed(s.noises - loud)
    out.supplies = squashed(count(s.supplies))
    out.escapes_wanted, out.lead = squashed(max(0, m.needed - s.escaped)), _lead(s, seat)
    if s.head.decision == D_ENTER:
        out.arrivals, out.rager_arrives = squashed(s.arrivals), s.arriving == RAGER
    elif s.head.decision != D_ACTIVATE:
        out.budget, out.aim = share(budget_of(t, &s.figure[s.now.figure]), 6), share(s.now.aim, 2)
        out.turned, out.inches = share(s.now.turned, HALF_CIRCLE), share(s.now.inches, 12)
        out.shots, out.blows = share(s.now.shots, 2), share(s.now.blows, 2)
        out.hunting, out.lured = s.now.hunting, s.now.lure != NOWHERE


cdef inline float _lead(const State* s, int seat) noexcept nogil:
    cdef int lead = s.score[seat] - s.score[1 - seat]
    return lead / <float>(max(lead, -lead) + 100)


cdef int describe(const Table* t, int seat, float* features) noexcept nogil:
    """The view is round the seat's figure that acts or defends, or else its first."""
    cdef const State* s = state_of(t)
    cdef Features* out = <Features*>features
    cdef int decision = s.head.decision, focus = -1, centre = s.figure[0].at
    cdef const Figure* f
    if decision != D_ACTIVATE and decision != D_ENTER and has(s.side[seat], s.now.figure):
        focus = s.now.figure
    elif decision == D_DEFEND and has(s.side[seat], s.now.target):
        focus = s.now.target
    if focus >= 0 or s.side[seat]:
        centre = s.figure[focus if focus >= 0 else lowest(s.side[seat])].at
    _describe_game(t, seat, &out.game)
    _describe_figures(t, seat, focus, centre, out)
    if decision != D_ACTIVATE and decision != D_ENTER:
        _describe_involved(t, out.figures)
    if focus >= 0:
        f = &s.figure[focus]
        if decision <= D_GO_FIRM:
            _describe_ways(t, f, active_goal(t, f), out)
        if not is_zombie(f):
            out.focus = out.survivors[focus]
    if decision == D_FLEE or decision == D_ENTER or decision == D_TEMPLATE:
        _describe_places(t, centre, out)
    return centre


cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Figure* f
    cdef const Door* door
    cdef uint64_t rest = everyone(t)
    cdef int index
    for index in range(mission_of(t).entries):
        mark(window, P_ITEM, mission_of(t).entry[index], 3)
    while rest:
        f = &s.figure[pop(&rest)]
        mark(window, P_FIGURE, f.at, 3 + f.profile if is_zombie(f) else 1 + (f.seat != seat))
        if f.prone:
            mark(window, P_PRONE, f.at, 1)
        if f.dropped_at != NOWHERE:
            mark(window, P_ITEM, f.dropped_at, 2)
    for index in range(s.noises):
        mark(window, P_NOISE, s.noise[index], s.volume[index])
    rest = s.supplies
    while rest:
        mark(window, P_ITEM, supply_at(t, pop(&rest)), 1)
    rest = s.open_doors ^ mission_of(t).open_doors
    while rest:
        index = pop(&rest)
        door = &stage_of(t).board.door[index]
        mark(window, NORTH_PLANE if door.side == NORTH else WEST_PLANE, door.square,
             OPEN_DOOR if has(s.open_doors, index) else DOOR)


cdef inline float _health(const Figure* f) noexcept nogil:
    return (1 - <float>0.04 * f.damage) * (<float>0.5 if f.infection else 1) * (1 if f.nerve == STEADY else <float>0.8)


cdef float _standing_of_rival(const Table* t, int seat) noexcept nogil:
    cdef uint64_t rest = state_of(t).side[seat]
    cdef const Figure* f
    cdef float total = 0
    while rest:
        f = figure_of(t, pop(&rest))
        total += <float>0.12 * _health(f) - <float>0.1 * _length(goal_of(t, f).length)
    return total


cdef inline float _nearness(int half_inches) noexcept nogil:
    return 1 - share(half_inches, 100)


cdef float potential(const Table* t, int seat) noexcept nogil:
    """Against zombies: the supplies taken, and the survivors' health and nearness to the way out."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = survivors(t)
    cdef const Figure* f
    cdef int place, length, closest = NO_ROUTE
    cdef float worth, party = s.escaped
    if m.versus:
        worth = _lead(s, seat) + _standing_of_rival(t, seat) - _standing_of_rival(t, SEATS - 1 - seat)
        return max(-1, min(worth, 1))
    while rest:
        f = figure_of(t, pop(&rest))
        length = NO_ROUTE
        for place in range(m.exits):
            length = min(length, route(t, f.at, m.exit[place], False))
        party += _health(f) * <float>0.45 * (1 + _nearness(length))
        closest = min(closest, goal_of(t, f).length)
    worth = <float>0.7 * party / m.needed - <float>0.015 * count(s.side[<int>CONTROLLER]) - <float>0.8
    if m.supplies:
        worth += <float>0.8 * (m.supplies - count(s.supplies) + (_nearness(closest) if s.supplies else 0)) / m.supplies
    worth = max(-1, min(worth, 1))
    return worth if seat == HEROES else -worth
