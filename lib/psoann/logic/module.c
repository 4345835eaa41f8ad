#include "psoann/logic/module.h"

#include "base/memory.h"
#include "base/random.h"
#include "psoann/logic/vectors.h"
#include "psoann/network/evaluator.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    NAME_SIZE = 64,
    MOST_COMPACT_BITS = 1 << 24,
    MOST_PAPER_BITS = 1 << 22,
    MOST_COLLAPSED_CELLS = 1 << 20, /* rows times outputs */
    MOST_LISTED_WEIGHTS = 256,      /* in the module's comment */
};

uint64_t psoanni_module_bits(const psoann_network *network, enum style style)
{
    /* A neuron takes some work even if all of its weights are 0. */
    uint64_t bits =
        style == STYLE_COMPACT ? psoann_network_hidden_count(network) + network->outputs : 0;
    for (size_t i = 0; style == STYLE_PAPER && i < network->layer_count; i++)
        bits += psoanni_paper_bits(&network->layers[i]);
    for (size_t i = 0; style == STYLE_COMPACT && i < network->parameter_count; i++)
        bits += psoanni_bit_length(psoanni_magnitude(network->parameters[i]));
    return bits;
}

pbnn_status psoanni_module_check_bits(uint64_t bits, enum style style, pbnn_error *err)
{
    if (style == STYLE_PAPER && bits > MOST_PAPER_BITS)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "the neurons have %" PRIu64
                          " input and weight bits, but the paper's style "
                          "takes at most %d; the compact style takes more",
                          bits, MOST_PAPER_BITS);
    if (bits > MOST_COMPACT_BITS)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "the weights and biases have %" PRIu64 " bits, but the limit is %d", bits,
                          MOST_COMPACT_BITS);
    return PBNN_OK;
}

void psoanni_builder_clear(struct builder *builder)
{
    pbnn_netlist_free(builder->module);
    free(builder->below);
    free(builder->made);
    free(builder->weights);
    free(builder->inputs);
    free(builder->ports);
    free(builder->prices);
    psoanni_diagram_clear(&builder->compact.diagram);
    psoanni_paper_clear(&builder->paper);
    *builder = (struct builder){0};
}

/* Replaces the module with one that has only its inputs, whose signals go to `below`. */
static pbnn_status open_module(struct builder *builder, const char *name, pbnn_error *err)
{
    pbnn_netlist *module;
    TRY(pbnn_netlist_new(name, &module, err));
    pbnn_netlist_free(builder->module);
    builder->module = module;
    for (size_t i = 0; i < builder->network->inputs; i++)
        builder->below[i] = pbnn_netlist_input(module, builder->network->names.items[i]);
    return PBNN_OK;
}

static bool may_collapse(const psoann_network *network, const struct recipe *recipe)
{
    return recipe->style == STYLE_COMPACT && recipe->collapse &&
           network->inputs <= DIAGRAM_MOST_INPUTS &&
           network->outputs <= (size_t)MOST_COLLAPSED_CELLS >> network->inputs;
}

pbnn_status psoanni_builder_start(struct builder *builder, const psoann_network *network,
                                  const char *name, const struct recipe *recipe, pbnn_error *err)
{
    *builder = (struct builder){.network = network, .recipe = *recipe};
    builder->below = pbnni_array(network->widest, sizeof *builder->below);
    builder->made = pbnni_array(network->widest, sizeof *builder->made);
    builder->weights = pbnni_array(network->widest, sizeof *builder->weights);
    builder->inputs = pbnni_array(network->widest, sizeof *builder->inputs);
    builder->ports = pbnni_array(network->widest, sizeof *builder->ports);
    if (!builder->below || !builder->made || !builder->weights || !builder->inputs ||
        !builder->ports)
        return pbnni_no_memory(err);
    if (may_collapse(network, recipe)) {
        builder->prices = pbnni_array(psoann_network_hidden_count(network) + network->outputs,
                                      sizeof *builder->prices);
        if (!builder->prices)
            return pbnni_no_memory(err);
    }
    return open_module(builder, name, err);
}

/* The next neuron, with its signals in `inputs`. The compact style leaves out zero weights. */
static struct neuron gather_neuron(struct builder *builder)
{
    const struct layer *layer = &builder->network->layers[builder->layer];
    const int32_t *row = layer->weights + builder->neuron * layer->fan_in;
    struct neuron neuron = {.weights = builder->weights, .bias = layer->biases[builder->neuron]};
    for (size_t i = 0; i < layer->fan_in; i++) {
        if (row[i] != 0 || builder->recipe.style == STYLE_PAPER) {
            builder->weights[neuron.fan_in] = row[i];
            builder->inputs[neuron.fan_in++] = builder->below[i];
        }
    }
    return neuron;
}

