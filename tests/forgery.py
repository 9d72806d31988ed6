"""Forge saved games, pickles and replays with checksums, and use what opens: see docs/reliability.md."""

import copy
import faulthandler
import gzip
import json
import random
import sys
import tempfile
import warnings
from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np
import tyro

from support.random_games import MODES, kitchen_sink, random_action
from support.subjects import check_ranges
from zwar_agents.session import Session
from zwar_env import Game, load_level, scenarios
from zwar_env.core.batch import batch as compiled_batch
from zwar_env.core.checksums import checksum
from zwar_env.core.files.documents import DocumentError
from zwar_env.envs.runner.runner import Runner
from zwar_env.envs.vector import AllSeatsVectorEnv
from zwar_env.game.game import with_checksum
from zwar_env.games import HEADLINE, PACKAGES
from zwar_env.replays import Replay

NUMBERS = (-32768, -128, -3, -2, 27, 28, 29, 30, 31, 32, 63, 64, 127, 128, 255, 8191, 32767, 65535, 2**32 - 1)
NONSENSE = (None, "x", 0.5, [], {}, 2**64)
IN_PROGRESS = ("frame",) * 12 + (
    "acting",
    "mover",
    "shot",
    "hero",
    "unit",
    "head",
    "now",
) * 3  # edited more often
LOOKED_AT = 4  # decisions after an edit, at which everything is asked of the game
PLAYED = 60  # decisions in all
LONGEST_WAIT = 120  # seconds for one forgery, after which the process is taken to hang


def step(game, rng):
    """A die, a bot's move or a random one."""
    if game.seat == "chance":
        odds = game.chance_outcomes()
        game.resolve(rng.choices(list(odds), list(odds.values()))[0])
    elif rng.random() < 0.5:
        game.step(game.bot_action("scripted", rng.randrange(99)))
    elif game.level.ruleset.name == HEADLINE:
        game.step(random_action(game, rng))
    else:
        game.step(rng.choice(game.legal_actions()))


def levels(name, number):
    found = [load_level(mission) for mission in scenarios(name)]
    if name != HEADLINE:
        return (found * number)[: max(number // 4, len(found))]
    odd = [load_level(kitchen_sink(seed, MODES[seed % 3])) for seed in range(number)]
    return odd + [load_level("campaign", turn_limit=2), *found][: number // 3]


@cache
def positions(name, games):
    """Positions from play, grouped by what is in progress, so that a rare rule is forged as often as any."""
    groups, rng = {}, random.Random(name)
    for seed, level in enumerate(levels(name, games)):
        game = Game(level, seed, explicit_chance=True)
        for _ in range(600):
            state = game._fields()
            frames = [
                (frame["kind"], frame["step"]) for frame in state.get("frame", ())[: state.get("depth")]
            ]
            asked = game.seat == "chance", game.result is None, state.get("head", state)["decision"]
            group = groups.setdefault((*asked, *frames[-3:]), [])
            group.insert(rng.randint(0, len(group)), game.clone())
            del group[12:]
            if game.result is not None:
                break
            step(game, rng)
    return list(groups.values())


def place_in(fields, key, rng):
    """A table or list, and the key of a number in it. Entries that are in use are the likelier."""
    while isinstance(inner := fields[key], dict | list) and inner:
        keys = list(inner) if isinstance(inner, dict) else range(len(inner))
        used = [each for each in keys if inner[each] != inner[keys[-1]]]
        fields, key = (
            inner,
            rng.choice(used if isinstance(inner, list) and used and rng.random() < 0.8 else keys),
        )
    return fields, key


def forged_number(old, rng):
    way = rng.random()
    if way < 0.01 or not isinstance(old, int):
        return rng.choice(NONSENSE)
    if way < 0.4:
        return old + rng.choice([-1, 1, -1, 1, -64, 64])
    if way < 0.7:
        return rng.randint(-1, rng.choice([4, 12]))
    return old ^ 1 << rng.randrange(rng.choice([4, 8, 32])) if way < 0.85 else rng.choice(NUMBERS)


def forge(fields, donor, rng):
    """Change a few numbers, or put in whole parts of another position."""
    names = [*fields, *(name for name in IN_PROGRESS if name in fields)]
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 5])):
        name, way = rng.choice(names), rng.random()
        if way < 0.1:
            fields[name] = copy.deepcopy(donor[name])
        elif way < 0.15 and "frame" in fields:
            for name in (
                "frame",
                "depth",
                "seat",
                "decision",
                "focus",
                "acting",
                "mover",
                "shot",
                "simultaneous",
            ):
                fields[name] = copy.deepcopy(donor[name])
        else:
            holder, key = place_in(fields, name, rng)
            holder[key] = forged_number(holder[key], rng)


