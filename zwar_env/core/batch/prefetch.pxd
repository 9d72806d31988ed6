# Hints that change speed and nothing else.

cdef extern from * nogil:
    """
    #include <string.h>
    /* Hiding the size gets the C library's memset, which beats the compiler's for more than a few words. */
    static inline void zwar_wipe(void *start, size_t size) { __asm__("" : "+r"(size)); memset(start, 0, size); }
    """
    void wipe "zwar_wipe"(void* start, size_t size)
    void prefetch "__builtin_prefetch"(const void* address)


cdef inline void prefetch_bytes(const void* start, size_t length) noexcept nogil:
    cdef size_t line
    for line in range((length + 63) // 64):
        prefetch(<const char*>start + 64 * line)
