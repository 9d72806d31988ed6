"""The policies of a run under their names, and what a result records of them."""

import glob
import hashlib
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from zwar_env.core.files.documents import user_path
from zwar_env.core.ruleset import Ruleset
from zwar_env.envs.runner.policy import Player, Players, listed

from ..policies.names import SB3_PREFIX, SEARCH_NAME, checkpoint_file, is_import, sb3_file, short_name
from ..pretrained import PREFIX, pretrained_files

Entrants: TypeAlias = Players | Mapping[str, Players]


def named(entrants: Entrants) -> dict[str, list[Player]]:
    """Each name with its one or more policies."""
    if isinstance(entrants, Mapping):
        return _checked((name, listed(players)) for name, players in entrants.items())
    return _checked((short_name(player), [player]) for player in listed(entrants))


def read_entrants(words: Iterable[str]) -> dict[str, list[Player]]:
    """From words that are each `POLICY` or `NAME=POLICY,POLICY...`, with patterns for paths."""
    return _checked(map(_read, words))


def _read(word: str) -> tuple[str, list[Player]]:
    name, equals, rest = word.partition("=")
    if not equals or os.path.exists(word) or word.startswith(SB3_PREFIX):
        return word, [word]
    players: list[Player] = []
    for part in [rest] if os.path.exists(rest) else rest.split(","):
        if not part:
            raise ValueError(f"{word!r} lacks a policy: write NAME=POLICY, or NAME=POLICY,POLICY")
        if "=" in part and players and not (os.path.exists(part) or _matches(part)):
            raise ValueError(
                f"{word!r}: a comma joins the runs of one method; put a space before the next name"
            )
        # A pattern that matches nothing stays, to be reported as a missing checkpoint.
        players += [part] if os.path.exists(part) else _matches(part) or [part]
    return name, players


def _matches(pattern: str) -> list[str]:
    prefix = SB3_PREFIX if pattern.startswith(SB3_PREFIX) else ""
    return [prefix + path for path in sorted(glob.glob(os.path.expanduser(pattern.removeprefix(prefix))))]


def _checked(entries: Iterable[tuple[str, list[Player]]]) -> dict[str, list[Player]]:
    entrants: dict[str, list[Player]] = {}
    for name, players in entries:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise ValueError(f"a policy's name must be one line of text, not {name!r}")
        if name in entrants:
            raise ValueError(f"two policies are called {name!r}: give each a name of its own")
        if not players:
            raise ValueError(f"{name} has no policy")
        entrants[name] = players
    return entrants


def origin(player: Player, ruleset: Ruleset, side: str) -> dict[str, Any]:
    """Where a policy came from, with its file's hash. It must have been resolved before."""
    name = short_name(player)
    if isinstance(player, str) and SEARCH_NAME.fullmatch(name):
        return {"source": name, "sha256": _boxed_hash(ruleset.name)}
    if name in ruleset.bots or not isinstance(player, str | os.PathLike):
        file = None
    elif model := sb3_file(name):
        file = model
    elif is_import(name):
        file = getattr(sys.modules.get(name.partition(":")[0]), "__file__", None)
    else:
        file = checkpoint_file(name, ruleset.name, side)
    return {"source": name, "sha256": file_hash(file)}


def _boxed_hash(game: str) -> str | None:
    """Of the `pretrained` networks of all sides, since `search` plays its rivals too."""
    files = (pretrained_files(game, side).get(PREFIX) for side in ("heroes", "director", "agent"))
    hashes = "".join(filter(None, map(file_hash, files)))
    return hashlib.sha256(hashes.encode()).hexdigest() if hashes else None


def file_hash(path: object) -> str | None:
    if not (isinstance(path, str | os.PathLike) and os.path.isfile(os.path.expanduser(path))):
        return None
    with user_path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
