#include "pbnn/dynamics/block_kernel.h"

#include "base/vector.h"

#include <string.h>

enum { PLANE_VECTORS = PLANE_WORDS / VECTOR_WORDS, RADIX = 8 };

/* Swaps the high `width` bits of each field of `a` with the low ones of `b`. */
ALWAYS_INLINE void exchange(vec_u64 *a, vec_u64 *b, unsigned width)
{
    const uint64_t low = UINT64_MAX / ((UINT64_C(1) << width) + 1);
#ifdef KERNEL_AVX512
    enum { FIRST_SELECTS = 0xCA };
    __m512i mask = _mm512_set1_epi64((long long)low), x = (__m512i)*a, y = (__m512i)*b;
    *a = (vec_u64)_mm512_ternarylogic_epi64(mask, x, (__m512i)((vec_u64)y << width), FIRST_SELECTS);
    *b = (vec_u64)_mm512_ternarylogic_epi64(mask, (__m512i)((vec_u64)x >> width), y, FIRST_SELECTS);
#else
    vec_u64 difference = (*a >> width ^ *b) & low;
    *a ^= difference << width;
    *b ^= difference;
#endif
}

/* Three of a 64x64 transposition's six rounds, in registers, on rows that lie `gap` apart. */
ALWAYS_INLINE void exchange_rows(vec_u64 *first, unsigned gap)
{
    vec_u64 rows[RADIX];
#pragma GCC unroll 8
    for (unsigned i = 0; i < RADIX; i++)
        rows[i] = first[i * gap * PLANE_VECTORS];
#pragma GCC unroll 3
    for (unsigned distance = 1; distance < RADIX; distance *= 2)
#pragma GCC unroll 8
        for (unsigned i = 0; i < RADIX; i++)
            if (!(i & distance))
                exchange(&rows[i], &rows[i + distance], distance * gap);
#pragma GCC unroll 8
    for (unsigned i = 0; i < RADIX; i++)
        first[i * gap * PLANE_VECTORS] = rows[i];
}

static void transpose(uint64_t *block)
{
    vec_u64 *vectors = (vec_u64 *)block;
    for (unsigned i = 0; i < RADIX * PLANE_VECTORS; i++)
        exchange_rows(vectors + i, RADIX);
    for (unsigned group = 0; group < RADIX; group++)
        for (unsigned i = 0; i < PLANE_VECTORS; i++)
            exchange_rows(vectors + group * RADIX * PLANE_VECTORS + i, 1);
}

ALWAYS_INLINE const vec_u64 *plane_of(const uint64_t *planes, size_t cell)
{
    return (const vec_u64 *)planes + cell * PLANE_VECTORS;
}

ALWAYS_INLINE bool any(vec_u64 vector)
{
#if defined(KERNEL_AVX512)
    return _mm512_test_epi64_mask((__m512i)vector, (__m512i)vector) != 0;
#elif defined(KERNEL_AVX2)
    return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
#else
    return (vector[0] | vector[1]) != 0;
#endif
}

static bool varies(const uint64_t *planes, size_t cell)
{
    uint64_t first = -(planes[cell * PLANE_WORDS] & 1);
    vec_u64 difference = {0};
    for (unsigned i = 0; i < PLANE_VECTORS; i++)
        difference |= plane_of(planes, cell)[i] ^ first;
    return any(difference);
}

ALWAYS_INLINE uint64_t count_bits(const vec_u64 *plane)
{
    vec_u64 total = {0};
#ifdef KERNEL_AVX512
    for (unsigned i = 0; i < PLANE_VECTORS; i++)
        total += (vec_u64)_mm512_popcnt_epi64((__m512i)plane[i]);
#else
    /* Counts by byte, which 16 vectors cannot overflow. */
    for (unsigned i = 0; i < PLANE_VECTORS; i++) {
        vec_u64 x = plane[i] - (plane[i] >> 1 & UINT64_MAX / 3);
        x = (x & UINT64_MAX / 5) + (x >> 2 & UINT64_MAX / 5);
        total += (x + (x >> 4)) & UINT64_MAX / 17;
    }
    total = (total & UINT64_MAX / 257) + (total >> 8 & UINT64_MAX / 257);
    total += total >> 16;
    total = (total + (total >> 32)) & UINT16_MAX;
#endif
    uint64_t sum = 0;
    for (unsigned i = 0; i < VECTOR_WORDS; i++)
        sum += total[i];
    return sum;
}

