"""Files as people write them, built-in names, pickles and levels."""

import copy
import pickle
import re
import tomllib
import unicodedata
from dataclasses import replace

import numpy as np
import pytest

from zwar_env.core.errors import ScenarioError
from zwar_env.core.ruleset import Seat
from zwar_env.zwar.level import ZWarLevel
from zwar_env.zwar.scenario import load_scenario


def shout(text):
    head, rest = text.split("stairs =")
    return head.replace("|r r", "|R R") + "stairs =" + re.sub(r'"[^"\n]*"', lambda m: m[0].upper(), rest)


HABITS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "indented": lambda text: text.replace("\n", "\n    ").encode(),
    "tabs": lambda text: text.replace("\n|", "\n\t|").replace(" = ", "\t=\t").replace(". .", ".\t.").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "upper case": lambda text: shout(text).encode(),
    "spaces in names": lambda text: text.replace('after = "find-fuel"', 'after = "Find fuel"').encode(),
}


@pytest.mark.parametrize("habit", HABITS)
def test_an_untidy_file_is_the_same_game(examples, tmp_path, habit):
    path = tmp_path / "mission.toml"
    path.write_bytes(HABITS[habit](examples[0]))
    assert load_scenario(path) == load_scenario(tomllib.loads(examples[0]))


def test_accents_match_however_they_are_composed(office):
    goal = {"kind": "fetch", "needs": unicodedata.normalize("NFD", "CL\u00c9")}
    scenario = load_scenario(office(objects=[{"at": "a1", "name": "cl\u00e9"}], goals=[goal]))
    assert scenario.card_names[scenario.tables.goal[0]["needs"]] == "cl\u00e9"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "map: missing"),
        (b"xp = 1\nname = sam", "not valid TOML: Invalid value (at line 2, column 8)\n    name = sam"),
        (b'xp = 1\nname = "caf\xe9"', "line 2 is not UTF-8"),
        (b"#" * (2**20 + 1), "over the limit of 1,048,576 bytes"),
        (b"xp = " + b"[" * 5000, "nested too deeply"),
        (b"xp = " + b"9" * 5000, "not valid TOML"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named(tmp_path, refusal, content, message):
    path = tmp_path / "bad.toml"
    path.write_bytes(content)
    assert refusal(str(path)).startswith(f"{path}: ")
    assert message in refusal(path)


def test_built_in_names(tmp_path, refusal):
    assert load_scenario("The Horde").name == "the-horde"
    assert "did you mean 'the-horde'?" in refusal("the-hrode")
    assert "neither a built-in scenario nor a file" in refusal(tmp_path / "absent.toml")
    assert "cannot be read" in refusal(tmp_path)
    assert "not int" in refusal(3)


def test_a_scenario_loads_again_from_its_source(examples):
    source = tomllib.loads(examples[0])
    scenario = load_scenario(source, perks=("turbo",), xp=np.int64(5), turn_limit=9, directors_cut=True)
    source["heroes"].clear()
    for again in (load_scenario(scenario.source), pickle.loads(pickle.dumps(scenario))):
        assert (again, again.source, hash(again)) == (scenario, scenario.source, hash(scenario))
    assert load_scenario(scenario) is scenario
    assert load_scenario(scenario, directors_cut=True) == scenario
    assert load_scenario(scenario, turn_limit=12).tables.turn_limit == 12
    assert scenario.source["turn_limit"] == 9


def test_seats(examples, office):
    sam = Seat(0, "sam", "hero_0", "heroes")
    assert ZWarLevel([load_scenario(office())]).seats == (sam,)
    director = Seat(4, "director", "director_0", "director")
    assert ZWarLevel([load_scenario(office(mode="director"))]).seats == (sam, director)
    agents = (Seat(0, "jack", "agent_0", "agent"), Seat(1, "han", "agent_1", "agent"))
    assert ZWarLevel([load_scenario(tomllib.loads(examples[1]))]).seats == agents


def test_a_campaign(examples, office):
    heroes = [{"name": "sam", "at": "c3"}, {"name": "kat", "at": "d3", "perks": []}]
    chapters = [load_scenario(office(heroes=heroes)), load_scenario(tomllib.loads(examples[0]))]
    level = ZWarLevel(chapters, tries=3, award=20, name="story")
    for twin in (level, pickle.loads(pickle.dumps(level)), copy.deepcopy(level)):
        assert (twin.name, twin.tries, twin.award, twin.chapters) == ("story", 3, 20, tuple(chapters))
        assert (twin.floors, twin.height, twin.width, twin.squares) == (2, 4, 9, 8 * 64)
        assert [hero["shops"] for hero in twin.missions[0].describe()["hero"]] == [1, 1]
    assert [hero["shops"] for hero in ZWarLevel(chapters[:1]).missions[0].describe()["hero"]] == [1, 0]


def test_what_is_no_level(office):
    coop, director = load_scenario(office()), load_scenario(office(mode="director"))
    for arguments, message in [
        (([],), "at least one"),
        (([coop] * 33,), "over the limit of 32"),
        (([coop, director],), "the same mode and heroes"),
        (([coop], 0), "tries: must be"),
        (([coop], 1, -1), "award: must be"),
    ]:
        with pytest.raises(ScenarioError, match=message):
            ZWarLevel(*arguments)
    with pytest.raises(TypeError, match="sequence of scenarios"):
        ZWarLevel(coop)
    with pytest.raises(ValueError, match="do not fit"):
        ZWarLevel([replace(coop, tables=replace(coop.tables, hero=coop.tables.hero * 5))])
