"""A mission or a campaign of Z War One, compiled for the engine."""

from .compile_mission cimport MissionData
from .engine.entry_points cimport zwar_rules

from collections import namedtuple

from .engine.entry_points import RULESET
from .scenario.campaign import check_campaign, seats_of

# A mission that was compiled without its Scenario. `load` gives that, and is called when it is first wanted.
Prebuilt = namedtuple("Prebuilt", ["mission", "seats", "load"])


cdef class ZWarLevel(Level):
    """Scenarios played in order, with `tries` at each and `award` XP for each hero after each; or one `Prebuilt`."""

    def __cinit__(self, chapters, tries=1, award=0, name=None):
        cdef MissionData data
        cdef int chapter
        if isinstance(chapters, Prebuilt):
            self.missions, self.seats, self.load = (chapters.mission,), chapters.seats, chapters.load
        else:
            self.scenarios = check_campaign(chapters, tries, award)
            self.seats = seats_of(self.scenarios[0])
            shopping = len(self.scenarios) > 1 or award > 0
            self.missions = tuple([MissionData(scenario, shopping) for scenario in self.scenarios])
        self.name = self.chapters[0].name if name is None else name
        self.tries = self.campaign.tries = tries
        self.award = self.campaign.award = award
        self.campaign.chapters = len(self.missions)
        for chapter, data in enumerate(self.missions):
            self.campaign.chapter[chapter] = &data.mission
            self.squares = max(self.squares, data.mission.board.squares)
            self.floors = max(self.floors, data.mission.board.floors)
            self.height = max(self.height, data.mission.board.height)
            self.width = max(self.width, data.mission.board.width)
        self.data, self.rules, self.ruleset = &self.campaign, zwar_rules(), RULESET

    @property
    def chapters(self):
        if self.scenarios is None:
            self.scenarios = (self.load(),)
        return self.scenarios

    def warm_up(self):
        """Tabulate sight: a few milliseconds and about 100 KB a board, which change no result."""
        for mission in self.missions:
            mission.tabulate_sight()

    def game(self, seed=0):
        """A new game of this level."""
        from .game import ZWarGame  # a game holds its level, so that module imports this one

        return ZWarGame(self, seed)

    def fields(self):
        """Plain data, from which `level_from` makes the level again."""
        chapters = [chapter.source for chapter in self.chapters]
        return {"name": self.name, "tries": self.tries, "award": self.award, "chapters": chapters}

    def __reduce__(self):
        return type(self), (self.chapters, self.tries, self.award, self.name)
