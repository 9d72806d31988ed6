"""Public facts that an observation must hold."""

from support.plague_positions import play, position
from zwar_env import observation_layout

LAYOUT = observation_layout("plague-house")


def features(game, seat=None):
    return dict(zip(LAYOUT.features, game.observe(seat)["features"], strict=True))


def plane(game, name):
    """The middle row of the view, by the offset from its centre."""
    row = game.observe()["observation"][LAYOUT.planes.index(name), 6]
    return {x - 6: value for x, value in enumerate(row) if value}


def test_every_seat_sees_who_holds_what_and_who_has_searched():
    game = position(
        "A . B Z", searches=["b1"], bo={"items": ["knife"] * 2, "searched": ["b1"]}, first="zombies"
    )
    knife = game.scenario.names["item"].index("knife")
    for seat in ("al", "director"):
        seen = features(game, seat)
        assert (seen[f"humans.0.held_{knife}"], seen[f"humans.1.held_{knife}"]) == (0, 0.5)
        assert seen["searches.0.searchers"] == 0b10 / 64


def test_another_humans_aim_is_seen():
    seen = features(play(position("A . B", al={"items": ["pistol"]}), "aim, activate bo"))
    assert (seen["humans.0.aimed"], seen["humans.1.aimed"]) == (1, 0)


def test_work_on_a_barricade_is_seen_from_afar_until_it_is_lost():
    game = play(position("B AD."), "barricade E, barricade E, activate bo")
    assert plane(game, "work") == {1: 2, 2: 2}
    assert plane(play(game, "end, end, end, end, end, end"), "work") == {}


def test_each_builders_job_and_tool_are_seen():
    def jobs(script):
        game = play(position("B AD.", al={"items": ["hammer"]}, barricades=["b1 E"]), script)
        seen, hammer = features(game, "bo"), game.scenario.names["item"].index("hammer")
        return seen["humans.0.job"], seen["humans.1.job"], seen[f"humans.0.held_{hammer}"]

    assert jobs("barricade E, with hands") == (1, 0, 0.25)
    assert jobs("barricade E, with hammer, activate bo, help al") == (1, -1, -0.25)
    assert jobs("barricade E, with hands, end, end, end") == (0.75, 0, 0.25)
    assert jobs("unbarricade E") == (0.5, 0, 0.25)


def test_the_squares_of_a_pass_and_of_a_waiting_action_are_seen():
    assert plane(play(position("A B .", ". . ."), "move E"), "place") == {-1: 2}
    for side, offset in (("E", 1), ("W", -1)):
        game = play(position(".DAD.", al={"items": ["hammer"]}), f"barricade {side}")
        assert plane(game, "place") == {offset: 3}
    keys = {"al": {"items": ["dynamite"]}, "card": {"preferred": "dynamite"}, "dice": [1]}
    assert plane(play(position("A . . Z", **keys), "throw, target c1"), "place") == {2: 3}


def test_a_destroyed_wall_of_the_house_is_told_from_any_other():
    def breached(side):
        keys = {"al": {"items": ["sledgehammer"]}, "indoors": "A", "dice": [6]}
        return features(play(position("r|A|.", **keys), f"breach {side}"))["game.breached"]

    assert (breached("E"), breached("W")) == (1, 0.5)


def test_a_carriers_trail_is_seen():
    assert plane(play(position("B A . .", bo={"lives": 0}), "lift bo, move E"), "place") == {
        -2: 1,
        -1: 1,
        0: 1,
    }


def test_the_route_to_the_nearest_open_way_into_the_house():
    def gains(**keys):
        seen = features(position(".Dr A r rW.", indoors="A", **keys))
        return seen["directions.3.way_in_gain"], seen["directions.1.way_in_gain"]

    assert gains() == (1, -1)
    assert gains(barricades=["a1 E"]) == (-1, 1)
