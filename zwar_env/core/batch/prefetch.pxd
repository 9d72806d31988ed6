# Hints that change speed and nothing else.

from ..portable cimport prefetch

cdef enum:
    LINE = 64  # bytes of a cache line


cdef inline void* line_from(const void* address) noexcept nogil:
    """The first address from this one on that starts a cache line."""
    return <void*>((<size_t>address + LINE - 1) // LINE * LINE)


cdef inline void prefetch_bytes(const void* start, size_t length) noexcept nogil:
    cdef size_t line
    for line in range((length + LINE - 1) // LINE):
        prefetch(<const char*>start + LINE * line)
