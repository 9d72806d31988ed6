"""Play very many decisions of every game with the validator on: see docs/reliability.md."""

import faulthandler
import os
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import tyro

from support.random_games import MODES, kitchen_sink
from support.random_networks import random_network
from support.subjects import check_ranges
from zwar_env import load_level, scenarios
from zwar_env.core.batch import batch as compiled_batch
from zwar_env.envs.vector import AllSeatsVectorEnv, SideVectorEnv
from zwar_env.games import HEADLINE, game_of

SCRIPTED_SHARES = (0, 1, 0.9, 0.5)  # of the decisions of each game of a batch in turn; the rest are random
VIEWS = ("local", "board", "local", "flat")  # beside the entity view, which every look checks
LOOK_EVERY = 16  # steps, at the observations and the turns
LONGEST_TURN = 2000  # decisions
LONGEST_WAIT = 300  # seconds for LOOK_EVERY steps, after which the process is taken to hang
MOST_GROWTH = 16  # MB. A batch's scratch, of up to 8, becomes resident only as it is used.
PASSES = 2  # over all the workloads, so that what a closed batch leaves behind shows
ODD_SCENARIOS = "odd scenarios"  # drawn at random with every perk, card and event, on awkward boards
POOL = 24  # levels of a workload of those, or of generated ones


@dataclass(frozen=True)
class Workload:
    scenario: str
    side: str | None = (
        None  # against every bot and a network, with shaping; with None, the soak plays all the seats
    )
    options: Mapping[str, Any] = field(default_factory=dict)
    weight: float = 1

    def __str__(self):
        options = (f"{name}={value}" for name, value in self.options.items())
        return ", ".join([self.scenario, self.side or "all seats", *options])

    @property
    def game(self):
        return HEADLINE if self.scenario == ODD_SCENARIOS else game_of(self.scenario)

    def batch(self, games, seed):
        scenario, options = self.scenario, dict(self.options)
        if scenario == ODD_SCENARIOS:
            mode = options.pop("mode")
            scenario = [kitchen_sink(seed * POOL + number, mode) for number in range(POOL)]
        options |= {"validate": True, "on_illegal": "raise", "autoreset_mode": "SameStep"}
        if self.side is None:
            return AllSeatsVectorEnv(games, scenario, **options)
        env = SideVectorEnv(games, scenario, self.side, shaping=1.0, **options)
        if env.runner.bench.has_seats["opponent"]:
            env.set_players(opponent=[*env.level_for(0).ruleset.bots, network_for(self.game)])
        return env


@cache
def network_for(game):
    return random_network(game, seed=0)


@cache
def workloads():
    found = [Workload("campaign", weight=2)]
    for mission in scenarios():
        level = load_level(mission)
        found.append(Workload(mission, weight=2))
        sides = dict.fromkeys(seat.side for seat in level.seats)
        found += [Workload(mission, side, weight=0.25) for side in sides]
        if level.ruleset.name == HEADLINE and level.chapters[0].mode == "coop":
            found.append(Workload(mission, options={"directors_cut": True}, weight=0.25))
    found.append(Workload("hold-out", "director", {"delegate": "step,chase,order"}, weight=0.25))
    for mode in MODES:
        found.append(Workload(ODD_SCENARIOS, options={"mode": mode}, weight=2))
        found.append(Workload("generated", options={"mode": mode}, weight=0.05))  # a new level every episode
        for size, difficulty in (("small", "easy"), ("large", "hard")):
            options = {"mode": mode, "size": size, "difficulty": difficulty, "num_levels": POOL}
            found.append(Workload("generated", options=options, weight=0.5))
    return found


