# Where everything lies in an observation. The names of these members are the public names of the planes
# and features, so each is a prefix and then that name. docs/observations.md gives their meanings.
# Each enum of features ends with its width.

from zwar_env.core.geometry.board cimport floor_of
from zwar_env.core.grid cimport DIRECTIONS, MAX_FLOORS, column, row
from ..engine.actions cimport DECISIONS, OPTIONS, SLOTS
from ..engine.state cimport World
from ..enums cimport CARD_KINDS, LASTING_EFFECTS, MAX_BREEDS, MAX_DIRECTOR_CARDS, MAX_GOALS, MAX_HEROES, PERKS

cpdef enum _Plane:
    PLANE_GROUND, PLANE_WALL_NORTH, PLANE_WALL_WEST, PLANE_SPAWN_POINT, PLANE_STAIRS, PLANE_GOAL, PLANE_ROOM
    PLANE_DOOR_NORTH, PLANE_DOOR_WEST, PLANE_CARD, PLANE_HERO, PLANE_INFECTED, PLANE_FACING, PLANE_CHOICE

cpdef enum _BoardPlane:  # after the others, in the board view
    BOARD_FOCUS, BOARD_SLOT, BOARD_DECISION, BOARD_TURNS_LEFT, BOARD_AP, BOARD_STAGE

cpdef enum _Game:
    G_ASKED, G_IS_DIRECTOR, G_DIRECTOR_GAME, G_AGENT_Z, G_VICTORY, G_PHASE, G_TURN, G_TURNS_LEFT
    G_CHAPTER, G_TRIES_LEFT, G_DEATHS_LEFT, G_X, G_Y, G_FLOOR, G_ON_SPAWN_POINT, G_MAY_SEARCH_HERE
    G_INFECTED_BESIDE, G_THREAT
    G_SPAWN_TABLE, G_EXTRA_ROLLS, G_EVENTS_DONE, G_NEXT_EVENT, G_ARRIVALS_DUE, G_NOISE_DX, G_NOISE_DY
    G_GEAR_LEFT, G_LOOT_LEFT, G_INFECTED_LEFT
    G_SPRINT_LEFT, G_SPRINT_SHOT, G_SPRINT_STRIKE, G_COMBINED, G_EQUIPPED, G_OFFHAND, G_HIT_MAN
    G_WITHDRAWING, G_WITHDRAW_DX, G_WITHDRAW_DY, G_DRAWS_FIRE, G_COVERED
    G_PENDING_VERB, G_PENDING_OUTCOME, G_PENDING_KILLS, G_PENDING_CHANCE, G_PENDING_TEST, G_PENDING_SUBJECT
    G_PENDING_CARD, G_PENDING_HERO, G_PENDING_COUNT
    G_MOVEMENT_LEFT, G_CHARGING, G_PASSING, G_AUTOMATIC, G_ACTS_FIRST
    G_MAY_PLAY, G_OPPOSING_HAND, G_OPPOSING_MAY_PLAY
    G_GOAL_DISTANCE, G_GOAL_HERE, G_GOAL_OPEN, G_GOAL_STAFFED, G_GOAL_IS_WORK, G_DOOR_DISTANCE
    GAME_WIDTH

cpdef enum _Hero:
    H_IN_PLAY, H_WAITING, H_LEFT, H_DEAD, H_NUMBER, H_DX, H_DY, H_FLOORS_AWAY, H_GOAL_DISTANCE
    H_AP, H_ALLOWANCE, H_STAGE, H_BITTEN, H_PRONE, H_GRAPPLERS, H_ACTED, H_ACTING, H_CHASED
    H_ALERT_DX, H_ALERT_DY, H_MELEE_ALERT, H_OWED_SHOTS
    H_WEAPON, H_GUN, H_MELEE_WEAPON, H_EXPLOSIVE, H_KILL_CHANCE, H_ROUNDS, H_OFFHAND, H_OFFHAND_ROUNDS
    H_CHANGES_LEFT, H_GAVE, H_SUPPORTED, H_TURNED, H_CARDS_USED, H_NOISY, H_PENALTY
    H_LOOT, H_XP, H_SCORE, H_PREY, H_HIDDEN, H_MARKED, H_SHIELD, H_CHARGE_PLANTED
    H_PERKS, H_POWERS_ON, H_REDLINE_USES, H_DEAD_EYE_USES, H_BERSERKER_USES, H_BLESSED_USES
    HERO_FACTS_WIDTH

