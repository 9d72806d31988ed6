"""The entity view holds every fact with its right value, and the other views keep theirs."""

import gymnasium as gym
import pytest

from support.facts import seen, survey, with_fields
from support.signatures import rollout_signature
from support.skirmish_positions import acting, begun, needs, play, shambling
from support.subjects import played, same
from zwar_env import Game
from zwar_env.skirmish.ruleset import RULESET

SIGNATURES = {
    ("skirmish-street", "heroes", "random", "local"): "9f6b2732",
    ("skirmish-street", "heroes", "scripted", "local"): "65b5f9b8",
    ("skirmish-street", "heroes", "scripted", "board"): "02af02ca",
    ("skirmish-street", "director", "random", "local"): "578df296",
    ("skirmish-street", "director", "scripted", "local"): "5892a7c3",
    ("skirmish-street", "director", "scripted", "flat"): "c9453353",
    ("skirmish-rivals", "agent", "random", "local"): "bfefc590",
    ("skirmish-rivals", "agent", "scripted", "local"): "7851bd9e",
    ("skirmish-rivals", "agent", "scripted", "board"): "699b3c76",
}


def signature(scenario, side, bot, view):
    envs = gym.make_vec("ZWar/Skirmish-v0", num_envs=16, scenario=scenario, side=side, view=view, shaping=1.0)
    return rollout_signature(envs, bot, 500 if view == "local" else 60)


@pytest.mark.parametrize("rollout", SIGNATURES, ids=" ".join)
def test_the_signature_is_unchanged(rollout):
    assert signature(*rollout) == SIGNATURES[rollout]


def tables(game, seat=None):
    return RULESET.layout.entities.read(seen(game, seat)["observation"])


def has(row, **wanted):
    assert {name: row[name] for name in wanted} == wanted


def at_a_window():
    return play(shambling(zombies=["c1"], marks={"c1 W": "W"}), "climb W")


def laying_a_template():
    zombies = ["e1", "e2", "e3"]
    return play(acting({"at": "a2", "missile": "shotgun"}, zombies, size=(8, 3), friends=["f1"]), "fire e2")


def noisy():
    return play(acting(zombies=["t1"]), *["noise", "walk E", "pass"] * 6)


def struck(verb, *dice):
    game = acting({"hand": "sword"}, rivals=[{"at": "b1", "hand": "tonfa"}], dice=[1, *dice])
    return play(game, f"{verb} b1")


CHANCE = ("head.seed", "head.rolled")
# A change of one of these alone is no valid state. The tests below cover them.
JOINT = {"figure.at", "columns", "rows", "occupied", "figure.status", "side", "figure.seat"}
JOINT |= {"phase", "head.seat", "supplies"}
# As the result, the mask and the counts.
REPORTED = {"head.cause", "head.payoff", "head.legal", "head.tally", "head.seat_tally"}


def test_a_change_of_any_field_shows_at_once():
    rare = [at_a_window(), laying_a_template(), struck("melee"), noisy()] * 3
    positions = [with_fields(game.level.game(), game._fields()) for game in rare]  # without their fixed dice
    for seed, mission in enumerate(["skirmish-street", "skirmish-rivals"] * 2):
        firsts = {}
        for step, game in enumerate(played(Game(mission, seed), seed)):
            if step > 40 and game.decision not in firsts:
                firsts[game.decision] = game.clone()
        positions += firsts.values()
    assert {game.decision for game in positions} == set(RULESET.decisions)
    visible, unseen = survey(positions, (*CHANCE, "head.seat_tally"))
    fields = positions[0]._fields()
    names = {name for name in fields if name not in ("head", "now", "figure", "waiting")}
    names |= {f"{name}.{member}" for name in ("head", "now") for member in fields[name]}
    names |= {f"figure.{member}" for member in fields["figure"][0]}
    assert names - visible - {*CHANCE} == JOINT | REPORTED
    assert unseen <= {"figure.hand", "caught"}  # docs/skirmish.md lists them, with the reasons


