"""The row of the rules in progress."""

from zwar_env.core.bits cimport bit, has
from zwar_env.core.features cimport clipped
from zwar_env.core.grid cimport NOWHERE
from ..engine.actions cimport ASK_CHASE, ASK_DIRECTOR_CARD, ASK_STEP, THROW
from ..engine.flow cimport hero_place
from ..engine.state cimport SUBJECTS, Frame, Hero, Shot, State
from ..enums cimport (
    AGENT_TARGET, AGENT_Z, FACES, F_ACTIVATION, F_ALERT, F_ATTACK, F_BLAST, F_CARDS, F_GRAB, F_GRAB_ZONES, F_GRAPPLER,
    F_HERO_MOVE, F_INFECTED_MOVE, F_INFECTION, F_MOVER, F_PLACE, F_ROAMER, F_ROOMS, F_SEARCH, F_SHOT, F_SPAWN, F_STEPS,
    F_TEST, F_TURN, F_WINDOW, KILL, KNOCKDOWN, NOBODY,
)
from ..rules.attacking.attacks cimport declared_attack
from ..rules.attacking.shots cimport plan_shot_with
from .odds cimport faces_from, kill_percent
from .tables cimport (
    DECK_DIRECTOR, DECK_EQUIPMENT, DECK_INFECTED, DECK_SEARCH, TEST_BITE, TEST_GRAB, TEST_INFECTION, put_offset,
)


cdef void _write_shot(const World* w, const Frame* f, PendingRow* out) noexcept nogil:
    cdef const Shot* shot = &w.state.shot
    cdef int die
    out.verb = 1 + f.verb
    if f.count < shot.dice:
        out.dice, out.die, out.outcome = shot.dice, f.count, 1 + shot.outcome[f.count]
        out.kills = out.knockdowns = 0
        for die in range(shot.dice):
            out.kills += shot.outcome[die] == KILL
            out.knockdowns += shot.outcome[die] == KNOCKDOWN
        out.chance = faces_from(shot, f.count, shot.odds[f.count].kill)
        out.knockdown_chance = faces_from(shot, f.count, shot.odds[f.count].knockdown)


cdef void _write_declared(const World* w, const Frame* f, PendingRow* out) noexcept nogil:
    """The attack that a rival may answer: its odds, and which pistol fires."""
    cdef const Hero* attacker = &w.state.hero[f.hero]
    cdef int die, card = attacker.offhand if f.value else attacker.weapon
    cdef Shot shot = plan_shot_with(w, f.hero, card, f.verb, AGENT_TARGET if f.verb == THROW else f.target)
    cdef int kill = FACES * (shot.dice == 0), knockdown = kill
    for die in range(shot.dice):
        kill = max(kill, faces_from(&shot, die, shot.odds[die].kill))
        knockdown = max(knockdown, faces_from(&shot, die, shot.odds[die].knockdown))
    out.dice, out.chance, out.knockdown_chance, out.percent = shot.dice, kill, knockdown, kill_percent(&shot)
    if f.value:
        out.deck, out.card = DECK_EQUIPMENT, 1 + w.state.card[card].kind


cdef Question write_pending(const World* w, const Viewpoint* view, PendingRow* out) noexcept nogil:
    """Where two rules speak of one column, the inner has the last word."""
    cdef const State* s = w.state
    cdef const Frame* f
    cdef int depth, square = NOWHERE
    cdef Question question = Question(s.mover.unit, 0)
    for depth in range(s.depth):
        f = &s.frame[depth]
        if has(bit(F_TURN) | bit(F_HERO_MOVE) | bit(F_ACTIVATION), f.kind):
            continue
        if f.kind == F_INFECTED_MOVE:
            question.queued = f.set
        elif f.kind == F_MOVER:
            if s.seat >= 0 and depth == s.depth - 1:
                square = f.square if s.decision == ASK_STEP else NOWHERE
                out.grabs = s.decision == ASK_CHASE and f.count != 0
        elif f.kind == F_ATTACK:
            question.target, out.verb, out.offhand = f.target, 1 + f.verb, f.value != 0
            square = f.square if f.verb == THROW else NOWHERE
            if f == declared_attack(w):
                _write_declared(w, f, out)
        elif f.kind == F_ALERT or f.kind == F_GRAB:
            question.target = f.target
        elif f.kind == F_GRAB_ZONES:
            question = Question(f.target, f.set)
        elif f.kind == F_BLAST:
            square, question.queued = f.square, f.set
        elif f.kind == F_GRAPPLER:
            square = f.square
        elif f.kind == F_STEPS:
            out.steps, out.direction = f.count, 1 + f.value
        elif f.kind == F_SHOT:
            question.target = f.target
            _write_shot(w, f, out)
        elif f.kind == F_TEST:
            out.chance = FACES - f.count
            out.test = (TEST_INFECTION if s.frame[depth - 1].kind == F_INFECTION
                        else TEST_BITE if s.hero[f.hero].grapplers else TEST_GRAB)
        elif f.kind == F_PLACE:
            out.subject, out.deck, out.card = 1 + s.subject, DECK_INFECTED, 1 + f.value
        elif f.kind == F_ROOMS:
            out.count, out.breed = f.count, (1 + f.value) * (f.count > 0)
        elif f.kind == F_SPAWN:
            out.count, out.breed, out.rolls = f.count, (1 + f.value) * (f.count > 0), clipped(f.set)
            square = f.square if f.count else NOWHERE
        elif f.kind == F_ROAMER and w.mission.mode == AGENT_Z:
            out.roamers = max(0, 2 - f.count)
        elif f.kind == F_SEARCH:
            out.subject = 1 + <int>SUBJECTS + w.mission.find[f.value].kind
            out.deck, out.card = DECK_SEARCH, 1 + w.mission.find[f.value].value
        elif f.kind == F_WINDOW and s.decision != ASK_DIRECTOR_CARD:
            out.deck, out.card, out.roamers = DECK_DIRECTOR, 1 + f.value, f.count
        elif f.kind == F_CARDS:
            out.deck, out.card, out.purpose = DECK_EQUIPMENT, 1 + f.value, 1 + f.verb
            if f.target != NOBODY:
                out.hero = hero_place(w, view.seat, f.target) - hero_place(w, view.seat, f.hero)
    if square != NOWHERE:
        out.square = True
        put_offset(w.board, view.focus, square, &out.dx)
    return question
