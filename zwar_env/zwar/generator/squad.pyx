"""Missions for the four heroes, with or without a director."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, pop
from ..engine.mission cimport Arrival, Group
from ..enums cimport (
    DIGGER, EXIT_GOAL, FETCH_GOAL, KILL_GOAL, MAX_GEAR, MAX_HEROES, NEWBORN, REACH_GOAL, SEARCH_GOAL, SURVIVE_GOAL,
    TASK_GOAL, ZOMBIE,
)
from .blueprint cimport (
    BRUTE, CULL, DELIVERY, FIND, HOLD_OUT, LOOKOUT, OBJECTS, QUARRY, REPAIR, SHOP, SHOPS, SWITCH, TASKS, WAY_OUT, Aim,
    Blueprint, Incident, Item, square_of,
)
from .dice cimport Dice, below, between, chance, draw_order, shuffle
from .floor cimport Lot
from .grounds cimport (
    add_aim, add_incident, add_room_aim, find_street_ends, place_infected, place_items, place_spawn_points, take,
    take_room, take_square,
)
from .shapes cimport Rect, Spot, centre, distance, only, spot_in
from .spawns cimport fill_spawn_table, roamer
from .streets cimport Rects

cdef enum:
    MOST_ERRANDS = 4  # of at most two goals each, and only two kinds have two: with the exit, seven goals

cdef enum:  # errands; the first five take the heroes somewhere
    SEARCH, SEARCH_AGAIN, TASK, CARRY, UNLOCK, REACH, HUNT, WAIT
    ERRANDS
    JOURNEYS = REACH

cdef int[5] ARRIVING = [ZOMBIE, ZOMBIE, DIGGER, NEWBORN, BRUTE]


cdef struct Squad:
    Grounds* grounds
    Dice* dice
    int shops, stops
    int shop[SHOPS]  # names that are still free
    Spot start[MAX_HEROES]
    Spot stop[2 * MOST_ERRANDS]  # places that the heroes must visit
    int waiting, least_turns
    bint cargo  # the object goes to no task, and so must leave with a hero


cdef bint plan_errands(Grounds* grounds) noexcept nogil:
    """String errands together, and set the spawns by the difficulty and by how long the errands take."""
    cdef Squad squad
    cdef Dice* dice = grounds.dice
    cdef Blueprint* blueprint = grounds.blueprint
    cdef int errands[ERRANDS]
    cdef int order[MAX_HEROES]
    cdef int index, area = blueprint.width * blueprint.height, difficulty = grounds.terms.difficulty
    if not _muster(&squad, grounds):
        return False
    # The first errand takes the heroes somewhere, so that no level is won by standing still.
    for index in range(ERRANDS):
        errands[index] = index
    shuffle(dice, errands, JOURNEYS)
    shuffle(dice, &errands[1], ERRANDS - 1)
    cdef int count = between(dice, 1, 2) + (area >= 400) + (area >= 1200)
    for index in range(min(<int>MOST_ERRANDS, count)):
        if not _add_errand(&squad, errands[index]):
            return False
    cdef int last = blueprint.aims - 1
    cdef bint leaves = chance(dice, 85)
    if leaves and not _exit(&squad):
        return False

    cdef int turns = _turns(&squad, &blueprint.aim[last + 1].place if leaves else NULL)
    if not (place_spawn_points(grounds, between(dice, 2, 3) + (area >= 900), squad.start, 1)
            and place_infected(grounds, min(10, 1 + area // 300 + difficulty // 30), squad.start, MAX_HEROES, ZOMBIE)
            and place_items(grounds, between(dice, 1, 2) + area // 500)):
        return False
    _set_spawns(grounds, turns, bit(last) if leaves else 0)
    _add_timed_events(grounds, turns)
    blueprint.turn_limit = max(40, 2 * turns + 10)
    blueprint.starts = MAX_HEROES
    draw_order(dice, order, MAX_HEROES)
    for index in range(MAX_HEROES):
        blueprint.start[index] = square_of(blueprint, squad.start[order[index]])
    return True


cdef bint _muster(Squad* squad, Grounds* grounds) noexcept nogil:
    cdef Rects ends
    cdef int index
    squad.grounds, squad.dice, squad.shops = grounds, grounds.dice, SHOPS
    squad.stops = squad.waiting = squad.least_turns = squad.cargo = 0
    draw_order(squad.dice, squad.shop, SHOPS)
    if not find_street_ends(grounds, 2, &ends):
        return False
    cdef Rect end = ends.at[below(squad.dice, ends.count)]
    take(grounds, end)
    for index in range(MAX_HEROES):
        squad.start[index] = spot_in(end, index)
    return True


cdef int _turns(const Squad* squad, const Rect* way_out) noexcept nogil:
    """A guess at the mission's length: always to the nearest stop, at three squares a turn."""
    cdef Spot here = squad.start[0]
    cdef uint64_t others, left = bit(squad.stops) - 1
    cdef int stop, nearest, steps = 0
    while left:
        others = left
        nearest = pop(&others)
        while others:
            stop = pop(&others)
            if distance(here, squad.stop[stop]) < distance(here, squad.stop[nearest]):
                nearest = stop
        left &= ~bit(nearest)
        steps += distance(here, squad.stop[nearest])
        here = squad.stop[nearest]
    cdef int errands = max(squad.least_turns, steps // 3 + 2 * squad.stops + squad.waiting)
    return errands + (distance(here, spot_in(way_out[0], 0)) // 3 if way_out != NULL else 0)


cdef void _set_spawns(Grounds* grounds, int turns, int last_errand) noexcept nogil:
    """An alarm may go off after the last errand, where an exit follows it, or else late in the mission."""
    cdef Blueprint* blueprint = grounds.blueprint
    # Zombies on the spawn die's faces together. A long mission has fewer, since ammunition runs out.
    cdef int strength = max(2, min(56, (130 + 15 * grounds.terms.difficulty) // (turns * 5 // 4 + 12)))
    blueprint.spawn_tables = 1
    if chance(grounds.dice, 50):
        add_incident(grounds, 0 if last_errand else max(2, turns * 2 // 3), last_errand).event.spawn_table = 1
        fill_spawn_table(&blueprint.spawn_table[1], blueprint.spawn_points, strength + 4, roamer())
        blueprint.spawn_tables = 2
        strength -= 1
    fill_spawn_table(&blueprint.spawn_table[0], blueprint.spawn_points, strength, roamer())


cdef bint _add_errand(Squad* squad, int errand) noexcept nogil:
    if errand == SEARCH or errand == SEARCH_AGAIN:
        return _search(squad, _next_room(squad)) != NULL
    if errand == TASK:
        return _task(squad, REPAIR, below(squad.dice, TASKS)) != NULL
    if errand == CARRY:
        return _carry(squad)
    if errand == UNLOCK:
        return _unlock(squad)
    if errand == REACH:
        return _reach(squad)
    if errand == HUNT:
        return _hunt(squad)
    _last_for(squad, SURVIVE_GOAL, HOLD_OUT, between(squad.dice, 8, 12))
    return True


cdef void _stop_at(Squad* squad, Spot spot) noexcept nogil:
    squad.stop[squad.stops] = spot
    squad.stops += 1


cdef const Lot* _room_among(Squad* squad, uint64_t choices) noexcept nogil:
    cdef const Lot* room = take_room(squad.grounds, choices)
    if room != NULL:
        _stop_at(squad, centre(room.area))
    return room


cdef const Lot* _next_room(Squad* squad) noexcept nogil:
    """The first stop is on the top floor."""
    cdef uint64_t choices = 0, rooms = squad.grounds.free_rooms
    cdef int room
    while rooms:
        room = pop(&rooms)
        if squad.stops or squad.grounds.room[room].area.floor == squad.grounds.blueprint.floors - 1:
            choices |= bit(room)
    return _room_among(squad, choices)


cdef Aim* _search(Squad* squad, const Lot* room) noexcept nogil:
    if room == NULL:
        return NULL
    squad.shops -= 1
    return add_room_aim(squad.grounds, SEARCH_GOAL, SHOP, squad.shop[squad.shops], centre(room.area))


cdef Aim* _task(Squad* squad, int subject, int variant) noexcept nogil:
    cdef const Lot* room = _next_room(squad)
    if room == NULL:
        return NULL
    cdef Aim* aim = add_room_aim(squad.grounds, TASK_GOAL, subject, variant, centre(room.area))
    if subject != SWITCH and chance(squad.dice, 40):
        aim.goal.timer = 3
        squad.waiting += 2
    return aim


cdef bint _carry(Squad* squad) noexcept nogil:
    cdef Blueprint* blueprint = squad.grounds.blueprint
    cdef int thing = below(squad.dice, OBJECTS), finding = bit(blueprint.aims)
    cdef const Lot* room = _next_room(squad)
    cdef Spot spot
    if room == NULL or not take_square(squad.grounds, &room.area, 1, NULL, 0, 0, &spot):
        return False
    blueprint.has_thing, blueprint.thing = True, Item(square_of(blueprint, spot), thing)
    add_aim(squad.grounds, FETCH_GOAL, FIND, thing).goal.needs = MAX_GEAR
    squad.cargo = not chance(squad.dice, 75)
    if squad.cargo:
        return True
    cdef Aim* delivery = _task(squad, DELIVERY, thing)
    if delivery != NULL:
        delivery.goal.needs, delivery.goal.after = MAX_GEAR, finding
    return delivery != NULL


cdef bint _unlock(Squad* squad) noexcept nogil:
    cdef Blueprint* blueprint = squad.grounds.blueprint
    cdef uint64_t closets = 0, rooms = squad.grounds.free_rooms
    cdef int room, switch = bit(blueprint.aims)
    while rooms:  # a room with one door is on the way to nowhere else
        room = pop(&rooms)
        closets |= <uint64_t>(squad.grounds.room[room].doors == 1) << room
    cdef const Lot* vault = _room_among(squad, closets)
    if vault == NULL or _task(squad, SWITCH, 0) == NULL:
        return False
    _search(squad, vault).goal.after = switch
    cdef Incident* incident = add_incident(squad.grounds, 0, switch)
    blueprint.has_sealed = True
    blueprint.sealed = incident.door = vault.first_door
    incident.event.unseals = below(squad.dice, 2)
    incident.event.opens = not incident.event.unseals
    squad.waiting += 2
    return True


cdef bint _reach(Squad* squad) noexcept nogil:
    cdef const Rects* streets = &squad.grounds.floor[below(squad.dice, squad.grounds.blueprint.floors)].streets
    cdef Spot spot
    if not take_square(squad.grounds, streets.at, streets.count, squad.start, 1, 8, &spot):
        return False
    _stop_at(squad, spot)
    add_aim(squad.grounds, REACH_GOAL, LOOKOUT, 0).place = only(spot)
    return True


cdef void _last_for(Squad* squad, int kind, int subject, int count) noexcept nogil:
    """A goal of so many kills or turns, which takes at least as many turns."""
    add_aim(squad.grounds, kind, subject, 0).goal.count = count
    squad.least_turns = max(squad.least_turns, count)


cdef bint _hunt(Squad* squad) noexcept nogil:
    if chance(squad.dice, 50):
        _last_for(squad, KILL_GOAL, CULL, between(squad.dice, 6, 12))
        return True
    cdef int breed = <int>DIGGER if below(squad.dice, 2) else <int>BRUTE
    cdef Aim* aim = add_aim(squad.grounds, KILL_GOAL, QUARRY, breed)
    aim.goal.breed, aim.goal.count = breed, 1
    squad.waiting += 1
    return place_infected(squad.grounds, 1, squad.start, MAX_HEROES, breed)


cdef int _furthest(const Rects* ends, Spot start, int apart_from) noexcept nogil:
    cdef int index, reach, best = 0, most = -1
    for index in range(ends.count):
        reach = distance(spot_in(ends.at[index], 0), start)
        if reach > most and index != apart_from:
            best, most = index, reach
    return best


cdef bint _exit(Squad* squad) noexcept nogil:
    """At one of the two ends of streets that are furthest from the start."""
    cdef Rects ends
    if not find_street_ends(squad.grounds, 1, &ends):
        return False
    cdef int end = _furthest(&ends, squad.start[0], -1)
    if below(squad.dice, min(2, ends.count)):
        end = _furthest(&ends, squad.start[0], end)
    cdef Aim* aim = add_aim(squad.grounds, EXIT_GOAL, WAY_OUT, 0)
    aim.place = ends.at[end]
    take(squad.grounds, aim.place)
    if squad.cargo:
        aim.goal.needs = MAX_GEAR
    return True


cdef void _add_timed_events(Grounds* grounds, int turns) noexcept nogil:
    cdef Dice* dice = grounds.dice
    cdef Arrival arrival
    cdef Incident* incident
    cdef int breed, floor, door, spare = 0
    if chance(dice, 50):
        breed = ARRIVING[below(dice, 5)]
        arrival.group = Group(breed, 2 + grounds.terms.difficulty // 40 if breed == ZOMBIE else 1)
        arrival.point = below(dice, grounds.blueprint.spawn_points)
        add_incident(grounds, between(dice, 2, max(2, turns)), 0).event.arrival = arrival
    for floor in range(grounds.blueprint.floors):
        spare += grounds.floor[floor].spare_doors
    if spare and chance(dice, 35):
        incident = add_incident(grounds, between(dice, 2, max(2, turns // 2)), 0)
        floor, door = 0, below(dice, spare)
        while door >= grounds.floor[floor].spare_doors:
            door -= grounds.floor[floor].spare_doors
            floor += 1
        incident.door, incident.event.seals = grounds.floor[floor].spare_door[door], 1
