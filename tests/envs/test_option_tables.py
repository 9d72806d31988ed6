"""An option is declared once, and the flags and the docs follow."""

import runpy
from dataclasses import fields
from pathlib import Path

import pytest

from zwar_agents.options.game import GameOptions
from zwar_env import ScenarioError, load_level, scenarios
from zwar_env.envs.registry import BUILT_IN
from zwar_env.game.options import option_names
from zwar_env.games import HEADLINE, spec_of

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "docs/make_options.py"))
PAGES = {file.name: file.read_text("utf-8") for file in SCRIPT["PAGES"]}


def test_the_tables_are_those_of_the_dataclasses():
    stale = [name for name, page in PAGES.items() if SCRIPT["with_tables"](page) != page]
    assert not stale, "run python docs/make_options.py"


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_option_has_a_row(game):
    declared = spec_of(game).options
    bases = {f"{base.__module__}:{base.__name__}" for base in declared.__mro__}
    shown = {path for _, paths in SCRIPT["TABLE"].findall("".join(PAGES.values())) for path in paths.split()}
    assert {name for path in bases & shown for name in SCRIPT["meanings"](path)} == {*option_names(declared)}


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_option_is_read(game):
    """One that is declared, and that no reader looks at, would take any value."""
    for name in option_names(spec_of(game).options):
        with pytest.raises(ScenarioError, match=name):
            load_level(scenarios(game)[0], **{name: -99.5})


def test_the_headline_games_options_are_flags():
    assert set(option_names(spec_of(HEADLINE).options)) <= {flag.name for flag in fields(GameOptions)}
    level = load_level(**GameOptions(chapters=("lockdown", "detours"), tries=2, xp=0).level_options())
    assert ([chapter.name for chapter in level.chapters], level.tries) == (["lockdown", "detours"], 2)
