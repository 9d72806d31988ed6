# Hints that change speed and nothing else.

cdef extern from * nogil:
    """
    #include <string.h>
    /* Hiding the size gets the C library's memset, which beats the compiler's for more than a few words. */
    static inline void zwar_wipe(void *start, size_t size) { __asm__("" : "+r"(size)); memset(start, 0, size); }
    """
    void wipe "zwar_wipe"(void* start, size_t size)
    void prefetch "__builtin_prefetch"(const void* address)

cdef enum:
    LINE = 64  # bytes of a cache line


cdef inline void* line_from(const void* address) noexcept nogil:
    """The first address from this one on that starts a cache line."""
    return <void*>((<size_t>address + LINE - 1) // LINE * LINE)


cdef inline void prefetch_bytes(const void* start, size_t length) noexcept nogil:
    cdef size_t line
    for line in range((length + LINE - 1) // LINE):
        prefetch(<const char*>start + LINE * line)
