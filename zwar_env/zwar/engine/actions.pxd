# Action ids. One space serves every seat and scenario; the decision being asked gives an id its meaning.

cdef enum:
    SLOTS = 32  # targets, attackable and nearest first
    OPTIONS = 8

cdef enum Verb:  # each has a block of SLOTS ids, but THROW, which names a square
    FIRE, AIM, VOLLEY, STRIKE, EXECUTE, PICK, THROW
    SLOT_VERBS = THROW

cdef enum:  # sets of verbs
    QUICK_SHOTS = (1 << FIRE) | (1 << VOLLEY)
    QUICK_ATTACKS = QUICK_SHOTS | (1 << STRIKE) | (1 << THROW)

cdef enum:
    A_WAIT, A_END, A_PASS, A_AUTO, A_SPRINT, A_STOP, A_STAND, A_SEARCH, A_TASK, A_LEAVE
    A_OFFHAND, A_PAIR, A_UNEQUIP, A_DETONATE, A_KICK, A_FIRST, A_SECOND, A_LOOT
    # By direction.
    A_MOVE
    A_CRAWL = A_MOVE + 9
    A_WITHDRAW = A_CRAWL + 9
    A_SWEEP = A_WITHDRAW + 9
    A_DIVE = A_SWEEP + 9
    # By side.
    A_OPEN = A_DIVE + 8
    A_CLOSE = A_OPEN + 4
    A_KNOCK = A_CLOSE + 4
    A_ALERT = A_KNOCK + 4
    A_SHIELD = A_ALERT + 4
    A_FACE = A_SHIELD + 4
    # By hero, counted from the hero who is asked; the director counts from the first.
    A_HERO = A_FACE + 4
    A_GIVE = A_HERO + 4
    A_TAKE = A_GIVE + 4
    A_SUPPORT = A_TAKE + 4
    # By kind of card.
    A_CARD = A_SUPPORT + 4
    A_PERK = A_CARD + 24
    A_DIRECTOR_CARD = A_PERK + 24
    A_OPTION = A_DIRECTOR_CARD + 16
    A_TARGET = A_OPTION + OPTIONS  # + verb * SLOTS + slot
    A_SQUARE = A_TARGET + 6 * SLOTS  # + a square of the view, in reading order
    ACTIONS = A_SQUARE + 169
    ACTION_WORDS = (ACTIONS + 63) // 64

cdef enum Decision:
    ASK_ACTIVATE  # which hero acts next
    ASK_ACTION
    ASK_SPRINT
    ASK_COMBINED  # a quick attack or `pass`, with a grab test owed
    ASK_ATTACK  # the attack that completes `withdraw`, `offhand` or Hit Man
    ASK_ALERT
    ASK_REACTION
    ASK_REROLL  # Blessed
    ASK_CONVERT  # Double Tap or Kneecap
    ASK_REDRAW  # Scavenger
    ASK_CARD  # which kind to give, take or pair
    ASK_COPY  # which of several unlike cards of that kind
    ASK_GRAPPLER  # which of several unlike grapplers
    ASK_AREA  # the first half of naming a far square
    ASK_PLACE
    ASK_PERK
    ASK_ROLE
    ASK_INITIATIVE
    ASK_LOOT
    ASK_DIRECTOR_CARD
    ASK_VICTIM  # the hero whom a director card hits
    ASK_CONTROL  # the infected to take under direct control
    ASK_ORDER  # which of the equally near infected moves next
    ASK_CHASE
    ASK_STEP  # which of the equally short squares
    ASK_CONTROLLED  # the next step of an infected under direct control
    ASK_DROP_OFF
    DECISIONS

cdef enum:
    SPRINT_COST = 2
    SPRINT_SQUARES = 3
    TURBO_COST = 4
    TURBO_SQUARES = 7
    HIT_MAN_COST = 4
