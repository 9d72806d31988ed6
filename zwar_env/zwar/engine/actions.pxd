# Action ids. One space serves every seat and scenario; the decision being asked gives an id its meaning.
# The public names of the blocks and decisions are derived from those here: A_KNOCK is "knock".

from zwar_env.core.grid cimport COMPASS, DIRECTIONS, SIDES, VIEW_AREA
from ..enums cimport CARD_KINDS, MAX_DIRECTOR_CARDS, MAX_HEROES, PERKS

cdef enum:
    SLOTS = 32  # targets, attackable and nearest first
    OPTIONS = 8

cpdef enum _Verb:  # each has a block of SLOTS ids, but THROW, which names a square
    FIRE, AIM, VOLLEY, MELEE, EXECUTE, PICK, THROW
    SLOT_VERBS = THROW

cdef enum:  # sets of verbs
    QUICK_SHOTS = (1 << FIRE) | (1 << VOLLEY)
    QUICK_ATTACKS = QUICK_SHOTS | (1 << MELEE) | (1 << THROW)

cpdef enum:  # where each block of ids starts
    A_WAIT, A_END, A_PASS, A_AUTO, A_SPRINT, A_STOP, A_STAND, A_SEARCH, A_TASK, A_LEAVE
    A_OFFHAND, A_PAIR, A_UNEQUIP, A_DETONATE, A_KICK, A_FIRST, A_SECOND, A_LOOT
    # By direction.
    A_MOVE
    A_CRAWL = A_MOVE + DIRECTIONS
    A_WITHDRAW = A_CRAWL + DIRECTIONS
    A_SWEEP = A_WITHDRAW + DIRECTIONS
    A_DIVE = A_SWEEP + DIRECTIONS
    # By side.
    A_OPEN = A_DIVE + COMPASS
    A_CLOSE = A_OPEN + SIDES
    A_KNOCK = A_CLOSE + SIDES
    A_ALERT = A_KNOCK + SIDES
    A_SHIELD = A_ALERT + SIDES
    A_FACE = A_SHIELD + SIDES
    # By hero, counted from the hero who is asked; the director counts from the first.
    A_HERO = A_FACE + SIDES
    A_GIVE = A_HERO + MAX_HEROES
    A_TAKE = A_GIVE + MAX_HEROES
    A_SUPPORT = A_TAKE + MAX_HEROES
    # By kind of card.
    A_CARD = A_SUPPORT + MAX_HEROES
    A_PERK = A_CARD + CARD_KINDS
    A_DIRECTOR_CARD = A_PERK + <int>PERKS
    A_OPTION = A_DIRECTOR_CARD + MAX_DIRECTOR_CARDS
    A_TARGET = A_OPTION + OPTIONS  # + verb * SLOTS + slot
    A_SQUARE = A_TARGET + <int>SLOT_VERBS * SLOTS  # + a square of the view, in reading order

cdef enum:
    ACTIONS = A_SQUARE + VIEW_AREA
    ACTION_WORDS = (ACTIONS + 63) // 64

cpdef enum _Decision:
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
    SPRINT_SQUARES = 3
    TURBO_SQUARES = 7
