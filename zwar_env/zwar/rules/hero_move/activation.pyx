"""The hero move: who acts next, and carrying out each action."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport has, lowest, several
from zwar_env.core.geometry.board cimport neighbour
from zwar_env.core.geometry.view cimport square_in_view
from zwar_env.core.grid cimport DIRECTIONS
from ...board.figures cimport in_play, set_prone
from ...engine.actions cimport (
    ASK_ACTIVATE, A_ALERT, A_CRAWL, A_DETONATE, A_DIVE, A_END, A_FACE, A_GIVE, A_HERO, A_KICK, A_LEAVE, A_MOVE,
    A_OFFHAND, A_OPEN, A_PAIR, A_PERK, A_SEARCH, A_SHIELD, A_SPRINT, A_SQUARE, A_STAND, A_STOP, A_SUPPORT, A_SWEEP,
    A_TARGET, A_TASK, A_UNEQUIP, A_WITHDRAW, MELEE, QUICK_ATTACKS, SLOTS, SPRINT_SQUARES, THROW, TURBO_SQUARES,
)
from ...engine.flow cimport allow_heroes, ask_hero, finish, hero_in_place, push, top, within
from ...engine.state cimport RUNNING, Activation, Frame, State, World
from ...enums cimport AGENT_Z, F_ACTIVATION, F_EVENTS, F_SEARCH, HIT_MAN, MAX_HEROES, TURBO, UNDECIDED
from ..agent_z.meat_shields cimport kick_shield, take_shield, turn_shield
from ..attacking.alert cimport draw_rival_fire, go_on_alert
from ..attacking.assassination cimport note_sightings
from ..attacking.attacks cimport declare_attack
from ..attacking.explosives cimport detonate
from ..equipment_actions cimport fits_between_halves, play_card_action
from ..infected_move.grab_zones cimport take_grab_tests
from ..infected_move.grappling cimport choose_grappler
from ..infection_test cimport refresh_ap
from ..missions.goals cimport carry_out_task, leave_board, update_goals
from ..perks cimport sprint_attacks, use_power
from ..turn_announce cimport event_due
from .ap_table cimport ap_cost, ask_for_action
from .doors cimport play_door_action
from .movement cimport move_by_action, step_hero


cdef int ap_due(const World* w, int hero, int action) noexcept nogil:
    """What an action costs at this point of the activation."""
    cdef const Activation* acting = &w.state.acting
    if acting.sprinting or acting.combined and action >= A_TARGET and (
            action >= A_SQUARE or has(QUICK_ATTACKS, (action - A_TARGET) // SLOTS)):
        return 0
    return ap_cost(w, hero, A_PERK + HIT_MAN if acting.hit_man and action >= A_TARGET else action)


cdef void _attack(World* w, int hero, int verb, int target) noexcept nogil:
    cdef Activation* acting = &w.state.acting
    if acting.sprinting:
        acting.sprint_attacks &= ~(1 << MELEE) if verb == MELEE else 1 << MELEE
    declare_attack(w, hero, verb, target)


cdef void _sprint(World* w, int squares, int attacks) noexcept nogil:
    cdef Activation* acting = &w.state.acting
    acting.sprinting, acting.sprint_left, acting.sprint_attacks = True, squares, attacks


cdef void _end_sprint(World* w) noexcept nogil:
    cdef Activation* acting = &w.state.acting
    acting.sprinting = acting.sprint_left = acting.sprint_attacks = 0


cdef void _move(World* w, int hero, int action) noexcept nogil:
    cdef State* s = w.state
    if s.acting.sprinting:
        s.acting.sprint_left -= 1
        move_by_action(w, hero, action)
    elif action < A_CRAWL:
        s.acting.owed_tests, s.acting.combined = step_hero(w, hero, action - A_MOVE), True
    elif action < A_WITHDRAW or action >= A_DIVE:
        move_by_action(w, hero, action)
    elif action < A_SWEEP:
        s.acting.withdraw = action - A_WITHDRAW
    else:
        choose_grappler(w, hero, neighbour(w.board, s.hero[hero].at, action - A_SWEEP))


cdef void _use_perk(World* w, int hero, int perk) noexcept nogil:
    if perk == TURBO:
        _sprint(w, TURBO_SQUARES, 0)
    elif perk == HIT_MAN:
        w.state.acting.hit_man = True
    else:
        use_power(w, hero, perk)


cdef void _support(World* w, int hero, int other) noexcept nogil:
    w.state.hero[hero].supported = True
    w.state.hero[other].extra_ap += 1
    w.state.hero[other].ap += 1


cdef void _plain_action(World* w, int hero, int action) noexcept nogil:
    """The actions that have one id each."""
    if action == A_END:
        w.state.acting.over = True
    elif action == A_SPRINT:
        _sprint(w, SPRINT_SQUARES, sprint_attacks(w, hero))
    elif action == A_STOP:
        _end_sprint(w)
    elif action == A_STAND:
        set_prone(w, hero, False)
    elif action == A_SEARCH:
        push(w, F_SEARCH, hero)
    elif action == A_TASK:
        carry_out_task(w, hero)
    elif action == A_LEAVE:
        leave_board(w, hero)
    elif action == A_DETONATE:
        detonate(w, hero, hero)
    elif action == A_KICK:
        kick_shield(w, hero)


cdef void _act(World* w, int hero, int action) noexcept nogil:
    cdef State* s = w.state
    cdef bint equipped = s.acting.equipped
    cdef int cost
    if action == A_OFFHAND:
        s.offhand = True
        return
    if not within(action, A_WITHDRAW, DIRECTIONS) and action != A_PERK + HIT_MAN:  # paid for with their attacks
        cost = ap_due(w, hero, action)
        s.hero[hero].ap -= cost
        s.acting.draws_fire |= cost > 0  # in Agent Z, a free action draws no alert fire
    if not fits_between_halves(w, action):
        s.acting.combined = s.acting.equipped = False
    if action >= A_SQUARE:
        _attack(w, hero, THROW, square_in_view(w.board, s.focus, action - A_SQUARE))
    elif action >= A_TARGET:
        _attack(w, hero, s.answer_verb, s.answer_target)
    elif action >= A_PERK:
        _use_perk(w, hero, action - A_PERK)
    elif within(action, A_SUPPORT, MAX_HEROES):
        _support(w, hero, hero_in_place(w, hero, action - A_SUPPORT))
    elif action >= A_GIVE or action == A_PAIR or action == A_UNEQUIP:
        play_card_action(w, hero, action, equipped)
    elif action >= A_FACE:
        turn_shield(w, hero, action - A_FACE)
    elif action >= A_SHIELD:
        take_shield(w, hero, action - A_SHIELD)
    elif action >= A_ALERT:
        go_on_alert(w, hero, action - A_ALERT)
        s.acting.over = True
    elif action >= A_OPEN:
        play_door_action(w, hero, action)
    elif action >= A_MOVE:
        _move(w, hero, action)
    else:
        _plain_action(w, hero, action)


cdef void clear_activation(World* w) noexcept nogil:
    cdef Activation* acting = &w.state.acting
    memset(acting, 0, sizeof(Activation))
    acting.hero = acting.withdraw = acting.aim_target = acting.aim_card = -1


cdef bint _settle(World* w, int hero) noexcept nogil:
    """Resolve what the last action left owing; false if that has started another frame."""
    cdef State* s = w.state
    cdef Activation* acting = &s.acting
    cdef int depth = s.depth
    if acting.sprinting and (s.hero[hero].prone or not (acting.sprint_left or acting.sprint_attacks)):
        _end_sprint(w)
    if acting.draws_fire and not acting.sprinting:
        draw_rival_fire(w, False)
        if s.depth != depth:
            return False
    if acting.struck:
        acting.struck = acting.combined = False
    if acting.owed_tests and not acting.combined:
        take_grab_tests(w, hero, acting.owed_tests)
        acting.owed_tests = 0
        return False
    update_goals(w)
    if w.mission.events and event_due(w) >= 0 and not acting.owed_tests:
        push(w, F_EVENTS, hero)
        return False
    return s.result == UNDECIDED


cdef void run_activation(World* w, Frame* f) noexcept nogil:
    """`hero` takes actions until they end, leave or die."""
    cdef State* s = w.state
    if f.step == ACT:
        f.step = SETTLE
        _act(w, f.hero, s.answer)
        if top(w) != f or s.seat != RUNNING or s.result != UNDECIDED:  # else the loop would only come straight back
            return
    if not _settle(w, f.hero):
        return
    if s.acting.over or not in_play(w, f.hero):
        s.hero[f.hero].ap = 0
        clear_activation(w)
        finish(w)
    else:
        f.step = ACT
        note_sightings(w)
        ask_for_action(w, f.hero)


cdef void _activate(World* w, int hero) noexcept nogil:
    refresh_ap(w, hero)
    w.state.hero[hero].acted = True
    w.state.acting.hero = hero
    push(w, F_ACTIVATION, hero)


cdef void run_hero_move(World* w, Frame* f) noexcept nogil:
    """`hero` is the seat that was asked who acts next."""
    cdef State* s = w.state
    cdef uint64_t waiting = 0
    cdef int hero
    if f.step == HERO_CHOSEN:
        f.step = NEXT_HERO
        _activate(w, hero_in_place(w, f.hero, s.answer - A_HERO))
        return
    for hero in range(w.mission.heroes):
        waiting |= <uint64_t>(in_play(w, hero) and not s.hero[hero].acted) << hero
    if not waiting:
        finish(w)
    elif not several(waiting):
        _activate(w, lowest(waiting))
    elif w.mission.mode == AGENT_Z:
        _activate(w, s.first)
    else:
        f.step, f.hero = HERO_CHOSEN, lowest(waiting)
        ask_hero(w, f.hero, ASK_ACTIVATE)
        allow_heroes(w, A_HERO, waiting)
