"""What attacks do: head shots, body shots and blasts; and a zombie's attack, with wounds and death."""

from libc.string cimport memset

from zwar_env.core.bits cimport bit, contains, erase, insert
from zwar_env.core.grid cimport AROUND, EAST, NOWHERE, OFFSET, SIDES, SOUTH, column, row, size
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport WALL, count_for, count_one, roll, stage_of, tell, win
from ..engine.ground cimport is_breached, is_open, is_vacant, leads_on, square_at, swarm
from ..engine.mission cimport CAR, DIRECTOR, MAX_ITEMS, mission_of
from ..engine.state cimport (
    ALL_DEAD, E_ALL_DEAD, E_BITE, E_BITE_MISSED, E_BITE_OOPS, E_BLAST, E_BREACHED, E_DIED, E_HELD_FAST, E_KILLED,
    E_LAPSED, E_PUSHED, E_UNCONSCIOUS, E_WOUNDED, FOR_ZOMBIES, KILLED, LIVING, MISS, OOPS, SUCCESS, T_DEATHS, T_KILLS,
    T_WOUNDS, Human, State, Zombie, actor, state_of, take_stock, zombie_on,
)
from .barricades cimport leave_work, tear_down
from .victory cimport humans_counted

cdef enum:
    LONGEST_PUSH = 2  # zombies in a row


cdef void kill(const Table* t, int zombie) noexcept nogil:
    cdef State* s = state_of(t)
    tell(t, E_KILLED, s.zombie[zombie].at, 0, 0)
    erase(s.horde, s.zombie[zombie].at)
    s.zombie[zombie] = Zombie(0, 0)
    s.present &= ~bit(zombie)
    s.recent &= s.present
    s.ready &= s.present
    count_one(t, T_KILLS)


cdef bint kept_for_wounded(const State* s, int square) noexcept nogil:
    """A carrier's trail stays clear, so that there is always a square to put the wounded down on."""
    cdef int index
    for index in range(s.visited):
        if s.trail[index] == square:
            return True
    return False


cdef void push_back(const Table* t, int zombie) noexcept nogil:
    """One square away from the active human, along the longer offset, or diagonally if they are equal."""
    cdef State* s = state_of(t)
    cdef int start = s.zombie[zombie].at, square = start, pushed = 0
    cdef int dx = column(start) - column(actor(t).at), dy = row(start) - row(actor(t).at)
    cdef int x = 0 if size(dx) < size(dy) else 1 if dx > 0 else -1
    cdef int y = 0 if size(dy) < size(dx) else 1 if dy > 0 else -1
    cdef int direction = AROUND[3 * y + x + 4]
    while contains(s.horde, square) and pushed < LONGEST_PUSH and is_open(t, square, direction):
        square += OFFSET[direction]
        pushed += 1
    if not is_vacant(t, square) or stage_of(t).terrain[square] == CAR or kept_for_wounded(s, square):
        tell(t, E_HELD_FAST, start, 0, 0)
        return
    insert(s.horde, square)
    erase(s.horde, start)
    while square != start:
        s.zombie[zombie_on(s, square - OFFSET[direction])].at = square
        tell(t, E_PUSHED, square - OFFSET[direction], square, 0)
        square -= OFFSET[direction]


cdef void breach(const Table* t, int square, int side) noexcept nogil:
    """Destroy the wall on that side, if there is one with a square behind it."""
    cdef State* s = state_of(t)
    if stage_of(t).edge[square][side] == WALL and leads_on(t, square, side) and not is_breached(s, square, side):
        insert(s.breach[side & 1], square + OFFSET[side] if side == EAST or side == SOUTH else square)
        s.breached = True
        tell(t, E_BREACHED, square, side, 0)


cdef void blast(const Table* t, int centre, int radius) noexcept nogil:
    cdef int x, y, side, square
    tell(t, E_BLAST, centre, 0, 0)
    for y in range(-radius, radius + 1):
        for x in range(size(y) - radius, radius - size(y) + 1):
            square = square_at(t, centre, x, y)
            if square == NOWHERE:
                continue
            if contains(state_of(t).horde, square):
                kill(t, zombie_on(state_of(t), square))
            for side in range(SIDES):
                breach(t, square, side)
                tear_down(t, square, side, True)


cdef void die(const Table* t, int victim) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int human
    s.human[victim].fate, s.human[victim].aboard = KILLED, False
    memset(s.human[victim].held, 0, MAX_ITEMS)
    take_stock(t, victim, &s.human[victim])
    count_for(t, victim, T_DEATHS, 1)
    tell(t, E_DIED, victim, 0, 0)
    if humans_counted(t):
        return
    for human in range(mission_of(t).humans):  # a sacrifice is made for the others, and lapses with the last of them
        if s.human[human].fate == LIVING:
            s.human[human].sacrificed = False
            tell(t, E_LAPSED, human, 0, 0)
    if not humans_counted(t):
        tell(t, E_ALL_DEAD, 0, 0, 0)
        win(t, 1 << DIRECTOR, ALL_DEAD)


cdef int bite(const Table* t, int square, int victim) noexcept nogil:
    """The attack of the zombie on a square. It comes to OOPS, MISS or SUCCESS."""
    cdef Human* human = &state_of(t).human[victim]
    if not human.lives:
        die(t, victim)
        return SUCCESS
    cdef int face = roll(t, FOR_ZOMBIES, 6)
    tell(t, E_BITE, square, victim, face)
    if face < lowest_hit(t, swarm(t, human)):
        tell(t, E_BITE_OOPS if face == 1 else E_BITE_MISSED, 0, 0, 0)
        return OOPS if face == 1 else MISS
    human.lives -= 1
    count_for(t, victim, T_WOUNDS, 1)
    tell(t, E_WOUNDED if human.lives else E_UNCONSCIOUS, victim, human.lives, 0)
    if not human.lives:
        human.ap = 0
        leave_work(t, victim)
    return SUCCESS
