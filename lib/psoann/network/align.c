/* Matching a network's columns to a table's. */
#include "psoann/network/network.h"

#include <string.h>

/* The inputs of both, or their outputs. */
struct side {
    const char *word;
    char default_prefix;
    char *const *ours, *const *theirs;
    size_t our_count, count;
};

/* `order[i]` becomes the network's column for the table's column i. */
static pbnn_status match(struct side side, size_t *order, pbnn_error *err)
{
    if (side.our_count != side.count)
        return pbnni_fail(err, PBNN_EINVAL, "the network has %zu %s%s, but the table has %zu",
                          side.our_count, side.word, side.our_count == 1 ? "" : "s", side.count);
    const char *missing = NULL;
    for (size_t i = 0; i < side.count && !missing; i++) {
        order[i] = 0;
        while (order[i] < side.count && strcmp(side.ours[order[i]], side.theirs[i]) != 0)
            order[i]++;
        if (order[i] == side.count)
            missing = side.theirs[i];
    }
    if (!missing)
        return PBNN_OK;
    if (!psoanni_names_are_default(side.ours, side.count, side.default_prefix) &&
        !psoanni_names_are_default(side.theirs, side.count, side.default_prefix))
        return pbnni_fail(err, PBNN_EINVAL,
                          "the table has an %s \"%s\", but the network has none of that name",
                          side.word, missing);
    for (size_t i = 0; i < side.count; i++)
        order[i] = i;
    return PBNN_OK;
}

static void reorder(const psoann_network *from, const size_t *inputs, const size_t *outputs,
                    psoann_network *to)
{
    size_t last = from->layer_count - 1;
    for (size_t i = 0; i <= last; i++) {
        const struct layer *source = &from->layers[i], *target = &to->layers[i];
        for (size_t n = 0; n < source->neurons; n++) {
            size_t neuron = i == last ? outputs[n] : n;
            const int32_t *weights = source->weights + neuron * source->fan_in;
            target->biases[n] = source->biases[neuron];
            for (size_t k = 0; k < source->fan_in; k++)
                target->weights[n * source->fan_in + k] = weights[i == 0 ? inputs[k] : k];
        }
    }
}

pbnn_status psoanni_network_align(const psoann_network *network, const psoann_table *table,
                                  psoann_network **aligned, pbnn_error *err)
{
    size_t inputs[TABLE_MAX_INPUTS] = {0}, outputs[TABLE_MAX_OUTPUTS] = {0};
    char *const *ours = network->names.items, *const *theirs = table->names.items;
    TRY(match((struct side){"input", 'x', ours, theirs, network->inputs, table->inputs}, inputs,
              err));
    TRY(match((struct side){"output", 'y', ours + network->inputs, theirs + table->inputs,
                            network->outputs, table->outputs},
              outputs, err));
    psoann_network *made;
    TRY(psoann_network_copy(network, &made, err));
    reorder(network, inputs, outputs, made);
    psoanni_names_free(&made->names);
    pbnn_status status = psoanni_names_copy(&made->names, &table->names, err);
    if (status == PBNN_OK)
        *aligned = made;
    else
        psoann_network_free(made);
    return status;
}
