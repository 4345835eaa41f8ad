/* Copying one netlist into another, through its submodules. */
#include "netlist/graph.h"
#include "netlist/program.h"

struct copier {
    pbnn_netlist *to;
    const pbnn_netlist *top; /* whose library holds the submodules */
    bool keeps_adders;
};

/* `map` holds the copy of each node. */
static pbnn_signal mapped(const pbnn_signal *map, pbnn_signal signal)
{
    return pbnni_invert_if(map[pbnni_node_of(signal)], pbnni_is_inverted(signal));
}

static pbnn_signal *map_all(pbnn_netlist *to, const pbnn_signal *map, size_t count,
                            const pbnn_signal *signals)
{
    pbnn_signal *copies = pbnni_netlist_array(to, count, sizeof *copies);
    for (size_t i = 0; copies && i < count; i++)
        copies[i] = mapped(map, signals[i]);
    return copies;
}

static pbnn_signal copy_gate(pbnn_netlist *to, const pbnn_signal *map, const struct node *gate)
{
    pbnn_signal a = mapped(map, gate->in[0]), b = mapped(map, gate->in[1]);
    switch (gate->kind) {
    case NODE_AND:
        return pbnn_netlist_and(to, a, b);
    case NODE_XOR:
        return pbnn_netlist_xor(to, a, b);
    case NODE_MUX:
        return pbnn_netlist_mux(to, a, b, mapped(map, gate->in[2]));
    default:
        return pbnn_netlist_majority(to, a, b, mapped(map, gate->in[2]));
    }
}

static void copy_adder(const struct copier *copier, size_t width, const pbnn_signal *inputs,
                       pbnn_signal *sum)
{
    const pbnn_signal *a = inputs, *b = inputs + width;
    sum[width] = inputs[2 * width];
    if (copier->keeps_adders) {
        pbnn_netlist_add(copier->to, width, a, b, sum[width], sum);
        return;
    }
    for (size_t i = 0; i < width; i++)
        sum[i] = pbnni_full_adder(copier->to, a[i], b[i], &sum[width]);
}

static void copy_logic(const struct copier *copier, const pbnn_netlist *module,
                       const pbnn_signal *inputs, pbnn_signal *outputs);

static void copy_cell(const struct copier *copier, const pbnn_netlist *module,
                      const struct cell *cell, pbnn_signal *map)
{
    pbnn_signal *inputs = map_all(copier->to, map, cell->inputs, pbnni_cell_inputs(module, cell));
    if (!inputs)
        return;
    if (cell->module == CELL_ADDER)
        copy_adder(copier, cell->outputs - 1, inputs, map + cell->first_node);
    else
        copy_logic(copier, copier->top->library.items[cell->module], inputs,
                   map + cell->first_node);
    free(inputs);
}

static void declare_register(pbnn_netlist *to, const pbnn_netlist *module,
                             const struct flops *flops, pbnn_signal *map)
{
    pbnn_signal *bits = map + flops->first_node;
    pbnn_netlist_register(to, pbnni_string(module, flops->name), flops->width, NULL, bits);
    for (size_t i = 0; to->status == PBNN_OK && i < flops->width; i++)
        to->nodes.items[pbnni_node_of(bits[i])].initial =
            module->nodes.items[flops->first_node + i].initial;
}

static void drive_register(pbnn_netlist *to, const pbnn_netlist *module, const struct flops *flops,
                           const pbnn_signal *map)
{
    pbnn_signal *next = map_all(to, map, flops->width, module->wiring.items + flops->next);
    if (next)
        pbnn_netlist_drive(to, map + flops->first_node, next, mapped(map, flops->enable),
                           mapped(map, flops->reset));
    free(next);
}

static void copy_logic(const struct copier *copier, const pbnn_netlist *module,
                       const pbnn_signal *inputs, pbnn_signal *outputs)
{
    pbnn_netlist *to = copier->to;
    pbnn_signal *map = pbnni_netlist_array(to, module->nodes.count, sizeof *map);
    if (!map)
        return;
    for (size_t i = 0; i < module->inputs.count; i++)
        map[pbnni_node_of(module->inputs.items[i].signal)] = inputs[i];
    for (size_t i = 0; i < module->registers.count; i++)
        declare_register(to, module, &module->registers.items[i], map);
    for (size_t i = 0; i < module->nodes.count && to->status == PBNN_OK; i++) {
        const struct node *node = &module->nodes.items[i];
        if (pbnni_fan_in(node))
            map[i] = copy_gate(to, map, node);
        else if (node->kind == NODE_PIN && node->bit == 0)
            copy_cell(copier, module, &module->cells.items[node->owner], map);
        if (node->label)
            pbnn_netlist_wire(to, pbnni_string(module, node->label >> 1),
                              pbnni_invert_if(map[i], node->label & 1));
    }
    for (size_t i = 0; i < module->registers.count; i++)
        drive_register(to, module, &module->registers.items[i], map);
    for (size_t i = 0; i < module->outputs.count; i++)
        outputs[i] = mapped(map, module->outputs.items[i].signal);
    free(map);
}

