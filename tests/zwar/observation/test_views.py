"""The observation against the snapshot, which is built from the state by other code."""

import re
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

import zwar_env
from support.positions import play, position
from support.random_games import MODES, kitchen_sink, states
from zwar_env.core.squares import DIRECTIONS, STRIDE

LAYOUT = zwar_env.observation_layout()
PAGE = (Path(__file__).parents[3] / "docs" / "observations.md").read_text(encoding="utf-8")
DOORS = {"destroyed": 1, "open": 2, "closed": 3, "sealed": 4}


def feature(game, name, seat=None):
    return game.observe(seat)["features"][LAYOUT.features.index(name)]


def block(view, name):
    start, rows, width = LAYOUT.blocks[name]
    names = [full.rsplit(".", 1)[1] for full in LAYOUT.features[start : start + width]]
    return [
        dict(zip(names, row, strict=True))
        for row in view["features"][start:][: rows * width].reshape(rows, -1)
    ]


def unsquashed(value):
    return round(4 * value / (1 - abs(value)))


def offset(plan, start, name):
    """Columns, rows and floors from a square to a named one."""
    (floor, y), (other_floor, other_y) = (
        divmod(at // STRIDE, plan.height) for at in (start, plan.square(name))
    )
    return plan.square(name) % STRIDE - start % STRIDE, other_y - y, other_floor - floor


def read_offset(row):
    return unsquashed(row["dx"]), unsquashed(row["dy"]), round(4 * row["floors_away"])


def heroes_to_act(mode, seeds=6):
    for seed in range(seeds):
        game = zwar_env.Game(kitchen_sink(seed, mode), seed)
        for step, _ in enumerate(states(game, seed, 200)):
            if step % 3 == 0 and (state := game.snapshot())["decision"] == "action":
                yield game, state, game.scenario.plan.square(state["heroes"][game.seat]["at"])


@pytest.mark.parametrize("mode", MODES)
def test_the_planes_show_the_position(mode):
    checked = 0
    for game, state, focus in heroes_to_act(mode):
        plan, planes = game.scenario.plan, game.observe()["observation"]

        def drawn(marks, plan=plan, focus=focus):
            plane = np.zeros((13, 13), np.uint8)
            for name, value in marks:
                dx, dy, floors = offset(plan, focus, name)
                if not floors and max(abs(dx), abs(dy)) <= 6:
                    plane[dy + 6, dx + 6] = value
            return plane

        squares = [(plan.name(at), at) for at, kind in enumerate(plan.ground) if kind]
        active, searched = (
            {plan.rooms[plan.square(at)] for at in state[key]} for key in ("active", "searched")
        )
        units, doors = state["infected"], state["doors"].items()
        expected = {
            "ground": [(name, 1) for name, _ in squares],
            "room": [
                (name, 3 - (room in active) - (room in searched))
                for name, at in squares
                if (room := plan.rooms[at])
            ],
            "door_north": [(door[:-2], DOORS[how]) for door, how in doors if door.endswith("N")],
            "door_west": [(door[:-2], DOORS[how]) for door, how in doors if door.endswith("W")],
            "stairs": [(plan.name(at), 1 + upper) for ends in plan.stairs for upper, at in enumerate(ends)],
            "infected": [(unit["at"], 1 + game.scenario.breed_names.index(unit["kind"])) for unit in units],
            "facing": [
                (unit["at"], 1 + DIRECTIONS.index(unit["facing"])) for unit in units if not unit["prone"]
            ],
            "hero": [
                (hero["at"], 4 if hero["dead"] else 1 + hero["prone"] + bool(hero["grapplers"]))
                for hero in state["heroes"].values()
                if hero["status"] in ("in-play", "dead")
            ],
        }
        for name, marks in expected.items():
            assert (planes[LAYOUT.planes.index(name)] == drawn(marks)).all(), f"{name}\n{game.render()}"
        checked += 1
    assert checked > 30


@pytest.mark.parametrize("mode", MODES)
def test_every_figure_has_its_row_and_each_attack_id_its_slot(mode):
    attacks = 0
    for game, state, focus in heroes_to_act(mode):
        plan, view = game.scenario.plan, game.observe()
        slots = [row for row in block(view, "slots") if row["present"]]
        everyone = [offset(plan, focus, unit["at"]) for unit in state["infected"] + state["grapplers"]]
        assert sorted(read_offset(row) for row in slots if row["kind"] >= 0) == sorted(everyone)
        for slot, action in enumerate(LAYOUT.actions["fire"]):
            if view["action_mask"][action]:
                assert read_offset(slots[slot]) == offset(
                    plan, focus, re.split("[ #]", game.action_name(action))[1]
                )
                attacks += 1
        names = list(state["heroes"])
        first = names.index(game.seat)
        for name, row in zip(names[first:] + names[:first], block(view, "heroes"), strict=False):
            hero = state["heroes"][name]
            assert (round(8 * row["ap"]), round(6 * row["stage"]), row["prone"]) == (
                hero["ap"],
                hero["stage"],
                hero["prone"],
            )
            assert hero["at"] is None or read_offset(row) == offset(plan, focus, hero["at"])
    assert attacks > 5


@pytest.mark.parametrize("mode", MODES)
def test_every_seat_observes_within_the_bounds_and_changes_nothing(mode):
    highs = np.array(LAYOUT.plane_highs)[:, None, None]
    for seed in range(4):
        game = zwar_env.Game(kitchen_sink(seed, mode), seed)
        for step, _ in enumerate(states(game, seed, 200)):
            before = game._fields() if step % 20 == 0 else None
            for seat in game.level.seats:
                view = game.observe(seat.name)
                assert (view["observation"] <= highs).all()
                assert (np.abs(view["features"]) <= 1).all()
            assert before is None or game._fields() == before


@pytest.mark.parametrize("scenario", ["supply-run", "lockdown"])
def test_the_board_view_holds_the_local_view_and_every_feature(scenario):
    envs = gym.make_vec("ZWar/Heroes-v0", num_envs=4, scenario=scenario)
    envs.reset(seed=0)
    for _ in range(60):
        local = envs.step(envs.bot_actions())[0]
    height, count = envs.game(0).scenario.height, len(LAYOUT.planes)
    for board, planes, features in zip(
        envs.observe("board")["observation"], local["observation"], local["features"], strict=True
    ):
        ((y, x),) = np.argwhere(board[LAYOUT.board_planes.index("focus")])
        floor = np.pad(board[:count, y - y % height :][:, :height], ((0, 0), (6, 6), (6, 6)))
        ground = planes[LAYOUT.planes.index("ground")]
        assert (floor[:, y % height : y % height + 13, x : x + 13] * ground == planes * ground).all()
        packed = board[len(LAYOUT.board_planes) :].ravel()[: len(features)]
        assert np.allclose(packed / 127 - 1, features, atol=0.5001 / 127)


def test_attackable_targets_come_before_nearer_ones():
    game = position("+-+-+-+-+-+-+\n|<|S . . . <|\n+-+-+-+-+-+-+")
    assert [read_offset(row)[0] for row in block(game.observe(), "slots")[:2]] == [4, -1]


def test_the_action_in_progress_is_observed():
    game = position("S . . . . <", "aim f1", dice=[1])
    assert feature(game, "slots.0.aimed_at") == 1
    assert feature(play(game.clone(), "move E"), "game.combined") == 1
    assert feature(play(game, "sprint", "move E"), "game.sprint_left") == pytest.approx(2 / 7)


def test_only_an_infected_that_has_not_seen_the_hero_is_unaware():
    assert [feature(position(f"S . {mark}"), "slots.0.unaware") for mark in "><"] == [1, 0]


def test_a_step_shows_its_grab_tests():
    game = position("K . .\n. < .")
    assert [4 * row["grab_tests"] for row in block(game.observe(), "directions")[:3]] == [0, 1, 1]


def test_the_route_to_a_goal_goes_round_walls():
    hairpin = "+-+-+-+\n|S . .|\n+-+-+ +\n|. . .|\n+-+-+-+"
    game = position(hairpin, goals=[{"name": "cellar", "kind": "task", "at": "a2"}])
    assert unsquashed(feature(game, "game.goal_distance")) == 5
    assert (feature(game, "goals.0.step_dx"), feature(game, "directions.1.goal_gain")) == (1, 1)


def test_the_page_names_every_plane_feature_and_block():
    blocks = ("game", "directions", "goals", "heroes", "slots")
    names = {name.rsplit(".", 1)[1] for name in LAYOUT.features if name.split(".")[0] in blocks}
    names |= {*LAYOUT.board_planes, *LAYOUT.blocks, *LAYOUT.actions}
    assert {name for name in names if f"`{name}`" not in PAGE and not name.startswith("card_")} == set()


def test_the_pages_example_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert names["ground"][6, 6] == 1
    assert names["slots"][:, 0].sum() == 3
