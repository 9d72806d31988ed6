"""What each column of entities.pxd means, with its range or its labels."""

from zwar_env.core.entities import (
    FLAGS,
    MOST,
    Column,
    count,
    flag,
    flags,
    one_of,
    one_or_none,
    signed,
    table,
)
from zwar_env.core.squares import DIRECTIONS
from zwar_env.game.cards import read_data
from zwar_env.kit.scenario import MOST_TURNS

from ..level import LIMITS
from ..text.words import COVERS, DEMANDS, MISHAPS, MOUNTS, NERVES, PACES, UNSEEN, VOLUMES, ZOMBIES

FIGURES, AP, FURTHEST = LIMITS["figures"], LIMITS["ap"], LIMITS["inches"] - 1
FACES = 20
SIDES = DIRECTIONS[:4]


def _entries(name: str) -> list[str]:
    """The built-in entries of a file of data/, and then those that a scenario may add."""
    built_in = read_data("zwar_env.skirmish", name)
    return [*built_in, *(f"added-{number}" for number in range(1, 1 + LIMITS[name] - len(built_in)))]


def _offset(what: str, prefix: str = "") -> dict[str, Column]:
    return {
        f"{prefix}dx": signed(FURTHEST, f"Inches east from the focus to {what}"),
        f"{prefix}dy": signed(FURTHEST, f"Inches south from the focus to {what}"),
    }


def _route(meaning: str) -> Column:
    return count(MOST, f"{meaning}, in half inches with 6 for each AP of an obstacle; 127 if longer, or none")


def _spotted_by(*firsts: int) -> dict[str, Column]:
    return {
        f"spotted_by_{first}": flags(
            range(first, min(first + FLAGS, FIGURES)),
            "The enemies, by row of `figures`, who have spotted or heard it since it last moved",
        )
        for first in firsts
    }


def _damage(weapon: str) -> Column:
    return count(MOST, f"Twice the mean damage of {weapon}, or 127 if that is more")


WEAPONS = _entries("weapons")

GAME = table(
    "The turn, the score, and the activation or morale test under way",
    decision=one_of(DEMANDS, "What is being decided"),
    role=one_of(("survivors", "director", "rival"), "What the seat plays"),
    own_phase=flag("Whether it is the seat's combat phase"),
    last_phase=flag("Whether this phase ends the turn"),
    turns_left=count(MOST_TURNS - 1, "Turns after this one"),
    pool=count(AP, "AP left in the phase's pool"),
    yet_to_act=count(FIGURES, "Figures that may still be activated in this phase"),
    loud=count(AP, "LOUD markers on the board"),
    very_loud=count(AP, "VERY LOUD markers on the board"),
    supplies=count(LIMITS["supplies"], "Supplies that lie on the board"),
    escapes_wanted=count(LIMITS["survivors"], "Survivors who must still escape, or last to the end"),
    lead=signed(99, "The seat's points less the other's: the last two digits, with the sign"),
    lead_hundreds=signed(99, "The two digits before those"),
    lead_ten_thousands=signed(5, "The digit before those"),
    x=count(FURTHEST, "The column of the focus"),
    y=count(FURTHEST, "The row of the focus"),
    focus=one_or_none(
        range(FIGURES), "The row of the seat's figure that acts or defends; if none, its first is the focus"
    ),
    spot=count(FACES, "Faces of the d20 on which that figure spots, with its aim"),
    first_aid=count(FACES, "Faces on which its first aid succeeds"),
    **_offset("the active figure's goal: supplies, an exit, the objective, prey or a noise", "goal_"),
    goal_route=_route("The route to that goal"),
    nearest_enemy=count(FURTHEST, "Inches from the active figure to the nearest enemy"),
    arrivals=count(LIMITS["places"] + AP, "Zombies that are still to enter"),
    rager_arrives=flag("Whether the next of them is a Rager"),
    spent=count(AP, "AP that the active figure has spent"),
    budget=count(AP, "AP that it can still spend"),
    aim=count(2, "AP of aim, each +2 on its next roll"),
    turned=count(4, "Eighths of a circle that it has turned; passing 4 costs 1 AP"),
    inches=count(24, "Inches left of its move"),
    shots=count(2, "Its shots and throws; the first costs 1 AP and the second 2"),
    blows=count(AP + 1, "Its blows; a survivor's cost 1 AP and then 2, and a zombie's 0 and then 1"),
    hunting=flag("Whether it is a zombie that has sensed a survivor"),
    lured=flag("Whether it is a zombie that has heard a noise"),
    **_offset("that noise", "lure_"),
    weapon=one_or_none(WEAPONS, "That of the attack which waits for a template or a defence"),
)

