/* Network files. */
#include "base/json.h"
#include "base/file.h"
#include "psoann/network/network.h"

#include <stdio.h>

#define FORMAT "psoann-network"
enum { FILE_VERSION = 1, LARGEST_FILE = 1 << 30 };

json_t *psoanni_names_to_json(char *const *items, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; array && i < count; i++)
        pbnni_json_append(&array, json_string(items[i]));
    return array;
}

static json_t *integers_to_json(const int32_t *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; array && i < count; i++)
        pbnni_json_append(&array, json_integer(values[i]));
    return array;
}

static json_t *layer_to_json(const struct layer *layer)
{
    json_t *rows = json_array();
    for (size_t n = 0; rows && n < layer->neurons; n++)
        pbnni_json_append(&rows,
                          integers_to_json(layer->weights + n * layer->fan_in, layer->fan_in));
    return json_pack("{so so}", "weights", rows, "biases",
                     integers_to_json(layer->biases, layer->neurons));
}

json_t *psoanni_network_to_json(const psoann_network *network)
{
    char *const *names = network->names.items;
    json_t *layers = json_array();
    for (size_t i = 0; layers && i < network->layer_count; i++)
        pbnni_json_append(&layers, layer_to_json(&network->layers[i]));
    json_t *exact =
        network->mark == PSOANN_UNCHECKED ? NULL : json_boolean(network->mark == PSOANN_EXACT);
    return json_pack("{ss si so* so so so}", "format", FORMAT, "version", FILE_VERSION, "exact",
                     exact, "inputs", psoanni_names_to_json(names, network->inputs), "outputs",
                     psoanni_names_to_json(names + network->inputs, network->outputs), "layers",
                     layers);
}

pbnn_status psoann_network_save(const psoann_network *network, const char *path, pbnn_error *err)
{
    return pbnni_json_save(psoanni_network_to_json(network), path, err);
}

pbnn_status psoann_network_to_json(const psoann_network *network, char **text, pbnn_error *err)
{
    return pbnni_json_dump(psoanni_network_to_json(network), text, err);
}

pbnn_status psoanni_names_from_json(const json_t *array, const char *key, struct names *names,
                                    size_t first, pbnn_error *err)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        struct span name = {json_string_value(item), json_string_length(item)};
        if (name.length == 0)
            return pbnni_fail(err, PBNN_EFORMAT, "entry %zu of \"%s\" must be a name in quotes",
                              i + 1, key);
        TRY(psoanni_names_set(names, first + i, name, err));
    }
    return PBNN_OK;
}

static pbnn_status get_list(const json_t *object, const char *key, const json_t **list,
                            pbnn_error *err)
{
    *list = json_object_get(object, key);
    if (json_array_size(*list) == 0)
        return pbnni_fail(err, PBNN_EFORMAT, "\"%s\" must be a list that is not empty", key);
    return PBNN_OK;
}

/* 2.0 counts as an integer, since that is how numerical tools write one. */
static pbnn_status read_integers(const json_t *array, int32_t *values, pbnn_error *err)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        double value = json_number_value(item);
        if (!json_is_number(item) || value < -INT32_MAX || value > INT32_MAX ||
            value != (int32_t)value)
            return pbnni_fail(err, PBNN_EFORMAT,
                              "weights and biases must be integers from -%d to %d", INT32_MAX,
                              INT32_MAX);
        values[i] = (int32_t)value;
    }
    return PBNN_OK;
}

/* Checked before anything is allocated, so that memory follows the size of the file. */
static pbnn_status measure_layer(const json_t *object, size_t fan_in, size_t *neurons,
                                 pbnn_error *err)
{
    const json_t *rows, *biases;
    TRY(get_list(object, "weights", &rows, err));
    TRY(get_list(object, "biases", &biases, err));
    *neurons = json_array_size(rows);
    for (size_t n = 0; n < *neurons; n++)
        if (json_array_size(json_array_get(rows, n)) != fan_in)
            return pbnni_fail(err, PBNN_EFORMAT,
                              "row %zu of \"weights\" must be a list of %zu, one weight for each "
                              "signal that enters the layer",
                              n + 1, fan_in);
    if (json_array_size(biases) != *neurons)
        return pbnni_fail(err, PBNN_EFORMAT, "there are %zu rows of weights, but %zu biases",
                          *neurons, json_array_size(biases));
    return PBNN_OK;
}

