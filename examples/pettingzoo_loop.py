"""Four heroes and the director, each playing random legal moves in PettingZoo's agent-environment cycle."""

import zwar_env


def main() -> None:
    env = zwar_env.aec_env(scenario="hold-out", on_illegal="raise")
    env.reset(seed=0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        if terminated or truncated:  # all seats end together, and each is then stepped once with None
            print(f"{agent}: {reward:+.0f} by {info['cause']} in turn {info['turn']}")
            env.step(None)
        else:
            assert observation is not None
            env.step(env.action_space(agent).sample(observation["action_mask"]))


if __name__ == "__main__":
    main()
