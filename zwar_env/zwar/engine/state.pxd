# One game's state. It holds no pointer, so a copy is a clone.

from libc.stdint cimport int16_t, int32_t, int8_t, uint16_t, uint32_t, uint64_t, uint8_t

from zwar_env.core.geometry.board cimport Board
from zwar_env.core.geometry.paths cimport Paths
from zwar_env.core.grid cimport MAX_ROWS
from zwar_env.core.rules cimport Table
from ..enums cimport (
    AGENT_TARGET, LASTING_EFFECTS, MAX_BREEDS, MAX_CARDS, MAX_DIRECTOR_CARDS, MAX_FINDS, MAX_GOALS, MAX_HEROES,
    MAX_INFECTED, POWERS, TALLIES,
)
from .actions cimport ACTION_WORDS, OPTIONS, SLOTS, SLOT_VERBS
from .mission cimport Campaign, Card, Mission, Odds, byte

cdef enum:
    SEATS = MAX_HEROES + 1
    RUNNING = -3  # as the seat: nobody is waited for
    MAX_FRAMES = 16
    CARD_WORDS = (MAX_CARDS + 63) // 64
    FULL_AP = 4
    CHARGE_TARGET = AGENT_TARGET + 2  # + the number of the Agent who planted it
    ANY_INFECTED = (1 << MAX_INFECTED) - 1

cdef enum Subject:  # what a square is chosen for
    FOR_ROOM_SPAWN, FOR_ROAMER, FOR_SINKHOLE, FOR_SEARCH_CARD
    SUBJECTS


cdef struct Frame:  # a rule in progress; each kind's module says what the fields hold
    uint8_t kind, step
    int8_t hero, target, verb, count
    int16_t square, value
    uint32_t set


cdef struct Hero:
    int16_t at
    uint8_t status, stage, bitten, prone, cause
    int8_t alert  # the side covered, or -1
    uint8_t melee_alert
    int8_t weapon, offhand  # cards, or -1
    int8_t shield  # an infected, or -1
    int8_t role  # or -1
    uint8_t score, hidden, marked  # objectives; turns of stink bomb and of pheromone left
    int16_t charge_at  # the planted C4, or NOWHERE
    uint8_t charge_kind
    uint16_t xp
    uint32_t perks
    uint32_t holds  # kinds of card
    uint64_t cards[CARD_WORDS]  # the cards themselves
    uint32_t grapplers
    byte power_uses[POWERS]
    byte loot[MAX_FINDS]
    # This turn.
    int8_t ap, extra_ap
    uint8_t allowance, acted, changes, gave, supported, turned, noisy, penalty
    uint8_t powers  # the power perks that are on


cdef struct Infected:
    int16_t at  # a grappler's is its victim's
    uint8_t breed, facing, prone, wounds
    int8_t victim, holder, controller  # hero, hero and seat, or NOBODY
    uint8_t provoked  # by these heroes, this turn


cdef struct Activation:  # of the acting hero
    int8_t hero
    uint8_t over
    uint8_t sprinting, sprint_left, sprint_attacks  # the last is a set of verbs
    uint8_t combined  # a quick attack is free now
    uint8_t equipped  # a second pistol may join this change of weapon
    uint8_t hit_man
    int8_t withdraw  # a direction, or -1
    int8_t aim_target, aim_card  # the kept +2, or -1
    uint32_t owed_tests  # grab tests that wait for the combined attack
    uint32_t seen_by  # infected that can no longer be assassinated
    # Agent Z: the action in progress may still draw alert fire; was covered; was hit.
    uint8_t draws_fire, covered, struck


cdef struct Sightlines:  # infected with no wall or door between them and a square, kept between decisions
    int16_t origin
    uint32_t known, clear
    uint64_t closed


cdef struct Mover:  # the infected that is moving
    int8_t unit, target
    uint8_t spent, charging, passing  # passing: on another's square, and not in `occupied`
    uint8_t arriving
    uint8_t sensed  # it has sensed `target` during this activation


