#include "psoann/train/design/threshold.h"

#include <string.h>

enum {
    ALL_EVALUATIONS = 1 << 21, /* for all outputs together */
    SWEEPS = 1 << 11,
    SWEEPS_PER_INPUT = 1 << 6,
};

static bool search(const struct workshop *workshop, struct plan plan, int16_t *weights, bool *found)
{
    struct attempt attempt = {0};
    bool allocated = psoanni_attempt_begin(&attempt, workshop, &plan);
    if (allocated)
        psoanni_attempt_run(&attempt, UINT64_MAX);
    *found = attempt.phase == SUCCEEDED && attempt.draft.neurons == 1;
    if (*found)
        memcpy(weights, draft_weights(&attempt.draft, 0), attempt.draft.inputs * sizeof *weights);
    psoanni_attempt_free(&attempt);
    return allocated;
}

bool psoanni_find_threshold(const struct workshop *workshop, size_t output, int32_t range,
                            int16_t *weights, bool *found)
{
    const psoann_table *whole = workshop->subject->table;
    psoann_table table = *whole;
    table.outputs = 1;
    table.on = table_on(whole, output);
    table.care = table_care(whole, output);
    struct subject subject = {
        .table = &table, .words = workshop->subject->words, .needed = table.care};
    for (size_t word = 0; word < subject.words; word++)
        subject.needed_rows += count_bits(table.care[word]);
    struct workshop own = *workshop;
    own.subject = &subject;
    struct plan plan = {
        .kind = ATTEMPT_FLAT,
        .number = UINT64_MAX - output,
        .bar = {.hidden = 1},
        .limits = {range, UNLIMITED, UNLIMITED},
        .first_neurons = 1,
        .most_neurons = 1,
        .sweeps = MIN(SWEEPS, SWEEPS_PER_INPUT * table.inputs),
        .patience = UINT64_MAX,
        .work = (uint64_t)ALL_EVALUATIONS / MAX(whole->outputs, 2) * WORK_PER_EVALUATION,
    };
    return search(&own, plan, weights, found);
}
