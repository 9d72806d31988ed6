"""Questions about a position that the rules answer: for the log, and for a move's cost and odds."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport pop
from zwar_env.core.geometry.board cimport neighbour
from zwar_env.core.rules cimport Position
from ..board.figures cimport at_large
from ..engine.actions cimport A_TARGET, SLOTS, SLOT_VERBS
from ..engine.flow cimport top, within
from ..engine.state cimport Shot, World, world_of
from ..enums cimport FACES, F_ACTIVATION, F_SHOT
from ..rules.attacking.shots cimport bonus_of, can_be_floored, kills_needed, plan_shot, result_of
from ..rules.hero_move.activation cimport ap_due
from ..rules.infected_move.grab_zones cimport grab_tests_for
from ..rules.infected_move.grappling cimport grab_failure
from ..rules.infected_spawn.spawning cimport GROUP_ROLLED

from .. import enums

QUANTITY_STEP = GROUP_ROLLED  # at which a spawn waits for its second die


cdef dict _described(const World* w, Shot shot, int target):
    return {
        "target": target,
        "bonuses": [bonus_of(&shot, die) for die in range(shot.dice)],
        "faces": [
            [enums.OUTCOME_NAMES[result_of(shot.odds[die], face + bonus_of(&shot, die))]
             for face in range(1, FACES + 1)]
            for die in range(shot.dice)
        ],
        "kills_needed": kills_needed(w, target),
        "can_be_floored": can_be_floored(w, target),
    }


def planned_shot(Position game not None, int action):
    """The outcome of each face of each die that a legal attack on a target would roll."""
    cdef World w = world_of(&game.table)
    if w.state.seat < 0 or not within(action, A_TARGET, SLOT_VERBS * SLOTS):
        raise ValueError(f"action {action} is no attack")
    cdef int target = w.state.slot[(action - A_TARGET) % SLOTS]
    return _described(&w, plan_shot(&w, w.state.seat, (action - A_TARGET) // SLOTS, target), target)


def pending_shot(Position game not None):
    """The same for the attack that is being rolled, or None."""
    cdef World w = world_of(&game.table)
    if not w.state.depth or top(&w).kind != F_SHOT:
        return None
    return _described(&w, w.state.shot, top(&w).target)


def action_cost(Position game not None, int action):
    """The AP that an action takes or, if it is not legal, would take."""
    cdef World w = world_of(&game.table)
    return ap_due(&w, w.state.seat, action) if w.state.seat >= 0 and top(&w).kind == F_ACTIVATION else 0


def square_beside(Position game not None, int square, int direction):
    """Where a legal step from a square ends."""
    cdef World w = world_of(&game.table)
    return neighbour(w.board, square, direction)


def grab_tests(Position game not None, int hero, int start, int end):
    """The infected whose grab tests a step calls for, as bits."""
    cdef World w = world_of(&game.table)
    return grab_tests_for(&w, hero, start, end)


def grab_failures(Position game not None, int hero, uint64_t units):
    """The chance of failing a grab test against each of these infected that is able to grab."""
    cdef World w = world_of(&game.table)
    cdef int unit
    found = []
    while units:
        unit = pop(&units)
        if at_large(&w, unit):
            found.append(max(0, min(grab_failure(&w, hero, unit), <int>FACES)) / <double>FACES)
    return found
