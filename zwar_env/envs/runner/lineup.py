"""Which seats the caller holds, and who plays the others."""

import os
import warnings
from collections.abc import Iterable, Sequence
from itertools import count

from zwar_env.core.batch.batch import CALLER_CODE, FIRST_POLICY, Batch
from zwar_env.core.errors import did_you_mean
from zwar_env.core.network.player import is_compiled
from zwar_env.core.rules import Level
from zwar_env.core.ruleset import Seat
from zwar_env.core.values import bits
from zwar_env.game.delegation import DEPUTY, Kinds, own_kinds, read_kinds

from .journal import RelayedBot
from .policy import Player, Players, Policy, listed, resolve_player
from .weights import Weights, read_bounds

Casts = list[tuple[int, int]]

USUAL_PLAYER = "scripted"


def _bits(seats: Iterable[Seat]) -> int:
    return sum(1 << seat.number for seat in seats)


def _is_same(one: Player, other: Player) -> bool:
    return one is other or (isinstance(one, str | os.PathLike) and one == other)


class Lineup:
    """The caller's seats on every level: one team of `side`, or with no side all the seats named."""

    def __init__(self, pool: Sequence[Level], side: str | None, names: str | Sequence[str] | None) -> None:
        self.side = side
        self.names = None if names is None else [names] if isinstance(names, str) else list(names)
        every = sorted({seat for level in pool for seat in level.seats}, key=lambda s: (s.number, s.name))
        open_seats = [seat for seat in every if side in (None, seat.side)]
        if not open_seats:
            sides = ", ".join(dict.fromkeys(seat.side for seat in every))
            raise ValueError(f"{pool[0].name} has no seat on the side {side!r}; its sides are: {sides}")
        if self.names == []:
            raise ValueError("seats must name at least one seat")
        known = list(dict.fromkeys([s.name for s in open_seats] + [s.agent for s in open_seats]))
        for name in self.names or ():
            if name not in known:
                raise ValueError(
                    f"the learner cannot take the seat {name!r} here{did_you_mean(str(name), known)}"
                )
        self.seats = tuple(seat for seat in open_seats if self._wants(seat))
        if side is not None and self.names and len({seat.team for seat in self.seats}) > 1:
            raise ValueError(
                f"the seats {self.names} are rivals: play both with aec_env or all_seats_vec_env"
            )
        self.by_number = {seat.number: seat for seat in self.seats}

    def _wants(self, seat: Seat) -> bool:
        named = self.names is None or seat.name in self.names or seat.agent in self.names
        return named and self.side in (None, seat.side)

    def held(self, level: Level) -> list[Seat]:
        """The seats of a level that the caller may hold."""
        seats = [seat for seat in level.seats if self._wants(seat)]
        if not seats:
            raise ValueError(f"{level.name} has none of the learner's seats: {self._listing()}")
        if self.side is None and any(seat.number not in self.by_number for seat in seats):
            raise ValueError(f"{level.name} has more seats than this environment's: {self._listing()}")
        return seats

    def casts(self, level: Level) -> Casts:
        """The ways to seat the caller and its teammates, of which each episode draws one."""
        seats = self.held(level)
        teams = list(dict.fromkeys(seat.team for seat in seats))
        casts = []
        for chosen in [teams] if self.side is None else [[one] for one in teams]:
            callers = _bits(seat for seat in seats if seat.team in chosen)
            casts.append((callers, _bits(seat for seat in level.seats if seat.team in chosen) & ~callers))
        return casts

    def _listing(self) -> str:
        return ", ".join(seat.name for seat in self.seats)


