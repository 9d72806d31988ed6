"""The seed and options of `reset`, read and checked."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from zwar_env.core.rules import Position
from zwar_env.core.seeds import checked_seed


@dataclass(frozen=True)
class Start:
    games: list[int]  # to reset
    whole: bool  # no `reset_mask` was given
    runs: dict[int, tuple[int, int]]  # game -> the run's seed, and which game of that run it is to be
    script: list[int] | None  # seeds to be shared out over all the games' episodes
    seeds: Sequence[int | None] | None  # or one for each of `games`; a game with None draws its own
    positions: list[Any] | None  # one for each of `games`, or None likewise


def read_start(count: int, seed: Any, options: Mapping[str, Any], seeded: bool) -> Start:
    """A batch's start. `seeded` says that its games have streams of seeds to go on with."""
    whole = options.get("reset_mask") is None
    games = list(range(count)) if whole else _masked(options["reset_mask"], count)
    runs = _runs(seed, count, seeded)
    runs = {game: runs[game] for game in games if game in runs}
    positions = None if options.get("game") is None else _positions(options["game"], len(games))
    seeds = None if options.get("seeds") is None else read_seeds(options["seeds"])
    if whole and positions is None:
        return Start(games, whole, runs, seeds, None, None)
    if seeds is not None and len(seeds) != len(games):
        raise ValueError(
            f"seeds must hold one seed for each game that is reset: {len(games)}, not {len(seeds)}"
        )
    return Start(games, whole, runs, None, seeds, positions)


def read_separate_starts(seed: Any, options: Sequence[Mapping[str, Any]], seeded: bool) -> Start:
    """The start of games that each have the options of a single environment."""
    seeds: list[int | None] = []
    positions = []
    for own in options:
        if own.get("reset_mask") is not None:
            raise ValueError("reset_mask is an option of Gymnasium's vector environments alone")
        named = None if own.get("seeds") is None else read_seeds(own["seeds"])
        if named and len(named) > 1:
            raise ValueError(f"seeds must hold one seed for a single environment, not {len(named)}")
        seeds.append(named[0] if named else None)
        positions.append(None if own.get("game") is None else _positions(own["game"], 1)[0])
    return Start(list(range(len(options))), True, _runs(seed, len(options), seeded), None, seeds, positions)


def _masked(mask: Any, count: int) -> list[int]:
    if np.shape(mask) != (count,) or np.asarray(mask).dtype != bool:
        raise ValueError(f"reset_mask must be a boolean array of the shape ({count},)")
    return [int(game) for game in np.flatnonzero(mask)]


def _runs(seed: Any, count: int, seeded: bool) -> dict[int, tuple[int, int]]:
    if np.ndim(seed) == 0:
        if seed is None and seeded:
            return {}
        run = secrets.randbits(64) if seed is None else checked_seed(seed)
        return {game: (run, game) for game in range(count)}
    if len(seed) != count:
        raise ValueError(f"a list of seeds must have one for each of the {count} games, not {len(seed)}")
    own = {game: (checked_seed(one), 0) for game, one in enumerate(seed) if one is not None}
    return _runs(None, count, seeded) | own


def _positions(given: Any, count: int) -> list[Any]:
    games = list(given) if isinstance(given, list | tuple) else [given] * count
    if len(games) != count:
        raise ValueError(f"game must be one game, or a list of one for each of the {count} that are reset")
    for game in games:
        if not isinstance(game, Position):
            raise TypeError(f"the option `game` must be a Game, not {game!r}")
    return games


def read_seeds(given: Any) -> list[int]:
    seeds = [checked_seed(seed) for seed in (given if np.iterable(given) else [given])]
    if not seeds:
        raise ValueError("seeds must hold at least one seed")
    return seeds
