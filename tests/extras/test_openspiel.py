import json
import pickle
import shutil

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import make_observation

import zwar_env.envs.openspiel  # noqa: F401
from zwar_env import Game, IllegalMove, load_level
from zwar_env.games import locate

MODES = ["first-steps", "hold-out", "deathmatch"]
COMPANIONS = ["plague-house", "squad-breakout", "skirmish-street"]
WITH_HANDS = ["hold-out", "deathmatch"]


def load(scenario, options="", **parameters):
    return pyspiel.load_game("zwar", {"scenario": scenario, "options": options, **parameters})


def roll(state, rng):
    outcomes, odds = zip(*state.chance_outcomes(), strict=True)
    return int(rng.choice(outcomes, p=odds))


def states(game, seed):
    """Every state of one game between scripted bots. It is one object, moved on."""
    state, rng = game.new_initial_state(), np.random.default_rng(seed)
    while not state.is_terminal():
        yield state
        state.apply_action(
            roll(state, rng) if state.is_chance_node() else state.position.bot_action(seed=seed)
        )
    yield state


def hand(state, player):
    return state.position.snapshot(state.seats[player])["hand"]


@pytest.mark.parametrize("scenario", MODES + COMPANIONS)
def test_openspiels_own_checks_pass(scenario):
    pyspiel.random_sim_test(load(scenario, "turn_limit:2"), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize(
    ("scenario", "players", "utility"),
    [("supply-run", 4, "IDENTICAL"), ("hold-out", 5, "GENERAL_SUM"), ("deathmatch", 2, "ZERO_SUM")],
)
def test_a_history_is_the_same_game_by_the_rules(scenario, players, utility):
    game = load(scenario)
    assert (game.num_players(), game.get_type().utility.name) == (players, utility)
    *_, state = states(game, 0)
    again = Game(scenario, explicit_chance=True)
    for action in state.history():
        (again.resolve if again.seat == "chance" else again.step)(action)
    assert again.snapshot() == state.position.snapshot()
    assert state.returns() == list(again.rewards().values())
    assert set(state.returns()) <= {1, -1}


def python_mcts(game, rng):
    return mcts.MCTSBot(game, 2, 6, mcts.RandomRolloutEvaluator(1, rng, max_length=8), random_state=rng)


def python_ismcts(game, rng):
    return ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng, max_length=8), 2, 6, random_state=rng)


@pytest.mark.parametrize("searcher", [python_mcts, python_ismcts])
@pytest.mark.parametrize("scenario", MODES + COMPANIONS)
def test_openspiels_searches_play_to_the_end(scenario, searcher):
    """An illegal move would raise, in the game or anywhere in a search."""
    game, rng = load(scenario, "turn_limit:2"), np.random.RandomState(0)
    bot, state, asked = searcher(game, rng), game.new_initial_state(), set()
    while not state.is_terminal():
        asked.add(state.current_player())
        state.apply_action(roll(state, rng) if state.is_chance_node() else bot.step(state))
    assert state.position.result is not None
    assert asked >= set(range(game.num_players()))


@pytest.mark.parametrize("scenario", WITH_HANDS)
def test_another_deal_changes_only_what_its_holder_knows(scenario):
    game = load(scenario)
    holder = game.num_players() - 1
    for state in states(game, 1):  # up to the last card that the holder is dealt
        if state.is_chance_node():
            after = state.child(state.legal_actions()[0])
            if len(hand(after, holder)) > len(hand(state, holder)):
                deal = state.clone()
        if state.position.turn > 1:
            break
    one, other = (deal.child(card) for card in deal.legal_actions()[:2])
    assert hand(one, holder) != hand(other, holder)
    public = make_observation(game, pyspiel.IIGObservationType(True, True, pyspiel.PrivateInfoType.NONE))
    rng = np.random.default_rng(0)
    for _ in range(60):
        for player in range(game.num_players()):
            for seen in ("information_state_string", "observation_string", "observation_tensor"):
                assert (getattr(one, seen)(player) == getattr(other, seen)(player)) == (player != holder)
        assert public.string_from(one, holder) == public.string_from(other, holder)
        action = roll(one, rng) if one.is_chance_node() else one.position.bot_action("passive")
        one.apply_action(action)
        other.apply_action(action)


