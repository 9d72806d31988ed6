"""The float features: the entity view widened, and then those that no single column gives."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.features cimport large, share, squashed
from zwar_env.core.geometry.paths cimport FAR
from zwar_env.core.widening cimport Recipe, Widening, widen
from ..engine.flow cimport hero_place
from ..engine.mission cimport Card
from ..enums cimport CARD_KINDS, IN_PLAY, MAX_BREEDS, MAX_DIRECTOR_CARDS, MAX_EVENTS, MAX_GEAR, PERKS
from .tables cimport (
    COPY_READIED, DECK_DIRECTOR, DECK_INFECTED, FLAGS, PERK_FLAGS, PROGRESS_DONE, GameRow, GoalRow, HeroRow,
)

from .layout import LAYOUT
from .scales import BLOCKS


cdef struct GamePlaces:  # in the features, each under the feature's own name
    int turn, turns_left, x, y, events_done, next_event, arrivals_due, noise_dx, noise_dy, pending_card, goal_distance


cdef struct GoalPlaces:  # those of the first row
    int remaining, distance


cdef struct HeroPlaces:
    int goal_distance, rounds, offhand_rounds, cards_used, xp, perks, card_0


def _places(start):
    return {name.removeprefix(start): at for at, name in enumerate(LAYOUT.features) if name.startswith(start)}


cdef GamePlaces GAME = _places("game.")
cdef GoalPlaces GOAL = _places("goals.0.")
cdef HeroPlaces HERO = _places("heroes.0.")
cdef int AT_OPTIONS = LAYOUT.blocks["options"][0], AT_PERKS = LAYOUT.blocks["perks"][0]
cdef int GOAL_WIDTH = LAYOUT.blocks["goals"][2], HERO_WIDTH = LAYOUT.blocks["heroes"][2]
cdef Widening widening = Widening(LAYOUT.entities, BLOCKS)
cdef const Recipe* RECIPE = &widening.recipe


cdef void _refine_game(const Entities* e, float* out) noexcept nogil:
    cdef const GameRow* game = &e.game
    cdef int line, done = 0, due = 0, turn = large(&game.turn), left = large(&game.turns_left)
    out[GAME.turn], out[GAME.turns_left] = turn / <float>(turn + 20), left / <float>(left + 10)
    out[GAME.x], out[GAME.y] = share(game.x, game.width), share(game.y, game.height)
    for line in range(3):
        done |= e.events[line].done << FLAGS * line
        due |= e.events[line].arrival_due << FLAGS * line
    out[GAME.events_done], out[GAME.arrivals_due] = share(done, 1 << MAX_EVENTS), share(due, 1 << MAX_EVENTS)
    out[GAME.next_event] = squashed(large(&game.next_event))
    out[GAME.goal_distance] = squashed(large(&game.goal_distance))
    if game.gunfire_dx | game.gunfire_dy | game.gunfire_floors_away:
        out[GAME.noise_dx] = squashed(game.gunfire_dx)
        out[GAME.noise_dy] = squashed(game.gunfire_dy + game.gunfire_floors_away * game.height)
    elif game.gunfire:  # less than a square away, since 0 means that there was none
        out[GAME.noise_dx] = out[GAME.noise_dy] = share(1, 16)
    if e.pending.card:
        out[GAME.pending_card] = share(e.pending.card, (
            <int>MAX_BREEDS if e.pending.deck == DECK_INFECTED
            else <int>MAX_DIRECTOR_CARDS if e.pending.deck == DECK_DIRECTOR else <int>CARD_KINDS))


cdef inline void _refine_goal(const GoalRow* goal, float* out) noexcept nogil:
    cdef int distance = large(&goal.distance)
    if goal.progress != PROGRESS_DONE:
        out[GOAL.remaining] = squashed(large(&goal.remaining))
        out[GOAL.distance] = 1 if distance < 0 else distance / <float>(distance + 16)


cdef inline uint64_t _perks_of(const HeroRow* hero) noexcept nogil:
    return hero.perks_0 | hero.perks_1 << PERK_FLAGS | hero.perks_2 << 2 * PERK_FLAGS | hero.perks_3 << 3 * PERK_FLAGS


cdef inline void _refine_hero(const GameRow* game, const HeroRow* hero, float* out) noexcept nogil:
    cdef int distance = large(&hero.goal_distance)
    if game.lead_goal and hero.status == IN_PLAY:
        out[HERO.goal_distance] = squashed((<int>FAR if distance < 0 else distance) - large(&game.goal_distance))
    out[HERO.rounds] = squashed(large(&hero.rounds))
    if hero.offhand:
        out[HERO.offhand_rounds] = squashed(large(&hero.offhand_rounds))
    out[HERO.xp], out[HERO.perks] = share(large(&hero.xp), 256), _perks_of(hero) / <float>bit(PERKS)


cdef void _refine_cards(const World* w, int seat, const Entities* e, float* features) noexcept nogil:
    """These alone read the state, since they count cards and rounds beyond the tables' limits."""
    cdef const Card* card
    cdef float* cell
    cdef float* out
    cdef int index
    for index in range(w.state.cards):
        card = &w.state.card[index]
        if card.holder >= 0:
            out = features + hero_place(w, seat, card.holder) * HERO_WIDTH
            cell = out + HERO.card_0 + card.kind
            cell[0] = min(<float>1, cell[0] + (64 + card.rounds) * (<float>1 / 256))
            if card.used:
                cell = out + HERO.cards_used
                cell[0] = min(<float>1, cell[0] + (1 << card.kind) * (<float>1 / (2 << MAX_GEAR)))
    for index in range(w.state.options if w.state.seat >= 0 else 0):
        features[AT_OPTIONS + index] = squashed(1 + w.state.card[w.state.option[index]].rounds) * (
            -1 if has(e.options[index].marks, COPY_READIED) else 1)


cdef void write_features(const World* w, int seat, const Entities* e, float* features) noexcept nogil:
    cdef uint64_t perks = 0 if e.game.is_director else _perks_of(&e.heroes[0])
    cdef int index
    widen(RECIPE, e, features)
    _refine_game(e, features)
    for index in range(w.mission.goals):
        _refine_goal(&e.goals[index], features + index * GOAL_WIDTH)
    for index in range(w.mission.heroes):
        _refine_hero(&e.game, &e.heroes[index], features + index * HERO_WIDTH)
    while perks:
        features[AT_PERKS + pop(&perks)] = 1
    _refine_cards(w, seat, e, features)
