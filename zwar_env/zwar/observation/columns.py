"""The range and the meaning of each column of tables.pxd. docs/entities.md is written from these."""

from zwar_env.core.entities import FLAGS, MOST, count, flag, flags, one_of, one_or_none, signed, table
from zwar_env.core.squares import DIRECTIONS as COMPASS

from .. import enums
from ..engine.actions import DECISION_NAMES, VERB_NAMES
from ..enums import LIMITS
from .tables import LABELS

DIRECTIONS = (*COMPASS, "stairs")
FACES, HEROES, TURNS, INFECTED = LIMITS["faces"], LIMITS["heroes"], LIMITS["turns"], LIMITS["infected"]
KINDS, BREEDS = range(LIMITS["gear"] + LIMITS["objects"]), range(LIMITS["breeds"])
STEPS = 8191  # of the longest route
ROUNDS = 255
ACROSS = 64  # a distance to another floor
_EACH = range(FLAGS)
_OFFSET = {
    "dx": signed(63, "Columns from the focus"),
    "dy": signed(63, "Rows from the focus"),
    "floors_away": signed(3, "Floors above the focus"),
}
_TRAITS = [name for name, bits in enums.TRAITS.items() if bits.bit_count() == 1]
_PERKS = {f"perks_{group}": flags(enums.PERK_NAMES[6 * group : 6 * group + 6], "Perks") for group in range(4)}

_GAME = table(
    "The mission and the focus",
    asked=flag("The seat is to act"),
    is_director=flag("The seat is the director's"),
    mode=one_of(enums.MODES, "The mode"),
    victory=one_of(enums.VICTORIES, "How the game is won"),
    phase=one_of(enums.PHASE_NAMES, "The phase"),
    decision=one_or_none(DECISION_NAMES, "What the seat to act is asked"),
    turn=count(TURNS, "The turn"),
    turns_left=count(TURNS, "Turns after this one"),
    chapter=count(LIMITS["chapters"] - 1, "Chapters of the campaign that are won"),
    tries_left=count(98, "Further tries at this chapter"),
    deaths_left=count(HEROES, "Deaths until the heroes lose"),
    width=count(64, "The board's columns"),
    height=count(64, "The rows of one floor"),
    floors=count(4, "The board's floors"),
    x=count(63, "The focus's column"),
    y=count(63, "The focus's row on its floor"),
    floor=count(3, "The focus's floor"),
    on_spawn_point=flag("The focus is a spawn point"),
    may_search_here=flag("The seat's hero is in a room that can be searched"),
    infected_beside=count(8, "Standing infected within the hero's reach"),
    threat=count(INFECTED, "Infected in line with the hero that could charge and grab"),
    watched=one_of(LABELS["watch"], "Whether the rival Agent sees the hero, or covers them on alert"),
    spawn_table=count(LIMITS["spawn_tables"] - 1, "The spawn table in force"),
    spawn_rolls=count(4, "Its rolls in a turn"),
    extra_rolls=count(MOST, "Further rolls in the next spawn"),
    next_event=count(TURNS, "Turns until the next timed event"),
    gunfire=flag("There has been gunfire"),
    **{f"gunfire_{name}": signed(column.high, "Where it was last") for name, column in _OFFSET.items()},
    gear_left=count(MOST, "Equipment cards in the search deck"),
    loot_left=count(MOST, "Loot cards in it"),
    infected_left=count(MOST, "Infected cards in it"),
    lead_goal=one_or_none(range(LIMITS["goals"]), "The lead goal's row"),
    goal_distance=count(STEPS, "Steps to the lead goal"),
    goal_here=flag("The hero is at its place"),
    goal_open=flag("It is open"),
    goal_staffed=flag("A teammate is at its place"),
    goal_is_work=flag("It is a search or a task"),
    door_distance=count(3, "Steps towards it, up to three, before a closed door"),
    lag=count(63, "Steps by which the last teammate trails the hero on the way there"),
    may_play=flag("The seat may still play a director card this turn"),
    opposing_hand=count(MOST, "Director cards in the other side's hand"),
    opposing_may_play=flag("The other side may still play one this turn"),
    acts_first=flag("The seat's Agent acts first this turn"),
)