def test_every_figure_has_its_place_side_and_facing():
    zombies = [{"at": "t1", "kind": "rager", "facing": "SW", "prone": True}, "c3"]
    game = acting(
        {"at": "b2"}, zombies, friends=[{"at": "a1", "facing": "N"}], marks={"a1": "2"}, size=(20, 3)
    )
    figures = tables(game)["figures"]
    has(figures[0], kind="friend", dx=0, dy=0, facing="E", state=["acted", "active"])
    has(figures[1], kind="friend", dx=-1, dy=-1, storey=2, facing="N", state=[])
    has(figures[2], kind="enemy-rager", dx=18, dy=-1, distance=18, facing="SW", state=["prone"])
    has(figures[3], kind="enemy-zed", dx=1, dy=1, state=["contact"])
    has(figures[4], kind="none")
    has(tables(game)["game"][0], x=1, y=1, focus="0", own_phase=1, role="survivors")
    has(tables(game, "director")["game"][0], x=19, y=0, focus="none", own_phase=0, role="director")
    has(tables(game, "director")["figures"][2], kind="own-rager", dx=0)


def test_a_casualty_leaves_empty_rows_and_its_points():
    game = acting(
        {"missile": "pistol"}, rivals=[{"at": "h1", "missile": "lmg", "grenades": 2}, "t1"], dice=[1, 20]
    )
    has(
        tables(game)["survivors"][1],
        level="regular",
        missile="lmg",
        template=4,
        missile_damage=84,
        points=115,
    )
    view = RULESET.layout.entities.split(seen(play(game, "fire h1"))["observation"])
    assert not view["figures"][1].any()
    assert not view["survivors"][1].any()
    assert [tables(game, seat)["game"][0]["lead"] for seat in ("red", "blue")] == [115, -115]


def test_a_lead_of_any_size_is_exact():
    game = begun(rivals=["t1"])
    game = with_fields(game, game._fields() | {"score": [0, 54_321]})
    has(tables(game)["game"][0], lead=-4321, lead_ten_thousands=-5)


def test_the_odds_of_each_attack_are_those_of_the_move():
    ann = {"missile": "crossbow", "grenades": 1, "hand": "sword", "level": "veteran", "damage": 1}
    game = play(acting(ann, [{"at": "b1", "prone": True}, {"at": "h1", "pace": "moving"}]), "aim")
    near, far = tables(game)["figures"][1:3]
    has(near, fire=needs(game, "fire b1"), throw=needs(game, "throw b1"), melee=needs(game, "melee b1"))
    has(far, fire=13 - 4 + 2 - 4, throw=needs(game, "throw h1"), melee=0, sight="open")
    has(tables(game)["game"][0], spot=13 + 2, first_aid=14, aim=1, spent=1)


def test_a_target_or_a_direction_shows_that_turning_to_it_costs_ap():
    game = play(acting({"at": "c1", "missile": "pistol"}, ["a1", "h1"]), "turn W")
    view = tables(game)
    assert [row["state"] for row in view["figures"][1:3]] == [[], ["turning"]]
    assert [game.move_details()[move].cost for move in ("fire a1", "fire h1")] == [1, 2]
    has(view["directions"][1], ahead=-2, hazards=["turning"])
    has(view["directions"][3], ahead=2, hazards=["beside-enemy"])


def test_it_shows_who_has_spotted_whom():
    game = acting(zombies=["s1", "t1"], marks={"s1": "s"}, friends=["b1"], dice=[1])
    has(tables(game)["figures"][2], sight="soft-unspotted", spotted_by_0=[])
    has(tables(play(game, "spot s1"))["figures"][2], sight="soft", spotted_by_0=["0"])
    figures = tables(play(game, "end", "activate bob"))["figures"]
    has(figures[2], sight="soft-unspotted", spotted_by_0=["0"])
    has(figures[3], spotted_by_0=[])


