"""A training run, from top to bottom: imitation if asked for, then PPO, then a comparison with the bots."""

import sys
from contextlib import closing
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import configure
from stable_baselines3.common.utils import ConstantSchedule

from zwar_env import sb3_vec_env

from .checkpoint import NetworkPolicy, load_network, save_checkpoint
from .config import DEFAULT_MINUTES, TrainConfig
from .evaluation import Evaluation, evaluate, seed_list
from .hardware import checked_device, keep_freed_memory
from .imitation import favour_teacher, imitate
from .network import Network
from .ppo import LeanBuffer, Lessons, NetworkActorCritic
from .reporting import Reporter, draw_curve
from .runs import Budget, new_run_folder, write_json

SAVE_EVERY = 60  # seconds


def train(config: TrainConfig) -> Path:
    """Train, and return the run's folder. Ctrl-C saves before it is passed on."""
    device = checked_device(config.device)
    torch.set_num_threads(config.threads)
    keep_freed_memory()
    torch.manual_seed(config.seed)

    # Everything that a mistake in the options can break comes before the run's folder is made.
    options = config.env_options()
    options.update(shaping=config.shaping, gamma=config.gamma, on_illegal="raise")
    games = sb3_vec_env(config.env_id, config.num_envs, **options)
    ruleset = games.env.runner.source.pool[0].ruleset
    if config.init is None:
        network = Network(ruleset.layout, config.width, config.planes)
    else:
        network, _ = load_network(config.init, ruleset, config.side)
    env = Lessons(games, network, config.teacher if config.imitation or config.teacher_bonus else None)
    model = make_model(config, env, network.to(device), device)
    reporter = Reporter()
    model.learn(0, reporter)  # resets the games
    buffer = model.rollout_buffer
    assert isinstance(buffer, LeanBuffer)

    title = f"{Path(config.scenario_name).stem}-{config.side}"
    folder = new_run_folder(config.out, config.name or title)
    model.set_logger(configure(str(folder), ["tensorboard"]))
    print(f"training in {folder}", file=sys.stderr)
    budget = Budget(config.steps, config.minutes or (None if config.steps else DEFAULT_MINUTES))

    def save() -> Path:
        facts = {"env_id": config.env_id, "seed": config.seed, "config": config.as_dict()}
        spent = {"steps": model.num_timesteps, "seconds": round(budget.seconds, 1)}
        return save_checkpoint(folder, network, ruleset, facts | spent)

    used = saved_at = 0.0
    try:
        with reporter.bar, closing(env), closing(model.logger):
            while used < 1:
                env.kept_shaping = (1 - used) * config.kept_shaping
                model.collect_rollouts(env, reporter, buffer, config.n_steps, use_masking=False)
                if env.teacher:
                    model.logger.record("rollout/agreement", buffer.agreement().mean())
                if used < config.imitation:
                    phase, left = "imitation", 1 - used / config.imitation
                    rate = left * config.imitation_learning_rate + (1 - left) * config.learning_rate
                    imitate(model, network, buffer, config.imitation_batch_size, rate)
                else:
                    phase, left = "PPO", (1 - used) / (1 - config.imitation)
                    favour_teacher(buffer, left * config.teacher_bonus)
                    model.lr_schedule = ConstantSchedule(left * config.learning_rate)
                    model.train()
                used = budget.used(model.num_timesteps)
                reporter.report(phase, used, budget.seconds)
                if budget.seconds - saved_at > SAVE_EVERY:
                    saved_at = budget.seconds
                    save()
    except KeyboardInterrupt:
        print(f"interrupted; saved {save()}", file=sys.stderr)
        draw_curve(folder / "curve.png", title, reporter.curve, {})
        raise

    print(f"saved {save()} after {model.num_timesteps:,} steps in {budget.seconds:.0f} s", flush=True)
    results: dict[str, Evaluation] = {}
    try:
        if config.eval_episodes:
            results = compare(config, NetworkPolicy(network))
            write_json(folder / "results.json", {name: result.summary() for name, result in results.items()})
    finally:
        draw_curve(folder / "curve.png", title, reporter.curve, results)
    return folder


def make_model(config: TrainConfig, env: Lessons, network: Network, device: torch.device) -> MaskablePPO:
    return MaskablePPO(
        NetworkActorCritic,
        env,
        policy_kwargs={"network": network},
        rollout_buffer_class=LeanBuffer,
        learning_rate=config.learning_rate,
        n_steps=config.n_steps,
        batch_size=config.batch_size,
        n_epochs=config.n_epochs,
        gamma=config.gamma,
        gae_lambda=config.gae_lambda,
        clip_range=config.clip_range,
        ent_coef=config.ent_coef,
        vf_coef=config.vf_coef,
        max_grad_norm=config.max_grad_norm,
        seed=config.seed,
        device=device,
    )


def compare(config: TrainConfig, trained: NetworkPolicy) -> dict[str, Evaluation]:
    """Print and return the win rates of the policy and the bots, on the same reserved seeds."""
    bots = ["scripted", "random"] if config.side == "heroes" else ["scripted", "passive", "random"]
    seeds = seed_list(config.eval_episodes)
    print(f"win rates as {config.side} in {config.scenario_name}, on {len(seeds)} unseen seeds")
    results = {}
    for name in ["trained", *bots]:
        policy = trained if name == "trained" else name
        results[name] = evaluate(policy, side=config.side, seeds=seeds, **config.env_options())
        print(f"  {name:<9}{results[name]}", flush=True)
    return results
