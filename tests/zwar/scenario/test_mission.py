"""What each key puts into the Mission struct."""

import tomllib

import pytest

from zwar_env.core.squares import parse_square
from zwar_env.zwar.enums import (
    EFFECTS,
    FINDS,
    GOAL_KINDS,
    MODES,
    PERK_NAMES,
    TRAITS,
    USES,
    VICTORIES,
    WINDOWS,
)
from zwar_env.zwar.scenario import load_scenario
from zwar_env.zwar.scenario.built_in import card_data


def at(name, height=3):
    return parse_square(name, height)


def column(rows, field):
    return [row[field] for row in rows]


def marked(layer):
    return {square: value for square, value in enumerate(layer) if value}


def kit(scenario, holder):
    cards = [card for card in scenario.tables.card if card["holder"] == holder]
    return [(scenario.card_names[card["kind"]], card["rounds"], card["personal"]) for card in cards]


def test_what_is_left_out_is_absent(office, compiled):
    mission = compiled(office())
    assert (mission["mode"], mission["victory"]) == (MODES["coop"], VICTORIES["goals"])
    assert (mission["turn_limit"], mission["fatal_deaths"], mission["director_hand"]) == (40, 1, 0)
    assert (mission["active"], mission["closed"], mission["sealed"], mission["first_role"]) == (1, 3, 0, -1)
    assert mission["goal"] == mission["event"] == mission["placement"] == mission["spawn_point"] == []
    assert column(mission["spawn_table"], "rolls") == [0] * 4
    assert not mission["room_table"]["present"]
    assert mission["hero"][0]["xp"] == 0
    assert sum(column(mission["find"], "copies")) == 24
    assert [find["copies"] for find in mission["find"] if find["kind"] == FINDS["infected"]] == [4]


def test_the_complete_example(examples, compiled):
    source = tomllib.loads(examples[0])
    scenario, mission = load_scenario(source), compiled(source)
    assert (scenario.width, scenario.height, scenario.floors) == (9, 4, 2)
    assert scenario.goal_names == ("find-fuel", "power", "leave")
    assert scenario.spawn_point_names == ("A", "B")
    assert scenario.card_names[16:] == ("", "", "", "", "fuel", "", "", "")
    assert mission["board"]["staircase"] == [[at("g2", 4), at("g2@2", 4)]]
    assert marked(mission["board"]["stairs"]) == {at("g2", 4): 1, at("g2@2", 4): 1}
    assert mission["board"]["door"][0] == {"square": at("h1"), "side": 3}
    assert mission["sealed"] == 1
    assert mission["placement"] == [
        {"at": at("f2"), "breed": 0, "facing": 3, "prone": 0},
        {"at": at("d1@2", 4), "breed": 3, "facing": 2, "prone": 1},
    ]
    assert kit(scenario, 1) == [("katana", 0, True), ("pistol", 6, True)]
    assert kit(scenario, -2) == [("shotgun", 4, False), ("fuel", 0, False)]
    assert column(mission["card"], "at")[-3:] == [-1, at("d2@2", 4), at("a2@2", 4)]
    assert mission["goal"] == [
        {
            "kind": GOAL_KINDS["fetch"],
            "after": 0,
            "room": 0,
            "timer": 0,
            "needs": 20,
            "breed": -1,
            "count": 0,
        },
        {"kind": GOAL_KINDS["task"], "after": 1, "room": 1, "timer": 3, "needs": 20, "breed": -1, "count": 0},
        {"kind": GOAL_KINDS["exit"], "after": 3, "room": 0, "timer": 0, "needs": -1, "breed": -1, "count": 0},
    ]
    room = {at(name, 4): 2 for name in ("b2", "c2", "d2", "b3", "c3", "d3")}
    assert marked(mission["goals_at"]) == room | {at("h1"): 4, at("i1"): 4}
    assert marked(mission["spawns_at"]) == {at("a1"): 1, at("g4", 4): 1}
    power, horde = mission["event"]
    assert [power[key] for key in ("turn", "after", "opens", "spawn_table")] == [0, 2, 1, 1]
    assert power["arrival"]["point"] == horde["spawn_table"] == -1
    assert (horde["turn"], horde["arrival"]) == (10, {"point": 1, "group": {"breed": 0, "count": 3}})
    alarm = mission["spawn_table"][1]
    assert (alarm["rolls"], column(alarm["where"], "point")) == (2, [0, 0, 0, 1, -1, -1, -2, -2])
    assert column(alarm["where"], "group")[2:4] == [{"breed": 0, "count": 0}, {"breed": 2, "count": 1}]


def test_the_standard_tables_are_as_printed(office, compiled):
    mission = compiled(office(spawn="standard", room_spawn="standard", spawn_points={"B": "c3", "A": "f3"}))
    table, rooms = mission["spawn_table"][0], mission["room_table"]
    assert (table["rolls"], column(table["where"], "point")) == (1, [1, 1, 1, 0, 0, 0, -2, -2])
    assert column(table["what"], "count") == [2, 2, 2, 2, 3, 3, 4, 4]
    assert column(rooms["what"], "count") == [0, 0, 0, 1, 1, 2, 2, 3]
    assert (rooms["present"], rooms["distance"]) == (1, [1, 1, 2, 2, 3, 3, 4, 4])