def test_every_zombie_of_a_full_board_can_have_heard_a_survivor():
    zombies = [f"{column}{row}" for column in "mnopqrst" for row in range(1, 5)][1:]
    view = tables(play(acting(zombies=zombies, size=(20, 4)), "noise"))
    ann = view["figures"][0] | view["survivors"][0]
    heard = [int(row) for first in range(0, 32, 7) for row in ann[f"spotted_by_{first}"]]
    assert heard == list(range(1, 32))


def test_a_defender_sees_a_punch_from_a_blow():
    blow, punch = (tables(struck(verb)) for verb in ("melee", "punch"))
    assert (blow["game"][0]["weapon"], punch["game"][0]["weapon"]) == ("sword", "unarmed")
    has(blow["focus"][0], parry=10 + 2, dodge=10)
    has(blow["figures"][1], state=["target"])
    has(tables(play(struck("melee", 1), "dodge"))["survivors"][1], defence=["dodging", "evaded"])


def test_a_dropped_weapon_has_its_place():
    game = play(acting({"hand": "sword"}, [{"at": "b1", "prone": True}], size=(5, 2), dice=[20]), "melee b1")
    game = play(game, "walk S", "pass")
    has(tables(game)["focus"][0], hand_mishap="on-the-ground", hand_damage=11, dropped_dx=0, dropped_dy=-1)


def test_a_window_shows_whether_it_was_begun_in_this_turn():
    game = at_a_window()
    has(tables(game)["figures"][1], window="W-this-turn")
    while game.turn == 1:
        game.play("end")
    has(tables(game)["figures"][1], window="W")


def test_markers_supplies_and_doors_show_beyond_the_planes():
    doors = {f"{column}1 W": "d" for column in "bcdefghi"} | {"t1 W": "D"}
    game = begun(friends=["s1"], supplies=["r1", "p1"], marks=doors)
    has(tables(game)["supplies"][0], lies=1, dx=17)
    assert [row["open"] for row in tables(game)["doors"][:2]] == [list("0123456"), ["0"]]
    view = tables(play(game, "activate bob", "open E", "noise", "walk W", "pass", "end"))
    assert view["doors"][1]["open"] == ["0", "1"]
    assert view["noises"][:2] == [{"volume": "loud", "dx": 18, "dy": 0}, {"volume": "none", "dx": 0, "dy": 0}]
    assert [(row["lies"], row["dx"]) for row in view["supplies"][:2]] == [(0, 0), (1, 15)]
    assert [row["supplies"] for row in view["survivors"][:2]] == [0, 1]


def test_a_template_has_its_enemies_less_its_friends():
    game = play(
        acting({"at": "a2", "missile": "shotgun"}, ["e2", "e3"], size=(8, 3), friends=["e1"]), "fire e2"
    )
    assert [(row["offered"], row["caught"]) for row in tables(game)["places"][:3]] == [(1, 2), (1, 0), (0, 0)]


def test_a_route_too_long_for_its_column_keeps_its_feature():
    game = acting(size=(64, 1), marks={"bl1": "x", "c1 W": "f"})
    features = dict(zip(RULESET.layout.features, game.observe()["features"], strict=True))
    has(tables(game)["game"][0], goal_dx=63, goal_route=127)
    assert features["game.goal_route"] == pytest.approx(130 / 170)


def test_the_seed_does_not_show():
    game = begun(zombies=["t1"])
    fields = game._fields()
    fields["head"] |= {"seed": 5, "rolled": [3] * 8}
    assert same(seen(game), seen(with_fields(game, fields)))


def test_a_state_is_refused_if_it_has_what_no_view_could_show():
    game = begun(zombies=["t1"])
    fields = game._fields()
    assert with_fields(game, fields | {"rows": [*fields["rows"][:3], 128]}) is None
    fields["figure"][1]["may_leave"] = 1
    assert with_fields(game, fields) is None
