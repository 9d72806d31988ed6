"""Compile the engine. ZWAR_DEBUG=1 adds bounds checks, ASan and UBSan: `make soak` shows how to run that."""

import io
import os
import shlex
import sys
import sysconfig
from contextlib import redirect_stderr
from pathlib import Path

from Cython.Build import cythonize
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
}
SANITIZE = ["-fsanitize=address,undefined"] if DEBUG else []
OPTIMISE = ["-O0", "-g1", "-fno-wrapv"] if DEBUG else ["-O3", "-g0", "-fno-wrapv"]
# No fused arithmetic, so that the bots choose alike on every processor. SSE4.2 is NumPy's baseline too.
PORTABLE = [
    "-ffp-contract=off",
    *(["-msse4.2", "-mpopcnt"] if sysconfig.get_platform().endswith("x86_64") else []),
]
# CFLAGS come before the flags above, and so cannot override them. ZWAR_CFLAGS=-O0 makes a quick build.
OVERRIDES = shlex.split(os.environ.get("ZWAR_CFLAGS", ""))


def extensions() -> list[Extension]:
    return [
        Extension(
            ".".join(source.with_suffix("").parts),
            [str(source)],
            extra_compile_args=OPTIMISE + PORTABLE + SANITIZE + OVERRIDES,
            extra_link_args=SANITIZE,
        )
        for source in sorted(Path("zwar_env").rglob("*.pyx"))
    ]


def translated(modules: list[Extension]) -> list[Extension]:
    messages = io.StringIO()
    try:
        with redirect_stderr(messages):
            compiled = cythonize(
                modules,
                build_dir="build/debug" if DEBUG else "build/c",
                compiler_directives=DIRECTIVES,
            )
    finally:
        sys.stderr.write(messages.getvalue())
    # A missing `noexcept` takes the GIL on every call, and Cython only hints at it.
    if "performance hint" in messages.getvalue() and not DEBUG:
        for module in compiled:
            Path(module.sources[0]).unlink()
        raise SystemExit("the build treats Cython's performance hints as errors")
    return compiled


class BuildEngine(build_ext):
    """Runs Cython only when the engine is compiled, and not for an sdist or for metadata."""

    def build_extensions(self) -> None:
        for module, in_c in zip(self.extensions, translated(self.extensions), strict=True):
            vars(module).update(vars(in_c))  # in place, since setuptools has marked these objects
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
