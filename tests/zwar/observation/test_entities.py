"""The entity view: its values in small positions, and that it holds every public fact."""

from pathlib import Path

import numpy as np
import pytest
import torch

import zwar_env
from support.facts import seen, survey
from support.positions import play, position
from support.random_games import MODES, kitchen_sink, states
from support.subjects import same
from support.versus_positions import directed, duel
from zwar_env import Game

LAYOUT = zwar_env.observation_layout()
ENTITIES = LAYOUT.entities
PAGE = (Path(__file__).parents[3] / "docs" / "entities.md").read_text(encoding="utf-8")
LANE = "J . . . H . ."
SECRETS = ("seed", "plain_rolls", "keyed_rolls", "stream", "stream_key")
# What may show only later, by the page's words for it.
LEFT_OUT = {
    "The facing of a prone infected": ("unit.facing",),
    "Which line of a rule": (
        *(
            "frame.step",
            "frame.target",
            "frame.hero",
            "frame.verb",
            "frame.count",
            "frame.square",
            "frame.value",
            "revealing",
        ),
        *("shot.aimed", "shot.odds.kill", "shot.odds.knockdown"),
    ),
    "Values that play cannot reach": ("acting.seen_by", "acting.aim_card", "hero.power_uses", "owed_shots"),
}


def read(game, seat=None):
    return ENTITIES.read(seen(game, seat)["observation"])


def pointed(game, move):
    """The row that a move's id points at."""
    (action,) = [action for action in game.legal_actions() if game.action_name(action) == move]
    table, row = ENTITIES.pointers[action]
    return read(game)[table][row]


def crowded_positions():
    """The first of each kind of decision in each of some games, which have no more items than rows."""
    for mode in MODES:
        for seed in range(3):
            source, kinds = kitchen_sink(seed, mode).source, set()
            for game in states(Game(source | {"items": source["items"][:1]}, seed), seed, 250):
                if game.decision not in kinds and read(game)["items"][-1]["kind"] == "none":
                    kinds.add(game.decision)
                    yield game.clone()


def test_no_public_fact_shows_only_later_unless_the_page_says_why():
    visible, unseen = survey(list(crowded_positions()), SECRETS, tries=1)
    assert unseen - {name for names in LEFT_OUT.values() for name in names} == set()
    assert [words for words in LEFT_OUT if words not in PAGE] == []
    assert visible >= {
        *("closed", "sealed", "active", "searched", "events_done", "finds_left", "last_noise", "spawn_table"),
        *("card.at", "card.rounds", "card.used", "card.fired", "hero.perks", "hero.power_uses", "hero.xp"),
        *("hero.extra_ap", "unit.breed", "unit.facing", "unit.provoked", "acting.seen_by", "order", "turn"),
    }


FAR = "S" + " ." * 20


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ((f"{FAR} < .", {}), (f"{FAR} . <", {})),
        ((f"{FAR} <", {}), (f"{FAR} z", {})),
        ((f"{FAR} K .", {}), (f"{FAR} . K", {})),
        ((f"{FAR} K", {}), (f"{FAR} K", {"kat": {"grapplers": 1}})),
        (
            (f"{FAR} K", {"kat": {"kit": ["pistol", "axe"]}}),
            (f"{FAR} K", {"kat": {"kit": ["pistol", "bat"]}}),
        ),
        ((f"{FAR} K", {"kat": {"perks": ["dodgy"]}}), (f"{FAR} K", {"kat": {"perks": ["fence"]}})),
        ((FAR, {"items": [{"at": "t1", "card": "axe"}]}), (FAR, {"items": [{"at": "u1", "card": "axe"}]})),
        ((FAR, {"turn_limit": 300}), (FAR, {"turn_limit": 400})),
        ((f"{FAR} <", {}), (f"{FAR} <", {"infected_cards": {"zombie": {"bite": 1}}})),
    ],
)
def test_facts_far_from_the_focus_are_seen(one, other):
    views = [seen(position(drawing, **dict(keys)), "sam") for drawing, keys in (one, other)]
    assert not same(*views)


