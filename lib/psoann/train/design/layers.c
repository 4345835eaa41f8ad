/* Lays gates out in layers. A layer reads only the one before, so signals are handed on. */
#include "psoann/train/design/gates.h"

/* The weights times the rows that the final check may take. */
#define MOST_CHECK (UINT64_C(1) << 37)

enum { NOT_NEEDED = -1 };

struct layout {
    const struct gates *gates;
    uint32_t depth;   /* layers, the outputs included */
    int32_t *last;    /* for each node, the last layer that holds it; the inputs are layer 0 */
    size_t *sizes;    /* of layers 1 to `depth` */
    size_t *position; /* of each node in the layer before the one being written */
};

/* Whether the output neuron can be the gate itself, negated if need be. */
static bool can_be_output(const struct gates *gates, wire result)
{
    const struct gate *gate = &gates->nodes[result / 2];
    return gate->level && gate->bias + (int32_t)(result % 2) <= gates->limits.bias;
}

static bool is_output(const struct layout *layout, wire result)
{
    return can_be_output(layout->gates, result) &&
           layout->gates->nodes[result / 2].level == layout->depth;
}

static void need(struct layout *layout, wire source, uint32_t layer)
{
    layout->last[source / 2] = MAX(layout->last[source / 2], (int32_t)layer);
}

static void need_terms(struct layout *layout, const struct gate *gate)
{
    for (size_t i = 0; i < gate->term_count; i++)
        need(layout, layout->gates->terms[gate->first_term + i].source, gate->level - 1);
}

static uint32_t find_depth(const struct gates *gates)
{
    uint32_t depth = 1;
    for (size_t output = 0; output < gates->outputs; output++) {
        wire result = gates->results[output];
        depth = MAX(depth, gates->nodes[result / 2].level + !can_be_output(gates, result));
    }
    return depth;
}

static void count_neurons(struct layout *layout)
{
    const struct gates *gates = layout->gates;
    for (size_t node = 0; node < gates->node_count; node++)
        layout->last[node] = NOT_NEEDED;
    for (size_t output = 0; output < gates->outputs; output++) {
        wire result = gates->results[output];
        if (is_output(layout, result))
            need_terms(layout, &gates->nodes[result / 2]);
        else if (result > WIRE_TRUE)
            need(layout, result, layout->depth - 1);
    }
    for (size_t node = gates->node_count; node-- > 0;) {
        const struct gate *gate = &gates->nodes[node];
        if (layout->last[node] != NOT_NEEDED)
            need_terms(layout, gate);
        for (int32_t layer = (int32_t)MAX(gate->level, 1); layer <= layout->last[node]; layer++)
            layout->sizes[layer - 1]++;
    }
    layout->sizes[layout->depth - 1] = gates->outputs;
}

static bool is_acceptable(const struct layout *layout, const psoann_table *table,
                          size_t most_hidden)
{
    uint64_t hidden = 0, parameters = 0;
    for (size_t layer = 0; layer < layout->depth; layer++) {
        hidden += layer ? layout->sizes[layer - 1] : 0;
        parameters += (uint64_t)layout->sizes[layer] *
                      ((layer ? layout->sizes[layer - 1] : table->inputs) + 1);
    }
    return hidden <= most_hidden && parameters <= MOST_CHECK / table->rows;
}

static void write_gate(const struct layout *layout, wire result, struct layer *layer, size_t neuron)
{
    const struct gate *gate = &layout->gates->nodes[result / 2];
    const struct term *terms = layout->gates->terms + gate->first_term;
    int32_t *weights = layer->weights + neuron * layer->fan_in;
    for (size_t i = 0; i < gate->term_count; i++)
        weights[layout->position[terms[i].source / 2]] +=
            result % 2 ? -terms[i].weight : terms[i].weight;
    layer->biases[neuron] = result % 2 ? -gate->bias - 1 : gate->bias;
}

static void write_copy(const struct layout *layout, wire source, struct layer *layer, size_t neuron)
{
    if (source > WIRE_TRUE)
        layer->weights[neuron * layer->fan_in + layout->position[source / 2]] = source % 2 ? -1 : 1;
    layer->biases[neuron] = source % 2 ? 0 : -1;
}

static bool holds(const struct layout *layout, uint32_t layer, size_t node)
{
    return layout->gates->nodes[node].level <= layer && (int32_t)layer <= layout->last[node];
}

static void write_hidden_layer(struct layout *layout, uint32_t number, struct layer *layer)
{
    const struct gates *gates = layout->gates;
    for (size_t node = 0, neuron = 0; node < gates->node_count; node++)
        if (holds(layout, number, node))
            (gates->nodes[node].level == number ? write_gate : write_copy)(layout, 2 * (wire)node,
                                                                           layer, neuron++);
    for (size_t node = 0, neuron = 0; node < gates->node_count; node++)
        if (holds(layout, number, node))
            layout->position[node] = neuron++;
}

static void write_layers(struct layout *layout, const size_t *columns, psoann_network *network)
{
    const struct gates *gates = layout->gates;
    for (size_t input = 0; input < gates->inputs; input++)
        layout->position[input + 1] = columns[input];
    for (uint32_t number = 1; number < layout->depth; number++)
        write_hidden_layer(layout, number, &network->layers[number - 1]);
    for (size_t output = 0; output < gates->outputs; output++) {
        wire result = gates->results[output];
        (is_output(layout, result) ? write_gate : write_copy)(
            layout, result, &network->layers[layout->depth - 1], output);
    }
}

pbnn_status psoanni_gates_network(const struct gates *gates, const psoann_table *table,
                                  const size_t *columns, size_t most_hidden,
                                  psoann_network **network)
{
    struct layout layout = {.gates = gates, .depth = find_depth(gates)};
    layout.last = pbnni_array(gates->node_count, sizeof *layout.last);
    layout.sizes = pbnni_array(layout.depth, sizeof *layout.sizes);
    layout.position = pbnni_array(gates->node_count, sizeof *layout.position);
    pbnn_status status = PBNN_ENOMEM;
    if (layout.last && layout.sizes && layout.position) {
        count_neurons(&layout);
        status =
            is_acceptable(&layout, table, most_hidden)
                ? psoanni_network_for_table(table, layout.sizes, layout.depth, NULL, network, NULL)
                : PBNN_ELIMIT;
    }
    if (status == PBNN_OK)
        write_layers(&layout, columns, *network);
    free(layout.last);
    free(layout.sizes);
    free(layout.position);
    return status;
}
