"""Time us and the peers in one run, and print Markdown tables. `make bench` runs it with the peers."""

import sys
from dataclasses import dataclass
from pathlib import Path

import ours
import peers
import tyro
from timing import Timing, time_all

HERE = Path(__file__).parent
# Ours, what it is compared with, and the ratio aimed at.
TARGETS = (
    *(
        (f"supply-run, {player}", peer, ratio)
        for player in ("random", "scripted")
        for peer, ratio in (("OpenSpiel chess", 8), ("EnvPool MiniGrid", 5))
    ),
    *(
        (name, peer, ratio)
        for name in (
            "the-horde, random",
            "the-horde, scripted",
            "hold-out, random director",
            "deathmatch, random Agent",
        )
        for peer, ratio in (("OpenSpiel chess", 4), ("EnvPool MiniGrid", 2.5))
    ),
    ("1,024 games, two threads", "1,024 games, one thread", 1.7),
    ("16,384 games", "supply-run, random", 0.5),
    ("1,024 generated levels", "one generated level", 0.8),
    ("gym.make", "MiniGrid", 10),
    ("aec_env", "connect_four", 5),
    ("Game.clone", "OpenSpiel chess clone", 1),
)
COMPANION_RATE = 500_000  # steps a second that each companion game aims at


@dataclass
class Options:
    """Time zwar_env, and its peers if they are installed."""

    peers: str | None = None
    """The Python of an environment with benchmarks/peers.txt installed."""
    only: tuple[str, ...] = ()
    """Time just the workloads whose names hold one of these."""
    rounds: int = 7
    seconds: float = 0.5
    """For each workload in each round."""


def print_tables(timings: dict[str, Timing]) -> None:
    print("| Workload | Steps/s | Spread | Game turns/s | Observation bytes |\n|---|---:|---:|---:|---:|")
    for name, timing in timings.items():
        turns = f"{timing.rate * timing.facts['turns_a_step']:,.0f}" if "turns_a_step" in timing.facts else ""
        size = f"{timing.facts['bytes']:,}" if "bytes" in timing.facts else ""
        print(f"| {name} | {timing.rate:,.0f} | ±{timing.spread:.0%} | {turns} | {size} |")
    print("\n| Workload | Against | Ratio | Target | |\n|---|---|---:|---:|---|")
    for name, other, target in TARGETS:
        if name in timings and other in timings:
            ratio = timings[name].rate / timings[other].rate
            print(f"| {name} | {other} | {ratio:.2f} | {target} | {'met' if ratio >= target else 'missed'} |")
    for name in (name for name in ours.COMPANIONS if name in timings):
        ratio = timings[name].rate / COMPANION_RATE
        print(
            f"| {name} | {COMPANION_RATE:,} steps/s | {ratio:.2f} | 1 | {'met' if ratio >= 1 else 'missed'} |"
        )


def main(options: Options) -> None:
    if options.rounds < 1 or not options.seconds > 0:
        raise SystemExit("--rounds and --seconds must be above 0")
    jobs = [(sys.executable, HERE / "ours.py", name) for name in ours.WORKLOADS]
    if options.peers:
        jobs += [(options.peers, HERE / "peers.py", name) for name in peers.WORKLOADS]
    chosen = [job for job in jobs if not options.only or any(part in job[2] for part in options.only)]
    if not chosen:
        raise SystemExit(f"no workload matches; they are: {'; '.join(job[2] for job in jobs)}")
    print_tables(time_all(chosen, options.rounds, options.seconds))


if __name__ == "__main__":
    main(tyro.cli(Options))