def test_a_hidden_card_shows_to_its_holder_alone():
    games = [directed("S . . <", hand=[card]) for card in Game("hold-out", 0).scenario.plot_names[:2]]
    assert same(*(seen(game, "sam") for game in games))
    assert not same(*(seen(game, "director") for game in games))


@pytest.mark.parametrize("mode", MODES)
def test_the_odds_of_each_attack_on_offer_are_the_rules_own(mode):
    checked = 0
    for seed in range(3):
        source = kitchen_sink(seed, mode).source
        plain = [
            {key: value for key, value in hero.items() if key not in ("perks", "xp")}
            for hero in source["heroes"]
        ]
        for game in states(Game(source | {"heroes": plain}, seed), seed, 60):
            slots, details = read(game)["slots"], game.move_details()
            for verb in ("fire", "aim", "volley", "melee"):
                for row, action in enumerate(LAYOUT.actions[verb]):
                    if action not in game.legal_actions():
                        assert slots[row][verb] == 0
                    elif slots[row]["figure"] == "breed-0":
                        assert slots[row][verb] == pytest.approx(
                            100 * details[game.action_name(action)].odds["kill"], abs=0.5
                        )
                        checked += 1
    assert checked > 20


def test_an_agent_sees_the_attack_to_react_to():
    pending = read(duel(LANE, "fire e1"))["pending"][0]
    assert [pending[name] for name in ("verb", "dice", "chance", "percent")] == ["fire", 1, 3, 38]
    pending = read(duel(LANE, "throw d1", jack={"kit": ["grenade"]}))["pending"][0]
    assert [pending[name] for name in ("verb", "square", "dx", "dy")] == ["throw", 1, -1, 0]


def test_an_agent_sees_which_steps_the_rival_sees_and_covers():
    drawing = ". . . . .\nJ . . H .\n. . . . ."
    assert pointed(duel(drawing, "end"), "move E")["watched"] == "seen"  # its own figure hides nothing
    assert pointed(duel(drawing, "alert E"), "move N")["watched"] == "covered"
    assert pointed(duel(drawing, "alert W"), "move N")["watched"] == "seen"
    assert read(duel("J . < H .", "alert E"))["game"][0]["watched"] == "unseen"


def test_a_step_shows_what_is_near_its_end():
    game = play(position("K . . S . . . <"), "activate sam")
    east, west = pointed(game, "move E"), pointed(game, "move W")
    assert (east["way"], east["infected_distance"], east["hero_distance"]) == ("free", 3, 4)
    assert (west["infected_distance"], west["hero_distance"]) == (5, 2)
    assert read(game)["directions"][0]["way"] == "blocked"


def test_each_hero_shows_the_infected_near_them():
    for game in states(Game("lockdown", 0), 0, 300):
        tables = read(game)
        infected = [row for row in tables["slots"] if row["figure"].startswith("breed")]
        for hero in (row for row in tables["heroes"] if row["status"] == "in-play"):
            gaps = [
                max(abs(row["dx"] - hero["dx"]), abs(row["dy"] - hero["dy"]))
                for row in infected
                if row["floors_away"] == hero["floors_away"]
            ]
            assert hero["infected_very_near"] == sum(gap <= 2 for gap in gaps)
            assert hero["infected_near"] == sum(gap <= 6 for gap in gaps)


def test_a_hero_sees_who_trails_and_who_carries():
    game, carriers = Game("lockdown", 0), set()
    while game.result is None and game.turn < 12:
        tables = read(game)
        own, *others = heroes = tables["heroes"]
        if tables["game"][0]["lead_goal"] != "none" and all(row["status"] == "in-play" for row in heroes):
            behind = [row["goal_distance"] - own["goal_distance"] for row in others]
            assert [row["behind"] for row in others] == behind
            assert tables["game"][0]["lag"] == max(0, *behind)
        carriers.add((tables["goals"][0]["progress"], sum(row["carries"] for row in heroes)))
        game.step(game.bot_action())
    assert carriers - {("done", 0)} == {("open", 0), ("done", 1)}


