# Alert: attacks on infected that move, and in Agent Z on a rival who acts.

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_alert
    OFFER, ANSWERED

cdef bint may_go_on_alert(const World* w, int hero) noexcept nogil
cdef void go_on_alert(World* w, int hero, int side) noexcept nogil
cdef bint covers(World* w, int hero, int square, int ignored) noexcept nogil
cdef void earn_shots(World* w, int square) noexcept nogil
cdef void take_owed_shots(World* w, int target) noexcept nogil
cdef void note_cover(World* w) noexcept nogil
cdef void draw_rival_fire(World* w, bint steps_follow) noexcept nogil
cdef void run_alert(World* w, Frame* f) noexcept nogil
