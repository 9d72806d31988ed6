"""The float features, by the columns that they widen. features.pyx refines those that are None."""

from collections.abc import Callable

from zwar_env.core.scales import Block, Scale, alike, as_is, bit, equals, is_set, listed, share, squashed

from .. import enums
from ..engine.actions import DECISION_NAMES, VERB_NAMES
from ..enums import LIMITS
from .columns import FACES, KINDS

# By 1 + a direction.
DX, DY = listed(0, 0, 1, 0, -1, 1, 1, -1, -1), listed(0, -1, 0, 1, 0, -1, 1, 1, -1)
FLOORS = share(4)


def _doubled(value: int) -> float:
    return squashed(2 * value)


def _has(trait: str, *others: str) -> Scale:
    return lambda traits: traits & sum(enums.TRAITS[name] for name in (trait, *others)) != 0


def _in(table: str, **scales: Scale | tuple[str, Scale] | None) -> dict[str, tuple[str, Scale] | None]:
    return {name: source and (f"{table}.{source[0]}", source[1]) for name, source in alike(**scales).items()}


def _each_row(column: str, rows: range, scale: Scale, name: Callable[[int], str] = str) -> Block:
    return Block({name(row): (column.format(row), scale) for row in rows})


_GAME = {
    **_in(
        "game",
        asked=as_is,
        is_director=as_is,
        director_game=("mode", equals(enums.MODES["director"])),
        agent_z=("mode", equals(enums.MODES["agent-z"])),
        victory=share(len(enums.VICTORIES) - 1),
        phase=share(len(enums.PHASE_NAMES) - 1),
        turn=None,
        turns_left=None,
        chapter=squashed,
        tries_left=squashed,
        deaths_left=share(4),
        x=None,
        y=None,
        floor=FLOORS,
        on_spawn_point=as_is,
        may_search_here=as_is,
        infected_beside=share(4),
        threat=share(8),
        spawn_table=share(4),
        extra_rolls=squashed,
        **dict.fromkeys(("events_done", "next_event", "arrivals_due", "noise_dx", "noise_dy")),
        **dict.fromkeys(("gear_left", "loot_left", "infected_left"), share(32)),
    ),
    **_in(
        "action",
        sprint_left=share(7),
        sprint_shot=("sprint_attacks", bit(VERB_NAMES.index("fire"))),
        sprint_strike=("sprint_attacks", bit(VERB_NAMES.index("melee"))),
        **dict.fromkeys(("combined", "equipped", "offhand", "hit_man"), as_is),
        withdrawing=("withdraw", is_set),
        withdraw_dx=("withdraw", DX),
        withdraw_dy=("withdraw", DY),
        draws_fire=as_is,
        covered=as_is,
    ),
    **_in(
        "pending",
        pending_verb=("verb", share(len(VERB_NAMES))),
        pending_outcome=("outcome", share(3)),
        pending_kills=("kills", share(3)),
        pending_chance=("chance", share(FACES)),
        pending_test=("test", listed(0, -1, 0.5, 1)),
        pending_subject=("subject", lambda subject: subject / 4 if subject <= 4 else -share(3)(subject - 4)),
        pending_card=None,
        pending_hero=("hero", share(4)),
        pending_count=("count", squashed),
    ),
    **_in("action", movement_left=squashed, charging=as_is, passing=as_is, automatic=as_is),
    **_in(
        "game",
        acts_first=as_is,
        may_play=as_is,
        opposing_hand=squashed,
        opposing_may_play=as_is,
        goal_distance=None,
        **dict.fromkeys(("goal_here", "goal_open", "goal_staffed", "goal_is_work"), as_is),
        door_distance=share(3),
    ),
}

_DIRECTIONS = alike(
    goal_gain=as_is,
    closed_door=("door", listed(0, 0, 0.5, 1)),
    grab_tests=share(4),
    infected_beside=share(4),
    threat=share(8),
)

_GOALS = alike(
    kind=share(len(enums.GOAL_KINDS)),
    open=("progress", listed(0, 1)),
    done=("progress", listed(0, 0, 0, 1)),
    timer=squashed,
    remaining=None,
    needs=share(LIMITS["objects"]),
    staffed=as_is,
    distance=None,
    step_dx=("step", DX),
    step_dy=("step", DY),
)

