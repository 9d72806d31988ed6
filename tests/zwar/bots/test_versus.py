"""The scripted director and the scripted Agent."""

from itertools import combinations

import numpy as np
import pytest

from support.positions import hero, play
from support.versus_positions import directed, duel
from zwar_env.envs.vector import SideVectorEnv
from zwar_env.zwar.game import Game

STYLES = ("scripted", "scripted-rush", "scripted-ambush", "scripted-swarm")
DIRECTOR_GAMES = ("break-and-enter", "hold-out", "inbound")
AGENT_Z = ("transfer-or-destroy", "hunter-and-prey", "deathmatch")


def batch(mission, games, **options):
    side = "agent" if mission in AGENT_Z or options.get("mode") == "agent-z" else "director"
    envs = SideVectorEnv(games, mission, side, on_illegal="raise", copy=False, **options)
    envs.reset(options={"seeds": np.arange(games, dtype=np.uint64)})
    return envs


def win_rate(mission, bot, games, **options):
    envs, wins = batch(mission, games, **options), 0
    while not envs.finished.all():
        wins += (envs.step(envs.bot_actions(bot))[1] > 0).sum()
    return wins / games


def choice(game, bot="scripted"):
    return game.action_name(game.bot_action(bot, 0))


def play_out(game, seat, dice=()):
    """The scripted bot's moves for as long as a seat is asked, with dice of 1 after those given."""
    moves, left = [], list(dice)
    while game.seat in (seat, "chance") and game.turn == 1:
        if game.seat == "chance":
            game.resolve(left.pop(0) if left else 1)
        else:
            moves.append(choice(game))
            game.step(game.bot_action("scripted", 0))
    return moves


@pytest.mark.parametrize("bot", STYLES)
@pytest.mark.parametrize(
    ("mission", "options"),
    [
        *((mission, {}) for mission in DIRECTOR_GAMES + AGENT_Z),
        ("lockdown", {"directors_cut": True}),
        ("generated", {"mode": "director"}),
        ("generated", {"mode": "agent-z"}),
    ],
)
def test_every_style_plays_whole_games_of_legal_moves(mission, options, bot):
    envs, results = batch(mission, 4, validate=True, opponent=["scripted", "random"], **options), []
    while not envs.finished.all():
        _, rewards, ended, _, _ = envs.step(envs.bot_actions(bot))
        results += rewards[ended].tolist()
    assert len(results) == 4


@pytest.mark.parametrize("bot", STYLES)
def test_each_director_does_far_better_than_passive_and_random(bot):
    assert win_rate("hold-out", bot, 40) > 0.2


@pytest.mark.parametrize("bot", ["passive", "random"])
def test_an_idle_director_seldom_wins(bot):
    assert win_rate("hold-out", bot, 40) < 0.1


@pytest.mark.parametrize("bot", STYLES)
@pytest.mark.parametrize("opponent", ["passive", "random"])
def test_each_agent_beats_passive_and_random(bot, opponent):
    assert min(win_rate(mission, bot, 32, opponent=opponent) for mission in AGENT_Z) > 0.7


@pytest.mark.parametrize("mission", ["inbound", "deathmatch"])
def test_the_styles_differ(mission):
    envs, choices = batch(mission, 8), []
    while not envs.finished.all():
        actions = np.array([envs.bot_actions(bot) for bot in STYLES])
        choices.append(actions[:, ~envs.finished & (envs.action_masks().sum(axis=1) > 1)])
        envs.step(actions[0])
    for one, other in combinations(np.concatenate(choices, axis=1), 2):
        assert (one != other).mean() > 0.03


def test_a_hero_plays_the_same_under_every_style():
    game = Game("inbound", 0)
    while game.turn < 4:
        assert game.seat == "director" or len({game.bot_action(bot, 0) for bot in STYLES}) == 1
        game.step(game.bot_action("scripted", 0))


@pytest.mark.parametrize("mission", ["hold-out", *AGENT_Z])
def test_no_choice_depends_on_the_other_hand_or_on_future_dice(mission):
    for seed, style in enumerate(STYLES):
        game = Game(mission, seed)
        while game.result is None and game.turn < 9:
            unknown = game.resample(game.seat, seed + 100)
            assert [unknown.bot_action(bot, 1) for bot in STYLES] == [
                game.bot_action(bot, 0) for bot in STYLES
            ]
            game.step(game.bot_action(style, 0))


def test_the_director_goes_for_the_weaker_hero():
    assert choice(directed("K v S", "activate kat", "end", "end", sam={"stage": 2})) == "chase sam"


def test_the_director_keeps_an_infected_out_of_the_line_of_fire():
    drawing = """
    +-+-+-+-+-+
    |S . . . .|
    + +-+-+-+ +
    |.|# # #|.|
    + +-+-+-+ +
    |. . . . <|
    +-+-+-+-+-+
    """
    assert choice(directed(drawing, "alert E")) == "move W"


def test_the_director_plays_a_card_only_when_it_would_bite():
    assert choice(directed("S <", "pass", "end", hand=["iron-grip"], turn_limit=1)) == "play iron-grip"
    assert choice(directed("S . . . . . . <", "pass", "end", hand=["iron-grip"], turn_limit=1)) == "pass"


def test_a_controlled_infected_makes_for_a_hero_and_grabs():
    game = directed("S . . . <", "pass", "end", "play direct-control", hand=["direct-control"])
    assert play_out(game, "director", dice=[8])[:4] == ["move W"] * 3 + ["grab sam"]


def test_an_agent_uses_its_power_perks_to_aim_at_a_rival_in_sight():
    game = duel("J . . H", jack={"perks": ["redline", "dead-eye"]})
    assert play_out(game, "jack")[:3] == ["use redline", "use dead-eye", "aim d1"]


@pytest.mark.parametrize(("stage", "move"), [(0, "pass"), (4, "move S")])
def test_an_agent_gives_up_its_turn_only_to_dodge_what_could_kill(stage, move):
    drawing = "+-+-+-+\n|J . H|\n+-+-+ +\n|# #|.|\n+-+-+-+"
    assert choice(duel(drawing, "fire c1", han={"stage": stage})) == move


def test_an_agent_sets_off_c4_under_the_rival_but_not_under_itself():
    game = duel("H J . .", "use c4", jack={"kit": ["c4"]})
    assert choice(game) != "detonate"
    assert choice(play(game, "move E", "move E")) == "detonate"


def test_the_hunter_leaves_the_security_task_to_the_prey():
    for seed in range(12):
        game = Game("hunter-and-prey", seed, role="hunter")
        while game.result is None:
            game.step(game.bot_action("scripted", 0))
        assert hero(game, "jack", "score") == 0
