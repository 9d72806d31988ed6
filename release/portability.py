"""Check on Linux x86-64 what can be checked there of other compilers and systems. Run `make` first.

Each target compiles the C that the build made. CONTRIBUTING.md says what each shows.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.metadata import requires
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build" / "portability"
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
ZIG = (sys.executable, "-m", "ziglang", "cc", "-fno-sanitize=undefined")
COMMON = (
    "-shared",
    "-g0",
    "-DNDEBUG",
    "-fno-wrapv",
    "-ffp-contract=off",
    "-Werror=implicit-function-declaration",
)
# What MSVC refuses, and Clang can name.
ISO = (
    "vla",
    "pointer-arith",
    "gnu-statement-expression",
    "gnu-empty-struct",
    "zero-length-array",
    "gnu-case-range",
)
PLAIN = (
    "-DZWAR_PLAIN",
    *(f"-Werror={name}" for name in ISO),
    "-Wframe-larger-than=262144",
    "-Werror=frame-larger-than",
)
EXTENSIONS = re.compile(r"__builtin_|__attribute__|__asm__|__atomic_|vector_size|pthread|unistd")
LAYER = {"portable.pxd", "threads.pxd"}
# On Windows a long has 32 bits, and Cython gives that type to literals and to what is made from them.
LONG = re.compile(r"(?<!long )\blong(?= __pyx_[tv]_\w+;|\)(?!,))")

Word = str | Path


@dataclass(frozen=True)
class Target:
    compiler: Sequence[str]
    flags: Sequence[str]
    system: str | None = None  # conda-forge's name for it, if its Python is not this one
    runs: bool = True


TARGETS = {
    "clang": Target(["clang"], ["-O2", "-fPIC", "-msse4.2", "-mpopcnt"]),
    "plain": Target(["clang"], ["-O1", "-fPIC", "-funsigned-char", *PLAIN]),
    "windows": Target(
        ZIG, ["-O0", "-target", "x86_64-windows-gnu", "-DMS_WIN64", *PLAIN], "win-64", runs=False
    ),
    "macos": Target(
        ZIG, ["-O0", "-target", "aarch64-macos", "-undefined", "dynamic_lookup"], "osx-arm64", runs=False
    ),
    "aarch64": Target(ZIG, ["-O2", "-fPIC", "-target", "aarch64-linux-gnu.2.28"], "linux-aarch64"),
}


def run(*command: Word, **settings: str) -> str:
    done = subprocess.run(command, cwd=WORK, env=os.environ | settings, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"FAILED: {' '.join(map(str, command))}\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout


def python_of(system: str) -> Path:
    """That system's Python, from conda-forge.

    The one that runs here also gets C's library, and our packages.
    """
    home = WORK / system
    if not (home / "ready").exists():
        more = ["libstdcxx", "sysroot_linux-aarch64>=2.28"] if system == "linux-aarch64" else ["--no-deps"]
        create = ["create", "--yes", "--override-channels", "--channel", "conda-forge", "--platform", system]
        run("micromamba", *create, "--prefix", home, f"python={PYTHON}", *more, CONDA_OVERRIDE_GLIBC="2.28")
        if system == "linux-aarch64":
            needed = [line for line in requires("zwar-env") or () if ";" not in line]
            wheels = [f"--platform=manylinux_2_{minor}_aarch64" for minor in (28, 27, 24, 17)]
            wheels += ["--platform=manylinux2014_aarch64", "--only-binary=:all:", "--no-compile"]
            install: list[str | Path] = [
                sys.executable,
                "-m",
                "pip",
                "install",
                "--constraint",
                ROOT / "constraints.txt",
            ]
            run(*install, *wheels, "--target", home / "packages", *needed)
        (home / "ready").touch()
    return home


def compile_engine(name: str, target: Target) -> Path:
    """A copy of both packages, with the engine of this target."""
    tree, ignore = WORK / name / "tree", shutil.ignore_patterns("*.so", "__pycache__")
    shutil.rmtree(tree, ignore_errors=True)
    for package in ("zwar_env", "agents/zwar_agents"):
        shutil.copytree(ROOT / package, tree / Path(package).name, ignore=ignore)
    headers, libraries = Path(sysconfig.get_path("include")), []
    if target.system:
        headers = next(python_of(target.system).glob("include/**/Python.h")).parent
        libraries = list(headers.parent.glob("libs/python3?*.lib"))

    def compile_one(module: Path) -> None:
        source = ROOT / "build/c" / module.relative_to(tree).with_suffix(".c")
        if name == "plain":
            text = LONG.sub("int", source.read_text("utf-8"))
            (source := module.with_suffix(".c")).write_text(text, "utf-8")
        out = module.with_suffix(".so")
        run(*target.compiler, *COMMON, *target.flags, f"-I{headers}", source, *libraries, "-o", out)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_one, sorted(tree.rglob("*.pyx"))))
    return tree


def signatures(tree: Path, system: str | None) -> str:
    script, path = ROOT / "tests/portable_signatures.py", [tree, ROOT / "tests"]
    if system is None:
        return run(sys.executable, script, tree, PYTHONPATH=os.pathsep.join(map(str, path)))
    home = python_of(system)
    root, python = next(home.glob("aarch64-*/sysroot")), home / "bin" / f"python{PYTHON}"
    imports = os.pathsep.join(map(str, [*path, home / "packages"]))
    return run("qemu-aarch64", "-L", root, python, script, tree, PYTHONPATH=imports)


def check_the_layer() -> None:
    """A compiler's extensions stay in the portable layer, or in C text behind one of its switches."""
    for file in sorted(ROOT.glob("zwar_env/**/*.p[xy][dx]")):
        text = re.sub(
            r"(?ms)^    #if ZWAR_(GNU|SSE|MAY_HAVE_AVX2)$.*?^    #e(lse|ndif)$", "", file.read_text("utf-8")
        )
        if file.name not in LAYER and (found := EXTENSIONS.search(text)):
            raise SystemExit(f"FAILED: {file} uses {found[0]} outside the portable layer")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--targets", nargs="*", choices=TARGETS, default=list(TARGETS))
    names = parser.parse_args().targets
    tools = {
        "clang": {"clang", "plain"},
        "micromamba": {"windows", "macos", "aarch64"},
        "qemu-aarch64": {"aarch64"},
    }
    if missing := [
        tool for tool, users in tools.items() if users.intersection(names) and not shutil.which(tool)
    ]:
        raise SystemExit(f"install {' and '.join(missing)} first")
    check_the_layer()
    WORK.mkdir(parents=True, exist_ok=True)
    wanted = signatures(ROOT, None)
    for name in names:
        tree = compile_engine(name, target := TARGETS[name])
        if target.runs and (found := signatures(tree, target.system)) != wanted:
            differing = sorted(set(found.splitlines()) - set(wanted.splitlines()))
            raise SystemExit(f"FAILED: on {name} these differ:\n" + "\n".join(differing))
        print(
            f"{name}: compiles" + f", and gives all {len(wanted.splitlines())} signatures" * target.runs,
            flush=True,
        )


if __name__ == "__main__":
    main()
