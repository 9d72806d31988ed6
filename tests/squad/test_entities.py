"""The entity view: it is complete, its columns hold what they say, and the other views keep their values."""

import gymnasium as gym
import pytest

from support.facts import seen, survey, with_fields
from support.signatures import rollout_signature
from support.squad_positions import play, position, rest, scenario, zombie_turn
from support.subjects import played, same
from zwar_env import Game

SIGNATURES = {
    ("squad-breakout", "random", "local"): "4714f31d",
    ("squad-breakout", "scripted", "local"): "7066fea8",
    ("squad-last-stand", "random", "local"): "79fb9e3f",
    ("squad-last-stand", "scripted", "local"): "02f163e9",
    ("squad-alley", "random", "local"): "af04f5cc",
    ("squad-alley", "scripted", "local"): "38e0e54e",
    ("squad-breakout", "random", "board"): "864e80a5",
    ("squad-last-stand", "scripted", "board"): "ac85e139",
}
SEEN = {
    *(
        "head.seat",
        "head.decision",
        "head.turn",
        "phase",
        "second_turn",
        "shut",
        "searched",
        "finds",
        "queued",
    ),
    *("to_spawn", "unactivated", "passed", "active", "pace", "points", "attacked", "struggled", "subject"),
    *("spread_dice", "spread_modifier", "spread_from", "unmoved", "actor", "moved", "plan", "toward"),
    *(
        f"character.{name}"
        for name in ("facing", "wounds", "ammo", "readied", "locker", "covering", "carried")
    ),
    *(f"zombie.{name}" for name in ("kind", "hits", "stunned")),
}
CHANCE = ("head.seed", "head.rolled")
MELEE = """
    ? . .|. . . .
    + + + + + + + +
    A B . z . R .
    + + + + + + + +
    . C .d. T L x
"""


def tables(game, seat=None):
    return game.level.ruleset.layout.entities.read(seen(game, seat)["observation"])


def some(row, *columns):
    return tuple(row[column] for column in columns)


def row_of(game, move):
    """The row at which a move's id points."""
    pointer = game.level.ruleset.layout.entities.pointers[game.action_ids(move)[0]]
    return tables(game)[pointer.table][pointer.row]


def signature(mission, bot, view):
    envs = gym.make_vec("ZWar/Squad-v0", num_envs=16, scenario=mission, view=view)
    return rollout_signature(envs, bot, 400)


@pytest.mark.parametrize("rollout", SIGNATURES, ids=" ".join)
def test_the_other_views_keep_their_signatures(rollout):
    assert signature(*rollout) == SIGNATURES[rollout]


def positions(seeds, each):
    """Up to `each` of every decision, from a crowded fight that has them all."""
    source = scenario(
        MELEE,
        ann={"kit": ["grenade", "smg"]},
        bob={"kit": ["smg", "spear"]},
        survivors=2,
        pogs={"walker": 4, "runner": 2, "brute": 2, "bloater": 1},
        spawn={"points": ["a2", "b3", "g1"], "count": 3},
        search={"squares": ["a1", "a3", "b1"], "finds": {"ammo": 3, "rifle": 2}},
    )
    found = {}
    for seed in seeds:
        for game in played(Game(source, seed), seed, whims=0.7):
            found.setdefault((game.decision, seed % each), game.clone())
    return list(found.values())


def test_every_field_that_bears_on_play_is_seen():
    """The fields that can only change together are left to the tests below."""
    games = positions(range(30), 3)
    assert {game.decision for game in games} == set(games[0].level.ruleset.decisions)
    visible, unseen = survey(games, CHANCE, tries=4, seed=0)
    assert (visible, unseen) == (SEEN, set())


def test_the_dice_to_come_are_not_seen():
    game = Game("squad-breakout", 0)
    fields = game._fields()
    fields["head"]["seed"] += 1
    fields["head"]["rolled"] = [rolled + 1 for rolled in fields["head"]["rolled"]]
    assert same(seen(game), seen(with_fields(game, fields)))


def test_an_attack_points_at_its_odds():
    game = position("A B z . T", "activate ann", "walk", stunned=["e1"], ann={"kit": ["smg"]})
    assert game.move_details()["fire c1"].text.startswith("needs 6;")
    near, far = row_of(game, "fire c1"), tables(game)["zombies"][1]
    assert some(near, "dx", "range", "sight", "faces", "endangers") == (2, 2, "in front", 7, "character 1")
    assert some(far, "kind", "hits_left", "stunned", "faces") == ("type 2", 3, 1, 7)
    assert some(tables(game)["game"][0], "pace", "points", "modifier", "target") == ("walking", 4, 1, 2)


def test_a_movement_action_points_at_its_cost_and_gain():
    game = position(".DA r . x", "run")
    assert some(row_of(game, "move E"), "free", "cost", "gain", "faced") == (1, 3, 2, 1)
    assert some(row_of(game, "face W"), "turn_cost", "turn_gain", "door") == (3, -1, "closed")
    assert row_of(play(game, "open W"), "close W")["door"] == "open"
    assert row_of(position("A . z", "walk"), "move E")["zone"] == 1


