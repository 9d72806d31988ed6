"""`checksums.digest` without Python, for the levels that are made inside a step."""

from libc.stdint cimport uint8_t
from libc.stdio cimport snprintf
from libc.string cimport memcpy, memset

cdef enum:
    BLOCK = 128

from .portable cimport BIG_ENDIAN, swap_bytes

cdef extern from * nogil:
    """
    static const uint64_t BLAKE_START[8] = {
        0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
        0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179};
    /* By round, the order of a block's words, a hexadecimal digit to each. */
    static const uint64_t BLAKE_ORDER[12] = {
        0x0123456789ABCDEF, 0xEA489FD61C02B753, 0xB8C052FDAE367194, 0x7931DCBE265A40F8,
        0x905724AFE1BC683D, 0x2C6A0B834D75FE19, 0xC51FED4A0763928B, 0xDB7EC13950F4862A,
        0x6FE9B308C2D714A5, 0xA2847615FB9E3CD0, 0x0123456789ABCDEF, 0xEA489FD61C02B753};
    """
    const uint64_t START "BLAKE_START"[8]
    const uint64_t ORDER "BLAKE_ORDER"[12]


cdef inline uint64_t _rotated(uint64_t word, int places) noexcept nogil:
    return word >> places | word << (64 - places)


cdef inline void _mix(uint64_t* v, int a, int b, int c, int d, const uint64_t* words, uint8_t pair) noexcept nogil:
    v[a] = v[a] + words[pair >> 4] + v[b]
    v[d] = _rotated(v[d] ^ v[a], 32)
    v[c] += v[d]
    v[b] = _rotated(v[b] ^ v[c], 24)
    v[a] = v[a] + words[pair & 15] + v[b]
    v[d] = _rotated(v[d] ^ v[a], 16)
    v[c] += v[d]
    v[b] = _rotated(v[b] ^ v[c], 63)


cdef void _compress(uint64_t* state, const char* block, size_t size, size_t so_far, bint last) noexcept nogil:
    cdef uint64_t words[16]
    cdef uint64_t v[16]
    cdef uint64_t order
    cdef int index
    if size == BLOCK:
        memcpy(words, block, BLOCK)
    else:
        memset(words, 0, BLOCK)
        memcpy(words, block, size)
    for index in range(16):
        words[index] = swap_bytes(words[index]) if BIG_ENDIAN else words[index]
    for index in range(8):
        v[index], v[8 + index] = state[index], START[index]
    v[12] ^= so_far
    v[14] ^= -<uint64_t>last
    for index in range(12):
        order = ORDER[index]
        _mix(v, 0, 4, 8, 12, words, order >> 56)
        _mix(v, 1, 5, 9, 13, words, order >> 48)
        _mix(v, 2, 6, 10, 14, words, order >> 40)
        _mix(v, 3, 7, 11, 15, words, order >> 32)
        _mix(v, 0, 5, 10, 15, words, order >> 24)
        _mix(v, 1, 6, 11, 12, words, order >> 16)
        _mix(v, 2, 7, 8, 13, words, order >> 8)
        _mix(v, 3, 4, 9, 14, words, order)
    for index in range(8):
        state[index] ^= v[index] ^ v[8 + index]


cdef uint64_t digest_text(const char* text, size_t length) noexcept nogil:
    cdef uint64_t state[8]
    cdef size_t done = 0
    memcpy(state, START, sizeof(state))
    state[0] ^= 0x01010008  # no key, and 8 bytes of output
    while length - done > BLOCK:
        _compress(state, text + done, BLOCK, done + BLOCK, False)
        done += BLOCK
    _compress(state, text + done, length - done, length, True)
    return swap_bytes(state[0])


cdef uint64_t digest_number(const char* word, uint64_t number) noexcept nogil:
    cdef char text[64]
    return digest_text(text, snprintf(text, sizeof(text), "%.32s/%llu", word, <unsigned long long>number))


def digest_bytes(bytes text not None):
    return digest_text(text, len(text))