_ACTION = table(
    "The hero's action, or the infected's move, in progress",
    sprinting=flag("The acting hero is sprinting"),
    sprint_left=count(7, "Squares left of the sprint"),
    sprint_attacks=flags(VERB_NAMES, "Attacks that the sprint still allows"),
    combined=flag("A quick attack is free"),
    equipped=flag("A second pistol may join this change of weapon"),
    offhand=flag("The next shot is the second pistol's"),
    hit_man=flag("The next attack is Hit Man's"),
    withdraw=one_or_none(DIRECTIONS, "The step that follows the attack"),
    draws_fire=flag("The action may still draw the rival's alert fire"),
    covered=flag("The rival's alert has covered it"),
    struck=flag("The acting Agent has been hit"),
    aim_lapsed=flag("The gun that was aimed is no longer active"),
    over=flag("The hero's activation ends with this action"),
    movement_left=count(LIMITS["movement"] + 8, "Squares left to the infected that is moving"),
    charging=flag("It is charging"),
    passing=flag("It is on another figure's square"),
    arriving=flag("It is entering the board"),
    sensed=flag("It has sensed the hero whom it chases"),
    automatic=flag("The director has left this phase's ties to the rules"),
)

_PENDING = table(
    "The rules that wait for this decision",
    verb=one_or_none(VERB_NAMES, "The attack"),
    offhand=flag("It is made with the second pistol"),
    dice=count(3, "Its dice"),
    die=count(2, "The die to reroll or convert"),
    outcome=one_or_none(enums.OUTCOME_NAMES, "That die's result"),
    kills=count(3, "Dice that kill"),
    knockdowns=count(3, "Dice that knock down"),
    chance=count(
        FACES, "Faces that pass the test, or that kill: on that die, or the best of an attack to answer"
    ),
    knockdown_chance=count(FACES, "Faces of the same die that at least knock down"),
    percent=count(100, "The chance that any die of an attack to answer kills"),
    test=one_of(LABELS["test"], "The test"),
    subject=one_or_none(
        ("room-spawn", "roamer", "sinkhole", "search-card", *(f"found-{name}" for name in enums.FINDS)),
        "What is being placed, or what a search has drawn",
    ),
    deck=one_of(LABELS["deck"], "What `card` counts"),
    card=count(51, "1 + the kind of equipment, the breed, the search card's value or the director card"),
    purpose=one_or_none(("equip", "pair", "exchange"), "Why a card is being chosen"),
    hero=signed(HEROES - 1, "The row of the hero who gets the card, less that of its holder"),
    count=count(INFECTED, "Infected of this spawn that are yet to come"),
    breed=one_or_none(BREEDS, "Their breed"),
    rolls=count(MOST, "Spawn rolls left"),
    roamers=count(8, "Roamers left to place"),
    steps=count(7, "Steps left to the hero who is being tested"),
    direction=one_or_none(DIRECTIONS, "Their direction"),
    grabs=flag("The hero to be chosen is grabbed, and not chased"),
    square=flag("There is a square: of a grenade, a swept grappler, a spawn, or the end of a chase"),
    **_OFFSET,
)

