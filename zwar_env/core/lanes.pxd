# Eight 16-bit numbers side by side. The plain C defines each result, and serves processors without SSE4.1.

from libc.stdint cimport int16_t, uint16_t

cimport zwar_env.core.portable  # for its macros

cdef extern from * nogil:
    """
    #include <stdint.h>
    #if ZWAR_SSE
    typedef __m128i zwar_lanes;
    #define zwar_lanes_of(values) _mm_loadu_si128((const __m128i *)(values))
    #define zwar_put_lanes(values, lanes) _mm_storeu_si128((__m128i *)(values), lanes)
    #define zwar_every_lane(value) _mm_set1_epi16(value)
    #define zwar_lanes_apart(one, other) _mm_abs_epi16(_mm_sub_epi16(one, other))
    #define zwar_larger_lanes _mm_max_epi16
    #define zwar_smaller_lanes _mm_min_epi16
    #define zwar_count_below(counts, lanes, limits) _mm_sub_epi16(counts, _mm_cmplt_epi16(lanes, limits))
    static inline zwar_lanes zwar_lanes_around(const uint16_t *here) {
        __m128i upper = _mm_unpacklo_epi64(
            _mm_loadl_epi64((const __m128i *)(here - 65)), _mm_loadl_epi64((const __m128i *)(here - 1)));
        return _mm_or_si128(
            _mm_shuffle_epi8(upper, _mm_setr_epi8(2, 3, 12, 13, -1, -1, 8, 9, 4, 5, -1, -1, -1, -1, 0, 1)),
            _mm_shuffle_epi8(_mm_loadl_epi64((const __m128i *)(here + 62)),
                             _mm_setr_epi8(-1, -1, -1, -1, 4, 5, -1, -1, -1, -1, 6, 7, 2, 3, -1, -1)));
    }
    static inline int zwar_lanes_above(zwar_lanes a, zwar_lanes b) {
        __m128i others = _mm_cmpeq_epi16(_mm_subs_epu16(a, b), _mm_setzero_si128());
        return ~_mm_movemask_epi8(_mm_packs_epi16(others, others)) & 0xFF;
    }
    #else
    #include <stdlib.h>
    #include <string.h>
    typedef struct { int16_t at[8]; } zwar_lanes;
    #define ZWAR_BY_LANE(value) zwar_lanes made; for (int i = 0; i < 8; i++) made.at[i] = (value); return made;
    static inline zwar_lanes zwar_lanes_of(const int16_t *values) { ZWAR_BY_LANE(values[i]) }
    static inline void zwar_put_lanes(int16_t *values, zwar_lanes lanes) { memcpy(values, &lanes, sizeof lanes); }
    static inline zwar_lanes zwar_every_lane(int value) { ZWAR_BY_LANE(value) }
    static inline zwar_lanes zwar_lanes_apart(zwar_lanes a, zwar_lanes b) { ZWAR_BY_LANE(abs(a.at[i] - b.at[i])) }
    static inline zwar_lanes zwar_larger_lanes(zwar_lanes a, zwar_lanes b) {
        ZWAR_BY_LANE(a.at[i] > b.at[i] ? a.at[i] : b.at[i])
    }
    static inline zwar_lanes zwar_smaller_lanes(zwar_lanes a, zwar_lanes b) {
        ZWAR_BY_LANE(a.at[i] < b.at[i] ? a.at[i] : b.at[i])
    }
    static inline zwar_lanes zwar_count_below(zwar_lanes counts, zwar_lanes a, zwar_lanes limits) {
        ZWAR_BY_LANE(counts.at[i] + (a.at[i] < limits.at[i]))
    }
    static inline zwar_lanes zwar_lanes_around(const uint16_t *here) {
        static const int offsets[8] = {-64, 1, 64, -1, -63, 65, 63, -65};
        ZWAR_BY_LANE(here[offsets[i]])
    }
    static inline int zwar_lanes_above(zwar_lanes a, zwar_lanes b) {
        int found = 0;
        for (int i = 0; i < 8; i++) found |= ((uint16_t)a.at[i] > (uint16_t)b.at[i]) << i;
        return found;
    }
    #endif
    """
    ctypedef struct Lanes "zwar_lanes":
        pass
    Lanes lanes_of "zwar_lanes_of"(const int16_t* values)
    void put_lanes "zwar_put_lanes"(int16_t* values, Lanes lanes)
    Lanes every_lane "zwar_every_lane"(int value)
    Lanes lanes_apart "zwar_lanes_apart"(Lanes one, Lanes other)
    Lanes larger_lanes "zwar_larger_lanes"(Lanes one, Lanes other)
    Lanes smaller_lanes "zwar_smaller_lanes"(Lanes one, Lanes other)
    Lanes count_below "zwar_count_below"(Lanes counts, Lanes lanes, Lanes limits)  # one more where it is below
    Lanes lanes_around "zwar_lanes_around"(const uint16_t* here)  # a square's neighbours in a field, by direction
    int lanes_above "zwar_lanes_above"(Lanes one, Lanes other)  # as bits; the numbers count as unsigned


cdef inline Lanes spans_from(Lanes columns, Lanes rows, int x, int y) noexcept nogil:
    """The larger offset from a square to each of eight."""
    return larger_lanes(lanes_apart(columns, every_lane(x)), lanes_apart(rows, every_lane(y)))
