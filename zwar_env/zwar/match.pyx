"""One game's compiled state, and the few operations on it from which `Game` is built."""

from libc.stdint cimport uint64_t

from ..core.geometry.board cimport floor_of
from ..core.geometry.paths cimport BY_NEARNESS, BY_STEPS, FAR, Passage, Paths, field_from, new_paths
from ..core.geometry.sight cimport line_clear
from ..core.geometry.view cimport area_centre, square_in_view
from ..core.grid cimport MAX_SQUARES, NOWHERE, span
from ..core.rng cimport derive
from ..core.rules cimport CHANCE, STOP_AT_DICE, STOP_AT_DRAWS, STOP_AT_END, STOP_AT_FORCED, Level, Position, Table
from .board.distances cimport nearness_to, route_to
from .board.figures cimport is_active, target_square
from .bots.roster cimport bot_action
from .engine.actions cimport ASK_AREA, ASK_DIRECTOR_CARD, A_END
from .engine.chance cimport chance_weights, is_draw, own_outcome, resample, take_outcome
from .engine.flow cimport top
from .engine.loop cimport run_on, take_action
from .engine.mission cimport Campaign
from .engine.state cimport State, World, world_of
from .enums cimport DIRECTOR, MAX_FINDS, MAX_GEAR
from .level cimport ZWarLevel
from .rules.equipment_actions cimport is_readied
from .rules.missions.set_up cimport lay_out
from .rules.missions.victory cimport concede
from .validator.position cimport first_fault, position_fault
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


