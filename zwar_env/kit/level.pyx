"""A scenario of a game of the kit, compiled for the engine."""

from ..core.geometry.sight cimport tabulate_sights
from ..core.grid cimport NORTH, SIDES, WEST
from .engine cimport MAX_FEATURES, NORTH_PLANE, TERRAIN_PLANE, WEST_PLANE, padded_index

from ..core.checksums import reduced_scenario
from ..games import level_from, spec_of

cdef dict WIDENINGS = {}  # by game


cdef class KitLevel(Level):
    """A game's own class fills its mission in `__cinit__`, calls `set_stage`, and converts its state."""

    cdef int set_stage(self, scenario, ruleset, Rules* rules, const Engine* engine, const void* mission) except -1:
        cdef Stage* stage = &self.stage
        cdef int square, side
        layout, site = ruleset.layout, scenario.site
        described = len(layout.planes), layout.entities.size, ruleset.actions
        if (*described, len(ruleset.counts), len(ruleset.causes), len(ruleset.decisions)) != (
                engine.planes, rules.entity_bytes, engine.actions, rules.counts, engine.causes, engine.decisions):
            raise ValueError(f"the ruleset of {ruleset.name} and its engine differ in size")
        if len(layout.features) > MAX_FEATURES:
            raise ValueError(f"a game may have {MAX_FEATURES} features, not {len(layout.features)}")
        if ruleset.name not in WIDENINGS:
            WIDENINGS[ruleset.name] = Widening(layout.entities, ruleset.scales)
        self.board, self.widening = site.board(), WIDENINGS[ruleset.name]
        stage.recipe, rules.features = &self.widening.recipe, len(layout.features)
        stage.engine, stage.mission, stage.board = engine, mission, &self.board.board
        stage.width, stage.height, stage.turn_limit = site.width, site.height, scenario.turn_limit
        for seat in scenario.seats:
            stage.team[seat.number] = sum([1 << other.number for other in scenario.seats if other.team == seat.team])
        for square in site.squares:
            stage.terrain[square] = site.terrain[square]
        for square in range(len(site.terrain)):
            for side in range(SIDES):
                stage.edge[square][side] = site.edges[SIDES * square + side]
            stage.padded[<int>TERRAIN_PLANE][padded_index(square)] = stage.terrain[square]
            stage.padded[<int>NORTH_PLANE][padded_index(square)] = stage.edge[square][<int>NORTH]
            stage.padded[<int>WEST_PLANE][padded_index(square)] = stage.edge[square][<int>WEST]
        self.chapters, self.name, self.seats = (scenario,), scenario.name, scenario.seats
        self.squares, self.floors, self.height, self.width = stage.board.squares, 1, site.height, site.width
        self.data, self.rules, self.ruleset = stage, rules, ruleset
        return 0

    cdef object state_fields(self, const void* state):
        """The state by the names in the game's struct."""
        raise NotImplementedError

    cdef int fill_state(self, void* state, fields) except -1:
        raise NotImplementedError

    def warm_up(self):
        """Tabulate sight, which changes no result."""
        tabulate_sights(&self.board.board)

    def game(self, seed=0):
        """A new game of this level."""
        return spec_of(self.ruleset.name).game_type()(self, seed)

    def fields(self):
        """Plain data, from which the game's `level_from` makes the level again."""
        return {"game": self.ruleset.name, "chapters": [self.chapters[0].source]}

    def __reduce__(self):
        return reduced_scenario(level_from, self.fields())
