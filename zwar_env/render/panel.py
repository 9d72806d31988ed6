"""The header, and the panel beside the board: heroes, goals, cards and the last events."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..scenario import AnyScenario
from ..zwar.scenario import Scenario
from . import tokens
from .board import KIND_NAMES, Snapshot, hero_sprite, hero_to_act
from .ink import (
    CARD,
    DIM,
    GOLD,
    INK,
    PALE,
    RAISED,
    WHITE,
    Colour,
    Rect,
    Surface,
    lettering,
    place,
    pygame,
    words,
    write,
)

STAGES = 5
HURT = (255, 128, 112)
_CAUSES = {
    "goals": "every goal is done",
    "bite": "a fatal bite",
    "infection": "the infection took hold",
    "rival": "killed by the rival",
    "own-charge": "killed by their own charge",
    "turn-limit": "the last turn is over",
}


def verdict(state: Snapshot) -> str:
    result = state["result"]
    winner = f"The {result} win" if result in ("heroes", "infected") else f"{result.capitalize()} wins"
    cause = _CAUSES.get(state["cause"], words(str(state["cause"])))
    return f"{'A draw' if result == 'draw' else winner}: {cause}"


def paint_header(surface: Surface, area: Rect, scenario: Scenario, state: Snapshot) -> None:
    clock = f"Turn {state['turn']} of {scenario.tables.turn_limit}" if state["turn"] else "Before turn 1"
    if (state["chapter"], state["try"]) != (1, 1):
        clock = f"Chapter {state['chapter']}, try {state['try']}  ·  {clock}"
    if state["result"]:
        status = verdict(state)
    elif state["decision"] == "activate":
        status = "The heroes choose who acts"
    else:
        asked = "" if state["decision"] == "action" else f" ({words(state['decision'] or '')})"
        status = f"{words(state['phase']).capitalize()}: {state['seat'].capitalize()} to act{asked}"
    paint_title(surface, area, scenario, clock, status)


def paint_title(surface: Surface, area: Rect, scenario: AnyScenario, clock: str, status: str) -> None:
    surface.fill(CARD, area)
    right = area.right - 12
    top = write(surface, clock, 17, WHITE, midright=(right, 18))
    bottom = write(surface, status, 13, GOLD, area.width // 2, midright=(right, 41))
    title = words(scenario.name)
    write(surface, title[:1].upper() + title[1:], 21, WHITE, top.left - 30, midleft=(12, 18))
    write(surface, scenario.description, 12, PALE, bottom.left - 30, midleft=(12, 41))


def counted(names: Iterable[str], rounds: dict[str, int] | None = None) -> str:
    return ", ".join(
        words(name) + f" x{count}" * (count > 1) + (f" ({rounds[name]})" if rounds and name in rounds else "")
        for name, count in Counter(names).items()
    )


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
        kind = f"{'task with' if kind == 'task' else kind} {words(scenario.card_names[goal['needs']])}"
    return kind if progress == "open" else f"{kind}: {progress}"


class Column:
    """Fills a panel from the top; the events get what is left."""

    def __init__(self, surface: Surface, area: Rect) -> None:
        self.surface, self.area, self.y = surface, area, area.top

    def _heading(self, title: str) -> None:
        label = write(self.surface, title.upper(), 10, DIM, topleft=(self.area.left, self.y + 5))
        self.surface.fill(RAISED, (label.right + 6, label.centery, self.area.width, 1))
        self.y = label.bottom + 4

    def _paragraph(self, text: str, colour: Colour = PALE) -> None:
        lines = lettering(text, 12, colour, self.area.width)
        self.y = place(self.surface, lines, topleft=(self.area.left, self.y)).bottom + 2

    def _events(self, events: Sequence[str]) -> None:
        if not events:
            return
        self._heading("Last events")
        room = self.area.bottom - self.y - 4
        shown: list[Surface] = []
        for event in reversed(events):
            lines = lettering(event, 12, PALE if shown else WHITE, self.area.width)
            room -= lines.get_height() + 3
            if room < 0:
                break
            shown.append(lines)
        for lines in reversed(shown):
            self.y = place(self.surface, lines, topleft=(self.area.left, self.y)).bottom + 3


class PanelPainter(Column):
    def __init__(self, surface: Surface, area: Rect, scenario: Scenario, state: Snapshot) -> None:
        super().__init__(surface, area)
        self.scenario, self.state = scenario, state

    def paint(self, events: Sequence[str]) -> None:
        self.surface.set_clip(self.area)
        for name, hero in self.state["heroes"].items():
            self._hero(name, hero)
        self._goals()
        self._cards()
        self._events(events)
        self.surface.set_clip(None)

    def _hero(self, name: str, hero: Snapshot) -> None:
        surface, present = self.surface, hero["status"] in ("in-play", "waiting")
        spare = list((Counter[str](hero["kit"]) - Counter(hero["active"])).elements())
        # A snapshot adds up the rounds of like guns, so they are given once.
        rounds = {card: count for card, count in hero["ammo"].items() if card not in hero["active"]}
        lists = [
            counted(spare + hero["loot"], rounds),
            hero["perks"] and f"perks: {counted(hero['perks'])}",
        ]
        carried = lettering("  ·  ".join(filter(None, lists)), 11, DIM, self.area.width - 16)
        extra = min(carried.get_height(), 3 * lettering("x", 11, DIM).get_height()) + 2 if any(lists) else 0
        card = Rect(self.area.left, self.y, self.area.width, 46 + extra if present else 44)
        self.y = card.bottom + 5
        pygame.draw.rect(surface, CARD, card, border_radius=6)
        acting = name == hero_to_act(self.state)
        if acting:
            pygame.draw.rect(surface, GOLD, card, 2, border_radius=6)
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
            label = f"{'bitten' if hero['bitten'] else 'wounded'}, stage {hero['stage']}/{STAGES}"
            edge = write(surface, label, 11, HURT, midright=(right, second)).left
        else:
            edge = write(surface, "unhurt", 11, DIM, midright=(right, second)).left
        weapons = counted(hero["active"], hero["ammo"]) or "unarmed"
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
            colour = DIM if progress == "done" else WHITE
            write(
                self.surface,
                words(name),
                13,
                colour,
                edge - sign.right - 12,
                midleft=sign.move(6, 0).midright,
            )
            self.y += 23

    def _cards(self) -> None:
        state = self.state
        if not state["hand_sizes"]:
            return
        self._heading("Director cards")
        self._paragraph(
            ", ".join(f"{seat.capitalize()} holds {n}" for seat, n in state["hand_sizes"].items())
        )
        for title, key, colour in (("Your hand", "hand", WHITE), ("In effect", "effects", HURT)):
            if state.get(key):
                self._paragraph(f"{title}: {counted(list(state[key]))}", colour)
        if state["played"]:
            self._paragraph(f"Played: {counted(state['played'])}", DIM)
