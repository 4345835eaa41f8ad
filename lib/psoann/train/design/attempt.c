#include "psoann/train/design/attempt.h"

#include "psoann/train/design/edit.h"

enum {
    COOLING_STAGES = 3,   /* in each, penalties take twice as long to fade */
    GROWTH_PATIENCE = 16, /* sweeps */
    GROWTH_DIVISOR = 8,
    FLAT_STAGES = 8, /* in each, the range doubles */
    LEAST_NEW_ROWS = 48,
    NEW_ROW_DIVISOR = 6,
    TOLERANCE_DIVISOR = 16,
    WORK_PER_CELL = 8,
};

/* A prime, so that stepping by it visits every word of a table. */
#define WORD_STRIDE UINT64_C(2654435761)

static const psoann_table *table_of(const struct attempt *attempt)
{
    return attempt->workshop->subject->table;
}

static void enter(struct attempt *attempt, enum phase phase)
{
    attempt->phase = phase;
    attempt->cursor = 0;
}

static void add_rows(struct attempt *attempt, size_t word, uint64_t rows)
{
    psoanni_ledger_add(&attempt->ledger, table_of(attempt), word, rows,
                       attempt->temper.rest_penalty);
    attempt->work += WORK_PER_CELL * (1 + count_bits(rows) * draft_stride(&attempt->draft));
}

/* Each row with the chance 2^-halvings. */
static uint64_t random_rows(struct attempt *attempt, uint32_t halvings)
{
    uint64_t rows = UINT64_MAX;
    for (; halvings && rows; halvings--)
        rows &= pbnni_rng_next(&attempt->rng);
    return rows;
}

/* Most of the rows that the last success needed are needed again. A few are forgotten. */
static void fill(struct attempt *attempt)
{
    enum { FORGETTING = 3 };
    const struct workshop *workshop = attempt->workshop;
    size_t word = attempt->cursor++;
    uint64_t rows = workshop->telling_rows[word] & ~random_rows(attempt, FORGETTING);
    rows |= random_rows(attempt, attempt->sparseness);
    add_rows(attempt, word, rows & workshop->subject->needed[word]);
    if (attempt->cursor == workshop->subject->words)
        enter(attempt, PHASE_LOAD);
}

static void clear_ledger(struct attempt *attempt)
{
    const struct draft *draft = &attempt->draft;
    for (size_t output = 0; output < draft->outputs; output++) {
        struct size size = line_size(draft_line(draft, draft->neurons + output));
        attempt->ledger.fan_in[output] = size.fan_in;
        attempt->ledger.mass[output] = (int32_t)size.mass + size.bias;
    }
    attempt->workshop->kernels->clear(&attempt->ledger, draft, attempt->temper.margin);
}

static void load(struct attempt *attempt)
{
    const struct ledger_kernels *kernels = attempt->workshop->kernels;
    size_t neuron = attempt->cursor++;
    if (neuron == 0)
        clear_ledger(attempt);
    kernels->take(&attempt->ledger, draft_weights(&attempt->draft, neuron), false);
    kernels->post(&attempt->ledger, draft_taps(&attempt->draft, neuron));
    attempt->work += 2 * pass_work(table_of(attempt), attempt->ledger.rows);
    if (attempt->cursor == attempt->draft.neurons)
        enter(attempt, PHASE_SWEEP);
}

static void visit(struct attempt *attempt, size_t neuron)
{
    const struct ledger_kernels *kernels = attempt->workshop->kernels;
    const struct temper *temper = &attempt->temper;
    struct draft *draft = &attempt->draft;
    struct ledger *ledger = &attempt->ledger;
    struct line line = draft_line(draft, neuron);
    int16_t *taps = draft_taps(draft, neuron);
    psoanni_line_trim_bias(line);
    /* Larger weights turn in finer steps. */
    if (attempt->plan.kind != ATTEMPT_THIN)
        psoanni_line_scale_up(line, UNLIMITED, temper->hidden_range, temper->bias, UNLIMITED);
    kernels->take(ledger, line.weights, true);
    if (!temper->frozen_outputs)
        kernels->tune_taps(ledger, taps, draft->cells, temper,
                           chance(&attempt->rng, temper->thrift));
    attempt->removals[neuron] = kernels->weigh(ledger, taps, temper->caution);
    size_t scans = attempt->workshop->climb(
        ledger, line.weights, attempt->allowances[draft->outputs + neuron], temper, &attempt->rng);
    kernels->post(ledger, taps);
    attempt->work +=
        visit_work(table_of(attempt), ledger->rows, temper->thrift ? 2 * scans : scans);
}

