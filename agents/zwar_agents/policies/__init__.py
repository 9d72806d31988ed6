"""From a name to a policy: `search`, a checkpoint's path, `sb3:FILE` or `module:name`."""

import glob
import os
import re
import zipfile
from collections import deque
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from zwar_env.core.errors import did_you_mean, needing_extra
from zwar_env.core.files.documents import printable
from zwar_env.core.ruleset import Ruleset
from zwar_env.envs.runner.policy import Policy

from ..pretrained import PRETRAINED_NAME, pretrained_file
from ..search import Search
from .errors import described
from .names import IMPORT_NAME, METHOD, SB3_PREFIX, SEARCH_NAME, checkpoint_file, sb3_file

SOURCE_FILE = re.compile(r"(.*[/\\])?(?P<module>\w+)\.py(:(?P<name>[\w.]*))?")

# A checkpoint's policy has no memory, so all who name one file share it, until the file changes.
_loaded: WeakValueDictionary[tuple[Any, ...], Policy] = WeakValueDictionary()
_latest: deque[Policy] = deque(maxlen=4)  # kept for callers that hold none between two moves


def resolve(name: str, *, level: Any, side: str) -> Policy | None:
    """The resolver behind `opponent=` and `teammates=`. None if the name is of no kind that it knows."""
    if SEARCH_NAME.fullmatch(name):
        return _search(name)
    if model := sb3_file(name):
        return _sb3_model(name, model, level)
    if source := SOURCE_FILE.fullmatch(name):
        example = f"{source['module']}:{source['name'] or 'MyPolicy'}"
        advice = f"name a policy as Python imports it from this folder, such as {example}"
        raise ValueError(f"{printable(name)}: {advice}")
    path = os.path.expanduser(name)
    if PRETRAINED_NAME.fullmatch(name):
        path = str(pretrained_file(name, level.ruleset.name, side))
    if os.path.exists(path):
        return _checkpoint(name, path, level.ruleset, side)
    if IMPORT_NAME.fullmatch(name):
        return _imported(name)
    if os.path.basename(path) != path or path.endswith((".safetensors", ".json", ".zip")):
        near = get_close_matches(
            path, glob.glob(os.path.join(glob.escape(os.path.dirname(path)), "*")), 1, 0.8
        )
        hint = f"; did you mean {near[0]}?" if near else ""
        raise ValueError(printable(f"there is no checkpoint at {name}{hint}"))
    return None


def _checkpoint(name: str, path: str, ruleset: Ruleset, side: str) -> Policy:
    file = checkpoint_file(path, ruleset.name, side)
    stat = file.stat() if file.is_file() else None
    version = stat and (stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    if (policy := _loaded.get(key := (file, version, ruleset.name, side))) is not None:
        return policy
    if _is_sb3_model(path):
        raise ValueError(
            f"{printable(name)} is a Stable-Baselines3 model, whose pickles can run any code. "
            f"If you trust it, name it as {SB3_PREFIX}{printable(name)}"
        )
    if os.path.isfile(os.path.join(path, METHOD)):
        raise ValueError(f"{printable(name)} holds a run for each of several seeds: name one of its folders")
    from ..checkpoint import load_policy  # which imports this package

    _loaded[key] = policy = load_policy(path, ruleset=ruleset, side=side)
    _latest.append(policy)
    return policy


def _sb3_model(name: str, file: Path, level: Any) -> Policy:
    if not _is_sb3_model(file):
        lack = "is no Stable-Baselines3 model" if file.exists() else "does not exist"
        raise ValueError(printable(f"{name}: {file} {lack}"))
    with needing_extra("train", "a Stable-Baselines3 model"):
        from .sb3_model import SB3Policy
    return SB3Policy(file, level)


def _is_sb3_model(path: str | Path) -> bool:
    """By the names in the archive alone."""
    try:
        with zipfile.ZipFile(path) as archive:
            return "_stable_baselines3_version" in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def _search(name: str) -> Search:
    _, colon, budget = name.partition(":")
    if colon and not budget.isdecimal():
        raise ValueError(
            f"{printable(name)}: the budget must be a whole number of decisions, as in search:2000"
        )
    return Search(int(budget) if colon else None)


def _imported(name: str) -> Policy:
    """A policy, or a class or function that makes one without arguments."""
    module, _, attributes = name.partition(":")
    try:
        found: Any = import_module(module)
    except (ImportError, SyntaxError) as error:
        raise ValueError(f"cannot import the policy {name}: {error}") from error
    except Exception as error:
        raise ValueError(f"importing the policy {name} {described(error)}") from error
    for attribute in attributes.split("."):
        if not hasattr(found, attribute):
            public = [known for known in dir(found) if not known.startswith("_")]
            raise ValueError(f"{name}: nothing is called {attribute!r}{did_you_mean(attribute, public)}")
        found = getattr(found, attribute)
    if isinstance(found, type) or (callable(found) and not isinstance(found, Policy)):
        try:
            found = found()
        except TypeError as error:
            raise ValueError(f"{name} must make a policy when called with no arguments: {error}") from error
        except Exception as error:
            raise ValueError(f"making the policy {name} {described(error)}") from error
    if not isinstance(found, Policy):
        raise ValueError(f"{name} is not a policy, which has a `view` and an `act` method")
    return found
