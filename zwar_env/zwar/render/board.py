"""Paints Z War One's board, and all that stands on it, and names its signs for the legend."""

from collections.abc import Iterator

from zwar_env.core.geometry import maps
from zwar_env.core.squares import DIRECTIONS, SIDE_OFFSETS, WEST
from zwar_env.render import figures
from zwar_env.render.ink import GOLD, INK, PALE, WHITE, Colour, Rect, Surface, lettering, place, pygame
from zwar_env.render.parts import SIGN, Board, Entry, edge_line, middle
from zwar_env.render.signs import Snapshot, tags, words

from ..enums import GOAL_KINDS, LIMITS
from ..scenario import Scenario
from . import tokens
from .walls import beyond, is_walled

KIND_NAMES = {code: name for name, code in GOAL_KINDS.items()}
SMALLEST_TAGGED = 16  # the cell below which names would bury the board


def hero_sprite(size: int, scenario: Scenario, name: str, hero: Snapshot) -> Surface:
    tag, number = tags(scenario.hero_names)[name], scenario.hero_names.index(name)
    return tokens.hero(size, tag, number, hero["prone"], hero["grapplers"], hero["dead"])


def hero_to_act(state: Snapshot) -> str | None:
    """Nobody, while the heroes choose who goes next."""
    return state["seat"] if state["seat"] in state["heroes"] and state["decision"] != "activate" else None


