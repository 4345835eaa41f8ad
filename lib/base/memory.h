/* Allocation with overflow checks. Everything is released with free(), and a count of 0 is valid.
 */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum {
    CACHE_LINE = 64,
    /* A prefetcher runs on this far past an array, and takes another thread's lines from it. */
    THREAD_GAP = 4096,
};

/* A zeroed array, or NULL. */
void *pbnni_array(uint64_t count, size_t size);

/* A zeroed array that starts on a cache line and is padded to a whole one, or NULL. */
void *pbnni_aligned(uint64_t count, size_t size);

/* A copy of an array, or NULL. */
void *pbnni_clone(const void *source, size_t count, size_t size);

/* A terminated copy of `length` bytes, or NULL. */
char *pbnni_clone_text(const char *text, size_t length);

/* `array` is the address of a pointer. Grows geometrically; on failure nothing changes. */
bool pbnni_reserve(void *array, size_t *capacity, size_t needed, size_t size);

#define RESERVE(array, capacity, needed)                                                           \
    ((needed) <= (capacity) || pbnni_reserve(&(array), &(capacity), needed, sizeof *(array)))

/* The 64-bit words that hold `bits` bits. */
static inline size_t pbnni_words(size_t bits)
{
    return bits / 64 + (bits % 64 != 0);
}

/* The lowest `bits` bits set, for 0 to 64. */
static inline uint64_t pbnni_low_mask(size_t bits)
{
    return bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
}

static inline bool pbnni_bit(const uint64_t *words, uint64_t index)
{
    return (words[index / 64] >> (index % 64)) & 1;
}

static inline void pbnni_set_bit(uint64_t *words, uint64_t index)
{
    words[index / 64] |= UINT64_C(1) << (index % 64);
}

#endif
