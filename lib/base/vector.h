/* For kernel sources only: the vectors of the instruction set being compiled. See base/simd.h. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include <stdint.h>

#if defined(KERNEL_AVX512)
#include <immintrin.h>
#define KERNEL(name) name##_avx512
#define VECTOR_BYTES 64
#elif defined(KERNEL_AVX2)
#include <immintrin.h>
#define KERNEL(name) name##_avx2
#define VECTOR_BYTES 32
#else
#define KERNEL(name) name##_baseline
#define VECTOR_BYTES 16
#endif

#define VECTOR_WORDS (VECTOR_BYTES / 8)

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* These may alias any array, and need no alignment, though they are faster with it. */
#define VECTOR_OF(type) type __attribute__((vector_size(VECTOR_BYTES), may_alias, aligned(1)))
typedef VECTOR_OF(uint64_t) vec_u64;
typedef VECTOR_OF(uint32_t) vec_u32;
typedef VECTOR_OF(uint16_t) vec_u16;
typedef VECTOR_OF(uint8_t) vec_u8;
typedef VECTOR_OF(int64_t) vec_i64;
typedef VECTOR_OF(int32_t) vec_i32;
typedef VECTOR_OF(int16_t) vec_i16;
typedef VECTOR_OF(int8_t) vec_i8;

#endif
