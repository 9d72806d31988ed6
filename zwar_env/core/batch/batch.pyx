"""Many games, stepped together without the GIL.

A step or a reset plays every game on to the caller's next decision. A game that needs Python on the way, for
a policy's action or a level that has no maker, waits: while `unfinished` is not zero, the caller serves
`waiting()` with `answer` and `admit`, and then calls `resume`.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from . cimport episodes
from ..bits cimport bit, has
from ..network.network cimport CompiledNetwork, Net, network_action
from ..rules cimport CHANCE, MAX_COUNTS, MAX_SEATS, Level, Position, Table, address
from .buffers cimport Buffers
from .episodes cimport (
    ANSWERED, BROKEN, CALLER, DUE, GUEST, IDLE, MAX_REDRAWS, NEEDS_LEVEL, NEEDS_POLICY, RAISE, READY, RESTING,
    SAME_STEP, SCOPES, SEEDED, SIDES, STALLED, Booth, Bounties, Desk, Drivers, Progress, decider, deciders_stream,
    is_legal,
)
from .jobs cimport Task, resume_games, step_games
from .queries cimport Readings
from .storage cimport Integers, integers
from .workers cimport Job

import numpy as np

from ..checksums import checksum, verify
from ..errors import IllegalMove, NeverAskedError
from ..files.migration import with_zeros
from ..seeds import TRAINING_SEEDS

AUTORESETS = ("NextStep", "SameStep", "Disabled")
ON_ILLEGAL = ("fallback", "raise", "forfeit")
FACTS = ("length", "pool_index", "seat", "opponent")  # the first rows of Batch.facts
CALLER_CODE = CALLER
FIRST_POLICY = CALLER - 1  # the driver codes of policies count down from here


cdef list outline(script, games):
    """A saved batch without its positions, which have checksums of their own."""
    return [script, [(progress, position is None) for progress, position in games]]


cdef Drivers drivers_of(codes, bounds) except *:
    cdef Drivers drivers = Drivers(len(codes), <int32_t*>address(codes), NULL)
    if bounds is not None:
        if bounds.shape != codes.shape:
            raise ValueError(f"{len(codes)} drivers need as many bounds, not {bounds}")
        drivers.bounds = <double*>address(bounds)
    return drivers


cdef class Batch(Readings):
    """Games with their seeds, bots and rewards. `facts`, `rewards` and the like describe the last step."""

    cdef readonly int ended, illegal_actions  # in the last step
    cdef readonly Buffers final  # by game, the last observation of an episode, under SameStep
    cdef Buffers out
    cdef object script, delegated, networks, bounties

    def __init__(
        self, pool, *, games, threads, canvas, squares, columns, bint endless, str view, str autoreset,
        on_illegal, int max_steps, bint validate, double shaping, double gamma, bint common_clock, bounties=None,
    ):
        Readings.__init__(self, pool, games, threads, canvas, squares, columns)
        if on_illegal not in ON_ILLEGAL:
            raise ValueError(f"on_illegal must be one of {', '.join(ON_ILLEGAL)}, not {on_illegal!r}")
        self.shared.on_illegal, self.shared.autoreset = ON_ILLEGAL.index(on_illegal), AUTORESETS.index(autoreset)
        self.shared.max_steps, self.shared.validate = max_steps, validate
        self.shared.seed_limit = TRAINING_SEEDS.stop
        self.shared.shaping, self.shared.gamma, self.shared.common_clock = shaping, gamma, common_clock
        if bounties is not None:  # sides x scopes x counts
            self.bounties = np.zeros((<int>SIDES, <int>SCOPES, MAX_COUNTS))
            self.bounties[..., :self.shared.rules.counts] = bounties
            self.shared.bounties = <Bounties*>address(self.bounties)
        if endless:
            self.shared.pool_size = 0
        if self.shared.autoreset == SAME_STEP:
            self.final = Buffers(self.format(view), games)
            self.shared.final = &self.final.sheet
        self.set_drivers([0], [0])

    def set_drivers(self, teammates, opponents, teammate_bounds=None, opponent_bounds=None):
        """Say from which driver codes later episodes draw. Bounds are the running sums of their chances."""
        drivers = np.array(teammates, np.int32), np.array(opponents, np.int32)
        for codes in drivers:
            if codes.ndim != 1 or not codes.size or CALLER in codes or codes.max() >= self.bots():
                raise ValueError(f"not a list of bots' and policies' codes: {codes}")
        bounds = [None if sums is None else np.array(sums, np.float64) for sums in (teammate_bounds, opponent_bounds)]
        cdef Drivers own = drivers_of(drivers[0], bounds[0]), rivals = drivers_of(drivers[1], bounds[1])
        with self:
            self.drivers, self.shared.teammates, self.shared.opponents = (drivers, bounds), own, rivals

    def set_networks(self, dict networks):
        """Have these play inside the step, from now on, by their policies' codes."""
        if max(networks, default=FIRST_POLICY) > FIRST_POLICY:
            raise ValueError(f"not the codes of policies: {list(networks)}")
        table = np.zeros(CALLER - min(networks, default=CALLER), np.uintp)
        with self:
            for code, network in networks.items():
                table[FIRST_POLICY - code] = <size_t>self.net_of(network)
            self.networks = table, list(networks.values())
            self.shared.networks.count, self.shared.networks.nets = len(table), <const Net**>address(table)

    def set_delegation(self, dict kinds, int deputy):
        """Have the driver `deputy` decide for others, from now on: `kinds` has, by their codes, bits of decisions."""
        if deputy == CALLER or deputy >= self.bots():
            raise ValueError(f"not a bot's or a policy's code: {deputy}")
        first = min(kinds, default=0)
        table = np.array([kinds.get(code, 0) for code in range(first, max(kinds, default=-1) + 1)], np.uint64)
        with self:
            self.delegated = table
            self.shared.delegation.deputy, self.shared.delegation.first = deputy, first
            self.shared.delegation.count, self.shared.delegation.kinds = len(table), <uint64_t*>address(table)

    def renumber_opponents(self, dict places):
        """Give the episodes under way their opponent's place in a new list, by its place in the old one, or -1."""
        cdef Progress* progress
        cdef int game
        with self:
            for game in range(self.games):
                progress = &self.shared.booths[game].progress
                progress.opponent = places.get(progress.opponent, -1)

    cdef int take_actions(self, Integers games, actions, int phase) except -1:
        """Check all the actions before any game moves."""
        cdef Integers ids = integers(actions, "actions", games.count, self.shared.rules.actions)
        cdef Booth* booth
        cdef Py_ssize_t row
        for row in range(games.count):
            self.shared.actions[games.at[row]] = ids.at[row]
            booth = &self.shared.booths[games.at[row]]
            if self.shared.on_illegal != RAISE or booth.progress.phase != phase:
                continue
            if self.shared.rules.seat(booth.state) >= 0 and not is_legal(self.shared.rules, booth.state, ids.at[row]):
                name = self.position(games.at[row]).action_name(ids.at[row])
                raise IllegalMove(f"action {ids.at[row]} ({name}) is not legal in game {games.at[row]}")
        return 0

    cdef int run(self, Job job, Integers games) except -1:
        cdef Task task = Task(&self.shared, self.desks, games.count, games.at, NULL, NULL, 0, NULL, NULL)
        cdef Desk* desk
        cdef int thread
        self.workers.run(job, &task, games.count)
        self.unfinished = 0
        for thread in range(self.threads):
            desk = &self.desks[thread]
            self.unfinished += desk.unfinished
            self.ended += desk.ended
            self.illegal_actions += desk.illegal
            desk.unfinished = desk.ended = desk.illegal = 0
        if not self.unfinished:
            self.out, self.shared.out = None, NULL
        return 0

    def step(self, actions, Buffers out=None, games=None):
        """Play one action in each of `games`, or in all. Row `i` of `out` is for the `i`-th of them."""
        cdef Integers indices
        self.enter()
        try:
            self.check_settled()
            indices = self.distinct(games)
            if out is not None:
                self.check_buffers(out, indices.count)
                self.check_fit(&out.sheet, indices)
            self.take_actions(indices, actions, READY)
            self.out = out
            self.shared.out = NULL if out is None else &out.sheet
            self.ended = self.illegal_actions = 0
            self.run(step_games, indices)
        finally:
            self.depth -= 1

    def seed(self, int game, uint64_t seed, int index):
        """Have a game play, from its next episode on, what game `index` of a run with this seed plays."""
        with self:
            self.booth(game).progress.run, self.booth(game).progress.episode = episodes.run_key(seed, index), 0

    def set_script(self, seeds):
        """Have game `i` play `seeds[i::games]` and then stay idle; with None, draw seeds again."""
        with self:
            if seeds is None and self.script is None:
                return
            self.script = None if seeds is None else np.array(seeds, np.uint64).ravel()
            self.shared.script = NULL if seeds is None else <uint64_t*>address(self.script)
            self.shared.script_length = 0 if seeds is None else len(self.script)
            for game in range(self.games):
                self.shared.booths[game].progress.episode = 0

    def reset(self, games=None, seeds=None, positions=None):
        """Mark games for a new episode, which `resume` begins. Each of `positions` comes with its casts.

        A game whose seed or position is None draws its own.
        """
        cdef Integers indices
        cdef Progress* progress
        cdef int row, game
        with self:
            indices = self.distinct(games)
            if indices.count < self.games:
                self.check_settled()
            self.started, self.unfinished, self.ended, self.illegal_actions = True, self.games, 0, 0
            self.out, self.shared.out = None, NULL
            for row in range(indices.count):
                game = indices.at[row]
                progress = &self.shared.booths[game].progress
                episodes.clear_report(&self.shared, game)
                progress.phase, progress.redraws = DUE, 0
                if seeds is not None and seeds[row] is not None:
                    progress.phase, progress.seed, progress.chosen = SEEDED, seeds[row], True
                if positions is not None and positions[row] is not None:
                    if progress.phase == DUE:
                        episodes.draw_seed(&self.shared, game)
                    position, casts = positions[row]
                    self.place(game, position, casts)
                    episodes.seat_players(&self.shared, self.booth(game))
                    progress.chosen = True

    cdef int place(self, int game, Position position, casts) except -1:
        if position is None:
            raise TypeError("a position must be a game")
        self.check_guest(position.level, self.shared.final)
        if self.shared.rules.seat(position.table.state) == CHANCE:
            raise ValueError("a game that waits for a die or a card cannot join a batch")
        self.host(game, position.level, casts)
        return self.copy_in(game, position)

    def waiting(self):
        """The games that need a level, with their seeds; and the rows game, seat, driver and whether it is
        the driver's first decision in the episode, for the games that need a policy."""
        cdef Booth* booth
        cdef int game, seat, asked = 0
        levels, found = [], np.empty((4, self.games), np.int64)
        cdef int64_t* rows = <int64_t*>address(found)
        with self:
            for game in range(self.games):
                booth = &self.shared.booths[game]
                if booth.progress.phase == NEEDS_LEVEL:
                    levels.append((game, booth.progress.seed))
                elif booth.progress.phase == NEEDS_POLICY:
                    seat = self.shared.rules.seat(booth.state)
                    rows[asked], rows[self.games + asked] = game, seat
                    rows[2 * self.games + asked] = decider(&self.shared, booth, seat)
                    rows[3 * self.games + asked] = not has(booth.progress.greeted, seat)
                    asked += 1
                elif booth.progress.phase == BROKEN and booth.fault == NULL:
                    raise NeverAskedError(f"{MAX_REDRAWS} episodes in a row ended before the learner was asked")
                elif booth.progress.phase == BROKEN:
                    raise AssertionError(f"game {game} (seed {booth.progress.seed}): {booth.fault.decode()}")
        return levels, found[:, :asked]

    def admit(self, int game, Level level, casts):
        """Give a waiting game its level."""
        with self:
            if self.booth(game).progress.phase != NEEDS_LEVEL:
                raise RuntimeError(f"game {game} is not waiting for a level")
            self.check_guest(level, self.shared.final)
            self.check_guest(level, self.shared.out)
            self.host(game, level, casts)
            episodes.deal(&self.shared, &self.desks[0], self.booth(game))

    def answer(self, games, actions):
        """Give waiting games their policy's actions."""
        cdef Integers indices
        cdef Booth* booth
        cdef int row, seat, driver
        with self:
            indices = self.indices(games)
            self.take_actions(indices, actions, NEEDS_POLICY)
            for row in range(indices.count):
                booth = &self.shared.booths[indices.at[row]]
                if booth.progress.phase != NEEDS_POLICY:
                    raise RuntimeError(f"game {indices.at[row]} is not waiting for a policy")
                booth.progress.phase = ANSWERED
                driver = decider(&self.shared, booth, self.shared.rules.seat(booth.state))
                for seat in range(MAX_SEATS):
                    if booth.progress.driver[seat] == driver:
                        booth.progress.greeted |= <uint8_t>bit(seat)

    def bot_answers(self, games, player):
        """What a bot or a network plays in games that wait for a policy, exactly as it would inside a step."""
        cdef Booth* booth
        cdef Table table
        cdef uint64_t* stream
        cdef const Net* net = self.net_of(player) if isinstance(player, CompiledNetwork) else NULL
        cdef int bot = player if net == NULL else 0
        actions = []
        with self:
            indices = self.indices(games)
            for game in indices.at[:indices.count]:
                booth = self.booth(game)
                if booth.progress.phase != NEEDS_POLICY or not 0 <= bot < self.bots():
                    raise RuntimeError(f"game {game} is not waiting for bot {bot}")
                table = episodes.table_of(booth, self.desks)
                stream = deciders_stream(&self.shared, booth, self.shared.rules.seat(booth.state))
                if net == NULL:
                    actions.append(self.shared.rules.bot(&table, bot, stream))
                else:
                    actions.append(network_action(net, self.shared.rules, &table, stream))
        return actions

    def episode(self, int game):
        """How many seeds a game has drawn, and the seed of its episode."""
        with self:
            return self.booth(game).progress.episode, self.booth(game).progress.seed

    def facts_so_far(self, int game):
        """The `FACTS` of an episode that is under way."""
        cdef Progress* progress
        with self:
            progress = &self.booth(game).progress
            return progress.length, progress.pool_index, progress.seat, progress.opponent

    def resume(self):
        """Play on in the games that were marked or served.

        Games whose episodes keep ending before the caller is asked go on one at a time, after the others. If
        it is never asked, one game shows that, where all of them would take as many times as long.
        """
        cdef Integers games = Integers(self.games)
        cdef int game, stalled = -1, waiting = 0
        games.count = 0
        with self:
            for game in range(self.games):
                if self.shared.booths[game].progress.phase >= BROKEN:
                    games.at[games.count] = game
                    games.count += 1
                if self.shared.booths[game].progress.phase == STALLED:
                    stalled, waiting = game, waiting + 1
            if 0 < waiting == games.count:
                self.shared.booths[stalled].progress.phase = DUE
            self.run(resume_games, games)

    def save(self):
        """Every game by named fields, or None before the first reset."""
        with self:
            if not self.started:
                return None
            self.check_settled()
            games = [
                (self.booth(game).progress, None if self.level(game) is None else self.position(game))
                for game in range(self.games)
            ]
            script = None if self.script is None else self.script.tolist()
            return {"script": script, "games": games, "checksum": checksum(outline(script, games))}

    def restore(self, saved):
        """Go on from `save`, in a new batch that was set up alike."""
        cdef Progress progress
        with self:
            verify(outline(saved["script"], saved["games"]), saved["checksum"], "batch")
            if len(saved["games"]) != self.games:
                raise ValueError(f"the saved batch is damaged: it has {len(saved['games'])} games, not {self.games}")
            self.set_script(saved["script"])
            for game, (fields, position) in enumerate(saved["games"]):
                try:
                    progress = with_zeros(fields, self.booth(game).progress)
                except (TypeError, LookupError, OverflowError) as error:
                    raise ValueError(f"the saved progress of game {game} is damaged: {error}") from None
                if position is not None and not (
                        progress.seat in [seat.number for seat in position.level.seats]
                        and not progress.callers & ~sum([1 << seat.number for seat in position.level.seats])
                        and 0 <= progress.length < 1 << 30 and 0 <= progress.redraws < 1 << 30):
                    raise ValueError(f"the saved progress of game {game} is damaged")
                phases = [IDLE] if position is None else [IDLE, READY, RESTING]
                if not (fields["phase"] in phases and 0 <= progress.seat < self.shared.rules.seats
                        and max(fields["driver"]) < self.bots() and GUEST <= progress.pool_index < len(self.pool)):
                    raise ValueError(f"the saved progress of game {game} is damaged")
                if position is not None:
                    self.place(game, position, [(progress.callers, 0)])
                    if progress.pool_index != GUEST:  # share the pool's level, not the pickle's copy of it
                        level = self.pool[progress.pool_index]
                        if level is not position.level and level.fields() != position.level.fields():
                            raise ValueError(f"the saved batch is damaged: game {game} is on another level")
                        self.host(game, level, [(progress.callers, 0)])
                progress.pool_index = self.booth(game).progress.pool_index
                self.booth(game).progress = progress
            self.started = True