class ZWarBoard(Board[Scenario]):
    def paint(self) -> None:
        self.plan, rect = self.scenario.plan, self.framing.rect
        self.squares = {at: rect(at) for at, kind in enumerate(self.plan.ground) if kind != maps.SOLID}
        self.signs: list[Rect] = []  # of the goals
        self.tags: list[tuple[str, Rect, Colour]] = []
        self._floors()
        self._goals()
        self._walls()
        self._tokens()
        self._tags()
        self._figures()

    def _rect(self, name: str) -> Rect:
        return self.squares[self.plan.square(name)]

    def _floors(self) -> None:
        kinds = {
            self.plan.rooms[self.plan.square(name)]: kind
            for kind in ("active", "searched")
            for name in self.state[kind]
        } | {0: "corridor"}
        for square, area in self.squares.items():
            self.surface.blit(tokens.floor(self.cell, kinds.get(self.plan.rooms[square], "closed")), area)

    def _walls(self) -> None:
        plan = self.plan
        doorways = set(plan.doors) | {(at + SIDE_OFFSETS[side], side ^ 2) for at, side in plan.doors}
        for square in self.squares:
            for side in range(4):
                if is_walled(plan, square, side) and (square, side) not in doorways:
                    self._wall(square, side)
        for square, side in plan.doors:
            state = self.state["doors"][f"{plan.name(square)} {DIRECTIONS[side]}"]
            sprite = tokens.door(self.cell, state, side == WEST)
            place(self.surface, sprite, center=middle(self.squares[square], side))

    def _goals(self) -> None:
        tables = self.scenario.tables
        for name, goal, squares in zip(self.scenario.goal_names, tables.goal, tables.places, strict=True):
            if not squares:
                continue
            progress = self.state["goals"][name]
            if progress != "done":
                self._outline(set(squares), progress == "locked")
            areas = [self.squares[square] for square in squares]
            whole = areas[0].unionall(areas)
            central = min(areas, key=lambda area: pygame.Vector2(area.center).distance_to(whole.center))
            for area in [central] if goal["room"] else areas:
                self._put(tokens.goal(self.cell - 2, KIND_NAMES[goal["kind"]], progress), area)
                self.signs.append(area)
            compact = not goal["room"] and whole.width * whole.height == len(areas) * self.cell**2
            self.tags.append(
                (name, whole if compact else central, GOLD if progress in ("open", "started") else PALE)
            )

    def _outline(self, squares: set[int], dotted: bool) -> None:
        inset, thickness = max(1, self.cell // 8), max(2, self.cell // 9)
        lines = []
        for square in squares:
            for side in range(4):
                if beyond(self.plan, square, side) not in squares:
                    dx, dy = ((0, inset), (-inset, 0), (0, -inset), (inset, 0))[side]
                    area = self.squares[square]
                    line = edge_line(area, side, thickness).move(dx, dy).clip(area)
                    if dotted:
                        line = line.scale_by(*((0.45, 1.0)[:: -1 if side % 2 else 1]))
                    lines.append(line)
        for colour, rim in ((INK, 2), (GOLD, 0)):
            for line in lines:
                self.surface.fill(colour, line.inflate(rim, rim))

    def _lying(self) -> Iterator[tuple[Surface, Rect, str | None]]:
        scenario, cell = self.scenario, self.cell
        for number, ends in enumerate(self.plan.stairs):
            yield from ((tokens.stairs(cell, str(number + 1)), self.squares[end], None) for end in ends)
        for name, square in zip(scenario.spawn_point_names, scenario.tables.spawn_point, strict=True):
            yield tokens.spawn_point(cell, name), self.squares[square], None
        if any(hero["status"] == "waiting" for hero in self.state["heroes"].values()):
            for name, role in zip(scenario.role_names, scenario.tables.role, strict=True):
                yield tokens.start(cell), self.squares[role["at"]], name
        for item in self.state["items"]:
            kind = "object" if item["card"] in scenario.card_names[LIMITS["gear"] :] else "item"
            yield tokens.item(cell, kind), self._rect(item["at"]), item["card"]
        for hero in self.state["heroes"].values():
            if hero["charge"]:
                yield tokens.item(cell, "charge"), self._rect(hero["charge"]), None

    def _tokens(self) -> None:
        for sprite, area, name in self._lying():
            self._put(sprite, area)
            if name:
                self.tags.append((name, area, WHITE))

    def _tags(self) -> None:
        """Each name goes below its square, or above or further off where that is taken."""
        if self.cell < SMALLEST_TAGGED:
            return
        taken = self.signs + [area for _, area, _ in self._lying()]
        standing = [*self.state["infected"], *self.state["heroes"].values()]
        taken += [self._rect(figure["at"]) for figure in standing if figure["at"]]
        for name, area, colour in self.tags:
            letters = lettering(words(name)[:24], 10 if self.cell < 28 else 12, colour)
            floor = self.framing.floors[area.collidelist(self.framing.floors)]
            tag = letters.get_rect().inflate(6, 0)
            below, above = tag.move_to(midtop=area.midbottom), tag.move_to(midbottom=area.midtop)
            beside = tag.move_to(midleft=area.midright), tag.move_to(midright=area.midleft)
            further = below.move(0, self.cell), above.move(0, -self.cell)
            spots = [spot.clamp(floor) for spot in (below, above, *beside, *further)]
            tag = next((spot for spot in spots if spot.collidelist(taken) < 0), spots[0])
            taken.append(tag)
            pygame.draw.rect(self.surface, INK, tag, border_radius=4)
            self._put(letters, tag)

    def _figures(self) -> None:
        scenario, cell = self.scenario, self.cell
        heroes = {
            name: hero for name, hero in self.state["heroes"].items() if hero["status"] in ("in-play", "dead")
        }
        for name, hero in heroes.items():
            area = self._rect(hero["at"])
            self.surface.set_clip(self.framing.floors[area.collidelist(self.framing.floors)].inflate(10, 10))
            if hero["alert"]:
                self._put(tokens.alert(cell * 3, DIRECTIONS.index(hero["alert"])), area)
            if name == hero_to_act(self.state):
                self._put(figures.acting(cell * 3 // 2), area)
            self.surface.set_clip(None)
        for unit in self.state["infected"]:
            breed, facing = scenario.breed_names.index(unit["kind"]), DIRECTIONS.index(unit["facing"])
            sprite = figures.infected(cell, unit["kind"], breed, facing, unit["prone"], unit["wounds"])
            self._put(sprite, self._rect(unit["at"]))
            if unit["controller"]:
                self._put(tokens.control(cell, unit["controller"]), self._rect(unit["at"]))
        for name, hero in heroes.items():
            area = self._rect(hero["at"])
            self._put(hero_sprite(cell, scenario, name, hero), area)
            if hero["shield"]:
                side = SIDE_OFFSETS.index(self.plan.square(hero["shield"]) - self.plan.square(hero["at"]))
                self._put(tokens.hold(cell, side), area.union(self._rect(hero["shield"])))

    def legend(self) -> Iterator[Entry]:
        """The signs that the scenario can show."""
        scenario = self.scenario
        name, breeds = scenario.hero_names[0], scenario.breed_names
        tag, zombie = tags([name])[name], figures.infected(SIGN, breeds[0], 0)
        yield "hero", [tokens.hero(SIGN, tag, 0)]
        yield "to act", [figures.acting(SIGN), tokens.hero(SIGN * 2 // 3, tag, 0)]
        yield "prone", [tokens.hero(SIGN, tag, 0, True)]
        yield "grappled by 2", [tokens.hero(SIGN, tag, 0, True, 2)]
        yield "alert arc", [tokens.alert(SIGN, 0)]
        for breed, kind in enumerate(breeds):
            yield kind + ("" if breed else ", facing up"), [figures.infected(SIGN, kind, breed)]
        yield "prone", [figures.infected(SIGN, breeds[0], 0, 0, True)]
        tough = max(range(len(breeds)), key=lambda breed: scenario.tables.breed[breed]["kill_points"])
        yield "1 wound", [figures.infected(SIGN, breeds[tough], tough, 0, False, 1)]
        if scenario.mode != "coop":
            controller = "director" if scenario.mode == "director" else name
            yield "direct control", [zombie, tokens.control(SIGN, controller)]
        if scenario.mode == "agent-z":
            yield "meat shield", [zombie, tokens.hold(SIGN, 0)]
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
