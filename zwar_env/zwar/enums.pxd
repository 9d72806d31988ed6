# The limits and enums that Python shares with the engine. enums.pyx derives each public name from the member's.
# Saved games hold the numbers, so a new member goes last, or just before the one that counts the others.

cdef enum:
    MAX_HEROES = 4
    MAX_INFECTED = 28
    MAX_BREEDS = 6
    MAX_GEAR = 20  # kinds of equipment card; the built-in kinds come first, in a fixed order
    MAX_OBJECTS = 4  # kinds of object, numbered from MAX_GEAR
    MAX_CARDS = 96  # equipment cards and objects in play at once
    MAX_FINDS = 24  # different cards in the search deck
    MAX_DIRECTOR_CARDS = 16  # different ones
    MAX_GOALS = 8
    MAX_EVENTS = 16
    MAX_SPAWN_POINTS = 8
    MAX_SPAWN_TABLES = 4
    MAX_SEALINGS = 5  # past these two limits, routes are found when they are needed
    MAX_DEPOTS = 6
    MAX_CHAPTERS = 32
    MAX_TURNS = 999
    MAX_MOVEMENT = 12  # of an infected; also the limit of its smell
    FACES = 8
    STAGES = 5
    CARD_KINDS = MAX_GEAR + MAX_OBJECTS
    NOBODY = -1
    DISCARDED = -1  # as a card's holder

cpdef enum:  # Python reads these under the same names
    ZOMBIE = 0  # breeds that the rules name
    NEWBORN = 1
    DIGGER = 2
    DIRECTOR = MAX_HEROES  # the seat after the heroes'
    AGENT_TARGET = MAX_INFECTED  # a target is an infected's number or, in Agent Z, this plus an Agent's
    POWER_USES = 3
    LYING = -2  # as a card's holder: an item or object on the square `at`

cdef enum:  # Arrival.point, beside a spawn point's number
    NO_SPAWN = -1
    ROAMER = -2
    SINKHOLE = -3

# Of a mission.

cpdef enum _Mode:
    COOP, DIRECTOR_GAME, AGENT_Z

cpdef enum _Victory:
    BY_GOALS  # the heroes complete every goal
    BY_DEATHMATCH
    BY_OBJECTIVES  # an Agent claims most of the goals, all of which are tasks
    BY_ESCAPE  # the prey leaves by the exit

cpdef enum _Perk:  # data/perks.toml has their prices
    REDLINE, GREASED, DODGY, TURBO, SKINNY, KIP_UP
    DEAD_EYE, DOUBLE_TAP, RUN_AND_GUN, HIT_MAN, SMILE, KNEECAP
    BERSERKER, BLACK_BELT, SHOGUN, HIT_AND_RUN, SNAP, KERB_STOMP
    BLESSED, SCAVENGER, MORAL_SUPPORT, FENCE, BANDIT, QUICK_DRAW
    PERKS

cpdef enum _Trait:  # bits of Gear.traits
    QUICK = 1  # may quick fire, and so fire on alert and in a grapple
    AIMED = 2  # may take aimed shots
    MELEE_WEAPON = 4
    EXPLOSIVE = 8  # thrown at a square
    SEMI_AUTO = 16
    FULL_AUTO = 32
    DUAL_WIELD = 64
    SILENT = 128
    THROWN = 256  # a shot leaves the card on the target's square
    SPECIAL = 512  # never exchanged
    WEAPON = QUICK | AIMED | MELEE_WEAPON | EXPLOSIVE

cpdef enum _Use:  # what a card that is no weapon does
    USE_NONE
    CURE
    ARMOUR  # adds `amount` to bite tests
    CHARGE  # planted, then detonated with the card's odds
    PHEROMONE  # marks a rival within `range` for `amount` turns
    STINK  # hides its user for `amount` turns

cpdef enum _FindKind:
    FIND_GEAR  # value: its kind
    FIND_LOOT  # value: its XP
    FIND_INFECTED  # value: its breed