static void punish(struct attempt *attempt)
{
    uint64_t stage = MIN(COOLING_STAGES * attempt->sweeps / attempt->last_sweep, COOLING_STAGES);
    bool fade = ++attempt->rises >= attempt->fade_period << stage;
    if (fade)
        attempt->rises = 0;
    attempt->wrong_bits =
        attempt->workshop->kernels->punish(&attempt->ledger, &attempt->temper, fade);
    attempt->work += 2 * pass_work(table_of(attempt), attempt->ledger.rows);
    if (attempt->wrong_bits < attempt->least_wrong - attempt->least_wrong / GROWTH_DIVISOR) {
        attempt->least_wrong = attempt->wrong_bits;
        attempt->progress_sweep = attempt->sweeps;
    }
}

static void restart_progress(struct attempt *attempt)
{
    attempt->least_wrong = SIZE_MAX;
    attempt->progress_sweep = attempt->sweeps;
}

static size_t count_losses_to(const struct removal *removals, size_t count, int64_t most)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += removals[i].loss <= most;
    return found;
}

/* `rank` counts from 1. */
static int32_t nth_least_loss(const struct removal *removals, size_t count, size_t rank)
{
    int64_t low = INT32_MIN, high = INT32_MAX;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (count_losses_to(removals, count, middle) >= rank)
            high = middle;
        else
            low = middle + 1;
    }
    return (int32_t)low;
}

/* The losses are blurred, so that attempts from one network try different neurons. */
static void drop_neurons(struct attempt *attempt, size_t count)
{
    enum { BLUR = 64 };
    struct draft *draft = &attempt->draft;
    struct removal *removals = attempt->removals;
    for (size_t i = 0; i < draft->neurons; i++) {
        int64_t loss =
            (int64_t)removals[i].loss * (BLUR + pbnni_rng_below(&attempt->rng, 2 * BLUR));
        removals[i].loss = (int32_t)(loss / (3 * BLUR));
    }
    int32_t cutoff = nth_least_loss(removals, draft->neurons, count);
    size_t ties = count - count_losses_to(removals, draft->neurons, (int64_t)cutoff - 1);
    for (size_t i = draft->neurons; i-- > 0;)
        if (removals[i].loss < cutoff || (removals[i].loss == cutoff && ties && ties--))
            psoanni_draft_remove(draft, i, removals[i].constant);
    for (size_t output = 0; output < draft->outputs; output++)
        draft->cells[output] =
            (int16_t)clamp(draft->cells[output], -attempt->temper.bias, attempt->temper.bias);
    restart_progress(attempt);
    enter(attempt, PHASE_LOAD);
}

/* A fresh start loses its spare neurons at even intervals over the first third of its time. */
static void shed_neurons(struct attempt *attempt)
{
    const struct plan *plan = &attempt->plan;
    size_t spare = attempt->draft.neurons - plan->most_neurons;
    size_t at_first = plan->first_neurons - plan->most_neurons;
    if (plan->kind == ATTEMPT_DROP)
        drop_neurons(attempt, spare);
    else if (!attempt->wrong_bits ||
             3 * at_first * attempt->sweeps >= (at_first - spare + 1) * plan->sweeps)
        drop_neurons(attempt, 1);
}

static void grow(struct attempt *attempt)
{
    struct draft *draft = &attempt->draft;
    attempt->last_sweep = attempt->sweeps + attempt->plan.sweeps;
    if (attempt->sweeps - attempt->progress_sweep < GROWTH_PATIENCE)
        return;
    bool far_off = attempt->plan.all_rows &&
                   attempt->wrong_bits > attempt->ledger.rows * draft->outputs / GROWTH_DIVISOR;
    size_t neurons = draft->neurons + draft->neurons / (far_off ? 2 : GROWTH_DIVISOR) + 1;
    while (draft->neurons < MIN(neurons, attempt->plan.most_neurons))
        psoanni_attempt_add_neuron(attempt);
    restart_progress(attempt);
}

static void widen(struct attempt *attempt)
{
    int32_t widest = MIN(attempt->plan.limits.range, widest_range(attempt->draft.inputs));
    if (attempt->sweeps % (attempt->plan.sweeps / FLAT_STAGES) == 0)
        attempt->temper.hidden_range = MIN(2 * attempt->temper.hidden_range + 1, widest);
}

/* With a margin of 1 and nothing wrong, a move that loses nothing keeps the draft exact. */
static void settle(struct attempt *attempt)
{
    if (attempt->temper.thrift == CHANCES && --attempt->settling == 0)
        attempt->temper.thrift = 0;
    else
        attempt->temper.thrift = CHANCES;
    attempt->last_sweep++;
}

