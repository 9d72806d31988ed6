"""What can be asked of a batch without moving its games."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from ..rng cimport derive
from ..rules cimport MAX_SEATS, Canvas, Position, Rules, Table, address
from .buffers cimport BOARD, Buffers, Format, write_mask
from .episodes cimport GUEST, IDLE, LAST_SEAT, OPPONENT, POOL_INDEX, READY, Booth, Report, table_of
from .jobs cimport Task, ask_bot, observe_games, sample_actions
from .storage cimport integers

import numpy as np


cdef class Readings(Storage):
    """Observations, masks, counts and suggested actions."""

    cdef int bots(self) except -1:
        return len(self.pool[0].ruleset.bots)

    cdef const Net* net_of(self, CompiledNetwork network) except NULL:
        if network is None:
            raise TypeError("None is no network")
        cdef const Net* net = network.ready()
        game = self.pool[0].ruleset.name
        if (network.ruleset.name != game or net.encoding.size != self.shared.rules.entity_bytes
                or net.encoding.actions != self.shared.rules.actions):
            raise ValueError(f"a network of {network.ruleset.name} cannot play {game}")
        return net

    cpdef int check_settled(self) except -1:
        self.check_started()
        if self.unfinished:
            raise RuntimeError("the last step or reset did not finish: reset every game")
        return 0

    cdef int check_canvas(self, Level level) except -1:
        cdef Canvas canvas = self.canvas
        if level.floors > canvas.floors or level.height > canvas.height or level.width > canvas.width:
            raise ValueError(f"{level.name} is too large for this environment's board view, {canvas}")
        return 0

    cdef int check_fit(self, const Sheet* sheet, Integers games) except -1:
        if sheet != NULL and sheet.view == BOARD:
            for row in range(games.count):
                if (self.shared.booths[games.at[row]].progress.pool_index == GUEST
                        and self.made_level(games.at[row]) == NULL):
                    self.check_canvas(self.guests[games.at[row]])
        return 0

    def check_start(self, Position position not None, Format format not None):
        """Raise if no episode can begin from this position in this view."""
        self.check_guest(position.level, &format.blank)
        if self.shared.rules.seat(position.table.state) < 0:
            raise ValueError("an episode cannot begin from a game that is over, or that waits for chance")

    cdef int check_guest(self, Level level, const Sheet* sheet) except -1:
        self.check_level(level)
        return self.check_canvas(level) if sheet != NULL and sheet.view == BOARD else 0

    cdef Integers distinct(self, games):
        cdef Integers indices = self.indices(games)
        if games is not None and len({indices.at[row] for row in range(indices.count)}) != indices.count:
            raise ValueError("games must not name a game twice")
        return indices

    def observe(self, Buffers out not None, games=None, seats=None):
        """Write what `seats` see of `games`, by default what the seat last asked sees of each."""
        cdef Integers indices, numbers
        cdef Task task = Task(&self.shared, self.desks, 0, NULL, NULL, &out.sheet, 0, NULL, NULL)
        with self:
            self.check_started()
            indices = self.indices(games)
            self.check_buffers(out, indices.count)
            self.check_fit(&out.sheet, indices)
            task.rows, task.games = indices.count, indices.at
            if seats is not None and indices.count:
                numbers = integers(seats, "seats", indices.count, self.shared.rules.seats)
                task.seats = numbers.at
            self.workers.run(observe_games, &task, indices.count)

    def actions(self, player=-1, games=None):
        """A network's or a bot's action in each game, or with -1 a random legal one. `wait` where nobody is asked."""
        cdef Integers indices
        cdef int bot = 0 if isinstance(player, CompiledNetwork) else player
        cdef Task task = Task(&self.shared, self.desks, 0, NULL, NULL, NULL, bot, NULL, NULL)
        with self:
            self.check_settled()
            if bot >= 0 and bot >= self.bots():
                raise ValueError(f"there is no bot number {bot}")
            if isinstance(player, CompiledNetwork):
                task.net = self.net_of(player)
            indices = self.distinct(games)
            chosen = np.empty(indices.count, np.int64)
            task.rows, task.games, task.actions = indices.count, indices.at, <int64_t*>address(chosen)
            self.workers.run(ask_bot if bot >= 0 else sample_actions, &task, indices.count)
        return chosen

    @property
    def wait_action(self):
        return self.shared.rules.wait_action

    def questions(self, games=None):
        """The rows game, seat asked, kind of decision, and how many episodes the game has begun.

        Where nobody is asked, the seat and the kind are -1.
        """
        cdef Integers indices
        cdef Booth* booth
        cdef int64_t* rows
        cdef int row, count
        cdef bint asks
        with self:
            self.check_settled()
            indices = self.distinct(games)
            count, found = indices.count, np.empty((4, indices.count), np.int64)
            rows = <int64_t*>address(found)
            for row in range(count):
                booth = &self.shared.booths[indices.at[row]]
                asks = booth.progress.phase == READY and self.shared.rules.seat(booth.state) >= 0
                rows[row], rows[count + row] = indices.at[row], booth.progress.seat if asks else -1
                rows[2 * count + row] = self.shared.rules.decision(booth.state) if asks else -1
                rows[3 * count + row] = booth.begun
        return found

    def draw(self, int game, int seat):
        """A seed from a seat's own stream."""
        with self:
            if not 0 <= seat < MAX_SEATS:
                raise IndexError(f"there is no seat {seat}")
            self.booth(game).progress.stream[seat] = derive(self.booth(game).progress.stream[seat], 0)
            return derive(self.booth(game).progress.stream[seat], 1)

    def masks(self):
        """Games x actions: what the seat asked may do."""
        masks = np.empty((self.games, self.shared.rules.actions), bool)
        cdef int8_t* mask = <int8_t*>address(masks)
        cdef Table table
        cdef int game
        with self:
            self.check_settled()
            for game in range(self.games):
                table = table_of(&self.shared.booths[game], self.desks)
                write_mask(self.shared.rules, &table, self.shared.booths[game].progress.seat, mask)
                mask += self.shared.rules.actions
        return masks

    def seat(self, int game):
        """The caller's seat that a game asks, or asked last."""
        with self:
            self.check_started()
            return self.booth(game).progress.seat

    def status(self):
        """By game: the seat asked or -1, and whether the game stays idle until a reset."""
        seats, idle = np.empty(self.games, np.int64), np.empty(self.games, bool)
        cdef int64_t* seat = <int64_t*>address(seats)
        cdef uint8_t* is_idle = <uint8_t*>address(idle)
        cdef Booth* booth
        cdef int game
        with self:
            self.check_started()
            for game in range(self.games):
                booth = &self.shared.booths[game]
                seat[game] = booth.progress.seat if booth.progress.phase == READY else -1
                is_idle[game] = booth.progress.phase == IDLE
        return seats, idle

    def endings(self):
        """What ended in the last step: by game, whether an episode did, and whether against an opponent; by game
        and column, whether it was won; and the game, pool index, seat and truncation of each episode."""
        cdef const Report* report = &self.shared.report
        cdef int game, index, games = self.games, columns = self.shared.columns
        ended, opposed = np.zeros(games, bool), np.zeros(games, bool)
        won = np.zeros(games, bool) if self.shared.one_learner else np.zeros((games, columns), bool)
        cdef uint8_t* has_ended = <uint8_t*>address(ended)
        cdef uint8_t* was_opposed = <uint8_t*>address(opposed)
        cdef uint8_t* was_won = <uint8_t*>address(won)
        episodes = []
        with self:
            for game in range(games):
                if report.terminated[game] | report.truncated[game]:
                    has_ended[game], was_opposed[game] = True, report.facts[OPPONENT * games + game] >= 0
                    for index in range(game * columns, (game + 1) * columns):
                        was_won[index] = report.results[index] > 0
                    episodes.append((
                        game, report.facts[POOL_INDEX * games + game], report.facts[LAST_SEAT * games + game],
                        report.truncated[game] != 0,
                    ))
        return ended, opposed, won, episodes

    def counts(self):
        """Counts x games: the ruleset's counts, as the games stand."""
        counts = np.zeros((self.games, self.shared.rules.counts), np.int32)
        cdef int32_t* row = <int32_t*>address(counts)
        cdef Table table
        cdef int game
        with self:
            self.check_started()
            for game in range(self.games):
                table = table_of(&self.shared.booths[game], self.desks)
                if table.level != NULL:
                    self.shared.rules.tally(&table, row + game * self.shared.rules.counts)
        return counts.T

    def counts_by_seat(self):
        """Counts x games x seat numbers, as the games stand."""
        cdef const Rules* rules = self.shared.rules
        counts = np.zeros((self.games, rules.seats, rules.counts), np.int32)
        cdef int32_t* row = <int32_t*>address(counts)
        cdef Table table
        cdef int game, seat
        with self:
            self.check_started()
            for game in range(self.games):
                table = table_of(&self.shared.booths[game], self.desks)
                for seat in range(rules.seats if table.level != NULL else 0):
                    rules.seat_tally(&table, seat, row + (game * rules.seats + seat) * rules.counts)
        return counts.transpose(2, 0, 1)

    def seats_in_play(self):
        """By game, the seats of its level, as bits."""
        seats = np.empty(self.games, np.uint8)
        cdef uint8_t* bits = <uint8_t*>address(seats)
        cdef const uint8_t* sides
        cdef int game
        with self:
            self.check_started()
            for game in range(self.games):
                sides = self.shared.booths[game].casting.side
                bits[game] = sides[0] | sides[1] | sides[2]
        return seats

    def drivers_in_play(self):
        with self:
            return {code for game in range(self.games) for code in self.shared.booths[game].progress.driver}
