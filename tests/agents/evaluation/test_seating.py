import json

import numpy as np
import pytest

import zwar_env
from support.contestants import Restless
from zwar_agents import evaluate, seed_list, spread_evaluation
from zwar_env.replays import Replay

SEEDS = seed_list(16, reserved=False)


@pytest.mark.parametrize("mission", ["first-steps", "plague-cabin", "squad-alley", "skirmish-street"])
def test_one_policy_in_every_seat_is_that_policy_on_the_side(mission):
    seats = [seat for seat in zwar_env.load_level(mission).seats if seat.side == "heroes"]
    apart = evaluate({seat.agent: "pretrained" for seat in seats}, mission, seeds=SEEDS)
    whole = evaluate("pretrained", mission, seeds=SEEDS)
    assert all(np.array_equal(apart.counts[name], whole.counts[name]) for name in whole.counts)
    assert np.array_equal(apart.results, whole.results)
    assert np.array_equal(sum(apart.counts[f"{seat.name}.kills"] for seat in seats), whole.counts["kills"])


def test_each_seat_gets_its_own_policy(tmp_path):
    mixed = evaluate({"sam": "pretrained", "kat": "passive"}, "first-steps", seeds=SEEDS[:4], record=tmp_path)
    wanted = evaluate("pretrained", "first-steps", seats="sam", teammates="passive", seeds=SEEDS[:4])
    assert np.array_equal(mixed.counts["turn"], wanted.counts["turn"])
    assert mixed.counts["sam.rounds"].any()
    assert not mixed.counts["kat.searches"].any()
    replay = Replay.load(next(tmp_path.iterdir()))
    assert replay.players == {"sam": "pretrained", "kat": "passive"}
    assert {step.seat for step in replay.steps if step.advice} == {"sam"}


def test_the_result_is_the_first_seats():
    duel = {"scenario": "deathmatch", "seeds": SEEDS}
    jack = evaluate({"jack": "scripted", "han": Restless()}, **duel)
    assert jack.win_rate > 0.8
    assert np.array_equal(evaluate({"han": Restless(), "jack": "scripted"}, **duel).results, -jack.results)
    seated = {"director": "passive", "sam": "pretrained"}
    alone = evaluate(seated, "hold-out", side="director", seeds=SEEDS)
    assert np.array_equal(alone.results, -evaluate(seated, "hold-out", seeds=SEEDS).results)
    assert (
        spread_evaluation(seated, "hold-out", side="director", seeds=SEEDS, workers=1).as_dict()
        == alone.as_dict()
    )


@pytest.mark.parametrize(
    ("policy", "options", "words"),
    [
        ({"sma": "random"}, {}, "did you mean 'sam'"),
        ({"sam": "random", "hero_0": "passive"}, {}, "one seat"),
        ({"sam": "random"}, {"seats": "kat"}, "leave out `seats`"),
        ({}, {}, "at least one seat"),
    ],
)
def test_a_wrong_seating_is_named(policy, options, words):
    with pytest.raises(ValueError, match=words):
        evaluate(policy, "first-steps", seeds=[0], **options)


@pytest.mark.parametrize("mission", ["supply-run", "plague-house", "squad-breakout", "skirmish-street"])
def test_losses_are_told_by_cause_turn_and_progress(mission):
    played = evaluate("scripted", mission, seeds=seed_list(60, reserved=False))
    losses = played.losses_by_cause()
    assert {loss.cause: loss.games for loss in losses} == played.summary()["causes"]["loss"]
    for loss in losses:
        own = (played.causes == loss.cause) & (played.results < 0)
        assert sum(turn * games for turn, games in loss.turns.items()) == played.counts["turn"][own].sum()
        assert loss.reached
        for name, tally in loss.reached.items():
            assert sum(far * games for far, games in tally.items()) == played.counts[name][own].sum()
        assert loss.seeds == played.seeds[own][:3].tolist()


@pytest.mark.parametrize("policy", ["scripted", "support.contestants:Restless"])
def test_the_replays_of_losses_are_the_games_that_were_counted(zwar, tmp_path, policy):
    line = [
        "eval",
        "--scenario",
        "first-steps",
        "--turn-limit",
        7,
        "--episodes",
        20,
        "--workers",
        1,
        "--policy",
        policy,
    ]
    losses = json.loads(zwar(*line, "--json", "--record-losses", "lost")[1])["losses_by_cause"]
    wanted = {
        f"{loss['cause']}-first-steps-{seed}.json.gz": loss for loss in losses for seed in loss["seeds"]
    }
    assert {file.name for file in (tmp_path / "lost").iterdir()} == set(wanted) != set()
    for name, loss in wanted.items():
        last = Replay.load(tmp_path / "lost" / name).steps[-1].snapshot
        assert (last["result"], last["cause"]) == ("infected", loss["cause"])
        assert str(last["turn"]) in loss["turns"]
    assert "Lost by" in zwar(*line[:-2])[1]