cdef struct Shot:  # the dice of one attack on one target
    uint8_t dice
    int8_t bonus
    uint8_t aimed  # the dice, as bits, that have the bonus for aiming as well
    byte rolled[3]
    byte outcome[3]
    byte card[3]  # NO_CARD where a round could not follow it
    Odds odds[3]


cdef struct State:
    # What is asked.
    int8_t seat
    uint8_t decision, subject  # while chance is waited for, `decision` is its stream
    int16_t focus  # the centre of the view
    uint64_t legal[ACTION_WORDS]
    uint32_t targets[<int>SLOT_VERBS]
    uint8_t slots, options
    byte slot[SLOTS]
    int16_t slot_square[SLOTS]
    byte option[OPTIONS]
    # The answer, or what the last frame found.
    int16_t answer, found
    int8_t answer_verb, answer_target
    uint8_t offhand

    uint64_t seed
    uint8_t stream, stream_key
    uint32_t plain_rolls, keyed_rolls

    uint8_t result, cause, phase, chapter, tries, depth
    uint16_t turn
    uint8_t first  # the Agent who acts first this turn
    uint8_t automatic  # the director has left this phase's ties to the co-op rules
    uint8_t simultaneous  # deaths wait while this is above zero
    Activation acting
    Sightlines sightlines
    Mover mover
    Shot shot
    byte owed_shots[MAX_HEROES]

    uint64_t closed, sealed, destroyed, revealing  # doors; `revealing` ones still owe a room spawn
    uint64_t active, searched  # rooms
    uint8_t goals_done, goals_started, spawn_table, extra_rolls
    uint16_t events_done, arrivals_due
    int16_t last_noise
    byte timer[MAX_GOALS]
    byte claimant[MAX_GOALS]
    uint16_t killed[MAX_BREEDS]
    int32_t tally[<int>TALLIES]
    byte effect[<int>LASTING_EFFECTS]

    uint32_t present  # infected in play
    uint32_t on_board  # those of them that are not grappling
    uint32_t yet_to_move
    uint16_t order[MAX_INFECTED]  # nearness as the infected move began
    Hero hero[MAX_HEROES]
    Infected unit[MAX_INFECTED]
    Frame frame[MAX_FRAMES]
    byte finds_left[MAX_FINDS]
    uint8_t cards
    Card card[MAX_CARDS]

    # Director cards. Hand 0 is the director's or the first Agent's. `hand` and the deck, `plots_left`, are secret.
    byte hand[2][MAX_DIRECTOR_CARDS]
    byte hand_size[2]
    byte may_play[2]
    byte played[MAX_DIRECTOR_CARDS]
    byte plots_left[MAX_DIRECTOR_CARDS]

    # Squares.
    uint64_t occupied[MAX_ROWS]
    uint64_t standing[MAX_ROWS]
    uint64_t choices[MAX_ROWS]  # empty unless a square is being chosen

    int32_t hero_tally[MAX_HEROES][<int>TALLIES]  # those of the events that each hero did or suffered


cdef struct World:  # what every rule is handed
    State* state
    const Campaign* campaign
    const Mission* mission
    const Board* board
    Paths* paths


cdef inline void turn_to_chapter(World* world) noexcept nogil:
    world.mission = world.campaign.chapter[world.state.chapter]
    world.board = &world.mission.board


cdef inline void count_for(const World* w, int hero, int tally, int events) noexcept nogil:
    """Count events that a hero did or suffered. Those of NOBODY are the game's alone."""
    w.state.tally[tally] += events
    if hero >= 0:
        w.state.hero_tally[hero][tally] += events


cdef inline World world_of(const Table* table) noexcept nogil:
    cdef World world
    world.state = <State*>table.state
    world.campaign = <const Campaign*>table.level
    world.paths = <Paths*>table.scratch
    turn_to_chapter(&world)
    return world
