from zwar_env.core.grid cimport DX, DY, OFFSET, SIDES, opposite
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport stage_of
from ..engine.mission cimport (
    ABOUT_TURN, BACK_DIAGONAL, BACKWARD, FORWARD, FORWARD_DIAGONAL, ROUGH, ROUGH_EXTRA, SIDEWAYS, TURN, ground_of,
    mission_of,
)

cdef void offer_movement(const Table* t, int who) noexcept nogil
cdef int cost_of(const Table* t, int who, int action) noexcept nogil
cdef void play_movement(const Table* t, int who, int action) noexcept nogil
cdef int gear_to_pass(const Table* t, int who, int other) noexcept nogil
cdef void pass_gear(const Table* t, int who, int other, int gear) noexcept nogil
cdef int searchable(const Table* t, int who) noexcept nogil
cdef void search(const Table* t, int who, int side) noexcept nogil


cdef inline int kind_of_step(int facing, int direction) noexcept nogil:
    """Its row in the movement table."""
    cdef int ahead = DX[direction] * DX[facing] + DY[direction] * DY[facing]
    if direction >= SIDES:
        return FORWARD_DIAGONAL if ahead > 0 else BACK_DIAGONAL
    return FORWARD if ahead > 0 else BACKWARD if ahead else SIDEWAYS


cdef inline int step_cost(const Table* t, int pace, int square, int facing, int direction) noexcept nogil:
    cdef bint rough = stage_of(t).terrain[square + OFFSET[direction]] == ROUGH
    return ground_of(t).step_cost[pace][facing][direction] + rough * mission_of(t).cost[pace][<int>ROUGH_EXTRA]


cdef inline int turn_cost(const Table* t, int pace, int facing, int side) noexcept nogil:
    return mission_of(t).cost[pace][<int>ABOUT_TURN if side == opposite(facing) else <int>TURN]
