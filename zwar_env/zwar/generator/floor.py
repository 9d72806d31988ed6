"""One floor: streets, yards, rooms and doors, all connected, and its drawing."""

from dataclasses import dataclass, field

from zwar_env.core.squares import NORTH, SOUTH

from .dice import Dice
from .shapes import SIDE_STEPS, Door, Rect, Spot
from .streets import Block, cut_lots, cut_streets

STREET, SOLID = -1, -2  # in `Floor.zones`, beside the numbers of lots


@dataclass(eq=False)
class Lot:
    """A room, or without a roof a fenced yard."""

    area: Rect
    roofed: bool
    doors: list[Door] = field(default_factory=list)


class Floor:
    """Built within `area`, with at most `most_doors` doors. A `mirrored` floor is the same turned round."""

    def __init__(
        self, dice: Dice, width: int, height: int, area: Rect, most_doors: int, mirrored: bool
    ) -> None:
        self.width, self.height, self.area = width, height, area
        self.zones = [SOLID] * (width * height)
        self.streets: list[Rect] = []
        self.lots: list[Lot] = []
        self.solids: list[Rect] = []
        self.spare_doors: list[Door] = []  # the floor stays connected without any of these
        self._fill(area, STREET)
        # Lots grow with the floor, so that a large one stays within the board's doors.
        longest = dice.between(5, 6)
        while longest * longest * most_doors < area.width * area.height:
            longest += 1
        if mirrored:
            most_doors //= 2
        blocks = self._lay_streets(dice, mirrored, dice.between(longest + 4, 2 * longest + 2))
        for block, _ in dice.shuffled(blocks):
            self._build(dice, block, longest, most_doors * 4 // 5)
        self._hang_doors(dice, most_doors)
        if mirrored:
            self._mirror()

    def zone(self, x: int, y: int) -> int:
        return self.zones[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else SOLID

    def opposite(self, spot: Spot) -> Spot:
        return Spot(self.width - 1 - spot.x, self.height - 1 - spot.y, spot.floor)

    def _fill(self, area: Rect, zone: int) -> None:
        for start in range(area.y * self.width + area.x, (area.y + area.height) * self.width, self.width):
            self.zones[start : start + area.width] = [zone] * area.width

    def _block_off(self, area: Rect) -> None:
        self._fill(area, SOLID)
        self.solids.append(area)

    def _lay_streets(self, dice: Dice, mirrored: bool, longest: int) -> list[Block]:
        area = self.area
        if mirrored:
            half = area.height // 2 - 1
            self.streets.append(area.part(NORTH, half, area.height - 2 * half))
            return cut_streets(dice, area.part(NORTH, 0, half), frozenset([SOUTH]), longest, self.streets)
        fronts = set()
        for side in range(4):  # a street along the edge makes loops
            if area.length(side) >= 16 and not area.floor and dice.chance(30):
                fronts.add(side)
                self.streets.append(area.part(side, 0, 2))
                area = area.rest(side, 2)
        # With no length allowed the first cut is always made, and it joins streets along opposite edges.
        apart = len(fronts) == 2 and max(fronts) - min(fronts) == 2
        longest = min(longest, area.length(min(fronts) + 1) - 1) if apart else longest
        return cut_streets(dice, area, frozenset(fronts), longest, self.streets)

    def _build(self, dice: Dice, block: Rect, longest: int, most_lots: int) -> None:
        lots = cut_lots(dice, block, longest)
        if len(lots) <= 4 and not block.floor and dice.chance(15):
            for lot in lots:
                self._clutter(dice, lot)
            return
        for lot in dice.shuffled(lots):
            use = dice.weighted({"room": 16, "fenced": 0 if block.floor else 2, "open": 1, "solid": 1})
            if len(self.lots) >= most_lots:
                use = "open"
            if use == "open" and self._opens_on_street(lot):
                self._clutter(dice, lot)
            elif use in ("open", "solid"):
                self._block_off(lot)
            else:
                self._fill(lot, len(self.lots))
                self.lots.append(Lot(lot, roofed=use == "room"))

    def _opens_on_street(self, lot: Rect) -> bool:
        x, y, width, height, _ = lot
        for street in self.streets:
            across = min(x + width, street.x + street.width) - max(x, street.x)
            down = min(y + height, street.y + street.height) - max(y, street.y)
            if min(across, down) == 0 < max(across, down):
                return True
        return False

    def _clutter(self, dice: Dice, yard: Rect) -> None:
        """Put a wreck or a kiosk in an open yard, with a way all round it."""
        if min(yard.width, yard.height) >= 4 and dice.chance(70):
            width, height = (dice.between(1, min(3, side - 3)) for side in (yard.width, yard.height))
            x = yard.x + dice.between(1, yard.width - width - 1)
            y = yard.y + dice.between(1, yard.height - height - 1)
            self._block_off(Rect(x, y, width, height, yard.floor))

    def _doorways(self, dice: Dice, area: Rect) -> list[tuple[int, Door]]:
        """A place for a door to each neighbour on each side, with the neighbour's zone."""
        found = []
        for side, (east, south) in enumerate(SIDE_STEPS):
            runs: dict[int, list[Spot]] = {}
            for spot in area.part(side, 0, 1).spots():
                runs.setdefault(self.zone(spot.x + east, spot.y + south), []).append(spot)
            runs.pop(SOLID, None)
            found += [(zone, Door(dice.pick(run[1:-1] or run), side)) for zone, run in runs.items()]
        return dice.shuffled(found)

    def _hang_doors(self, dice: Dice, most_doors: int) -> None:
        """Join every lot to the streets, directly or through others, and then add some short cuts."""
        ways = [self._doorways(dice, lot.area) for lot in self.lots]
        reached, joined = {STREET}, set()

        def hang(number: int, way: tuple[int, Door]) -> None:
            ways[number].remove(way)
            joined.add((min(number, way[0]), max(number, way[0])))
            for zone in (number, way[0]):
                if zone != STREET:
                    self.lots[zone].doors.append(way[1])

        count = 0
        while count < len(reached):
            count = len(reached)
            for number, own in enumerate(ways):
                choices = [] if number in reached else [way for way in own if way[0] in reached]
                if choices:
                    fronts = [way for way in choices if way[0] == STREET]
                    hang(number, (fronts if fronts and dice.chance(70) else choices)[0])
                    reached.add(number)
        for number, own in enumerate(ways):
            if number not in reached:
                self._block_off(self.lots[number].area)
            elif len(reached) + len(self.spare_doors) <= most_doors and dice.chance(40):
                for zone, door in own:
                    if zone == STREET or (min(number, zone), max(number, zone)) not in joined:
                        hang(number, (zone, door))
                        self.spare_doors.append(door)
                        break
        self.lots = [lot for number, lot in enumerate(self.lots) if number in reached]

    def _mirror(self) -> None:
        def turned(area: Rect) -> Rect:
            return area._replace(x=self.width - area.x - area.width, y=self.height - area.y - area.height)

        half = len(self.zones) // 2
        self.zones[-half:] = self.zones[half - 1 :: -1]
        self.streets += map(turned, self.streets[1:])
        self.solids += [turned(area) for area in self.solids]
        self.lots += [
            Lot(turned(lot.area), lot.roofed, [Door(self.opposite(at), side ^ 2) for at, side in lot.doors])
            for lot in self.lots
        ]

    def drawing(self) -> str:
        lines = [bytearray(b"+ " * self.width + b"+") for _ in range(2 * self.height + 1)]
        for line in lines[1::2]:
            line[::2] = b" " * (self.width + 1)

        def box(area: Rect, mark: bytes) -> None:
            left, right, top, bottom = (
                2 * n for n in (area.x, area.x + area.width, area.y, area.y + area.height)
            )
            lines[top][left + 1 : right : 2] = lines[bottom][left + 1 : right : 2] = b"-" * area.width
            for line in lines[top + 1 : bottom : 2]:
                line[left + 1 : right : 2] = mark * area.width
                line[left] = line[right] = ord("|")

        box(Rect(0, 0, self.width, self.height, 0), b"#")
        box(self.area, b".")
        for area in self.solids:
            box(area, b"#")
        for lot in self.lots:
            box(lot.area, b"r" if lot.roofed else b".")
        for (x, y, _), side in (door for lot in self.lots for door in lot.doors):
            lines[2 * y + 1 + SIDE_STEPS[side][1]][2 * x + 1 + SIDE_STEPS[side][0]] = ord("D")
        return (b"\n".join(lines) + b"\n").decode()