def test_a_table_from_python_may_have_numbers_as_keys(office, compiled):
    where = {1: "Sinkhole", "2 - 7": "2  Brutes at gate", 8: "0 zombies at Gate"}
    table = compiled(office(spawn={"where": where}, spawn_points={"gate": "c3"}))["spawn_table"][0]
    assert column(table["where"], "point") == [-3, 0, 0, 0, 0, 0, 0, -1]
    assert table["where"][1]["group"] == {"breed": 3, "count": 2}


def test_other_goals_and_events(office, compiled):
    goals = [
        {"kind": "search", "room": "f2"},
        {"kind": "reach", "at": "c3"},
        {"kind": "kill", "count": 3, "infected": "zombies"},
        {"kind": "kill"},
        {"kind": "survive", "turn": 9, "after": ["kill-1", "reach"]},
    ]
    events = [{"turn": 2, "seal": "b1 E", "unseal": ["e2 e"], "spawn": "start"}]
    source = office(goals=goals, events=events, room_spawn="standard")
    mission = compiled(source)
    assert load_scenario(source).goal_names == ("search", "reach", "kill-1", "kill-2", "survive")
    assert column(mission["goal"], "room") == [2, 0, 0, 0, 0]
    assert column(mission["goal"], "count") == [0, 0, 3, 1, 9]
    assert column(mission["goal"], "breed") == [-1, -1, 0, -1, -1]
    assert column(mission["goal"], "after") == [0, 0, 0, 0, 6]
    assert marked(mission["goals_at"]) == {at("f1"): 1, at("f2"): 1, at("c3"): 2}
    assert [mission["event"][0][key] for key in ("seals", "unseals", "spawn_table")] == [1, 2, 0]


def test_what_makes_a_room_active(office, compiled):
    assert compiled(office(active=["f1"]))["active"] == 0b101
    assert compiled(office(heroes=[{"name": "sam", "at": "a2"}]))["active"] == 0b011
    assert compiled(office(infected=[{"at": "a2"}]))["active"] == 0b001
    opened = compiled(office(map=office()["map"].replace("Dr", "dr")))
    assert (opened["active"], opened["closed"]) == (0b101, 0b01)


def test_heroes(office, compiled):
    two_pistols = {"kit": ["pistol", "bat", "pistol"], "ammo": {"pistol": [255, 2]}}
    heroes = [
        {"name": "sam", "at": "c3", "stage": 2, "grapplers": 2, "xp": 7, **two_pistols},
        {"name": "cole", "at": "d3", "perks": ["Run & Gun", "redline"]},
        {"name": "victor", "at": "e3", "perks": [], "kit": ["magnum"] * 2, "ammo": {"magnum": 3}},
    ]
    source = office(heroes=heroes, xp=50, spawn_points={"A": "c3"})
    scenario, rows = load_scenario(source), compiled(source)["hero"]
    assert [rows[0][key] for key in ("at", "stage", "prone", "grapplers")] == [at("c3"), 2, 1, 2]
    assert column(rows, "xp") == [7, 50, 50]
    assert (column(rows, "perks"), column(rows, "shops")) == ([0, 257, 0], [1, 0, 0])
    assert [row["price"][PERK_NAMES.index("turbo")] for row in rows] == [30, 50, 70]  # the rulebook's example
    assert rows[2]["unarmed"] == card_data("heroes")["victor"]["unarmed"]
    assert kit(scenario, 0) == [("pistol", 255, True), ("bat", 0, True), ("pistol", 2, True)]
    assert [name for name, _, _ in kit(scenario, 1)] == card_data("heroes")["cole"]["kit"]
    assert kit(scenario, 2) == [("magnum", 3, True)] * 2


def test_the_released_perks_keep_the_numbers_that_saved_games_hold():
    assert PERK_NAMES[5:24:6] == ("kip-up", "kneecap", "kerb-stomp", "quick-draw")
    assert PERK_NAMES[:24:6] == ("redline", "dead-eye", "berserker", "blessed")


@pytest.mark.parametrize(
    ("name", "traits", "use"),
    [
        ("pistol", "quick aimed semi-auto dual-wield", "none"),
        ("rifle", "quick aimed semi-auto full-auto", "none"),
        ("shotgun", "quick aimed", "none"),
        ("grenade", "explosive", "none"),
        ("katana", "melee", "none"),
        ("crossbow", "aimed silent special", "none"),
        ("knife", "melee aimed thrown silent", "none"),
        ("spiked-ball", "quick aimed thrown silent", "none"),
        ("medpack", "", "cure"),
        ("armour", "special", "armour"),
        ("c4", "", "charge"),
        ("pheromone", "", "pheromone"),
        ("stink-bomb", "", "stink"),
    ],
)
def test_equipment(office, compiled, name, traits, use):
    heroes = [{"name": "sam", "at": "c3"}, {"name": "han", "at": "d3"}]
    card = card_data("equipment")[name]
    assert compiled(office(heroes=heroes))["gear"][load_scenario(office()).card_names.index(name)] == {
        "traits": sum(TRAITS[trait] for trait in traits.split()),
        "use": USES[use],
        "odds": {"knockdown": card.get("knockdown", 0), "kill": card.get("kill", 0)},
        "range": card.get("range", 255),
        "rounds": card.get("rounds", int(name == "grenade")),
        "amount": card.get("amount", 0),
        "users": {"crossbow": 2, "armour": 0}.get(name, 3),
    }


