"""Agent Z: the three victories, roles, and the printed parts of the three missions."""

import pytest

from support.positions import can, hero, infected, options, play, position, scenario
from support.versus_positions import HAN_WINS, JACK_WINS, asked, duel, next_turn
from zwar_env.zwar.game import Game

DYING = {"stage": 5}
CHASE = {
    "mode": "agent-z",
    "victory": "escape",
    "heroes": [{"name": "jack"}, {"name": "han"}],
    "roles": [
        {"name": "hunter", "at": "a1", "enters": 3},
        {"name": "prey", "at": "a1", "prey": True, "personal_kit": False},
    ],
    "goals": [{"kind": "exit", "at": "c1"}],
}


def ending(game):
    return game.result, game.snapshot()["cause"]


def run_until(game, move_of, stop):
    """Play each seat's first legal move of `move_of`, with dice of 8 and 7, until `stop` or the end."""
    while game.result is None and not (game.seat != "chance" and stop(game)):
        if game.seat == "chance":
            game.resolve(8 - len(game.chance_history()) % 2)
        else:
            game.play(next(move for move in move_of(game) if can(game, move)))
    return game


def scored(jack, han, **keys):
    """Six objectives, of which the Agents have claimed some; Jack is about to act first."""
    mine = [{"kind": "task", "at": "a1"}] * jack + [{"kind": "task", "at": "c1"}] * han
    goals = mine + [{"kind": "task", "at": ["a2", "c2"]}] * (6 - len(mine))
    rules = {"victory": "objectives", "goals": goals, "equipment": {"rifle": {"kill": 2, "knockdown": 2}}}
    armed = {"kit": ["rifle"]}
    game = duel("J . H\n. . .", jack=armed, han=armed, **rules, **keys)

    def ready(game):
        claimed = (hero(game, "jack", "score"), hero(game, "han", "score")) == (jack, han)
        return claimed and asked(game) == ("jack", "action") and hero(game, "jack", "ap") == 4

    return run_until(game, lambda _: ("task", "end", "first"), ready)


def kill_han(game):
    return play(game, "burst c1", "pass", "burst c1", "pass", dice=[8] * 6)


def claim(game):
    """Jack steps to the open objectives and claims one, while any Newborn stays put."""
    before = hero(game, "jack", "score")
    return run_until(
        game,
        lambda game: (
            ("task", "end", "pass", "first")
            if hero(game, "jack", "at") == "a2"
            else ("move S", "pass", "end")
        ),
        lambda game: hero(game, "jack", "score") > before,
    )


def test_a_deathmatch_is_won_by_the_kill():
    assert ending(duel("J . H", "aim c1", han=DYING, dice=[4])) == ("jack", "rival")


def test_any_death_loses_a_deathmatch():
    assert ending(duel("J . H", "end", "end", jack=DYING, dice=[1])) == ("han", "infection")
    assert ending(duel("J . . H", "use c4", "detonate", jack={**DYING, "kit": ["c4"]}, dice=[8])) == (
        "han",
        "own-charge",
    )


def test_two_deaths_at_once_draw_a_deathmatch():
    assert duel("J . H", "alert E", "fire a1", "fire c1", jack=DYING, han=DYING, dice=[6, 6]).result == "draw"


def test_a_watchers_kill_stops_an_aimed_shot():
    assert duel("J . H", "alert E", "aim a1", "fire c1", jack=DYING, han=DYING, dice=[6]).result == "jack"


def test_a_deathmatch_is_drawn_at_the_turn_limit():
    assert ending(duel("J . H", "end", "end", turn_limit=1)) == ("draw", "turn-limit")


def test_four_objectives_of_six_win_and_three_each_draw():
    assert ending(scored(4, 2)) == ("jack", "objectives")
    assert ending(scored(3, 3)) == ("draw", "objectives")
    assert scored(3, 2).result is None


@pytest.mark.parametrize(("score", "result"), [((2, 1), "jack"), ((1, 2), "han"), ((2, 2), "draw")])
def test_objectives_go_by_score_at_the_turn_limit(score, result):
    assert ending(scored(*score, turn_limit=2)) == (result, "turn-limit")


def test_killing_a_rival_who_is_behind_wins_at_once():
    assert ending(kill_han(scored(1, 0))) == ("jack", "rival")


def test_a_death_at_level_scores_plays_on_until_the_survivor_leads():
    game = kill_han(scored(1, 1))
    assert game.result is None
    assert claim(game).result == "jack"


def test_a_dead_leader_must_be_overtaken():
    game = claim(kill_han(scored(0, 1)))
    assert game.result is None
    assert claim(game).result == "jack"


def test_a_dead_leader_who_cannot_be_overtaken_wins():
    assert kill_han(scored(0, 3)).result == "han"


