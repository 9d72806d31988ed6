"""Compile the engine. ZWAR_DEBUG=1 adds bounds checks, ASan and UBSan: `make soak` shows how to run that."""

import os
import shlex
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

DEBUG = os.environ.get("ZWAR_DEBUG") == "1"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": DEBUG,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": DEBUG,
    "auto_pickle": False,
    "autotestdict": False,
    "emit_code_comments": DEBUG,
}
C_FOLDER = "build/debug" if DEBUG else "build/c"
# At Python's own threshold, Cython spends a third of its time collecting garbage.
TRANSLATE = f"""
import gc, sys
gc.set_threshold(1_000_000)
from Cython.Build import cythonize
cythonize(sys.argv[1:], build_dir={C_FOLDER!r}, compiler_directives={DIRECTIVES!r})
"""
SANITIZE = ["-fsanitize=address,undefined"] if DEBUG else []
# Modules of these names mostly handle Python objects. On them, -O3 costs seconds and gains little.
GLUE = {
    **dict.fromkeys(["batch", "match", "nodes", "playouts", "queries", "race", "rules", "storage"], "-O1"),
    **dict.fromkeys(["compile_mission", "layout", "level", "tables"], "-Og"),  # no step runs through these
}
# No fused arithmetic, so that the bots choose alike on every processor. SSE4.2 is NumPy's baseline too.
PORTABLE = [
    "-ffp-contract=off",
    *(["-msse4.2", "-mpopcnt"] if sysconfig.get_platform().endswith("x86_64") else []),
]
MSVC = ["/std:c11", "/fp:precise", "/utf-8", "/W1"]
# CFLAGS come before the flags above, and so cannot override them. ZWAR_CFLAGS=-O0 makes a quick build.
OVERRIDES = shlex.split(os.environ.get("ZWAR_CFLAGS", ""))


def gnu_flags(source: Path) -> list[str]:
    """For GCC and Clang."""
    optimisation = ["-O0", "-g1"] if DEBUG else [GLUE.get(source.stem, "-O3"), "-g0"]
    return [*optimisation, "-fno-wrapv", *PORTABLE, *SANITIZE]


def extensions() -> list[Extension]:
    sources = sorted(Path("zwar_env").rglob("*.pyx"))
    return [Extension(".".join(source.with_suffix("").parts), [source.as_posix()]) for source in sources]


def c_file(source: str) -> Path:
    return Path(C_FOLDER, source).with_suffix(".c")


def translate(sources: list[str]) -> None:
    """Run Cython on those that are out of date, in a process of its own."""
    cython = subprocess.run([sys.executable, "-c", TRANSLATE, *sources], stderr=subprocess.PIPE)
    messages = cython.stderr.decode(errors="replace")
    sys.stderr.write(messages)
    # A missing `noexcept` takes the GIL on every call, and Cython only hints at it.
    if "performance hint" in messages and not DEBUG:
        for source in sources:
            c_file(source).unlink(missing_ok=True)
        raise SystemExit("the build treats Cython's performance hints as errors")
    if cython.returncode:
        raise SystemExit("Cython could not translate the engine")


class BuildEngine(build_ext):
    """Runs Cython only when the engine is compiled, and not for an sdist or for metadata."""

    def build_extensions(self) -> None:
        sources = [module.sources[0] for module in self.extensions]
        jobs = min(self.parallel or 1, len(sources))
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(translate, [sources[job::jobs] for job in range(jobs)]))
        is_msvc = self.compiler.compiler_type == "msvc"
        if is_msvc and not self.compiler.initialized:
            self.compiler.initialize()  # or the parallel jobs would race to do it
        for module in self.extensions:
            flags = MSVC if is_msvc else gnu_flags(Path(module.sources[0]))
            module.extra_compile_args, module.extra_link_args = [*flags, *OVERRIDES], SANITIZE
            module.sources = [str(c_file(module.sources[0]))]
        super().build_extensions()


setup(
    packages=[*find_packages(include=["zwar_env*"]), *find_packages("agents")],
    package_dir={"zwar_agents": "agents/zwar_agents"},
    package_data={
        "": ["py.typed", "*.pyi", "*.pxd", "*.pyx", "data/*.toml", "data/*/*.toml", "page.*"],
        "zwar_agents.pretrained": ["*/*.safetensors"],
    },
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildEngine},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
