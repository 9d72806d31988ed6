from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport FIRST_PLANE, Window
from ..engine.mission cimport CHARACTERS, FINDS, SPAWN_POINTS, WEAPONS, ZOMBIES
from ..engine.state cimport DECISIONS, PHASES

cdef enum:  # in the order of the names in layout.py, as are the columns of each block
    CHARACTER_PLANE = FIRST_PLANE
    ZOMBIE_PLANE, SITE_PLANE, THROW_PLANE
    PLANES

cdef enum:
    G_ASKED, G_ROUND, G_ROUNDS_LEFT, G_SECOND_TURN, G_ESCAPE, G_NEEDED, G_SPARE, G_INITIATIVE, G_SPAWNS, G_SPAWNS_NEXT
    G_TO_SPAWN, G_POGS_LEFT, G_WALKING, G_RUNNING, G_POINTS, G_ATTACKED, G_STRUGGLED, G_MODIFIER, G_SPREAD_DICE
    G_ROUTE, G_LOCKED, G_HEALTH, G_AMMO, G_TARGET, G_THREAT, G_LASTING_STUNS, G_DECISION
    G_PHASE = G_DECISION + DECISIONS
    G_FINDS = G_PHASE + PHASES
    GAME_COLUMNS = G_FINDS + FINDS

cdef enum:
    W_FREE, W_GAIN, W_COST, W_ZONE, W_FACED, W_TURN_GAIN, W_DOOR, W_THREAT
    WAY_COLUMNS

cdef enum:
    C_STANDING, C_SELF, C_DX, C_DY, C_FACING_X, C_FACING_Y, C_HEALTH, C_AMMO, C_LOCKED, C_COVERING, C_UNACTIVATED
    C_ACTIVE, C_LEAD, C_CARRIED
    CHARACTER_COLUMNS = C_CARRIED + WEAPONS - 1

cdef enum:
    K_CARRIED, K_READIED, K_KIND, K_HIT, K_H2H, K_POINT_BLANK, K_RANGE_MODIFIER, K_RATE_OF_FIRE
    WEAPON_COLUMNS

cdef enum:
    Z_NEAR, Z_DX, Z_DY, Z_KIND, Z_MOVES, Z_HITS_LEFT, Z_STUNNED, Z_TURN, Z_LOCKING, Z_IN_FRONT, Z_ODDS, Z_ENDANGERS
    Z_SPREAD_COST
    ZOMBIE_COLUMNS

cdef enum:
    P_NEAR, P_DX, P_DY, P_QUEUED
    POINT_COLUMNS

cdef enum:
    F_WAYS = GAME_COLUMNS
    F_CHARACTERS = F_WAYS + 8 * WAY_COLUMNS
    F_WEAPONS = F_CHARACTERS + CHARACTERS * CHARACTER_COLUMNS
    F_ZOMBIES = F_WEAPONS + WEAPONS * WEAPON_COLUMNS
    F_POINTS = F_ZOMBIES + ZOMBIES * ZOMBIE_COLUMNS
    FEATURES = F_POINTS + SPAWN_POINTS * POINT_COLUMNS

cdef int describe(const Table* t, int seat, float* features) noexcept nogil
cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil
cdef float potential(const Table* t, int seat) noexcept nogil
