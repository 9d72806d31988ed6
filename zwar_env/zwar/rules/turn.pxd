# The six phases of a turn.

from ..engine.state cimport Frame, World

cdef enum:  # the steps of run_turn
    ANNOUNCE, INITIATIVE, ORDER_CHOSEN, LOOT, HERO_CARDS, HEROES, INFECTED_CARDS, INFECTED, SPAWN, INFECTION, END

cdef void enter_board(World* w, int hero) noexcept nogil
cdef void run_turn(World* w, Frame* f) noexcept nogil