_HEROES = table(
    "The heroes, from the seat's own on",
    status=one_of(enums.STATUS_NAMES, "Where the hero is"),
    number=count(HEROES - 1, "The hero's place in the scenario"),
    **_OFFSET,
    goal_distance=count(STEPS, "Steps to the lead goal; -1 without a route", -1),
    behind=signed(63, "Those steps, less the seat's hero's; for the director, the first hero's on the board"),
    carries=flag("Holds a mission object"),
    infected_very_near=count(INFECTED, "Infected within two squares, through walls too"),
    infected_near=count(INFECTED, "The same within six"),
    due=count(
        INFECTED,
        "Infected whose next move would reach the hero. This and the next four are given while a "
        "director card or its victim is chosen, and in all the director's other decisions but ties",
    ),
    due_if_charging=count(INFECTED, "Further ones that would in a charge"),
    due_if_faster=count(INFECTED, "Further ones that would with two more squares"),
    due_if_standing=count(INFECTED, "Prone ones that would if they stood"),
    due_later=count(INFECTED, "Further ones within two charges"),
    ap=count(9, "AP left"),
    extra_ap=count(HEROES - 1, "AP given or taken this turn", -8),
    allowance=count(4, "AP in a turn at this stage"),
    stage=count(LIMITS["stages"] + 1, "The stage of infection or of wounds"),
    bitten=flag("Has been bitten"),
    prone=flag("Is prone"),
    grapplers=count(INFECTED, "Infected in the grapple"),
    acted=flag("Has acted this turn"),
    acting=flag("Is acting"),
    chased=flag("Is the moving infected's target"),
    alert=one_or_none(DIRECTIONS[:4], "The side covered on alert"),
    melee_alert=flag("That alert is for a blow"),
    owed_shots=count(MOST, "Alert attacks earned and not yet made"),
    weapon=one_or_none(KINDS[: LIMITS["gear"]], "The active weapon's kind"),
    traits=flags(_TRAITS[:FLAGS], "Its traits"),
    more_traits=flags(_TRAITS[FLAGS:], "The rest of them"),
    knockdown_on=count(16, "The least total with which it knocks down"),
    kill_on=count(16, "The least total with which it kills"),
    range=count(MOST, "Its range, in any darkness; 127 without a limit"),
    rounds=count(ROUNDS, "Its rounds"),
    offhand=one_or_none(KINDS[: LIMITS["gear"]], "The second pistol's kind"),
    offhand_rounds=count(ROUNDS, "Its rounds"),
    changes_left=count(2, "Changes of weapon left this turn"),
    gave=flag("Has given a card this turn"),
    supported=flag("Has used Moral Support this turn"),
    turned=flag("Has turned a meat shield this turn"),
    noisy=flag("Has made gunfire this turn"),
    penalty=count(8, "Taken off attack rolls this turn"),
    loot=count(MOST, "Loot cards"),
    loot_xp=count(MOST, "Their XP"),
    xp=count(9999, "XP to spend"),
    score=count(LIMITS["goals"], "Objectives claimed"),
    role=one_or_none(range(2), "The Agent's role"),
    prey=flag("That role is the prey"),
    hidden=count(8, "Turns of stink bomb left"),
    marked=count(8, "Turns of pheromone left"),
    shield=flag("Holds a meat shield"),
    charge=one_or_none(KINDS[: LIMITS["gear"]], "The kind of the planted charge"),
    **{f"charge_{name}": signed(column.high, "Where it is") for name, column in _OFFSET.items()},
    **_PERKS,
    powers_on=flags(enums.POWER_NAMES, "The power perks that are on"),
    **{f"{name.replace('-', '_')}_uses": count(enums.POWER_USES, "Uses left") for name in enums.POWER_NAMES},
)

_SLOTS = table(
    "The infected, the rival Agent and planted C4: those on offer first, and then the nearest",
    "nearest",
    figure=one_or_none((*(f"breed-{breed}" for breed in BREEDS), "agent", "charge"), "What it is"),
    **_OFFSET,
    distance=count(ACROSS, "The larger offset; 64 on another floor"),
    hero_distance=count(ACROSS, "The same from the nearest hero"),
    pose=one_of(LABELS["pose"], "An infected's facing, or the row of the hero whom it grapples"),
    kills_needed=count(7, "Kill results that it survives"),
    bonds=flags(LABELS["bond"], "The `number` of each hero who provoked it; who controls or owns it"),
    marks=flags(
        LABELS["mark"], "`unaware` ones can be assassinated; `queued` ones follow the one `in-question`"
    ),
    order=count(MOST, "If it is yet to move, its nearness as the phase began"),
    **{
        verb: count(100, f"If `{verb}` is on offer, the chance in percent that a die kills")
        for verb in VERB_NAMES[:4]
    },
)

_DIRECTIONS = table(
    f"A step from the focus: {', '.join(DIRECTIONS)}",
    way=one_of(LABELS["way"], "What is there"),
    door=one_of(LABELS["doorway"], "The door on that side of the seat's hero"),
    goal_gain=signed(1, "Towards the lead goal; for an infected being moved, towards the nearest hero"),
    grab_tests=count(8, "Grab tests that the step costs"),
    infected_beside=count(9, "Standing infected within reach there"),
    threat=count(INFECTED, "Infected in line with the hero that could charge there"),
    infected_distance=count(63, "From there to the nearest infected that grapples nobody; 0 with none near"),
    hero_distance=count(63, "The same for the other heroes"),
    watched=one_of(LABELS["watch"], "Whether the rival Agent would see the hero there, or cover them"),
)