static void end_sweep(struct attempt *attempt)
{
    attempt->cursor = 0;
    attempt->sweeps++;
    if (attempt->draft.neurons > attempt->plan.most_neurons)
        shed_neurons(attempt);
    else if (attempt->draft.neurons < attempt->plan.most_neurons)
        grow(attempt);
    else if (attempt->plan.kind == ATTEMPT_FLAT)
        widen(attempt);
    else if (attempt->settling && !attempt->wrong_bits)
        settle(attempt);
    if (attempt->sweeps >= attempt->last_sweep ||
        attempt->sweeps - attempt->progress_sweep > attempt->plan.patience)
        attempt->phase = FAILED;
}

static void conclude(struct attempt *attempt)
{
    psoanni_draft_tidy(&attempt->draft);
    struct size size = psoanni_draft_size(&attempt->draft);
    bool better = psoanni_size_is_less(size, attempt->plan.bar);
    attempt->phase = better && size_fits(size, attempt->plan.limits) ? SUCCEEDED : FAILED;
}

static void begin_check(struct attempt *attempt)
{
    const struct subject *subject = attempt->workshop->subject;
    if (attempt->ledger.rows < subject->needed_rows) {
        attempt->check_start = pbnni_rng_below(&attempt->rng, (uint32_t)subject->words);
        attempt->added = attempt->seen = 0;
        enter(attempt, PHASE_CHECK);
    } else if (attempt->wrong_bits) {
        attempt->tolerance = 0;
    } else {
        conclude(attempt);
    }
}

static void sweep(struct attempt *attempt)
{
    size_t neurons = attempt->draft.neurons;
    visit(attempt, attempt->cursor++);
    attempt->beat += attempt->rises_per_sweep;
    if (attempt->beat >= neurons) {
        attempt->beat = 0;
        punish(attempt);
        if (attempt->wrong_bits <= attempt->tolerance && neurons <= attempt->plan.most_neurons &&
            !attempt->settling)
            begin_check(attempt);
    }
    if (attempt->phase == PHASE_SWEEP && attempt->cursor == neurons)
        end_sweep(attempt);
}

static void end_check(struct attempt *attempt)
{
    attempt->tolerance = attempt->added / TOLERANCE_DIVISOR;
    restart_progress(attempt);
    if (!attempt->seen)
        conclude(attempt);
    else if (attempt->ledger.rows == attempt->ledger.capacity)
        attempt->phase = FAILED;
    else
        enter(attempt, PHASE_LOAD);
}

/* Neighbouring rows tell much the same, so each word gives only a few. */
static void check(struct attempt *attempt)
{
    size_t words = attempt->workshop->subject->words;
    size_t quota = MAX(LEAST_NEW_ROWS, attempt->ledger.rows / NEW_ROW_DIVISOR);
    size_t word = (size_t)((attempt->check_start + attempt->cursor++ * WORD_STRIDE) % words);
    uint64_t rows = attempt->workshop->kernels->check(table_of(attempt), &attempt->draft, word);
    attempt->work += attempt->draft.neurons * pass_work(table_of(attempt), WORD_ROWS);
    attempt->seen += count_bits(rows);
    rows &= ~attempt->ledger.present[word];
    while (count_bits(rows) > 2 * (quota / words + 1)) {
        uint64_t half = rows & pbnni_rng_next(&attempt->rng);
        rows = half ? half : rows;
    }
    add_rows(attempt, word, rows);
    attempt->added += count_bits(rows);
    if (attempt->cursor == words || attempt->added >= quota)
        end_check(attempt);
}

static void start(struct attempt *attempt)
{
    psoanni_attempt_prepare(attempt);
    attempt->work += WORK_PER_CELL * attempt->draft.neurons * draft_stride(&attempt->draft);
    attempt->wrong_bits = SIZE_MAX;
    enter(attempt, PHASE_FILL);
}

void psoanni_attempt_run(struct attempt *attempt, uint64_t work)
{
    static void (*const steps[])(struct attempt *) = {[PHASE_START] = start,
                                                      [PHASE_FILL] = fill,
                                                      [PHASE_LOAD] = load,
                                                      [PHASE_SWEEP] = sweep,
                                                      [PHASE_CHECK] = check};
    while (!attempt_is_over(attempt) && attempt->work < work) {
        steps[attempt->phase](attempt);
        if (!attempt_is_over(attempt) && attempt->work >= attempt->plan.work)
            attempt->phase = FAILED;
    }
}