def forged_game(groups, rng):
    """A position, and its fields with edits and a checksum to match. Other rules excuse a wrong mask."""
    game = rng.choice(rng.choice(groups))
    alike = [other for group in groups for other in group if other.level is game.level]
    saved = game.__getstate__()
    forge(saved["state"], rng.choice(alike)._fields(), rng)
    saved["rules_version"] -= rng.random() < 0.7
    saved["explicit_chance"] = game.seat == "chance" or rng.random() < 0.2
    return game.clone(), with_checksum(saved)


def look_at(game, rng):
    game.render()
    game.briefing()
    game.inventory()
    game.rewards()
    for seat in game.level.seats:
        game.snapshot(seat.name)
        assert np.isfinite(game.observe(seat.name)["features"]).all()
        check_ranges(game.level, game.observe(seat.name, view="entities")["observation"])
    game.action_name(rng.randrange(game.level.ruleset.actions))
    if game.seat not in (None, "chance"):
        game.question()
        assert game.move_details(), "no move is legal"
        for bot in game.level.ruleset.bots:
            assert game.bot_action(bot, 0) in game.legal_actions(), f"the {bot} bot's move is not legal"
        game.resample(game.seat, 0).step(game.legal_actions()[0])


def play_on(game, rng):
    logged = game.clone()
    logged.start_log()
    for number in range(LOOKED_AT):
        if number in (0, LOOKED_AT - 1):
            look_at(logged, rng)
        if logged.result is None:
            step(logged, rng)
    for _ in range(PLAYED):
        if game.result is None:
            step(game, rng)
    game.observe()


def play_in_batch(env):
    for view in ("board", "local", "flat"):
        env.observe(view)
        check_ranges(env.level, env.observe("entities")["observation"])
        for _ in range(4):
            env.step(env.sample_actions())


def try_pickle(groups, rng, folder):
    game, saved = forged_game(groups, rng)
    try:
        game.__setstate__(saved)
    except ValueError:
        return False
    if game.seat not in (None, "chance") and rng.random() < 0.1:
        with closing(AllSeatsVectorEnv(1, game.level, shaping=1.0)) as env:
            env.reset(seed=0, options={"game": game})
            play_in_batch(env)
    play_on(game, rng)
    return True


def try_saved_game(groups, rng, folder):
    """The forged state is the stored one, or the one at which these rules are said to have taken over."""
    game, saved = forged_game(groups, rng)
    Session(game).save(path := folder / "saved.json", overwrite=True)
    takeover = {"state": saved["state"], "moves": 0, "events": 0, "outcomes": len(saved["outcomes"])}
    saved["log"] = {"events": [], "moves": [], "takeover": rng.choice([None, takeover, takeover])}
    fields = json.loads(path.read_text()) | {"game": saved}
    if rng.random() < 0.2:
        holder, key = place_in(fields, rng.choice(["game", "level", "decisions"]), rng)
        holder[key] = forged_number(holder[key], rng)
    fields |= {"game": with_checksum(fields["game"]), "level_checksum": checksum(fields["level"])}
    path.write_text(json.dumps(fields))
    try:
        session = Session.load(path)
    except DocumentError:
        return False
    for _ in range(LOOKED_AT):
        if session.game.result is None and not session.game.dice_left:
            step(session.game, rng)
    session.save(path)
    assert not session.is_recorded or session.replay().steps[-1].snapshot == session.game.snapshot()
    return True


