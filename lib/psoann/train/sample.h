/*
 * The rows that a descent works on, one in each 16-bit lane: a short table whole, or else a sample
 * that grows by the rows on which the network turns out wrong.
 */
#ifndef PSOANNI_SAMPLE_H
#define PSOANNI_SAMPLE_H

#include "base/random.h"
#include "psoann/train/problem.h"

enum {
    SAMPLE_BLOCK = 32, /* arrays are read in whole blocks of rows */
    SAMPLE_MAX_ROWS = 1 << 15,
    SAMPLE_MAX_GROWTH = 512, /* rows added at once */
    BASE_PENALTY = 8,
};

/*
 * Each array has `stride` lanes for each input or neuron, in the order of the layers.
 *
 * A neuron's demand on a row is positive if it should fire, negative if it should not, and the
 * larger the more that matters. An output's demand is its penalty, and 0 on a don't-care or past
 * the last row.
 */
struct sample {
    const psoann_table *table;
    size_t neurons, capacity, stride;
    size_t rows, first_rows;
    bool whole;       /* it holds every row that has a care */
    int16_t *signals; /* the inputs, then the neurons' outputs, as 0 and -1 */
    int16_t *sums, *demands;
};

/* The rows that the sample of a problem starts with, and the most that it can hold. */
size_t psoanni_sample_first_rows(const struct problem *problem);
size_t psoanni_sample_capacity(const struct problem *problem);

bool psoanni_sample_init(struct sample *sample, const struct problem *problem);
void psoanni_sample_release(struct sample *sample);

/* Starts afresh. This and psoanni_sample_add() leave the neurons' sums and outputs stale. */
void psoanni_sample_draw(struct sample *sample, struct rng *rng);

/* Adds rows of the table. In a full sample they replace random ones. */
void psoanni_sample_add(struct sample *sample, const uint32_t *rows, size_t count, struct rng *rng);

static inline size_t sample_lanes(const struct sample *sample)
{
    return (sample->rows + SAMPLE_BLOCK - 1) / SAMPLE_BLOCK * SAMPLE_BLOCK;
}

static inline int16_t *sample_penalties(const struct sample *sample, size_t output)
{
    return sample->demands + (sample->neurons - sample->table->outputs + output) * sample->stride;
}

#endif
