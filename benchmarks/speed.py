"""Time us and the peers in one run, and print Markdown tables. `make bench` runs it with the peers."""

import sys
from dataclasses import dataclass
from pathlib import Path

import ours
import peers
import tyro
from timing import Timing, time_all

HERE = Path(__file__).parent
BATCHED_PEERS = ("EnvPool MiniGrid", "Pgx chess", "Pgx connect_four", "PufferLib snake")
# Ours, and what it is compared with.
RATIOS = (
    *(
        (f"{name} ({view})", "OpenSpiel chess")
        for view, batches in ours.BY_VIEW.items()
        for name in ours.HERO_GAMES | ours.VERSUS | ours.COMPANIONS
        if name in batches
    ),
    *(("supply-run, random (entities)", peer) for peer in BATCHED_PEERS),
    ("supply-run, random (entities)", "supply-run, random (local)"),
    *((f"{name} (entities)", "deathmatch, random Agent (entities)") for name in ours.NETWORKS),
    ("1,024 games, two threads (entities)", "1,024 games, one thread (entities)"),
    ("16,384 games (entities)", "supply-run, random (entities)"),
    ("64x64 director (entities)", "24x24 director (entities)"),
    *(
        (f"{levels} generated levels ({view})", f"one generated level ({view})")
        for view in ours.BY_VIEW
        for levels in ("1,024", "endless")
    ),
    ("gym.make", "MiniGrid"),
    ("aec_env", "connect_four"),
    ("Game.clone", "OpenSpiel chess clone"),
)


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
    print("\n| Workload | Against | Ratio |\n|---|---|---:|")
    for name, other in RATIOS:
        if name in timings and other in timings:
            print(f"| {name} | {other} | {timings[name].rate / timings[other].rate:.2f} |")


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
