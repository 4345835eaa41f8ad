#include "psoann/train/swarm.h"

#include "base/fail.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DIMENSION_ARRAYS = 4, CELL_ARRAYS = 3, PARTICLE_ARRAYS = 2, RING_ENDS = 2 };

static uint64_t rule(const pbnn_options *options, const char *name, uint64_t otherwise)
{
    return pbnn_options_is_set(options, name) ? pbnn_options_int(options, name) : otherwise;
}

/* Scaling by a power of two is exact, so every machine gets the same factor. */
static int32_t factor(const pbnn_options *options, const char *name)
{
    return ((int32_t)(pbnn_options_real(options, name) * (2 << FACTOR_BITS)) + 1) / 2;
}

static bool allocate(psoann_swarm *swarm)
{
    size_t dimensions = swarm->dimensions;
    size_t stride = (swarm->particles + RING_ENDS + SWARM_BLOCK - 1) / SWARM_BLOCK * SWARM_BLOCK;
    size_t cells = stride * dimensions;
    swarm->stride = stride;
    swarm->memory_cost = pbnni_array(swarm->particles, sizeof(double));
    swarm->storage = pbnni_aligned(CELL_ARRAYS * cells + SWARM_BLOCK + PARTICLE_ARRAYS * stride +
                                       DIMENSION_ARRAYS * dimensions,
                                   sizeof(int32_t));
    if (!swarm->memory_cost || !swarm->storage)
        return false;
    swarm->position = swarm->storage;
    swarm->velocity = swarm->position + cells;
    swarm->memory = swarm->velocity + cells + SWARM_BLOCK;
    swarm->improved = swarm->memory + cells;
    swarm->guide = swarm->improved + stride;
    swarm->low = swarm->guide + stride;
    swarm->span = swarm->low + dimensions;
    swarm->max_velocity = swarm->span + dimensions;
    swarm->leader = swarm->max_velocity + dimensions;
    for (size_t particle = 0; particle < swarm->particles; particle++)
        swarm->memory_cost[particle] = INFINITY;
    return true;
}

pbnn_status psoanni_swarm_new(size_t dimensions, const pbnn_options *options,
                              struct swarm_rules defaults, psoann_swarm **swarm, pbnn_error *err)
{
    struct swarm_rules rules = {rule(options, "particles", defaults.particles),
                                rule(options, "iterations", defaults.iterations),
                                rule(options, "patience", defaults.patience)};
    if (dimensions > SWARM_MAX_CELLS / MAX(rules.particles, SWARM_BLOCK))
        return pbnni_fail(err, PBNN_ELIMIT,
                          "%" PRIu64 " particles of %zu dimensions are too many: the limits are %d "
                          "dimensions, and %d for particles x dimensions",
                          rules.particles, dimensions, SWARM_MAX_CELLS / SWARM_BLOCK,
                          SWARM_MAX_CELLS);
    enum simd simd;
    TRY(pbnni_simd_choose(options, &simd, err));
    psoann_swarm *made = pbnni_array(1, sizeof *made);
    if (!made)
        return pbnni_no_memory(err);
    *made = (psoann_swarm){
        .particles = (size_t)rules.particles,
        .dimensions = dimensions,
        .leader_cost = INFINITY,
        .inertia = factor(options, "inertia"),
        .c1 = factor(options, "c1"),
        .c2 = factor(options, "c2"),
        .velocity_share = factor(options, "max_velocity"),
        .ring = !strcmp(pbnn_options_text(options, "neighbourhood"), "ring"),
        .rules = rules,
        .seed = pbnn_options_int(options, "seed"),
        .kernels = PICK_KERNEL(psoanni_swarm_kernels, simd),
    };
    if (!allocate(made)) {
        psoann_swarm_free(made);
        return pbnni_no_memory(err);
    }
    *swarm = made;
    return PBNN_OK;
}

