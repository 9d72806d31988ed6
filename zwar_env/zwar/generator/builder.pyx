"""Compiles a blueprint to the Mission that loading its scenario mapping would give, without Python."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memchr, memset

from zwar_env.core.batch.supply cimport LevelMaker
from zwar_env.core.bits cimport bit
from zwar_env.core.geometry.board cimport Board, Extent, door_at, finish_board, hang_door, join_floors, lay_board
from zwar_env.core.grid cimport MAX_SQUARES, NORTH, STRIDE, WEST
from ..compile_mission cimport MissionData, add_layers, derive_tables, free_mission
from ..engine.entry_points cimport zwar_rules
from ..engine.mission cimport Campaign, Card, Event, Goal, Mission
from ..enums cimport BY_ESCAPE, EXIT_GOAL, LYING, MAX_GEAR
from .blueprint cimport ITEMS, Aim, Blueprint, Drawings, Terms, drawing_length, line_length, square_of
from .drafts cimport draft, no_map, terms_of
from .shapes cimport Doorway, spot_in

from . import mapping


cdef struct Pattern:  # all that the levels of a recipe share
    Terms terms
    Mission blank[2]  # of other levels, and of escapes
    int item_kind[ITEMS]
    bint fixed_limit  # the blanks' turn limit is an option's, and so stays


cdef struct Made:  # a level of one chapter, in one block that begins with what the rules are given
    Campaign campaign
    Mission mission


cdef class Builder(LevelMaker):
    """Makes the first `numbers` levels of a recipe, or with 0 all of them.

    They take their heroes, cards and terms from a scenario of that recipe that was loaded with the options
    wanted: escapes from `chase`, and all others from `usual`.
    """

    cdef Pattern pattern
    cdef object recipe

    def __cinit__(self, recipe, int numbers, usual, chase, bint fixed_limit):
        self.recipe, self.pattern.terms, self.pattern.fixed_limit = recipe, terms_of(recipe), fixed_limit
        cdef MissionData model = MissionData(usual)
        _strip(&model.mission, &self.pattern.blank[0])
        model = MissionData(chase)
        _strip(&model.mission, &self.pattern.blank[1])
        self.pattern.item_kind = [usual.card_names.index(name) for name in mapping.ITEMS]
        self.rules = zwar_rules()
        self.canvas.floors, self.canvas.height, self.canvas.width = max(recipe.floors), recipe.height, recipe.width
        self.making.recipe, self.making.numbers = &self.pattern, numbers
        self.making.make, self.making.discard = _make, _discard

    def mission(self, uint64_t level):
        cdef Blueprint blueprint
        cdef Drawings drawings
        cdef MissionData data = MissionData()
        if not draft(&self.pattern.terms, level, &blueprint, &drawings):
            raise no_map(self.recipe, level)
        if not _build(&self.pattern, &blueprint, &drawings, &data.mission):
            raise MemoryError
        return data


cdef void* _make(const void* recipe, uint64_t level) noexcept nogil:
    cdef const Pattern* pattern = <const Pattern*>recipe
    cdef Blueprint blueprint
    cdef Drawings drawings
    cdef Made* made = <Made*>malloc(sizeof(Made)) if draft(&pattern.terms, level, &blueprint, &drawings) else NULL
    if made == NULL:
        return NULL
    memset(&made.campaign, 0, sizeof(Campaign))
    made.campaign.chapters = made.campaign.tries = 1
    made.campaign.chapter[0] = &made.mission
    if _build(pattern, &blueprint, &drawings, &made.mission):
        return made
    _discard(made)
    return NULL


cdef void _discard(void* level) noexcept nogil:
    free_mission(&(<Made*>level).mission)
    free(level)


cdef void _strip(const Mission* model, Mission* blank) noexcept nogil:
    """Copy a mission without its memory, and without all that depends on its map."""
    cdef int index
    blank[0] = model[0]
    blank.goals_at = blank.spawns_at = blank.terrain = NULL
    blank.routes = NULL
    blank.sealed = blank.cards = blank.depots = 0
    memset(&blank.board, 0, sizeof(blank.board))
    memset(blank.card, 0, sizeof(blank.card))
    memset(blank.placement, 0, sizeof(blank.placement))
    memset(blank.spawn_point, 0, sizeof(blank.spawn_point))
    memset(blank.goal, 0, sizeof(blank.goal))
    memset(blank.event, 0, sizeof(blank.event))
    memset(blank.spawn_table, 0, sizeof(blank.spawn_table))
    for index in range(model.cards):
        if model.card[index].holder != LYING:
            _add_card(blank, model.card[index])


cdef inline void _add_card(Mission* mission, Card card) noexcept nogil:
    mission.card[mission.cards] = card
    mission.cards += 1


cdef bint _build(
    const Pattern* pattern, const Blueprint* blueprint, const Drawings* drawings, Mission* mission
) noexcept nogil:
    """False without memory. Either way, the mission is the caller's to free."""
    mission[0] = pattern.blank[blueprint.victory == BY_ESCAPE]
    if not (_read_map(blueprint, drawings, &mission.board) and add_layers(mission)):
        return False
    mission.victory, mission.closed = blueprint.victory, mission.board.all_doors
    if not pattern.fixed_limit:
        mission.turn_limit = blueprint.turn_limit
    if blueprint.has_sealed:
        mission.sealed = _door_bit(blueprint, &mission.board, blueprint.sealed)
    _place_pieces(pattern, blueprint, mission)
    _set_goals(blueprint, mission)
    _set_spawns_and_events(blueprint, mission)
    return derive_tables(mission)


