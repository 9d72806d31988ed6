# The tables of the entity view. columns.py gives each column's range and meaning, under the same name.

from libc.stdint cimport uint64_t

from zwar_env.core.features cimport small
from zwar_env.core.geometry.board cimport Board, floor_of
from zwar_env.core.grid cimport DIRECTIONS, VIEW_AREA, column, row
from ..engine.actions cimport OPTIONS, SLOTS
from ..enums cimport CARD_KINDS, LASTING_EFFECTS, MAX_BREEDS, MAX_DIRECTOR_CARDS, MAX_FINDS, MAX_GOALS, MAX_HEROES

cdef enum:
    FLAGS = 7  # in one column
    KIT_ROWS = 32
    ITEM_ROWS = 6
    VERY_NEAR = 2  # squares from a hero, as the crow flies
    NEAR = 6
    PERK_FLAGS = 6  # the rulebook lists the perks in four groups of six

# The values of ids and the bits of flags. Their labels derive from these names.

cpdef enum _Pose:
    POSE_NONE, POSE_FACING_N, POSE_FACING_E, POSE_FACING_S, POSE_FACING_W, POSE_PRONE
    POSE_HELD_N, POSE_HELD_E, POSE_HELD_S, POSE_HELD_W
    POSE_GRAPPLING_0, POSE_GRAPPLING_1, POSE_GRAPPLING_2, POSE_GRAPPLING_3

cpdef enum _Bond:
    BOND_PROVOKED_BY_0, BOND_PROVOKED_BY_1, BOND_PROVOKED_BY_2, BOND_PROVOKED_BY_3, BOND_OWN, BOND_RIVALS

cpdef enum _Mark:
    MARK_UNAWARE, MARK_AIMED_AT, MARK_AIMED_AT_OFFHAND, MARK_OWED_TEST, MARK_YET_TO_MOVE, MARK_IN_QUESTION, MARK_QUEUED

cpdef enum _Copy:
    COPY_USED, COPY_FIRED, COPY_READIED, COPY_HERO_0, COPY_HERO_1, COPY_HERO_2, COPY_HERO_3

cpdef enum _Progress:
    PROGRESS_WAITING, PROGRESS_OPEN, PROGRESS_STARTED, PROGRESS_DONE

cpdef enum _Way:
    WAY_BLOCKED, WAY_FREE, WAY_OCCUPIED

cpdef enum _Doorway:
    DOORWAY_NONE, DOORWAY_OPEN, DOORWAY_CLOSED, DOORWAY_TO_CLOSED_ROOM

cpdef enum _Watch:
    WATCH_UNSEEN, WATCH_SEEN, WATCH_COVERED

cpdef enum _Test:
    TEST_NONE, TEST_GRAB, TEST_BITE, TEST_INFECTION

cpdef enum _Deck:
    DECK_NONE, DECK_EQUIPMENT, DECK_INFECTED, DECK_SEARCH, DECK_DIRECTOR

cpdef enum _Ground:
    GROUND_SQUARE, GROUND_SHUT_NORTH, GROUND_SHUT_WEST, GROUND_SPAWN_POINT, GROUND_DOOR_NORTH, GROUND_DOOR_WEST
    GROUND_STAIRS


cdef struct GameRow:
    small asked, is_director, mode, victory, phase, decision
    small turn, turn_hundreds, turns_left, turns_left_hundreds, chapter, tries_left, deaths_left
    small width, height, floors, x, y, floor, on_spawn_point, may_search_here, infected_beside, threat, watched
    small spawn_table, spawn_rolls, extra_rolls, next_event, next_event_hundreds
    small gunfire, gunfire_dx, gunfire_dy, gunfire_floors_away
    small gear_left, loot_left, infected_left
    small lead_goal, goal_distance, goal_distance_hundreds, goal_here, goal_open, goal_staffed, goal_is_work
    small door_distance, lag
    small may_play, opposing_hand, opposing_may_play, acts_first


