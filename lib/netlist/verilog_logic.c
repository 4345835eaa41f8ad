/* A gate that is read once is written inside its reader, with inversions pushed to the operands. */
#include "netlist/verilog_logic.h"

enum {
    MOST_INNER_TERMS = 6, /* a longer expression gets a wire, which also bounds the recursion */
    MOST_CONSTANT_BITS = 64,
    WRAP_COLUMN = LINE_WIDTH - 20,
};

static void name_source(struct logic *logic, size_t first_node, size_t width, bool is_vector,
                        uint32_t name)
{
    for (uint32_t i = 0; i < width; i++)
        logic->nets[first_node + i] =
            (struct net){.name = name, .bit = i, .width = is_vector ? (uint32_t)width : 0};
}

static void name_inputs_and_registers(struct logic *logic)
{
    const pbnn_netlist *module = logic->module;
    for (size_t i = 0; i < module->ports.count; i++) {
        const struct port *port = &module->ports.items[i];
        if (port->direction == PORT_INPUT)
            name_source(logic, pbnni_node_of(module->inputs.items[port->first].signal), port->width,
                        port->is_vector, logic->scope->ports[i]);
    }
    for (size_t i = 0; i < module->registers.count; i++) {
        const struct flops *flops = &module->registers.items[i];
        name_source(logic, flops->first_node, flops->width, flops->width > 1,
                    pbnni_name_claim(&logic->scope->names, &pbnni_verilog,
                                     pbnni_string(module, flops->name)));
    }
}

static uint32_t name_instance_output(struct logic *logic, const struct cell *cell,
                                     const pbnn_netlist *inner, const struct port *port)
{
    const pbnn_netlist *module = logic->module;
    struct name_set *names = &logic->scope->names;
    uint32_t label = module->nodes.items[cell->first_node + port->first].label;
    if (label && !(label & 1) && !port->is_vector)
        return pbnni_name_claim(names, &pbnni_verilog, pbnni_string(module, label >> 1));
    return pbnni_name_claimf(names, &pbnni_verilog, "%s_%s", pbnni_string(module, cell->name),
                             pbnni_string(inner, port->name));
}

static void name_instance_outputs(struct logic *logic, const struct cell *cell)
{
    const pbnn_netlist *inner = logic->design->top->library.items[cell->module];
    for (size_t i = 0; i < inner->ports.count; i++) {
        const struct port *port = &inner->ports.items[i];
        if (port->direction == PORT_OUTPUT)
            name_source(logic, cell->first_node + port->first, port->width, port->is_vector,
                        name_instance_output(logic, cell, inner, port));
    }
}

/* An adder's wire has a spare bit below the sum; see write_adder(). */
static void name_sum(struct logic *logic, const struct cell *cell, size_t number)
{
    uint32_t name = pbnni_name_claimf(&logic->scope->names, &pbnni_verilog, "sum%zu", number);
    for (uint32_t i = 0; i < cell->outputs; i++)
        logic->nets[cell->first_node + i] =
            (struct net){.name = name, .bit = i + 1, .width = cell->outputs + 1};
    pbnn_signal carry = pbnni_cell_inputs(logic->module, cell)[cell->inputs - 1];
    logic->nets[pbnni_node_of(carry)].pinned = true;
}

static void name_cells(struct logic *logic)
{
    size_t adders = 0;
    for (size_t i = 0; i < logic->module->cells.count; i++) {
        const struct cell *cell = &logic->module->cells.items[i];
        if (cell->module != CELL_ADDER)
            name_instance_outputs(logic, cell);
        else if (pbnni_cell_is_live(cell, logic->uses))
            name_sum(logic, cell, ++adders);
    }
}

static void name_gate(struct logic *logic, size_t index, size_t *wires)
{
    const struct node *gate = &logic->module->nodes.items[index];
    struct net *net = &logic->nets[index];
    for (unsigned k = 0; k < pbnni_fan_in(gate); k++) {
        const struct net *operand = &logic->nets[pbnni_node_of(gate->in[k])];
        net->terms += operand->name == NO_NAME ? operand->terms : 1;
    }
    if (gate->kind == NODE_MAJORITY)
        net->terms *= 2;
    net->name = NO_NAME;
    struct name_set *names = &logic->scope->names;
    if (gate->label) {
        net->name =
            pbnni_name_claim(names, &pbnni_verilog, pbnni_string(logic->module, gate->label >> 1));
    } else if (logic->uses[index] > 1 || net->pinned || net->terms > MOST_INNER_TERMS) {
        net->name = pbnni_name_claimf(names, &pbnni_verilog, "n%zu", ++*wires);
    }
}