static pbnn_status add_neuron(struct builder *builder, const struct neuron *neuron,
                              const char *name, pbnn_netlist *netlist, const pbnn_signal *inputs,
                              pbnn_signal *fires, pbnn_error *err)
{
    if (builder->recipe.style == STYLE_PAPER)
        *fires = psoanni_paper_neuron(&builder->paper, neuron, name, netlist, inputs);
    else if (!psoanni_compact_neuron(&builder->compact, neuron, netlist, inputs, fires))
        return pbnni_no_memory(err);
    return pbnn_netlist_status(netlist, err);
}

/* Compact gates that pass are copied, and a paper neuron is the same block with the same ties. */
static pbnn_status add_probed_neuron(struct builder *builder, const struct neuron *neuron,
                                     const char *name, pbnn_netlist *alone, pbnn_signal *fires,
                                     pbnn_error *err)
{
    if (neuron->fan_in > 0)
        pbnn_netlist_input_vector(alone, "x", neuron->fan_in, builder->ports);
    TRY(add_neuron(builder, neuron, name, alone, builder->ports, fires, err));
    pbnn_netlist_output(alone, "fires", *fires);
    struct rng rng = pbnni_rng_stream(builder->recipe.seed, builder->layer, builder->neuron);
    TRY(psoanni_probe_neuron(alone, neuron, &rng, err));
    if (builder->recipe.style == STYLE_PAPER)
        return add_neuron(builder, neuron, name, builder->module, builder->inputs, fires, err);
    pbnn_netlist_inline(builder->module, alone, builder->inputs, fires);
    return pbnn_netlist_status(builder->module, err);
}

static void name_neuron(char name[NAME_SIZE], size_t layer, size_t neuron)
{
    snprintf(name, NAME_SIZE, "layer%zu_neuron%zu", layer + 1, neuron + 1);
}

static pbnn_status build_neuron(struct builder *builder, pbnn_error *err)
{
    char name[NAME_SIZE];
    name_neuron(name, builder->layer, builder->neuron);
    struct neuron neuron = gather_neuron(builder);
    pbnn_signal *fires = &builder->made[builder->neuron];
    if (builder->recipe.probe) {
        pbnn_netlist *alone;
        TRY(pbnn_netlist_new(name, &alone, err));
        pbnn_status status = add_probed_neuron(builder, &neuron, name, alone, fires, err);
        pbnn_netlist_free(alone);
        TRY(status);
    } else {
        TRY(add_neuron(builder, &neuron, name, builder->module, builder->inputs, fires, err));
    }
    if (builder->recipe.style == STYLE_COMPACT &&
        builder->layer + 1 < builder->network->layer_count)
        pbnn_netlist_wire(builder->module, name, *fires);
    if (builder->prices)
        builder->prices[builder->priced++] = builder->compact.price;
    return PBNN_OK;
}

static void fill_table(struct diagram *diagram, struct evaluator *evaluator, uint64_t *columns)
{
    size_t rows = (size_t)1 << diagram->inputs;
    struct vectors vectors = psoanni_vectors(diagram->inputs, rows, 0, 0);
    uint64_t *outputs = columns + diagram->inputs * BLOCK_WORDS;
    for (size_t first = 0; first < rows; first += BLOCK_ROWS) {
        psoanni_vector_block(&vectors, first / BLOCK_ROWS, columns);
        psoanni_evaluator_run(evaluator, 0, BLOCK_WORDS, columns, BLOCK_WORDS, outputs,
                              BLOCK_WORDS);
        for (size_t k = 0; k < diagram->outputs; k++)
            for (size_t row = 0; row < MIN(rows, BLOCK_ROWS); row++)
                diagram->table[k * rows + first + row] = pbnni_bit(outputs + k * BLOCK_WORDS, row);
    }
}

static pbnn_status tabulate(const psoann_network *network, struct diagram *diagram, pbnn_error *err)
{
    struct evaluator *evaluator;
    TRY(psoanni_evaluator_new(network, pbnni_simd_best(), 1, &evaluator, err));
    uint64_t *columns =
        pbnni_aligned(network->inputs + network->outputs, BLOCK_WORDS * sizeof *columns);
    bool ready = columns && psoanni_diagram_shape(diagram, network->inputs, network->outputs);
    if (ready)
        fill_table(diagram, evaluator, columns);
    free(columns);
    psoanni_evaluator_free(evaluator);
    return ready ? PBNN_OK : pbnni_no_memory(err);
}

static bool is_read(const struct layer *layer, const struct price *prices, size_t input)
{
    for (size_t j = 0; j < layer->neurons; j++)
        if (psoanni_magnitude(layer->weights[j * layer->fan_in + input]) >= prices[j].lightest)
            return true;
    return false;
}

/* The cost of the neurons that reach an output. The others' prices, which end at `end`, are voided.
 */
static uint64_t live_cost(const psoann_network *network, struct price *end)
{
    uint64_t cost = 0;
    for (size_t l = network->layer_count; l-- > 0;) {
        struct price *prices = end - network->layers[l].neurons;
        for (size_t j = 0; j < network->layers[l].neurons; j++) {
            if (l + 1 < network->layer_count && !is_read(&network->layers[l + 1], end, j))
                prices[j] = (struct price){.lightest = UINT64_MAX};
            cost += prices[j].cost;
        }
        end = prices;
    }
    return cost;
}