@pytest.mark.parametrize("scenario", MODES)
def test_an_information_state_recalls_all_before_it(scenario):
    known = [
        state.information_state_string(0).split("\n")[0]
        for state in states(load(scenario, "turn_limit:2"), 0)
    ]
    assert [len(record.split()) for record in known] == list(range(len(known)))
    assert all(known[-1].startswith(record) for record in known)
    assert ("*?" in known[-1]) == (scenario in WITH_HANDS)


@pytest.mark.parametrize("scenario", MODES)
def test_a_resampled_state_looks_the_same_and_hides_other_cards(scenario):
    game, sampler = load(scenario, "turn_limit:3"), pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
    last, redrawn = game.num_players() - 1, 0
    for state in states(game, 2):
        if state.move_number() > 20 and state.move_number() % 7:
            continue
        for player in (0, last):
            world = state.resample_from_infostate(player, sampler)
            assert world.information_state_string(player) == state.information_state_string(player)
            assert world.observation_tensor(player) == state.observation_tensor(player)
            assert world.current_player() == state.current_player()
            assert world.legal_actions(player) == state.legal_actions(player) or state.is_chance_node()
            redrawn += hand(world, last - player) != hand(state, last - player)
    assert (redrawn > 10) if scenario in WITH_HANDS else (redrawn == 0)


@pytest.mark.parametrize("scenario", WITH_HANDS)
def test_a_resampled_state_keeps_no_trace_of_the_true_hand(scenario):
    game = load(scenario)
    holder, worlds = game.num_players() - 1, []
    for state in states(game, 0):
        if hand(state, holder):
            break
        deal = state.clone()
    for card in deal.legal_actions()[:2]:
        world = pickle.loads(pickle.dumps(deal.child(card).resample_from_infostate(0, lambda: 0.25)))
        worlds.append((world.history(), world.information_state_string(holder), world.legal_actions()))
        assert json.loads(world.observation_string(holder))["hand"] == hand(world, holder)
        assert world.resample_from_infostate(0, lambda: 0.5).clone().is_chance_node()
    assert worlds[0] == worlds[1]


def test_an_illegal_action_raises_and_changes_nothing():
    state = next(state for state in states(load("deathmatch"), 0) if state.is_player_node())
    before = state.history(), state.information_state_string()
    with pytest.raises(IllegalMove):
        state.apply_action(state.legal_actions_mask().index(0))
    assert (state.history(), state.information_state_string()) == before


def test_a_game_that_reaches_its_greatest_length_is_drawn():
    *_, state = states(load("deathmatch", max_game_length=30), 0)
    assert (state.move_number(), state.returns()) == (30, [0, 0])


def test_the_games_string_names_its_level():
    game = pyspiel.load_game("zwar(scenario=generated,options=mode:agent-z size:small seed:3)")
    again = pyspiel.load_game(str(game))
    assert again.start.snapshot() == game.start.snapshot()
    assert (
        game.start.render()
        == Game("generated", 3, mode="agent-z", size="small", explicit_chance=True).render()
    )
    assert pickle.loads(pickle.dumps(load("hold-out"))).new_initial_state().is_chance_node()


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"scenario": "hold-up"}, "hold-out"),
        ({"options": "small"}, "no colon"),
        ({"max_game_length": 0}, "positive"),
    ],
)
def test_bad_parameters_are_named(parameters, message):
    with pytest.raises(ValueError, match=message):
        pyspiel.load_game("zwar", parameters)


def test_a_game_string_carries_commas_brackets_and_equals_signs(tmp_path):
    path = shutil.copy(locate("first-steps"), tmp_path / "a, b=(c) 100%.toml")
    game = load(str(path), 'perks:["kip-up","dodgy"]')
    state = game.new_initial_state()
    for again in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert str(again) == str(game)
        assert again.start.level.fields() == load_level(path, perks=["kip-up", "dodgy"]).fields()
    assert pickle.loads(pickle.dumps(state)).position.snapshot() == state.position.snapshot()
    _, restored = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    assert str(restored) == str(state)


def test_a_seed_that_would_pick_nothing_is_refused():
    with pytest.raises(ValueError, match="generated"):
        load("deathmatch", "seed:3")
