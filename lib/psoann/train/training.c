/* Reads what a run is asked to do, and makes what the strategies for a given topology share. */
#include "base/text.h"
#include "psoann/train/neuron.h"
#include "psoann/train/strategy.h"

#include <inttypes.h>
#include <string.h>

enum { PAPER_RANGE = 7 };

uint64_t psoanni_problem_parameters(const struct problem *problem)
{
    uint64_t count = 0;
    for (size_t layer = 0; layer < problem->layer_count; layer++)
        count += (uint64_t)(problem_fan_in(problem, layer) + 1) * problem->sizes[layer];
    return count;
}

static pbnn_status add_layer(struct problem *problem, uint64_t neurons, pbnn_error *err)
{
    if (problem->layer_count == TRAIN_MAX_LAYERS)
        return pbnni_fail(err, PBNN_ELIMIT, "at most %d hidden layers can be trained",
                          TRAIN_MAX_LAYERS - 1);
    if (neurons > TRAIN_MAX_WIDTH)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "a layer of %" PRIu64 " neurons is too large to train; the limit is %d",
                          neurons, TRAIN_MAX_WIDTH);
    problem->sizes[problem->layer_count++] = (size_t)neurons;
    return PBNN_OK;
}

static pbnn_status read_hidden(const char *text, struct problem *problem, pbnn_error *err)
{
    bool more = pbnni_span_trim((struct span){text, strlen(text)}).length > 0;
    for (const char *rest = text; more;) {
        size_t length = strcspn(rest, ",");
        uint64_t neurons;
        more = rest[length] == ',';
        if (!pbnni_span_integer(pbnni_span_trim((struct span){rest, length}), &neurons) ||
            (neurons == 0 && (more || rest != text)))
            return pbnni_fail(err, PBNN_EINVAL,
                              "hidden is \"%.80s\", but it must list the neurons of each hidden "
                              "layer, as in 3 or 4,2, or be 0 for no hidden layer",
                              text);
        if (neurons)
            TRY(add_layer(problem, neurons, err));
        rest += length + 1;
    }
    return add_layer(problem, problem->table->outputs, err);
}

static pbnn_status read_start(const psoann_network *start, struct problem *problem, pbnn_error *err)
{
    struct problem asked = *problem;
    problem->layer_count = 0;
    for (size_t layer = 0; layer < start->layer_count; layer++)
        TRY(add_layer(problem, start->layers[layer].neurons, err));
    if (asked.layer_count &&
        (asked.layer_count != problem->layer_count ||
         memcmp(asked.sizes, problem->sizes, asked.layer_count * sizeof *asked.sizes) != 0))
        return pbnni_fail(err, PBNN_EINVAL,
                          "the network to start from has other hidden layers than those asked "
                          "for; leave hidden out, and it gives the topology");
    return PBNN_OK;
}

static pbnn_status check_values(const int32_t *values, size_t count, int32_t range,
                                const char *kind, pbnn_error *err)
{
    for (size_t i = 0; i < count; i++)
        if (abs(values[i]) > range)
            return pbnni_fail(err, PBNN_ERANGE,
                              "the network to start from has a %s of %" PRId32
                              ", outside the range of %" PRId32,
                              kind, values[i], range);
    return PBNN_OK;
}

static pbnn_status check_start(const psoann_network *start, const struct problem *problem,
                               pbnn_error *err)
{
    for (const struct layer *layer = start->layers; layer < start->layers + start->layer_count;
         layer++) {
        if (problem->range)
            TRY(check_values(layer->weights, layer->neurons * layer->fan_in, problem->range,
                             "weight", err));
        TRY(check_values(layer->biases, layer->neurons, problem->bias_range, "bias", err));
    }
    return PBNN_OK;
}

/* The most wrong bits whose Eq. (4) error is within the goal. */
static uint64_t allowed_wrong_bits(uint64_t pairs, double error_goal)
{
    const double rounding = 1e-12; /* so that 0.29 of 100 bits is 29 */
    return (uint64_t)(error_goal * (double)pairs * (1 + rounding));
}

static pbnn_status read_topology(struct training *training, pbnn_error *err)
{
    struct problem *problem = &training->problem;
    if (pbnn_options_is_set(training->options, "hidden"))
        TRY(read_hidden(pbnn_options_text(training->options, "hidden"), problem, err));
    if (training->start)
        TRY(read_start(training->start, problem, err));
    if (psoanni_problem_parameters(problem) > TRAIN_MAX_PARAMETERS)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "%" PRIu64 " weights and biases are too many to train; the limit is %d",
                          psoanni_problem_parameters(problem), TRAIN_MAX_PARAMETERS);
    if (!problem->layer_count && training_follows_paper(training))
        return pbnni_fail(err, PBNN_EINVAL,
                          "the paper's algorithm needs a topology: give hidden, which is 0 for no "
                          "hidden layer");
    return PBNN_OK;
}

pbnn_status psoanni_training_read(struct training *training, pbnn_error *err)
{
    const pbnn_options *options = training->options;
    struct problem *problem = &training->problem;
    bool paper = training_follows_paper(training);
    training->seed = pbnn_options_int(options, "seed");
    training->pairs = (uint64_t)problem->table->rows * problem->table->outputs;
    training->wrong_bits = UNKNOWN_WRONG_BITS;
    TRY(pbnni_simd_choose(options, &problem->simd, err));
    TRY(read_topology(training, err));
    problem->goal = allowed_wrong_bits(training->pairs, pbnn_options_real(options, "error_goal"));
    problem->range = (int32_t)pbnn_options_int(options, "range");
    if (paper && !problem->range)
        problem->range = PAPER_RANGE;
    problem->bias_range = paper ? problem->range : FREE_BIAS;
    if (pbnn_options_is_set(options, "bias_range"))
        problem->bias_range = (int32_t)pbnn_options_int(options, "bias_range");
    return training->start ? check_start(training->start, problem, err) : PBNN_OK;
}

pbnn_status psoanni_training_swarm(const struct training *training, struct swarm_rules defaults,
                                   psoann_swarm **swarm, pbnn_error *err)
{
    const struct problem *problem = &training->problem;
    int32_t bias_range = problem->bias_range == FREE_BIAS ? MOST_NORM : problem->bias_range;
    TRY(psoanni_swarm_new((size_t)psoanni_problem_parameters(problem), training->options, defaults,
                          swarm, err));
    for (size_t layer = 0, dimension = 0; layer < problem->layer_count; layer++) {
        size_t neurons = problem->sizes[layer], weights = neurons * problem_fan_in(problem, layer);
        for (size_t i = 0; i < weights + neurons; i++) {
            int32_t range = i < weights ? problem->range : bias_range;
            psoanni_swarm_bound(*swarm, dimension++, -range, range);
        }
    }
    return PBNN_OK;
}

int32_t *psoanni_training_first_guess(const struct training *training)
{
    size_t count = (size_t)psoanni_problem_parameters(&training->problem);
    return training->start ? pbnni_clone(training->start->parameters, count, sizeof(int32_t))
                           : pbnni_array(count, sizeof(int32_t));
}
