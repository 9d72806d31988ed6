"""What a run plays: its mission and the other players, read once, and then kept by the run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from zwar_env.core.files.documents import write_whole
from zwar_env.envs.registry import env_id_for
from zwar_env.envs.runner.level_pools import has_generated
from zwar_env.envs.runner.policy import Player, resolve_player
from zwar_env.games import FAMILIES, level_from, load_level

from ..benchmark.workers.packing import pack
from ..checkpoint import NetworkPolicy, read_checkpoint
from ..networks.weights import weights_checksum, write_weights
from ..policies.names import checkpoint_file, is_import
from .config import TrainConfig

PLAYERS = "players"  # the folder of the copies


class Inputs:
    def __init__(
        self, config: TrainConfig, folder: Path = Path(), saved: Mapping[str, Any] | None = None
    ) -> None:
        """What the facts `saved` in a run's `folder` hold is taken from there, and all else by its name."""
        self.config, saved = config, saved or {}
        kept = saved.get("mission")
        options = {"scenario": level_from(kept)} if kept else config.level_options()
        self.level = load_level(**options)
        # Generated levels come from no file, so that their options are all there is to keep.
        self.is_generated = has_generated(options["scenario"]) and "chapters" not in options
        self._scenario = options if self.is_generated else {"scenario": self.level}
        own = [seat.team for seat in self.level.seats if seat.side == config.side][:1]
        self.rival_side: str = next((s.side for s in self.level.seats if s.team not in own), config.side)

        self.players: list[dict[str, Any]] = []  # plain data on each one who is no bot
        self._players: dict[tuple[str, str], Player] = {}
        self._copies: dict[str, tuple[NetworkPolicy, dict[str, Any]]] = {}
        named = [(name, self.rival_side) for name in config.opponent]
        named += [(name, config.side) for name in config.teammates]
        copied = [(each["name"], each["side"]) for each in saved.get("players", ()) if each["copy"]]
        for name, side in dict.fromkeys(named):
            if name not in self.level.ruleset.bots:
                self._admit(name, side, folder if (name, side) in copied else None)

    def _admit(self, name: str, side: str, kept_in: Path | None) -> None:
        ruleset, copy = self.level.ruleset, f"{PLAYERS}/{len(self.players) + 1}.safetensors"
        if kept_in:
            file = kept_in / copy
        elif isinstance(resolve_player(name, self.level, side), NetworkPolicy) and not is_import(name):
            file = checkpoint_file(name, ruleset.name, side)
        else:  # code cannot be copied, but a change in it can be seen
            self._players[name, side] = name
            code = pack(name, self.level, side).fingerprint if is_import(name) else None
            self.players.append({"name": name, "side": side, "copy": None, "checksum": code})
            return
        network, description = read_checkpoint(file, ruleset)
        self._players[name, side] = policy = NetworkPolicy(network)
        self._copies[copy] = policy, description
        sealed = weights_checksum(network.state_dict())
        self.players.append({"name": name, "side": side, "copy": copy, "checksum": sealed})

    def player(self, name: str, side: str) -> Player:
        """Only a bot or a player of the run's options, so that no other name in its folder is imported."""
        return name if name in self.level.ruleset.bots else self._players[name, side]

    def env_id(self, side: str) -> str:
        name = self.config.scenario_name
        return env_id_for(name if name in FAMILIES else self.level, side)

    def env_options(self, config: TrainConfig) -> dict[str, Any]:
        """As `config.env_options()`, for a learner of the run, but no keyword names a file."""
        return self._scenario | {
            "seats": config.seats,
            "opponent": [self.player(name, self.rival_side) for name in config.opponent],
            "teammates": [self.player(name, config.side) for name in config.teammates],
        }

    def facts(self) -> dict[str, Any]:
        """What a later `Inputs` needs in `saved`."""
        return {"mission": None if self.is_generated else self.level.fields(), "players": self.players}

    def write_copies(self, folder: Path) -> None:
        """The checkpoints, and the mission as files for people and for `--scenario`."""
        for name, (policy, description) in self._copies.items():
            (folder / PLAYERS).mkdir(exist_ok=True)
            write_weights(folder / name, policy.network.state_dict(), description)
        chapters = [] if self.is_generated else self.level.fields()["chapters"]
        for number, chapter in enumerate(chapters, 1):
            name = f"mission-{number}.toml" if len(chapters) > 1 else "mission.toml"
            # A file's name, which is the mission's by default, need not be valid text.
            write_whole(
                folder / name, tomli_w.dumps(chapter, multiline_strings=True).encode(errors="replace")
            )
