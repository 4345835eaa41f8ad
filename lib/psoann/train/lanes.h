/* For kernel sources only: the 16-bit vector operations that C has no operator for. */
#ifndef PSOANNI_LANES_H
#define PSOANNI_LANES_H

#include "base/vector.h"

enum { LANES_16 = VECTOR_BYTES / 2, LANES_32 = VECTOR_BYTES / 4 };

#if defined(KERNEL_AVX512)
#define X86_BINARY(name, a, b) _mm512_##name((__m512i)(a), (__m512i)(b))
#elif defined(KERNEL_AVX2)
#define X86_BINARY(name, a, b) _mm256_##name((__m256i)(a), (__m256i)(b))
#elif defined(__SSE2__)
#include <emmintrin.h>
#define X86_BINARY(name, a, b) _mm_##name((__m128i)(a), (__m128i)(b))
#endif

ALWAYS_INLINE vec_i16 splat16(int32_t value)
{
    return (vec_i16){0} + (int16_t)value;
}

ALWAYS_INLINE vec_i16 min16(vec_i16 a, vec_i16 b)
{
#ifdef X86_BINARY
    return (vec_i16)X86_BINARY(min_epi16, a, b);
#else
    return b ^ ((a ^ b) & (a < b));
#endif
}

ALWAYS_INLINE vec_i16 max16(vec_i16 a, vec_i16 b)
{
#ifdef X86_BINARY
    return (vec_i16)X86_BINARY(max_epi16, a, b);
#else
    return b ^ ((a ^ b) & (a > b));
#endif
}

/* The products of the lanes, added in pairs. */
ALWAYS_INLINE vec_i32 dot16(vec_i16 a, vec_i16 b)
{
#ifdef X86_BINARY
    return (vec_i32)X86_BINARY(madd_epi16, a, b);
#else
    vec_i32 a_low = (vec_i32)((vec_u32)a << 16) >> 16, b_low = (vec_i32)((vec_u32)b << 16) >> 16;
    return a_low * b_low + ((vec_i32)a >> 16) * ((vec_i32)b >> 16);
#endif
}

ALWAYS_INLINE int32_t total32(vec_i32 lanes)
{
#if defined(KERNEL_AVX512)
    return _mm512_reduce_add_epi32((__m512i)lanes);
#else
    int32_t total = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES_32; lane++)
        total += lanes[lane];
    return total;
#endif
}

#endif