@pytest.mark.parametrize(
    ("drawing", "counted"),
    [
        ("S . . <", {"due"}),
        ("S . . z", {"due_if_standing"}),
        ("S . . . . . . <", {"due_if_faster", "due_later"}),
        ("S" + " ." * 20 + " <", set()),
    ],
)
def test_the_director_sees_which_infected_would_reach_a_hero(drawing, counted):
    game = directed(drawing, hand=["blackout"])
    assert game.decision == "director-card"
    assert {name for name, value in read(game)["heroes"][0].items() if name[:3] == "due" and value} == counted


def test_a_place_for_an_infected_shows_the_steps_to_a_hero_and_whether_it_is_ahead():
    offers = []
    for game in states(Game("inbound", 0), 0, 1500):
        if game.decision == "place":
            tables = read(game)
            heroes = [row for row in tables["heroes"] if row["status"] == "in-play"]
            for action in set(game.legal_actions()) & set(LAYOUT.actions["square"]):
                row = ENTITIES.pointers[action].row
                gap = min(max(abs(row % 13 - 6 - h["dx"]), abs(row // 13 - 6 - h["dy"])) for h in heroes)
                offers.append((tables["squares"][row]["offer"], gap))
    assert all(abs(offer) - 1 >= gap for offer, gap in offers)
    assert any(abs(offer) - 1 > gap for offer, gap in offers)  # round a wall
    assert {offer > 0 for offer, _ in offers} == {True, False}


def test_a_grenades_square_counts_the_infected_in_its_blast():
    game = position("S . . < < .", sam={"kit": ["grenade"]})
    assert [pointed(game, f"throw {square}")["offer"] - 1 for square in ("c1", "d1", "f1")] == [1, 2, 1]


def test_the_squares_agree_with_the_planes():
    for game in states(Game("lockdown", 0), 0, 150):
        planes = dict(zip(LAYOUT.planes, game.observe()["observation"], strict=True))
        ground = ENTITIES.split(seen(game)["observation"])["squares"][:, 0].reshape(13, 13)
        shut = [(planes[f"wall_{side}"] > 0) | (planes[f"door_{side}"] >= 3) for side in ("north", "west")]
        marks = [planes[name] > 0 for name in ("spawn_point", "door_north", "door_west", "stairs")]
        assert (
            ground == sum(plane << bit for bit, plane in enumerate([planes["ground"], *shut, *marks]))
        ).all()


def test_items_are_nearest_first_and_the_furthest_is_left_out():
    items = [{"at": f"{column}1", "card": "axe"} for column in "hcfbgde"]
    assert [row["dx"] for row in read(position(FAR, items=items))["items"]] == [1, 2, 3, 4, 5, 6]


def test_a_large_count_has_a_column_for_its_hundreds():
    game = position("S . .", turn_limit=999, sam={"ammo": {"pistol": 250}})
    assert (read(game)["game"][0]["turns_left"], read(game)["heroes"][0]["rounds"]) == (998, 250)
    view = dict(zip(ENTITIES.names, seen(game)["observation"], strict=True))
    assert (view["game.turns_left"], view["game.turns_left_hundreds"]) == (98, 9)


def test_split_serves_batches_and_tensors_and_refuses_another_view():
    batch = np.stack([seen(Game("supply-run", seed))["observation"] for seed in range(3)])
    assert ENTITIES.split(torch.as_tensor(batch))["slots"].shape == (3, 32, ENTITIES.tables["slots"].width)
    assert np.shares_memory(ENTITIES.split(batch)["heroes"], batch)
    with pytest.raises(ValueError, match="the entity view has"):
        ENTITIES.split(Game("supply-run", 0).observe()["features"])
    with pytest.raises(KeyError, match="did you mean 'distance'"):
        ENTITIES.tables["slots"].index("distanse")
