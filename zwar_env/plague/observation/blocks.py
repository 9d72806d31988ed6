"""The float features, as the columns of the entity view give them. refine.pyx writes those that are None."""

from collections.abc import Mapping

from ...core.scales import Block, Scale, alike, bit, equals, is_set, share, squashed
from ..level import LIMITS
from .tables import DECISIONS, LONGEST_ROUTE, PENDING, TABLES

Feature = tuple[str, Scale]


def _flags(table: str, column: str, *labels: str) -> dict[str, Feature]:
    known = TABLES[table].columns[TABLES[table].index(column)].labels
    return {label: (column, bit(known.index(label))) for label in labels}


def _ids(prefix: str, column: str, labels: tuple[str, ...], first: int = 0) -> Mapping[str, Feature]:
    return {prefix + label.replace("-", "_"): (column, equals(n)) for n, label in enumerate(labels, first)}


def _sign(value: int) -> float:
    return (value > 0) - (value < 0)


def _job(job: int) -> float:
    """1 to erect and 1/2 to remove, less 1/4 until worked on in this turn; negative for a helper."""
    erecting, removing, helping, worked = (job >> index & 1 for index in range(4))
    return (3 * erecting + removing + worked) / (-4 if helping else 4)


def _carried_or_targeted(status: int) -> float:
    return status >> 3 != 0


def _nearest(distance: int) -> float:
    return squashed(distance or LONGEST_ROUTE)


GAME = alike(
    **_ids("asks_", "decision", DECISIONS),
    is_director=("seat", equals(LIMITS["humans"])),
    turn=None,
    ap=None,
    **_flags("game", "status", "passing", "carrying", "charging", "switched"),
    **_ids("for_", "pending", PENDING, 1),
    rolled=share(3),
    radius=share(5),
    goal_distance=None,
    at_goal=("goal", equals(2)),
    nearest_zombie=_nearest,
    swarm=share(4),
    unsearched=None,
    aboard=None,
    zombies_at_car=share(8),
    **_flags("game", "status", "tried_car"),
    way_in_distance=None,
    open_ways=squashed,
    markers=share(15),
    breached=share(2),
    zombies=share(LIMITS["zombies"]),
    zombie_limit=share(LIMITS["zombies"]),
    to_place=squashed,
    hand_size=None,
    card_played=("card", is_set),
    frenzy=share(2),
    darkness=share(2),
    dread=share(2),
)
DIRECTION = alike(
    cost=share(3),
    gain=_sign,
    waste=None,
    way_in_gain=_sign,
    **_flags("directions", "status", "zombie", "human"),
    zombies_round=share(4),
    **_flags("directions", "status", "outer"),
    barricades=("gate", share(3)),
    erecting=share(12),
    removing=share(5),
    mass=share(8),
)
HUMAN = alike(
    living=("fate", equals(1)),
    **_flags("humans", "status", "active"),
    dx=squashed,
    dy=squashed,
    lives=share(4),
    ap=share(4),
    **_flags("humans", "status", "aboard", "sacrificed"),
    rising=("fate", equals(2)),
    overload=share(4),
    swarm=share(4),
    job=_job,
    pending=("status", _carried_or_targeted),
    **_flags("humans", "this_turn", "ended", "declined", "aimed", "stopped", "rerolled"),
    ability=share(8),
    preferred=share(LIMITS["items"]),
    held_0=None,  # nobody holds bare hands
    **{f"held_{item}": share(4) for item in range(1, LIMITS["items"])},
)
ZOMBIE = alike(
    present=("kind", is_set),
    dx=squashed,
    dy=squashed,
    distance=squashed,
    ap=share(6),
    recent=("kind", equals(2)),
    pending=("status", bit(2)),
)
ITEM = alike(held=share(4, 1), success=None, range=squashed, **_flags("items", "traits", "preferred"))
SEARCH = alike(
    **_flags("searches", "status", "needed", "own"),
    dx=squashed,
    dy=squashed,
    searchers=share(1 << LIMITS["humans"]),  # the set, as a binary fraction
)
BLOCKS = {
    "game": Block(GAME, "game"),
    "directions": Block(DIRECTION, "directions"),
    "humans": Block(HUMAN, "humans", "fate"),
    "zombies": Block(ZOMBIE, "zombies", "kind"),
    "items": Block(ITEM, "items", "use"),
    "cards": Block(alike(held=share(4), unplayed=share(8)), "cards", "effect"),
    "searches": Block(SEARCH, "searches", "status"),
    "parts": Block(alike(dx=squashed, dy=squashed, distance=None), "parts", "offered"),
    "deck": Block({str(item): (f"deck.{item}.copies", share(8)) for item in range(LIMITS["items"])}),
}
