"""The entity view: it is complete, its columns are right, and the other views keep their values."""

import zlib
from functools import cache

import gymnasium as gym
import pytest

from support.facts import seen, survey, with_fields
from support.plague_positions import play, position
from support.subjects import played, same
from zwar_env import Game, observation_layout

LAYOUT = observation_layout("plague-house")
ENTITIES = LAYOUT.entities
ARSENAL = [
    {"name": "leo", "items": ["dynamite"] * 4 + ["planks"]},
    {"name": "hugo", "items": ["sledgehammer", "sledgehammer", "hammer"]},
    {"name": "dev", "items": ["rifle", "uzi", "hatchet"]},
]
GAMES = {
    "house": ("plague-house", {}),
    "cabin": ("plague-cabin", {}),
    "arsenal": ("plague-house", {"humans": ARSENAL, "everyone_searches": True, "first": "humans"}),
}
SIGNATURES = {
    ("house", "heroes", "random", "local"): "7df875ea",
    ("house", "heroes", "scripted", "local"): "e58aaa0f",
    ("house", "director", "random", "local"): "3249fc4b",
    ("house", "director", "scripted", "local"): "000ea81e",
    ("cabin", "heroes", "random", "local"): "0e5eb51b",
    ("cabin", "heroes", "scripted", "local"): "d983c8a8",
    ("cabin", "director", "random", "local"): "3f01d98f",
    ("cabin", "director", "scripted", "local"): "0df62747",
    ("arsenal", "heroes", "random", "local"): "f4588edd",
    ("arsenal", "heroes", "scripted", "local"): "82fb7083",
    ("arsenal", "director", "random", "local"): "83c09ebf",
    ("arsenal", "director", "scripted", "local"): "94d93f9a",
    ("arsenal", "heroes", "random", "board"): "54a1c77c",
    ("cabin", "director", "scripted", "flat"): "1740132b",
}
FAR = " ." * 8  # puts what follows beyond the grids


def signature(name, side, bot, view):
    mission, options = GAMES[name]
    envs = gym.make_vec("ZWar/Plague-v0", num_envs=8, scenario=mission, side=side, view=view, **options)
    envs.reset(seed=0)
    checksum = 0
    for _ in range(400):
        observations, rewards, *_ = envs.step(envs.bot_actions(bot))
        for part in (*observations.values(), rewards):
            checksum = zlib.crc32(part + 0, checksum)  # adding turns -0.0 into 0.0
    return f"{checksum:08x}"


@pytest.mark.parametrize("rollout", SIGNATURES, ids=" ".join)
def test_the_other_views_keep_their_values(rollout):
    assert signature(*rollout) == SIGNATURES[rollout]


def test_the_features_keep_their_names_and_the_actions_their_rows():
    described = LAYOUT.features, LAYOUT.blocks, LAYOUT.scores, LAYOUT.planes, LAYOUT.plane_highs
    assert f"{zlib.crc32(repr(described).encode()):08x}" == "10fb030f"


def read(game, seat=None):
    return ENTITIES.read(seen(game, seat)["observation"])


def picked(row, names):
    return tuple(row[name] for name in names.split())


def item(game, name):
    return game.scenario.names["item"].index(name)


@cache
def positions():
    """From play, the first of each kind; and a removal, which is rare, often enough to be tried."""
    found = {}
    for name, (mission, options) in GAMES.items():
        for seed in range(3):
            for step, game in enumerate(played(Game(mission, seed, **options), seed, 0.4)):
                if step % 9 == 0 or game.decision not in ("human", "zombie", "item", "place"):
                    state = game._fields()
                    traits = [state[field] > 0 for field in ("begun", "breached", "visited", "foothold")]
                    traits += [state["recent"] > 0, any(human["aboard"] for human in state["human"])]
                    found.setdefault((name == "cabin", game.decision, *traits), game.clone())
    return [*found.values(), *[play(position("B AD.", barricades=["b1 E"]), "unbarricade E")] * 6]


