/* For kernel sources only: between bits and lanes, and over the rows of a ledger. */
#ifndef DESIGN_MASKS_H
#define DESIGN_MASKS_H

#include "psoann/train/design/ledger.h"
#include "psoann/train/lanes.h"

enum { WORD_VECTORS = WORD_ROWS / LANES_16 };

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is declared */
#define EACH_PART(part) _Pragma("GCC unroll 8") for (int part = 0; part < WORD_VECTORS; part++)

/* Adds `amount` in the lanes whose rows are set in vector `part` of the word `bits`. */
ALWAYS_INLINE vec_i16 add_where16(vec_i16 to, uint64_t bits, int part, vec_i16 amount)
{
    bits >>= part * LANES_16;
#if defined(KERNEL_AVX512)
    return (vec_i16)_mm512_mask_add_epi16((__m512i)to, (__mmask32)bits, (__m512i)to,
                                          (__m512i)amount);
#else
    static const uint16_t lane_bits[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    vec_u16 own = *(const vec_u16 *)lane_bits;
    return to + (amount & (((uint16_t)bits & own) == own));
#endif
}

/* Likewise for 32-bit lanes, modulo 2^32. */
ALWAYS_INLINE vec_u32 add_where32(vec_u32 to, uint32_t bits, int part, uint32_t amount)
{
#if defined(KERNEL_AVX512)
    (void)part;
    return (vec_u32)_mm512_mask_add_epi32((__m512i)to, (__mmask16)bits, (__m512i)to,
                                          _mm512_set1_epi32((int)amount));
#else
    static const uint32_t lane_bits[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    vec_u32 own = ((const vec_u32 *)lane_bits)[part];
    return to + (amount & (vec_u32)((bits & own) == own));
#endif
}

/* The signs of the lanes, as the bits of vector `part` of a word. */
ALWAYS_INLINE uint64_t sign_bits(vec_i16 lanes, int part)
{
#if defined(KERNEL_AVX512)
    uint64_t bits = _mm512_movepi16_mask((__m512i)lanes);
#elif defined(KERNEL_AVX2)
    uint64_t bits = (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(
        _mm256_castsi256_si128((__m256i)lanes), _mm256_extracti128_si256((__m256i)lanes, 1)));
#elif defined(__SSE2__)
    uint64_t bits = (uint32_t)_mm_movemask_epi8(_mm_packs_epi16((__m128i)lanes, (__m128i){0}));
#else
    uint64_t bits = 0;
    for (int lane = 0; lane < LANES_16; lane++)
        bits |= (uint64_t)(lanes[lane] < 0) << lane;
#endif
    return bits << part * LANES_16;
}

ALWAYS_INLINE vec_i32 max32(vec_i32 a, vec_i32 b)
{
#if defined(KERNEL_AVX512) || defined(KERNEL_AVX2)
    return (vec_i32)X86_BINARY(max_epi32, a, b);
#else
    return b ^ ((a ^ b) & (a > b));
#endif
}

/* -1 in the negative lanes. */
ALWAYS_INLINE vec_i16 signs(vec_i16 lanes)
{
    return lanes >> 15;
}

ALWAYS_INLINE vec_i16 negate_where(vec_i16 lanes, vec_i16 mask)
{
    return (lanes ^ mask) - mask;
}

#endif