cdef bint _read_map(const Blueprint* blueprint, const Drawings* drawings, Board* board) noexcept nogil:
    """As `parse_map` does, for maps whose rooms are rectangles."""
    cdef uint8_t ground[MAX_SQUARES]
    cdef uint8_t walls[MAX_SQUARES]
    cdef uint8_t rooms[MAX_SQUARES]
    cdef const char* line
    cdef const char* above
    cdef int floor, x, y, start, room = 0
    cdef int width = blueprint.width, height = blueprint.height, pitch = line_length(width)
    memset(walls, 0, blueprint.floors * height * STRIDE)
    memset(rooms, 0, blueprint.floors * height * STRIDE)
    for floor in range(blueprint.floors):
        for y in range(height):
            start = (floor * height + y) * STRIDE
            above = &drawings.floor[floor][2 * y * pitch]
            line = above + pitch
            for x in range(width):
                ground[start + x] = line[2 * x + 1] != c"#"
                walls[start + x] = (above[2 * x + 1] == c"-") << NORTH | (line[2 * x] == c"|") << WEST
            for x in range(width):
                if line[2 * x + 1] != c"r":
                    continue
                if line[2 * x] == c" ":
                    rooms[start + x] = rooms[start + x - 1]
                elif above[2 * x + 1] == c" ":
                    rooms[start + x] = rooms[start + x - STRIDE]
                else:
                    room += 1
                    rooms[start + x] = room
    if not lay_board(board, width, height, blueprint.floors, ground, walls, rooms):
        return False
    for floor in range(blueprint.floors):
        _hang_doors(board, floor, drawings.floor[floor])
    for x in range(blueprint.staircases):
        join_floors(board, blueprint.foot[x], blueprint.foot[x] + height * STRIDE)
    return finish_board(board)


cdef void _hang_doors(Board* board, int floor, const char* drawing) noexcept nogil:
    cdef int line, place, pitch = line_length(board.width), length = drawing_length(board.width, board.height)
    cdef const char* door = <const char*>memchr(drawing, c"D", length)
    while door != NULL:
        line, place = <int>(door - drawing) // pitch, <int>(door - drawing) % pitch
        hang_door(board, (floor * board.height + line // 2) * STRIDE + place // 2, WEST if line & 1 else NORTH)
        door = <const char*>memchr(door + 1, c"D", drawing + length - door - 1)


cdef uint64_t _door_bit(const Blueprint* blueprint, const Board* board, Doorway door) noexcept nogil:
    return bit(door_at(board, square_of(blueprint, door.at), door.side))


cdef void _place_pieces(const Pattern* pattern, const Blueprint* blueprint, Mission* mission) noexcept nogil:
    cdef int index, kind
    for index in range(blueprint.starts):
        if mission.roles:
            mission.role[index].at = blueprint.start[index]
        else:
            mission.hero[index].at = blueprint.start[index]
    mission.placements = blueprint.placements
    for index in range(blueprint.placements):
        mission.placement[index] = blueprint.placement[index]
    for index in range(blueprint.items):
        kind = pattern.item_kind[blueprint.item[index].kind]
        _add_card(mission, Card(blueprint.item[index].at, LYING, kind, mission.gear[kind].rounds, False, False, False))
    if blueprint.has_thing:
        _add_card(mission, Card(blueprint.thing.at, LYING, MAX_GEAR, 0, False, False, False))


cdef void _set_goals(const Blueprint* blueprint, Mission* mission) noexcept nogil:
    cdef const Aim* aim
    cdef Goal* goal
    cdef Extent room
    cdef int index, corner, width, height, x, y
    mission.goals = blueprint.aims
    for index in range(blueprint.aims):
        aim = &blueprint.aim[index]
        goal = &mission.goal[index]
        goal[0] = aim.goal
        if goal.kind == EXIT_GOAL:
            goal.after = (bit(blueprint.aims) - 1) & ~bit(index)
        width, height = aim.place.width, aim.place.height
        corner = square_of(blueprint, spot_in(aim.place, 0)) if width else 0
        if aim.whole_room:
            goal.room = mission.board.room[corner]
            room = mission.board.extent[goal.room]
            corner = room.top * STRIDE + room.left
            width, height = room.right - room.left + 1, room.bottom - room.top + 1
        for y in range(height):
            for x in range(width):
                mission.goals_at[corner + y * STRIDE + x] |= bit(index)


cdef void _set_spawns_and_events(const Blueprint* blueprint, Mission* mission) noexcept nogil:
    cdef Event* event
    cdef uint64_t door
    cdef int index
    mission.spawn_points = blueprint.spawn_points
    for index in range(blueprint.spawn_points):
        mission.spawn_point[index] = blueprint.spawn_point[index]
        mission.spawns_at[blueprint.spawn_point[index]] = True
    for index in range(blueprint.spawn_tables):
        mission.spawn_table[index] = blueprint.spawn_table[index]
    mission.events = blueprint.incidents
    for index in range(blueprint.incidents):
        event = &mission.event[index]
        event[0] = blueprint.incident[index].event
        if event.opens or event.seals or event.unseals:
            door = _door_bit(blueprint, &mission.board, blueprint.incident[index].door)
            event.opens, event.seals, event.unseals = event.opens * door, event.seals * door, event.unseals * door
