# One game. It holds no secret: a POG's kind is drawn when it is turned up, and a find when it is made.

from libc.stdint cimport int16_t, uint32_t, uint64_t

from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport FIRST_ACTION, FIRST_CAUSE, Head, byte
from .mission cimport CHARACTERS, FINDS, LANES, PACES, SPAWN_POINTS, WEAPONS, ZOMBIES, Character, Zombie

cdef enum:  # action ids, in the order of the names in ruleset.py and names.py, as are the next three
    A_ACTIVATE = FIRST_ACTION
    A_DECLARE = A_ACTIVATE + CHARACTERS
    A_MOVE = A_DECLARE + PACES
    A_FACE = A_MOVE + 8
    A_OPEN = A_FACE + 4
    A_CLOSE = A_OPEN + 4
    A_READY = A_CLOSE + 4
    A_GIVE = A_READY + WEAPONS
    A_GEAR = A_GIVE + CHARACTERS
    A_SEARCH = A_GEAR + WEAPONS  # the four sides, and then the character's own square
    A_BREAK = A_SEARCH + 5
    A_FIRE = A_BREAK + 1
    A_SPREAD = A_FIRE + ZOMBIES
    A_MELEE = A_SPREAD + ZOMBIES
    A_THROW = A_MELEE + ZOMBIES
    A_CALL = A_THROW + 4
    A_ORDER = A_CALL + CHARACTERS  # first, and second
    A_CHOOSE = A_ORDER + 2
    A_PUSH = A_CHOOSE + CHARACTERS
    A_SQUARE = A_PUSH + 8
    ACTIONS = A_SQUARE + 169

cdef enum:
    D_ACTIVATE, D_DECLARE, D_ACTION, D_GEAR, D_SEARCH, D_SPREAD, D_THROW, D_COVER, D_ORDER, D_CHASE, D_VICTIM, D_PUSH
    DECISIONS

cdef enum:
    KILLS, STUNS, WOUNDS, FRIENDLY_FIRE, DEATHS, ESCAPES, LOCKS, AMMO_LOST, GRENADES, SEARCHES, SPAWNS
    TALLIES

cdef enum:
    BROKE_OUT = FIRST_CAUSE
    HELD_OUT, OVERRUN, TOO_LATE
    CAUSES

cdef enum:  # events, in the order of the sentences in words.py
    E_ROUND, E_INITIATIVE, E_PLAYER_TURN, E_ZOMBIE_TURN, E_DECLARE, E_COVER, E_DISCARD
    E_MOVE, E_FACE, E_OPEN, E_CLOSE, E_READY, E_GIVE, E_STOPPED, E_ESCAPE, E_SEARCH
    E_BREAK, E_FREED, E_FIRE, E_SPREAD, E_MELEE, E_ROLL, E_HOPELESS, E_AMMO, E_STRAY
    E_THROW, E_THROW_ROLL, E_DEVIATE, E_LAND
    E_HIT, E_KILL, E_STUN, E_WOUND, E_DEATH
    E_ADVANCE, E_RECOVER, E_HEAL, E_LOCK, E_MAUL, E_SPAWN_ROLL, E_SPAWN, E_QUEUE, E_REVEAL, E_PUSH

cdef enum:
    INITIATIVE, PLAYER_START, PLAYER_ACTION, ZOMBIE_ACTION, ZOMBIE_FINAL, SPAWNING
    PHASES

cdef enum:
    ATTACK_DICE, INITIATIVE_DICE, SPAWN_DICE, POG_DRAWS, SEARCH_DRAWS  # the purposes of chance


cdef struct State:
    Head head
    uint64_t shut  # doors
    uint32_t alive, face_down, unmoved  # zombies: on the board, and of those the hidden and the yet to activate
    int16_t standing, unactivated  # characters
    int16_t passed  # covering characters who have declined to attack since anything last happened
    int16_t phase, second_turn
    int16_t active, pace, points, attacked, struggled  # the character in mid-activation, or NOBODY
    int16_t subject  # of a second decision: who is given gear, the way of a throw, or whether a spread die killed
    int16_t shooter, spread_dice, spread_modifier, spread_from  # spread fire, while it has dice
    int16_t actor, moved, plan  # the zombie in mid-activation or NOBODY, its moves so far, and its next square
    int16_t toward[<int>CHARACTERS]  # at a tie, its next square for each character, or NOWHERE
    int16_t to_spawn
    uint32_t searched
    Character character[<int>CHARACTERS]
    Zombie zombie[<int>ZOMBIES]
    byte listed[<int>ZOMBIES]  # the zombies as ids and views number them: the nearest to who is asked first
    byte queued[<int>SPAWN_POINTS]
    byte finds[<int>FINDS]
    uint64_t horde[<int>LANES]  # the zombies' squares
    uint64_t squad[<int>LANES]  # those of the characters on the board


cdef inline State* state_of(const Table* t) noexcept nogil:
    return <State*>t.state
