#include "base/simd.h"

#include "base/fail.h"

enum simd pbnni_simd_best(void)
{
#ifdef HAVE_X86_KERNELS
#define HAS(feature) __builtin_cpu_supports(feature)
    if (!(HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt")))
        return SIMD_BASELINE;
    if (!(HAS("avx512f") && HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl") &&
          HAS("avx512cd") && HAS("avx512vbmi") && HAS("avx512vbmi2") && HAS("avx512vpopcntdq") &&
          HAS("avx512bitalg") && HAS("gfni")))
        return SIMD_AVX2;
    return SIMD_AVX512;
#else
    return SIMD_BASELINE;
#endif
}

pbnn_status pbnni_simd_choose(const pbnn_options *options, enum simd *simd, pbnn_error *err)
{
    /* The option's choices are "auto", then enum simd in order. */
    uint64_t choice = pbnn_options_int(options, "simd");
    enum simd best = pbnni_simd_best();
    if (choice > (uint64_t)best + 1)
        return pbnni_fail(err, PBNN_EINVAL, "simd is %s, which this CPU cannot run",
                          pbnn_options_text(options, "simd"));
    *simd = choice ? (enum simd)(choice - 1) : best;
    return PBNN_OK;
}
