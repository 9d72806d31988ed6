"""The columns of the entity view, in the order of the structs of entities.pxd."""

from ...core.entities import FLAGS, MOST, Column, count, flag, flags, one_of, one_or_none, signed, table
from ...core.squares import DIRECTIONS
from ..level import LIMITS
from ..scenario.cards import ABILITIES, EFFECTS, USES

DECISIONS = ("human", "item", "target", "reroll", "put-down", "part", "place", "zombie")
PENDING = ("attack", "barricade", "breach", "heal", "give", "throw", "discard")
HUMANS = [f"hero_{number}" for number in range(LIMITS["humans"])]
ITEMS = [f"item_{number}" for number in range(1, LIMITS["items"])]  # item 0 is bare hands
ZOMBIES, MOST_PLACED = LIMITS["zombies"], LIMITS["zombies"] - LIMITS["humans"]
MOST_TURNS, LONGEST_ROUTE, MOST_WORK, FARTHEST = 250, 255, 10, 63


def _offset(what: str, prefix: str = "") -> dict[str, Column]:
    return {
        f"{prefix}dx": signed(FARTHEST, f"Squares east from the focus to {what}"),
        f"{prefix}dy": signed(FARTHEST, f"Squares south from the focus to {what}"),
    }


GAME = table(
    "The turn, the active figure, what is pending, and how near each side is to victory",
    seat=one_of([*HUMANS, "director"], "The seat that is looking"),
    decision=one_of(DECISIONS, "What the seat to act must choose"),
    turn=count(MOST_TURNS, "The turn, from 1"),
    turns_left=count(MOST_TURNS - 1, "Turns after this one, before the zombies win"),
    x=count(
        FARTHEST, "The column of the focus, which is the active figure or the middle of the rolled sheet"
    ),
    y=count(FARTHEST, "The row of the focus, from the north"),
    ap=count(6, "AP that the active figure has left"),
    swarm=count(ZOMBIES, "Zombies next to the active human"),
    status=flags(
        ("passing", "carrying", "charging", "switched", "tried_car", "everyone_searches"),
        "The active figure is passing through another, carries a human, has a charge's free attack, or was "
        "just activated; the engine was tried in this turn; every human must search every square",
    ),
    **_offset("the square on which a pass began", "passed_"),
    pending=one_or_none(PENDING, "The action that waits for its item, its square or a reroll"),
    item=one_or_none(ITEMS, "The item chosen for that action"),
    rolled=one_or_none(("oops", "miss", "body_shot", "success"), "The result that may be rerolled"),
    radius=count(5, "The blast radius of the item being thrown"),
    **_offset("the target of the roll that may be rerolled", "target_"),
    goal=one_or_none(
        ("ahead", "reached"),
        "The active figure's goal: a human's next marked square or else a car door, a zombie's nearest human",
    ),
    **_offset("the goal", "goal_"),
    goal_distance=count(LONGEST_ROUTE, "AP to the goal; 255 if there is no route"),
    way_in_distance=count(
        LONGEST_ROUTE, "AP from the active human to the inside of the nearest open way into the house"
    ),
    unsearched=count(LIMITS["searches"], "Marked squares to search before the car may be boarded"),
    aboard=count(len(HUMANS), "Humans in the car"),
    deaths=count(len(HUMANS), "Humans who have died"),
    zombies_at_car=count(ZOMBIES, "Zombies next to the car; four block it"),
    start_odds=count(100, "The percent chance that the active human, if aboard, starts the engine"),
    open_ways=count(LIMITS["gates"], "Outer doors and windows of the house with no barricade"),
    markers=count(15, "Barricade markers in use, of 15"),
    breached=one_or_none(
        ("other", "outer"), "Whether a wall is destroyed, and if any is the house's outer wall"
    ),
    zombies=count(ZOMBIES, "Zombies on the board"),
    nearest_zombie=count(
        2 * FARTHEST, "The Manhattan distance of the nearest zombie off the focus; 0 if none"
    ),
    zombie_limit=count(ZOMBIES, "The most zombies, beside the recently dead"),
    arrivals=count(MOST_PLACED, "Zombies that the next turn adds, if the limit allows"),
    to_place=count(MOST_PLACED, "Zombies still to be placed in this turn"),
    sheet=one_or_none(range(1, 7), "The sheet on which a zombie is being placed"),
    part=one_of(range(LIMITS["parts"]), "The chosen part of that sheet"),
    hand_size=count(260, "Cards in the zombie player's hand"),
    card=one_or_none([f"card_{n}" for n in range(LIMITS["cards"])], "The zombie card played in this turn"),
    frenzy=count(4, "That card's bonus to the zombies' attacks"),
    darkness=count(4, "The longest range that it allows, if it sets one"),
    dread=count(4, "AP that it takes from humans next to a zombie"),
)
WAYS = table(
    "The four sides of the active figure: north, east, south and west",
    cost=count(3, "AP to step that way; 0 if there is no way"),
    gain=signed(MOST, "AP by which the step shortens the route to the goal"),
    way_in_gain=signed(MOST, "AP by which it shortens the route to the nearest open way into the house"),
    status=flags(
        ("zombie", "human", "outer", "targeted"),
        "Who stands there; the door or window is an outer one; the pending action is on this side",
    ),
    zombies_round=count(8, "Zombies next to the square stepped to"),
    gate=one_or_none(("open", "barricade", "double_barricade"), "The door or window on that side"),
    erecting=count(MOST_WORK, "AP spent on erecting a barricade there"),
    removing=count(4, "AP spent on removing one, of 5"),
    mass=count(ZOMBIES, "Zombies in the group behind it; four forbid a barricade"),
    ap_to_erect=count(
        5 + 2 * ZOMBIES, "AP in all that a barricade there costs the active human with no item"
    ),
)
HUMAN_ROWS = table(
    "The humans, by seat. A killed one has only a square, and one who has risen is among the zombies",
    fate=one_or_none(("living", "killed"), "A killed human rises in the next turn"),
    **_offset("the human"),
    lives=count(4, "Lives; a living human with none is unconscious"),
    ap=count(4, "AP left in this turn"),
    status=flags(
        ("active", "aboard", "sacrificed", "carried", "targeted"),
        "Is acting, is in the car, stays behind, is being carried, or is about to be healed or given an item",
    ),
    this_turn=flags(
        ("ended", "declined", "aimed", "stopped", "rerolled"),
        "Has said `end`, has said it since the last action, has aimed, has failed to pass a zombie, "
        "or has used the reroll",
    ),
    overload=count(MOST, "AP that the load takes from each turn"),
    swarm=count(ZOMBIES, "Zombies next to the human"),
    wound_odds=count(
        100, "The percent chance that a zombie's attack wounds, or kills one who is unconscious"
    ),
    ability=one_of(ABILITIES, "The special ability"),
    preferred=one_or_none(ITEMS, "The preferred item"),
    job=flags(
        ("erecting", "removing", "helping", "worked"),
        "The human's work on a barricade, whether as a helper, and whether it was worked on in this turn",
    ),
    job_side=one_or_none(DIRECTIONS[:4], "The side of that barricade, unless helping"),
    leader=one_or_none(HUMANS, "The human who is being helped"),
    tool=one_or_none(ITEMS, "The item that is being built with"),
    work_done=count(MOST_WORK, "AP spent on that work, by all its builders"),
    **{f"held_{n}": count(MOST, f"Copies held of item {n}") for n in range(1, LIMITS["items"])},
)
TABLES = {
    "game": GAME,
    "directions": WAYS,
    "humans": HUMAN_ROWS,
    "zombies": table(
        "The zombies. Each keeps its row until it is killed",
        kind=one_or_none(("zombie", "recently_dead"), "The recently dead have 4 AP a turn, and the others 2"),
        **_offset("the zombie"),
        distance=count(2 * FARTHEST, "Its Manhattan distance from the focus"),
        ap=count(6, "AP left"),
        status=flags(
            ("ready", "active", "targeted"), "Has yet to end its turn, is acting, or is about to be attacked"
        ),
        kill_odds=count(100, "If an attack on it is on offer, the percent chance that the best weapon kills"),
        prey_distance=count(MOST, "If it is ready, AP to the nearest living human"),
    ),
    "items": table(
        "The active human's items, by their number in the scenario. Row 0 is bare hands",
        use=one_or_none(USES[1:], "What the item is for"),
        held=count(MOST, "Copies held"),
        ap=count(4, "AP to use it"),
        range=count(20, "Its range; 0 for close combat"),
        amount=count(
            5, "A blast's radius, the lives healed, a barricade's AP, or the bonus to start the car"
        ),
        traits=flags(("small", "big", "once", "gun", "preferred"), "Its size and kind; `once` is used up"),
        success_odds=count(
            100, "The percent chance that it kills or works, with aim and ability but no reroll"
        ),
        push_odds=count(100, "The percent chance of a body shot"),
        oops_odds=count(100, "The percent chance of an Oops"),
    ),
    "deck": table("The search deck, by item", copies=count(6, "Copies not yet found")),
    "cards": table(
        "The kinds of zombie card, by their number in the scenario",
        unplayed=count(40, "Copies not yet played, in the hand or not"),
        held=count(40, "Copies in the hand; 0 in a human's view"),
        effect=one_or_none(EFFECTS, "What the card does"),
        amount=count(4, "How much of it"),
    ),
    "searches": table(
        "The marked squares",
        status=flags(
            ("marked", "needed", "own"),
            "It exists, the car needs it searched, the active human has searched it",
        ),
        searchers=flags(HUMANS, "The humans who have searched it"),
        **_offset("the square"),
    ),
    "car_doors": table(
        "The squares from which the car is boarded",
        present=flag("The door exists"),
        **_offset("the square"),
        zombies_round=count(8, "Zombies next to it, while the active human is aboard"),
    ),
    "parts": table(
        "The parts of the rolled sheet, while one is being chosen",
        offered=flag("It has a square for the zombie"),
        **_offset("its centre"),
        distance=count(LONGEST_ROUTE, "AP from its best square to a living human"),
    ),
    "trail": table(
        "The squares on which the carried human may be put down, in the order of their visits",
        visited=flag("The row is in use"),
        **_offset("the square"),
    ),
    "barricades": table(
        f"All the doors and windows, {FLAGS} to a row, in the map's reading order",
        barricaded=flags(range(FLAGS), "Those with a barricade"),
        doubled=flags(range(FLAGS), "Those with a double one"),
    ),
    "destroyed_walls": table(
        "The nearest destroyed walls beyond the grids",
        "nearest",
        side=one_or_none(("north", "west"), "The side of its square that the wall was on"),
        **_offset("that square"),
    ),
    "squares": table(
        "The squares on offer round the focus",
        "grid",
        stake=count(
            MOST, "For a new zombie, AP to the nearest living human; for a throw, zombies in the blast"
        ),
    ),
}
