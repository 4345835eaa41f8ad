/*
 * A sweep visits each neuron, first layer first, and ends with a tally that raises the penalties
 * of the wrong rows. On a sample, a scan of the whole table follows now and then.
 *
 * The best network changes only in a tally or at the end of a scan, and each of those counts as an
 * evaluation. That is what makes it a function of the evaluations spent.
 */
#include "psoann/train/descent.h"

#include "base/fail.h"
#include "psoann/train/scale.h"
#include "psoann/train/scan.h"

#include <string.h>

/* Evaluations, for each parameter. */
enum {
    PATIENCE = 4000,
    MAGNIFY_AFTER = 350, /* with no progress */
    SCAN_PAUSE = 48,     /* at least */
};

enum {
    FIRST_WEIGHT = 3,       /* the largest in a random start */
    STEP_WORK = 1 << 20,    /* evaluations x lanes */
    EVALUATION_LANES = 256, /* the fixed cost of an evaluation */
    LEAST_GROWTH = 32,      /* rows added to the sample after a scan */
    GROWTH_DIVISOR = 4,
};

static const struct style hidden_style = {
    .toll = 18, .cap = 12, .demand_bits = 4, .reach = 10, .moves = 24};
static const struct style output_style = {
    .toll = 4, .cap = 15, .demand_bits = 2, .reach = 1, .moves = 10};

enum phase { PHASE_LOAD, PHASE_SWEEP, PHASE_TALLY, PHASE_SCAN };

struct descent {
    struct problem problem;
    const struct neuron_kernels *kernels;
    struct style last_style;
    psoann_network *network;
    struct neuron *neurons;
    struct sample sample;
    struct scan scan;
    int32_t *best;
    struct descent_plan plan;
    struct descent_result result;
    enum phase phase;
    size_t cursor;       /* the next neuron */
    uint64_t give_up_at; /* in evaluations spent */
    uint64_t scan_at, magnify_at;
    uint32_t sample_wrong; /* at the last tally */
    bool loaded;           /* in this run */
};

static const struct style *layer_style(const struct descent *descent, size_t layer)
{
    return layer + 1 < descent->problem.layer_count ? &hidden_style : &descent->last_style;
}

static void wire_layer(struct descent *descent, size_t index, size_t first)
{
    const struct sample *sample = &descent->sample;
    const struct layer *layer = &descent->network->layers[index];
    size_t stride = sample->stride, signal = sample->table->inputs + first;
    for (size_t j = 0; j < layer->neurons; j++) {
        struct neuron *neuron = &descent->neurons[first + j];
        *neuron = (struct neuron){
            .stride = stride,
            .fan_in = layer->fan_in,
            .weights = layer->weights + j * layer->fan_in,
            .bias = layer->biases + j,
            .bias_range = descent->problem.bias_range,
            .style = layer_style(descent, index),
            .inputs = sample->signals + (signal - layer->fan_in) * stride,
            .sums = sample->sums + (first + j) * stride,
            .output = sample->signals + (signal + j) * stride,
            .demands = sample->demands + (first + j) * stride,
        };
        if (index + 1 == descent->problem.layer_count)
            continue;
        neuron->readers = layer[1].neurons;
        neuron->reader_fan_in = layer->neurons;
        neuron->reader_weights = layer[1].weights + j;
        neuron->reader_style = layer_style(descent, index + 1);
        neuron->reader_sums = sample->sums + (first + layer->neurons) * stride;
        neuron->reader_demands = sample->demands + (first + layer->neurons) * stride;
    }
}

static pbnn_status set_up(struct descent *descent, pbnn_error *err)
{
    const struct problem *problem = &descent->problem;
    bool has_hidden = problem->layer_count > 1;
    descent->kernels = PICK_KERNEL(psoanni_neuron_kernels, problem->simd);
    descent->last_style = has_hidden ? output_style : hidden_style;
    descent->last_style.avoids_zero = has_hidden && problem->table->outputs == 1;
    TRY(problem_network(problem, NULL, &descent->network, err));
    if (!psoanni_sample_init(&descent->sample, problem) ||
        !psoanni_scan_init(&descent->scan, problem))
        return pbnni_no_memory(err);
    descent->neurons = pbnni_array(descent->sample.neurons, sizeof *descent->neurons);
    descent->best = pbnni_array(descent->network->parameter_count, sizeof *descent->best);
    if (!descent->neurons || !descent->best)
        return pbnni_no_memory(err);
    for (size_t layer = 0, first = 0; layer < problem->layer_count;
         first += problem->sizes[layer++])
        wire_layer(descent, layer, first);
    return PBNN_OK;
}

