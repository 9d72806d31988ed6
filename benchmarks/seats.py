"""Do the seats matter? Bots play the six versus missions, and the results are printed as Markdown tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scripts import run, table

import zwar_env
from zwar_env.envs.vector import SideVectorEnv

DIRECTOR_GAMES = ("break-and-enter", "hold-out", "inbound")
AGENT_Z = ("transfer-or-destroy", "hunter-and-prey", "deathmatch")
OTHER_BOTS = ("scripted-rush", "scripted-ambush", "scripted-swarm", "random", "passive")
DEATHS = ("bite", "infection", "rival", "own-charge")
BATCH = 64

Ending = dict[str, Any]  # the snapshot of a finished game


def play(
    mission: Any, side: str, bot: str, seeds: NDArray[np.uint64], opponent: str = "scripted"
) -> list[Ending]:
    """One game a seed, with `bot` on one side. Each ending also says whether that side `won`."""
    envs = SideVectorEnv(
        min(BATCH, len(seeds)), mission, side, opponent=opponent, on_illegal="raise", copy=False
    )
    envs.reset(options={"seeds": seeds})
    endings = []
    while not envs.finished.all():
        _, rewards, ended, _, _ = envs.step(envs.bot_actions(bot))
        endings += [
            {**envs.game(int(game)).snapshot(), "won": rewards[game] > 0} for game in np.flatnonzero(ended)
        ]
    envs.close()
    return endings


def side_of(mission: str) -> str:
    return "director" if mission in DIRECTOR_GAMES else "agent"


def share(flags: Iterable[object]) -> str:
    return f"{100 * np.mean([bool(flag) for flag in flags]):.1f}%"


def winners(endings: Sequence[Ending]) -> str:
    """The share of games that each side won, and in Agent Z each Agent and each role."""
    names: Counter[str] = Counter()
    roles: Counter[str] = Counter()
    for ending in endings:
        if ending["result"] != "draw":
            names["director" if ending["result"] == "infected" else ending["result"]] += 1
        if ending["result"] in ending["heroes"]:
            roles[ending["heroes"][ending["result"]]["role"]] += 1
    tallies = [sorted(tally.items()) for tally in (names, roles) if tally]
    return "; ".join(
        ", ".join(f"{name} {100 * n / len(endings):.1f}%" for name, n in tally) for tally in tallies
    )


def main(episodes: int = 1000, start: int = 0, missions: tuple[str, ...] = DIRECTOR_GAMES + AGENT_Z) -> None:
    """Play `episodes` evaluation seeds, from the `start`-th, of each mission with each pair of bots."""
    seeds = zwar_env.evaluation_seeds(episodes, start)
    balance, deaths, ladder = [], [], []
    for mission in missions:
        endings = play(mission, side_of(mission), "scripted", seeds)
        draws, turns = (
            share(end["result"] == "draw" for end in endings),
            np.mean([end["turn"] for end in endings]),
        )
        balance.append([f"`{mission}`", winners(endings), draws, f"{turns:.1f}"])
        causes = Counter(hero["death"] for end in endings for hero in end["heroes"].values() if hero["dead"])
        late = sum(end["cause"] == "turn-limit" for end in endings)
        deaths.append([f"`{mission}`", *(causes[cause] for cause in DEATHS), late])
        games = [endings, *(play(mission, side_of(mission), bot, seeds) for bot in OTHER_BOTS)]
        ladder.append([f"`{mission}`", *(share(end["won"] for end in played) for played in games)])
    print(table(["Mission", "Wins, scripted against scripted", "Draws", "Mean turns"], balance))
    print(table(["Deaths by cause", *DEATHS, "Games ended by the turn limit"], deaths))
    print(
        table(
            ["Wins as director or Agent against `scripted`", *(f"`{b}`" for b in ("scripted", *OTHER_BOTS))],
            ladder,
        )
    )


if __name__ == "__main__":
    run(main)