def test_own_cards_leave_the_built_in_ones_in_place(examples, office, compiled):
    source = tomllib.loads(examples[2])
    standard = compiled(office())
    scenario, mission, plain = load_scenario(source), compiled(source), load_scenario(office())
    assert scenario.card_names[:17] == (*plain.card_names[:16], "chainsaw")
    assert mission["gear"][2] == standard["gear"][2] | {"rounds": 6, "users": 3}
    assert mission["breed"][1] == standard["breed"][1] | {"charge": 5}
    assert mission["hero"][0]["price"][PERK_NAMES.index("berserker")] == 50
    assert [name for name, _, _ in kit(scenario, 1)] == ["chainsaw", "pistol"]
    assert mission["director_card"][scenario.plot_names.index("horde")] == {
        "window": WINDOWS["spawn"],
        "effect": EFFECTS["horde"],
        "amount": 1,
        "copies": 1,
    }
    assert scenario.find_names == (*plain.find_names, "watch", "chainsaw")
    finds = zip(scenario.find_names, mission["find"], strict=True)
    assert {name: tuple(find.values()) for name, find in finds if find["copies"]} == {
        "tobacco": (FINDS["loot"], 4, 4),
        "watch": (FINDS["loot"], 6, 1),
        "chainsaw": (FINDS["gear"], 16, 1),
        "zombie": (FINDS["infected"], 0, 5),
    }
    assert compiled(office())["gear"] == standard["gear"]


def test_new_cards_take_the_rows_of_removed_ones_when_the_table_is_full(office):
    deck = {f"loot-{number}": {"loot": 1} for number in range(23)} | {"zombie": 1}
    names = load_scenario(office(search_deck=deck)).find_names
    assert set(names) == set(deck)
    assert names.index("zombie") == load_scenario(office()).find_names.index("zombie")


def test_agents_and_roles(examples, compiled):
    source = tomllib.loads(examples[1])
    mission = compiled(source)
    assert (mission["mode"], mission["victory"]) == (MODES["agent-z"], VICTORIES["escape"])
    assert column(mission["hero"], "at") == [-1, -1]
    assert mission["role"] == [
        {"at": 0, "enters": 3, "personal_kit": 1, "director_hand": 0, "prey": 0},
        {"at": 0, "enters": 1, "personal_kit": 0, "director_hand": 5, "prey": 1},
    ]
    source["heroes"][0]["kit"] = ["medpack", "axe"]
    scenario = load_scenario(source)
    assert kit(scenario, 0) == [("medpack", 0, False), ("axe", 0, True)]
    shared = [name for name, _, personal in kit(scenario, 1) if not personal]
    assert shared == ["medpack", "c4", "pheromone", "stink-bomb", "spiked-ball"]
    assert [name for name, _, personal in kit(scenario, 1) if personal] == card_data("heroes")["han"]["kit"]


@pytest.mark.parametrize(
    ("role", "first"),
    [(None, -1), ("Prey", 1), ({"han": "prey"}, 0), ({"jack": "prey", "han": "hunter"}, 1)],
)
def test_the_role_option(examples, compiled, role, first):
    assert compiled(tomllib.loads(examples[1]), role=role)["first_role"] == first


def test_the_other_options(office, compiled):
    source = office(heroes=[{"name": "sam", "at": "c3", "xp": 5}, {"name": "kat", "at": "d3"}])
    mission = compiled(source, perks={"Kat": ["greased"]}, xp=60, turn_limit=7, directors_cut=True)
    assert [column(mission["hero"], key) for key in ("perks", "shops", "xp")] == [[0, 2], [0, 0], [60, 60]]
    assert [mission[key] for key in ("mode", "director_hand", "fatal_deaths", "turn_limit")] == [1, 6, 1, 7]
    assert column(compiled(source, perks=["redline"])["hero"], "perks") == [1, 1]
    assert compiled(source | {"mode": "director"})["fatal_deaths"] == 2
    assert source["heroes"] == [{"name": "sam", "at": "c3", "xp": 5}, {"name": "kat", "at": "d3"}]


@pytest.mark.parametrize("file", ["perks", "search", "equipment", "heroes", "infected", "director"])
def test_every_card_says_where_it_comes_from(file):
    assert {card["source"] for card in card_data(file).values()} <= {"printed", "inferred", "designed"}