def test_a_change_of_any_public_field_is_seen():
    visible, unseen = survey(positions(), secrets=("head.seed", "head.rolled", "head.seat_tally"))
    fields = """active barred breach breached cards charging deck declined doubled erecting foothold hand
        head.decision head.tally head.turn human.aimed human.ap human.ended human.fate human.held human.job
        human.lives human.rerolled human.sacrificed human.searched human.stopped human.tool item opened
        pending played ready recent removing result sheet switched target to_place trail tried_car visited
        worked zombie.ap zombie_limit"""
    assert visible == set(fields.split())
    # Only as work with no builder, or a builder with no work, and the next test shows that play has neither.
    assert unseen == {"erecting", "removing", "human.job"}


def test_all_work_on_barricades_is_in_its_builders_rows():
    works = 0
    for seed in range(3):
        for game in played(Game("plague-cabin", seed), seed, 0.3):
            if "AP " not in "".join(game.snapshot()["status"]):
                assert not any(human["job"] for human in game._fields()["human"])
                continue
            state, humans = game._fields(), read(game)["humans"]
            assert [bool(row["job"]) for row in humans] == [bool(human["job"]) for human in state["human"]]
            for work in ("erecting", "removing"):
                assert {row["work_done"] for row in humans if work in row["job"]} == set(state[work]) - {0}
            works += 1
    assert works > 20


def test_every_column_keeps_its_range_in_rare_positions():
    for game in positions():
        view = seen(game)["observation"]
        assert ((ENTITIES.low <= view) & (view <= ENTITIES.high)).all()


def test_only_the_director_sees_the_hand_and_nobody_the_dice():
    one, other = (
        position("A . Z", first="zombies", hand=[held], zombie_deck={left: 1})
        for held, left in (("lurch", "dread"), ("dread", "lurch"))
    )
    assert same(seen(one, "al"), seen(other, "al"))
    assert [row["effect"] for row in read(one)["cards"] if row["held"]] == ["lurch"]
    state = one._fields()
    state["head"]["seed"] += 1
    assert same(seen(one), seen(with_fields(one, state)))


def test_figures_beyond_the_grids_have_their_squares():
    view = read(position(f"A{FAR} B .", f".{FAR} R Z", bo={"lives": 2}))
    assert picked(view["humans"][1], "fate dx dy lives ap") == ("living", 9, 0, 2, 3)
    zombies = [picked(row, "kind dx dy distance") for row in view["zombies"][:3]]
    assert zombies == [("recently_dead", 9, 1, 10), ("zombie", 10, 1, 11), ("none", 0, 0, 0)]
    assert picked(view["humans"][1], "swarm wound_odds") == (2, 50)
    assert picked(view["game"][0], "zombies nearest_zombie") == (2, 10)


def test_barricades_and_work_beyond_the_grids_are_seen():
    game = position(f"A{FAR}D.D.DBD.", barricades=["j1 E", "k1 E", "k1 E"], bo={"items": ["hammer"]})
    view = read(play(game, "activate bo, barricade E, with hammer, activate al"))
    assert view["barricades"][0] == {"barricaded": ["1", "2"], "doubled": ["2"]}
    job = picked(view["humans"][1], "job job_side tool work_done")
    assert job == (["erecting", "worked"], "E", f"item_{item(game, 'hammer')}", 1)
    assert read(play(game, "end, end, end"))["humans"][1]["job"] == ["erecting"]  # in the next turn


def test_a_helper_names_the_leader_and_a_side_its_work():
    game = play(position("B AD. .", ". .|. ."), "barricade E, activate bo, help al")
    assert picked(read(game)["humans"][1], "job leader") == (["erecting", "helping", "worked"], "hero_0")
    east = read(play(game, "activate al"))["directions"][1]
    assert picked(east, "gate erecting ap_to_erect") == ("open", 2, 5)
    assert picked(read(position("ADZ Z"))["directions"][1], "status mass ap_to_erect") == (["zombie"], 2, 9)


