/* Eqs. (1) and (2), with one particle in each lane. */
#include "base/random.h"
#include "psoann/train/lanes.h"
#include "psoann/train/swarm.h"

enum { HALF_BITS = 16, PIECE_BITS = 11 };

static const uint32_t lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

ALWAYS_INLINE vec_i32 choose(vec_i32 mask, vec_i32 set, vec_i32 clear)
{
    return (set & mask) | (clear & ~mask);
}

/* The finaliser of MurmurHash3. */
ALWAYS_INLINE vec_u32 hash(vec_u32 x)
{
    x = (x ^ (x >> 16)) * UINT32_C(0x85EBCA6B);
    x = (x ^ (x >> 13)) * UINT32_C(0xC2B2AE35);
    return x ^ (x >> 16);
}

ALWAYS_INLINE uint64_t dimension_key(struct rng iteration, size_t dimension)
{
    return pbnni_mix(iteration.state + dimension * GOLDEN_RATIO_64);
}

ALWAYS_INLINE vec_u32 random_bits(uint64_t key, size_t particle)
{
    vec_u32 particles = *(const vec_u32 *)lane_numbers + (uint32_t)particle;
    return hash(particles * (uint32_t)(GOLDEN_RATIO_64 >> 32) + (uint32_t)key);
}

/* bits * bound / 2^32, in pieces that fit a lane. `bound` is at most 2^21. */
ALWAYS_INLINE vec_i32 below(vec_u32 bits, uint32_t bound)
{
    vec_u32 low = ((bits << 2 * PIECE_BITS) >> (32 - PIECE_BITS)) * bound;
    vec_u32 middle = ((bits << PIECE_BITS) >> (32 - PIECE_BITS)) * bound + (low >> PIECE_BITS);
    vec_u32 high = (bits >> (32 - PIECE_BITS)) * bound + (middle >> PIECE_BITS);
    return (vec_i32)(high >> PIECE_BITS);
}

static void scatter(psoann_swarm *swarm, size_t first, size_t count)
{
    struct rng iteration = pbnni_rng_stream(swarm->seed, 0, 0);
    for (size_t d = 0; d < swarm->dimensions; d++) {
        uint64_t key = dimension_key(iteration, d);
        int32_t fastest = swarm->max_velocity[d] >> VELOCITY_BITS;
        for (size_t p = first; p < first + count; p += LANES_32) {
            size_t cell = d * swarm->stride + p;
            vec_i32 pace = below(random_bits(key >> 32, p), (uint32_t)fastest + 1);
            vec_u32 bits = random_bits(key, p);
            vec_i32 backwards = (vec_i32)(hash(bits) & 1) - 1;
            *(vec_i32 *)(swarm->position + cell) = below(bits, (uint32_t)swarm->span[d] + 1);
            *(vec_i32 *)(swarm->velocity + cell) =
                ((pace << VELOCITY_BITS) ^ backwards) - backwards;
        }
    }
}

/* A factor times a uniform number of [0, 1), with the fraction of a velocity. */
ALWAYS_INLINE vec_i32 pull(vec_u32 random_half, int32_t factor)
{
    const int shift = HALF_BITS + FACTOR_BITS - VELOCITY_BITS;
    return (vec_i32)((random_half * (uint32_t)factor + (1U << (shift - 1))) >> shift);
}

/* In two pieces, since the whole product can pass 32 bits. */
ALWAYS_INLINE vec_i32 damp(vec_i32 velocity, int32_t inertia)
{
    const int32_t one = 1 << FACTOR_BITS;
    return (velocity >> FACTOR_BITS) * inertia +
           (((velocity & (one - 1)) * inertia + one / 2) >> FACTOR_BITS);
}

/* Halves round away from zero, so that neither direction is favoured. */
ALWAYS_INLINE vec_i32 whole_steps(vec_i32 velocity)
{
    return (velocity + (1 << (VELOCITY_BITS - 1)) + (velocity >> 31)) >> VELOCITY_BITS;
}

ALWAYS_INLINE vec_i32 ring_leader(const int32_t *memory, const int32_t *guide)
{
    vec_i32 offset = *(const vec_i32 *)guide;
    return choose(offset < 0, *(const vec_i32 *)(memory - 1),
                  choose(offset > 0, *(const vec_i32 *)(memory + 1), *(const vec_i32 *)memory));
}

/* Brings a memory up to date with the last iteration's costs. */
ALWAYS_INLINE vec_i32 remembered(const psoann_swarm *swarm, size_t cell, size_t particle)
{
    vec_i32 *memory = (vec_i32 *)(swarm->memory + cell);
    vec_i32 position = *(vec_i32 *)(swarm->position + cell);
    return *memory = choose(*(vec_i32 *)(swarm->improved + particle), position, *memory);
}

/* A particle bounces off mirrors half a step outside the bounds. Stopping it at a bound instead
 * would pile particles up there. */
static void move(psoann_swarm *swarm, size_t first, size_t count)
{
    const psoann_swarm s = *swarm;
    struct rng iteration = pbnni_rng_stream(s.seed, s.iteration, 0);
    for (size_t d = 0; d < s.dimensions; d++) {
        uint64_t key = dimension_key(iteration, d);
        vec_i32 fastest = (vec_i32){0} + s.max_velocity[d], span = (vec_i32){0} + s.span[d];
        vec_i32 leader = (vec_i32){0} + s.leader[d];
        for (size_t p = first; p < first + count; p += LANES_32) {
            size_t cell = d * s.stride + p;
            vec_u32 bits = random_bits(key, p);
            vec_i32 x = *(vec_i32 *)(s.position + cell);
            vec_i32 own = *(vec_i32 *)(s.memory + cell), social = leader;
            if (s.ring)
                social = ring_leader(s.memory + cell, s.guide + p);
            else
                own = remembered(&s, cell, p);
            vec_i32 v = damp(*(vec_i32 *)(s.velocity + cell), s.inertia) +
                        pull(bits >> HALF_BITS, s.c1) * (own - x) +
                        pull(bits & UINT16_MAX, s.c2) * (social - x);
            v = choose(v > fastest, fastest, choose(v < -fastest, -fastest, v));
            x += whole_steps(v);
            vec_i32 under = x >> 31, over = (span - x) >> 31, bounced = under | over;
            *(vec_i32 *)(s.position + cell) = (x ^ bounced) + (over & (2 * span + 2));
            *(vec_i32 *)(s.velocity + cell) = (v ^ bounced) - bounced;
        }
    }
}

static void remember(psoann_swarm *swarm)
{
    const psoann_swarm s = *swarm;
    for (size_t d = 0; d < s.dimensions; d++)
        for (size_t p = 0; p < s.particles; p += LANES_32)
            remembered(&s, d * s.stride + p, p);
}

const struct swarm_kernels KERNEL(psoanni_swarm_kernels) = {scatter, move, remember};
