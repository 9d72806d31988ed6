"""What a run plays: its missions and the other players, read once, and then kept by the run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from zwar_env.core.checksums import checksum
from zwar_env.core.files.documents import slug
from zwar_env.core.network.player import Network
from zwar_env.envs.registry import env_id_for
from zwar_env.envs.runner.policy import Player, resolve_player
from zwar_env.games import FAMILIES

from ..benchmark.workers.packing import pack
from ..checkpoint import Checkpoint, NetworkPolicy, read_checkpoint
from ..networks.weights import weights_checksum, write_weights
from ..policies.names import checkpoint_file, is_import
from .config import TrainConfig
from .missions import Mission, read_missions, scenario_of

PLAYERS = "players"  # the folder of the copies


class Inputs:
    def __init__(
        self, config: TrainConfig, folder: Path = Path(), saved: Mapping[str, Any] | None = None
    ) -> None:
        """What the facts `saved` in a run's `folder` hold is taken from there, and all else by its name."""
        self.config, saved = config, saved or {}
        self.missions = read_missions(config, saved.get("missions", ()))
        self.level, self.scenario = self.missions[0].level, scenario_of(self.missions)
        own = [seat.team for seat in self.level.seats if seat.side == config.side][:1]
        seats = [seat for mission in self.missions for seat in mission.level.seats]
        self.rival_side: str = next((seat.side for seat in seats if seat.team not in own), config.side)
        self.has_rivals = all(len({seat.team for seat in each.level.seats}) > 1 for each in self.missions)

        self.players: list[dict[str, Any]] = []  # plain data on each one who is no bot
        self._players: dict[tuple[str, str], Player] = {}
        self._copies: dict[str, Checkpoint] = {}
        named = [(name, self.rival_side) for name in config.opponent]
        named += [(name, config.side) for name in config.teammates]
        if config.is_taught:
            named += [
                (config.teacher, side) for side in (config.side, *[self.rival_side] * config.has_self_play)
            ]
        copied = [(each["name"], each["side"]) for each in saved.get("players", ()) if each["copy"]]
        for name, side in dict.fromkeys(named):
            if name not in self.level.ruleset.bots:
                self._admit(name, side, folder if (name, side) in copied else None)

    def _admit(self, name: str, side: str, kept_in: Path | None) -> None:
        ruleset, copy = self.level.ruleset, f"{PLAYERS}/{len(self.players) + 1}.safetensors"
        if kept_in:
            file = kept_in / copy
        elif self._is_checkpoint(name, side):
            file = checkpoint_file(name, ruleset.name, side)
        else:  # code cannot be copied, but a change in it can be seen
            self._players[name, side] = name  # so that each batch of games makes its own, with its own memory
            code = pack(name, self.level, side).fingerprint if is_import(name) else None
            self.players.append({"name": name, "side": side, "copy": None, "checksum": code})
            return
        self._copies[copy] = checkpoint = read_checkpoint(file, ruleset)
        self._players[name, side] = checkpoint.policy()
        sealed = weights_checksum(checkpoint.weights)
        self.players.append({"name": name, "side": side, "copy": copy, "checksum": sealed})

    def _is_checkpoint(self, name: str, side: str) -> bool:
        player = resolve_player(name, self.level, side)
        return isinstance(player, Network | NetworkPolicy) and not is_import(name)

    def player(self, name: str, side: str) -> Player:
        """Only a bot or a player of the run's options, so that no other name in its folder is imported."""
        return name if name in self.level.ruleset.bots else self._players[name, side]

    @property
    def mission_names(self) -> dict[str | None, str]:
        """Of a mix: each mission's name by its level's, where None stands for any generated level."""
        mixed = self.missions if len(self.missions) > 1 else ()
        return {None if mission.is_generated else mission.name: mission.name for mission in mixed}

    @property
    def level_checksum(self) -> str:
        fields = [mission.level.fields() for mission in self.missions]
        return checksum(fields if len(fields) > 1 else fields[0])

    def env_id(self, side: str) -> str:
        name = self.config.scenario_name
        return env_id_for(name if name in FAMILIES else self.level, side)

    def env_options(self, config: TrainConfig, mission: Mission | None = None) -> dict[str, Any]:
        """As `config.env_options()`, for a side of the run, but no keyword names a file."""
        rival = self.rival_side if config.side == self.config.side else self.config.side
        return (self.scenario if mission is None else mission.options) | {
            "seats": config.seats,
            "opponent": [self.player(name, rival) for name in config.opponent],
            "teammates": [self.player(name, config.side) for name in config.teammates],
        }

    def facts(self) -> dict[str, Any]:
        """What a later `Inputs` needs in `saved`."""
        return {"missions": [mission.fields() for mission in self.missions], "players": self.players}

    def write_copies(self, folder: Path) -> None:
        for name, checkpoint in self._copies.items():
            (folder / PLAYERS).mkdir(exist_ok=True)
            write_weights(folder / name, checkpoint.weights, checkpoint.description)
        for mission in self.missions:
            mission.write_copy(folder, f"mission-{slug(mission.name)}" if self.mission_names else "mission")