/* The operand `k` of a gate, as it is written when the gate is, or is not, inverted. */
static pbnn_signal operand_of(const struct node *gate, unsigned k, bool invert)
{
    bool passes = gate->kind == NODE_XOR ? k == 0 : gate->kind != NODE_MUX || k > 0;
    return pbnni_invert_if(gate->in[k], invert && passes);
}

static void prefer(struct logic *logic, pbnn_signal signal)
{
    if (pbnni_fan_in(&logic->module->nodes.items[pbnni_node_of(signal)]))
        logic->nets[pbnni_node_of(signal)].inverted = pbnni_is_inverted(signal);
}

/* Each wire holds its gate in the sense that one of its readers wants, so that a sum of products
 * is written as one. */
static void choose_senses(struct logic *logic)
{
    const pbnn_netlist *module = logic->module;
    for (size_t i = 0; i < module->wiring.count; i++)
        prefer(logic, module->wiring.items[i]);
    for (size_t i = 0; i < module->outputs.count; i++)
        prefer(logic, module->outputs.items[i].signal);
    for (size_t i = module->nodes.count; i-- > 0;) {
        const struct node *node = &module->nodes.items[i];
        if (node->label)
            prefer(logic, pbnni_invert_if(pbnni_signal_of(i), node->label & 1));
        for (unsigned k = 0; logic->uses[i] && k < pbnni_fan_in(node); k++)
            prefer(logic, operand_of(node, k, logic->nets[i].inverted));
    }
}

static void name_gates(struct logic *logic)
{
    const pbnn_netlist *module = logic->module;
    for (size_t i = 0; i < module->nodes.count; i++) {
        const struct node *node = &module->nodes.items[i];
        for (unsigned k = 0; logic->uses[i] && k < pbnni_fan_in(node); k++)
            logic->nets[pbnni_node_of(node->in[k])].pinned |= node->kind == NODE_MAJORITY;
    }
    size_t wires = 0;
    for (size_t i = 0; i < module->nodes.count; i++)
        if (logic->uses[i] && pbnni_fan_in(&module->nodes.items[i]))
            name_gate(logic, i, &wires);
}

bool pbnni_logic_plan(struct logic *logic)
{
    logic->uses = pbnni_netlist_uses(logic->module);
    logic->nets = pbnni_array(logic->module->nodes.count, sizeof *logic->nets);
    if (!logic->uses || !logic->nets)
        return false;
    name_inputs_and_registers(logic);
    name_cells(logic);
    choose_senses(logic);
    name_gates(logic);
    return !logic->scope->names.failed;
}

void pbnni_logic_name(const struct logic *logic, uint32_t name)
{
    pbnni_verilog_name(logic->out, &logic->scope->names, name);
}

void pbnni_logic_break(const struct logic *logic, const char *separator)
{
    pbnni_text_put(logic->out, separator);
    pbnni_text_put(logic->out, pbnni_column(logic->out) > WRAP_COLUMN ? "\n            " : " ");
}

enum operator_kind { OPERATOR_NONE, OPERATOR_AND, OPERATOR_OR, OPERATOR_XOR, OPERATOR_MUX };

static void write_signal(const struct logic *logic, pbnn_signal signal, enum operator_kind outer);

static void write_pair(const struct logic *logic, enum operator_kind kind, pbnn_signal a,
                       pbnn_signal b)
{
    write_signal(logic, a, kind);
    pbnni_logic_break(logic, kind == OPERATOR_AND ? " &" : kind == OPERATOR_OR ? " |" : " ^");
    write_signal(logic, b, kind);
}

static void write_mux(const struct logic *logic, pbnn_signal select, pbnn_signal high,
                      pbnn_signal low)
{
    write_signal(logic, select, OPERATOR_MUX);
    pbnni_logic_break(logic, " ?");
    write_signal(logic, high, OPERATOR_MUX);
    pbnni_logic_break(logic, " :");
    write_signal(logic, low, OPERATOR_MUX);
}

static void write_majority(const struct logic *logic, pbnn_signal a, pbnn_signal b, pbnn_signal c)
{
    const pbnn_signal pairs[][2] = {{a, b}, {a, c}, {b, c}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (i > 0)
            pbnni_logic_break(logic, " |");
        pbnni_text_put(logic->out, "(");
        write_pair(logic, OPERATOR_AND, pairs[i][0], pairs[i][1]);
        pbnni_text_put(logic->out, ")");
    }
}

