# `checksums.digest` without Python: BLAKE2b (RFC 7693) of 8 bytes, read as a big-endian number.

from libc.stdint cimport uint64_t

cdef uint64_t digest_text(const char* text, size_t length) noexcept nogil
cdef uint64_t digest_number(const char* word, uint64_t number) noexcept nogil  # of a word of at most 32 letters
