"""Compile the rules against the .pxd files of the installed zwar_env."""

from importlib.util import find_spec
from pathlib import Path

from Cython.Build import cythonize
from setuptools import setup

if (kit := find_spec("zwar_env")) is None:
    raise SystemExit("install zwar-env first, and give pip --no-build-isolation")

setup(
    ext_modules=cythonize(
        "chase/*.pyx",
        build_dir="build",
        include_path=[str(Path(kit.origin).parents[1])],
        compiler_directives={"language_level": 3, "cdivision": True},
    )
)
