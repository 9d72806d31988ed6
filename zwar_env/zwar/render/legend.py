"""The key below the board, of the signs that the scenario can show."""

from collections.abc import Iterator

from zwar_env.render import figures, tokens
from zwar_env.render.ink import CARD, PALE, Rect, Surface, lettering, place, write
from zwar_env.render.signs import tags

from ..enums import LIMITS
from ..scenario import Scenario

SIGN, ROW = 22, 26
Entries = list[tuple[str, list[Surface]]]  # labels, each with the layers of its sign
TEXT_SIZES = (11, 10, 9, 8, 7)


def signs_of(scenario: Scenario) -> Iterator[tuple[str, list[Surface]]]:
    name, breeds = scenario.hero_names[0], scenario.breed_names
    tag, zombie = tags([name])[name], figures.infected(SIGN, breeds[0], 0)
    yield "hero", [figures.hero(SIGN, tag, 0)]
    yield "to act", [figures.acting(SIGN), figures.hero(SIGN * 2 // 3, tag, 0)]
    yield "prone", [figures.hero(SIGN, tag, 0, True)]
    yield "grappled by 2", [figures.hero(SIGN, tag, 0, True, 2)]
    yield "alert arc", [figures.alert(SIGN, 0)]
    for breed, kind in enumerate(breeds):
        yield kind + ("" if breed else ", facing up"), [figures.infected(SIGN, kind, breed)]
    yield "prone", [figures.infected(SIGN, breeds[0], 0, 0, True)]
    tough = max(range(len(breeds)), key=lambda breed: scenario.tables.breed[breed]["kill_points"])
    yield "1 wound", [figures.infected(SIGN, breeds[tough], tough, 0, False, 1)]
    if scenario.mode != "coop":
        controller = "director" if scenario.mode == "director" else name
        yield "direct control", [zombie, figures.control(SIGN, controller)]
    if scenario.mode == "agent-z":
        yield "meat shield", [zombie, figures.hold(SIGN, 0)]
        yield "charge", [tokens.item(SIGN, "charge")]
    if scenario.role_names:
        yield "start", [tokens.start(SIGN)]
    yield "corridor", []
    for kind in ("closed", "active", "searched"):
        yield f"{kind} room", [tokens.floor(SIGN, kind)]
    for state in ("closed", "open", "sealed", "destroyed"):
        yield f"{state} door", [tokens.door(SIGN, state)]
    if scenario.plan.stairs:
        yield "stairs", [tokens.stairs(SIGN, "1")]
    if scenario.spawn_point_names:
        yield "spawn point", [tokens.spawn_point(SIGN, scenario.spawn_point_names[0])]
    yield "item", [tokens.item(SIGN, "item")]
    if any(scenario.card_names[LIMITS["gear"] :]):
        yield "object", [tokens.item(SIGN, "object")]


def _flow(labels: list[str], size: int, area: Rect) -> list[Rect]:
    squares, x, y = [], area.left + 12, area.top + 5
    for label in labels:
        width = SIGN + 16 + lettering(label, size, PALE).get_width()
        if x + width > area.right:
            x, y = area.left + 12, y + ROW
        squares.append(Rect(x, y, SIGN, SIGN))
        x += width
    return squares


def paint_legend(surface: Surface, area: Rect, entries: Entries) -> None:
    surface.fill(CARD, area)
    labels = [label[:20] for label, _ in entries]
    size = next((size for size in TEXT_SIZES if area.contains(_flow(labels, size, area)[-1])), TEXT_SIZES[-1])
    for label, (_, signs), square in zip(labels, entries, _flow(labels, size, area), strict=True):
        for sign in (tokens.floor(SIGN, "corridor"), *signs):
            place(surface, sign, center=square.center)
        write(surface, label, size, midleft=(square.right + 5, square.centery))
