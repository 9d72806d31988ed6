"""The float features, from the columns of the entity view.

features.pyx writes those that are None, and overwrites a route, `kind`, `sight` or `odds` that needs more.
"""

import numpy as np

from zwar_env.core.scales import Block, Scale, alike, as_is, bit, equals, is_set, listed, share, squashed

from ..level import LIMITS
from ..text.words import DEMANDS, MISHAPS, NERVES, UNSEEN

_LAST_MISHAP = len(MISHAPS) - 1


def _number(number: int) -> float:
    """A number to roll under, which may be far below 0."""
    return share(20)(max(number, -20))


def _route(half_inches: int) -> float:
    """As `route_share` in features.pxd."""
    return half_inches / (half_inches + 40)


def _nearness(inches: int) -> float:
    return 1 - float(np.float32(squashed(inches))) if inches else 0


def _unless_negative(scale: Scale) -> Scale:
    return lambda value: scale(value) if value >= 0 else -1


_GAME = alike(
    **{name.replace("-", "_"): ("decision", equals(number)) for number, name in enumerate(DEMANDS)},
    zombies=("role", equals(1)),
    versus=("role", equals(2)),
    own_phase=as_is,
    last_phase=as_is,
    turns_left=None,
    pool=share(LIMITS["ap"]),
    budget=share(6),
    aim=share(2),
    turned=share(4),
    shots=share(2),
    blows=share(2),
    inches=share(12),
    hunting=as_is,
    lured=as_is,
    arrivals=squashed,
    rager_arrives=as_is,
    loud=squashed,
    very_loud=squashed,
    supplies=squashed,
    escapes_wanted=squashed,
    lead=None,
    goal_dx=squashed,
    goal_dy=squashed,
    goal_route=_route,
    nearest_enemy=_nearness,
    yet_to_act=squashed,
)

_SHEET = alike(
    level=share(LIMITS["profiles"]),
    missile_skill=_number,
    missile_damage=share(84),
    template=share(LIMITS["template"]),
    range=share(32),
    volume=share(2),
    loaded=("condition", lambda condition: bit(0)(condition) - bit(1)(condition)),
    grenades=share(9),
    hand_damage=share(84),
    hand_mishap=listed(*map(share(_LAST_MISHAP), range(len(MISHAPS))), -1),
    parry=_number,
    dodge=_number,
    morale=_number,
    armour=share(20),
    damage=share(13),
    infection=share(3),
    nerve=share(len(NERVES) - 1),
    owes_test=("owes", lambda owes: bit(0)(owes) / (1 + bit(1)(owes))),  # half for a wound by hand
    may_not_attack=("condition", bit(4)),
    may_leave=("condition", bit(5)),
    mount=share(2),
    aided=("condition", bit(2)),
    points=None,
)

_DIRECTION = alike(
    gain=_unless_negative(share(4)),
    beside_enemy=("hazards", bit(0)),
    climb=_unless_negative(share(6)),
    turning=("hazards", bit(1)),
    cover=share(UNSEEN),
    facing=("ahead", share(2)),
)

_FIGURE = alike(
    friend=("kind", listed(0, 1, -1, 1, -1, 1, -1)),
    kind=listed(0, 0, 0, 0.5, 0.5, 1, 1),
    dx=squashed,
    dy=squashed,
    distance=squashed,
    storey=share(3),
    prone=("state", bit(0)),
    pace=share(2),
    acted=("state", bit(1)),
    sight=listed(0, 1, 0.75, 0.5, 0.25, -0.75, -0.5, -0.25),
    odds=("fire", share(20)),
    route=_route,
    window=listed(0, *[0.25, 0.5, 0.75, 1] * 2),
    involved=None,
    watching=("state", bit(4)),
)

BLOCKS = {
    "game": Block(_GAME, "game"),
    "focus": Block(_SHEET, "focus", "level"),
    "directions": Block(_DIRECTION, "directions"),
    "survivors": Block(_SHEET, "survivors", "level"),
    "figures": Block(_FIGURE, "figures", "kind"),
    "places": Block(alike(offered=is_set, dx=squashed, dy=squashed, worth=None), "places", "offered"),
}
