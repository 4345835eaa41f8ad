/*
 * The check behind the word "exact". It reads the weights as they are stored, gives each row its
 * own 64-bit sum, and shares no code with the fast evaluator or the searches.
 *
 * Rows are taken 64 at a time, a bit each, for one shortcut: a neuron whose sum cannot change sign
 * among them is not added up row by row.
 */
#include "psoann/network/network.h"

enum { GROUP_ROWS = 64 };

/* One layer's inputs on a group of rows. Those that are 0 throughout are in neither list. */
struct group {
    uint64_t rows;
    uint64_t *values, *results; /* the rows on which each input, and each neuron, is 1 */
    uint32_t *steady, *varying; /* the inputs that are 1 on all the rows, and on some */
    size_t steady_count, varying_count;
};

static void sort_inputs(struct group *group, size_t count)
{
    group->steady_count = group->varying_count = 0;
    for (uint32_t k = 0; k < count; k++)
        if (group->values[k] == group->rows)
            group->steady[group->steady_count++] = k;
        else if (group->values[k])
            group->varying[group->varying_count++] = k;
}

/* Each row's sum starts from the highest, and loses every positive weight whose input is 0 and
 * every negative one whose input is 1. It only falls, so a row that is below 0 is settled. */
static uint64_t add_up_rows(const struct group *group, const int32_t *weights, int64_t highest)
{
    int64_t losses[GROUP_ROWS] = {0};
    uint64_t firing = group->rows;
    for (size_t i = 0; i < group->varying_count && firing; i++) {
        int32_t weight = weights[group->varying[i]];
        uint64_t ones = group->values[group->varying[i]];
        uint64_t losing = weight > 0 ? ~ones : weight < 0 ? ones : 0;
        for (losing &= firing; losing; losing &= losing - 1) {
            int row = __builtin_ctzll(losing);
            losses[row] += abs(weight);
            firing &= ~((uint64_t)(highest - losses[row] < 0) << row);
        }
    }
    return firing;
}

static uint64_t run_neuron(const struct group *group, const int32_t *weights, int32_t bias)
{
    int64_t common = bias, total = 0, gain = 0;
    for (size_t i = 0; i < group->steady_count; i++)
        common += weights[group->steady[i]];
    for (size_t i = 0; i < group->varying_count; i++) {
        total += weights[group->varying[i]];
        gain += MAX(weights[group->varying[i]], 0);
    }
    int64_t highest = common + gain, lowest = common + total - gain;
    if (highest < 0)
        return 0;
    return lowest >= 0 ? group->rows : add_up_rows(group, weights, highest);
}

/* Turns `values` from the layer's inputs into its outputs. */
static void run_layer(struct group *group, struct layer layer)
{
    uint64_t *results = group->results;
    sort_inputs(group, layer.fan_in);
    for (size_t n = 0; n < layer.neurons; n++)
        results[n] = run_neuron(group, layer.weights + n * layer.fan_in, layer.biases[n]);
    group->results = group->values;
    group->values = results;
}

static uint64_t count_wrong(struct group *group, const psoann_network *network,
                            const psoann_table *table, size_t word)
{
    uint64_t wrong = 0;
    group->rows = 0;
    for (size_t output = 0; output < table->outputs; output++)
        group->rows |= table_care(table, output)[word];
    if (!group->rows)
        return 0;
    for (size_t input = 0; input < table->inputs; input++)
        group->values[input] = table_input(table, input)[word] & group->rows;
    for (size_t i = 0; i < network->layer_count; i++)
        run_layer(group, network->layers[i]);
    for (size_t output = 0; output < table->outputs; output++)
        wrong +=
            (uint64_t)__builtin_popcountll((group->values[output] ^ table_on(table, output)[word]) &
                                           table_care(table, output)[word]);
    return wrong;
}

pbnn_status psoanni_network_check_rows(const psoann_network *network, const psoann_table *table,
                                       uint64_t *wrong_bits, pbnn_error *err)
{
    struct group group = {
        .values = pbnni_array(network->widest, sizeof *group.values),
        .results = pbnni_array(network->widest, sizeof *group.results),
        .steady = pbnni_array(network->widest, sizeof *group.steady),
        .varying = pbnni_array(network->widest, sizeof *group.varying),
    };
    bool allocated = group.values && group.results && group.steady && group.varying;
    for (size_t word = 0; allocated && word < pbnni_words(table->rows); word++)
        *wrong_bits += count_wrong(&group, network, table, word);
    free(group.values);
    free(group.results);
    free(group.steady);
    free(group.varying);
    return allocated ? PBNN_OK : pbnni_no_memory(err);
}

pbnn_status psoann_network_certify(psoann_network *network, const psoann_table *table,
                                   pbnn_error *err)
{
    psoann_network *aligned;
    uint64_t wrong_bits = 0;
    TRY(psoanni_network_align(network, table, &aligned, err));
    pbnn_status status = psoanni_network_check_rows(aligned, table, &wrong_bits, err);
    psoann_network_free(aligned);
    if (status == PBNN_OK)
        network->mark = wrong_bits ? PSOANN_INEXACT : PSOANN_EXACT;
    return status;
}
