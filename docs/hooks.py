"""What the site has beside this folder's pages: the root's, the API reference, and linked source files."""

import os
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, Files

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
FROM_THE_ROOT = {
    "README.md": "index.md",
    "CHANGELOG.md": "changelog.md",
    "CONTRIBUTING.md": "contributing.md",
}
LINK = re.compile(r"(?<=\]\()[^)#:]+(?=[)#])")
LANGUAGES = {".py": "python", ".pyx": "cython", ".pxd": "cython", ".toml": "toml"}
INTRODUCTION = (
    "The public functions and classes, with their signatures and docstrings. The `options` of `train` are"
    " [the fields of `TrainConfig`](#the-options-of-training), and those of an environment are in"
    " [Environments](environments.md#options). [Game](game.md) explains moves and snapshots."
)
# Public names beside those of the two packages' `__all__`.
MORE = {
    "The batches": ["zwar_env.envs.vector.SideVectorEnv", "zwar_env.envs.vector.AllSeatsVectorEnv"],
    "Replays and pictures": [
        "zwar_env.replays.replay.Replay",
        "zwar_env.replays.page.replay_page",
        *(f"zwar_env.render.pictures.{name}" for name in ("draw", "picture_size", "write_gif")),
    ],
    "Players and studies": [
        "zwar_agents.checkpoint.load_policy",
        "zwar_agents.search.Search",
        "zwar_agents.session.Session",
        "zwar_agents.sb3.EntityExtractor",
        "zwar_agents.exporting.export_minari",
        *(f"zwar_agents.studies.sweep.{name}" for name in ("sweep", "resume_sweep", "Sweep")),
        *(f"zwar_agents.rllib.{name}" for name in ("ppo_config", "imitate", "RLlibPolicy")),
    ],
    "The options of training": ["zwar_agents.training.config.TrainConfig"],
}


def api_page() -> str:
    sections = {}
    for name in ("zwar_env", "zwar_agents"):
        package = import_module(name)
        public = sorted(package.__all__, key=lambda one: (one[0].isupper(), one))  # the functions first
        sections[name] = [f"{getattr(package, one).__module__}.{one}" for one in public]
    parts = ["# API reference", INTRODUCTION]
    for title, names in (sections | MORE).items():
        parts += [f"## {title}", *(f"::: {name}" for name in names)]
    return "\n\n".join(parts)


def _linked(page: Path) -> list[Path]:
    return [(page.parent / link).resolve() for link in LINK.findall(page.read_text("utf-8"))]


def _place(file: Path) -> str:
    """Where a file of the repository is in the site."""
    if file.is_relative_to(DOCS) and file.suffix != ".py":
        return file.relative_to(DOCS).as_posix()
    name = file.relative_to(ROOT).as_posix()
    return FROM_THE_ROOT.get(name, f"source/{name.lstrip('.')}.md")


def on_files(files: Files, config: Any) -> Files:
    pages = [*(ROOT / name for name in FROM_THE_ROOT), *DOCS.rglob("*.md")]
    added = {place: (ROOT / name).read_text("utf-8") for name, place in FROM_THE_ROOT.items()}
    for file in {file for page in pages for file in _linked(page) if file.is_file()}:
        if (place := _place(file)).startswith("source/"):
            code = f"````{LANGUAGES.get(file.suffix, 'text')}\n{file.read_text('utf-8')}````"
            added[place] = (
                f"---\nsearch:\n  exclude: true\n---\n# `{file.relative_to(ROOT).as_posix()}`\n\n{code}"
            )
    for place, content in (added | {"api.md": api_page()}).items():
        files.append(File.generated(config, place, content=content))
    return files


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    """Links are written for the repository."""
    place = page.file.src_uri
    if place.startswith("source/"):
        return markdown
    folder, here = ROOT if place in FROM_THE_ROOT.values() else (DOCS / place).parent, Path(place).parent
    return LINK.sub(
        lambda link: Path(os.path.relpath(_place((folder / link[0]).resolve()), here)).as_posix(), markdown
    )