static size_t count_distinct(const uint64_t *planes, size_t cells, size_t most, uint64_t *states,
                             uint64_t *counts)
{
    uint8_t varying[64];
    size_t varying_count = 0, found = 0;
    uint64_t common = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        bool differs = varies(planes, cell);
        varying[varying_count] = (uint8_t)cell;
        varying_count += differs;
        common |= (planes[cell * PLANE_WORDS] & !differs) << cell;
    }
    _Alignas(VECTOR_BYTES) uint64_t open[PLANE_WORDS];
    memset(open, 0xFF, sizeof open);
    for (size_t word = 0; word < PLANE_WORDS; word++)
        for (; open[word]; found++) {
            if (found == most)
                return 0;
            int bit = __builtin_ctzll(open[word]);
            uint64_t state = common;
            vec_u64 same[PLANE_VECTORS];
            memcpy(same, open, sizeof same);
            for (size_t k = 0; k < varying_count; k++) {
                uint64_t value = planes[varying[k] * PLANE_WORDS + word] >> bit & 1;
                state |= value << varying[k];
                for (unsigned i = 0; i < PLANE_VECTORS; i++)
                    same[i] &= plane_of(planes, varying[k])[i] ^ (value - 1);
            }
            for (unsigned i = 0; i < PLANE_VECTORS; i++)
                ((vec_u64 *)open)[i] ^= same[i];
            states[found] = state;
            counts[found] = count_bits(same);
        }
    return found;
}

static bool find_equal(const uint64_t *a, const uint64_t *b, size_t cells, const uint64_t *among,
                       uint64_t *equal)
{
    /* Unequal states differ within a few cells, so most calls end early. */
    enum { CELLS_PER_TEST = 16 };
    vec_u64 same[PLANE_VECTORS];
    memcpy(same, among, sizeof same);
    for (size_t first = 0; first < cells; first += CELLS_PER_TEST) {
        for (size_t cell = first; cell < first + CELLS_PER_TEST && cell < cells; cell++)
            for (unsigned i = 0; i < PLANE_VECTORS; i++)
                same[i] &= ~(plane_of(a, cell)[i] ^ plane_of(b, cell)[i]);
        vec_u64 left = {0};
        for (unsigned i = 0; i < PLANE_VECTORS; i++)
            left |= same[i];
        if (!any(left))
            return false;
    }
    memcpy(equal, same, sizeof same);
    return true;
}

static void select_states(uint64_t *target, const uint64_t *source, size_t cells,
                          const uint64_t *mask)
{
    vec_u64 chosen[PLANE_VECTORS], *to = (vec_u64 *)target;
    memcpy(chosen, mask, sizeof chosen);
    for (size_t cell = 0; cell < cells; cell++, to += PLANE_VECTORS)
        for (unsigned i = 0; i < PLANE_VECTORS; i++)
            to[i] ^= (to[i] ^ plane_of(source, cell)[i]) & chosen[i];
}

static void keep_least(uint64_t *target, const uint64_t *source, size_t cells)
{
    vec_u64 less[PLANE_VECTORS] = {{0}};
    for (size_t cell = 0; cell < cells; cell++)
        for (unsigned i = 0; i < PLANE_VECTORS; i++) {
            vec_u64 old = plane_of(target, cell)[i];
            less[i] ^= (less[i] ^ old) & (old ^ plane_of(source, cell)[i]);
        }
    select_states(target, source, cells, (const uint64_t *)less);
}

static void catch_low(uint64_t *target, const uint64_t *source, size_t cells, size_t low,
                      unsigned stamp, uint64_t *open)
{
    vec_u64 caught[PLANE_VECTORS];
    memcpy(caught, open, sizeof caught);
    for (size_t cell = low; cell < cells; cell++)
        for (unsigned i = 0; i < PLANE_VECTORS; i++)
            caught[i] &= ~plane_of(source, cell)[i];
    for (unsigned i = 0; i < PLANE_VECTORS; i++)
        ((vec_u64 *)open)[i] ^= caught[i];
    for (; stamp; stamp &= stamp - 1) {
        vec_u64 *plane = (vec_u64 *)target + (cells + (size_t)__builtin_ctz(stamp)) * PLANE_VECTORS;
        for (unsigned i = 0; i < PLANE_VECTORS; i++)
            plane[i] |= caught[i];
    }
    select_states(target, source, low, (const uint64_t *)caught);
}

const struct block_kernels KERNEL(pbnni_block_kernels) = {
    transpose, count_distinct, find_equal, select_states, keep_least, catch_low,
};
