"""Install the last commit as users do, in clean environments outside the checkout, and try it.

Each route compiles the engine. `wheel` has pip build the wheel from the sdist, and so checks both.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUTES = ("wheel", "git")
PACKAGES = {"zwar_env": "", "zwar_agents": "agents/"}  # and the source root of each
BUILD_FILES = ("pyproject.toml", "setup.py", "README.md", "LICENSE")
# Anything that could let the checkout stand in for what was installed.
LEAKS = ("PYTHONPATH", "PYTHONHOME", "MYPYPATH", "VIRTUAL_ENV")
USERS_PROGRAM = """\
from typing import assert_type

import zwar_agents
import zwar_env

assert_type(zwar_env.Game("supply-run").legal_moves(), list[str])
assert_type(zwar_agents.evaluate("scripted", "supply-run").win_rate, float)
"""

Word = str | Path


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {otherwise}")


def run(*command: Word, cwd: Path, status: int = 0) -> str:
    """The command's output, or its messages if it is meant to fail."""
    spent = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"[{spent.ru_utime + spent.ru_stime:4.0f} CPU s]", *command, flush=True)
    settings = {name: value for name, value in os.environ.items() if name not in LEAKS}
    done = subprocess.run(command, cwd=cwd, env=settings, capture_output=True, text=True)
    require(done.returncode == status, f"exit status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stderr if status else done.stdout


class Venv:
    def __init__(self, folder: Path) -> None:
        run(sys.executable, "-m", "venv", folder, cwd=folder.parent)
        self.bin = folder / "bin"
        self.site = Path(sysconfig.get_path("platlib", "venv", {"platbase": str(folder)}))
        self.home = folder / "home"  # an empty folder to work in
        self.home.mkdir()

    def run(self, program: str, *arguments: Word, status: int = 0) -> str:
        return run(self.bin / program, *arguments, cwd=self.home, status=status)

    def install(self, *arguments: Word) -> None:
        self.run("pip", "install", "--no-compile", *arguments)


@cache
def pinned(clone: Path, *packages: str) -> Venv:
    """An environment with the tested versions of these packages, for every route to share."""
    venv = Venv(clone.parent / packages[0])
    venv.install("--constraint", clone / "constraints.txt", *packages)
    return venv


def tools(clone: Path) -> Venv:
    return pinned(clone, "build", "mypy")


@cache
def shipped(clone: Path) -> list[str]:
    """Every file of the two packages that git tracks."""
    folders = (root + package for package, root in PACKAGES.items())
    return run("git", "ls-files", *folders, cwd=clone).splitlines()


def build_wheel(clone: Path) -> Path:
    dist = clone.parent / "dist"
    tools(clone).run("python", "-m", "build", "--sdist", "--outdir", dist, clone)
    (sdist,) = dist.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    missing = sorted({*BUILD_FILES, *shipped(clone)} - held)
    require(not missing, f"the sdist lacks {missing}")
    tools(clone).run("pip", "wheel", "--no-deps", "--wheel-dir", dist, sdist)
    (wheel,) = dist.glob("*.whl")
    print(*(f"{file.name}: {file.stat().st_size / 1e6:.1f} MB" for file in (sdist, wheel)), sep="\n")
    return wheel


def check_files(venv: Venv, clone: Path) -> None:
    sources = [Path(name.removeprefix(PACKAGES["zwar_agents"])) for name in shipped(clone)]
    suffix = sysconfig.get_config_var("EXT_SUFFIX")
    wanted = [*sources, *(source.with_suffix(suffix) for source in sources if source.suffix == ".pyx")]
    missing = [str(file) for file in wanted if not (venv.site / file).is_file()]
    require(not missing, f"the install lacks {missing}")
    print(f"all {len(wanted)} files are installed")


def wins(venv: Venv, *options: str) -> int:
    result = json.loads(venv.run("zwar", "eval", *options, "--episodes", "10", "--workers", "1", "--json"))
    require(result["episodes"] == 10, f"it played {result['episodes']} games")
    print(f"won {result['wins']} of 10")
    return int(result["wins"])


def check_without_extras(venv: Venv, clone: Path) -> None:
    require(not (venv.site / "torch").exists(), "a plain install brought torch")
    print(venv.run("python", clone / "release/smoke.py"), end="")
    message = venv.run("zwar", "train", status=1)
    require("[train]" in message and "Traceback" not in message, f"no plain word of the extra: {message}")
    for side in ("heroes", "director", "agent"):
        require(wins(venv, "--side", side, "--policy", "pretrained"), f"the trained {side} won no game")


def check_types(venv: Venv, clone: Path) -> None:
    python = venv.bin / "python"
    tools(clone).run("mypy", "--strict", "--python-executable", python, "-c", USERS_PROGRAM)


def check_training(venv: Venv, clone: Path) -> None:
    (venv.site / "torch.pth").write_text(f"{pinned(clone, 'torch').site}\n", encoding="utf-8")
    venv.install("zwar-env[train]")  # pip keeps the zwar-env that is installed, and adds what its extra needs
    budget = ("--steps", "512", "--num-envs", "8", "--batch-size", "128", "--eval-episodes", "2")
    venv.run("zwar", "train", "--scenario", "first-steps", *budget)
    wins(venv, "--scenario", "first-steps", "--policy", "runs/first-steps-heroes")


def check(work: Path, routes: list[str]) -> None:
    clone = work / "clone"
    run("git", "clone", ROOT, clone, cwd=work)
    commit = run("git", "rev-parse", "--short", "HEAD", cwd=clone).strip()
    for route in routes:
        venv = Venv(work / route)
        venv.install(build_wheel(clone) if route == "wheel" else f"git+{clone.as_uri()}")
        for step in (check_files, check_without_extras, check_types, check_training):
            step(venv, clone)
        print(f"PASSED: {commit} from {route}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--routes", nargs="+", choices=ROUTES, default=ROUTES)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work in this new folder, and keep it")
    options = parser.parse_args()
    routes = list(dict.fromkeys(options.routes))
    if options.keep is None:
        with tempfile.TemporaryDirectory(prefix="zwar-release-") as folder:
            check(Path(folder).resolve(), routes)
    elif (work := options.keep.resolve()).exists() or work.is_relative_to(ROOT):
        parser.error("--keep takes a new folder outside the checkout")
    else:
        work.mkdir(parents=True)
        check(work, routes)


if __name__ == "__main__":
    main()
