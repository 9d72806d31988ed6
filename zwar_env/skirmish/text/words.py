"""The names of the engine's numbers, each list in the order of its enum in mission.pxd or state.pxd."""

from zwar_env.kit.site import WALL, Kind, Legend

LEGEND = Legend(
    {
        ".": Kind("street", "#5b5e63"),
        "r": Kind("floor", "#7a6a55"),
        "s": Kind("scrub", "#4d6b3f"),
        "w": Kind("wreck", "#80503c"),
        "p": Kind("rubble", "#8c8778"),
        "1": Kind("roof", "#6d7891"),
        "2": Kind("second roof", "#8592b0"),
        "3": Kind("third roof", "#a0aed0"),
        "x": Kind("exit", "#3f8f5a"),
    },
    {
        "h": Kind("hedge", "#5fa04a", fixed=True),
        "f": Kind("fence", "#c2a36b", fixed=True),
        "b": Kind("barrier", "#c9c9c9", fixed=True),
        "W": Kind("window", "#8fd0e8", fixed=True),
        "H": Kind("high fence", "#9a8fc0", fixed=True),
        "D": Kind("door", "#b5732e"),
        "d": Kind("open door", "#e0b98a"),
    },
)
OPEN_DOOR = WALL + 1 + list(LEGEND.edges).index("d")
ZOMBIES = ("zed", "rager")
SKILLS = ("firearms", "archery", "throwing", "spot", "parry", "dodge", "morale", "first_aid")
MISHAPS = {
    "none": "has no mishap",
    "out-of-ammunition": "is out of ammunition",
    "string-breaks": "has broken its string",
    "dud": "is a dud",
    "bone-breaks": "blow breaks a bone",
    "out-of-fuel": "is out of fuel",
    "dropped": "is dropped",
    "breaks": "breaks",
    "stuck": "is stuck in the body, and lost",
}
VOLUMES = ("silent", "loud", "very-loud")
COVERS = ("open", "soft", "medium", "hard", "unseen")
STATUSES = ("absent", "present", "dead", "fled", "escaped")
PACES = ("stationary", "moving", "running")
MOUNTS = ("none", "vehicle", "animal")
NERVES = ("steady", "gone-firm", "pinned", "retired", "retreated", "broken")
PRESENT, UNSEEN = STATUSES.index("present"), COVERS.index("unseen")
NOWHERE, NOBODY = -1, 255
UNARMED, GRENADE = 0, 1  # the first weapons

BY_COMPASS = ("walk", "run", "crawl", "dive", "turn", "step")
BY_SIDE = ("climb", "open", "close")
BY_TARGET = ("fire", "throw", "melee", "punch", "spot")
PLAIN = ("aim", "stop", "prone", "stand", "reload", "retrieve", "noise", "parry", "dodge")

DEMANDS = {
    "activate": "must choose who acts next, or end the phase",
    "action": "must choose an action",
    "move": "must take the next step, or pass to end the move",
    "go-firm": "may step into cover, or pass",
    "flee": "must choose where the survivor flees to",
    "enter": "must choose where a zombie enters",
    "template": "must lay the template",
    "defend": "must parry, dodge or pass",
}

EVENTS = (
    "The initiative roll is {1}, and {0:seat} goes first",
    "Turn {2}: the pool of {0:seat} is {1} AP",
    "The d{1} shows {0}",
    "{0:figure} moves to {1:square}",
    "{0:figure} turns to face {1:direction}",
    "{0:figure} stops",
    "{0:figure} goes prone",
    "{0:figure} stands up",
    "{0:figure} is half way through a window",
    "{0:figure} opens the door to the {1:direction}",
    "{0:figure} closes the door to the {1:direction}",
    "{0:figure} aims, for +{1}",
    "{0:figure} reloads",
    "{0:figure} picks up the dropped weapon",
    "A {1:volume} marker lies at {0:square}",
    "{0:figure} tries to spot {1:figure}",
    "{0:figure} fires the {2:weapon} at {1:figure}",
    "{0:figure} throws a grenade at {1:figure}",
    "{0:figure} strikes at {1:figure}",
    "{0:figure} tries to parry",
    "{0:figure} tries to dodge",
    "{0:figure} gives first aid to {1:figure}",
    "{0:figure} takes a Morale Break test",
    "{0:figure} rolls an armour save",
    "{0:figure} rolls a cover save",
    "The roll is {0} against {1}: it succeeds",
    "The roll is {0} against {1}: it fails",
    "{0:figure}'s {1:weapon} {2:mishap}",
    "The grenade bursts at {0:square}",
    "The damage against {0:figure} is {1}",
    "{0:figure} is knocked prone",
    "{0:figure} is killed",
    "{0:figure} is wounded, with {1} damage in all",
    "{0:figure} is seriously wounded, with {1} damage in all",
    "{0:figure} is bitten, and the infection roll is {1}",
    "{0:figure} is infected; phases left before turning: {1}",
    "{0:figure} dies, and rises as a Rager",
    "{0:figure} is now {1:nerve}",
    "{0:figure} flees the board",
    "{0:figure}, a {1:profile}, enters at {2:square}",
    "{0:figure} takes the supplies",
    "{0:figure} escapes",
    "{0:seat} holds the objective, for {1} points",
    "The supplies that {0:figure} carried lie at {1:square}",
)