cpdef enum _Slot:
    S_PRESENT, S_KIND, S_DX, S_DY, S_FLOORS_AWAY, S_DISTANCE, S_HERO_DISTANCE, S_FACING_DX, S_FACING_DY
    S_STANCE, S_KILLS_NEEDED, S_CONTROLLER, S_UNAWARE, S_AIMED_AT, S_PROVOKED, S_IN_QUESTION
    SLOT_WIDTH

cpdef enum _Goal:
    O_KIND, O_OPEN, O_DONE, O_TIMER, O_REMAINING, O_NEEDS, O_STAFFED, O_DISTANCE, O_STEP_DX, O_STEP_DY
    GOAL_WIDTH

cpdef enum _Direction:
    D_GOAL_GAIN, D_CLOSED_DOOR, D_GRAB_TESTS, D_INFECTED_BESIDE, D_THREAT
    DIRECTION_WIDTH

cdef enum:
    PLANES = PLANE_CHOICE + 1
    NAMED_BOARD_PLANES = PLANES + BOARD_STAGE + 1
    HERO_KIT = <int>HERO_FACTS_WIDTH  # each hero's row ends with their cards, by kind
    HERO_WIDTH = HERO_KIT + CARD_KINDS
    BOARD_TURNS_HIGH = 250
    BOARD_AP_HIGH = 10

cdef enum:  # where each block of features starts
    AT_GAME = 0
    AT_DECISION = AT_GAME + <int>GAME_WIDTH
    AT_MINIATURES = AT_DECISION + <int>DECISIONS
    AT_EFFECTS = AT_MINIATURES + MAX_BREEDS
    AT_OPTIONS = AT_EFFECTS + <int>LASTING_EFFECTS
    AT_HAND = AT_OPTIONS + OPTIONS
    AT_PLAYED = AT_HAND + MAX_DIRECTOR_CARDS
    AT_PERKS = AT_PLAYED + MAX_DIRECTOR_CARDS
    AT_DIRECTIONS = AT_PERKS + <int>PERKS
    AT_GOALS = AT_DIRECTIONS + DIRECTIONS * <int>DIRECTION_WIDTH
    AT_HEROES = AT_GOALS + MAX_GOALS * <int>GOAL_WIDTH
    AT_SLOTS = AT_HEROES + MAX_HEROES * HERO_WIDTH
    FEATURES = AT_SLOTS + SLOTS * <int>SLOT_WIDTH


cdef extern from * nogil:
    """
    #define SQUASH_1(n) (float)(n) / ((n) < 0 ? 4 - (n) : 4 + (n))
    #define SQUASH_4(n) SQUASH_1(n), SQUASH_1(n + 1), SQUASH_1(n + 2), SQUASH_1(n + 3)
    #define SQUASH_16(n) SQUASH_4(n), SQUASH_4(n + 4), SQUASH_4(n + 8), SQUASH_4(n + 12)
    #define SQUASH_64(n) SQUASH_16(n), SQUASH_16(n + 16), SQUASH_16(n + 32), SQUASH_16(n + 48)
    static const float SQUASHED[] = {SQUASH_64(-64), SQUASH_64(0), SQUASH_64(64), SQUASH_64(128), SQUASH_64(192)};
    """
    const float SQUASHED[320]


cdef struct Viewpoint:
    int seat
    int focus  # the square that offsets are measured from
    int hero  # the seat's own if on the board, or NOBODY


cdef inline float nearby(Py_ssize_t offset) noexcept nogil:
    """`squashed`, by a table, for an offset on the board or a byte."""
    return SQUASHED[offset + 64]


cdef inline void write_offset(const World* w, int focus, int square, float* out) noexcept nogil:
    """Write dx, dy and floors away."""
    cdef int floors = floor_of(w.board, square) - floor_of(w.board, focus)
    out[0] = nearby(column(square) - column(focus))
    out[1] = nearby(row(square) - row(focus) - floors * w.board.height)
    out[2] = floors * (<float>1 / MAX_FLOORS)