_SHEET = {
    "level": one_of(
        ("none", "unused", *_entries("profiles")[len(ZOMBIES) :]), "The survivor's experience level"
    ),
    "missile": one_or_none(WEAPONS[1:], "The missile weapon"),
    "missile_skill": count(20, "The skill with it, after wounds and infection", -8),
    "missile_damage": _damage("the missile weapon at close range"),
    "template": count(LIMITS["template"], "The width of its template, in inches"),
    "range": count(LIMITS["inches"], "Its range in inches"),
    "volume": one_of(VOLUMES, "The noise that it makes"),
    "grenades": count(9, "Grenades left"),
    "hand_damage": _damage("a blow with what is in hand"),
    "hand_mishap": one_of(
        (*MISHAPS, "on-the-ground"), "What a 20 does to a blow; or that the weapon lies dropped"
    ),
    "parry": count(40, "The number to roll at or under to parry", -8),
    "dodge": count(20, "The number to dodge", -8),
    "morale": count(20, "The number to pass a Morale Break test, before cover and zombies nearby", -42),
    "armour": count(20, "The number to make an armour save"),
    "damage": count(12, "Damage taken: 7 is a serious wound, and 13 kills"),
    "infection": count(3, "Its phases left before it turns; 0 if it is not infected"),
    "nerve": one_of(NERVES, "The result of its last Morale Break test"),
    "owes": flags(
        ("test", "by-hand", "by-lmg", "by-blast", "by-a-bite-seen", "this-phase"),
        "Whether it owes a Morale Break test, the causes, and whether that comes in this phase",
    ),
    "threat": one_or_none(range(FIGURES), "The row of the figure that last shot at it"),
    "mount": one_of(MOUNTS, "What it rides"),
    "condition": flags(
        ("loaded", "empty", "aided", "failed", "dodged", "may-leave"),
        "Its missile weapon is loaded or empty; it has had first aid in this phase; it has ever failed a "
        "test; it has dodged, and so may not attack; it may leave hand-to-hand combat",
    ),
    "defence": flags(
        ("parrying", "dodging", "evaded"),
        "The skill that it has chosen against the active figure, and whether a dodge has ended those attacks",
    ),
    "points": count(2600, "What it costs, and scores as a casualty"),
    "supplies": count(LIMITS["supplies"], "Supplies that it carries"),
    **_offset("its dropped weapon", "dropped_"),
    **_spotted_by(21, 28),
}

TABLES = {
    "game": GAME,
    "focus": table("The sheet of the seat's survivor that acts or defends", **_SHEET),
    "directions": table(
        f"The ways that the seat's active figure may move or turn: {', '.join(DIRECTIONS[:8])}",
        gain=count(4, "4 along the best route to the goal, less the half inches lost; -1 if no nearer", -1),
        ahead=signed(2, "2 straight ahead, 0 abreast and -2 behind"),
        climb=count(12, "The AP of a climb that way; -1 for a door", -1),
        cover=one_of(COVERS, "The cover that a survivor would have there from the nearest enemy"),
        hazards=flags(
            ("beside-enemy", "turning"), "The square is beside a standing enemy; facing it costs 1 AP more"
        ),
    ),
    "survivors": table("The sheet of each survivor on the board, by its row of `figures`", **_SHEET),
    "figures": table(
        "Each figure on the board: the survivors in the scenario's order, and then the zombies",
        kind=one_or_none(
            ("friend", "enemy", "own-zed", "enemy-zed", "own-rager", "enemy-rager"),
            "Whose it is, and whether a survivor, a Zed or a Rager",
        ),
        **_offset("it"),
        distance=count(FURTHEST, "Inches from the focus"),
        storey=count(3, "Storeys above the street"),
        facing=one_of(DIRECTIONS[:8], "The way it faces"),
        pace=one_of(PACES, "How it counts as moving"),
        window=one_or_none(
            (*SIDES, *(f"{side}-this-turn" for side in SIDES)),
            "The window that a zombie is half through; it cannot finish in the turn that it began",
        ),
        state=flags(
            ("prone", "acted", "active", "target", "watching", "contact", "turning"),
            "`target`: of the attack that waits. `watching`: it has spotted or heard an enemy, which for an "
            "enemy of the figure that acts or defends means that one. `contact`: with that figure, or at "
            "`activate` a friend's with any enemy. `turning`: a survivor pays 1 AP more to face it",
        ),
        sight=one_of(
            ("none", *COVERS[:UNSEEN], *(f"{cover}-unspotted" for cover in COVERS[1:UNSEEN])),
            "An enemy's cover from the figure that acts or defends, and whether it must be spotted first",
        ),
        fire=count(FACES, "Faces of the d20 on which that figure's shot would hit it"),
        throw=count(FACES, "Faces on which its grenade would"),
        melee=count(FACES, "Faces on which its blow or punch would, but for a 20 that is a mishap"),
        route=_route("At `activate`, a friend's route to its goal"),
        **_spotted_by(0, 7, 14),
    ),
    "places": table(
        "The squares on offer to flee to or to enter by, or the ways to lay a template",
        offered=flag("Whether it is on offer"),
        **_offset("the square"),
        route=_route("The route from there to the figure's goal"),
        caught=signed(LIMITS["template"], "The enemies under the template, less the friends"),
    ),
    "noises": table(
        "The noise markers, the oldest first",
        volume=one_or_none(VOLUMES[1:], "How loud it is"),
        **_offset("the marker"),
    ),
    "supplies": table(
        "The supplies, in the scenario's order",
        lies=flag("Whether they lie on the board"),
        **_offset("them"),
    ),
    "doors": table(
        "The doors of the whole map in reading order, seven to a row",
        open=flags(range(FLAGS), "Which of them are open"),
    ),
}
