"""The match of a game of the kit, whose rules roll as they go.

Every action is played on a copy. If it meets a die or card that the caller is to give, the copy is dropped,
the state waits as it was, and each `_resolve` plays the action again with one more outcome.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy

from ..core.geometry.paths cimport new_paths
from ..core.rng cimport derive
from ..core.rules cimport CHANCE, STOP_AT_END, Table
from ..game.match cimport Match
from .engine cimport PURPOSES, SQUARES, TAPE_LENGTH, Head, Scratch, Tape
from .level cimport KitLevel
from .table cimport lay_out, offer_afresh, settle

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


cdef class KitMatch(Match):
    cdef tuple waiting  # None; or the action, its seat, its outcomes so far, the next one's weights, and if a die

    cdef Head* _head(self) except NULL:
        return <Head*>self._own()

    def _begin(self, KitLevel level not None, uint64_t seed):
        if level.rules == NULL or level.rules.state_size > MAX_STATE:
            raise ValueError(f"a level must have a stage, and a state of at most {<int>MAX_STATE} bytes")
        self._attach(level, &SCRATCH)
        self.waiting = None
        lay_out(&self.table, seed)
        self._play(SET_UP, self._head().seat, ())

    cdef int _play(self, int action, int seat, tuple given) except -1:
        """Play a legal action with its first outcomes. If the fixed rolls do not serve, nothing has changed."""
        cdef Head* head = self._head()
        cdef KitLevel level = <KitLevel>self.level
        cdef Table trial = Table(&TRIAL[0], level.data, &SCRATCH, STOP_AT_END)
        cdef int index
        if len(given) >= TAPE_LENGTH:
            raise RuntimeError(f"one action takes over {<int>TAPE_LENGTH} dice and cards")
        TAPE.given = len(given)
        TAPE.dice = -1 if self.dice is None else min(len(self.dice) - self.dice_used, <int>TAPE_LENGTH)
        TAPE.taken = TAPE.dice_used = TAPE.events = TAPE.wanted = TAPE.unfit = 0
        TAPE.explicit = self.explicit
        for index in range(TAPE.given):
            TAPE.outcome[index] = given[index]
        if TAPE.dice > 0:
            memcpy(TAPE.die, <const char*>self.dice + self.dice_used, TAPE.dice)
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
        cdef int unfit = TAPE.unfit, used = self.dice_used + TAPE.dice_used, wanted = TAPE.wanted
        cdef bint wants_die = TAPE.wants_die
        if not (unfit or wanted):
            memcpy(head, TRIAL, level.rules.state_size)
        # The history has all the given outcomes but the last.
        cdef bytes taken = TAPE.outcome[max(TAPE.given - 1, 0):TAPE.given if wanted else TAPE.taken]
        cdef bytes weights = (<char*>TAPE.weight)[:wanted * sizeof(TAPE.weight[0])]
        cdef bytes events = (<char*>TAPE.event)[:TAPE.events * sizeof(TAPE.event[0]) * (self._story is not None)]
        if unfit and used < len(self.dice):
            raise RuntimeError(f"the next fixed roll is {self.dice[used]}, and a d{unfit} is needed")
        if unfit:
            raise RuntimeError("a die is needed, and all the fixed rolls have been used")
        if taken:
            self.outcomes = (taken, self.outcomes)
        if wanted:
            odds = {outcome: weight for outcome, weight in enumerate(memoryview(weights).cast("H")) if weight}
            head.seat, self.waiting = CHANCE, (action, seat, given, odds, wants_die)
            return 0
        self.waiting, self.dice_used = None, used
        if self.checking:
            self.validate()
        if events:
            self._story = self._story.extended(self._sentences(memoryview(events).cast("h").tolist()))
        return 0

    cdef int _act(self, int action) except -1:
        if self._story is not None:
            self._story = self._story.extended((), self.action_name(action))
        return self._play(action, self._head().seat, ())

    cdef int _take(self, int outcome) except -1:
        action, seat, given, _, _ = self.waiting
        return self._play(action, seat, (*given, outcome))

    def _chance_weights(self):
        return {} if self.waiting is None else self.waiting[3]

    def _waits_for_die(self):
        return self.waiting is not None and self.waiting[4]

    @property
    def _decision(self):
        return self._head().decision

    cdef void _copy_state(self, Match other) noexcept:
        Match._copy_state(self, other)
        self.waiting = (<KitMatch>other).waiting

    def _overwritten(self):
        Match._overwritten(self)
        self.waiting = None

    def _redraw(self, int seat, uint64_t seed):
        if self.waiting is not None:
            raise ValueError("a game cannot be resampled while it waits for a die or a card")
        Match._redraw(self, seat, seed)

    cdef uint64_t _bot_stream(self, uint64_t seed) noexcept:
        cdef const Head* head = <const Head*>self.table.state
        cdef uint64_t stream = derive(seed, head.seed)
        cdef int purpose
        for purpose in range(PURPOSES):
            stream = derive(stream, head.rolled[purpose])
        return stream

    def _state(self):
        cdef const void* state = self._own()
        return (<KitLevel>self.level).state_fields(state)

    def _fields(self):
        """The state, and what waits for chance."""
        waiting = self.waiting and {"action": self.waiting[0], "seat": self.waiting[1], "given": list(self.waiting[2])}
        return self._state() | {"waiting": waiting}

    cdef str _load(self, fields, bint renew):
        cdef Head* head = self._head()
        waiting, self.waiting = fields["waiting"], None
        (<KitLevel>self.level).fill_state(head, self._state_in(fields))
        if waiting is not None and waiting["action"] == SET_UP:
            lay_out(&self.table, head.seed)
        else:
            if waiting is not None:
                head.seat = waiting["seat"]
            if renew and Match._fault(self) is None:
                offer_afresh(&self.table)
            if (fault := self._fault()) or waiting is None:
                return fault
            if not self._allows(waiting["action"]):
                return None if renew else "the move that waits for chance is not legal"
        self._play(waiting["action"], head.seat, ())
        for outcome in waiting["given"]:
            if self.waiting is not None:
                self._resolve(outcome)
        return "its move waits for no chance" if self.waiting is None and not renew else None

    cdef str _fault(self):
        """Beyond the engine's own checks, the mask must be the one that the rules give."""
        cdef Table trial = Table(&TRIAL[0], self.level.data, &SCRATCH, STOP_AT_END)
        cdef size_t size = self.level.rules.state_size
        if self.waiting is not None:
            return None
        if fault := Match._fault(self):
            return fault
        memcpy(TRIAL, self.table.state, size)
        offer_afresh(&trial)
        return "the mask is not that of the position" if memcmp(TRIAL, self.table.state, size) else None