def try_replay(groups, rng, folder):
    game, saved = forged_game(groups, rng)
    start = game.__getstate__() | {"rules_version": 0, "log": {"events": [], "moves": []}}
    game.__setstate__(start)
    for _ in range(LOOKED_AT):
        if game.result is None:
            step(game, rng)
    Replay.of(game).save(path := folder / "replay.json")
    fields = json.loads(gzip.decompress(path.read_bytes()))
    if rng.random() < 0.7:
        fields |= {"start": saved["state"], "rules_version": saved["rules_version"]}
    else:
        holder, key = place_in(fields, "steps", rng)
        holder[key] = forged_number(holder[key], rng)
    path.write_text(json.dumps(fields))
    try:
        return Replay.load(path).verify() is None
    except DocumentError:
        return False


def try_batch(groups, rng, folder):
    """What a batch keeps beside its positions."""
    with closing(AllSeatsVectorEnv(2, rng.choice(rng.choice(groups)).level, shaping=1.0)) as env:
        env.reset(seed=rng.randrange(99))
        state = env.runner.__getstate__()
        saved = state["saved"]
        forge(saved["games"][0][0], saved["games"][1][0], rng)
        saved["checksum"] = checksum([None, [(progress, False) for progress, _ in saved["games"]]])
        runner = Runner.__new__(Runner)
        try:
            runner.__setstate__(state)
        except ValueError:
            return False
        env.runner.batch.close()
        env.runner = runner
        play_in_batch(env)
    return True


READERS = {"pickles": (try_pickle, 40), "saves": (try_saved_game, 2), "replays": (try_replay, 2)}
READERS |= {"batches": (try_batch, 1)}  # each with its share of the forgeries


def forgeries(name, numbers, games, seed=0):
    """Yields each one's reader, and whether it opened. Whatever else happens raises."""
    turns = [reader for reader, (_, share) in READERS.items() for _ in range(share)]
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*under rules_version")
        for number in numbers:
            rng, reader = random.Random(f"{seed} {name} {number}"), turns[number % len(turns)]
            try:
                yield reader, READERS[reader][0](positions(name, games), rng, Path(folder))
            except Exception as error:
                error.add_note(f"--only {name} --seed {seed} --first {number}")
                raise


def main(edits: int = 9000, seed: int = 0, only: str = "", first: int = 0, sanitized: bool = False):
    """Forge what the readers read. The last line of stderr names a forgery that ends the process.

    Args:
        edits: Forgeries of Z War One; each companion game gets a quarter as many.
        seed: Of the edits.
        only: Forge the games whose names hold this text.
        first: The number of the first forgery.
        sanitized: Insist on a build with ASan.
    """
    faulthandler.enable()
    if sanitized and b"__asan_" not in Path(compiled_batch.__file__).read_bytes():
        raise SystemExit(f"{compiled_batch.__file__} was not built with ZWAR_DEBUG=1")
    for name in (name for name in PACKAGES if only in name):
        numbers, totals = range(first, first + (edits if name == HEADLINE else edits // 4)), Counter()
        for number, outcome in enumerate(forgeries(name, numbers, 90, seed), first + 1):
            faulthandler.dump_traceback_later(LONGEST_WAIT, exit=True)
            print(f"\r--only {name} --first {number} ", end="", file=sys.stderr)
            totals[outcome] += 1
        told = (f"{each} {totals[each, False]:,} refused, {totals[each, True]:,} opened" for each in READERS)
        print(f"\r{name}: {'; '.join(told)}", flush=True)


if __name__ == "__main__":
    tyro.cli(main)
