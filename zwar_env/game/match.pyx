"""One game's compiled state with its dice, and the operations on it from which `Game` is built."""

from libc.stdint cimport int32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from ..core.rules cimport MAX_COUNTS, STOP_AT_END, Table

from ..core.errors import IllegalMove


cdef class Match(Position):
    """It is unusable until `_begin`."""

    def __dealloc__(self):
        free(self.table.state)

    cdef void* _own(self) except NULL:
        if self.level is None:
            raise RuntimeError("this game was never set up")
        return self.table.state

    cdef int _acting(self) except -1:
        if (seat := self._seat) < 0:
            raise ValueError("no seat is to act")
        return seat

    cdef int _attach(self, Level level, void* scratch) except -1:
        """Make room for a state, which the caller fills."""
        cdef void* state = malloc(level.rules.state_size)
        if state == NULL:
            raise MemoryError
        free(self.table.state)
        self.level, self.table = level, Table(state, level.data, scratch, STOP_AT_END)
        self.outcomes, self.uprooted = None, False
        return 0

    cdef void _copy_state(self, Match other) noexcept:
        memcpy(self.table.state, other.table.state, self.level.rules.state_size)

    cdef void _copy_from(self, Match other) noexcept:
        self._copy_state(other)
        self.dice, self.dice_used, self.outcomes = other.dice, other.dice_used, other.outcomes
        self.explicit, self.checking = other.explicit, other.checking
        self.uprooted, self._story = other.uprooted, other._story

    def clone(self):
        """An exact copy, future dice included."""
        cdef type kind = type(self)
        cdef Match copy = kind.__new__(kind)
        self._own()
        copy._attach(self.level, self.table.scratch)
        copy._copy_from(self)
        return copy

    @property
    def _seat(self):
        """The number of the seat to act, or GAME_OVER or CHANCE."""
        cdef const void* state = self._own()
        return self.level.rules.seat(state)

    @property
    def turn(self):
        cdef int32_t counts[MAX_COUNTS]
        self._own()
        self.level.rules.tally(&self.table, counts)
        return counts[0]

    def _counts(self, int seat):
        """A seat's, or with -1 the game's."""
        cdef int32_t counts[MAX_COUNTS]
        self._own()
        if seat < 0:
            self.level.rules.tally(&self.table, counts)
        else:
            self.level.rules.seat_tally(&self.table, seat, counts)
        return [counts[index] for index in range(self.level.rules.counts)]

    def _reward(self, int seat):
        self._own()
        return self.level.rules.reward(&self.table, seat)

    def _step(self, actions):
        """Play ids in turn. If one is refused, the fixed rolls run out or Ctrl-C stops the log, nothing has changed."""
        cdef bint may_fail = self.dice is not None or len(actions) > 1 or self._story is not None
        cdef Match before = self.clone() if may_fail else None
        try:
            for action in actions:
                if not self._allows(action):
                    raise IllegalMove(f"action {action} is not legal now")
                self._act(action)
        except (IllegalMove, RuntimeError, KeyboardInterrupt):
            if before is not None:
                self._copy_from(before)
            raise

    def _resolve(self, int outcome):
        if outcome not in (weights := self._chance_weights()):
            raise ValueError(f"{outcome} is not one of the outcomes {sorted(weights)}")
        self._take(outcome)

    def _forfeit(self):
        """End the game against the seat that is to act."""
        cdef Match before = self.clone()
        self.level.rules.forfeit(&self.table, self._acting())
        if self._story is not None:
            self._story = self._story.forfeited(self._tell_forfeit(before))

    def _stream(self, uint64_t seed):
        """For a player of the seat that is to act."""
        self._acting()
        return self._bot_stream(seed)

    def _bot(self, int bot, uint64_t seed):
        self._acting()
        cdef uint64_t stream = self._bot_stream(seed)
        return self.level.rules.bot(&self.table, bot, &stream)

    def _redraw(self, int seat, uint64_t seed):
        self._own()
        self.level.rules.redraw(&self.table, seat, seed)
        self.dice, self.dice_used, self.outcomes = None, 0, None
        self.uprooted, self._story = False, None

    def _overwritten(self):
        self.uprooted, self.outcomes, self._story = True, None, None

    def _fields(self):
        """All that a saved game keeps of the position, secrets included."""
        return self._state()

    def _restore(self, fields, outcomes, bint renew):
        """Take `_fields`, or raise and change nothing. With `renew` they are of other rules, and get today's mask."""
        cdef Match trial = self.clone()
        trial.dice, trial.explicit, trial._story = None, True, None
        if fault := trial._load(fields, renew):
            raise ValueError(f"the saved game is damaged: {fault}")
        self.outcomes, self.uprooted = (bytes(outcomes or ()), None), outcomes is None
        self._copy_state(trial)

    def _outcomes(self):
        """Every outcome of chance so far, or None if they are not known."""
        runs, link = [], self.outcomes
        while link is not None:
            run, link = link
            runs.append(run)
        return None if self.uprooted else list(b"".join(runs[::-1]))

    def _settings(self):
        return None if self.dice is None else tuple(self.dice[self.dice_used:]), self.explicit, self.checking

    def _configure(self, tuple dice, bint explicit, bint checking):
        self.dice, self.dice_used = None if dice is None else bytes(dice), 0
        self.explicit, self.checking = explicit, checking

    @property
    def dice_left(self):
        """How many fixed rolls are not yet used."""
        return 0 if self.dice is None else len(self.dice) - self.dice_used

    cdef str _fault(self):
        cdef const char* fault = self.level.rules.fault(&self.table)
        return None if fault == NULL else fault.decode()

    def validate(self):
        """Raise AssertionError if the state breaks an invariant of the rules."""
        self._own()
        if fault := self._fault():
            raise AssertionError(f"invalid state: {fault}")

    def _begin(self, level, seed):
        """Set a game up, with the settings and the log that this one has been given."""
        raise NotImplementedError

    def _state(self):
        """The whole state, secrets included, by the names in the game's struct."""
        raise NotImplementedError

    def _chance_weights(self):
        """By outcome, of the die or card that the game waits for."""
        raise NotImplementedError

    cdef int _act(self, int action) except -1:
        raise NotImplementedError

    cdef int _take(self, int outcome) except -1:
        raise NotImplementedError

    cdef str _load(self, fields, bint renew):
        raise NotImplementedError

    cdef uint64_t _bot_stream(self, uint64_t seed) noexcept:
        return seed
