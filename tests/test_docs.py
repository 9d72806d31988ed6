"""Every Python block of the docs runs, here or in the test that knows its page, and every command parses."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from zwar_agents.cli import parse
from zwar_agents.pretrained import pretrained_file
from zwar_env import Game, games

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
# These tests check more of their page's examples than that they run.
RUN_BY = {
    "benchmark.md": "agents/benchmark/test_suites.py",
    "campaign.md": "zwar/generator/test_sources.py",
    "ecosystem.md": "extras/test_docs.py",
    "environments.md": "envs/test_docs.py",
    "game.md": "zwar/engine/test_game.py",
    "generated.md": "zwar/generator/test_sources.py",
    "pictures.md": "render/test_docs.py",
    "playing.md": "agents/play/test_docs.py",
    "replays.md": "agents/play/test_docs.py",
    "tutorial.md": "test_docs.py",
}


def blocks(name, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[name], re.DOTALL)


def commands(name):
    return re.findall(r"^zwar (?!--version)(.*)", "".join(blocks(name, "sh")), re.MULTILINE)


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """A working folder with the files that the examples take for granted."""
    monkeypatch.chdir(tmp_path)
    Path("generator.toml").write_text(blocks("missions.md", "toml")[0], encoding="utf-8")
    shutil.copytree(ROOT / "configs", "configs")
    (run := Path("runs/deathmatch-agent")).mkdir(parents=True)
    shutil.copy(pretrained_file("pretrained", "z-war-one", "agent"), run / "policy.safetensors")
    (sweep := Path("runs/first-steps-heroes-sweep")).mkdir()
    shutil.copy("configs/first-steps.toml", sweep / "best.toml")


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name) and name not in RUN_BY])
def test_the_examples_run(name):
    names = {}
    for number, block in enumerate(blocks(name), 1):
        exec(compile(block, f"{name}, block {number}", "exec"), names)


@pytest.mark.parametrize("name", RUN_BY)
def test_the_other_pages_have_their_tests(name):
    source = (ROOT / "tests" / RUN_BY[name]).read_text(encoding="utf-8")
    assert f'"{name}"' in source
    assert "```python" in source


@pytest.mark.parametrize("name", [name for name in PAGES if '"ZWar/' in "".join(blocks(name))])
def test_an_example_registers_the_ids_before_it_uses_one(name):
    """Running it cannot tell, since the tests have imported the package already."""
    before = "".join(blocks(name)).partition('"ZWar/')[0]
    assert re.search(r"^(import|from) zwar_", before, re.MULTILINE)


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("name", [name for name in PAGES if commands(name)])
def test_the_commands_parse(name, request):
    if name == "new-game.md":
        request.getfixturevalue("example")
    for line in commands(name):
        command, *arguments = shlex.split(line, comments=True)
        assert parse(command, arguments)


@pytest.mark.parametrize("name", ["comparing.md", "many-runs.md"])
@pytest.mark.slow
def test_the_recipes_of_a_paper_run(name, zwar):
    """Briefly. Those with a sweep, Ray or tracking run in tests/extras."""
    Path("mine.toml").write_text(blocks("comparing.md", "toml")[0], encoding="utf-8")
    train = "--steps 256 --num-envs 8 --n-steps 16 --width 16 --turn-limit 1 --eval-episodes 0"
    for line in commands(name):
        if not re.search("sweep|--ray|--track", line):
            brief = (
                train
                if line.startswith("train")
                else "--episodes 2 --workers 1" + " --steps 1" * ("--exploit" in line)
            )
            status, _, errors = zwar(*shlex.split(line), *brief.split())
            assert status == 0, errors


def test_the_tutorial_leads_to_a_replays_page(zwar):
    """With a short run. Its ```python blocks are the notebook's cells."""
    names = {}
    for block in blocks("tutorial.md"):
        exec(block.replace('"2M"', "1, num_envs=8, eval_episodes=0"), names)
    for line in commands("tutorial.md"):
        status, _, errors = zwar(*shlex.split(line.replace("2M", "1 --num-envs 8 --eval-episodes 0")))
        assert status == 0, errors
    assert all('"opening":10' in Path(name).read_text("utf-8") for name in ("game.html", "game-2.html"))
    script = runpy.run_path(str(ROOT / "docs/make_notebook.py"))
    assert (ROOT / "docs/tutorial.ipynb").read_text("utf-8") == script["notebook"](), (
        "run python docs/make_notebook.py"
    )


@pytest.mark.parametrize("env_id", [env_id for spec in games.SPECS.values() for env_id in spec.ids])
def test_each_id_has_its_page(env_id):
    script = runpy.run_path(str(ROOT / "docs/make_ids.py"))
    page = script["file_of"](env_id).read_text("utf-8")
    assert page == script["page"](env_id), "run python docs/make_ids.py"
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert f"at `rules_version` {names['env'].unwrapped.level.ruleset.rules_version}" in page


def test_the_primers_pictures_show_what_their_captions_say():
    scenes = runpy.run_path(str(ROOT / "docs/make_primer.py"))
    told = {}
    for name, (scenario, dice, frames) in scenes["SCENES"].items():
        game = Game(scenes["STREET"] | scenario, dice=dice, log=True)
        for move in (move for moves, _ in frames for move in moves):
            game.play(move)
        told[name] = " ".join(game.events)
    assert "The zombie at f1 dies" in told["turn"]
    assert all(move in told["charge"] for move in ("at i1 moves to e1", "at i3 moves to g3"))
    assert "Sam is bitten" in told["grab"]
    assert told["spawn"].count("A new zombie") == 2


def test_the_guide_lists_every_make_target():
    makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
    targets = set(re.search(r"^\.PHONY:(.*)", makefile, re.MULTILINE)[1].split()) - {"always"}
    assert targets - set(re.findall(r"`make ([\w-]+)`", PAGES["CONTRIBUTING.md"])) == set()


def test_the_page_of_columns_is_that_of_the_games():
    script = runpy.run_path(str(ROOT / "docs/make_columns.py"))
    assert PAGES["columns.md"] == script["page"](), "run python docs/make_columns.py"
