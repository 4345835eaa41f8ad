/* Which part of a netlist is live, and what it costs. */
#include "netlist/graph.h"

static void use(uint32_t *uses, size_t count, const pbnn_signal *signals)
{
    for (size_t i = 0; i < count; i++)
        uses[pbnni_node_of(signals[i])]++;
}

bool pbnni_cell_is_live(const struct cell *cell, const uint32_t *uses)
{
    for (size_t i = 0; i < cell->outputs; i++)
        if (uses[cell->first_node + i])
            return true;
    return cell->module != CELL_ADDER;
}

uint32_t *pbnni_netlist_uses(const pbnn_netlist *netlist)
{
    uint32_t *uses = pbnni_array(netlist->nodes.count, sizeof *uses);
    if (!uses)
        return NULL;
    for (size_t i = 0; i < netlist->outputs.count; i++)
        use(uses, 1, &netlist->outputs.items[i].signal);
    for (size_t i = 0; i < netlist->registers.count; i++) {
        const struct flops *flops = &netlist->registers.items[i];
        use(uses, 1, &flops->enable);
        use(uses, 1, &flops->reset);
        use(uses, flops->width, netlist->wiring.items + flops->next);
    }
    for (size_t i = netlist->nodes.count; i-- > 0;) {
        const struct node *node = &netlist->nodes.items[i];
        if (uses[i])
            use(uses, pbnni_fan_in(node), node->in);
        if (node->kind != NODE_PIN || node->bit != 0)
            continue;
        const struct cell *cell = &netlist->cells.items[node->owner];
        if (pbnni_cell_is_live(cell, uses))
            use(uses, cell->inputs, pbnni_cell_inputs(netlist, cell));
    }
    return uses;
}

struct cost {
    uint64_t gates, registers, depth;
};

/* Going forwards, each node's count of uses is replaced by its depth. */
static struct cost measure(const pbnn_netlist *flat, uint32_t *uses)
{
    struct cost cost = {0};
    uint32_t *depths = uses;
    for (size_t i = 0; i < flat->nodes.count; i++) {
        const struct node *node = &flat->nodes.items[i];
        uint32_t depth = 0;
        for (unsigned k = 0; uses[i] && k < pbnni_fan_in(node); k++)
            depth = MAX(depth, depths[pbnni_node_of(node->in[k])] + 1);
        depths[i] = depth;
        cost.gates += depth > 0;
        cost.registers += node->kind == NODE_STATE;
        cost.depth = MAX(cost.depth, depth);
    }
    return cost;
}

pbnn_status pbnn_netlist_cost(const pbnn_netlist *netlist, uint64_t *gates, uint64_t *registers,
                              uint64_t *depth, pbnn_error *err)
{
    pbnn_netlist *flat;
    TRY(pbnni_netlist_flatten(netlist, &flat, err));
    uint32_t *uses = pbnni_netlist_uses(flat);
    if (!uses) {
        pbnn_netlist_free(flat);
        return pbnni_no_memory(err);
    }
    struct cost cost = measure(flat, uses);
    free(uses);
    pbnn_netlist_free(flat);
    if (gates)
        *gates = cost.gates;
    if (registers)
        *registers = cost.registers;
    if (depth)
        *depth = cost.depth;
    return PBNN_OK;
}
