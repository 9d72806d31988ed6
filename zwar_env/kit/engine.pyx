"""The parts of the kit's helpers that are not inline."""

from ..core.features cimport squashed

for offset in range(-256, 256):
    SQUASHED[offset + 256] = squashed(offset)


cdef int taped(Tape* tape, int own, int outcomes, const byte* weights) noexcept nogil:
    """Chance while a `Game` plays: given outcomes first, then fixed dice, then the game's own.

    `weights` is NULL for a die. Once the tape is `wanted` or `unfit`, the play will be thrown away.
    """
    cdef int index, outcome = own
    if tape.wanted or tape.unfit or tape.taken == TAPE_LENGTH:
        return own
    if tape.taken < tape.given:
        outcome = tape.outcome[tape.taken]
    elif tape.explicit:
        tape.wanted, tape.wants_die = outcomes, weights == NULL
        for index in range(outcomes):
            tape.weight[index] = index > 0 if weights == NULL else weights[index]
        return own
    elif weights == NULL and tape.dice >= 0:
        if tape.dice_used == tape.dice or tape.die[tape.dice_used] >= outcomes:
            tape.unfit = outcomes - 1
            return own
        outcome = tape.die[tape.dice_used]
        tape.dice_used += 1
    tape.outcome[tape.taken] = outcome
    tape.taken += 1
    return outcome
