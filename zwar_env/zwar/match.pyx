"""The match of Z War One. Its rules stop at every die and card, and wait on the state's frames for the outcome."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from ..core.geometry.board cimport floor_of
from ..core.geometry.paths cimport BY_NEARNESS, BY_STEPS, FAR, Passage, Paths, field_from, new_paths
from ..core.geometry.sight cimport line_clear
from ..core.geometry.view cimport area_centre, square_in_view
from ..core.grid cimport MAX_SQUARES, NOWHERE, span
from ..core.rng cimport derive
from ..core.rules cimport CHANCE, STOP_AT_DICE, STOP_AT_DRAWS, STOP_AT_END, STOP_AT_FORCED
from ..game.match cimport Match
from .board.distances cimport nearness_to, route_to
from .board.figures cimport is_active, target_square
from .engine.actions cimport ASK_AREA, ASK_DIRECTOR_CARD, A_END
from .engine.chance cimport chance_weights, is_draw, own_outcome, take_outcome
from .engine.flow cimport top
from .engine.loop cimport run_on, take_action
from .engine.mission cimport Campaign
from .engine.state cimport State, World, world_of
from .enums cimport DIRECTOR, MAX_FINDS, MAX_GEAR
from .level cimport ZWarLevel
from .rules.equipment_actions cimport is_readied
from .rules.missions.set_up cimport lay_out
from .validator.position cimport position_fault
from .validator.prompts cimport prompt_fault

from ..core.errors import IllegalMove

# Games step while holding the GIL, so one scratch serves them all.
cdef Paths* SCRATCH = new_paths(MAX_SQUARES, 32 << 20)
if SCRATCH == NULL:
    raise MemoryError

cdef enum:
    # Chance stops here too, so that outcomes can be fixed and recorded.
    GAME_STOPS = STOP_AT_DICE | STOP_AT_DRAWS | STOP_AT_END
    # The log tells what happened between two stops, so it wants them all.
    LOG_STOPS = GAME_STOPS | STOP_AT_FORCED


cdef class ZWarMatch(Match):
    cdef World _world(self) except *:
        self._own()
        return world_of(&self.table)

    def _begin(self, ZWarLevel level not None, uint64_t seed):
        self._attach(level, SCRATCH)
        memset(self.table.state, 0, sizeof(State))
        cdef World w = self._world()
        lay_out(&w, seed, 0)
        run_on(&w, GAME_STOPS if self._story is None else LOG_STOPS)
        if self._story is not None:
            self._story = self._story.extended(self._tell_set_up())
            self._log_forced(&w)
        self._run_chance(&w)

    cdef int _act(self, int action) except -1:
        cdef World w = self._world()
        if self._story is None:
            take_action(&w, action, GAME_STOPS)
        else:
            self._log_action(&w, action, True)
            self._log_forced(&w)
        return self._run_chance(&w)

    cdef int _take(self, int outcome) except -1:
        cdef World w = self._world()
        self._take_one(&w, outcome)
        return self._run_chance(&w)

    cdef int _take_one(self, World* w, uint8_t outcome) except -1:
        before = None if self._story is None else self.clone()
        self.outcomes = ((<char*>&outcome)[:1], self.outcomes)
        take_outcome(w, outcome)
        run_on(w, GAME_STOPS if before is None else LOG_STOPS)
        if before is not None:
            self._story = self._story.extended(self._tell_chance(before, outcome))
            self._log_forced(w)
        return 0

    cdef int _run_chance(self, World* w) except -1:
        while True:
            if self.checking:
                self.validate()
            if w.state.seat != CHANCE or self.explicit:
                return 0
            if self.dice is None or is_draw(w.state):
                self._take_one(w, own_outcome(w))
            elif self.dice_used < len(self.dice):
                self.dice_used += 1
                self._take_one(w, self.dice[self.dice_used - 1])
            else:
                raise RuntimeError(f"a die is needed, and all {len(self.dice)} fixed rolls have been used")

    cdef _log_action(self, World* w, int action, bint chosen):
        before = self.clone()
        take_action(w, action, LOG_STOPS)
        move, sentences = self._tell_action(before, action)
        self._story = self._story.extended(sentences, *[move] * chosen)

    cdef _log_forced(self, World* w):
        """Take the decisions that the engine would have taken by itself. They are no moves."""
        legal = self.legal_actions()
        while len(legal) == 1 and legal[0] != A_END and w.state.decision != ASK_DIRECTOR_CARD:
            self._log_action(w, legal[0], False)
            legal = self.legal_actions()

    def _chance_weights(self):
        cdef World w = self._world()
        cdef int weights[MAX_FINDS]
        if w.state.seat != CHANCE:
            return {}
        chance_weights(&w, weights)
        return {outcome: weights[outcome] for outcome in range(MAX_FINDS) if weights[outcome]}

    cdef uint64_t _bot_stream(self, uint64_t seed) noexcept:
        cdef const State* s = <const State*>self.table.state
        return derive(seed, derive(s.seed, s.plain_rolls))

    def _state(self):
        return (<State*>self._own())[0]

    cdef str _load(self, fields, bint renew):
        cdef State restored = fields
        if restored.chapter >= (<const Campaign*>self.level.data).chapters:
            return "its chapter is not in the campaign"
        (<State*>self._own())[0] = restored
        cdef World w = self._world()
        cdef const char* fault = position_fault(&w)
        if fault == NULL and restored.seat >= 0:
            fault = prompt_fault(&w, renew)
        return None if fault == NULL else fault.decode()

    # What the game's words ask of the state.

    @property
    def _chapter(self):
        return (<State*>self._own()).chapter

    def _peek(self, int action):
        """A copy that has played a legal id, and stopped at whatever comes next, forced or not."""
        cdef ZWarMatch copy = self.clone()
        cdef World w = copy._world()
        if not self._allows(action):
            raise IllegalMove(f"action {action} is not legal now")
        take_action(&w, action, LOG_STOPS)
        copy._story = None
        return copy

    def _prompt(self):
        """What the names of the legal ids depend on."""
        cdef World w = self._world()
        cdef const State* s = w.state
        cdef int index
        return {
            "seat": s.seat, "decision": s.decision, "focus": s.focus, "chapter": s.chapter, "result": s.result,
            "squares": [target_square(&w, s.slot[index]) for index in range(s.slots)],
            "options": [(s.card[s.option[index]].kind, s.card[s.option[index]].rounds,
                         is_readied(&w, s.option[index])) for index in range(s.options)],
            "frame": top(&w)[0],
            "dual": s.seat >= 0 and s.seat != DIRECTOR and s.hero[s.seat].offhand >= 0,
            "usable": [kind for kind in range(MAX_GEAR) if w.mission.gear[kind].use],
        }

    def _view_square(self, int index):
        """The square that an id of the square block names now, or NOWHERE."""
        cdef World w = self._world()
        if w.state.decision != ASK_AREA:
            return square_in_view(w.board, w.state.focus, index)
        index = area_centre(w.board, index)
        return index if index < w.board.squares else NOWHERE

    def _in_sight(self, int square, int other, bint figures):
        cdef World w = self._world()
        return line_clear(w.board, square, other, w.state.closed, &w.state.standing[0] if figures else NULL)

    def _distance(self, int square, int other, str by):
        cdef World w = self._world()
        cdef Passage passage = Passage(BY_STEPS, FAR - 1, w.state.closed, w.state.active)
        cdef int found
        if by == "range":
            return span(square, other) if floor_of(w.board, square) == floor_of(w.board, other) else None
        if by == "smell":
            passage.metric, passage.rooms = BY_NEARNESS, ~(<uint64_t>0)
        elif not (is_active(&w, square) and is_active(&w, other)):
            return None
        if by == "nearness":
            found = nearness_to(&w, square)[other]
        elif by == "route":
            found = route_to(&w, square)[other]
        else:
            found = field_from(w.paths, w.board, passage, square)[other]
        return None if found == FAR else found