/* Replaces the neurons with one decision diagram of all outputs, if that looks no larger. */
static pbnn_status try_collapse(struct builder *builder, bool *collapsed, pbnn_error *err)
{
    const psoann_network *network = builder->network;
    if (!builder->prices)
        return PBNN_OK;
    struct diagram *diagram = &builder->compact.diagram;
    TRY(tabulate(network, diagram, err));
    if (psoanni_diagram_minimise(diagram) > live_cost(network, builder->prices + builder->priced))
        return PBNN_OK;
    TRY(open_module(builder, pbnn_netlist_name(builder->module), err));
    psoanni_diagram_gates(diagram, builder->module, builder->below, builder->below);
    *collapsed = true;
    return PBNN_OK;
}

static void list_weights(const psoann_network *network, struct text *text)
{
    for (size_t l = 0; l < network->layer_count; l++) {
        const struct layer *layer = &network->layers[l];
        for (size_t j = 0; j < layer->neurons; j++) {
            char name[NAME_SIZE];
            name_neuron(name, l, j);
            pbnni_text_printf(text, "\n%s: weights", name);
            for (size_t i = 0; i < layer->fan_in; i++)
                pbnni_text_printf(text, " %" PRId32, layer->weights[j * layer->fan_in + i]);
            pbnni_text_printf(text, ", bias %" PRId32, layer->biases[j]);
        }
    }
}

static pbnn_status describe(struct builder *builder, bool collapsed, pbnn_error *err)
{
    const psoann_network *network = builder->network;
    struct text text = {0};
    pbnni_text_printf(&text, "Threshold network %zu", network->inputs);
    for (size_t l = 0; l < network->layer_count; l++)
        pbnni_text_printf(&text, "-%zu", network->layers[l].neurons);
    pbnni_text_printf(&text, ", %s. A neuron fires when w.x + b >= 0.",
                      builder->recipe.style == STYLE_PAPER ? "in the paper's style"
                      : collapsed                          ? "as one decision diagram"
                                                           : "in compact style");
    if (network->parameter_count <= MOST_LISTED_WEIGHTS)
        list_weights(network, &text);
    char *comment;
    TRY(pbnni_text_finish(&text, &comment, err));
    pbnn_netlist_comment(builder->module, comment);
    free(comment);
    return PBNN_OK;
}

static pbnn_status finish_module(struct builder *builder, pbnn_error *err)
{
    const psoann_network *network = builder->network;
    bool collapsed = false;
    TRY(try_collapse(builder, &collapsed, err));
    for (size_t k = 0; k < network->outputs; k++)
        pbnn_netlist_output(builder->module, network->names.items[network->inputs + k],
                            builder->below[k]);
    TRY(describe(builder, collapsed, err));
    builder->done = true;
    return pbnn_netlist_status(builder->module, err);
}

pbnn_status psoanni_builder_step(struct builder *builder, pbnn_error *err)
{
    if (builder->layer == builder->network->layer_count)
        return finish_module(builder, err);
    const struct layer *layer = &builder->network->layers[builder->layer];
    if (builder->recipe.style == STYLE_PAPER && builder->neuron == 0 &&
        !psoanni_paper_prepare(&builder->paper, layer))
        return pbnni_no_memory(err);
    TRY(build_neuron(builder, err));
    if (++builder->neuron == layer->neurons) {
        pbnn_signal *spare = builder->below;
        builder->below = builder->made;
        builder->made = spare;
        builder->layer++;
        builder->neuron = 0;
    }
    return PBNN_OK;
}

pbnn_status psoanni_network_module(const psoann_network *network, pbnn_netlist **module,
                                   pbnn_error *err)
{
    static const struct recipe recipe = {STYLE_COMPACT, .collapse = true, .probe = true};
    TRY(psoanni_module_check_bits(psoanni_module_bits(network, recipe.style), recipe.style, err));
    struct builder builder;
    pbnn_status status = psoanni_builder_start(&builder, network, NETWORK_NAME, &recipe, err);
    while (status == PBNN_OK && !builder.done)
        status = psoanni_builder_step(&builder, err);
    if (status == PBNN_OK) {
        *module = builder.module;
        builder.module = NULL;
    }
    psoanni_builder_clear(&builder);
    return status;
}

pbnn_status psoanni_network_gates(const psoann_network *network, pbnn_netlist *netlist,
                                  const pbnn_signal *inputs, pbnn_signal *outputs, pbnn_error *err)
{
    pbnn_netlist *module;
    TRY(psoanni_network_module(network, &module, err));
    pbnn_netlist_inline(netlist, module, inputs, outputs);
    pbnn_netlist_free(module);
    return pbnn_netlist_status(netlist, err);
}