void pbnn_netlist_inline(pbnn_netlist *netlist, const pbnn_netlist *module,
                         const pbnn_signal *inputs, pbnn_signal *outputs)
{
    if (pbnni_netlist_admits(netlist, module) &&
        pbnni_netlist_accepts(netlist, module->inputs.count, inputs))
        copy_logic(&(struct copier){netlist, module, true}, module, inputs, outputs);
    for (size_t i = 0; netlist->status != PBNN_OK && i < module->outputs.count; i++)
        outputs[i] = PBNN_LOW;
}

/* Starts a copy of `netlist`, with an array for its input bits and then its output bits. */
static pbnn_status start_copy(const pbnn_netlist *netlist, pbnn_netlist **copy, pbnn_signal **bits,
                              pbnn_error *err)
{
    TRY(pbnn_netlist_status(netlist, err));
    TRY(pbnn_netlist_new(pbnn_netlist_name(netlist), copy, err));
    *bits = pbnni_array(netlist->inputs.count + netlist->outputs.count, sizeof **bits);
    if (*bits)
        return PBNN_OK;
    pbnn_netlist_free(*copy);
    return pbnni_no_memory(err);
}

static void copy_port(pbnn_netlist *to, const pbnn_netlist *netlist, const struct port *port,
                      pbnn_signal *bits)
{
    const char *name = pbnni_string(netlist, port->name);
    if (port->direction == PORT_CLOCK)
        pbnn_netlist_clock(to, name);
    else if (port->direction == PORT_INPUT)
        pbnn_netlist_input_vector(to, name, port->width, bits + port->first);
    else
        pbnn_netlist_output_vector(to, name, port->width, bits + port->first);
    if (to->status == PBNN_OK)
        to->ports.items[to->ports.count - 1].is_vector = port->is_vector;
}

pbnn_status pbnni_netlist_flatten(const pbnn_netlist *netlist, pbnn_netlist **flat, pbnn_error *err)
{
    pbnn_netlist *to;
    pbnn_signal *inputs;
    TRY(start_copy(netlist, &to, &inputs, err));
    pbnn_signal *outputs = inputs + netlist->inputs.count;
    /* The output ports show constants until their logic exists. */
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const struct port *port = &netlist->ports.items[i];
        copy_port(to, netlist, port, port->direction == PORT_OUTPUT ? outputs : inputs);
    }
    copy_logic(&(struct copier){to, netlist, false}, netlist, inputs, outputs);
    for (size_t i = 0; i < to->outputs.count; i++)
        to->outputs.items[i].signal = outputs[i];
    free(inputs);
    return pbnni_netlist_finish(to, flat, err);
}

static void expose_register(pbnn_netlist *netlist, uint32_t index)
{
    const struct flops *flops = &netlist->registers.items[index];
    if (!GROW(netlist, inputs, flops->width) || !GROW(netlist, outputs, flops->width))
        return;
    for (size_t i = 0; i < flops->width; i++) {
        pbnn_signal now = pbnni_signal_of(flops->first_node + i);
        pbnn_signal initial = netlist->nodes.items[flops->first_node + i].initial;
        pbnn_signal next = netlist->wiring.items[flops->next + i];
        next = pbnn_netlist_mux(netlist, flops->enable, next, now);
        next = pbnn_netlist_mux(netlist, flops->reset, initial, next);
        PUSH(netlist, inputs) = (struct port_bit){now, index};
        PUSH(netlist, outputs) = (struct port_bit){next, index};
    }
}

pbnn_status pbnni_netlist_unclock(const pbnn_netlist *netlist, pbnn_netlist **flat, pbnn_error *err)
{
    pbnn_netlist *to;
    TRY(pbnni_netlist_flatten(netlist, &to, err));
    for (uint32_t i = 0; i < to->registers.count; i++)
        expose_register(to, i);
    return pbnni_netlist_finish(to, flat, err);
}

pbnn_status pbnni_netlist_restrict(const pbnn_netlist *netlist, const uint8_t *input_ties,
                                   const uint8_t *output_ties, pbnn_netlist **out, pbnn_error *err)
{
    pbnn_netlist *to;
    pbnn_signal *inputs;
    TRY(start_copy(netlist, &to, &inputs, err));
    pbnn_signal *outputs = inputs + netlist->inputs.count;
    for (size_t i = 0; i < netlist->inputs.count; i++) {
        if (input_ties && input_ties[i] != TIE_NONE)
            inputs[i] = input_ties[i] == TIE_HIGH ? PBNN_HIGH : PBNN_LOW;
        else
            inputs[i] = pbnn_netlist_input(to, pbnn_netlist_input_name(netlist, i));
    }
    copy_logic(&(struct copier){to, netlist, false}, netlist, inputs, outputs);
    for (size_t i = 0; i < netlist->outputs.count; i++)
        if (!output_ties || output_ties[i] == TIE_NONE)
            pbnn_netlist_output(to, pbnn_netlist_output_name(netlist, i), outputs[i]);
    free(inputs);
    return pbnni_netlist_finish(to, out, err);
}

enum tie pbnni_netlist_output_constant(const pbnn_netlist *netlist, size_t output)
{
    pbnn_signal signal = netlist->outputs.items[output].signal;
    return signal == PBNN_LOW ? TIE_LOW : signal == PBNN_HIGH ? TIE_HIGH : TIE_NONE;
}

bool pbnni_netlist_output_is_input(const pbnn_netlist *netlist, size_t output, size_t input)
{
    return netlist->outputs.items[output].signal == netlist->inputs.items[input].signal;
}