class Bench:
    """The bots and policies in the other seats, by the driver codes that the batch knows them by."""

    delegated: tuple[str, ...] = ()  # the kinds of decision that the caller leaves to the deputy
    bounds: Sequence[list[float] | None] = (None, None)  # of `read_bounds`, for teammates and for opponents

    def __init__(self, pool: Sequence[Level], lineup: Lineup, relays_bots: bool = False) -> None:
        self.level = level = pool[0]
        self.relays_bots = relays_bots
        own = lineup.held(level)[0]
        rivals = [seat.side for seat in level.seats if seat.team != own.team]
        self.sides = own.side, rivals[0] if rivals else own.side
        self.policies: dict[int, Policy | RelayedBot] = {}
        self.codes: list[list[int]] = [[0], [0]]  # of teammates and of opponents
        self.opponents: list[Player] = []  # as they were given
        casts = [(_bits(each.seats), *cast) for each in pool for cast in lineup.casts(each)]
        self.has_seats = {
            "teammates": any(teammates for _, _, teammates in casts),
            "opponent": any(every != callers | teammates for every, callers, teammates in casts),
        }

    def seat(
        self,
        batch: Batch,
        teammates: Players | None = None,
        opponent: Players | None = None,
        teammate_weights: Weights = None,
        opponent_weights: Weights = None,
    ) -> None:
        """Change the players of episodes to come. None leaves them as they are.

        A new list drops the old weights. Everything is checked before anything changes.
        """
        lists = [None if players is None else listed(players) for players in (teammates, opponent)]
        if any(players == [] for players in lists):
            raise ValueError("a list of teammates or opponents must not be empty")
        given = {"teammate_weights": teammate_weights, "opponent_weights": opponent_weights}
        bounds = [
            old if players is None and weights is None else read_bounds(weights, len(players or codes), name)
            for (name, weights), players, codes, old in zip(
                given.items(), lists, self.codes, self.bounds, strict=True
            )
        ]
        resolved = [
            [resolve_player(player, self.level, side) for player in players or ()]
            for players, side in zip(lists, self.sides, strict=True)
        ]
        for name, players in zip(("teammates", "opponent"), lists, strict=True):
            if players and not self.has_seats[name] and players != [USUAL_PLAYER]:
                warnings.warn(f"`{name}` has no effect: no seat is left for it here", stacklevel=4)
        with batch:
            self.codes = [
                [*map(self._code, new)] or old for new, old in zip(resolved, self.codes, strict=True)
            ]
            self.bounds = bounds
            batch.set_drivers(self.codes[0], self.codes[1], *bounds)
            if lists[1]:
                self._renumber(batch, lists[1])
            if self.policies:
                needed = batch.drivers_in_play().union(*self.codes)
                self.policies = {code: policy for code, policy in self.policies.items() if code in needed}
            inside = {} if self.relays_bots else self.policies
            batch.set_networks({code: policy for code, policy in inside.items() if is_compiled(policy)})
            self._appoint_deputy(batch)

    def delegate(self, batch: Batch, kinds: Kinds) -> None:
        """Say which kinds of the caller's decisions the deputy takes, before a reset."""
        ruleset = self.level.ruleset
        if (delegated := read_kinds(kinds, ruleset)) == ruleset.decisions:
            raise ValueError(f"delegate names every decision of {ruleset.name}, and leaves the learner none")
        self.delegated = delegated
        self._appoint_deputy(batch)

    def _appoint_deputy(self, batch: Batch) -> None:
        ruleset = self.level.ruleset
        kinds = {code: own_kinds(policy, ruleset) for code, policy in self.policies.items()}
        kinds[CALLER_CODE] = self.delegated
        sets = {code: bits(map(ruleset.decisions.index, own)) for code, own in kinds.items() if own}
        batch.set_delegation(sets, self._code(DEPUTY) if sets else 0)

    def _renumber(self, batch: Batch, opponents: list[Player]) -> None:
        """Keep `info["opponent"]` an index into the current list, for the episodes under way too."""
        places = {}
        for old, player in enumerate(self.opponents):
            if found := [new for new, other in enumerate(opponents) if _is_same(player, other)]:
                places[old] = old if old in found else found[0]
        batch.renumber_opponents(places)
        self.opponents = opponents

    def check_restored(self, batch: Batch) -> None:
        if any(code <= FIRST_POLICY and code not in self.policies for code in batch.drivers_in_play()):
            raise ValueError("the saved batch is damaged: a seat is played by a policy that it lacks")

    def _code(self, player: str | Policy | RelayedBot) -> int:
        if isinstance(player, str):
            return self._code(RelayedBot(self.bot(player))) if self.relays_bots else self.bot(player)
        for code, policy in self.policies.items():
            if policy is player or (isinstance(player, RelayedBot) and player == policy):
                return code
        # The first that is free, since the batch has tables by code.
        code = next(code for code in count(FIRST_POLICY, -1) if code not in self.policies)
        self.policies[code] = player
        return code

    def bot(self, name: str) -> int:
        bots = self.level.ruleset.bots
        if name not in bots:
            raise ValueError(f"no bot is called {name!r}{did_you_mean(str(name), bots)}")
        return bots.index(name)