void psoann_swarm_free(psoann_swarm *swarm)
{
    if (!swarm)
        return;
    free(swarm->storage);
    free(swarm->memory_cost);
    free(swarm);
}

void psoanni_swarm_bound(psoann_swarm *swarm, size_t dimension, int32_t low, int32_t high)
{
    int64_t values = (int64_t)high - low + 1;
    int64_t fastest = (values * swarm->velocity_share) >> (FACTOR_BITS - VELOCITY_BITS);
    swarm->low[dimension] = low;
    swarm->span[dimension] = high - low;
    swarm->max_velocity[dimension] = (int32_t)MAX(fastest, 1 << VELOCITY_BITS);
}

void psoanni_swarm_fly(psoann_swarm *swarm, size_t first, size_t count)
{
    (swarm->iteration ? swarm->kernels->move : swarm->kernels->scatter)(swarm, first, count);
}

void psoanni_swarm_get(const psoann_swarm *swarm, size_t particle, int32_t *position)
{
    for (size_t d = 0; d < swarm->dimensions; d++)
        position[d] = swarm->low[d] + swarm->position[d * swarm->stride + particle];
}

void psoanni_swarm_place(psoann_swarm *swarm, size_t particle, const int32_t *position)
{
    for (size_t d = 0; d < swarm->dimensions; d++) {
        int64_t offset = (int64_t)position[d] - swarm->low[d];
        swarm->position[d * swarm->stride + particle] =
            (int32_t)MIN(MAX(offset, 0), swarm->span[d]);
        swarm->velocity[d * swarm->stride + particle] = 0;
    }
}

/* Here particles read each other's memories, so these cannot wait for the next move. */
static void link_ring(psoann_swarm *swarm)
{
    swarm->kernels->remember(swarm);
    size_t last = swarm->particles - 1;
    const double *cost = swarm->memory_cost;
    for (size_t particle = 0; particle <= last; particle++) {
        double before = cost[particle ? particle - 1 : last];
        double after = cost[particle < last ? particle + 1 : 0];
        swarm->guide[particle] = (MIN(before, after) < cost[particle]) * (after < before ? 1 : -1);
    }
    for (size_t d = 0; d < swarm->dimensions; d++) {
        int32_t *row = swarm->memory + d * swarm->stride;
        row[-1] = row[last];
        row[last + 1] = row[0];
    }
}

/* An equal cost replaces a best position too, so that the swarm drifts across plateaus. */
void psoanni_swarm_settle(psoann_swarm *swarm, const double *costs)
{
    size_t best = 0;
    double least = costs[0];
    for (size_t particle = 0; particle < swarm->particles; particle++) {
        double cost = costs[particle], remembered = swarm->memory_cost[particle];
        swarm->improved[particle] = -(int32_t)(cost <= remembered);
        swarm->memory_cost[particle] = MIN(cost, remembered);
        if (cost < least) {
            least = cost;
            best = particle;
        }
    }
    if (swarm->ring)
        link_ring(swarm);
    swarm->stalled = least < swarm->leader_cost || !swarm->iteration ? 0 : swarm->stalled + 1;
    if (least <= swarm->leader_cost) {
        swarm->leader_cost = least;
        for (size_t d = 0; d < swarm->dimensions; d++)
            swarm->leader[d] = swarm->position[d * swarm->stride + best];
    }
    swarm->iteration++;
}

int32_t psoann_swarm_stop_reason(const psoann_swarm *swarm)
{
    if (swarm->has_goal && swarm->iteration && swarm->leader_cost <= swarm->goal)
        return PBNN_STOP_TARGET;
    if (swarm->rules.patience && swarm->stalled >= swarm->rules.patience)
        return PBNN_STOP_STALLED;
    if (swarm->rules.iterations && swarm->iteration >= swarm->rules.iterations)
        return PBNN_STOP_ITERATIONS;
    return PBNN_RUNNING;
}
