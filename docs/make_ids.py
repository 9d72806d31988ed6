"""Writes a page for each environment id into docs/ids/: `python docs/make_ids.py`.

With `--measure` it also plays the baselines and draws the GIFs again, which takes a few minutes.
"""

import json
import runpy
import tomllib
from pathlib import Path
from typing import Any

import gymnasium as gym
import tyro

import zwar_env
from zwar_agents import evaluate, seed_list
from zwar_env.envs.registry import ENVIRONMENTS
from zwar_env.game.options import ScenarioOptions
from zwar_env.games import game_of, spec_of

DOCS = Path(__file__).parent
FOLDER, FIGURES = DOCS / "ids", DOCS / "ids" / "baselines.json"
POLICIES, EPISODES, FRAMES = ("pretrained", "scripted", "random"), 500, 36
ABOUT = tomllib.loads((FOLDER / "about.toml").read_text("utf-8"))
PAGE = """\
<!-- Written by docs/make_ids.py. -->
# {env_id}

![The pretrained policy plays {scenario}]({stem}.gif)

## Description

{about}

```python
import gymnasium as gym
import zwar_env

env = gym.make("{env_id}")
observation, info = env.reset(seed=0)
action = env.action_space.sample(observation["action_mask"])
observation, reward, terminated, truncated, info = env.step(action)
```

## Missions

The default is `{scenario}`. The option `scenario` chooses another.

{missions}

## Action space

`Discrete({actions})`. Only a few ids are legal at a time, and the observation's `action_mask` marks them.
They come in blocks, one for each verb, in which an id picks a direction, a target or the like.

{blocks}

## Observation space

A dictionary, whose keys depend on the option [`view`](../environments.md#observations). Each also has
`action_mask`, int8 of the shape ({actions},). The shape of `board` is that of the default mission.

{views}

## Rewards

The last step pays +1 for a win, -1 for a loss and 0 for a draw. All others pay 0, unless you ask for
[`shaping`](../environments.md#rewards), or weigh events with
[`reward`](../own-algorithms.md#rewards-for-events). The events are {events}.

## Episode end

How you win: {winning}

Every ending by the rules terminates, and `info["cause"]` names it. Only `max_episode_steps` truncates.

## Options

Every id takes [the options of the environments](../environments.md#options). These are the scenario's own.

{options}

## Baselines

Win rates on `{scenario}`, over {episodes} reserved seeds with 95% intervals,
at `rules_version` {rules_version}.
To repeat one, run `zwar eval --scenario {scenario} --side {side} --policy scripted`.
[Baselines](../baselines.md) has the other missions.

{baselines}
"""


def table(titles: list[str], rows: Any) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [titles, ["---"] * len(titles), *rows])


def file_of(env_id: str) -> Path:
    return FOLDER / f"{env_id.partition('/')[2]}.md"


def options_of(declared: type[ScenarioOptions], scenario: str) -> dict[str, str]:
    meanings = runpy.run_path(str(DOCS / "make_options.py"))["meanings"]
    # A campaign takes no generator's options, and only it takes its own.
    skipped = "GeneratorOptions" if scenario == "campaign" else "ZWarOptions"
    kinds = [kind for kind in reversed(declared.__mro__[:-1]) if kind.__name__ != skipped]
    return {
        name: text for kind in kinds for name, text in meanings(f"{kind.__module__}:{kind.__name__}").items()
    }


def page(env_id: str) -> str:
    side, scenario = ENVIRONMENTS[env_id]
    spec, ruleset = spec_of(game_of(scenario)), zwar_env.load_level(scenario).ruleset
    levels = [zwar_env.load_level(name) for name in zwar_env.scenarios(spec.name)]
    missions = [level.chapters[0] for level in levels if any(seat.side == side for seat in level.seats)]
    missions = list(zwar_env.load_level(scenario).chapters) if scenario == "campaign" else missions
    views = []
    for view in ("local", "entities", "board", "flat"):
        space: Any = gym.make(env_id, view=view).observation_space
        keys = (f"`{key}`: {part.dtype} {part.shape}" for key, part in space.items() if key != "action_mask")
        views.append([f"`{view}`" + " (the default)" * (view == "local"), "; ".join(keys)])
    blocks = [
        [f"`{verb}`", f"{ids[0]}" + f" to {ids[-1]}" * (len(ids) > 1)]
        for verb, ids in ruleset.layout.actions.items()
    ]
    figures = json.loads(FIGURES.read_text("utf-8"))[env_id]
    return PAGE.format(
        env_id=env_id,
        stem=file_of(env_id).stem,
        side=side,
        scenario=scenario,
        **ABOUT[env_id],
        missions=table(["Mission", "What it is"], ([f"`{one.name}`", one.description] for one in missions)),
        actions=ruleset.actions,
        blocks=table(["Verb", "Ids"], blocks),
        views=table(["View", "Keys"], views),
        events=", ".join(f"`{name}`" for name in ruleset.events),
        options=table(
            ["Option", "Meaning"],
            ([f"`{name}`", text] for name, text in options_of(spec.options, scenario).items()),
        ),
        episodes=EPISODES,
        rules_version=figures["rules_version"],
        baselines=table(
            ["Policy", "Win rate", "Steps an episode"], ([f"`{name}`", *figures[name]] for name in POLICIES)
        ),
    )


def measured(env_id: str) -> dict[str, Any]:
    side, scenario = ENVIRONMENTS[env_id]
    figures: dict[str, Any] = {}
    for policy in POLICIES:
        played = evaluate(policy, scenario, side=side, seeds=seed_list(EPISODES))
        share = f"{played.win_rate:.1%} ({100 * played.interval[0]:.1f} to {100 * played.interval[1]:.1f})"
        figures |= {
            policy: [share, f"{played.counts['length'].mean():,.0f}"],
            "rules_version": played.rules_version,
        }
    return figures


def film(env_id: str) -> None:
    """Frames from all over one episode."""
    from zwar_env.render.pictures import draw, picture_size, write_gif

    env: Any = gym.make(env_id, log=True).unwrapped
    env.reset(seed=0)
    games = [env.game]
    while games[-1].result is None:
        env.step(env.bot_action("pretrained"))
        games.append(env.game)
    size = picture_size(env.level.chapters, 20)
    chosen = [*games[: -1 : len(games) // FRAMES + 1], games[-1]]
    frames = (draw(game.scenario, game.snapshot(), events=game.events[-4:], size=size) for game in chosen)
    write_gif(frames, file_of(env_id).with_suffix(".gif"), [1.5, *[0.6] * (len(chosen) - 2), 3])


def main(measure: bool = False) -> None:
    FOLDER.mkdir(exist_ok=True)
    if measure:
        FIGURES.write_text(
            json.dumps({env_id: measured(env_id) for env_id in ABOUT}, indent=1) + "\n", "utf-8"
        )
    for env_id in ABOUT:
        if measure:
            film(env_id)
        file_of(env_id).write_text(page(env_id), "utf-8")


if __name__ == "__main__":
    tyro.cli(main)
