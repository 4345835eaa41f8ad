/* The swarm's public face, for a caller's own objective. */
#include "base/fail.h"
#include "base/random.h"
#include "psoann/train/swarm.h"

#include <inttypes.h>
#include <math.h>

#define PARTICLES 40
#define ITERATIONS 1000

static const struct option_row swarm_rows[] = {
    INT_OPTION(particles, PARTICLES, 1, 1048576, "positions in each batch"),
    SWARM_MOTION_OPTIONS,
    REAL_OPTION(
        turbulence, 0.25, 0, 1,
        "the share of particles that are nudged by 1 in one dimension; 0 is the plain swarm"),
    REAL_OPTION(goal, , -1e300, 1e300, "stop at this cost or below"),
    INT_OPTION(iterations, ITERATIONS, 0, ANY_COUNT, "stop after this many iterations; 0 is never"),
    INT_OPTION(patience, 0, 0, ANY_COUNT,
               "stop after this many iterations with no improvement; 0 is never"),
    SEED_OPTION,
    CHOICE_OPTION(simd, "auto", "auto|baseline|avx2|avx512", "instruction set"),
};

static const struct option_table swarm_table = OPTION_TABLE("swarm", swarm_rows);

pbnn_status psoann_swarm_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&swarm_table, options, err);
}

static pbnn_status check_box(size_t dimensions, const int32_t *low, const int32_t *high,
                             pbnn_error *err)
{
    if (dimensions == 0)
        return pbnni_fail(err, PBNN_ERANGE, "a swarm needs at least one dimension");
    for (size_t d = 0; d < dimensions; d++)
        if (high[d] < low[d] || (int64_t)high[d] - low[d] > SWARM_MAX_SPAN)
            return pbnni_fail(err, PBNN_ERANGE,
                              "dimension %zu runs from %" PRId32 " to %" PRId32
                              ", but the high bound must be 0 to %d above the low one",
                              d + 1, low[d], high[d], SWARM_MAX_SPAN);
    return PBNN_OK;
}

pbnn_status psoann_swarm_new(size_t dimensions, const int32_t *low, const int32_t *high,
                             const pbnn_options *options, psoann_swarm **swarm, pbnn_error *err)
{
    pbnn_options *own;
    TRY(check_box(dimensions, low, high, err));
    TRY(pbnni_options_adopt(&swarm_table, options, &own, err));
    struct swarm_rules defaults = {.particles = PARTICLES, .iterations = ITERATIONS};
    pbnn_status status = psoanni_swarm_new(dimensions, own, defaults, swarm, err);
    if (status == PBNN_OK) {
        for (size_t d = 0; d < dimensions; d++)
            psoanni_swarm_bound(*swarm, d, low[d], high[d]);
        (*swarm)->has_goal = pbnn_options_is_set(own, "goal");
        (*swarm)->goal = pbnn_options_real(own, "goal");
        (*swarm)->turbulence =
            (uint32_t)(pbnn_options_real(own, "turbulence") * (1 << FACTOR_BITS));
    }
    pbnn_options_free(own);
    return status;
}

size_t psoann_swarm_particle_count(const psoann_swarm *swarm)
{
    return swarm->particles;
}

size_t psoann_swarm_dimension_count(const psoann_swarm *swarm)
{
    return swarm->dimensions;
}

uint64_t psoann_swarm_iterations(const psoann_swarm *swarm)
{
    return swarm->iteration;
}

/* On integers, a swarm comes to a dead stop once it has gathered, even one step from the optimum.
 */
static void stir(psoann_swarm *swarm)
{
    struct rng rng = pbnni_rng_stream(swarm->seed, swarm->iteration, 1);
    for (size_t particle = 0; particle < swarm->particles; particle++) {
        if (pbnni_rng_below(&rng, 1 << FACTOR_BITS) >= swarm->turbulence)
            continue;
        size_t d = pbnni_rng_below(&rng, (uint32_t)swarm->dimensions);
        int32_t *position = swarm->position + d * swarm->stride + particle;
        int32_t nudged = *position + 2 * (int32_t)pbnni_rng_below(&rng, 2) - 1;
        *position = MIN(MAX(nudged, 0), swarm->span[d]);
    }
}

pbnn_status psoann_swarm_ask(psoann_swarm *swarm, int32_t *positions, size_t count, pbnn_error *err)
{
    if (count != swarm->particles * swarm->dimensions)
        return pbnni_fail(err, PBNN_EINVAL,
                          "there is room for %zu values, but %zu particles have %zu each", count,
                          swarm->particles, swarm->dimensions);
    if (!swarm->asked) {
        psoanni_swarm_fly(swarm, 0, swarm_lanes(swarm));
        stir(swarm);
    }
    swarm->asked = true;
    for (size_t particle = 0; particle < swarm->particles; particle++)
        psoanni_swarm_get(swarm, particle, positions + particle * swarm->dimensions);
    return PBNN_OK;
}

pbnn_status psoann_swarm_tell(psoann_swarm *swarm, const double *costs, size_t count,
                              pbnn_error *err)
{
    if (!swarm->asked)
        return pbnni_fail(err, PBNN_ESTATE, "ask for positions before telling their costs");
    if (count != swarm->particles)
        return pbnni_fail(err, PBNN_EINVAL, "there are %zu costs for %zu particles", count,
                          swarm->particles);
    for (size_t particle = 0; particle < count; particle++)
        if (isnan(costs[particle]))
            return pbnni_fail(err, PBNN_EINVAL,
                              "cost %zu is NaN; give infinity to rule out a position",
                              particle + 1);
    psoanni_swarm_settle(swarm, costs);
    swarm->asked = false;
    return PBNN_OK;
}

pbnn_status psoann_swarm_best(const psoann_swarm *swarm, int32_t *position, double *cost,
                              pbnn_error *err)
{
    if (swarm->iteration == 0)
        return pbnni_fail(err, PBNN_ESTATE, "the swarm has not been told any costs yet");
    for (size_t d = 0; position && d < swarm->dimensions; d++)
        position[d] = swarm->low[d] + swarm->leader[d];
    if (cost)
        *cost = swarm->leader_cost;
    return PBNN_OK;
}
