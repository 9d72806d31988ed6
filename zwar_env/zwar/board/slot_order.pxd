# Putting the targets in the order of their slots. It runs at every decision, so it is written for SSE4.1.
# The plain C at the end defines the result, and serves other processors.

from libc.stdint cimport int16_t, uint32_t

from ..engine.mission cimport byte

cimport zwar_env.core.portable  # for its macros

cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <stdlib.h>

    /* A target's key is these flags, above its distance, above its number. */
    enum { ZWAR_NO_FIGURE = 1 << 14, ZWAR_NOT_OFFERED = 1 << 13, ZWAR_ELSEWHERE = 64 };

    typedef struct { uint32_t figures, offered; int x, y, top, height; } ZwarRanking;

    #if ZWAR_SSE
    /* `flag` in each of eight lanes whose bit `members` lacks. */
    ZWAR_INLINE __m128i zwar_flag_others(uint32_t members, int flag) {
        __m128i bits = _mm_set1_epi16(members) & _mm_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128);
        return _mm_cmpeq_epi16(bits, _mm_setzero_si128()) & _mm_set1_epi16(flag);
    }

    ZWAR_INLINE __m128i zwar_keys(ZwarRanking by, __m128i squares, int first) {
        __m128i y = _mm_srli_epi16(squares, 6), on_floor = _mm_sub_epi16(y, _mm_set1_epi16(by.top));
        __m128i wide = _mm_abs_epi16(_mm_sub_epi16(squares & _mm_set1_epi16(63), _mm_set1_epi16(by.x)));
        __m128i span = _mm_max_epi16(wide, _mm_abs_epi16(_mm_sub_epi16(y, _mm_set1_epi16(by.y))));
        __m128i elsewhere = _mm_cmpeq_epi16(_mm_max_epu16(on_floor, _mm_set1_epi16(by.height)), on_floor);
        return _mm_slli_epi16(_mm_add_epi16(span, elsewhere & _mm_set1_epi16(ZWAR_ELSEWHERE)), 5)
            | _mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7) | _mm_set1_epi16(first)
            | zwar_flag_others(by.figures >> first, ZWAR_NO_FIGURE)
            | zwar_flag_others(by.offered >> first, ZWAR_NOT_OFFERED);
    }

    /* The keys are sorted by a bitonic network, which has no branch to mispredict. Place number
       lane * vectors + vector is that lane of that vector, so that the commonest stages need no shuffle. */
    ZWAR_INLINE void zwar_order(__m128i *low, __m128i *high) {
        __m128i least = _mm_min_epi16(*low, *high);
        *high = _mm_max_epi16(*low, *high);
        *low = least;
    }

    ZWAR_INLINE void zwar_order_vectors(__m128i *keys, int vectors, int partner) {
        for (int vector = 0; vector < vectors; vector++)
            if (vector < (vector ^ partner) && partner < vectors) zwar_order(&keys[vector], &keys[vector ^ partner]);
    }

    /* Order each key with that of vector ^ `partner` and lane ^ `lanes`. Lanes with the bit `upper` get the greater. */
    ZWAR_INLINE void zwar_order_lanes(__m128i *keys, int vectors, int partner, int lanes, int upper) {
        const __m128i bytes = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        const __m128i greater = _mm_cmpgt_epi8(bytes & _mm_set1_epi8(2 * upper), _mm_setzero_si128());
        __m128i others[4];
        for (int vector = 0; vector < vectors; vector++)
            others[vector] = _mm_shuffle_epi8(keys[vector ^ partner], bytes ^ _mm_set1_epi8(2 * lanes));
        for (int vector = 0; vector < vectors; vector++) {
            zwar_order(&keys[vector], &others[vector]);
            keys[vector] = _mm_blendv_epi8(keys[vector], others[vector], greater);
        }
    }

    ZWAR_INLINE void zwar_merge(__m128i *keys, int vectors, int upper) {
        zwar_order_lanes(keys, vectors, vectors - 1, 2 * upper - 1, upper);
        if (upper > 2) zwar_order_lanes(keys, vectors, 0, 2, 2);
        if (upper > 1) zwar_order_lanes(keys, vectors, 0, 1, 1);
        zwar_order_vectors(keys, vectors, 2);
        zwar_order_vectors(keys, vectors, 1);
    }

    ZWAR_INLINE __m128i zwar_squares_of(__m128i numbers, const __m128i *squares, int vectors) {
        __m128i found = _mm_setzero_si128();
        __m128i bytes = _mm_mullo_epi16(numbers, _mm_set1_epi16(0x202)) | _mm_set1_epi16(0x100);
        for (int vector = 0; vector < vectors; vector++)  /* a byte of another vector saturates, and reads as 0 */
            found |= _mm_shuffle_epi8(
                squares[vector], _mm_adds_epu8(bytes ^ _mm_set1_epi8(16 * vector), _mm_set1_epi8(0x70)));
        return found;
    }

    ZWAR_INLINE void zwar_order_slots(
        ZwarRanking by, int length, const int16_t *at, uint8_t *slot, int16_t *slot_square
    ) {
        const int vectors = length / 8;
        __m128i squares[4], keys[4], mixed[4];
        for (int vector = 0; vector < vectors; vector++) {
            squares[vector] = _mm_andnot_si128(
                zwar_flag_others(by.figures >> 8 * vector, -1), _mm_loadu_si128((const __m128i *)at + vector));
            keys[vector] = zwar_keys(by, squares[vector], 8 * vector);
        }
        zwar_order_vectors(keys, vectors, 1);
        if (vectors == 4) zwar_order_vectors(keys, 4, 3), zwar_order_vectors(keys, 4, 1);
        zwar_merge(keys, vectors, 1), zwar_merge(keys, vectors, 2), zwar_merge(keys, vectors, 4);
        for (int round = 1; round < vectors; round *= 2) {  /* interleave the vectors, to put the places in a row */
            for (int vector = 0; vector < vectors / 2; vector++) {
                mixed[2 * vector] = _mm_unpacklo_epi16(keys[vector], keys[vector + vectors / 2]);
                mixed[2 * vector + 1] = _mm_unpackhi_epi16(keys[vector], keys[vector + vectors / 2]);
            }
            for (int vector = 0; vector < vectors; vector++) keys[vector] = mixed[vector];
        }
        for (int vector = 0; vector < vectors; vector++) {
            __m128i numbers = keys[vector] & _mm_set1_epi16(31);
            _mm_storel_epi64((__m128i *)(slot + 8 * vector), _mm_packus_epi16(numbers, numbers));
            _mm_storeu_si128((__m128i *)slot_square + vector, zwar_squares_of(numbers, squares, vectors));
        }
    }
    #else
    ZWAR_INLINE void zwar_order_slots(
        ZwarRanking by, int length, const int16_t *at, uint8_t *slot, int16_t *slot_square
    ) {
        int16_t squares[32], keys[32];
        for (int target = 0; target < length; target++) {
            int square = squares[target] = by.figures >> target & 1 ? at[target] : 0, y = square >> 6;
            int wide = abs((square & 63) - by.x), high = abs(y - by.y);
            int distance = (wide > high ? wide : high) + (y < by.top || y >= by.top + by.height) * ZWAR_ELSEWHERE;
            keys[target] = (~by.figures >> target & 1) * ZWAR_NO_FIGURE
                | (~by.offered >> target & 1) * ZWAR_NOT_OFFERED | distance << 5 | target;
        }
        for (int target = 0; target < length; target++) {
            int16_t place = 0;
            for (int other = 0; other < length; other++) place += keys[other] < keys[target];
            slot[place] = target, slot_square[place] = squares[target];
        }
    }
    #endif
    """
    ctypedef struct Ranking "ZwarRanking":
        uint32_t figures, offered  # sets of targets
        int x, y  # the column and row of the focus
        int top, height  # the rows of its floor

    # For the first `length` targets, 16 or 32, which stand `at` these squares. Those that are no figure come last,
    # with square 0.
    void order_slots "zwar_order_slots"(Ranking by, int length, const int16_t* at, byte* slot, int16_t* slot_square)
