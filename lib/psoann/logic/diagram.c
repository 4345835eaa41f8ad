#include "psoann/logic/diagram.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum {
    LEAVES = 2,             /* nodes 0 and 1 are the constants */
    SEARCH_CELLS = 1 << 22, /* table cells to visit in search of a better order */
    WIDE_NODE_COST = 2,     /* a lookup table holds up to three multiplexers, but seldom does */
};

struct diagram_node {
    uint32_t low, high;
    pbnn_signal signal;
    uint16_t support; /* the inputs that it depends on, as a set */
    uint8_t input;
    bool counted;
};

void psoanni_diagram_clear(struct diagram *diagram)
{
    free(diagram->table);
    free(diagram->cells);
    free(diagram->slots);
    free(diagram->nodes);
    *diagram = (struct diagram){0};
}

bool psoanni_diagram_shape(struct diagram *diagram, size_t inputs, size_t outputs)
{
    size_t cells = outputs << inputs;
    if (cells > diagram->capacity) {
        psoanni_diagram_clear(diagram);
        diagram->table = pbnni_array(cells, sizeof *diagram->table);
        diagram->cells = pbnni_array(cells, sizeof *diagram->cells);
        diagram->slots = pbnni_array(2 * cells, sizeof *diagram->slots);
        diagram->nodes = pbnni_array(cells + LEAVES, sizeof *diagram->nodes);
        if (!diagram->table || !diagram->cells || !diagram->slots || !diagram->nodes)
            return false;
        diagram->capacity = cells;
    }
    diagram->inputs = inputs;
    diagram->outputs = outputs;
    return true;
}

/* `slots` holds the nodes of the current level only, so their two branches identify them. */
static uint32_t find_node(struct diagram *diagram, size_t slot_mask, uint8_t input, uint32_t low,
                          uint32_t high)
{
    if (low == high)
        return low;
    struct diagram_node *nodes = diagram->nodes;
    size_t slot = (size_t)(((((uint64_t)low << 32) | high) * GOLDEN_RATIO_64) >> 32) & slot_mask;
    for (uint32_t id; (id = diagram->slots[slot]) != 0; slot = (slot + 1) & slot_mask)
        if (nodes[id].low == low && nodes[id].high == high)
            return id;
    uint16_t support = nodes[low].support | nodes[high].support | (1U << input);
    nodes[diagram->node_count] =
        (struct diagram_node){.low = low, .high = high, .support = support, .input = input};
    return diagram->slots[slot] = (uint32_t)diagram->node_count++;
}

/* Joins the `count` cells in pairs whose indexes differ in bit `position`, which is `input`. */
static void add_level(struct diagram *diagram, size_t count, uint8_t input, unsigned position)
{
    size_t slots = 1;
    while (slots < count)
        slots *= 2;
    memset(diagram->slots, 0, slots * sizeof *diagram->slots);

    size_t stride = (size_t)1 << position;
    uint32_t *cells = diagram->cells;
    for (size_t pair = 0; pair < count / 2; pair++) {
        size_t low = pair + (pair & ~(stride - 1));
        cells[pair] = find_node(diagram, slots - 1, input, cells[low], cells[low + stride]);
    }
}

/* A node of few inputs is one lookup table, whatever lies below it. */
static uint64_t claim_lookup_table(struct diagram_node *node)
{
    int support = __builtin_popcount(node->support);
    if (node->counted || support < 2 || support > LUT_INPUTS)
        return 0;
    node->counted = true;
    return LUT_COST;
}

static uint64_t estimate_cost(struct diagram *diagram)
{
    struct diagram_node *nodes = diagram->nodes;
    uint64_t cost = 0;
    for (size_t k = 0; k < diagram->outputs; k++)
        cost += claim_lookup_table(&nodes[diagram->cells[k]]);
    for (size_t id = LEAVES; id < diagram->node_count; id++)
        if (__builtin_popcount(nodes[id].support) > LUT_INPUTS)
            cost += WIDE_NODE_COST + claim_lookup_table(&nodes[nodes[id].low]) +
                    claim_lookup_table(&nodes[nodes[id].high]);
    return cost;
}

/* The inputs from the leaves up. */
struct order {
    uint8_t inputs[DIAGRAM_MOST_INPUTS];
};

static struct order natural_order(void)
{
    struct order order;
    for (size_t i = 0; i < DIAGRAM_MOST_INPUTS; i++)
        order.inputs[i] = (uint8_t)i;
    return order;
}

/* Leaves the root of output k in `cells[k]`. */
static uint64_t build_in_order(struct diagram *diagram, const struct order *order)
{
    size_t count = diagram->outputs << diagram->inputs;
    for (size_t i = 0; i < count; i++)
        diagram->cells[i] = diagram->table[i];
    diagram->node_count = LEAVES;
    unsigned remaining = ~0U;
    for (size_t level = 0; level < diagram->inputs; level++, count /= 2) {
        uint8_t input = order->inputs[level];
        add_level(diagram, count, input, __builtin_popcount(remaining & ((1U << input) - 1)));
        remaining &= ~(1U << input);
    }
    return estimate_cost(diagram);
}

uint64_t psoanni_diagram_build(struct diagram *diagram)
{
    struct order order = natural_order();
    return build_in_order(diagram, &order);
}

static struct order move_input(struct order order, size_t from, size_t to)
{
    uint8_t moved = order.inputs[from];
    for (; from < to; from++)
        order.inputs[from] = order.inputs[from + 1];
    for (; from > to; from--)
        order.inputs[from] = order.inputs[from - 1];
    order.inputs[to] = moved;
    return order;
}

/* Sifting: moves one input to another level while that helps, until the budget is spent. */
uint64_t psoanni_diagram_minimise(struct diagram *diagram)
{
    size_t levels = diagram->inputs;
    size_t moves = levels * levels;
    size_t budget = SEARCH_CELLS / (diagram->outputs << levels);
    struct order best = natural_order();
    uint64_t best_cost = build_in_order(diagram, &best);
    size_t best_nodes = diagram->node_count;

    for (size_t move = 0, in_vain = 0; move < budget && in_vain < moves; move++, in_vain++) {
        struct order order = move_input(best, move / levels % levels, move % levels);
        uint64_t cost = build_in_order(diagram, &order);
        if (cost < best_cost || (cost == best_cost && diagram->node_count < best_nodes)) {
            best = order;
            best_cost = cost;
            best_nodes = diagram->node_count;
            in_vain = 0;
        }
    }
    return build_in_order(diagram, &best);
}

unsigned psoanni_diagram_support(const struct diagram *diagram, size_t output)
{
    return diagram->nodes[diagram->cells[output]].support;
}

void psoanni_diagram_gates(struct diagram *diagram, pbnn_netlist *netlist,
                           const pbnn_signal *inputs, pbnn_signal *outputs)
{
    struct diagram_node *nodes = diagram->nodes;
    nodes[0].signal = PBNN_LOW;
    nodes[1].signal = PBNN_HIGH;
    for (struct diagram_node *node = nodes + LEAVES; node < nodes + diagram->node_count; node++)
        node->signal = pbnn_netlist_mux(netlist, inputs[node->input], nodes[node->high].signal,
                                        nodes[node->low].signal);
    for (size_t k = 0; k < diagram->outputs; k++)
        outputs[k] = nodes[diagram->cells[k]].signal;
}
