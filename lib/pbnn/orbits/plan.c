#include "pbnn/orbits/plan.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>

enum {
    LEAST_SAMPLE_BITS = 10,
    MOST_SAMPLE_BITS = 18,
    MOST_DEPTH = 1024,
    PROBED_BLOCKS = 3,
    LEAST_MERGES = 4
};

/* Rough costs in cycles, with 512-bit vectors. */
#define OPERATION_COST (11.0 / BLOCK_STATES)
#define DISTINCT_COST (50.0 / BLOCK_STATES)
#define LOOKUP_COST 4.0
#define LOOKUP_COST_PER_DOUBLING 2.0 /* of the states, from CACHED_STATES on */
#define CACHED_STATES 1024.0
#define RESOLVE_COST 600.0
#define HEADROOM                                                                                   \
    8.0 /* rare states escape the estimate, so nearing the memory limit has a cost too */

pbnn_status pbnni_planner_init(struct planner *planner, const struct source *source, uint64_t room,
                               pbnn_error *err)
{
    size_t cells = source->stepper->cells;
    size_t count = (size_t)1 << MAX(LEAST_SAMPLE_BITS, MIN(cells / 2, MOST_SAMPLE_BITS));
    *planner = (struct planner){
        .source = source,
        .states = pbnni_array(count, sizeof(uint64_t)),
        .weights = pbnni_array(count, sizeof(uint64_t)),
        .count = count,
        .room = (double)room,
        .candidate.cost = INFINITY,
    };
    if (!pbnni_block_init(&planner->block, source->stepper) || !planner->states ||
        !planner->weights)
        return pbnni_no_memory(err);
    struct rng rng = {0};
    for (size_t i = 0; i < count; i++) {
        planner->states[i] = pbnni_rng_next(&rng) & pbnni_low_mask(cells);
        planner->weights[i] = 1;
    }
    return pbnni_table_reserve(&planner->table, count, err);
}

void pbnni_planner_free(struct planner *planner)
{
    pbnni_block_free(&planner->block);
    pbnni_table_free(&planner->table);
    free(planner->states);
    free(planner->weights);
    *planner = (struct planner){0};
}

/* Steps the sample, merges equal states, and returns the Chao1 estimate of all distinct ones. */
static double deepen(struct planner *planner, uint64_t steps)
{
    const struct source *source = planner->source;
    struct state_table *table = &planner->table;
    pbnni_stepper_map(source->stepper, &planner->block, planner->count, planner->states, steps,
                      planner->states);
    source->add(table, planner->count, planner->states, planner->weights, source->fold);
    size_t count = 0, once = 0, twice = 0;
    for (size_t i = 0; count < table->count; i++) {
        struct slot slot = table->slots[i];
        planner->states[count] = slot.state;
        planner->weights[count] = slot.value;
        count += slot.value != 0;
        once += slot.value == 1;
        twice += slot.value == 2;
    }
    pbnni_table_clear(table);
    planner->count = count;
    planner->depth += steps;
    /* With next to no merges, the sample says only that there are very many. */
    double all = ldexp(1, (int)source->stepper->cells);
    if (twice < LEAST_MERGES && once > (size_t)1 << (LEAST_SAMPLE_BITS - 1))
        return all;
    double estimate = (double)count + (double)once * (double)once / (2 * (double)twice + 1);
    return fmin(estimate, all);
}

/* The mean number of distinct states in a counter's block, or INFINITY if there are many. */
static double distinct_per_block(struct planner *planner)
{
    const struct source *source = planner->source;
    const struct stepper *stepper = source->stepper;
    uint64_t states[MOST_DISTINCT], counts[MOST_DISTINCT];
    double total = 0;
    if (!source->weight || source->size < BLOCK_STATES)
        return INFINITY;
    for (uint64_t i = 1; i <= PROBED_BLOCKS; i++) {
        struct image_cursor cursor = pbnni_source_unit(source, pbnni_mix(i) % source->unit_count);
        pbnni_source_fill(source, &cursor, &planner->block, NULL);
        pbnni_block_step(stepper, &planner->block, planner->depth - 1);
        size_t count = stepper->kernels->count_distinct(planner->block.planes, stepper->cells,
                                                        MOST_DISTINCT, states, counts);
        if (count == 0)
            return INFINITY;
        total += (double)count;
    }
    return total / PROBED_BLOCKS;
}

static double vector_slowdown(const struct stepper *stepper)
{
    return ldexp(1, SIMD_AVX512 - (int)stepper->simd);
}

static double stepping_cost(const struct planner *planner)
{
    const struct stepper *stepper = planner->source->stepper;
    return (double)planner->depth * (double)pbnni_stepper_operations(stepper) * OPERATION_COST *
           vector_slowdown(stepper);
}

static struct plan assess(struct planner *planner, double states)
{
    const struct source *source = planner->source;
    double lookup = LOOKUP_COST + LOOKUP_COST_PER_DOUBLING * log2(1 + states / CACHED_STATES);
    double counting = distinct_per_block(planner) *
                      (DISTINCT_COST * vector_slowdown(source->stepper) + lookup / BLOCK_STATES);
    double cost = stepping_cost(planner) + fmin(lookup, counting) +
                  RESOLVE_COST * (fmin(states / source->size, 1) +
                                  fmax(HEADROOM * states / planner->room - 1, 0));
    return (struct plan){planner->depth, states, counting < lookup, cost};
}

void pbnni_planner_advance(struct planner *planner)
{
    /* Depths run 1, 2, 3, 4, 6, 8, 12... */
    uint64_t depth = planner->depth,
             steps = depth < 2 ? 1 : (UINT64_C(1) << (62 - __builtin_clzll(depth)));
    size_t before = planner->count;
    planner->states_left = deepen(planner, steps);
    /* Of two states that merge now, one at least was not periodic at the last depth. */
    bool merged = planner->count < before;
    if (merged)
        planner->plan = planner->candidate;
    struct plan plan = assess(planner, planner->states_left);
    if (plan.cost < planner->candidate.cost)
        planner->candidate = plan;
    if (planner->depth == 1)
        planner->plan = plan;
    planner->done = planner->depth >= MOST_DEPTH || stepping_cost(planner) >= planner->plan.cost;
}