pbnn_status psoanni_descent_new(const struct problem *problem, struct descent **descent,
                                pbnn_error *err)
{
    struct descent *made = pbnni_array(1, sizeof *made);
    if (!made)
        return pbnni_no_memory(err);
    made->problem = *problem;
    pbnn_status status = set_up(made, err);
    if (status == PBNN_OK)
        *descent = made;
    else
        psoanni_descent_free(made);
    return status;
}

void psoanni_descent_free(struct descent *descent)
{
    if (!descent)
        return;
    psoann_network_free(descent->network);
    psoanni_sample_release(&descent->sample);
    psoanni_scan_release(&descent->scan);
    free(descent->neurons);
    free(descent->best);
    free(descent);
}

uint64_t psoanni_descent_patience(const struct problem *problem)
{
    return PATIENCE * psoanni_problem_parameters(problem);
}

/* Small weights, with the threshold through the middle of the inputs' cube. An output starts as a
 * vote of the hidden neurons. */
static void randomise(const struct neuron *neuron, bool is_vote, struct rng *rng)
{
    int32_t largest = MIN(FIRST_WEIGHT, neuron->range), total = 0;
    for (size_t i = 0; i < neuron->fan_in; i++) {
        neuron->weights[i] =
            is_vote ? 2 * (int32_t)pbnni_rng_below(rng, 2) - 1
                    : (int32_t)pbnni_rng_below(rng, 2 * (uint32_t)largest + 1) - largest;
        total += neuron->weights[i];
    }
    int32_t bias = -(total + (total & 1)) / 2;
    *neuron->bias = MIN(MAX(bias, -neuron->bias_range), neuron->bias_range);
}

static void enter(struct descent *descent, enum phase phase)
{
    descent->phase = phase;
    descent->cursor = 0;
    if (phase == PHASE_SCAN)
        scan_begin(&descent->scan, MAX(descent->sample.rows / GROWTH_DIVISOR, LEAST_GROWTH));
}

static void put_off_magnifying(struct descent *descent)
{
    descent->magnify_at =
        descent->result.spent + (uint64_t)MAGNIFY_AFTER * descent->network->parameter_count;
}

/* A descent that is still getting somewhere late in its run is given longer. */
static void note_progress(struct descent *descent)
{
    uint64_t spent = descent->result.spent;
    descent->give_up_at = spent + spent / 2 + descent->plan.patience;
    put_off_magnifying(descent);
}

void psoanni_descent_begin(struct descent *descent, const struct descent_plan *plan)
{
    psoann_network *network = descent->network;
    descent->plan = *plan;
    descent->result = (struct descent_result){descent->best, UNKNOWN_WRONG_BITS, 0, !plan->quota};
    note_progress(descent);
    descent->sample_wrong = UINT32_MAX;
    descent->scan_at = 0;
    descent->loaded = false;
    for (size_t j = 0; j < descent->sample.neurons; j++) {
        struct neuron *neuron = &descent->neurons[j];
        neuron->range = plan->range;
        if (!plan->start)
            randomise(neuron, !neuron->readers && network->layer_count > 1, &descent->plan.rng);
    }
    if (plan->start)
        memcpy(network->parameters, plan->start, network->parameter_count * sizeof(int32_t));
    psoanni_sample_draw(&descent->sample, &descent->plan.rng);
    /* A given start is judged as it is, before it is made to fit 16 bits. */
    enter(descent, plan->start ? PHASE_SCAN : PHASE_LOAD);
}

static void spend(struct descent *descent, uint64_t evaluations)
{
    struct descent_result *result = &descent->result;
    result->spent += MIN(evaluations, descent->plan.quota - result->spent);
    result->done |= result->spent == descent->plan.quota;
}

void psoanni_descent_limit(struct descent *descent, uint64_t quota)
{
    descent->plan.quota = MIN(descent->plan.quota, quota);
    spend(descent, 0);
}

/* The current network has `wrong_bits` on the whole table. */
static void judge(struct descent *descent, uint64_t wrong_bits)
{
    struct descent_result *result = &descent->result;
    if (wrong_bits < result->wrong_bits) {
        result->wrong_bits = wrong_bits;
        memcpy(descent->best, descent->network->parameters,
               descent->network->parameter_count * sizeof(int32_t));
        note_progress(descent);
    }
    result->done |= wrong_bits <= descent->problem.goal || result->spent >= descent->give_up_at;
}

