/* Random streams that depend only on a seed and the position of the work (SplitMix64). */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

#define GOLDEN_RATIO_64 UINT64_C(0x9E3779B97F4A7C15)

struct rng {
    uint64_t state;
};

/* A bijection in which every input bit affects every output bit. */
static inline uint64_t pbnni_mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94D049BB133111EB);
    return x ^ (x >> 31);
}

static inline struct rng pbnni_rng_stream(uint64_t seed, uint64_t major, uint64_t minor)
{
    return (struct rng){pbnni_mix(pbnni_mix(pbnni_mix(seed + GOLDEN_RATIO_64) + major) + minor)};
}

static inline uint64_t pbnni_rng_next(struct rng *rng)
{
    rng->state += GOLDEN_RATIO_64;
    return pbnni_mix(rng->state);
}

/* Uniform in [0, bound), by multiplication with rejection. `bound` is not 0. */
static inline uint32_t pbnni_rng_below(struct rng *rng, uint32_t bound)
{
    uint64_t product;
    do
        product = (pbnni_rng_next(rng) >> 32) * bound;
    while ((uint32_t)product < bound && (uint32_t)product < -bound % bound);
    return (uint32_t)(product >> 32);
}

#endif
