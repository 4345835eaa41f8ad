/* How an attempt begins. Its settings vary at random, since no one choice suits all tables. */
#include "psoann/train/design/attempt.h"
#include "psoann/train/design/edit.h"

enum {
    HIDDEN_RANGE = 47, /* while only the number of neurons counts */
    WIDE_HIDDEN_RANGE = 191,
    FIRST_FLAT_RANGE = 15,
    OUTPUT_RANGE = 127,
    RANGE_PER_MARGIN = 6,
    TAPS_PER_MARGIN = 8, /* the most that small taps are scaled up to */
    FEW_INPUTS = 10,
    RISE = 32,
    CAUTIONS = 5, /* the values that a setting chooses from */
    REST_PENALTIES = 4,
    FADE_PERIODS = 3,
    SOME_THRIFT = 4,
    SETTLING_SWEEPS = 3,
    SMALL_TABLE_ROWS = 1024,
    LEAST_ROWS = 512,
};

bool psoanni_attempt_begin(struct attempt *attempt, const struct workshop *workshop,
                           const struct plan *plan)
{
    const psoann_table *table = workshop->subject->table;
    size_t neurons = MAX(plan->first_neurons, plan->most_neurons);
    attempt->workshop = workshop;
    attempt->plan = *plan;
    attempt->phase = PHASE_START;
    attempt->work = 0;
    attempt->draft.inputs = table->inputs;
    attempt->draft.outputs = table->outputs;
    return (attempt->ledger.capacity || psoanni_ledger_init(&attempt->ledger, workshop->subject)) &&
           psoanni_draft_reserve(&attempt->draft, neurons) &&
           RESERVE(attempt->allowances, attempt->allowance_capacity, table->outputs + neurons) &&
           RESERVE(attempt->removals, attempt->removal_capacity, neurons);
}

void psoanni_attempt_free(struct attempt *attempt)
{
    psoanni_ledger_free(&attempt->ledger);
    free(attempt->draft.cells);
    free(attempt->allowances);
    free(attempt->removals);
}

static int32_t roll(struct attempt *attempt, uint32_t sides)
{
    return (int32_t)pbnni_rng_below(&attempt->rng, sides);
}

static int32_t choose_hidden_range(struct attempt *attempt)
{
    const struct plan *plan = &attempt->plan;
    int32_t range = HIDDEN_RANGE;
    if (plan->kind == ATTEMPT_FLAT)
        range = FIRST_FLAT_RANGE;
    else if (attempt->draft.inputs > FEW_INPUTS && roll(attempt, 4) == 0)
        range = WIDE_HIDDEN_RANGE;
    for (size_t neuron = 0; plan->base && neuron < plan->base->neurons; neuron++)
        range = MAX(range, line_size(draft_line(plan->base, neuron)).range);
    return MIN(range, MIN(plan->limits.range, widest_range(attempt->draft.inputs)));
}

/* The least values of the settings; each attempt adds to most of them at random. */
struct climate {
    int32_t margin, caution, wandering, rest_penalty;
    uint32_t fade_period, rises_per_sweep;
};

/* Most problems need unrest to leave their local minima. */
static const struct climate restless = {.margin = 4,
                                        .caution = 8,
                                        .wandering = CHANCES,
                                        .rest_penalty = 8,
                                        .fade_period = 4,
                                        .rises_per_sweep = 3};

/* In a large one each move touches so many rows that unrest may never die down, and a few wrong
 * rows must be able to outweigh all the others. */
static const struct climate calm = {.margin = 10,
                                    .caution = 12,
                                    .wandering = 4,
                                    .rest_penalty = 1,
                                    .fade_period = 16,
                                    .rises_per_sweep = 6};

/* With tiny weights every move is a large one, so penalties must rise gently. */
static const struct climate coarse = {.margin = 1,
                                      .caution = 9,
                                      .wandering = CHANCES,
                                      .rest_penalty = 128,
                                      .fade_period = 8,
                                      .rises_per_sweep = 3};

static struct climate choose_climate(const struct attempt *attempt)
{
    enum { TINY_RANGE = 2, LARGE = 1 << 17, MOST_COUNTED_ROWS = 1 << 13 };
    const struct plan *plan = &attempt->plan;
    uint64_t rows = MIN(attempt->workshop->subject->needed_rows, MOST_COUNTED_ROWS);
    if (plan->calm && rows * plan->most_neurons >= LARGE)
        return calm;
    return plan->limits.range <= TINY_RANGE ? coarse : restless;
}