static pbnn_status read_layer(const json_t *object, const struct layer *layer, pbnn_error *err)
{
    const json_t *rows = json_object_get(object, "weights");
    for (size_t n = 0; n < layer->neurons; n++)
        TRY(read_integers(json_array_get(rows, n), layer->weights + n * layer->fan_in, err));
    return read_integers(json_object_get(object, "biases"), layer->biases, err);
}

static pbnn_status blame_layer(pbnn_error *err, pbnn_status status, size_t layer)
{
    char context[sizeof "layer 18446744073709551615"];
    if (status == PBNN_OK)
        return status;
    snprintf(context, sizeof context, "layer %zu", layer + 1);
    return pbnni_blame(err, status, context);
}

static pbnn_status make_shape(const json_t *layers, size_t inputs, psoann_network **network,
                              pbnn_error *err)
{
    size_t count = json_array_size(layers);
    size_t *sizes = pbnni_array(count, sizeof *sizes);
    pbnn_status status = sizes ? PBNN_OK : pbnni_no_memory(err);
    for (size_t i = 0; status == PBNN_OK && i < count; i++) {
        size_t fan_in = i ? sizes[i - 1] : inputs;
        status =
            blame_layer(err, measure_layer(json_array_get(layers, i), fan_in, &sizes[i], err), i);
    }
    if (status == PBNN_OK)
        status = psoanni_network_alloc(inputs, sizes, count, network, err);
    free(sizes);
    return status;
}

static pbnn_status read_network(const json_t *root, psoann_network **made, pbnn_error *err)
{
    const json_t *inputs, *outputs, *layers, *exact = json_object_get(root, "exact");
    TRY(get_list(root, "inputs", &inputs, err));
    TRY(get_list(root, "outputs", &outputs, err));
    TRY(get_list(root, "layers", &layers, err));
    if (exact && !json_is_boolean(exact))
        return pbnni_fail(err, PBNN_EFORMAT, "\"exact\" must be true or false");
    TRY(make_shape(layers, json_array_size(inputs), made, err));
    psoann_network *network = *made;
    if (network->outputs != json_array_size(outputs))
        return pbnni_fail(err, PBNN_EFORMAT,
                          "\"outputs\" has %zu names, but the last layer has %zu neurons",
                          json_array_size(outputs), network->outputs);
    network->mark = !exact ? PSOANN_UNCHECKED : json_is_true(exact) ? PSOANN_EXACT : PSOANN_INEXACT;
    for (size_t i = 0; i < network->layer_count; i++)
        TRY(blame_layer(err, read_layer(json_array_get(layers, i), &network->layers[i], err), i));
    TRY(psoanni_names_init(&network->names, network->inputs + network->outputs, err));
    TRY(psoanni_names_from_json(inputs, "inputs", &network->names, 0, err));
    TRY(psoanni_names_from_json(outputs, "outputs", &network->names, network->inputs, err));
    return psoanni_names_check(&network->names, err);
}

pbnn_status psoanni_network_from_json(const json_t *root, psoann_network **network, pbnn_error *err)
{
    psoann_network *made = NULL;
    pbnn_status status = read_network(root, &made, err);
    if (status == PBNN_OK)
        *network = made;
    else
        psoann_network_free(made);
    return status;
}

pbnn_status psoann_network_parse(const char *text, size_t length, psoann_network **network,
                                 pbnn_error *err)
{
    json_t *root;
    TRY(pbnni_json_parse((struct span){text, length}, FORMAT, FILE_VERSION, &root, err));
    pbnn_status status = psoanni_network_from_json(root, network, err);
    json_decref(root);
    return status;
}

pbnn_status psoann_network_load(const char *path, psoann_network **network, pbnn_error *err)
{
    char *text;
    size_t length;
    TRY(pbnni_file_read(path, LARGEST_FILE, &text, &length, err));
    pbnn_status status = psoann_network_parse(text, length, network, err);
    free(text);
    return pbnni_blame(err, status, path);
}
