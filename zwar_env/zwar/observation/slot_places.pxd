# Where the slots lie from the focus, and how near they are to the heroes and to each step. It runs at every
# decision, so it is written for SSE4.1. The plain C at the end defines the result, and serves other processors.

from libc.stdint cimport int16_t, int8_t

cimport zwar_env.core.portable  # for its macros

cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <stdlib.h>

    enum { ZWAR_ACROSS = 64, ZWAR_FIRST_NOT_INFECTED = 28 };

    typedef struct { int x, y, floor, height, heroes; int8_t hero[4][4]; } ZwarOutlook;
    typedef struct { int8_t column[5][32], nearest[16]; } ZwarPlaces;

    #if ZWAR_SSE
    static inline __m128i zwar_apart(__m128i values, int other) {
        return _mm_abs_epi8(_mm_sub_epi8(values, _mm_set1_epi8(other)));
    }

    /* Of two vectors, each the lesser of its halves, interleaved by `unpack`. */
    #define ZWAR_FOLD(unpack, a, b) _mm_min_epu8(_mm_unpacklo_##unpack(a, b), _mm_unpackhi_##unpack(a, b))

    static inline void zwar_place_slots(
        const ZwarOutlook *by, int slots, const uint8_t *targets, const int16_t *squares, ZwarPlaces *out
    ) {
        const __m128i across = _mm_set1_epi8(ZWAR_ACROSS), zero = _mm_setzero_si128();
        const __m128i height = _mm_set1_epi8(by->height);
        __m128i nearest = across;
        for (int first = 0; first < slots; first += 16) {
            __m128i low = _mm_loadu_si128((const __m128i *)(squares + first));
            __m128i high = _mm_loadu_si128((const __m128i *)(squares + first + 8));
            __m128i dx = _mm_packus_epi16(low & _mm_set1_epi16(63), high & _mm_set1_epi16(63));
            __m128i dy = _mm_packus_epi16(_mm_srli_epi16(low, 6), _mm_srli_epi16(high, 6));
            __m128i floors = _mm_set1_epi8(-by->floor), heroes = across;
            for (int floor = 1; floor < 4; floor++) {
                __m128i above = _mm_cmpgt_epi8(dy, _mm_set1_epi8(by->height - 1));
                dy = _mm_sub_epi8(dy, above & height), floors = _mm_sub_epi8(floors, above);
            }
            dx = _mm_sub_epi8(dx, _mm_set1_epi8(by->x)), dy = _mm_sub_epi8(dy, _mm_set1_epi8(by->y));
            __m128i x = _mm_abs_epi8(dx), y = _mm_abs_epi8(dy);
            __m128i distance = _mm_blendv_epi8(across, _mm_max_epu8(x, y), _mm_cmpeq_epi8(floors, zero));
            for (int hero = 0; hero < by->heroes; hero++) {
                const int8_t *at = by->hero[hero];
                __m128i span = _mm_max_epu8(zwar_apart(dx, at[0]), zwar_apart(dy, at[1]));
                __m128i level = _mm_cmpeq_epi8(floors, _mm_set1_epi8(at[2]));
                heroes = _mm_min_epu8(heroes, span | _mm_andnot_si128(level, across));
            }
            __m128i columns[5] = {dx, dy, floors, distance, heroes};
            for (int column = 0; column < 5; column++)
                _mm_storeu_si128((__m128i *)(out->column[column] + first), columns[column]);

            __m128i numbers = _mm_setr_epi8(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
            __m128i ignored = across & (
                distance | _mm_cmpeq_epi8(_mm_min_epu8(distance, heroes), zero)
                | _mm_cmpgt_epi8(numbers, _mm_set1_epi8(slots - first))
                | _mm_cmpgt_epi8(
                    _mm_loadu_si128((const __m128i *)(targets + first)), _mm_set1_epi8(ZWAR_FIRST_NOT_INFECTED - 1)));
            __m128i north = zwar_apart(dy, -1) | ignored, south = zwar_apart(dy, 1) | ignored;
            __m128i east = zwar_apart(dx, 1), west = zwar_apart(dx, -1);
            y |= ignored;
            __m128i sides = ZWAR_FOLD(epi16, ZWAR_FOLD(epi8, _mm_max_epu8(x, north), _mm_max_epu8(east, y)),
                                      ZWAR_FOLD(epi8, _mm_max_epu8(x, south), _mm_max_epu8(west, y)));
            __m128i corners = ZWAR_FOLD(epi16, ZWAR_FOLD(epi8, _mm_max_epu8(east, north), _mm_max_epu8(east, south)),
                                        ZWAR_FOLD(epi8, _mm_max_epu8(west, south), _mm_max_epu8(west, north)));
            nearest = _mm_min_epu8(nearest, ZWAR_FOLD(epi32, sides, corners));
        }
        _mm_storeu_si128((__m128i *)out->nearest, _mm_min_epu8(nearest, _mm_srli_si128(nearest, 8)));
    }
    #else
    static inline int zwar_span(int dx, int dy, int floors) {
        return floors ? ZWAR_ACROSS : abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    }

    static inline void zwar_place_slots(
        const ZwarOutlook *by, int slots, const uint8_t *targets, const int16_t *squares, ZwarPlaces *out
    ) {
        static const int east[8] = {0, 1, 0, -1, 1, 1, -1, -1}, south[8] = {-1, 0, 1, 0, -1, 1, 1, -1};
        for (int way = 0; way < 8; way++) out->nearest[way] = ZWAR_ACROSS;
        for (int slot = 0; slot < slots; slot++) {
            int y = squares[slot] >> 6, dx = (squares[slot] & 63) - by->x, dy = y % by->height - by->y;
            int floors = y / by->height - by->floor, distance = zwar_span(dx, dy, floors), heroes = ZWAR_ACROSS;
            for (int hero = 0; hero < by->heroes; hero++) {
                int span = zwar_span(dx - by->hero[hero][0], dy - by->hero[hero][1], floors - by->hero[hero][2]);
                heroes = span < heroes ? span : heroes;
            }
            int columns[5] = {dx, dy, floors, distance, heroes};
            for (int column = 0; column < 5; column++) out->column[column][slot] = columns[column];
            for (int way = 0; way < 8 && distance && heroes && targets[slot] < ZWAR_FIRST_NOT_INFECTED; way++) {
                int span = zwar_span(dx - east[way], dy - south[way], floors);
                out->nearest[way] = span < out->nearest[way] ? span : out->nearest[way];
            }
        }
    }
    #endif
    """
    ctypedef struct Outlook "ZwarOutlook":
        int x, y, floor  # of the focus; `y` counts from the top of its floor
        int height, heroes
        int8_t hero[4][4]  # dx, dy and floors away, of each one in play

    ctypedef struct Places "ZwarPlaces":
        int8_t column[5][32]  # dx, dy, floors away, distance and distance from the nearest hero, by slot
        int8_t nearest[16]  # by direction, from the step to an infected that is on neither the focus nor a hero; or 64

    void place_slots "zwar_place_slots"(
        const Outlook* by, int slots, const void* targets, const int16_t* squares, Places* out)