def test_a_lock_shows_its_zombie_and_the_odds_of_breaking_it():
    game = position("A z", "stay", ann={"locked": True})
    assert some(row_of(game, "break"), "locked", "break_faces") == (1, 6)
    assert tables(game)["zombies"][0]["locking"] == ["character 0"]


def test_a_throw_moves_the_focus_and_points_at_its_odds():
    game = position("A . . . . . . z .", "stay", ann={"kit": ["grenade"]})
    game.step(game.level.ruleset.layout.actions["throw"][1])
    view = tables(game)
    assert some(view["game"][0], "throw_side", "x") == ("E", 4)
    assert (view["characters"][0]["dx"], *some(view["zombies"][0], "dx", "range")) == (-4, 3, 7)
    assert [row_of(game, f"target {square}")["faces"] for square in ("b1", "h1", "i1")] == [12, 6, 4]
    assert sum(row["faces"] > 0 for row in view["throws"]) == len(game.legal_actions())


def test_spread_fire_shows_its_dice_and_its_last_target():
    game = position("A . z z . z", "walk", "spread c1", dice=[12], ann={"kit": ["smg"]})
    columns = "spread_dice", "spread_modifier", "spread_dx", "spread_killed"
    assert some(tables(game)["game"][0], *columns) == (3, 1, 2, 1)
    assert [row_of(game, f"spread {square}")["spread_cost"] for square in ("d1", "f1")] == [0, 2]


def test_a_zombies_next_step_shows_at_a_tie_and_to_a_covering_character():
    game = zombie_turn("A . . z . . B")
    assert [row_of(game, f"chase {name}")["chase_step"] for name in ("ann", "bob")] == ["W", "E"]
    game = rest(position("A . . . R"))
    assert some(tables(game)["game"][0], "decision", "zombie_step") == ("cover", "W")
    assert some(row_of(play(game, "pass"), "fire d1"), "turn", "moves") == (["active"], 2)


def test_passing_gear_shows_who_receives_it():
    game = position("A B", "activate ann", "walk", "give bob")
    assert [row["role"] for row in tables(game)["characters"][:2]] == ["active", "receiving"]
    assert some(row_of(game, "gear pistol"), "carried", "readied", "hit", "rate_of_fire") == (1, 1, 3, 2)


def test_what_lies_beyond_the_view_is_seen():
    """Each pair differs in a door, a searched square or a face-down POG, twenty squares away."""
    picture = "A" + " ." * 19 + "D." * 9 + " ? ."
    game = position(picture, search={"squares": ["b1", "t1"], "finds": {"ammo": 2}})
    assert tables(game)["search_squares"][1] == {"unsearched": 1, "dx": 19, "dy": 0}
    assert [len(row["closed"]) for row in tables(game)["doors"][:3]] == [7, 2, 0]
    for change in ({"shut": 0b011111111}, {"searched": 2}):
        assert not same(seen(game), seen(with_fields(game, game._fields() | change)))
    assert not same(seen(position(picture)), seen(position(picture.replace("? .", ". ?"))))


def test_where_each_figure_stands_and_whether_it_is_face_down_is_seen():
    pictures = "A B .|z .", "A . B|z .", "A B .|. z", "A B .|? .", "A B .|. .", ". A B|z ."
    views = {seen(position(picture), "ann")["observation"].tobytes() for picture in pictures}
    assert len(views) == len(pictures)


def test_a_pog_shows_only_what_it_may_be():
    view = tables(position("A R z|?", pogs={"walker": 3, "runner": 1, "brute": 2}))
    assert some(view["zombies"][2], "kind", "moves", "hits_left", "sight") == ("face down", 1, 0, "none")
    assert [row["unseen"] for row in view["pogs"][:4]] == [2, 0, 2, 0]
    assert some(view["zombie_types"][1], "move", "initiative") == (3, 2)


def test_an_escape_and_a_death_differ():
    columns = "needed", "spare"
    escaped = position("B C A x", "activate ann", "walk", "move E", survivors=2)
    keys = {"survivors": 2, "ann": {"health": 1}, "spawn": {"points": ["c1"], "rounds": [1]}}
    dead = zombie_turn("B C A x", **keys)
    assert [some(tables(game)["game"][0], *columns) for game in (escaped, dead)] == [(1, 1), (2, 0)]
    assert [tables(game)["characters"][0]["standing"] for game in (escaped, dead)] == [0, 0]


def test_the_empty_rows_are_last_in_a_game_that_is_over():
    game = position(
        "A B z|. z", "activate ann", "stay", "fire c1", dice=[12, 2], bob={"health": 1}, survivors=2
    )
    features = dict(zip(game.level.ruleset.layout.features, game.observe()["features"], strict=True))
    assert (game.result, features["zombies.0.near"], features["zombies.1.near"]) == ("infected", 0, 0.5)
    assert [row["kind"] for row in tables(game)["zombies"][:2]] == ["type 0", "none"]
