"""Who is asked in an evaluation: one policy for a side, or one in each of some seats."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from zwar_env.core.network.player import is_compiled
from zwar_env.core.rules import Level
from zwar_env.envs.runner.infos import Info
from zwar_env.envs.runner.level_pools import side_options
from zwar_env.envs.runner.policy import Assessor, Observations, Player, Policy, resolve_player
from zwar_env.envs.vector import AllSeatsVectorEnv, SideVectorEnv
from zwar_env.game.delegation import Kinds, own_kinds

from .recording import Recorder


def seats_named(policies: Mapping[str, Any], seats: Any) -> list[str]:
    if seats is not None:
        raise ValueError("a policy for each seat names its seats already: leave out `seats`")
    return list(policies)


def _counted(level: Level) -> list[str]:
    return ["length", *(name for name in level.ruleset.counts if name != "cause")]


class OnePolicy:
    def __init__(self, policy: Player, scenario: Any, side: str, options: dict[str, Any]) -> None:
        self.env = SideVectorEnv(
            scenario=scenario, side=side, autoreset_mode=AutoresetMode.SAME_STEP, **options
        )
        self.policy, self.side, self.counted = policy, side, _counted(self.env.level)

    def take_seats(self, delegate: Kinds) -> None:
        runner, level = self.env.runner, self.env.level
        self.player = resolve_player(self.policy, level, self.side)
        runner.bench.delegate(
            runner.batch, own_kinds(self.player, level.ruleset) if delegate is None else delegate
        )

    def actions(
        self, games: NDArray[np.int64], starts: NDArray[np.bool_], recorder: Recorder | None
    ) -> ArrayLike:
        player, runner = self.player, self.env.runner
        if isinstance(player, str):
            return self.env.bot_actions(player, games)
        actions: ArrayLike
        if is_compiled(player):  # not by `bot_actions`, since `delegate` may have replaced its own
            actions = runner.batch.actions(player, games)
            shown: Observations = runner.shown(player.view, games) if recorder else {}
        else:
            shown = runner.shown(player.view, games)
            actions = player.act(shown, games.copy(), starts)
        if recorder:
            recorder.consult(games, player, shown)
        return actions

    def facts(self, final: Info) -> Info:
        return final


class SeatBySeat:
    """Its counts are the game's, and each seat's own, such as "sam.kills"."""

    def __init__(
        self, policies: Mapping[str, Player], scenario: Any, side: str, options: dict[str, Any]
    ) -> None:
        options = (
            side_options(scenario, side) | options | {"seats": seats_named(policies, options.get("seats"))}
        )
        self.env = env = AllSeatsVectorEnv(
            scenario=scenario, autoreset_mode=AutoresetMode.SAME_STEP, **options
        )
        self.policies, self.side = policies, side
        self.own = {
            f"{seat.name}.{event}": (f"own_{event}", column)
            for column, seat in enumerate(env.seats)
            for event in env.level.ruleset.events
        }
        self.counted = [*_counted(env.level), *self.own]

    def take_seats(self, delegate: Kinds) -> None:
        env, numbers = self.env, [seat.number for seat in self.env.seats]
        self.players: dict[int, str | Policy] = {}  # by column, in the order given
        for name, policy in self.policies.items():
            for seat in (seat for seat in env.runner.lineup.seats if name in (seat.name, seat.agent)):
                if [other for other in self.policies if other in (seat.name, seat.agent)] != [name]:
                    raise ValueError(f"{seat.name} and {seat.agent} are one seat: give it one policy")
                self.players[numbers.index(seat.number)] = resolve_player(policy, env.level, seat.side)
        self.column = min(self.players, key=lambda column: env.seats[column].side != self.side)
        env.runner.bench.delegate(env.runner.batch, delegate or ())

    def actions(
        self, games: NDArray[np.int64], starts: NDArray[np.bool_], recorder: Recorder | None
    ) -> ArrayLike:
        actions, to_act = np.zeros(len(games), np.int64), self.env.to_act[games]
        for column, player in self.players.items():
            if len(own := games[to_act == column]):
                actions[to_act == column] = self.env.bot_actions(player, own)
                # A planner's view would draw from the seat's stream, and so change the game.
                if (
                    recorder
                    and not isinstance(player, str)
                    and isinstance(player, Assessor)
                    and player.view != "game"
                ):
                    recorder.consult(own, player, self.env.observe(player.view, own))
        return actions

    def facts(self, final: Info) -> Info:
        own = {name: final[key][:, column] for name, (key, column) in self.own.items()}
        return final | own | {"result": final["result"][:, self.column]}


Seating: TypeAlias = OnePolicy | SeatBySeat
