# A scenario as flat tables. It never changes once compiled, and the games of a batch share it.

from libc.stdint cimport int16_t, int8_t, uint16_t, uint32_t, uint64_t, uint8_t

from zwar_env.core.geometry.board cimport Board
from ..enums cimport (
    CARD_KINDS, FACES, MAX_BREEDS, MAX_CARDS, MAX_CHAPTERS, MAX_DEPOTS, MAX_DIRECTOR_CARDS, MAX_EVENTS, MAX_FINDS,
    MAX_GOALS, MAX_HEROES, MAX_INFECTED, MAX_SEALINGS, MAX_SPAWN_POINTS, MAX_SPAWN_TABLES, PERKS,
)

cdef extern from "<stdint.h>":
    # Cython converts an array of chars to a string, and an array of these to a list.
    ctypedef unsigned short byte "uint8_t"


cdef struct Odds:  # the lowest totals that knock down and that kill
    uint8_t knockdown, kill


cdef struct Gear:
    uint16_t traits
    uint8_t use
    Odds odds
    uint8_t range  # 255 without a limit
    uint8_t rounds  # 0 where it needs no ammunition; 1 for an explosive
    uint8_t amount
    uint8_t users  # the heroes who can use it, as bits


cdef struct Kinds:  # the gear table by column: sets of kinds of card
    uint32_t usable[MAX_HEROES]
    uint32_t weapons, quick, dual_wield, special
    uint32_t cures, charges, pheromones, stinks


cdef struct Card:
    int16_t at
    int8_t holder  # a hero, DISCARDED or LYING
    uint8_t kind
    uint8_t rounds
    uint8_t personal  # from the hero card, which a role may withhold
    uint8_t used  # this turn; false at the start
    uint8_t fired  # this mission; false at the start


cdef struct Breed:  # an infected card
    uint8_t move, charge, smell, kill_points
    uint8_t grab, bite  # the highest totals that fail each test
    uint8_t hears  # drawn by gunfire, and charges whoever attacks it
    uint8_t miniatures


cdef struct Find:  # a search card
    uint8_t kind, value, copies


cdef struct DirectorCard:
    uint8_t window, effect, amount, copies


cdef struct HeroCard:
    int16_t at  # NOWHERE where roles place the Agents
    uint8_t stage, prone, grapplers  # a stage means bitten; the grapplers are zombies
    Odds unarmed
    uint16_t xp
    uint32_t perks
    uint8_t shops  # may spend XP on perks before the first turn
    byte price[<int>PERKS]


cdef struct Role:  # a start that an Agent may choose
    int16_t at
    uint8_t enters  # on this turn
    uint8_t personal_kit
    uint8_t director_hand  # cards dealt
    uint8_t prey


cdef struct Placement:
    int16_t at
    uint8_t breed, facing, prone


cdef struct Group:
    uint8_t breed, count


cdef struct Arrival:
    int8_t point
    Group group  # at a spawn point, a count of 0 asks for the second roll


cdef struct SpawnTable:
    uint8_t rolls  # a turn; 0 for no spawns
    Arrival where[FACES]
    Group what[FACES]


cdef struct RoomTable:
    uint8_t present
    Group what[FACES]
    byte distance[FACES]


cdef struct Goal:
    uint8_t kind
    uint8_t after  # goals that must be done first, as bits; all others, for an exit
    uint8_t room
    uint8_t timer  # a task is done this many end phases after it is carried out
    int8_t needs  # an object's card kind, or -1
    int8_t breed  # or -1 for any
    uint16_t count


cdef struct Event:
    uint16_t turn  # happens as this turn is announced, or if 0
    uint8_t after  # once these goals, as bits, are done
    int8_t spawn_table  # in force from now on, or -1
    uint64_t opens  # doors; opening unseals, and activates the rooms on both sides
    uint64_t seals  # doors; a sealed door is closed, and counts as a wall
    uint64_t unseals
    Arrival arrival  # joins the next spawn phase; a spawn point and a count, or NO_SPAWN


cdef struct Mission:
    uint64_t active  # rooms, with bit CORRIDOR
    uint64_t closed, sealed  # doors; a sealed one is closed too
    int first_role  # the role that the first Agent takes, or -1 to roll for the choice
    HeroCard hero[MAX_HEROES]
    Role role[2]
    Placement placement[MAX_INFECTED]
    Card card[MAX_CARDS]  # each hero's first weapon here starts active
    DirectorCard director_card[MAX_DIRECTOR_CARDS]
    Event event[MAX_EVENTS]
    RoomTable room_table
    SpawnTable spawn_table[MAX_SPAWN_TABLES]  # the first is in force at the start

    # Most steps read what follows, as far as the start of the board, and it is prefetched as one run.
    Gear gear[CARD_KINDS]  # objects' rows are zero
    Breed breed[MAX_BREEDS]
    Find find[MAX_FINDS]
    Goal goal[MAX_GOALS]
    int16_t spawn_point[MAX_SPAWN_POINTS]
    uint8_t mode, victory
    uint8_t fatal_deaths  # under BY_GOALS, the heroes lose at this many
    uint8_t director_hand  # to the director, or to each Agent where there are no roles
    uint16_t turn_limit
    int heroes, placements, cards, finds, director_cards, goals, events, spawn_points, breeds
    int roles  # 0, or 2

    # By square.
    uint8_t* goals_at  # the goals whose place it is, as bits
    uint8_t* spawns_at  # whether it is a spawn point

    # Derived from the rest.
    Kinds kinds
    uint8_t* terrain  # see planes.pyx
    # Fields kept in stock: for each of `seals`, one to each goal and then one to each of `depot`. See `stocked`.
    uint16_t* routes
    int sealings, depots
    uint8_t sealed_off  # goals that one of `seals` cuts off from the first hero's start; a hint for prefetching
    uint64_t seals[MAX_SEALINGS]  # the sets of doors likely to be sealed at once; the first is empty
    int16_t depot[MAX_DEPOTS]  # where objects start

    Board board


cdef struct Campaign:  # a single mission is a campaign of one chapter and one try, with no XP awarded
    int chapters
    int tries  # at each chapter
    int award  # XP for each hero
    const Mission* chapter[MAX_CHAPTERS]