_GOALS = table(
    "The goals",
    kind=one_or_none(enums.GOAL_KINDS, "The kind"),
    progress=one_of(LABELS["progress"], "How far it has come"),
    timer=count(20, "End phases until a started task is done"),
    remaining=count(TURNS + 1, "Kills or turns still needed"),
    needs=one_or_none(KINDS[LIMITS["gear"] :], "The kind of object that it still needs"),
    breed=one_or_none(BREEDS, "The breed to kill"),
    claimant=one_or_none(range(HEROES), "The row of the hero who started it"),
    staffed=flag("A teammate is at its place"),
    distance=count(STEPS, "Steps to it; -1 without a route", -1),
    step=one_or_none(DIRECTIONS, "The first of them"),
)

_ROUNDS = count(MOST, "Rounds in it")
TABLES = {
    "game": _GAME,
    "action": _ACTION,
    "pending": _PENDING,
    "heroes": _HEROES,
    "slots": _SLOTS,
    "directions": _DIRECTIONS,
    "goals": _GOALS,
    "cards": table(
        "The kinds of card, as the seat's hero holds them, or the hero whose card it takes",
        copies=count(LIMITS["cards"], "Copies held"),
        rounds=count(MOST, "Rounds in them all"),
    ),
    "kit": table(
        "The cards in the order in which they came into play; a row is empty unless a hero holds its card",
        "listed",
        kind=one_or_none(KINDS, "The kind"),
        marks=flags(LABELS["copy"], "Used this turn; fired in this mission; active; its holder's row"),
        rounds=_ROUNDS,
    ),
    "items": table(
        "The items and objects that lie on the board",
        "nearest",
        kind=one_or_none(KINDS, "The kind"),
        **_OFFSET,
        marks=flags(LABELS["copy"][:2], "Used this turn; fired in this mission"),
        rounds=_ROUNDS,
    ),
    "options": table(
        "The copies of a card on offer", marks=flags(LABELS["copy"], "As in `kit`"), rounds=_ROUNDS
    ),
    "breeds": table(
        "The infected cards",
        miniatures=count(INFECTED, "Miniatures left in the box"),
        move=count(LIMITS["movement"], "Squares in a move"),
        charge=count(LIMITS["movement"], "Squares in a charge"),
        smell=count(LIMITS["movement"], "The range of its smell"),
        kill_points=count(8, "Kill results that remove it"),
        grab=count(FACES, "The highest total that fails a grab test"),
        bite=count(FACES, "The highest total that fails a bite test"),
        hears=flag("Gunfire draws it"),
    ),
    "director_cards": table(
        "The kinds of director card",
        hand=count(15, "Copies in the seat's own hand"),
        played=count(15, "Copies played by anyone"),
    ),
    "effects": table(
        f"The director cards in force: {', '.join(enums.EFFECT_NAMES)}", amount=count(8, "Its strength")
    ),
    "finds": table("The kinds of search card", left=count(15, "Copies in the deck")),
    "events": table(
        "The mission's events, seven a row",
        done=flags(_EACH, "Those that have happened"),
        arrival_due=flags(_EACH, "Those whose infected join the next spawn"),
    ),
    "doors": table(
        "All the doors in reading order, seven a row",
        "listed",
        closed=flags(_EACH, "Closed ones"),
        sealed=flags(_EACH, "Sealed ones"),
        destroyed=flags(_EACH, "Destroyed ones"),
    ),
    "rooms": table(
        "All the rooms, seven a row",
        "listed",
        active=flags(_EACH, "Active ones"),
        searched=flags(_EACH, "Searched ones"),
    ),
    "squares": table(
        "The squares round the focus or, while an `area` is chosen, the areas of the board",
        "grid",
        ground=flags(LABELS["ground"], "An edge is shut by a wall or a closed door; an area has no flags"),
        offer=signed(
            ACROSS + 1,
            "If on offer: 1 + the infected in the blast. For a new infected, 1 + the steps to the nearest "
            "hero, negative if it would be nearer the lead goal than they all are",
        ),
    ),
}

POINTERS = {
    **dict.fromkeys(("move", "crawl", "withdraw", "sweep", "dive"), "directions"),
    **dict.fromkeys(("open", "close", "knock", "alert", "shield", "face"), "directions"),
    **dict.fromkeys(("hero", "give", "take", "support"), "heroes"),
    **dict.fromkeys(VERB_NAMES[:-1], "slots"),
    "card": "cards",
    "director-card": "director_cards",
    "option": "options",
    "square": "squares",
}