def test_a_dead_agent_plays_on_as_a_newborn_with_no_initiative_roll():
    game = play(kill_han(scored(0, 1)), "end")
    assert [(unit["kind"], unit["controller"]) for unit in game.snapshot()["infected"]] == [
        ("newborn", "han")
    ]
    assert asked(game) == ("jack", "action")
    assert asked(play(game, "end")) == ("han", "controlled")
    assert hero(play(game, "move W", "grab jack", dice=[5, 8]), "jack", "grapplers") == 1


@pytest.mark.parametrize(("tasks", "result"), [(0, "draw"), (1, "han")])
def test_with_both_dead_the_score_decides(tasks, result):
    goals = [{"kind": "task", "at": "c1"}] * 6
    game = duel("J . H", "end", *["task"] * tasks, jack=DYING, han=DYING, victory="objectives", goals=goals)
    assert play(game, "end", dice=[1, 1][: 2 - tasks]).result == result


@pytest.mark.parametrize(
    ("dice", "chooser", "other"), [(JACK_WINS, "jack", "han"), ((3, 3, *HAN_WINS), "han", "jack")]
)
def test_the_higher_die_chooses_a_role(dice, chooser, other):
    game = position(". . . .", dice=dice, **CHASE)
    assert (game.seat, options(game, "role")) == (chooser, {"hunter", "prey"})
    play(game, "role hunter")
    assert (hero(game, chooser, "role", "at"), hero(game, other, "role", "at")) == (
        ("hunter", None),
        ("prey", "a1"),
    )


@pytest.mark.parametrize("role", ["prey", {"han": "hunter"}])
def test_the_role_option_needs_no_roll(role):
    game = Game(scenario(". . . .", **CHASE), 0, dice=[], validate=True, role=role)
    assert (game.turn, game.seat, hero(game, "jack", "role")) == (1, "jack", "prey")


def hunted(**han):
    """Turn 3, with Jack the hunter to act and Han the prey on the exit."""
    heroes = [{"name": "jack"}, {"name": "han", **han}]
    game = position(
        ". . . .", "sprint", "move E", "move E", "stop", **{**CHASE, "heroes": heroes}, first_role="hunter"
    )
    tests = [8] * bool(han)
    play(game, "end", dice=tests)
    assert hero(game, "jack", "status") == "waiting"
    return next_turn(game, "end", dice=tests)


def test_the_hunter_enters_on_turn_three_and_only_the_prey_can_leave():
    game = hunted()
    assert (game.turn, hero(game, "jack", "at")) == (3, "a1")
    assert ending(play(game.clone(), "end", "leave")) == ("han", "escape")
    next_turn(game, "end", "move E", "end")
    assert not can(play(game, "move E", "move E"), "leave")


def test_the_preys_death_from_any_cause_wins_for_the_hunter():
    assert ending(play(hunted(**DYING), "aim c1", dice=[4])) == ("jack", "rival")
    assert ending(play(hunted(**DYING), "end", "end", dice=[1])) == ("jack", "infection")


def test_a_dead_hunter_hunts_on_as_a_newborn():
    heroes = [{"name": "jack", **DYING}, {"name": "han"}]
    game = position(". . . .", "move E", "end", **{**CHASE, "heroes": heroes}, first_role="hunter")
    play(next_turn(game, "end"), "end", "end", dice=[1])
    assert (game.result, infected(game)) == (None, ["a1"])
    assert can(play(game, "end"), "grab han")


def test_prey_still_on_the_board_at_the_turn_limit_loses():
    assert ending(position(". . . .", "end", **CHASE, first_role="prey", turn_limit=1)) == (
        "han",
        "turn-limit",
    )


def test_the_prey_has_the_director_cards_and_the_hunter_the_hero_cards_kit():
    game = Game("hunter-and-prey", 0, role="hunter")
    assert game.snapshot()["hand_sizes"] == {"jack": 0, "han": 5}
    assert hero(game, "han", "kit") == hero(game, "jack", "kit")[2:]
    assert list(game.snapshot()["doors"].values()).count("sealed") == 1


@pytest.mark.parametrize("mission", ["transfer-or-destroy", "deathmatch"])
def test_each_agent_has_five_director_cards_and_200_xp(mission):
    game = Game(mission, 0, role="west")
    assert game.snapshot()["hand_sizes"] == {"jack": 5, "han": 5}
    assert (hero(game, "jack", "xp"), hero(game, "han", "xp")) == (200, 200)


def test_the_task_opens_the_blast_door_and_starts_phase_two():
    game = Game("hunter-and-prey", 0, role="prey", perks=[], validate=True)
    source = game.scenario.source
    room = source["goals"][0]["room"]
    roles = [source["roles"][0], {**source["roles"][1], "at": room, "director_hand": 0}]
    mission = {**source, "roles": roles, "active": [room]}
    game = play(Game(mission, 0, explicit_chance=True, validate=True), "task")
    assert "sealed" not in game.snapshot()["doors"].values()
    assert "digger" in [unit["kind"] for unit in play(game, "end", dice=[4]).snapshot()["infected"]]
