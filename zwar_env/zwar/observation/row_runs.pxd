# Rows of the slots and of the kit, sixteen at a time. SSE4.1 turns sixteen records of eight bytes into a vector for
# each field, and back. The plain C at the end defines the results, and serves other processors.

from libc.stdint cimport uint32_t, uint8_t

from .slot_places cimport Places

cimport zwar_env.core.portable  # for its macros

cdef extern from * nogil:
    """
    #include <stdint.h>

    /* The bytes of an Infected after its square, of a Card and of a SlotRow. */
    enum { ZWAR_BREED, ZWAR_FACING, ZWAR_PRONE, ZWAR_WOUNDS, ZWAR_VICTIM, ZWAR_HOLDER, ZWAR_CONTROLLER, ZWAR_PROVOKED };
    enum { ZWAR_CARD_HOLDER = 2, ZWAR_KIND, ZWAR_ROUNDS, ZWAR_PERSONAL, ZWAR_USED, ZWAR_FIRED };
    enum { ZWAR_FIGURE, ZWAR_PLACE, ZWAR_POSE = 6, ZWAR_KILLS, ZWAR_BONDS, ZWAR_MARKS };
    enum { ZWAR_UNIT_SIZE = 10, ZWAR_BREED_SIZE = 8, ZWAR_SLOT_SIZE = 15, ZWAR_POSE_PRONE = 5 };

    typedef struct { const uint8_t *breeds, *targets, *kill_points; uint32_t unaware; int slots; } ZwarCrowd;

    #if ZWAR_SSE
    #include <string.h>

    #define ZWAR_LOAD(bytes) _mm_loadu_si128((const __m128i *)(bytes))
    #define ZWAR_BYTES _mm_set1_epi8

    /* Transpose eight by eight numbers of 16 bits. */
    ZWAR_INLINE void zwar_transpose(__m128i *v) {
        for (int round = 0; round < 3; round++) {
            __m128i mixed[8];
            for (int i = 0; i < 4; i++) {
                mixed[2 * i] = _mm_unpacklo_epi16(v[i], v[i + 4]);
                mixed[2 * i + 1] = _mm_unpackhi_epi16(v[i], v[i + 4]);
            }
            for (int i = 0; i < 8; i++) v[i] = mixed[i];
        }
    }

    static inline __m128i zwar_first_lanes(int length) {
        return _mm_cmpgt_epi8(ZWAR_BYTES(length), _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    }

    static inline uint32_t zwar_slot_run(const ZwarCrowd *by, const ZwarPlaces *places, int first, uint8_t *rows) {
        const __m128i zero = _mm_setzero_si128(), one = ZWAR_BYTES(1);
        const uint8_t *points = by->kill_points, *targets = by->targets + first;
        __m128i unit[8], row[8], target = ZWAR_LOAD(targets), filled = zwar_first_lanes(by->slots - first);
        #define ZWAR_UNIT(slot) _mm_loadl_epi64((const __m128i *)(by->breeds + (targets[slot] & 31L) * ZWAR_UNIT_SIZE))
        for (int pair = 0; pair < 8; pair++)
            unit[pair] = _mm_unpacklo_epi8(ZWAR_UNIT(2 * pair), ZWAR_UNIT(2 * pair + 1));
        zwar_transpose(unit);
        __m128i infected = filled & _mm_cmpgt_epi8(ZWAR_BYTES(ZWAR_FIRST_NOT_INFECTED), target);
        __m128i upright = _mm_cmpeq_epi8(unit[ZWAR_PRONE], zero);
        __m128i plain = _mm_cmpeq_epi8(unit[ZWAR_VICTIM] & unit[ZWAR_HOLDER] & unit[ZWAR_CONTROLLER], ZWAR_BYTES(-1));
        __m128i kill_points = _mm_setr_epi8(
            points[0], points[ZWAR_BREED_SIZE], points[2 * ZWAR_BREED_SIZE], points[3 * ZWAR_BREED_SIZE],
            points[4 * ZWAR_BREED_SIZE], points[5 * ZWAR_BREED_SIZE], 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        __m128i unaware = _mm_shuffle_epi8(_mm_set1_epi32(by->unaware), _mm_srli_epi16(target, 3) & ZWAR_BYTES(3))
            & _mm_shuffle_epi8(_mm_set1_epi64x(0x8040201008040201ULL), target);
        __m128i bonds = unit[ZWAR_PROVOKED] & infected, marks = _mm_min_epu8(unaware, one) & upright & infected;
        row[ZWAR_FIGURE] = _mm_add_epi8(unit[ZWAR_BREED], one) & infected;
        for (int column = 0; column < 5; column++)
            row[ZWAR_PLACE + column] = ZWAR_LOAD(places->column[column] + first) & filled;
        row[ZWAR_POSE] = infected & _mm_max_epu8(
            _mm_add_epi8(unit[ZWAR_FACING], one), _mm_andnot_si128(upright, ZWAR_BYTES(ZWAR_POSE_PRONE)));
        row[ZWAR_KILLS] = infected & _mm_sub_epi8(
            _mm_shuffle_epi8(kill_points, unit[ZWAR_BREED]), _mm_add_epi8(unit[ZWAR_WOUNDS], one));
        zwar_transpose(row);
        uint16_t ends[16];
        _mm_storeu_si128((__m128i *)ends, _mm_unpacklo_epi8(bonds, marks));
        _mm_storeu_si128((__m128i *)ends + 1, _mm_unpackhi_epi8(bonds, marks));
        rows += first * ZWAR_SLOT_SIZE;
        for (int pair = 0; pair < 8; pair++, rows += 2 * ZWAR_SLOT_SIZE) {
            __m128i two = _mm_shuffle_epi8(
                row[pair], _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15));
            memcpy(rows, &two, 8), memcpy(rows + ZWAR_SLOT_SIZE, (const char *)&two + 8, 8);
            memcpy(rows + ZWAR_BONDS, ends + 2 * pair, 2);
            memcpy(rows + ZWAR_SLOT_SIZE + ZWAR_BONDS, ends + 2 * pair + 1, 2);
        }
        return (uint32_t)_mm_movemask_epi8(_mm_andnot_si128(plain & infected, filled)) << first;
    }

    static inline uint32_t zwar_kit_run(
        const uint8_t *cards, int length, int lying, const uint8_t *holders, uint8_t *rows
    ) {
        __m128i card[8], present = zwar_first_lanes(length), zero = _mm_setzero_si128();
        int32_t by_holder;
        for (int pair = 0; pair < 8; pair++)
            card[pair] = _mm_shuffle_epi8(
                ZWAR_LOAD(cards + 16 * pair), _mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
        zwar_transpose(card);
        memcpy(&by_holder, holders, 4);
        __m128i holder = card[ZWAR_CARD_HOLDER], held = present & _mm_cmpgt_epi8(holder, ZWAR_BYTES(-1));
        __m128i kind = _mm_add_epi8(card[ZWAR_KIND], ZWAR_BYTES(1)) & held;
        __m128i rounds = _mm_min_epu8(card[ZWAR_ROUNDS], ZWAR_BYTES(127)) & held;
        __m128i marks = held & (card[ZWAR_USED] | _mm_add_epi8(card[ZWAR_FIRED], card[ZWAR_FIRED])
                                | _mm_shuffle_epi8(_mm_cvtsi32_si128(by_holder), holder));
        for (int half = 0; half < 2; half++) {
            __m128i start = half ? _mm_unpackhi_epi8(kind, marks) : _mm_unpacklo_epi8(kind, marks);
            __m128i end = half ? _mm_unpackhi_epi8(rounds, zero) : _mm_unpacklo_epi8(rounds, zero);
            __m128i fours[2] = {_mm_unpacklo_epi16(start, end), _mm_unpackhi_epi16(start, end)};
            for (int four = 0; four < 2; four++)
                _mm_storeu_si128((__m128i *)(rows + 24 * half + 12 * four), _mm_shuffle_epi8(
                    fours[four], _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 3, 3, 3)));
        }
        return _mm_movemask_epi8(present & _mm_cmpeq_epi8(holder, ZWAR_BYTES(lying)));
    }
    #else
    static inline uint32_t zwar_slot_run(const ZwarCrowd *by, const ZwarPlaces *places, int first, uint8_t *rows) {
        uint32_t odd = 0;
        for (int slot = first; slot < first + 16 && slot < by->slots; slot++) {
            uint8_t target = by->targets[slot], *row = rows + slot * ZWAR_SLOT_SIZE;
            const uint8_t *unit = by->breeds + target * ZWAR_UNIT_SIZE;
            int infected = target < ZWAR_FIRST_NOT_INFECTED;
            for (int column = 0; column < 5; column++) row[ZWAR_PLACE + column] = places->column[column][slot];
            if (!infected || (unit[ZWAR_VICTIM] & unit[ZWAR_HOLDER] & unit[ZWAR_CONTROLLER]) != 255) odd |= 1u << slot;
            if (!infected) continue;
            row[ZWAR_FIGURE] = 1 + unit[ZWAR_BREED];
            row[ZWAR_POSE] = unit[ZWAR_PRONE] ? ZWAR_POSE_PRONE : 1 + unit[ZWAR_FACING];
            row[ZWAR_KILLS] = by->kill_points[unit[ZWAR_BREED] * ZWAR_BREED_SIZE] - unit[ZWAR_WOUNDS] - 1;
            row[ZWAR_BONDS] = unit[ZWAR_PROVOKED];
            row[ZWAR_MARKS] = (by->unaware >> target & 1) && !unit[ZWAR_PRONE];
        }
        return odd;
    }

    static inline uint32_t zwar_kit_run(
        const uint8_t *cards, int length, int lying, const uint8_t *holders, uint8_t *rows
    ) {
        uint32_t found = 0;
        for (int index = 0; index < 16 && index < length; index++, cards += 8, rows += 3) {
            int holder = (int8_t)cards[ZWAR_CARD_HOLDER];
            found |= (holder == lying) << index;
            if (holder < 0) continue;
            rows[0] = 1 + cards[ZWAR_KIND];
            rows[1] = cards[ZWAR_USED] | cards[ZWAR_FIRED] << 1 | holders[holder];
            rows[2] = cards[ZWAR_ROUNDS] < 127 ? cards[ZWAR_ROUNDS] : 127;
        }
        return found;
    }
    #endif
    """
    ctypedef struct Crowd "ZwarCrowd":
        const uint8_t* breeds  # the first infected's; an Agent's or a charge's is read too, and ignored
        const uint8_t* targets  # by slot
        const uint8_t* kill_points  # the first breed's
        uint32_t unaware
        int slots

    # Write the zeroed rows from slot `first` on, as if each infected were on a square of its own and nobody's.
    # Returns the slots of which that is untrue, and those of other targets, which get only their places.
    uint32_t write_slot_run "zwar_slot_run"(const Crowd* by, const Places* places, int first, uint8_t* rows)

    # Write the zeroed rows of those that are held among the first `length` cards, with `holders` as each hero's mark.
    # It may zero four bytes beyond the rows. Returns the cards whose holder is `lying`.
    uint32_t write_kit_run "zwar_kit_run"(
        const uint8_t* cards, int length, int lying, const uint8_t* holders, uint8_t* rows)

cdef enum:
    RUN = 16
