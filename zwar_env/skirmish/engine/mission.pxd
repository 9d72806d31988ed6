# What a scenario fixes. scenario.py fills `Mission` by these names, and ground.pyx surveys the rest.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from zwar_env.core.grid cimport COMPASS, MAX_HEIGHT, SIDES
from zwar_env.kit.engine cimport SQUARES, byte

cdef enum:  # limits
    SEATS = 2
    SURVIVORS = 16
    FIGURES = 32  # the survivors are the first, and one that turns keeps its number
    PROFILES = 16
    WEAPONS = 48
    SUPPLIES = 8
    EXITS = 64
    PLACES = 16  # entry points, and squares to choose from
    WIDEST_TEMPLATE = 4
    MOST_AP = 18

cdef enum:  # the first profiles; the experience levels follow
    ZED, RAGER

cdef enum:  # the first weapons. As a survivor's missile weapon, UNARMED is none.
    UNARMED, GRENADE

cdef enum:
    FIREARMS, ARCHERY, THROWING, SPOT, PARRY, DODGE, MORALE, FIRST_AID, SKILLS

cdef enum:  # on a to-hit roll of 20
    NO_MISHAP, OUT_OF_AMMUNITION, STRING_BREAKS, DUD, BONE_BREAKS, OUT_OF_FUEL, DROPPED, BREAKS, STUCK

cdef enum:
    SILENT, LOUD, VERY_LOUD, VOLUMES

cdef enum:  # terrain, after SOLID, as in the legend
    STREET = 1
    FLOOR, SCRUB, WRECK, RUBBLE, ROOF, SECOND_ROOF, THIRD_ROOF, EXIT

cdef enum:  # edges, after WALL
    HEDGE = 2
    FENCE, BARRIER, WINDOW, HIGH_FENCE, DOOR, OPEN_DOOR

cdef enum:  # what a line of sight gives its target
    IN_THE_OPEN, SOFT, MEDIUM, HARD, UNSEEN
    BY_DOORS = 8  # added in the table of sights, which has the doors as they are at first, if they matter

cdef enum:  # Figure.status
    ABSENT, PRESENT, DEAD, FLED, ESCAPED

cdef enum:  # Figure.pace
    STATIONARY, MOVING, RUNNING

cdef enum:  # Figure.mount
    ON_FOOT, VEHICLE, ANIMAL

cdef enum:  # Figure.nerve: the results of the two failed morale tables
    STEADY, GONE_FIRM, PINNED, RETIRED, RETREATED, BROKEN

cdef enum:  # Figure.owes: a Morale Break test, and its causes
    A_TEST = 1
    BY_HAND = 2
    BY_LMG = 4
    BY_BLAST = 8
    BY_A_BITE_SEEN = 16


cdef struct Profile:  # a type of zombie, or an experience level
    byte skill[<int>SKILLS]
    byte hand_to_hand[PROFILES]  # by the opponent's profile
    uint8_t ap  # the most that it spends in a phase
    uint8_t move  # inches for 1 AP
    uint8_t killed_by  # a zombie is, by this much damage


cdef struct Dice:
    uint8_t number, sides, bonus


cdef struct Weapon:
    Dice damage
    Dice far_damage  # beyond `close`; a grenade's in its danger zone
    uint8_t close  # the template and `damage` hold up to here; a grenade's kill zone
    uint8_t range, template, divided, pierce, suppresses, volume, mishap, skill, parry


cdef struct Figure:
    uint32_t spotted_by  # until it moves
    int16_t at, dropped_at, points
    uint8_t status, seat, profile, facing, pace, prone, mount
    uint8_t missile, loaded, hand, grenades, armour
    uint8_t damage, infection, aided  # `infection` is the phases left before it turns, or 0
    uint8_t nerve, failed, owes, threat  # `threat` is the figure that caused the test
    uint8_t dodged, may_leave
    uint8_t window, window_turn  # 1 + the side of the window that a zombie is half through, and since when


cdef struct Mission:
    uint64_t open_doors  # at first
    Profile profile[PROFILES]
    Weapon weapon[WEAPONS]
    Figure figure[FIGURES]
    int16_t supply[SUPPLIES]
    int16_t exit[EXITS]  # between rivals, the objective
    int16_t entry[PLACES]
    byte pool[SEATS]  # fixed AP, or 0 to roll
    byte heard_within[<int>VOLUMES]
    byte draws_on[<int>VOLUMES]  # the highest d20 on which a marker brings a zombie
    byte cover_save[<int>UNSEEN]  # the highest d20 that saves, or 0
    uint8_t survivors, profiles, weapons, supplies, exits, entries
    uint8_t versus, initiative, senses, needed, reinforcements, ragers_on, hold_points
    uint8_t danger_zone, scatter, mounted_move


cdef struct Square:
    uint16_t cell  # its place in the tables
    uint8_t storey, cover
    uint8_t steps  # the directions of a plain step
    uint8_t touches  # those of base contact: the steps, and over low obstacles
    uint8_t doors  # sides
    uint8_t climb[2][SIDES]  # AP for survivors and for zombies, or 0


cdef struct Ground:
    Mission mission
    int cells  # the squares that are not solid
    uint8_t* sight  # by the cell of the viewer, and then of the target; NULL on a large map
    uint16_t* route[2]  # for survivors and for zombies, by both cells: half inches, with AP for obstacles added
    uint16_t* zed_route  # a zombie's through no door that is shut at first; NULL if none is, or on a large map
    Square square[SQUARES]
    uint64_t step_rows[MAX_HEIGHT][COMPASS]  # the columns that have a plain step that way