def resident():
    """This process's memory, in MB."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def look(env, view):
    seen = env.observe(view)
    assert seen["action_mask"].any(axis=1).all(), "a mask is empty"
    if view == "local":
        highs = env.single_observation_space["observation"].high
        assert (seen["observation"].max(axis=0) <= highs).all(), "a plane is out of bounds"
        assert np.abs(seen["features"]).max() <= 1, "a feature is out of bounds"
    check_ranges(env.level, env.observe("entities")["observation"])
    advice = env.bot_actions(network_for(env.level.ruleset.name))
    assert seen["action_mask"][np.arange(env.num_envs), advice].all(), "a network's action is not legal"
    assert np.isfinite(env.runner.batch.rewards).all(), "a reward is not finite"


def play(env, steps, seed):
    """Yields the totals so far, every LOOK_EVERY steps. Whatever goes wrong raises.

    Each game decides once a step. The batch raises for an action outside the mask, and so for an empty mask.
    """
    batch, games, draw = env.runner.batch, env.num_envs, np.random.default_rng(seed)
    styles = [bot for bot in env.level_for(0).ruleset.bots if bot.startswith("scripted")]
    shares = np.resize(SCRIPTED_SHARES, games)
    totals, turns, stalled = Counter(), np.zeros(games), np.zeros(games, int)
    env.reset(seed=seed)
    for number in range(-(-steps // LOOK_EVERY)):
        style = styles[number // 32 % len(styles)]
        for chosen in draw.random((LOOK_EVERY, games)) < shares:
            actions, scripted = env.sample_actions(), chosen.nonzero()[0]
            actions[scripted] = env.bot_actions(style, scripted)
            env.runner.step(actions)
            totals["scripted"] += len(scripted)
            if batch.ended:
                totals["episodes"] += batch.ended
                turns[batch.terminated] = -1
        totals["decisions"] += LOOK_EVERY * games
        look(env, VIEWS[number // 4 % len(VIEWS)] if number % 4 == 0 else "local")
        before, turns = turns, env.counts()["turn"].copy()
        stalled = np.where(turns == before, stalled + LOOK_EVERY, 0)
        assert stalled.max() <= LONGEST_TURN, f"a turn of game {stalled.argmax()} does not end"
        totals["longest turn"] = max(totals["longest turn"], int(stalled.max()))
        yield totals


def soak(workload, decisions, seed):
    """The totals of a workload, and the MB by which the process grew in its second half."""
    games = min(max(decisions // 2000, len(SCRIPTED_SHARES)), 256)
    halfway = None
    with closing(workload.batch(games, seed)) as env:
        for totals in play(env, -(-decisions // games), seed):
            faulthandler.dump_traceback_later(LONGEST_WAIT, exit=True)
            if halfway is None and totals["decisions"] >= decisions / 2:
                halfway = resident()
        return totals, resident() - halfway


def main(decisions: int = 100_000_000, seed: int = 0, only: str = "", sanitized: bool = False):
    """Soak the engine.

    Args:
        decisions: In all. Those that bots take inside a step are played too, but not counted.
        seed: Of the games and the choices.
        only: Play the workloads whose names hold this text.
        sanitized: Insist on a build with ASan. It holds freed memory back, so growth is not judged.
    """
    faulthandler.enable()
    if sanitized and b"__asan_" not in Path(compiled_batch.__file__).read_bytes():
        raise SystemExit(f"{compiled_batch.__file__} was not built with ZWAR_DEBUG=1")
    chosen = [workload for workload in workloads() if only in str(workload)]
    if not chosen or decisions < 1:
        raise SystemExit(f"there is nothing to play: {decisions} decisions of {len(chosen)} workloads")
    unit = decisions / PASSES / sum(workload.weight for workload in chosen)
    by_game, sizes, longest, most = {}, [], 0, 0.0
    for run in range(seed * PASSES, (seed + 1) * PASSES):
        for workload in chosen:
            print(f"seed {run}, {workload}: ", end="", flush=True)
            began = time.process_time()
            totals, growth = soak(workload, int(unit * workload.weight) + 1, run)
            print(f"{totals['decisions']:,} in {time.process_time() - began:.1f} s, {growth:+.1f} MB")
            assert sanitized or growth <= MOST_GROWTH, "memory grows"
            longest, most = max(longest, totals.pop("longest turn")), max(most, growth)
            by_game.setdefault(workload.game, Counter()).update(totals)
        sizes.append(resident())
    faulthandler.cancel_dump_traceback_later()
    for name, totals in [*by_game.items(), ("all", sum(by_game.values(), Counter()))]:
        print(
            f"{name}: " + ", ".join(f"{totals[key]:,} {key}" for key in ("decisions", "scripted", "episodes"))
        )
    print(f"{len(chosen)} workloads in {time.process_time():.0f} s; longest turn: about {longest} decisions")
    print(f"MB after each pass: {[round(size) for size in sizes]}; most growth in a batch: {most:.1f}")
    assert sanitized or sizes[-1] - sizes[0] <= MOST_GROWTH, "memory grows from pass to pass"


if __name__ == "__main__":
    tyro.cli(main)
