"""Scenarios of every game, and configs, as people write them, and with the mistakes that they make."""

import re
import tomllib
import unicodedata

import pytest

from support.subjects import played
from zwar_agents.training.config import read_config
from zwar_env import Game, ScenarioError, load_level

QUOTED = re.compile(r'(?m)^(?:name|description) = .*|(?<!")"[^"\n]+"(?!")')
ROW = re.compile(r"(?m)^\|.*")


def in_values(change):
    """Of every quoted text but the title and the description, which are shown as written."""
    return lambda text: QUOTED.sub(lambda found: change(found[0]) if found[0][0] == '"' else found[0], text)


def shouted(row):
    return "".join(mark.upper() if place % 2 else mark for place, mark in enumerate(row[0]))


HABITS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "indented": lambda text: text.replace("\n", "\n    "),
    "tabs": lambda text: text.replace("\n", "\n\t").replace(" = ", "\t=\t").replace(". .", ".\t."),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "upper case": in_values(str.upper),
    "title case": in_values(str.title),
    "lower case": in_values(str.lower),
    "spaces in names": in_values(lambda value: re.sub(r"(?<=[a-z])-| ", "  ", value)),
    "padded names": in_values(lambda value: f'" {value[1:-1]} "'),
    "upper case map": lambda text: ROW.sub(shouted, text),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.fixture
def text(fixtures, game):
    return (fixtures / f"{game}.toml").read_text(encoding="utf-8")


def story(scenario):
    game = Game(scenario, 0, log=True)
    seen = [game.observe()["features"].tobytes() for _ in zip(range(40), played(game), strict=False)]
    return seen, game.events, game.render(), game.snapshot()


@pytest.mark.parametrize("habit", HABITS)
def test_an_untidy_scenario_is_the_same_game(text, tmp_path, habit):
    (path := tmp_path / "untidy.toml").write_bytes(HABITS[habit](text).encode())
    assert story(path) == story(tomllib.loads(text))


@pytest.mark.parametrize("habit", HABITS)
def test_an_untidy_config_is_the_same_run(fixtures, tmp_path, habit):
    text = (fixtures / "config.toml").read_text(encoding="utf-8")
    (path := tmp_path / "untidy.toml").write_bytes(HABITS[habit](text).encode())
    options, clean = read_config(path), read_config(fixtures / "config.toml")
    assert load_level(options.pop("scenario")).name == clean.pop("scenario")
    assert options == clean


def test_paths_and_modules_in_a_config_keep_their_letter_case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Best").mkdir()
    (tmp_path / "run.toml").write_text(
        'opponent = ["Best", "runs/Old", "Mine:Policy", "Search:50", "Random"]'
    )
    assert read_config("run.toml")["opponent"] == ("Best", "runs/Old", "Mine:Policy", "search:50", "random")


def test_a_move_takes_an_accent_however_it_is_composed(fixtures):
    game = Game(fixtures / "skirmish.toml", 0)
    assert game.action_ids("Activate ZOE\u0301") == game.action_ids("activate zo\u00e9")


def refusal(text):
    with pytest.raises(ScenarioError) as error:
        load_level(tomllib.loads(text))
    return str(error.value)


def test_a_misspelt_key_gets_the_right_one(text):
    for wrong in ("turn_limt", "Turn_Limit", "turn-limit"):
        assert f"{wrong!r}; did you mean 'turn_limit'?" in refusal(text.replace("turn_limit", wrong))


def test_a_ragged_map_names_its_line(text):
    row = ROW.findall(text)[1]
    assert "line 4: the map is ragged" in refusal(text.replace(row, f"{row}.|"))


MISTAKES = [
    (
        "squad",
        '"machete"',
        '"machette"',
        "characters[1].kit[1]: unknown weapon 'machette'; did you mean 'machete'?",
    ),
    ("squad", 'game = "squad"', 'game = "sqad"', "game: unknown game 'sqad'; did you mean 'squad'?"),
    ("squad", 'at = "a1"', 'at = "g2"', "characters[0].at: 'g2' is a solid square"),
    (
        "squad",
        ".D. x",
        ".|. x",
        "characters[0].at: reyes has no way to an exit",
    ),
    ("squad", ".D. x", "oD. x", "reyes has no way to an exit"),
    ("plague", '"planks"', '"plnaks"', "humans[1].items[1]: unknown item 'plnaks'; did you mean 'planks'?"),
    ("plague", '["i1"', '["i4"', "zombies[0].at: 'i4' is a solid square"),
    ("plague", "axe = 1", "axe = 1, Axe = 2", "deck: 'axe' is given twice"),
    (
        "skirmish",
        '"veteran"',
        '"vetran"',
        "survivors[0].level: unknown experience level 'vetran'; did you mean",
    ),
    ("skirmish", '"g2"', '"a3"', "zombies[0].at: 'a3' is a solid square"),
    (
        "skirmish",
        ".b. x",
        ".|. x",
        "map: no survivor has a way to h3",
    ),
]


@pytest.mark.parametrize(("name", "old", "new", "message"), MISTAKES)
def test_a_mistake_in_a_companion_game_names_its_key(fixtures, name, old, new, message):
    assert message in refusal((fixtures / f"{name}.toml").read_text(encoding="utf-8").replace(old, new))


def row(marks):
    border = "+-" * (len(marks) // 2 + 1) + "+"
    return f"{border}\n|{marks}|\n{border}"


def test_the_skirmish_needs_a_route_only_for_those_who_must_escape():
    figures = [{"name": "ann", "at": "a1"}, {"name": "bob", "at": "b1"}]
    source = {"game": "skirmish", "map": row(".|.Dx"), "survivors": figures}
    assert Game(source, needed=1).result is None
    with pytest.raises(ScenarioError, match="needed: 2 must escape, and only 1 can reach an exit"):
        load_level(source, needed=2)


@pytest.mark.parametrize(
    ("marks", "keys", "message"),
    [
        (". .|. c", {"searches": ["c1"]}, r"searches\[0\]: it is unreachable: .* to c1"),
        (". .|. c", {"searches": ["b1"], "deck": {"axe": 1}}, "car_doors: the car is unreachable"),
        (". .|. c", {"searches": ["b1", "c1"], "deck": {"dynamite": 1}}, None),
        (". .|. c", {"humans": [{"name": "ada", "items": "sledgehammer"}]}, None),
        (". # . c", {"humans": [{"name": "ada", "items": "sledgehammer"}]}, "the car is unreachable"),
    ],
)
def test_in_zombie_plague_a_wall_cuts_off_only_those_who_cannot_destroy_it(marks, keys, message):
    source = {"game": "plague", "map": row(marks), "humans": ["ada"], "starts": ["a1"], "car_doors": ["c1"]}
    if message is None:
        assert Game(source | keys).result is None
    else:
        with pytest.raises(ScenarioError, match=message):
            load_level(source | keys)