cdef struct ActionRow:
    small sprinting, sprint_left, sprint_attacks, combined, equipped, offhand, hit_man, withdraw
    small draws_fire, covered, struck, aim_lapsed, over
    small movement_left, charging, passing, arriving, sensed, automatic


cdef struct PendingRow:
    small verb, offhand, dice, die, outcome, kills, knockdowns, chance, knockdown_chance, percent, test
    small subject, deck, card, purpose, hero, count, breed, rolls, roamers, steps, direction, grabs
    small square, dx, dy, floors_away


cdef struct HeroRow:
    small status, number, dx, dy, floors_away, goal_distance, goal_distance_hundreds, behind, carries
    small infected_very_near, infected_near, due, due_if_charging, due_if_faster, due_if_standing, due_later
    small ap, extra_ap, allowance, stage, bitten, prone, grapplers, acted, acting, chased
    small alert, melee_alert, owed_shots
    small weapon, traits, more_traits, knockdown_on, kill_on, range, rounds, rounds_hundreds
    small offhand, offhand_rounds, offhand_rounds_hundreds
    small changes_left, gave, supported, turned, noisy, penalty
    small loot, loot_xp, xp, xp_hundreds, score, role, prey, hidden, marked, shield
    small charge, charge_dx, charge_dy, charge_floors_away
    small perks_0, perks_1, perks_2, perks_3, powers_on, redline_uses, dead_eye_uses, berserker_uses, blessed_uses


cdef struct SlotRow:
    small figure, dx, dy, floors_away, distance, hero_distance, pose, kills_needed, bonds, marks, order
    small fire, aim, volley, melee


cdef struct DirectionRow:
    small way, door, goal_gain, grab_tests, infected_beside, threat, infected_distance, hero_distance, watched


cdef struct GoalRow:
    small kind, progress, timer, remaining, remaining_hundreds, needs, breed, claimant, staffed
    small distance, distance_hundreds, step


cdef struct CardRow:
    small copies, rounds


cdef struct KitRow:
    small kind, marks, rounds


cdef struct ItemRow:
    small kind, dx, dy, floors_away, marks, rounds


cdef struct OptionRow:
    small marks, rounds


cdef struct BreedRow:
    small miniatures, move, charge, smell, kill_points, grab, bite, hears


cdef struct DirectorCardRow:
    small hand, played


cdef struct EventRow:
    small done, arrival_due


cdef struct DoorRow:
    small closed, sealed, destroyed


cdef struct RoomRow:
    small active, searched


cdef struct SquareRow:
    small ground, offer


cdef struct Entities:
    GameRow game
    ActionRow action
    PendingRow pending
    HeroRow heroes[MAX_HEROES]
    SlotRow slots[SLOTS]
    DirectionRow directions[DIRECTIONS]
    GoalRow goals[MAX_GOALS]
    CardRow cards[CARD_KINDS]
    KitRow kit[KIT_ROWS]
    ItemRow items[ITEM_ROWS]
    OptionRow options[OPTIONS]
    BreedRow breeds[MAX_BREEDS]
    DirectorCardRow director_cards[MAX_DIRECTOR_CARDS]
    small effects[<int>LASTING_EFFECTS]
    small finds[MAX_FINDS]
    EventRow events[3]
    DoorRow doors[10]
    RoomRow rooms[9]
    SquareRow squares[VIEW_AREA]


cdef struct Viewpoint:
    int seat
    int focus  # the square that offsets are measured from
    int hero  # the seat's own if on the board, or NOBODY


cdef struct Question:  # the targets that the rules in progress are about
    int target  # or NOBODY
    uint64_t queued  # those that come after it


cdef inline void put_offset(const Board* board, int focus, int square, small* columns) noexcept nogil:
    """Write dx, dy and floors away."""
    cdef int floors = floor_of(board, square) - floor_of(board, focus)
    columns[0], columns[1] = column(square) - column(focus), row(square) - row(focus) - floors * board.height
    columns[2] = floors
