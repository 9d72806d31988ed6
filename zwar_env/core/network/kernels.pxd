# The arithmetic of a network. Each lane adds in the same order whatever the vectors' size, and nothing is fused,
# so that every processor gives the same bits. A width is a multiple of 8.

from libc.stdint cimport int32_t, int8_t, uint64_t

cimport zwar_env.core.portable  # for its macros

cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <string.h>

    /* A body is compiled twice where the processor may have AVX2. */
    #if ZWAR_MAY_HAVE_AVX2
    #define ZWAR_KERNEL(type, name, parameters, arguments) \\
        __attribute__((target("avx2"), unused)) static type name##_wide parameters { return name##_body arguments; } \\
        __attribute__((unused)) static type name parameters { \\
            return ZWAR_HAS_AVX2 ? name##_wide arguments : name##_body arguments; \\
        }
    #else
    #define ZWAR_KERNEL(type, name, parameters, arguments) \\
        static inline type name parameters { return name##_body arguments; }
    #endif

    #if ZWAR_GNU
    typedef float zwar_eight __attribute__((vector_size(32), aligned(4), may_alias));
    typedef int32_t zwar_eight_bits __attribute__((vector_size(32)));
    #define ZWAR_WHERE(condition, values) (zwar_eight)((zwar_eight_bits)(values) & (condition))
    #define ZWAR_EACH(vector) _Pragma("GCC unroll 8") for (int vector = 0; vector < vectors; vector++)

    /* `vectors` is a constant, so that the sums stay in registers. */
    ZWAR_INLINE void zwar_gather(
        float *sums, const float *table, size_t width, const int32_t *rows, const float *weights, int count,
        const int vectors
    ) {
        zwar_eight own[8];
        ZWAR_EACH(at) own[at] = ((zwar_eight *)sums)[at];
        for (int index = 0; index < (weights ? 0 : count); index++) {
            const zwar_eight *row = (const zwar_eight *)(table + rows[index] * width);
            ZWAR_EACH(at) own[at] += row[at];
        }
        for (int index = 0; index < (weights ? count : 0); index++) {
            const zwar_eight *row = (const zwar_eight *)(table + rows[index] * width);
            ZWAR_EACH(at) own[at] += weights[index] * row[at];
        }
        ZWAR_EACH(at) ((zwar_eight *)sums)[at] = own[at];
    }

    ZWAR_INLINE int zwar_add_rows_body(
        float *sums, const float *table, int width, const int32_t *rows, const float *weights, int count
    ) {
        int at = 0;
        for (; at + 64 <= width; at += 64) zwar_gather(sums + at, table + at, width, rows, weights, count, 8);
        for (; at < width; at += 8) zwar_gather(sums + at, table + at, width, rows, weights, count, 1);
        return 0;
    }
    ZWAR_KERNEL(int, zwar_add_rows,
        (float *sums, const float *table, int width, const int32_t *rows, const float *weights, int count),
        (sums, table, width, rows, weights, count))

    ZWAR_INLINE void zwar_scatter(
        const float *values, float *table, size_t width, const int32_t *rows, const float *weights, int count,
        const int vectors
    ) {
        zwar_eight own[8];
        ZWAR_EACH(at) own[at] = ((const zwar_eight *)values)[at];
        for (int index = 0; index < count; index++) {
            zwar_eight *row = (zwar_eight *)(table + rows[index] * width);
            float weight = weights ? weights[index] : 1;
            ZWAR_EACH(at) row[at] += weight * own[at];
        }
    }

    ZWAR_INLINE int zwar_add_to_rows_body(
        const float *values, float *table, int width, const int32_t *rows, const float *weights, int count
    ) {
        int at = 0;
        for (; at + 64 <= width; at += 64) zwar_scatter(values + at, table + at, width, rows, weights, count, 8);
        for (; at < width; at += 8) zwar_scatter(values + at, table + at, width, rows, weights, count, 1);
        return 0;
    }
    ZWAR_KERNEL(int, zwar_add_to_rows,
        (const float *values, float *table, int width, const int32_t *rows, const float *weights, int count),
        (values, table, width, rows, weights, count))

    ZWAR_INLINE float zwar_rectified_dot_body(const float *units, const float *vector, int width) {
        zwar_eight sums = {0};
        for (int at = 0; at < width; at += 8) {
            zwar_eight eight = *(const zwar_eight *)(units + at);
            sums += ZWAR_WHERE(eight > 0, eight) * *(const zwar_eight *)(vector + at);
        }
        return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
    }
    ZWAR_KERNEL(float, zwar_rectified_dot, (const float *units, const float *vector, int width), (units, vector, width))

    ZWAR_INLINE int zwar_rectified_dot_back_body(
        float *units, const float *vector, int width, float slope, float *to_vector
    ) {
        for (int at = 0; at < width; at += 8) {
            zwar_eight eight = *(zwar_eight *)(units + at);
            *(zwar_eight *)(to_vector + at) += ZWAR_WHERE(eight > 0, slope * eight);
            *(zwar_eight *)(units + at) = ZWAR_WHERE(eight > 0, slope * *(const zwar_eight *)(vector + at));
        }
        return 0;
    }
    ZWAR_KERNEL(int, zwar_rectified_dot_back,
        (float *units, const float *vector, int width, float slope, float *to_vector),
        (units, vector, width, slope, to_vector))

    #else
    #define ZWAR_EACH_UNIT for (int index = 0; index < count; index++) for (int at = 0; at < width; at++)

    static inline void zwar_add_rows(
        float *sums, const float *table, int width, const int32_t *rows, const float *weights, int count
    ) {
        ZWAR_EACH_UNIT sums[at] += (weights ? weights[index] : 1) * table[(size_t)rows[index] * width + at];
    }

    static inline void zwar_add_to_rows(
        const float *values, float *table, int width, const int32_t *rows, const float *weights, int count
    ) {
        ZWAR_EACH_UNIT table[(size_t)rows[index] * width + at] += (weights ? weights[index] : 1) * values[at];
    }

    static inline float zwar_rectified_dot(const float *units, const float *vector, int width) {
        float sums[8] = {0};
        for (int at = 0; at < width; at++) sums[at % 8] += (units[at] > 0 ? units[at] : 0) * vector[at];
        return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
    }

    static inline void zwar_rectified_dot_back(
        float *units, const float *vector, int width, float slope, float *to_vector
    ) {
        for (int at = 0; at < width; at++) {
            to_vector[at] += units[at] > 0 ? slope * units[at] : 0;
            units[at] = units[at] > 0 ? slope * vector[at] : 0;
        }
    }
    #endif

    #if ZWAR_SSE
    static inline uint64_t zwar_differing(const int8_t *one, const int8_t *other) {
        uint64_t same = 0;
        for (int part = 0; part < 4; part++)
            same |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(
                _mm_loadu_si128((const __m128i *)one + part), _mm_loadu_si128((const __m128i *)other + part)
            )) << 16 * part;
        return ~same;
    }
    #else
    static inline uint64_t zwar_differing(const int8_t *one, const int8_t *other) {
        uint64_t found = 0;
        for (int at = 0; at < 64; at++) found |= (uint64_t)(one[at] != other[at]) << at;
        return found;
    }
    #endif
    """
    # Add these rows of a table to `sums`, each times its weight. `weights` may be NULL.
    void add_rows "zwar_add_rows"(
        float* sums, const float* table, int width, const int32_t* rows, const float* weights, int count)
    # The reverse: add `values` to each of the rows.
    void add_to_rows "zwar_add_to_rows"(
        const float* values, float* table, int width, const int32_t* rows, const float* weights, int count)
    float rectified_dot "zwar_rectified_dot"(const float* units, const float* vector, int width)
    # Given the loss's slope by that product: add to the vector's gradient, and replace the units with theirs.
    void rectified_dot_back "zwar_rectified_dot_back"(
        float* units, const float* vector, int width, float slope, float* to_vector)
    uint64_t differing "zwar_differing"(const int8_t* one, const int8_t* other)  # which of 64 bytes
