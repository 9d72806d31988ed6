"""`Game` for the skirmish: the names of its moves, and its position as plain data."""

from typing import Any

from ..core.squares import DIRECTIONS
from ..core.values import members
from ..game.game import MoveDetails
from ..kit.game import Fields, KitGame
from . import level
from .text import words
from .text.move_details import details_of
from .text.refusals import why_not
from .text.words import COVERS, MOUNTS, NERVES, NOWHERE, PACES, PRESENT, STATUSES, VOLUMES, ZOMBIES

_OF_NO_FIGURE = ("activate", "enter", None)  # decisions


class SkirmishGame(KitGame):
    __slots__ = ()

    TITLE = "The d20 skirmish"
    EVENTS = words.EVENTS
    REASONS = {  # noqa: RUF012
        "escape": "enough survivors have got away",
        "held-out": "enough survivors have lasted to the end",
        "overrun": "too few survivors are left",
        "wiped-out": "the other band is wiped out",
        "points": "it has more points after the last turn",
    }
    STATUS = {  # noqa: RUF012
        "phase": "Side to move: {}",
        "AP": "Action points left to that side: {}",
        "escaped": "Survivors who have got away: {}",
        "active": "The figure that is acting: {}",
        "red points": "Red's score: {}",
        "blue points": "Blue's score: {}",
    }
    DEMANDS = words.DEMANDS

    def cover(self, viewer: str, target: str) -> str:
        """Of one square from another: "open", "soft", "medium", "hard" or "unseen"."""
        return COVERS[level.cover(self, self.scenario.site.square(viewer), self.scenario.site.square(target))]

    def _move(self, state: Fields, verb: str, index: int) -> str:
        names, site = self.scenario.names["figure"], self.scenario.site
        if verb in words.PLAIN:
            return verb
        if verb in (*words.BY_COMPASS, *words.BY_SIDE):
            return f"{verb} {DIRECTIONS[index]}"
        if verb in words.BY_TARGET and state["figure"][index]["status"] == PRESENT:
            return f"{verb} {site.name(state['figure'][index]['at'])}"
        if verb not in ("place", "template"):
            return f"{verb} {names[index]}"
        if index >= state["choices"] or self.decision not in (
            ("flee", "enter") if verb == "place" else (verb,)
        ):
            return f"{verb} #{index + 1}"
        if verb == "place":
            return f"place {site.name(state['place'][index])}"
        caught = [f["at"] for slot, f in enumerate(state["figure"]) if state["caught"][index] >> slot & 1]
        return " ".join(["template", *map(site.name, sorted(caught))])

    def _details(self, state: Fields, verb: str, index: int) -> MoveDetails:
        return details_of(self, state, verb, index)

    def _why_not(self, state: Fields, move: str) -> str | None:
        return why_not(self, state, move)

    def _sheet(self, figure: Fields) -> Fields:
        """What a survivor's sheet shows."""
        names = self.scenario.names
        return {
            "level": names["profile"][figure["profile"]],
            "missile": names["weapon"][figure["missile"]] if figure["missile"] else None,
            "hand": names["weapon"][figure["hand"]],
            "dropped_at": None
            if figure["dropped_at"] == NOWHERE
            else self.scenario.site.name(figure["dropped_at"]),
            "nerve": NERVES[figure["nerve"]],
            "mount": MOUNTS[figure["mount"]],
            "owes_test": bool(figure["owes"] & 1 or figure["nerve"]),
            **{key: figure[key] for key in ("grenades", "armour", "damage", "infection", "points")},
            **{key: bool(figure[key]) for key in ("loaded", "failed", "dodged", "may_leave", "aided")},
        }

    def _figure(self, state: Fields, slot: int) -> Fields:
        figure, names = state["figure"][slot], self.scenario.names["figure"]
        zombie = figure["profile"] < len(ZOMBIES)
        shown = {
            "name": names[slot],
            "kind": ZOMBIES[figure["profile"]] if zombie else "survivor",
            "team": self.level.seats[figure["seat"]].team,
            "at": self.scenario.site.name(figure["at"]),
            "prone": bool(figure["prone"]),
            "pace": PACES[figure["pace"]],
            "acted": bool(state["acted"] >> slot & 1),
            "spotted_by": [name for other, name in enumerate(names) if figure["spotted_by"] >> other & 1],
        }
        if zombie:
            shown["window"] = DIRECTIONS[figure["window"] - 1] if figure["window"] else None
        else:
            shown |= {"facing": DIRECTIONS[figure["facing"]], **self._sheet(figure)}
            shown["supplies"] = state["carried"][slot].bit_count()
        return shown | {"notes": _notes(shown)}

    def _marks(self, state: Fields, figures: list[Fields]) -> dict[str, str]:
        mission, name = self.scenario.mission, self.scenario.site.name
        marks = {name(square): "entry" for square in mission["entry"][: mission["entries"]]}
        marks |= {name(at): VOLUMES[volume] for at, volume in _markers(state)}
        marks |= {each["dropped_at"]: each["hand"] for each in figures if each.get("dropped_at")}
        left = [mission["supply"][slot] + state["moved"][slot] for slot in members(state["supplies"])]
        return marks | {name(square): "supplies" for square in left}

    def _position(self, state: Fields, seat: str | None) -> Fields:
        mission, site, names = self.scenario.mission, self.scenario.site, self.scenario.names
        statuses = [figure["status"] for figure in state["figure"]]
        figures = [self._figure(state, slot) for slot, status in enumerate(statuses) if status == PRESENT]
        status: dict[str, Any] = {"phase": names["seat"][state["phase"]], "AP": state["pool"]}
        if mission["versus"]:
            status |= {
                f"{name} points": score for name, score in zip(names["seat"], state["score"], strict=True)
            }
        elif mission["exits"]:
            status["escaped"] = f"{state['escaped']} of {mission['needed']}"
        now, activation = state["now"], None
        if self.decision not in _OF_NO_FIGURE and self.seat != "chance":
            status["active"] = names["figure"][now["figure"]]
            activation = {key: now[key] for key in ("spent", "aim", "shots", "blows", "turned", "inches")} | {
                "target": names["figure"][now["target"]] if self.decision in ("template", "defend") else None,
                "hunting": bool(now["hunting"]),
                "lure": None if now["lure"] == NOWHERE else site.name(now["lure"]),
            }
        changed = state["open_doors"] ^ mission["open_doors"]
        return {
            "figures": figures,
            "gone": {
                names["figure"][slot]: STATUSES[each] for slot, each in enumerate(statuses) if each > PRESENT
            },
            "pool": state["pool"],
            "activation": activation,
            "noise": {site.name(at): VOLUMES[volume] for at, volume in _markers(state)},
            "marks": self._marks(state, figures),
            "edges": {
                site.edge_name(*gate): "open door" if state["open_doors"] >> number & 1 else "door"
                for number, gate in enumerate(site.gates)
                if changed >> number & 1
            },
            "status": status,
        }


def _markers(state: Fields) -> list[tuple[int, int]]:
    return list(zip(state["noise"], state["volume"], strict=True))[: state["noises"]]


def _notes(shown: Fields) -> list[str]:
    """The phrases that a picture prints beside a figure."""
    notes = [(shown["pace"] != "stationary", shown["pace"]), (shown.get("window"), "in a window")]
    if shown["kind"] == "survivor":
        notes += [
            (shown["missile"], f"{shown['missile']}{'' if shown['loaded'] else ' (empty)'}"),
            (shown["hand"] != "unarmed", f"{shown['hand']}{' (dropped)' if shown['dropped_at'] else ''}"),
            (shown["grenades"], f"grenades {shown['grenades']}"),
            (shown["supplies"], f"supplies {shown['supplies']}"),
            (shown["armour"], f"armour {shown['armour']}"),
            (shown["mount"] != "none", shown["mount"]),
            (shown["damage"], f"damage {shown['damage']}"),
            (shown["infection"], f"turns in {shown['infection']}"),
            (shown["nerve"] != "steady", shown["nerve"]),
            (shown["owes_test"], "owes a test"),
        ]
    return [note for holds, note in notes if holds]
