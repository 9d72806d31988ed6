"""Setting a mission up: the board, roles, director cards and the buying of perks."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from zwar_env.core.portable cimport wipe
from zwar_env.core.bits cimport bit, insert
from zwar_env.core.grid cimport NOWHERE
from ...board.figures cimport occupy
from ...engine.actions cimport ASK_PERK, ASK_ROLE, A_OPTION, A_PASS, A_PERK
from ...engine.flow cimport allow, allow_each, ask, ask_hero, finish, push, roll
from ...engine.mission cimport Card, HeroCard, Mission, Placement, Role
from ...engine.state cimport RUNNING, Frame, Hero, State, World, turn_to_chapter
from ...enums cimport (
    AGENT_Z, DIRECTOR_CARD_DRAW, DIRECTOR_GAME, DISCARDED, F_SET_UP, F_TURN, IN_PLAY, NOBODY, PERKS, SET_UP_DICE,
    WAITING, WEAPON, ZOMBIE,
)
from ..agent_z.roll_offs cimport roll_off
from ..equipment cimport can_use, traits_of
from ..equipment_actions cimport hand_over
from ..hero_move.activation cimport clear_activation
from ..infected_spawn.placing cimport new_infected, put_infected
from ..turn cimport enter_board


cdef void _lay_out_hero(World* w, int index) noexcept nogil:
    cdef const HeroCard* card = &w.mission.hero[index]
    cdef Hero* hero = &w.state.hero[index]
    cdef int _grappler, unit
    hero.at, hero.status = card.at, WAITING if card.at == NOWHERE else IN_PLAY
    hero.stage, hero.bitten, hero.prone = card.stage, card.stage > 0, card.prone or card.grapplers
    hero.alert = hero.weapon = hero.offhand = hero.shield = hero.role = -1
    hero.charge_at, hero.xp, hero.perks = NOWHERE, card.xp, card.perks
    if card.at == NOWHERE:
        return
    occupy(w, card.at, hero.prone)
    for _grappler in range(card.grapplers):
        unit = new_infected(w, ZOMBIE, card.at)
        w.state.unit[unit].victim = index
        w.state.on_board &= ~bit(unit)
        hero.grapplers |= bit(unit)


cdef void _ready_weapon(World* w, int hero) noexcept nogil:
    cdef int card
    for card in reversed(range(w.state.cards)):
        if (w.state.card[card].holder == hero and traits_of(w, card) & WEAPON
                and can_use(w, hero, w.state.card[card].kind)):
            w.state.hero[hero].weapon = card


cdef void lay_out(World* w, uint64_t seed, int chapter) noexcept nogil:
    """Clear the state and set a chapter out, ready for the engine to run."""
    cdef State* s = w.state
    cdef const Mission* m
    cdef const Placement* placement
    cdef int index, unit
    wipe(s, sizeof(State))
    s.seed, s.chapter, s.seat = seed, chapter, RUNNING
    turn_to_chapter(w)
    m = w.mission
    s.active, s.closed, s.sealed = m.active, m.closed, m.sealed
    s.last_noise = s.sightlines.origin = NOWHERE
    s.mover.unit = s.mover.target = NOBODY
    clear_activation(w)
    s.cards = m.cards
    memcpy(s.card, m.card, m.cards * sizeof(Card))
    for index in range(m.cards):
        if s.card[index].holder >= 0:
            s.hero[s.card[index].holder].holds |= bit(s.card[index].kind)
            insert(s.hero[s.card[index].holder].cards, index)
    for index in range(m.heroes):
        _lay_out_hero(w, index)
        _ready_weapon(w, index)
    for index in range(m.placements):
        placement = &m.placement[index]
        unit = new_infected(w, placement.breed, placement.at)
        put_infected(w, unit, placement.at, placement.prone)
        s.unit[unit].facing = placement.facing
    for index in range(m.finds):
        s.finds_left[index] = m.find[index].copies
    for index in range(m.director_cards):
        s.plots_left[index] = m.director_card[index].copies
    push(w, F_SET_UP, 0).step = ROLES if m.roles else DEAL


cdef void _take_roles(World* w, int first_role) noexcept nogil:
    cdef State* s = w.state
    cdef int hero, card
    cdef const Role* role
    for hero in range(2):
        s.hero[hero].role = first_role ^ hero
        role = &w.mission.role[first_role ^ hero]
        s.hero[hero].at = role.at
        enter_board(w, hero)
        for card in range(s.cards):
            if s.card[card].holder == hero and s.card[card].personal and not role.personal_kit:
                hand_over(w, card, DISCARDED)
        _ready_weapon(w, hero)


cdef void _choose_roles(World* w, Frame* f) noexcept nogil:
    cdef int first_role = w.mission.first_role
    if f.step == ROLE_CHOSEN:
        first_role = (w.state.answer - A_OPTION) ^ f.hero
    if first_role >= 0:
        f.step, f.hero = DEAL, 0
        _take_roles(w, first_role)
        return
    f.hero = roll_off(w, f, SET_UP_DICE)
    if f.hero != NOBODY:
        f.step = ROLE_CHOSEN
        ask(w, f.hero, ASK_ROLE, w.mission.role[0].at)
        allow_each(w, A_OPTION, 3)


cdef int _hand_due(const World* w) noexcept nogil:
    """The first hand that is short of its director cards, or -1."""
    cdef const Mission* m = w.mission
    cdef int hand
    for hand in range(2 if m.mode == AGENT_Z else 1 if m.mode == DIRECTOR_GAME else 0):
        if w.state.hand_size[hand] < (m.role[w.state.hero[hand].role].director_hand if m.roles else m.director_hand):
            return hand
    return -1


cdef uint32_t _perks_on_sale(const World* w, int hero) noexcept nogil:
    cdef const HeroCard* card = &w.mission.hero[hero]
    cdef int perk
    cdef uint32_t found = 0
    if card.shops and w.state.hero[hero].xp:
        for perk in range(<int>PERKS):
            found |= (card.price[perk] <= w.state.hero[hero].xp) << perk
    return found & ~w.state.hero[hero].perks


cdef void _shop(World* w, Frame* f) noexcept nogil:
    cdef State* s = w.state
    if f.step == BOUGHT and s.answer == A_PASS:
        f.hero += 1
    elif f.step == BOUGHT:
        s.hero[f.hero].perks |= bit(s.answer - A_PERK)
        s.hero[f.hero].xp -= w.mission.hero[f.hero].price[s.answer - A_PERK]
    while f.hero < w.mission.heroes and not _perks_on_sale(w, f.hero):
        f.hero += 1
    if f.hero == w.mission.heroes:
        finish(w)
        push(w, F_TURN, NOBODY)
    else:
        f.step = BOUGHT
        ask_hero(w, f.hero, ASK_PERK)
        allow_each(w, A_PERK, _perks_on_sale(w, f.hero))
        allow(w, A_PASS)


cdef void run_set_up(World* w, Frame* f) noexcept nogil:
    """`hero` is choosing a role or buying perks."""
    cdef State* s = w.state
    cdef int hand
    if f.step < DEAL:
        _choose_roles(w, f)
    elif f.step < SHOP:
        hand = _hand_due(w)
        if f.step == DEALT:
            s.hand[hand][s.answer] += 1
            s.hand_size[hand] += 1
        f.step = SHOP if _hand_due(w) < 0 else DEALT
        if f.step == DEALT:
            roll(w, DIRECTOR_CARD_DRAW, 0)
    else:
        _shop(w, f)
