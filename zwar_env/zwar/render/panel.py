"""The panel beside Z War One's board: heroes, goals, cards and the last events."""

from collections import Counter

from zwar_env.render.ink import DIM, GOLD, INK, PALE, WHITE, Rect, lettering, pygame, write
from zwar_env.render.parts import Panel
from zwar_env.render.signs import Snapshot, counted, words

from ..enums import LIMITS
from ..scenario import Scenario
from . import tokens
from .board import KIND_NAMES, hero_sprite, hero_to_act

HURT = (255, 128, 112)


def _conditions(hero: Snapshot, acting: bool, scored: bool) -> list[str]:
    notes = {
        f"grappled by {hero['grapplers']}": hero["grapplers"],
        "prone": hero["prone"] and not hero["grapplers"],
        f"alert {hero['alert']}": hero["alert"],
        "meat shield": hero["shield"],
        "hidden": hero["hidden"],
        "marked": hero["marked"],
        "has acted": hero["acted"] and not acting,
        f"score {hero['score']}": scored and hero["score"],
        hero["role"]: hero["role"],
    }
    return [note for note, applies in notes.items() if applies]


def _goal_note(scenario: Scenario, state: Snapshot, number: int) -> str:
    name, goal = scenario.goal_names[number], scenario.tables.goal[number]
    kind, progress = KIND_NAMES[goal["kind"]], state["goals"][name]
    if progress == "started":
        return f"{state['timers'][name]} to go"
    if kind == "kill" and goal["breed"] < 0:
        kind = f"kill {min(state['counts']['kills'], goal['count'])}/{goal['count']}"
    elif kind == "kill":
        kind = f"kill {goal['count']} {scenario.breed_names[goal['breed']]}"
    elif kind == "survive":
        kind = f"survive turn {goal['count']}"
    elif goal["needs"] >= 0:
        kind = f"{kind if kind == 'fetch' else f'{kind} with'} {words(scenario.card_names[goal['needs']])}"
    return kind if progress == "open" else f"{kind}: {progress}"


class ZWarPanel(Panel[Scenario]):
    def _position(self) -> None:
        for name, hero in self.state["heroes"].items():
            self._hero(name, hero)
        self._goals()
        if self.state["hand_sizes"]:
            self._heading("Director cards")
            self._paragraph(", ".join(self._holders()))
            self._cards("Your hand", self.state.get("hand"), WHITE)
            self._cards("In effect", self.state["effects"], HURT)
            self._cards("Played", self.state["played"], DIM)

    def _hero(self, name: str, hero: Snapshot) -> None:
        surface, present = self.surface, hero["status"] in ("in-play", "waiting")
        spare = list((Counter[str](hero["kit"]) - Counter(hero["active"])).elements())
        rounds = {card: count for card, count in hero["ammo"].items() if card not in hero["active"]}
        lists = [
            counted(spare + hero["loot"], rounds),
            hero["perks"] and f"perks: {counted(hero['perks'])}",
        ]
        carried = lettering(words("  ·  ".join(filter(None, lists))), 11, DIM, self.area.width - 16)
        extra = min(carried.get_height(), 3 * lettering("x", 11, DIM).get_height()) + 2 if any(lists) else 0
        acting = name == hero_to_act(self.state)
        card = self._card(46 + extra if present else 44, 5, acting)
        surface.blit(hero_sprite(34, self.scenario, name, hero), (card.left + 6, card.top + 5))
        left, right, first, second = card.left + 46, card.right - 8, card.top + 14, card.top + 32
        title = write(surface, name.capitalize(), 15, WHITE if present else DIM, 80, midleft=(left, first))
        if not present:
            fate = "has left the board" if hero["status"] == "left" else f"{hero['status']} ({hero['death']})"
            write(surface, fate, 12, DIM, midleft=(left, second))
            return
        edge = self._pips(f"{hero['ap']} AP", hero["ap"], max(hero["ap"], hero["allowance"]), right, first)
        notes = ", ".join(
            _conditions(hero, acting, self.scenario.mode == "agent-z") or [hero["at"] or "waiting"]
        )
        write(surface, notes, 11, PALE, edge - title.right - 12, midleft=(title.right + 6, first + 1))
        if hero["stage"] or hero["bitten"]:
            label = f"{'bitten' if hero['bitten'] else 'wounded'}, stage {hero['stage']}/{LIMITS['stages']}"
            edge = write(surface, label, 11, HURT, midright=(right, second)).left
        else:
            edge = write(surface, "unhurt", 11, DIM, midright=(right, second)).left
        weapons = words(counted(hero["active"], hero["ammo"])) or "unarmed"
        write(surface, weapons, 13, PALE, edge - left - 6, midleft=(left, second))
        surface.blit(carried, (card.left + 8, card.top + 43), (0, 0, card.width, max(0, extra - 2)))

    def _pips(self, label: str, filled: int, count: int, right: int, y: int) -> int:
        """Returns their left edge."""
        left = write(self.surface, label, 12, WHITE, midright=(right, y)).left - 3 - 9 * count
        for pip in range(count):
            area = Rect(left + 9 * pip, y - 6, 7, 11)
            pygame.draw.rect(self.surface, GOLD if pip < filled else INK, area, border_radius=2)
            pygame.draw.rect(self.surface, GOLD if pip < filled else DIM, area, 1, border_radius=2)
        return left

    def _goals(self) -> None:
        if self.scenario.goal_names:
            self._heading("Goals")
        for number, name in enumerate(self.scenario.goal_names):
            progress, kind = self.state["goals"][name], KIND_NAMES[self.scenario.tables.goal[number]["kind"]]
            sign = self.surface.blit(tokens.goal(21, kind, progress), (self.area.left, self.y))
            note = _goal_note(self.scenario, self.state, number)
            edge = write(self.surface, note, 11, DIM, 170, midright=(self.area.right, sign.centery)).left
            colour, left = DIM if progress == "done" else WHITE, sign.right + 6
            write(self.surface, words(name), 13, colour, edge - left - 6, midleft=(left, sign.centery))
            self.y += 23
