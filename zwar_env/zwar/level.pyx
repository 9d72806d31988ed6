"""A mission or a campaign of Z War One, compiled for the engine."""

from .compile_mission cimport MissionData
from .engine.entry_points cimport zwar_rules

from .engine.entry_points import RULESET
from .scenario.campaign import check_campaign, seats_of


cdef class ZWarLevel(Level):
    """Scenarios played in order, with `tries` at each and `award` XP for each hero after each."""

    def __cinit__(self, chapters, tries=1, award=0, name=None):
        cdef MissionData data
        cdef int chapter
        self.chapters = check_campaign(chapters, tries, award)
        self.name = self.chapters[0].name if name is None else name
        self.seats = seats_of(self.chapters[0])
        self.tries = self.campaign.tries = tries
        self.award = self.campaign.award = award
        self.campaign.chapters = len(self.chapters)
        shopping = self.campaign.chapters > 1 or self.award > 0
        self.missions = tuple([MissionData(scenario, shopping) for scenario in self.chapters])
        for chapter, data in enumerate(self.missions):
            self.campaign.chapter[chapter] = &data.mission
            self.squares = max(self.squares, data.mission.board.squares)
            self.floors = max(self.floors, data.mission.board.floors)
            self.height = max(self.height, data.mission.board.height)
            self.width = max(self.width, data.mission.board.width)
        self.data, self.rules, self.ruleset = &self.campaign, zwar_rules(), RULESET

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
