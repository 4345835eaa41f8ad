/*
 * Run-time choice of instruction set.
 *
 * A source listed in a `_kernel_sources` variable is compiled once for each instruction set. It
 * includes base/vector.h and defines `KERNEL(name)`, which is usually a table of functions. Its
 * header says `DECLARE_KERNELS(const struct type, name);`, and a handle picks with
 * `PICK_KERNEL(name, simd)`.
 */
#ifndef BASE_SIMD_H
#define BASE_SIMD_H

#include <pbnn/options.h>

/* AVX2 includes BMI1, BMI2 and POPCNT. AVX-512 is the Ice Lake and Zen 4 set; see configure.ac. */
enum simd { SIMD_BASELINE, SIMD_AVX2, SIMD_AVX512 };

#ifdef HAVE_X86_KERNELS
#define DECLARE_KERNELS(type, name) extern type name##_baseline, name##_avx2, name##_avx512
#define PICK_KERNEL(name, simd)                                                                    \
    ((simd) == SIMD_AVX512 ? &name##_avx512 : (simd) == SIMD_AVX2 ? &name##_avx2 : &name##_baseline)
#else
#define DECLARE_KERNELS(type, name) extern type name##_baseline
#define PICK_KERNEL(name, simd) ((void)(simd), &name##_baseline)
#endif

/* The fastest set that this CPU runs. It runs all the slower ones too. */
enum simd pbnni_simd_best(void);

/* Reads the `simd` option, if there is one, and refuses a set that the CPU lacks. */
pbnn_status pbnni_simd_choose(const pbnn_options *options, enum simd *simd, pbnn_error *err);

#endif
