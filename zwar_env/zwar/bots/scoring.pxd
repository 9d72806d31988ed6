# The scripted bots score each legal action in worth per AP, and play the best. A style sets the weights.

from zwar_env.core.bits cimport contains
from ..engine.state cimport World
from ..enums cimport FACES


cdef struct Style:
    # The worth of a kill: a grappler; within a charge of a hero; within two; further; prone.
    float grappler, near, middle, far, prone
    float knockdown  # as a share of the kill
    float rival  # of a wound
    float round  # the price of one, with plenty left
    float progress  # of a square towards the goal
    float lag, ahead  # once a teammate trails by more squares than `lag`, the share of that which remains
    float exit_lag  # the same on the way out, where the leader then waits
    float grab_test, threat, beside  # prices of where a step leads; the last two on the last AP
    float work  # of a search or task
    float alert  # as a share of the worth of what it covers
    float late_door  # the share of progress in opening a closed room with under 3 AP
    float close_combat  # the liking for a melee weapon when infected are near
    float grenade  # the price of one
    float cure_stage  # a med pack is used from this stage


cdef struct Choice:
    int action
    float score


cdef inline void consider(const World* w, Choice* best, int action, float score) noexcept nogil:
    if score > best.score and contains(w.state.legal, action):
        best.action, best.score = action, score


cdef inline float chance_of(int lowest_roll) noexcept nogil:
    return max(0, min(<int>FACES, FACES + 1 - lowest_roll)) / <float>FACES
