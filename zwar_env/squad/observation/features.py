"""The float features of the local, board and flat views, as scales of the entity view's columns.

views.pyx finishes those that depend on several facts.
"""

import numpy as np

from zwar_env.core.scales import Block, Scale, alike, as_is, equals, is_set, listed, share, squashed

from ..level import LIMITS
from ..names import DEMANDS, PHASES


def _signed(most: int) -> Scale:
    return lambda value: share(most)(max(value, -most))


def _near(distance: int) -> float:
    return 1 - float(np.float32(squashed(distance)))


def _near_if_any(distance: int) -> float:
    return _near(distance) if distance else 0


_WEAPONS = range(1, LIMITS["weapons"])
_CARRIED, _POGS, _POINTS = share(LIMITS["carried"]), share(LIMITS["zombies"]), share(LIMITS["running"])
_GAME = alike(
    asked=as_is,
    round=None,
    rounds_left=None,
    second_turn=as_is,
    escape=as_is,
    needed=share(LIMITS["characters"]),
    spare=share(LIMITS["characters"]),
    initiative=share(12),
    spawns=share(12),
    spawns_next=share(12),
    to_spawn=share(12),
    pogs_left=_POGS,
    walking=("pace", equals(2)),
    running=("pace", equals(3)),
    points=_POINTS,
    attacked=as_is,
    struggled=as_is,
    modifier=_signed(8),
    spread_dice=share(6),
    route=None,
    locked=as_is,
    health=squashed,
    ammo=squashed,
    target=_near_if_any,
    threat=_near_if_any,
    lasting_stuns=as_is,
    **{f"decision_{name}": ("decision", equals(1 + number)) for number, name in enumerate(DEMANDS)},
    **{f"phase_{name.replace('-', '_')}": ("phase", equals(number)) for number, name in enumerate(PHASES)},
)

BLOCKS = {
    "game": Block(
        {
            **{name: source and (f"game.{source[0]}", source[1]) for name, source in _GAME.items()},
            **{
                f"finds_{find}": (f"finds.{row}.left", share(16))
                for row, find in enumerate(("ammo", *_WEAPONS, "nothing"))
            },
        }
    ),
    "directions": Block(
        alike(
            free=as_is,
            gain=_signed(4),
            cost=_POINTS,
            zone=as_is,
            faced=as_is,
            turn_gain=_signed(2),
            door=listed(0, -1, 1),
            threat=_near_if_any,
        ),
        "directions",
    ),
    "characters": Block(
        alike(
            standing=as_is,
            self=as_is,
            dx=squashed,
            dy=squashed,
            facing_x=("facing", listed(0, 1, 0, -1)),
            facing_y=("facing", listed(-1, 0, 1, 0)),
            health=squashed,
            ammo=squashed,
            locked=as_is,
            covering=listed(0, *map(share(3), (3, 2, 1))),
            unactivated=as_is,
            active=("role", listed(0, 1, -1)),
            lead=squashed,
            **{f"carried_{weapon}": _CARRIED for weapon in _WEAPONS},
        ),
        "characters",
        "standing",
    ),
    "weapons": Block(
        alike(
            carried=_CARRIED,
            readied=as_is,
            kind=listed(-1, 0, 1),
            hit=share(12),
            h2h=share(12),
            point_blank=share(12),
            range_modifier=share(12),
            rate_of_fire=share(6),
        ),
        "weapons",
        "carried",
    ),
    "zombies": Block(
        alike(
            near=("range", _near),
            dx=squashed,
            dy=squashed,
            kind=listed(0, -1, *map(share(LIMITS["kinds"]), range(LIMITS["kinds"]))),
            moves=share(4),
            hits_left=share(6),
            stunned=as_is,
            turn=listed(0, 1, -1),
            locking=is_set,
            in_front=("sight", equals(2)),
            odds=("faces", share(12)),
            endangers=is_set,
            spread_cost=share(6),
        ),
        "zombies",
        "kind",
    ),
    "spawn_points": Block(
        alike(near=("range", _near), dx=squashed, dy=squashed, queued=_POGS), "spawn_points", "present"
    ),
}