cpdef enum _Window:  # when a director card is played: at the start of that phase
    HERO_MOVE_WINDOW, INFECTED_MOVE_WINDOW, SPAWN_WINDOW

cpdef enum _Effect:
    # Until the end phase.
    DARKNESS  # heroes' shots and throws reach `amount` squares
    STURDY  # infected are not knocked down
    FRENZY  # every infected charges
    HASTE  # infected move `amount` further
    GRIP  # -amount on grab tests
    FANGS  # -amount on bite tests
    FEVER  # -amount on infection tests
    # On a chosen hero, this turn.
    STUMBLE  # -amount AP
    PANIC  # -amount on attack rolls
    # At once.
    DIRECT_CONTROL
    RISE  # prone infected stand up
    HORDE  # `amount` more spawn rolls
    LURKER  # `amount` roamers

cpdef enum _GoalKind:
    TASK_GOAL  # a task at the place; with `needs`, by a hero who carries that object and gives it up
    SEARCH_GOAL  # the room `room` is searched
    REACH_GOAL  # a hero stands at the place
    FETCH_GOAL  # a hero carries the object `needs`
    KILL_GOAL  # `count` infected of `breed` are killed, counted from the start
    SURVIVE_GOAL  # turn `count` ends
    EXIT_GOAL  # enough heroes leave from the place, one with any object `needs`; it opens last
    KINDS_OF_GOAL

cdef enum:
    LASTING_EFFECTS = <int>STUMBLE  # the effects before this one last until the end phase
    POWER_PERKS = 1 << REDLINE | 1 << DEAD_EYE | 1 << BERSERKER | 1 << BLESSED
    POWERS = 4  # their number; a hero's `power_uses` and `powers` keep them in that order

# Of a game in progress.

cpdef enum _Phase:
    SET_UP, HERO_MOVE, INFECTED_MOVE, INFECTED_SPAWN, INFECTION_TEST, END_PHASE
    PHASES

cpdef enum _Status:
    ABSENT
    IN_PLAY
    WAITING  # to enter the board
    LEFT  # by the exit
    DEAD  # the body, with its grapplers, keeps the square until the end phase
    RISEN

cpdef enum _Result:
    UNDECIDED, HEROES_WIN, INFECTED_WIN, DRAW
    AGENT_WINS  # + the Agent's number

cpdef enum _Cause:
    NO_CAUSE, CAUSE_GOALS, CAUSE_BITE, CAUSE_INFECTION, CAUSE_RIVAL, CAUSE_OWN_CHARGE
    CAUSE_TURN_LIMIT, CAUSE_OBJECTIVES, CAUSE_ESCAPE, CAUSE_FORFEIT

cpdef enum _Stream:  # randomness is keyed by purpose, so that two policies on one seed meet the same spawns
    PLAIN_DICE, SPAWN_DICE, ROOM_DICE, SET_UP_DICE, SEARCH_CARD_DRAW, DIRECTOR_CARD_DRAW

cpdef enum _Outcome:  # of an attack roll
    MISS, KNOCKDOWN, KILL

cpdef enum _Tally:
    KILLS, BITES, GOALS_DONE, ROUNDS, SEARCHES, DEATHS, WOUNDS, RESTARTS
    TALLIES

cpdef enum _FrameKind:
    F_SET_UP, F_TURN, F_EVENTS, F_HERO_MOVE, F_ACTIVATION, F_STEPS, F_GRAB_ZONES, F_TEST, F_GRAB
    F_ATTACK, F_SHOT, F_BLAST, F_ALERT, F_REACTION, F_GRAPPLER, F_CARDS, F_SEARCH, F_ROOMS, F_PLACE
    F_INFECTED_MOVE, F_MOVER, F_CONTROLLED, F_TIE, F_SPAWN, F_ROAMER, F_INFECTION, F_LOOT, F_WINDOW
    FRAME_KINDS
