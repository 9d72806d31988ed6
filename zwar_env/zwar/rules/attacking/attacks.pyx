"""The acting hero's attack: what may interrupt it, and the step that may follow it."""

from zwar_env.core.bits cimport has
from ...board.figures cimport in_play, rival_of, target_exists, target_square
from ...engine.actions cimport (
    AIM, ASK_ALERT, ASK_REACTION, A_CRAWL, A_DIVE, A_MOVE, A_PASS, MELEE, QUICK_ATTACKS, THROW,
)
from ...engine.flow cimport allow, allow_each, ask_hero, finish, push
from ...engine.state cimport Activation, Frame, Hero, State, World
from ...enums cimport AGENT_TARGET, F_ATTACK, F_REACTION, NOBODY
from ..equipment cimport range_of
from ..equipment_actions cimport spend_rounds
from ..hero_move.movement cimport dives_for, move_by_action, steps_for, take_steps
from ..hero_move.spawn_points cimport clearing_moves
from ..infection_test cimport settle_deaths
from .alert cimport draw_rival_fire
from .explosives cimport explode, in_blast
from .shots cimport gun_in_use, shoot, spend_attack
from .targets cimport in_melee, in_range


cdef void declare_attack(World* w, int hero, int verb, int target) noexcept nogil:
    """`target` is a square for a throw."""
    cdef Frame* f = push(w, F_ATTACK, hero)
    f.verb = verb
    if verb == THROW:
        f.target, f.square = NOBODY, target
    else:
        f.target, f.square = target, target_square(w, target)
    # The choice of gun waits in the frame, since a rival's alert attack may come first.
    f.value, w.state.offhand = w.state.offhand, False


cdef bint _is_quick(const Frame* f) noexcept nogil:
    return has(QUICK_ATTACKS, f.verb)


cdef bint _may_react(const World* w, const Frame* f, int rival) noexcept nogil:
    cdef const Hero* agent = &w.state.hero[rival]
    if not _is_quick(f) or agent.acted or agent.grapplers:
        return False
    return in_blast(w, f.square, agent.at) if f.verb == THROW else f.target == AGENT_TARGET + rival


cdef const Frame* declared_attack(const World* w) noexcept nogil:
    """The attack that a rival is being asked to answer, by alert fire or a reaction, or NULL."""
    cdef const State* s = w.state
    if s.seat < 0 or s.decision != ASK_REACTION and s.decision != ASK_ALERT or s.depth < 2:
        return NULL
    if s.frame[s.depth - 2].kind != F_ATTACK:
        return NULL
    return &s.frame[s.depth - 2]


cdef bint _still_exposed(World* w, const Frame* f) noexcept nogil:
    """Whether a rival who has reacted is still in sight, range and reach."""
    if f.verb == MELEE:
        return has(in_melee(w, f.hero), f.target)
    return has(in_range(w, f.hero, range_of(w, gun_in_use(w, f.hero))), f.target)


cdef void _make(World* w, Frame* f) noexcept nogil:
    cdef State* s = w.state
    cdef int card = s.hero[f.hero].weapon
    s.offhand = f.value
    if f.verb == THROW:
        s.acting.aim_target = NOBODY
        explode(w, f.hero, s.card[card].kind, f.square, True)
        spend_rounds(w, f.hero, card, 1, f.square)
    elif target_exists(w, f.target) and (not f.count or _still_exposed(w, f)):
        shoot(w, f.hero, f.verb, f.target)
    else:
        spend_attack(w, f.hero, f.verb, f.target, f.square)


cdef void _withdraw(World* w, int hero) noexcept nogil:
    cdef Activation* acting = &w.state.acting
    cdef int direction = acting.withdraw
    acting.withdraw = -1
    if (direction >= 0 and not acting.struck and in_play(w, hero)
            and has(steps_for(w, hero, w.state.hero[hero].at), direction)):
        take_steps(w, hero, direction, 1)


cdef void run_attack(World* w, Frame* f) noexcept nogil:
    """`hero` attacks `target` or `square` with `verb`; `value` picks the gun; `count`: a rival may react."""
    cdef State* s = w.state
    cdef int hero = f.hero, rival = rival_of(w, hero)
    if f.step == DECLARED:
        f.step = ANSWERED
        s.simultaneous += _is_quick(f)
        if (_is_quick(f) or f.verb == AIM) and not s.acting.hit_man:
            draw_rival_fire(w, s.acting.sprint_left or s.acting.withdraw >= 0)
    elif f.step == ANSWERED:
        f.step = DONE if f.verb == AIM and s.acting.struck else MADE
        if rival != NOBODY and _may_react(w, f, rival):
            f.count = True
            push(w, F_REACTION, rival)
    elif f.step == MADE:
        f.step = DONE
        _make(w, f)
    else:
        s.simultaneous -= _is_quick(f)
        s.acting.hit_man = False
        finish(w)
        settle_deaths(w)
        _withdraw(w, hero)


cdef void run_reaction(World* w, Frame* f) noexcept nogil:
    """Agent Z: `hero` may give up their turn to move, dive or crawl before an attack lands."""
    cdef int steps, hero = f.hero
    cdef Hero* agent = &w.state.hero[hero]
    if f.step == OFFER:
        f.step = REACT
        steps = steps_for(w, hero, agent.at)
        ask_hero(w, hero, ASK_REACTION)
        allow(w, A_PASS)
        allow_each(w, A_CRAWL if agent.prone else A_MOVE, clearing_moves(w, hero, steps, 1, 0))
        if not agent.prone and agent.shield == NOBODY:
            allow_each(w, A_DIVE, clearing_moves(w, hero, dives_for(w, hero, steps), 2, 0))
        return
    finish(w)
    if w.state.answer != A_PASS:
        agent.acted, agent.ap = True, 0
        move_by_action(w, hero, w.state.answer)
