"""One game's compiled state, and the operations on it from which `Game` is built.

Every action is played on a copy. If it meets a die or card that the caller is to give, the copy is dropped,
the state waits as it was, and each `_resolve` plays the action again with one more outcome.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy, memset

from ..core.geometry.paths cimport new_paths
from ..core.rng cimport derive
from ..core.rules cimport CHANCE, MAX_SEATS, STOP_AT_END, Position, Table
from .engine cimport PURPOSES, SQUARES, TAPE_LENGTH, Head, Scratch, Tape
from .level cimport KitLevel
from .table cimport lay_out, settle

from ..core.errors import IllegalMove

cdef enum:
    SET_UP = -1  # as the action that waits for chance
    MAX_STATE_WORDS = 2048
    MAX_STATE = 8 * MAX_STATE_WORDS

# Games step while holding the GIL, and call no Python while these are in use, so one of each serves them all.
cdef Scratch SCRATCH
cdef Tape TAPE
cdef uint64_t TRIAL[MAX_STATE_WORDS]
SCRATCH.paths = new_paths(SQUARES, 16 << 20)
if SCRATCH.paths == NULL:
    raise MemoryError


cdef class Match(Position):
    """A state with its dice. It is unusable until `_begin`."""

    cdef tuple dice  # the fixed rolls that are left, or None
    cdef object outcomes  # a linked list of tuples, latest first, which clones share
    cdef tuple waiting  # None; or the action, its seat, its outcomes so far, the next one's weights, and if a die
    cdef bint explicit, checking
    cdef bint uprooted  # the state came from elsewhere, without its outcomes
    cdef public object _story  # the log, which is immutable; None when it is off

    def __dealloc__(self):
        free(self.table.state)

    cdef Head* _own(self) except NULL:
        if self.level is None:
            raise RuntimeError("this game was never set up")
        return <Head*>self.table.state

    cdef int _attach(self, KitLevel level) except -1:
        if level.rules == NULL or level.rules.state_size > MAX_STATE:
            raise ValueError(f"a level must have a stage, and a state of at most {<int>MAX_STATE} bytes")
        cdef void* state = calloc(1, level.rules.state_size)
        if state == NULL:
            raise MemoryError
        free(self.table.state)
        self.level, self.table = level, Table(state, level.data, &SCRATCH, STOP_AT_END)
        return 0

    def _begin(self, KitLevel level not None, uint64_t seed, tuple dice, bint explicit, bint checking, story):
        self._attach(level)
        self.dice, self.outcomes, self.waiting, self.uprooted = dice, None, None, False
        self.explicit, self.checking, self._story = explicit, checking, story
        lay_out(&self.table, seed)
        self._play(SET_UP, self._own().seat, ())

    cdef int _play(self, int action, int seat, tuple given) except -1:
        """Play a legal action with its first outcomes. If the fixed rolls do not serve, nothing has changed."""
        cdef Head* head = self._own()
        cdef KitLevel level = <KitLevel>self.level
        cdef Table trial = Table(&TRIAL[0], level.data, &SCRATCH, STOP_AT_END)
        cdef int index
        if len(given) >= TAPE_LENGTH:
            raise RuntimeError(f"one action takes over {<int>TAPE_LENGTH} dice and cards")
        TAPE.given, TAPE.dice = len(given), -1 if self.dice is None else min(len(self.dice), <int>TAPE_LENGTH)
        TAPE.taken = TAPE.dice_used = TAPE.events = TAPE.wanted = TAPE.unfit = 0
        TAPE.explicit = self.explicit
        for index in range(TAPE.given):
            TAPE.outcome[index] = given[index]
        for index in range(TAPE.dice):
            TAPE.die[index] = self.dice[index]
        memcpy(TRIAL, head, level.rules.state_size)
        (<Head*>TRIAL).seat = seat
        SCRATCH.tape = &TAPE
        if action == SET_UP:
            level.stage.engine.begin(&trial)
            settle(&trial)
        else:
            level.rules.step(&trial, action)
        SCRATCH.tape = NULL
        # From here on objects are made, and a collection may let another thread play: copy everything first.
        cdef int unfit = TAPE.unfit, used = TAPE.dice_used, wanted = TAPE.wanted
        cdef bint wants_die = TAPE.wants_die
        if not (unfit or wanted):
            memcpy(head, TRIAL, level.rules.state_size)
        cdef bytes taken = TAPE.outcome[:TAPE.taken]
        cdef bytes weights = (<char*>TAPE.weight)[:wanted * sizeof(TAPE.weight[0])]
        cdef bytes events = (<char*>TAPE.event)[:TAPE.events * sizeof(TAPE.event[0]) * (self._story is not None)]
        if unfit and used < len(self.dice):
            raise RuntimeError(f"the next fixed roll is {self.dice[used]}, and a d{unfit} is needed")
        if unfit:
            raise RuntimeError("a die is needed, and all the fixed rolls have been used")
        if wanted:
            odds = {outcome: weight for outcome, weight in enumerate(memoryview(weights).cast("H")) if weight}
            head.seat, self.waiting = CHANCE, (action, seat, given, odds, wants_die)
            return 0
        self.waiting = None
        if taken:
            self.outcomes = (taken, self.outcomes)
        if used:
            self.dice = self.dice[used:]
        if self.checking:
            self.validate()
        if events:
            self._story = self._story.extended(self._sentences(memoryview(events).cast("h").tolist()))
        return 0

    def clone(self):
        """An exact copy, future dice included."""
        cdef Match copy = Match.__new__(type(self))
        self._own()
        copy._attach(<KitLevel>self.level)
        memcpy(copy.table.state, self.table.state, self.level.rules.state_size)
        copy.dice, copy.outcomes, copy.waiting = self.dice, self.outcomes, self.waiting
        copy.explicit, copy.checking = self.explicit, self.checking
        copy.uprooted, copy._story = self.uprooted, self._story
        return copy

    def _step(self, actions):
        """Play a move, which is always one id. If it is refused, nothing has changed."""
        action, = actions
        if not self._allows(action):
            raise IllegalMove(f"action {action} is not legal now")
        story = self._story
        if story is not None:
            self._story = story.extended((), self.action_name(action))
        try:
            self._play(action, self._own().seat, ())
        except RuntimeError:
            self._story = story
            raise

    def _resolve(self, int outcome):
        action, seat, given, odds, _ = self.waiting
        if outcome not in odds:
            raise ValueError(f"{outcome} is not one of the outcomes {sorted(odds)}")
        self._play(action, seat, (*given, outcome))

    def _chance_weights(self):
        return {} if self.waiting is None else dict(self.waiting[3])

    def _waits_for_die(self):
        return self.waiting is not None and self.waiting[4]

    def _forfeit(self):
        """End the game against the seat that is to act."""
        if self._own().seat < 0:
            raise ValueError("no seat is to act")
        if self._story is not None:
            self._story = self._story.after_forfeit(self.seat)
        self.level.rules.forfeit(&self.table, self._own().seat)

    def _overwritten(self):
        self.uprooted, self.outcomes, self.waiting, self._story = True, None, None, None

    def _redraw(self, int seat, uint64_t seed):
        cdef Head* head = self._own()
        cdef KitLevel level = <KitLevel>self.level
        cdef uint64_t stream = derive(seed, PURPOSES)
        if self.waiting is not None:
            raise ValueError("a game cannot be resampled while it waits for a die or a card")
        head.seed = seed
        memset(head.rolled, 0, sizeof(head.rolled))  # they count secret draws too
        if level.stage.engine.redraw != NULL:
            level.stage.engine.redraw(&self.table, seat, &stream)
            if head.seat >= 0:
                memset(head.legal, 0, sizeof(head.legal))
                level.stage.engine.offer(&self.table)
        self.dice, self.outcomes, self.uprooted, self._story = None, None, False, None

    def _bot(self, int bot, uint64_t seed):
        cdef Head* head = self._own()
        cdef uint64_t stream = derive(seed, head.seed)
        cdef int purpose
        if head.seat < 0:
            raise ValueError("no seat is to act")
        for purpose in range(PURPOSES):
            stream = derive(stream, head.rolled[purpose])
        return self.level.rules.bot(&self.table, bot, &stream)

    def _head(self):
        cdef Head* head = self._own()
        return head.seat, head.decision, head.cause, head.turn

    def _payoffs(self):
        cdef Head* head = self._own()
        return [head.payoff[seat] for seat in range(MAX_SEATS)]

    def _state(self):
        """The whole state, secrets included, by the names in the game's struct."""
        self._own()
        return (<KitLevel>self.level).state_fields(self.table.state)

    def _fields(self):
        """The state, and what waits for chance."""
        waiting = self.waiting and {"action": self.waiting[0], "seat": self.waiting[1], "given": list(self.waiting[2])}
        return self._state() | {"waiting": waiting}

    def _restore(self, fields, outcomes, bint renew):
        cdef Match other = self.clone()
        cdef Head* head = other._own()
        cdef KitLevel level = <KitLevel>self.level
        waiting, other.waiting, other.dice, other._story = fields["waiting"], None, None, None
        level.fill_state(head, {name: value for name, value in fields.items() if name != "waiting"})
        if waiting is not None and waiting["action"] == SET_UP:
            lay_out(&other.table, head.seed)
        else:
            if waiting is not None:
                head.seat = waiting["seat"]
            if renew and level.rules.fault(&other.table) == NULL and head.seat >= 0:
                memset(head.legal, 0, sizeof(head.legal))
                level.stage.engine.offer(&other.table)
            if fault := other._fault():
                raise ValueError(f"the saved game is damaged: {fault}")
        if waiting is not None and waiting["action"] != SET_UP and not other._allows(waiting["action"]):
            if not renew:
                raise ValueError("the saved game is damaged: the move that waits for chance is not legal")
        elif waiting is not None:
            other.explicit = True
            other._play(waiting["action"], head.seat, ())
            for outcome in waiting["given"]:
                if other.waiting is not None:
                    other._resolve(outcome)
            if other.waiting is None and not renew:
                raise ValueError("the saved game is damaged: its move waits for no chance")
        pending = len(other.waiting[2]) if other.waiting else 0
        known = outcomes and (bytes(outcomes[:len(outcomes) - pending]), None)
        memcpy(self.table.state, head, level.rules.state_size)
        self.waiting, self.uprooted, self.outcomes = other.waiting, outcomes is None, known or None

    def _settings(self):
        return self.dice, self.explicit, self.checking

    def _configure(self, tuple dice, bint explicit, bint checking):
        self.dice, self.explicit, self.checking = dice, explicit, checking

    cdef str _fault(self):
        """Beyond the engine's own checks, the mask must be the one that the rules give."""
        cdef Head* head = self._own()
        cdef KitLevel level = <KitLevel>self.level
        cdef Table trial = Table(&TRIAL[0], level.data, &SCRATCH, STOP_AT_END)
        cdef const char* fault = level.rules.fault(&self.table)
        if fault == NULL and head.seat >= 0:
            memcpy(TRIAL, head, level.rules.state_size)
            memset((<Head*>TRIAL).legal, 0, sizeof(head.legal))
            level.stage.engine.offer(&trial)
            if memcmp(TRIAL, head, level.rules.state_size):
                fault = "the mask is not that of the position"
        return None if fault == NULL else fault.decode()

    def validate(self):
        """Raise AssertionError if the state breaks an invariant of the rules."""
        if self.waiting is None and (fault := self._fault()):
            raise AssertionError(f"invalid state: {fault}")

    def _outcomes(self):
        """Every outcome of chance so far, or None if they are not known."""
        runs, link = [bytes(self.waiting[2]) if self.waiting else b""], self.outcomes
        while link is not None:
            run, link = link
            runs.append(run)
        return None if self.uprooted else list(b"".join(runs[::-1]))

    @property
    def dice_left(self):
        """How many fixed rolls are not yet used."""
        return len(self.dice or ())
