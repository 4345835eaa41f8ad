#include "psoann/network/network.h"

static pbnn_status measure(size_t inputs, const size_t *sizes, size_t layer_count,
                           psoann_network *shape, pbnn_error *err)
{
    if (inputs == 0 || layer_count == 0)
        return pbnni_fail(err, PBNN_EINVAL, "a network needs at least one input and one layer");
    uint64_t signals = MIN(inputs, NETWORK_MAX_NEURONS + 1), parameters = 0;
    size_t fan_in = inputs, widest = inputs;
    for (size_t i = 0; i < layer_count; fan_in = sizes[i++]) {
        if (sizes[i] == 0)
            return pbnni_fail(err, PBNN_EINVAL, "layer %zu has no neurons", i + 1);
        signals += MIN(sizes[i], NETWORK_MAX_NEURONS);
        if (signals > NETWORK_MAX_NEURONS)
            return pbnni_fail(err, PBNN_ELIMIT,
                              "the network has more inputs and neurons than the limit of %d",
                              NETWORK_MAX_NEURONS);
        parameters += (uint64_t)sizes[i] * (fan_in + 1);
        widest = MAX(widest, sizes[i]);
    }
    if (parameters > NETWORK_MAX_PARAMETERS)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "the network has more weights and biases than the limit of %d",
                          NETWORK_MAX_PARAMETERS);
    *shape = (psoann_network){.inputs = inputs,
                              .outputs = sizes[layer_count - 1],
                              .layer_count = layer_count,
                              .widest = widest,
                              .parameter_count = (size_t)parameters};
    return PBNN_OK;
}

pbnn_status psoanni_network_alloc(size_t inputs, const size_t *sizes, size_t layer_count,
                                  psoann_network **network, pbnn_error *err)
{
    psoann_network shape;
    TRY(measure(inputs, sizes, layer_count, &shape, err));
    psoann_network *made = pbnni_clone(&shape, 1, sizeof shape);
    if (!made)
        return pbnni_no_memory(err);
    made->layers = pbnni_array(layer_count, sizeof *made->layers);
    made->parameters = pbnni_array(made->parameter_count, sizeof *made->parameters);
    if (!made->layers || !made->parameters) {
        psoann_network_free(made);
        return pbnni_no_memory(err);
    }
    int32_t *next = made->parameters;
    for (size_t i = 0, fan_in = inputs; i < layer_count; fan_in = sizes[i++]) {
        made->layers[i] = (struct layer){fan_in, sizes[i], next, next + sizes[i] * fan_in};
        next += sizes[i] * (fan_in + 1);
    }
    *network = made;
    return PBNN_OK;
}

static pbnn_status set_parameters(psoann_network *network, const int32_t *parameters,
                                  pbnn_error *err)
{
    for (size_t i = 0; parameters && i < network->parameter_count; i++) {
        if (parameters[i] == INT32_MIN)
            return pbnni_fail(err, PBNN_ERANGE, "parameter %zu is %d, but the range is -%d to %d",
                              i + 1, INT32_MIN, INT32_MAX, INT32_MAX);
        network->parameters[i] = parameters[i];
    }
    return PBNN_OK;
}

/* Fills in a network that has its names, unless `status` is a failure, and hands it over. */
static pbnn_status finish(psoann_network *made, pbnn_status status, const int32_t *parameters,
                          psoann_network **network, pbnn_error *err)
{
    if (status == PBNN_OK)
        status = set_parameters(made, parameters, err);
    if (status == PBNN_OK)
        *network = made;
    else
        psoann_network_free(made);
    return status;
}

pbnn_status psoann_network_new(size_t inputs, size_t layer_count, const size_t *sizes,
                               const int32_t *parameters, const char *const *input_names,
                               const char *const *output_names, psoann_network **network,
                               pbnn_error *err)
{
    psoann_network *made;
    TRY(psoanni_network_alloc(inputs, sizes, layer_count, &made, err));
    pbnn_status status =
        psoanni_names_make(&made->names, inputs, input_names, made->outputs, output_names, err);
    return finish(made, status, parameters, network, err);
}

pbnn_status psoanni_network_for_table(const psoann_table *table, const size_t *sizes,
                                      size_t layer_count, const int32_t *parameters,
                                      psoann_network **network, pbnn_error *err)
{
    psoann_network *made;
    TRY(psoanni_network_alloc(table->inputs, sizes, layer_count, &made, err));
    pbnn_status status = psoanni_names_copy(&made->names, &table->names, err);
    return finish(made, status, parameters, network, err);
}

pbnn_status psoann_network_copy(const psoann_network *network, psoann_network **copy,
                                pbnn_error *err)
{
    size_t *sizes = pbnni_array(network->layer_count, sizeof *sizes);
    if (!sizes)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < network->layer_count; i++)
        sizes[i] = network->layers[i].neurons;
    psoann_network *made;
    pbnn_status status =
        psoanni_network_alloc(network->inputs, sizes, network->layer_count, &made, err);
    free(sizes);
    TRY(status);
    made->mark = network->mark;
    status = psoanni_names_copy(&made->names, &network->names, err);
    return finish(made, status, network->parameters, copy, err);
}

void psoann_network_free(psoann_network *network)
{
    if (!network)
        return;
    psoanni_names_free(&network->names);
    free(network->layers);
    free(network->parameters);
    free(network);
}

size_t psoann_network_input_count(const psoann_network *network)
{
    return network->inputs;
}

size_t psoann_network_output_count(const psoann_network *network)
{
    return network->outputs;
}

const char *psoann_network_input_name(const psoann_network *network, size_t index)
{
    return index < network->inputs ? network->names.items[index] : NULL;
}

const char *psoann_network_output_name(const psoann_network *network, size_t index)
{
    return index < network->outputs ? network->names.items[network->inputs + index] : NULL;
}

size_t psoann_network_layer_count(const psoann_network *network)
{
    return network->layer_count;
}

size_t psoann_network_layer_size(const psoann_network *network, size_t layer)
{
    return layer < network->layer_count ? network->layers[layer].neurons : 0;
}

size_t psoann_network_hidden_count(const psoann_network *network)
{
    size_t count = 0;
    for (size_t i = 0; i + 1 < network->layer_count; i++)
        count += network->layers[i].neurons;
    return count;
}

const int32_t *psoann_network_weights(const psoann_network *network, size_t layer)
{
    return layer < network->layer_count ? network->layers[layer].weights : NULL;
}

const int32_t *psoann_network_biases(const psoann_network *network, size_t layer)
{
    return layer < network->layer_count ? network->layers[layer].biases : NULL;
}

struct summary {
    int32_t range, bias_range;
    size_t connections;
};

static struct summary summarise(const psoann_network *network)
{
    struct summary summary = {0};
    for (size_t i = 0; i < network->layer_count; i++) {
        const struct layer *layer = &network->layers[i];
        for (size_t k = 0; k < layer->neurons * layer->fan_in; k++) {
            summary.range = MAX(summary.range, abs(layer->weights[k]));
            summary.connections += layer->weights[k] != 0;
        }
        for (size_t k = 0; k < layer->neurons; k++)
            summary.bias_range = MAX(summary.bias_range, abs(layer->biases[k]));
    }
    return summary;
}

int32_t psoann_network_range(const psoann_network *network)
{
    return summarise(network).range;
}

int32_t psoann_network_bias_range(const psoann_network *network)
{
    return summarise(network).bias_range;
}

size_t psoann_network_connection_count(const psoann_network *network)
{
    return summarise(network).connections;
}

psoann_mark psoann_network_mark(const psoann_network *network)
{
    return network->mark;
}