static void choose_temper(struct attempt *attempt)
{
    const struct plan *plan = &attempt->plan;
    struct temper *temper = &attempt->temper;
    struct climate climate = choose_climate(attempt);
    bool thin = plan->kind == ATTEMPT_THIN;
    temper->frozen_outputs = plan->kind == ATTEMPT_FLAT || (plan->base && !plan->bar.hidden);
    temper->hidden_range = choose_hidden_range(attempt);
    temper->output_range = MIN(plan->limits.range, OUTPUT_RANGE);
    temper->bias = plan->limits.bias;
    temper->allowance = attempt->allowances;
    temper->margin = clamp(temper->output_range / RANGE_PER_MARGIN, 1, climate.margin);
    if (thin || temper->frozen_outputs)
        temper->margin = 1;
    temper->caution = climate.caution + roll(attempt, CAUTIONS);
    temper->thrift = thin || (size_t)plan->limits.fan_in < attempt->draft.inputs ? SOME_THRIFT : 0;
    temper->wandering = climate.wandering;
    temper->rest_penalty = climate.rest_penalty << roll(attempt, REST_PENALTIES);
    temper->rise = RISE;
    attempt->fade_period = climate.fade_period << roll(attempt, FADE_PERIODS);
    attempt->rises_per_sweep = climate.rises_per_sweep;
    attempt->settling = thin ? SETTLING_SWEEPS : 0;
}

void psoanni_attempt_add_neuron(struct attempt *attempt)
{
    struct draft *draft = &attempt->draft;
    struct limits limits = attempt->plan.limits;
    limits.range = attempt->temper.hidden_range;
    attempt->allowances[draft->outputs + draft->neurons] = limits.fan_in;
    psoanni_draft_add(draft);
    psoanni_line_randomise(draft_line(draft, draft->neurons - 1), attempt->workshop->subject->table,
                           limits, &attempt->rng);
}

static void start_at_random(struct attempt *attempt)
{
    struct draft *draft = &attempt->draft;
    bool flat = attempt->plan.kind == ATTEMPT_FLAT;
    draft->neurons = 0;
    while (draft->neurons < attempt->plan.first_neurons)
        psoanni_attempt_add_neuron(attempt);
    for (size_t output = 0; output < draft->outputs; output++) {
        attempt->allowances[output] = attempt->plan.limits.fan_in;
        draft->cells[output] = flat ? -1 : 0;
        if (flat)
            draft_taps(draft, output)[output] = 1;
    }
}

static void start_from_base(struct attempt *attempt)
{
    const struct plan *plan = &attempt->plan;
    const struct temper *temper = &attempt->temper;
    struct draft *draft = &attempt->draft;
    psoanni_draft_copy(draft, plan->base);
    size_t lines = temper->frozen_outputs ? draft->neurons : draft_lines(draft);
    for (size_t i = 0; i < MIN(plan->cut, plan->bar.nonzero); i++)
        psoanni_line_thin(draft_line(draft, (size_t)roll(attempt, (uint32_t)lines)), temper->bias,
                          &attempt->rng);
    for (size_t i = 0; i < lines; i++) {
        struct line line = draft_line(draft, i);
        bool hidden = i < draft->neurons;
        psoanni_line_scale_down(line, plan->limits.range, temper->bias, &attempt->rng);
        if (!hidden && temper->margin > 1)
            psoanni_line_scale_up(line, 2 * temper->margin,
                                  MIN(temper->output_range, TAPS_PER_MARGIN * temper->margin),
                                  temper->bias, MOST_OUTPUT_MASS / 4);
        attempt->allowances[hidden ? draft->outputs + i : i - draft->neurons] =
            plan->kind == ATTEMPT_THIN ? line_size(line).fan_in : plan->limits.fan_in;
    }
}

/* A working set needs about as many rows as the draft has weights. */
static uint32_t choose_sparseness(const struct attempt *attempt)
{
    size_t rows = attempt->workshop->subject->needed_rows;
    size_t wanted = MAX(LEAST_ROWS, attempt->draft.neurons * draft_stride(&attempt->draft) / 2);
    uint32_t sparseness = 0;
    wanted = MIN(wanted, attempt->ledger.capacity / 4);
    while (rows > SMALL_TABLE_ROWS && rows >> sparseness >= 2 * wanted)
        sparseness++;
    return rows <= attempt->ledger.capacity && (sparseness <= 1 || attempt->plan.all_rows)
               ? 0
               : sparseness;
}

void psoanni_attempt_prepare(struct attempt *attempt)
{
    attempt->rng = pbnni_rng_stream(attempt->workshop->seed, attempt->plan.number, 0);
    choose_temper(attempt);
    if (attempt->plan.base)
        start_from_base(attempt);
    else
        start_at_random(attempt);
    attempt->sparseness = choose_sparseness(attempt);
    attempt->sweeps = attempt->progress_sweep = 0;
    attempt->last_sweep = attempt->plan.sweeps;
    attempt->beat = attempt->rises = 0;
    attempt->least_wrong = SIZE_MAX;
    attempt->tolerance = 0;
    psoanni_ledger_empty(&attempt->ledger, attempt->workshop->subject);
}
