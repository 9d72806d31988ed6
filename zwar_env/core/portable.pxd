# All that differs between C compilers. Threads, which differ between systems, are in batch/threads.pxd.
#
# With GCC and Clang ZWAR_GNU is 1, and hot loops use their vectors. MSVC gets plain C with the same results, and so
# does any compiler with -DZWAR_PLAIN, by which `make check-portable` tests that C. A module whose C text uses these
# macros must cimport from here first.

from libc.stdint cimport uint64_t

cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <string.h>

    #if defined(__GNUC__) && !defined(ZWAR_PLAIN)
    #define ZWAR_GNU 1
    #define ZWAR_INLINE static inline __attribute__((always_inline))
    #define ZWAR_UNUSED __attribute__((unused))
    #define zwar_prefetch __builtin_prefetch
    /* Hiding the size gets the C library's memset, which beats the compiler's for more than a few words. */
    static inline void zwar_wipe(void *start, size_t size) { __asm__("" : "+r"(size)); memset(start, 0, size); }
    #else
    #define ZWAR_GNU 0
    #define ZWAR_INLINE static inline
    #define ZWAR_UNUSED
    #define zwar_prefetch(address) ((void)(address))
    #define zwar_wipe(start, size) memset(start, 0, size)
    #endif

    #if ZWAR_GNU && defined(__SSE4_1__)
    #define ZWAR_SSE 1
    #include <smmintrin.h>
    #else
    #define ZWAR_SSE 0
    #endif

    /* Windows has no __builtin_cpu_supports without GCC's own library. */
    #if ZWAR_SSE && defined(__x86_64__) && !defined(_WIN32)
    #define ZWAR_MAY_HAVE_AVX2 1
    #define ZWAR_HAS_AVX2 __builtin_cpu_supports("avx2")
    #else
    #define ZWAR_MAY_HAVE_AVX2 0
    #define ZWAR_HAS_AVX2 0
    #endif

    #if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    #define ZWAR_BIG_ENDIAN 1
    #else
    #define ZWAR_BIG_ENDIAN 0
    #endif

    #if defined(_WIN32) && !ZWAR_GNU
    #include <intrin.h>
    #include <stdlib.h>
    static inline int zwar_lowest(uint64_t bits) { unsigned long at; _BitScanForward64(&at, bits); return (int)at; }
    #ifdef _M_ARM64
    #define zwar_count(bits) ((int)_CountOneBits64(bits))
    #define zwar_relax __yield
    #else
    #define zwar_count(bits) ((int)__popcnt64(bits))
    #define zwar_relax _mm_pause
    #endif
    #define zwar_swap_bytes _byteswap_uint64
    #define zwar_atomic_load(at) _InterlockedOr((volatile long *)(at), 0)
    #define zwar_atomic_add(at, amount) _InterlockedExchangeAdd((volatile long *)(at), amount)
    #define zwar_atomic_next(at) ((uint64_t)_InterlockedIncrement64((volatile long long *)(at)))
    #define zwar_publish(at, pointer) ((void)_InterlockedExchangePointer((void *volatile *)(at), pointer))
    #else
    #define zwar_lowest __builtin_ctzll
    #define zwar_count __builtin_popcountll
    #if defined(__x86_64__)
    #define zwar_relax __builtin_ia32_pause
    #elif defined(__aarch64__)
    #define zwar_relax() __asm__ volatile("isb")
    #else
    #define zwar_relax() ((void)0)
    #endif
    #define zwar_swap_bytes __builtin_bswap64
    #define zwar_atomic_load(at) __atomic_load_n(at, __ATOMIC_ACQUIRE)
    #define zwar_atomic_add(at, amount) __atomic_fetch_add(at, amount, __ATOMIC_ACQ_REL)
    #define zwar_atomic_next(at) __atomic_add_fetch(at, 1, __ATOMIC_RELAXED)
    #define zwar_publish(at, pointer) __atomic_store_n(at, pointer, __ATOMIC_RELEASE)
    #endif
    """
    const bint HAS_AVX2 "ZWAR_HAS_AVX2"
    const bint BIG_ENDIAN "ZWAR_BIG_ENDIAN"

    void wipe "zwar_wipe"(void* start, size_t size)
    void prefetch "zwar_prefetch"(const void* address)
    int lowest "zwar_lowest"(uint64_t bits)  # undefined for the empty set
    int count "zwar_count"(uint64_t bits)
    uint64_t swap_bytes "zwar_swap_bytes"(uint64_t word)

    void relax "zwar_relax"()  # in a loop that waits for another thread
    int atomic_load "zwar_atomic_load"(int* at)
    int atomic_add "zwar_atomic_add"(int* at, int amount)  # returns the value before
    uint64_t atomic_next "zwar_atomic_next"(uint64_t* at)  # adds one, and returns the sum
    void publish "zwar_publish"(void** at, void* pointer)  # after all that was written before
