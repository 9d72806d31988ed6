"""How exploitable a policy is: a network trains against it alone, and then meets it on unseen seeds."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from zwar_env.core.files.documents import printable, slug

from ..benchmark.catalogue import Suite, task_of
from ..benchmark.suite import run_suite
from ..checkpoint import load_checkpoint
from ..evaluation.evaluation import Evaluation, seed_list
from ..pretrained import PREFIX, pretrained_files
from ..training.config import TrainConfig, configured
from ..training.starting import train

MINUTES, EPISODES = 5, 500
INHERITED = (
    "gamma",
    "gae_lambda",
    "shaping",
    "vf_coef",
    "ent_coef",
    "thinning",
    "delegate",
)  # from `pretrained`
FROM_THE_BOT = {"imitation": 0.15, "teacher_loss": 0.01}


@dataclass(frozen=True)
class BestResponse:
    """Prints as a few lines. Both evaluations are of the responding side, on the same seeds."""

    policy: str
    side: str  # of the response
    folder: Path  # its run
    start: str  # the policy that it began from
    before: Evaluation
    after: Evaluation

    @property
    def lower_bound(self) -> float:
        """How often the policy can be beaten at least: the low end of the better interval of the two."""
        return max(self.before.interval[0], self.after.interval[0])

    def summary(self) -> dict[str, Any]:
        names = {
            "policy": self.policy,
            "response_side": self.side,
            "start": self.start,
            "folder": str(self.folder),
        }
        return names | {
            "lower_bound": self.lower_bound,
            "before": self.before.summary(),
            "after": self.after.summary(),
        }

    def __str__(self) -> str:
        lines = [
            f"win rates as {self.side} against {self.policy}",
            f"  {self.start:<14}{self.before}",
            f"  {'best response':<14}{self.after}",
            f"{self.policy} can be beaten in at least {self.lower_bound:.1%} of games",
        ]
        return "\n".join(map(printable, lines))


def best_response(
    policy: str,
    scenario: str | None = None,
    *,
    side: str | None = None,
    episodes: int = EPISODES,
    list_number: int = 0,
    tuning: bool = False,
    workers: int | None = None,
    ray: str | None = None,
    **options: Any,
) -> BestResponse:
    """Train the other side against a policy, given by its name, for `steps` or else five `minutes`.

    The response starts from `pretrained`, or in a game without one by imitating the bot.
    The other options are those of `train`.
    """
    seed_list(episodes, list_number)  # which checks both before the training
    given = {"scenario": scenario, **({} if side is None else {"side": side}), **options}
    exploited = configured(None, given)
    if exploited.mix or exploited.seats or "opponent" in options:
        raise ValueError(
            "a best response is one whole side against the policy: leave out mix, seats and opponent"
        )
    level = exploited.first_level()
    own = next((seat.team for seat in level.seats if seat.side == exploited.side), None)
    rival = next((seat.side for seat in level.seats if seat.team != own), None)
    if own is None or rival is None:
        raise ValueError(printable(f"{level.name} has nobody to play against the {exploited.side}"))

    start, recipe = "scripted", dict[str, Any](FROM_THE_BOT)
    if PREFIX in pretrained_files(level.ruleset.name, rival):
        trained = TrainConfig(**load_checkpoint(PREFIX, level.ruleset, rival).description["config"])
        start, recipe = PREFIX, {"init": PREFIX, **{name: getattr(trained, name) for name in INHERITED}}
        recipe["learning_rate"] = trained.learning_rate / 3
    recipe |= {
        "name": f"response-to-{slug(Path(policy).name)}",
        "minutes": None if exploited.steps else MINUTES,
    }
    seating = {"scenario": exploited.scenario_name, "side": rival, "opponent": policy, "eval_episodes": 0}
    config = configured(configured(None, recipe | seating), options)
    folder = train(config)

    suite = Suite("response", "", config.side, episodes, [], [task_of(config, seed_list=list_number)])
    players = {"before": config.init or start, "after": str(folder)}
    result = run_suite(suite, players, tuning=tuning, out=folder / "evaluation", workers=workers, ray=ray)
    return BestResponse(policy, rival, folder, players["before"], *map(result.evaluation, players))
