#include "psoann/train/sample.h"

#include <string.h>

enum {
    LEAST_FIRST_ROWS = 256,
    MOST_FIRST_ROWS = 2048,
    FIRST_ROWS_PER_PARAMETER = 2,
    LEAST_USEFUL_ROWS = 4096,
    ROWS_PER_PARAMETER = 32, /* more than this tell a network little that is new */
    WHOLE_FACTOR = 2,        /* a table of up to this many samples is taken whole */
    NEURON_ARRAYS = 3,       /* signals, sums and demands */
    MOST_LANES = 1 << 24,    /* in all arrays together */
};

static size_t count_neurons(const struct problem *problem)
{
    size_t neurons = 0;
    for (size_t layer = 0; layer < problem->layer_count; layer++)
        neurons += problem->sizes[layer];
    return neurons;
}

size_t psoanni_sample_capacity(const struct problem *problem)
{
    size_t fitting = MOST_LANES / (problem->table->inputs + NEURON_ARRAYS * count_neurons(problem));
    uint64_t useful =
        MAX(ROWS_PER_PARAMETER * psoanni_problem_parameters(problem), LEAST_USEFUL_ROWS);
    size_t rows = (size_t)MIN(useful, SAMPLE_MAX_ROWS);
    return MIN(problem->table->rows, MIN(MAX(fitting, SAMPLE_MAX_GROWTH), rows));
}

size_t psoanni_sample_first_rows(const struct problem *problem)
{
    uint64_t wanted = FIRST_ROWS_PER_PARAMETER * psoanni_problem_parameters(problem);
    size_t rows = (size_t)MIN(MAX(wanted, LEAST_FIRST_ROWS), MOST_FIRST_ROWS);
    if (problem->table->rows <= WHOLE_FACTOR * rows)
        rows = problem->table->rows;
    return MIN(rows, psoanni_sample_capacity(problem));
}

bool psoanni_sample_init(struct sample *sample, const struct problem *problem)
{
    size_t inputs = problem->table->inputs, neurons = count_neurons(problem);
    size_t capacity = psoanni_sample_capacity(problem);
    /* An odd number of blocks keeps the arrays out of each other's cache sets. */
    size_t stride = ((capacity + SAMPLE_BLOCK - 1) / SAMPLE_BLOCK | 1) * SAMPLE_BLOCK;
    *sample = (struct sample){
        .table = problem->table,
        .neurons = neurons,
        .capacity = capacity,
        .stride = stride,
        .first_rows = psoanni_sample_first_rows(problem),
        .signals = pbnni_aligned(inputs + NEURON_ARRAYS * neurons, stride * sizeof(int16_t)),
    };
    if (!sample->signals)
        return false;
    sample->sums = sample->signals + (inputs + neurons) * stride;
    sample->demands = sample->sums + neurons * stride;
    return true;
}

void psoanni_sample_release(struct sample *sample)
{
    free(sample->signals);
}

static bool has_care(const psoann_table *table, size_t row)
{
    for (size_t output = 0; output < table->outputs; output++)
        if (pbnni_bit(table_care(table, output), row))
            return true;
    return false;
}

static void put(struct sample *sample, size_t lane, size_t row)
{
    const psoann_table *table = sample->table;
    for (size_t input = 0; input < table->inputs; input++)
        sample->signals[input * sample->stride + lane] =
            (int16_t)-pbnni_bit(table_input(table, input), row);
    for (size_t output = 0; output < table->outputs; output++) {
        int on = pbnni_bit(table_on(table, output), row);
        int care = pbnni_bit(table_care(table, output), row);
        sample_penalties(sample, output)[lane] = (int16_t)((2 * on - care) * BASE_PENALTY);
    }
}

static void clear_padding(struct sample *sample)
{
    for (size_t output = 0; output < sample->table->outputs; output++)
        memset(sample_penalties(sample, output) + sample->rows, 0,
               (sample_lanes(sample) - sample->rows) * sizeof(int16_t));
}

/* Takes one row from each of `count` equal stretches of the table. */
static void fill(struct sample *sample, size_t count, struct rng *rng)
{
    uint64_t rows = sample->table->rows;
    sample->whole = count == rows;
    sample->rows = 0;
    for (size_t i = 0; i < count; i++) {
        size_t row = i;
        if (!sample->whole) {
            row = (size_t)(i * rows / count);
            row += pbnni_rng_below(rng, (uint32_t)((i + 1) * rows / count - row));
        }
        if (has_care(sample->table, row))
            put(sample, sample->rows++, row);
    }
    clear_padding(sample);
}

void psoanni_sample_draw(struct sample *sample, struct rng *rng)
{
    fill(sample, sample->first_rows, rng);
}

void psoanni_sample_add(struct sample *sample, const uint32_t *rows, size_t count, struct rng *rng)
{
    size_t table_rows = sample->table->rows;
    if (sample->capacity == table_rows && WHOLE_FACTOR * (sample->rows + count) > table_rows) {
        fill(sample, table_rows, rng);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        bool full = sample->rows == sample->capacity;
        put(sample, full ? pbnni_rng_below(rng, (uint32_t)sample->rows) : sample->rows++, rows[i]);
    }
    clear_padding(sample);
}