cdef class Match(Position):
    """A state with its dice. It is unusable until `_begin`."""

    cdef State state
    cdef tuple dice  # the fixed rolls, or None
    cdef Py_ssize_t dice_used
    cdef object outcomes  # a linked list, latest first, which clones share
    cdef bint explicit, checking
    cdef bint uprooted  # the state came from elsewhere, without its outcomes
    cdef public object _story  # the log, which is immutable; None when it is off

    cdef World _world(self) except *:
        if self.level is None:
            raise RuntimeError("this game was never set up")
        return world_of(&self.table)

    cdef void _attach(self, Level level) noexcept:
        self.level = level
        self.table = Table(&self.state, level.data, SCRATCH, STOP_AT_END)

    def _begin(self, ZWarLevel level not None, uint64_t seed, tuple dice, bint explicit, bint checking, story):
        cdef World w
        self.state.chapter = 0
        self._attach(level)
        self.dice, self.dice_used, self.outcomes = dice, 0, None
        self.explicit, self.checking = explicit, checking
        w = self._world()
        lay_out(&w, seed, 0)
        run_on(&w, GAME_STOPS if story is None else LOG_STOPS)
        self.uprooted, self._story = False, None if story is None else story.after_set_up(self)
        if story is not None:
            self._tell_forced(&w)
        self._run_chance(&w)

    cdef _take(self, World* w, int outcome):
        cdef Match before = None if self._story is None else self.clone()
        self.outcomes = (outcome, self.outcomes)
        take_outcome(w, outcome)
        run_on(w, GAME_STOPS if before is None else LOG_STOPS)
        if before is not None:
            self._story = self._story.after_chance(before, outcome, self)
            self._tell_forced(w)

    cdef _act(self, World* w, int action):
        if self._story is None:
            take_action(w, action, GAME_STOPS)
        else:
            self._tell_action(w, action, True)
            self._tell_forced(w)

    cdef _tell_action(self, World* w, int action, bint chosen):
        cdef Match before = self.clone()
        take_action(w, action, LOG_STOPS)
        self._story = self._story.after_action(before, action, chosen, self)

    cdef _tell_forced(self, World* w):
        """Take the decisions that the engine would have taken by itself."""
        legal = self.legal_actions()
        while len(legal) == 1 and legal[0] != A_END and self.state.decision != ASK_DIRECTOR_CARD:
            self._tell_action(w, legal[0], False)
            legal = self.legal_actions()

    cdef _run_chance(self, World* w):
        while True:
            if self.checking:
                self.validate()
            if self.state.seat != CHANCE or self.explicit:
                return
            if self.dice is None or is_draw(&self.state):
                self._take(w, own_outcome(w))
            elif self.dice_used < len(self.dice):
                self.dice_used += 1
                self._take(w, self.dice[self.dice_used - 1])
            else:
                raise RuntimeError(f"a die is needed, and all {len(self.dice)} fixed rolls have been used")

    cdef void _copy_from(self, Match other) noexcept:
        self.state = other.state
        self.dice, self.dice_used, self.outcomes = other.dice, other.dice_used, other.outcomes
        self.explicit, self.checking = other.explicit, other.checking
        self.uprooted, self._story = other.uprooted, other._story

    def clone(self):
        """An exact copy, future dice included."""
        cdef Match copy = Match.__new__(type(self))
        self._world()
        copy._attach(self.level)
        copy._copy_from(self)
        return copy

    def _step(self, actions):
        """Play ids in turn. If one is refused, the fixed rolls run out or Ctrl-C stops the log, nothing has changed."""
        cdef World w = self._world()
        cdef bint may_fail = self.dice is not None or len(actions) > 1 or self._story is not None
        cdef Match before = self.clone() if may_fail else None
        try:
            for action in actions:
                if not self._allows(action):
                    raise IllegalMove(f"action {action} is not legal now")
                self._act(&w, action)
                self._run_chance(&w)
        except (IllegalMove, RuntimeError, KeyboardInterrupt):
            if before is not None:
                self._copy_from(before)
            raise

    def _resolve(self, int outcome):
        cdef World w = self._world()
        if outcome not in self._chance_weights():
            raise ValueError(f"{outcome} is not one of the outcomes {sorted(self._chance_weights())}")
        self._take(&w, outcome)
        self._run_chance(&w)

    def _peek(self, int action):
        """A copy that has played a legal id, and stopped at whatever comes next, forced or not."""
        cdef Match copy = self.clone()
        cdef World w = copy._world()
        if not self._allows(action):
            raise IllegalMove(f"action {action} is not legal now")
        take_action(&w, action, LOG_STOPS)
        copy._story = None
        return copy

    def _forfeit(self):
        """End the game against the seat that is to act."""
        cdef World w = self._world()
        cdef Match before = self.clone()
        concede(&w, self.state.seat)
        run_on(&w, GAME_STOPS)
        if self._story is not None:
            self._story = self._story.after_forfeit(before, self)

    def _overwritten(self):
        self.uprooted, self.outcomes, self._story = True, None, None

    def _redraw(self, int seat, uint64_t seed):
        cdef World w = self._world()
        resample(&w, seat, seed)
        self.dice, self.dice_used, self.outcomes = None, 0, None
        self.uprooted, self._story = False, None

    def _chance_weights(self):
        cdef World w = self._world()
        cdef int weights[MAX_FINDS]
        if self.state.seat != CHANCE:
            return {}
        chance_weights(&w, weights)
        return {outcome: weights[outcome] for outcome in range(MAX_FINDS) if weights[outcome]}

    def _bot(self, int bot, uint64_t seed):
        cdef World w = self._world()
        cdef uint64_t stream = derive(seed, derive(self.state.seed, self.state.plain_rolls))
        if self.state.seat < 0:
            raise ValueError("no seat is to act")
        return bot_action(&w, bot, &stream)

    def _prompt(self):
        """What the names of the legal ids depend on."""
        cdef World w = self._world()
        cdef const State* s = &self.state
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
        if self.state.decision != ASK_AREA:
            return square_in_view(w.board, self.state.focus, index)
        index = area_centre(w.board, index)
        return index if index < w.board.squares else NOWHERE

    def _in_sight(self, int square, int other, bint figures):
        cdef World w = self._world()
        return line_clear(w.board, square, other, self.state.closed, &self.state.standing[0] if figures else NULL)

    def _distance(self, int square, int other, str by):
        cdef World w = self._world()
        cdef Passage passage = Passage(BY_STEPS, FAR - 1, self.state.closed, self.state.active)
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

    def _head(self):
        return self.state.seat, self.state.result, self.state.chapter, self.state.turn

    def _fields(self):
        """The whole state, secrets included, by the names in state.pxd."""
        return self.state

    def _restore(self, fields, outcomes, bint renew):
        cdef State before = self.state
        cdef World w
        cdef const char* fault = "its chapter is not in the campaign"
        cdef State restored = fields
        if restored.chapter < (<const Campaign*>self.level.data).chapters:
            self.state = restored
            w = self._world()
            fault = position_fault(&w)
            if fault == NULL and restored.seat >= 0:
                fault = prompt_fault(&w, renew)
        if fault != NULL:
            self.state = before
            raise ValueError(f"the saved game is damaged: {fault.decode()}")
        self.uprooted, self.outcomes = outcomes is None, None
        for outcome in outcomes or ():
            self.outcomes = (outcome, self.outcomes)

    def _settings(self):
        return None if self.dice is None else self.dice[self.dice_used:], self.explicit, self.checking

    def _configure(self, tuple dice, bint explicit, bint checking):
        self.dice, self.dice_used, self.explicit, self.checking = dice, 0, explicit, checking

    def validate(self):
        """Raise AssertionError if the state breaks an invariant of the rules."""
        cdef World w = self._world()
        cdef const char* fault = first_fault(&w)
        if fault != NULL:
            raise AssertionError(f"invalid state: {fault.decode()}")

    def _outcomes(self):
        """Every outcome of chance so far, or None if they are not known."""
        found, link = [], self.outcomes
        while link is not None:
            outcome, link = link
            found.append(outcome)
        return None if self.uprooted else found[::-1]

    @property
    def dice_left(self):
        """How many fixed rolls are not yet used."""
        return 0 if self.dice is None else len(self.dice) - self.dice_used
