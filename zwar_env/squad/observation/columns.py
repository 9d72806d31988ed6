"""The tables of the entity view, in the order of entities.pxd."""

from zwar_env.core.entities import FLAGS, count, flag, flags, one_of, one_or_none, signed, table
from zwar_env.core.squares import DIRECTIONS

from ..level import LIMITS
from ..names import DEMANDS, PACES, PHASES

SIDES = DIRECTIONS[:4]
CHARACTERS = [f"character {number}" for number in range(LIMITS["characters"])]
_DX, _DY = signed(63, "Columns east of the focus"), signed(63, "Rows south of the focus")
_RANGE = count(126, "Range from your character, with a diagonal as 2")
_HEALTH = count(12, "The wounds that would kill the character")
_AMMO = count(LIMITS["carried"], "The character's ammo")
_LOCKED = flag("The character is locked in hand to hand")
_COST = LIMITS["running"] + 1

TABLES = {
    "game": table(
        "The round, what is half done, and your own character, who is the focus unless aiming a grenade",
        asked=flag("The decision is yours"),
        decider=one_or_none(CHARACTERS, "Whose decision it is"),
        decision=one_or_none(DEMANDS, "What is being decided"),
        phase=one_of(PHASES, "The part of the round"),
        second_turn=flag("This is the second of the round's two turns"),
        round=count(250, "The round, from 1"),
        rounds_left=count(249, "Rounds after this one"),
        escape=flag("The goal is to escape, and not to survive"),
        needed=count(len(CHARACTERS), "Characters who have yet to reach the goal"),
        spare=signed(len(CHARACTERS), "Characters on the board beyond those needed"),
        initiative=count(24, "The modifier to the zombies' initiative roll", -12),
        lasting_stuns=flag("The final phase removes no stun"),
        spawns=count(12, "POGs that spawn in this round"),
        spawns_next=count(12, "POGs that spawn in the next round"),
        to_spawn=count(12, "POGs still to come, while they are spawning"),
        pogs_left=count(LIMITS["zombies"], "POGs in the box"),
        pace=one_or_none(PACES, "What the active character has declared"),
        points=count(LIMITS["running"], "The active character's movement points (MP)"),
        attacked=flag("The active character has attacked"),
        struggled=flag("The active character has tried to break a lock"),
        throw_side=one_or_none(SIDES, "Where the arc lies into which a grenade is being aimed"),
        spread_dice=count(6, "Dice left of the spread fire in progress"),
        spread_modifier=signed(8, "What its activation or covering token adds to its hit numbers"),
        spread_dx=signed(63, "Columns from the focus to the last target of that spread fire"),
        spread_dy=signed(63, "Rows from the focus to that target"),
        spread_killed=flag("That target was killed"),
        zombie_step=one_or_none(DIRECTIONS, "The step that the active zombie is about to take"),
        x=count(63, "The column of the focus"),
        y=count(63, "The row of the focus"),
        route=count(LIMITS["route"], "MP for your character to walk to an exit, ignoring figures"),
        health=_HEALTH,
        ammo=_AMMO,
        locked=_LOCKED,
        break_faces=count(12, "Faces of the d12 that would break your character's lock"),
        modifier=signed(16, "What your activation or covering token, and a lock, add to hit numbers"),
        target=count(126, "Range to the nearest zombie in your front arc and line of fire (LOF); 0 for none"),
        threat=count(126, "Range to the nearest zombie in your LOF that is not stunned; 0 for none"),
    ),
    "directions": table(
        "From your character: N, E, S, W, NE, SE, SW and NW. Only the first four go on past `zone`",
        free=flag("No wall, door, obstacle or figure stops a step this way"),
        gain=signed(LIMITS["gain"], "MP by which the step shortens the route to an exit"),
        cost=count(
            _COST, f"The step's MP, as a walk unless you are running; {_COST} if no activation can pay"
        ),
        zone=flag("The step ends in a zombie's zone of control"),
        faced=flag("Your character faces this way"),
        turn_gain=signed(8, "MP by which turning this way shortens the route"),
        turn_cost=count(_COST, f"The turn's MP; {_COST} if it is forbidden"),
        door=one_or_none(("open", "closed"), "The door on this side"),
        threat=count(126, "Range to the nearest zombie in this arc and LOF that is not stunned; 0 for none"),
    ),
    "characters": table(
        "The characters, by seat. A row is empty once its character is dead or has escaped",
        standing=flag("The character is on the board"),
        self=flag("The character is yours"),
        dx=_DX,
        dy=_DY,
        facing=one_of(SIDES, "The way that the character faces"),
        health=_HEALTH,
        ammo=_AMMO,
        locked=_LOCKED,
        covering=one_or_none(PACES[:3], "The covering token, by the activation that earned it"),
        passed=flag("The character has declined a covering attack, and nothing has happened since"),
        unactivated=flag("The character is yet to be activated in this turn"),
        role=one_or_none(("active", "receiving"), "Whether the character is active, or is being passed gear"),
        lead=signed(LIMITS["lead"], "MP by which the character's route to an exit is shorter than yours"),
        chase_step=one_or_none(DIRECTIONS, "At a zombie's tie, its step if it moves towards this character"),
        readied=one_of(
            ("unarmed", *(f"weapon {number}" for number in range(1, LIMITS["weapons"]))), "The readied weapon"
        ),
        **{
            f"carried_{number}": count(LIMITS["carried"], f"Copies carried of weapon {number}")
            for number in range(1, LIMITS["weapons"])
        },
    ),
    "weapons": table(
        "The weapons that your character carries, by number. Row 0 is unarmed, or as gear ammo",
        carried=count(LIMITS["carried"], "Copies carried"),
        readied=flag("It is readied"),
        kind=one_of(("firearm", "hand to hand", "grenade"), "How it attacks"),
        hit=count(12, "The primary hit number"),
        h2h=count(12, "The hit number in hand to hand"),
        point_blank=count(12, "The point blank range"),
        range_modifier=count(12, "The squares beyond point blank that add 1 to the hit number"),
        rate_of_fire=count(6, "The dice of an attack"),
    ),
    "zombies": table(
        "The zombies on the board, by their range from the character who is asked, or who was asked last",
        "nearest",
        kind=one_or_none(
            ("face down", *(f"type {number}" for number in range(LIMITS["kinds"]))),
            "Its row of `zombie_types`",
        ),
        moves=count(4, "Its moves in an activation, or those left if it is active"),
        hits_left=count(6, "The hits that would kill it; 0 if it is face down"),
        stunned=flag("It is stunned"),
        dx=_DX,
        dy=_DY,
        range=_RANGE,
        turn=flags(("waiting", "active"), "Whether it is yet to activate in this turn, or is doing so"),
        locking=flags(CHARACTERS, "Whom it has locked"),
        sight=one_or_none(("in LOF", "in front"), "Whether it is in your LOF, or also in your front arc"),
        faces=count(
            15,
            "Faces of the d12 that stun or hit it, if it is in front and your readied weapon can attack it. "
            "Three fewer hit it, so the count goes on to 15",
        ),
        endangers=one_or_none(CHARACTERS, "The intervening character whom a 2 would wound in that attack"),
        spread_cost=count(125, "Dice that the spread fire in progress would lose in turning to it"),
    ),
    "zombie_types": table(
        "The scenario's types of zombie: walker, runner, brute, bloater, and then its own",
        move=count(4, "Its moves in an activation"),
        hits=count(6, "The hits that kill it"),
        initiative=count(12, "What it adds to the zombies' initiative roll while it is face up"),
        staggers=flag("A hit that does not kill it stuns it"),
        recovers=flag("Its hits are removed in the final phase"),
    ),
    "pogs": table(
        "What a POG may turn out to be, by type of zombie",
        unseen=count(LIMITS["zombies"], "POGs of this type that are not face up on the board"),
    ),
    "spawn_points": table(
        "The spawn points, in the scenario's order",
        present=flag("The scenario has this point"),
        dx=_DX,
        dy=_DY,
        range=_RANGE,
        queued=count(LIMITS["zombies"], "POGs that wait for the square to be free"),
    ),
    "search_squares": table(
        "The squares to search, in the scenario's order. A row is empty once its square is searched",
        unsearched=flag("It is still to be searched"),
        dx=_DX,
        dy=_DY,
    ),
    "finds": table(
        "What a search may find: ammo, each weapon from 1 up, and last of all nothing",
        left=count(99, "Copies left"),
    ),
    "doors": table(
        f"Every door of the map, in the level's order, {FLAGS} to a row",
        closed=flags((f"door {number}" for number in range(FLAGS)), "Those of the row that are closed"),
    ),
    "throws": table(
        "The squares round the focus, while your character aims a grenade",
        "grid",
        faces=count(12, "Faces of the d12 that land the grenade there, if it may be aimed there"),
    ),
}