/* Larger weights make the same moves finer, as cooling does in annealing. */
static void magnify(struct descent *descent)
{
    for (size_t j = 0; j < descent->sample.neurons; j++)
        if (descent->neurons[j].readers || descent->problem.layer_count == 1)
            psoanni_magnify_neuron(&descent->neurons[j]);
    put_off_magnifying(descent);
    enter(descent, PHASE_LOAD);
}

/* A few stubborn rows are pressed hard. Pressing more rows than there are parameters would only
 * make the network swing between them. The quotient is rounded at random. */
static int32_t penalty_rise(struct descent *descent)
{
    uint32_t wrong = descent->sample_wrong + (descent->sample_wrong == 0);
    uint64_t rise =
        ((uint64_t)descent->network->parameter_count + pbnni_rng_below(&descent->plan.rng, wrong)) /
        wrong;
    return (int32_t)MIN(rise, MOST_PENALTY_RISE);
}

static void tally(struct descent *descent)
{
    const struct sample *sample = &descent->sample;
    int32_t rise = penalty_rise(descent);
    descent->sample_wrong = descent->kernels->tally(sample, rise, &descent->plan.rng);
    spend(descent, 1);
    if (sample->whole)
        judge(descent, descent->sample_wrong);
    if (!sample->whole && (descent->sample_wrong == 0 || descent->result.spent >= descent->scan_at))
        enter(descent, PHASE_SCAN);
    else if (descent->result.spent >= descent->magnify_at)
        magnify(descent);
    else
        enter(descent, PHASE_SWEEP);
}

/* The sample grows only while the network does far better on it than on the table. Otherwise it
 * would fill up with the hardest rows, and a run that cannot be exact would end worse off. */
static bool sample_misleads(const struct descent *descent)
{
    return 2 * (uint64_t)descent->sample_wrong * descent->problem.table->rows <=
           descent->scan.wrong_bits * descent->sample.rows;
}

static void end_scan(struct descent *descent)
{
    struct sample *sample = &descent->sample;
    const struct scan *scan = &descent->scan;
    spend(descent, 1);
    if (descent->loaded && descent->sample_wrong == 0 && sample->rows < sample->capacity)
        note_progress(descent);
    judge(descent, scan->wrong_bits);
    /* The pause grows with the cost of a scan, so that scans take a small share of the time. */
    uint64_t pause = MAX(sample->table->rows / (sample->rows + EVALUATION_LANES), SCAN_PAUSE);
    descent->scan_at = descent->result.spent + pause * descent->network->parameter_count;
    if (!descent->loaded)
        psoanni_shrink_weights(descent->network, descent->plan.range, descent->problem.bias_range);
    bool grows = descent->loaded && sample_misleads(descent);
    if (grows)
        psoanni_sample_add(sample, scan->rows, MIN(scan->seen, scan->wanted), &descent->plan.rng);
    enter(descent, grows || !descent->loaded ? PHASE_LOAD : PHASE_SWEEP);
}

/* Loads or visits the next neuron. Returns the work done, in evaluations. */
static size_t do_neuron(struct descent *descent)
{
    struct neuron *neuron = &descent->neurons[descent->cursor++];
    neuron->lanes = sample_lanes(&descent->sample);
    if (descent->phase == PHASE_LOAD)
        descent->kernels->load(neuron);
    else
        spend(descent, descent->kernels->visit(neuron, &descent->plan.rng));
    if (descent->cursor == descent->sample.neurons) {
        descent->loaded = true;
        enter(descent, PHASE_TALLY);
    }
    return 2 * neuron->fan_in + neuron->readers;
}

pbnn_status psoanni_descent_step(struct descent *descent, pbnn_error *err)
{
    for (size_t work = 0; work < STEP_WORK && !descent->result.done;) {
        if (descent->phase == PHASE_SCAN) {
            TRY(psoanni_scan_step(&descent->scan, descent->network, &descent->plan.rng, err));
            if (scan_is_done(&descent->scan))
                end_scan(descent);
            break;
        }
        if (descent->phase == PHASE_TALLY)
            tally(descent);
        else
            work += do_neuron(descent) * (descent->sample.rows + EVALUATION_LANES);
    }
    return PBNN_OK;
}

const struct descent_result *psoanni_descent_result(const struct descent *descent)
{
    return &descent->result;
}