def test_destroyed_walls_beyond_the_grids_are_listed_nearest_first():
    game = position(f"A{FAR}|B|.", bo={"items": ["sledgehammer"]}, dice=[6, 6])
    view = read(play(game, "activate bo, breach E, breach W"))
    walls = [tuple(row.values()) for row in view["destroyed_walls"][:3]]
    assert walls == [("west", 9, 0), ("west", 10, 0), ("none", 0, 0)]


def test_of_many_destroyed_walls_the_nearest_twenty_are_listed():
    game = position("A" + "|." * 40, al={"items": ["knife"]})
    state = game._fields()
    state["breached"], state["breach"][1][0] = 1, (1 << 41) - 2
    view = read(with_fields(game, state))
    assert [row["dx"] for row in view["destroyed_walls"]] == list(range(7, 27))
    assert sum(row["kind"] == "destroyed wall" for row in view["edge_west"]) == 6


def test_each_attack_on_offer_has_the_odds_of_its_best_weapon():
    game = position("Z A . . Z . . Z", al={"items": ["axe", "pistol"]})
    assert [row["kill_odds"] for row in read(game)["zombies"][:3]] == [50, 33, 0]
    view = read(play(game, "aim"))
    assert [row["kill_odds"] for row in view["zombies"][:3]] == [50, 50, 0]
    columns = "use range traits success_odds push_odds oops_odds"
    assert picked(view["items"][item(game, "pistol")], columns) == ("weapon", 4, ["small", "gun"], 50, 17, 17)
    assert picked(view["items"][0], "success_odds push_odds") == (3, 17)


def test_what_is_pending_is_seen():
    game = play(position("Z A Z", al={"items": ["axe"]}), "attack c1")
    assert read(game)["game"][0]["pending"] == "attack"
    assert [row["status"] for row in read(game)["zombies"][:2]] == [[], ["targeted"]]
    keys = {"al": {"items": ["dynamite"]}, "card": {"preferred": "dynamite"}, "dice": [1]}
    game = play(position("A . . Z Z", **keys), "throw")
    assert [row["stake"] for row in read(game)["squares"][84:89]] == [0, 0, 1, 2, 2]
    waiting = picked(read(play(game, "target d1"))["game"][0], "pending item rolled radius target_dx")
    assert waiting == ("throw", f"item_{item(game, 'dynamite')}", "oops", 1, 3)


def test_a_carried_human_and_the_trail_are_seen():
    view = read(play(position("B A . .", bo={"lives": 0}), "lift bo, move E"))
    assert picked(view["humans"][1], "status dx wound_odds") == (["carried"], 0, 100)
    assert [row["dx"] for row in view["trail"] if row["visited"]] == [-2, -1, 0]


def test_the_car_is_seen():
    game = position("Z . A c .", car_doors=["c1", "e1"], al={"items": ["keys"]})
    view = read(play(game, "board"))
    assert view["humans"][0]["status"] == ["active", "aboard"]
    assert picked(view["game"][0], "aboard start_odds") == (1, 50)
    assert [row["dx"] for row in view["car_doors"] if row["present"]] == [-1, 1]


def test_a_square_for_a_new_zombie_has_its_route_to_the_humans():
    game = position("A" + " ." * 17, ". " * 17 + ".", first="zombies", opening=1, dice=[2])
    view = read(game)
    stakes = {
        game.action_name(action): view[row.table][row.row]["stake"]
        for action in game.legal_actions()
        if (row := ENTITIES.pointers[action])
    }
    assert stakes == {f"place {letter}1": steps for steps, letter in enumerate("ghijkl", 6)}
    assert picked(view["game"][0], "decision sheet to_place") == ("place", "2", 1)


def test_the_parts_of_a_large_sheet_are_told_apart():
    game = position("A" + " ." * 59, ". " * 59 + ".", first="zombies", opening=1, dice=[3])
    parts = [picked(row, "dx distance") for row in read(game)["parts"] if row["offered"]]
    assert parts == [(-5, 40), (5, 50)]
    assert [read(play(game.clone(), move))["game"][0]["part"] for move in game.legal_moves()] == ["0", "1"]
