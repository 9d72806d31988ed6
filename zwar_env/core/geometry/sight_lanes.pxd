# `walls_allow` for eight lines from one square at once. A single walk ends at a branch that is hard to predict,
# and here eight share it. The compiler splits the vectors into whatever the processor has.

from libc.stdint cimport int16_t, uint16_t

cimport zwar_env.core.portable  # for its macros

cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <string.h>

    #if ZWAR_GNU
    typedef int16_t zwar_eight __attribute__((vector_size(16)));
    typedef uint64_t zwar_halves __attribute__((vector_size(16)));
    #define ZWAR_PICK(mask, yes, no) (((mask) & (yes)) | (~(mask) & (no)))

    static inline unsigned zwar_lane_bits(zwar_eight mask) {
        zwar_halves bits = (zwar_halves)(mask & (zwar_eight){1, 2, 4, 8, 16, 32, 64, 128});
        return (bits[0] | bits[1]) * 0x0001000100010001ULL >> 48;
    }

    static inline unsigned zwar_walk_eight(
        const uint16_t *openings, int16_t start, const int16_t *ends, unsigned *doubts
    ) {
        zwar_eight end, blocked = {0}, doubtful = {0}, here = blocked + start;
        memcpy(&end, ends, sizeof end);
        zwar_eight dx = (end & 63) - (here & 63), dy = (end >> 6) - (here >> 6), east = dx > 0, south = dy > 0;
        zwar_eight wide = ZWAR_PICK(east, dx, -dx), high = ZWAR_PICK(south, dy, -dy), steep = high > wide;
        zwar_eight length = ZWAR_PICK(steep, high, wide), rise = wide + high - length, slack = length;
        zwar_eight sideways = ZWAR_PICK(east, 1, -1), upright = ZWAR_PICK(south, 64, -64);
        zwar_eight ahead = ZWAR_PICK(steep, upright, sideways), aside = sideways + upright - ahead;
        /* Directions, as bits. */
        zwar_eight straight = ZWAR_PICK(steep, ZWAR_PICK(south, 4, 1), ZWAR_PICK(east, 2, 8));
        zwar_eight diagonal = ZWAR_PICK(east, ZWAR_PICK(south, 32, 16), ZWAR_PICK(south, 64, 128));
        for (;;) {
            zwar_eight going = here != end;
            zwar_halves alive = (zwar_halves)(going & ~blocked);
            if (!(alive[0] | alive[1])) break;
            slack -= rise + rise;
            zwar_eight turns = slack >> 15, wanted = ZWAR_PICK(turns, diagonal, straight) & going;
            #define ZWAR_AT(lane) (int16_t)openings[(uint16_t)here[lane]]
            zwar_eight shut = ~(zwar_eight){
                ZWAR_AT(0), ZWAR_AT(1), ZWAR_AT(2), ZWAR_AT(3), ZWAR_AT(4), ZWAR_AT(5), ZWAR_AT(6), ZWAR_AT(7)};
            doubtful |= shut & wanted;
            blocked |= (shut >> 8 & wanted) > 0;
            slack += (length + length) & turns;
            here += (ahead + (aside & turns)) & going;
        }
        *doubts = zwar_lane_bits(doubtful > 0);
        return zwar_lane_bits(~blocked);
    }
    #else
    /* With every line in doubt, each is walked alone. */
    #define zwar_walk_eight(openings, start, ends, doubts) (*(doubts) = 255)
    #endif
    """
    # The lines that no wall is sure to stop, as bits. `doubts` are those that pass a door or the end of a wall.
    unsigned int walk_eight "zwar_walk_eight"(
        const uint16_t* openings, int16_t start, const int16_t* ends, unsigned int* doubts)
