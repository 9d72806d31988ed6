"""The limits and enumerations of mission.pxd, under the names that scenario files use."""

# In full, since Cython does not notice a change to a module that is named by a relative `cimport`.
cimport zwar_env.core.grid as grid
cimport zwar_env.zwar.engine.mission as m

LIMITS = {
    "heroes": m.MAX_HEROES,
    "infected": m.MAX_INFECTED,
    "breeds": m.MAX_BREEDS,
    "gear": m.MAX_GEAR,
    "objects": m.MAX_OBJECTS,
    "cards": m.MAX_CARDS,
    "finds": m.MAX_FINDS,
    "director_cards": m.MAX_DIRECTOR_CARDS,
    "goals": m.MAX_GOALS,
    "events": m.MAX_EVENTS,
    "spawn_points": m.MAX_SPAWN_POINTS,
    "spawn_tables": m.MAX_SPAWN_TABLES,
    "chapters": m.MAX_CHAPTERS,
    "turns": m.MAX_TURNS,
    "movement": m.MAX_MOVEMENT,
    "faces": m.FACES,
    "stages": m.STAGES,
    "throw": grid.VIEW_RADIUS,  # an explosive is thrown at a square of the view
}
MODES = {"coop": m.COOP, "director": m.DIRECTOR_GAME, "agent-z": m.AGENT_Z}
VICTORIES = {
    "goals": m.BY_GOALS,
    "deathmatch": m.BY_DEATHMATCH,
    "objectives": m.BY_OBJECTIVES,
    "escape": m.BY_ESCAPE,
}
TRAITS = {
    "quick": m.QUICK,
    "aimed": m.AIMED,
    "melee": m.MELEE,
    "explosive": m.EXPLOSIVE,
    "semi-auto": m.SEMI_AUTO,
    "full-auto": m.FULL_AUTO,
    "dual-wield": m.DUAL_WIELD,
    "silent": m.SILENT,
    "thrown": m.THROWN,
    "special": m.SPECIAL,
    "weapon": m.WEAPON,
}
USES = {
    "none": m.NO_USE,
    "cure": m.CURE,
    "armour": m.ARMOUR,
    "charge": m.CHARGE,
    "pheromone": m.PHEROMONE,
    "stink": m.STINK,
}
FINDS = {"gear": m.FIND_GEAR, "loot": m.FIND_LOOT, "infected": m.FIND_INFECTED}
WINDOWS = {"hero-move": m.HERO_WINDOW, "infected-move": m.INFECTED_WINDOW, "spawn": m.SPAWN_WINDOW}
EFFECTS = {
    "darkness": m.DARKNESS,
    "sturdy": m.STURDY,
    "frenzy": m.FRENZY,
    "haste": m.HASTE,
    "grip": m.GRIP,
    "fangs": m.FANGS,
    "fever": m.FEVER,
    "stumble": m.STUMBLE,
    "panic": m.PANIC,
    "direct-control": m.DIRECT_CONTROL,
    "rise": m.RISE,
    "horde": m.HORDE,
    "lurker": m.LURKER,
}
GOAL_KINDS = {
    "task": m.TASK_GOAL,
    "search": m.SEARCH_GOAL,
    "reach": m.REACH_GOAL,
    "fetch": m.FETCH_GOAL,
    "kill": m.KILL_GOAL,
    "survive": m.SURVIVE_GOAL,
    "exit": m.EXIT_GOAL,
}
ARRIVALS = {"nothing": m.NO_SPAWN, "roamer": m.ROAMER, "sinkhole": m.SINKHOLE}
ZOMBIE, NEWBORN, DIGGER = m.ZOMBIE, m.NEWBORN, m.DIGGER
LYING = m.LYING
NOWHERE = grid.NOWHERE