static enum operator_kind operator_of(const struct node *gate, bool invert)
{
    if (gate->kind == NODE_AND)
        return invert ? OPERATOR_OR : OPERATOR_AND;
    return gate->kind == NODE_XOR   ? OPERATOR_XOR
           : gate->kind == NODE_MUX ? OPERATOR_MUX
                                    : OPERATOR_OR;
}

static void write_gate(const struct logic *logic, const struct node *gate, bool invert)
{
    pbnn_signal a = operand_of(gate, 0, invert), b = operand_of(gate, 1, invert);
    if (gate->kind == NODE_MAJORITY)
        write_majority(logic, a, b, operand_of(gate, 2, invert));
    else if (gate->kind == NODE_MUX)
        write_mux(logic, a, b, operand_of(gate, 2, invert));
    else
        write_pair(logic, operator_of(gate, invert), a, b);
}

static void write_signal(const struct logic *logic, pbnn_signal signal, enum operator_kind outer)
{
    const struct node *node = &logic->module->nodes.items[pbnni_node_of(signal)];
    const struct net *net = &logic->nets[pbnni_node_of(signal)];
    bool invert = pbnni_is_inverted(signal);
    if (node->kind == NODE_CONSTANT) {
        pbnni_text_put(logic->out, invert ? "1'b1" : "1'b0");
    } else if (net->name != NO_NAME) {
        pbnni_text_put(logic->out, invert != net->inverted ? "~" : "");
        pbnni_logic_name(logic, net->name);
        if (net->width)
            pbnni_text_printf(logic->out, "[%u]", (unsigned)net->bit);
    } else {
        bool bare =
            outer == OPERATOR_NONE || (outer == operator_of(node, invert) && outer != OPERATOR_MUX);
        pbnni_text_put(logic->out, bare ? "" : "(");
        write_gate(logic, node, invert);
        pbnni_text_put(logic->out, bare ? "" : ")");
    }
}

void pbnni_logic_signal(const struct logic *logic, pbnn_signal signal)
{
    write_signal(logic, signal, OPERATOR_NONE);
}

void pbnni_logic_gate(const struct logic *logic, uint32_t node)
{
    write_gate(logic, &logic->module->nodes.items[node], logic->nets[node].inverted);
}

/* Whether `low` is the bit below `high` in a vector, or both are constants. */
static bool continues(const struct logic *logic, pbnn_signal high, pbnn_signal low)
{
    const struct net *net = &logic->nets[pbnni_node_of(high)];
    if (pbnni_node_of(high) == 0)
        return pbnni_node_of(low) == 0;
    return !pbnni_is_inverted(high) && low == pbnni_signal_of(pbnni_node_of(high) - 1) &&
           net->width && logic->module->nodes.items[pbnni_node_of(high)].bit > 0;
}

size_t pbnni_logic_run(const struct logic *logic, size_t width, const pbnn_signal *bits)
{
    size_t most = pbnni_node_of(bits[width - 1]) ? width : MIN(width, MOST_CONSTANT_BITS);
    size_t length = 1;
    while (length < most && continues(logic, bits[width - length], bits[width - length - 1]))
        length++;
    return length;
}

static void write_run(const struct logic *logic, size_t length, const pbnn_signal *bits)
{
    const struct net *lowest = &logic->nets[pbnni_node_of(bits[0])];
    if (length == 1) {
        pbnni_logic_signal(logic, bits[0]);
    } else if (pbnni_node_of(bits[0]) == 0) {
        pbnni_text_printf(logic->out, "%zu'b", length);
        while (length-- > 0)
            pbnni_text_put(logic->out, bits[length] == PBNN_HIGH ? "1" : "0");
    } else {
        pbnni_logic_name(logic, lowest->name);
        if (length < lowest->width)
            pbnni_text_printf(logic->out, "[%zu:%u]", lowest->bit + length - 1,
                              (unsigned)lowest->bit);
    }
}

void pbnni_logic_list(const struct logic *logic, size_t width, const pbnn_signal *bits)
{
    while (width > 0) {
        size_t length = pbnni_logic_run(logic, width, bits);
        width -= length;
        write_run(logic, length, bits + width);
        if (width > 0)
            pbnni_logic_break(logic, ",");
    }
}