_HEROES = alike(
    in_play=("status", listed(0, 1)),
    waiting=("status", listed(0, 0, 1)),
    left=("status", listed(0, 0, 0, 1)),
    dead=("status", listed(0, 0, 0, 0, 1, 1)),
    number=share(3),
    dx=squashed,
    dy=squashed,
    floors_away=FLOORS,
    goal_distance=None,
    ap=share(8),
    allowance=share(4),
    stage=share(LIMITS["stages"] + 1),
    bitten=as_is,
    prone=as_is,
    grapplers=_doubled,
    **dict.fromkeys(("acted", "acting", "chased"), as_is),
    alert_dx=("alert", DX),
    alert_dy=("alert", DY),
    melee_alert=as_is,
    owed_shots=squashed,
    weapon=share(LIMITS["gear"]),
    gun=("traits", _has("quick", "aimed")),
    melee_weapon=("traits", _has("melee")),
    explosive=("traits", _has("explosive")),
    kill_chance=("kill_on", lambda total: total and max(0, FACES + 1 - total) / FACES),
    rounds=None,
    offhand=share(LIMITS["gear"]),
    offhand_rounds=None,
    changes_left=share(2),
    **dict.fromkeys(("gave", "supported", "turned"), as_is),
    cards_used=None,
    noisy=as_is,
    penalty=share(FACES),
    loot=share(16),
    xp=None,
    score=share(LIMITS["goals"]),
    prey=as_is,
    hidden=share(8),
    marked=share(8),
    shield=as_is,
    charge_planted=("charge", is_set),
    perks=None,
    powers_on=share(8),
    **{f"{name.replace('-', '_')}_uses": share(enums.POWER_USES) for name in enums.POWER_NAMES},
    **{f"card_{kind}": None for kind in KINDS},
)

_SLOTS = alike(
    present=("figure", is_set),
    kind=("figure", listed(0, *map(share(LIMITS["breeds"]), range(LIMITS["breeds"])), -1, -0.5)),
    dx=squashed,
    dy=squashed,
    floors_away=FLOORS,
    distance=squashed,
    hero_distance=squashed,
    facing_dx=("pose", listed(0, 0, 1, 0, -1, 0, 0, 1, 0, -1)),
    facing_dy=("pose", listed(0, -1, 0, 1, 0, 0, -1, 0, 1, 0)),
    stance=("pose", listed(0, 0, 0, 0, 0, 1, *[-0.5] * 4, *[-1] * 4)),
    kills_needed=share(8),
    controller=("bonds", lambda bonds: (bonds >> 4 & 1) - (bonds >> 5)),
    unaware=("marks", bit(0)),
    aimed_at=("marks", lambda marks: (marks >> 1 & 1) + (marks >> 2 & 1) / 2),
    provoked=("bonds", lambda bonds: share(15)(bonds & 15)),
    in_question=("marks", lambda marks: (0, -1, -0.5, 1)[(marks >> 3 & 7).bit_length()]),
)

_PLOTS = range(LIMITS["director_cards"])
BLOCKS = {
    "game": Block(_GAME),
    "decision": Block({name: ("game.decision", equals(1 + at)) for at, name in enumerate(DECISION_NAMES)}),
    "miniatures": _each_row("breeds.{}.miniatures", range(LIMITS["breeds"]), share(LIMITS["infected"])),
    "effects": _each_row(
        "effects.{}.amount", range(len(enums.EFFECT_NAMES)), share(FACES), enums.EFFECT_NAMES.__getitem__
    ),
    "options": Block(dict.fromkeys(map(str, range(8)))),
    "hand": _each_row("director_cards.{}.hand", _PLOTS, _doubled),
    "played": _each_row("director_cards.{}.played", _PLOTS, _doubled),
    "perks": Block(dict.fromkeys(enums.PERK_NAMES)),
    "directions": Block(_DIRECTIONS, "directions"),
    "goals": Block(_GOALS, "goals", "kind"),
    "heroes": Block(_HEROES, "heroes", "status"),
    "slots": Block(_SLOTS, "slots", "figure"),
}
