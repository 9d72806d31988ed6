"""From a recipe and a level's number to a blueprint."""

from zwar_env.core.digests cimport digest_number, digest_text
from zwar_env.core.grid cimport MAX_HEIGHT, MAX_ROWS, MAX_WIDTH
from ..enums cimport BY_ESCAPE, BY_GOALS
from .agent_z cimport plan_chase, plan_duel
from .blueprint cimport MOST_FLOORS, drawing_length
from .dice cimport Dice, below
from .floor cimport draw_floor
from .grounds cimport Grounds, lay_grounds
from .squad cimport plan_errands

from zwar_env.core.errors import ScenarioError

from ..enums import VICTORIES
from .recipe import SHORTEST_SIDE, SPLITS

cdef enum:
    MOST_ATTEMPTS = 10_000

cdef const char** SPLIT_NAMES = ["train", "test"]  # as in SPLITS


cdef Terms terms_of(recipe) except *:
    cdef Terms terms
    cdef int index
    # `Recipe.of` has checked these, but a Recipe can be built without it.
    if not (SHORTEST_SIDE <= recipe.width <= MAX_WIDTH and SHORTEST_SIDE <= recipe.height <= MAX_HEIGHT
            and 0 <= recipe.difficulty <= 100 and 1 <= len(recipe.victories) <= 3
            and 1 <= len(recipe.floors) <= MOST_FLOORS and min(recipe.floors) >= 1
            and max(recipe.floors) <= min(MOST_FLOORS, MAX_ROWS // recipe.height)):
        raise ValueError(f"{recipe} is beyond the generator's limits")
    terms.width, terms.height, terms.difficulty = recipe.width, recipe.height, recipe.difficulty
    terms.split, terms.agent_z = SPLITS.index(recipe.split), recipe.mode == "agent-z"
    terms.storeys, terms.victories = len(recipe.floors), len(recipe.victories)
    for index in range(terms.storeys):
        terms.storey[index] = recipe.floors[index]
    for index in range(terms.victories):
        terms.victory[index] = VICTORIES[recipe.victories[index]] if terms.agent_z else <int>BY_GOALS
    return terms


cdef bint draft(const Terms* terms, uint64_t level, Blueprint* blueprint, Drawings* drawings) noexcept nogil:
    """False if no map suits the level."""
    cdef Dice dice = Dice(digest_number(SPLIT_NAMES[terms.split], level))
    cdef Grounds grounds
    cdef int _attempt, floor
    # Drawn once, or the kinds of level that more maps suit would be the more common.
    cdef int floors = terms.storey[below(&dice, terms.storeys)]
    cdef int victory = terms.victory[below(&dice, terms.victories)]
    grounds.dice, grounds.terms, grounds.blueprint = &dice, terms, blueprint
    for _attempt in range(MOST_ATTEMPTS):
        if not lay_grounds(&grounds, floors, terms.agent_z and victory != BY_ESCAPE):
            continue
        draw_floor(&grounds.floor[0], drawings.floor[0])
        # As `missions.split_of` has it.
        if <int>(digest_text(drawings.floor[0], drawing_length(terms.width, terms.height)) % 2) != terms.split:
            continue
        blueprint.victory = victory
        if _plan_mission(&grounds):
            for floor in range(1, floors):
                draw_floor(&grounds.floor[floor], drawings.floor[floor])
            return True
    return False


cdef bint _plan_mission(Grounds* grounds) noexcept nogil:
    if not grounds.terms.agent_z:
        return plan_errands(grounds)
    return plan_duel(grounds) if grounds.mirrored else plan_chase(grounds)


cdef object no_map(recipe, level):
    return ScenarioError(f"no map suits level {level} of {recipe}; try a larger size")


def blueprint_of(recipe, uint64_t level):
    """The fields of a level's Blueprint as plain data, with its drawings under `map`."""
    cdef Terms terms = terms_of(recipe)
    cdef Blueprint made
    cdef Drawings drawings
    cdef int index, length = drawing_length(terms.width, terms.height)
    if not draft(&terms, level, &made, &drawings):
        raise no_map(recipe, level)
    return {
        "map": [drawings.floor[index][:length].decode() for index in range(made.floors)],
        "victory": made.victory,
        "turn_limit": made.turn_limit,
        "foot": [made.foot[index] for index in range(made.staircases)],
        "start": [made.start[index] for index in range(made.starts)],
        "placement": [made.placement[index] for index in range(made.placements)],
        "item": [made.item[index] for index in range(made.items)],
        "thing": [made.thing] if made.has_thing else [],
        "sealed": [made.sealed] if made.has_sealed else [],
        "aim": [made.aim[index] for index in range(made.aims)],
        "incident": [made.incident[index] for index in range(made.incidents)],
        "spawn_point": [made.spawn_point[index] for index in range(made.spawn_points)],
        "spawn_table": [made.spawn_table[index] for index in range(made.spawn_tables)],
    }
