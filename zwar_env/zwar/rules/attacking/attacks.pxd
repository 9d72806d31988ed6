# The acting hero's attack: what may interrupt it, and the step that may follow it.

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_attack
    DECLARED, ANSWERED, MADE, DONE

cdef enum:  # the steps of run_reaction
    OFFER, REACT

cdef void declare_attack(World* w, int hero, int verb, int target) noexcept nogil
cdef const Frame* declared_attack(const World* w) noexcept nogil
cdef void run_attack(World* w, Frame* f) noexcept nogil
cdef void run_reaction(World* w, Frame* f) noexcept nogil
