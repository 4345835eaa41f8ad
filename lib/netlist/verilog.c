/* Verilog-2001 modules. */
#include "netlist/verilog_logic.h"

#include <string.h>

static void put(const struct logic *logic, const char *text)
{
    pbnni_text_put(logic->out, text);
}

/* Writes "[7:0] name", or just the name for a `width` of 0. */
static void write_declared(const struct logic *logic, size_t width, uint32_t name)
{
    if (width)
        pbnni_text_printf(logic->out, "[%zu:0] ", width - 1);
    pbnni_logic_name(logic, name);
}

static void write_ports(const struct logic *logic)
{
    const pbnn_netlist *module = logic->module;
    for (size_t i = 0; i < module->ports.count; i++) {
        const struct port *port = &module->ports.items[i];
        const char *given = pbnni_string(module, port->name);
        if (strcmp(given, pbnni_name_text(&logic->scope->names, logic->scope->ports[i])) != 0)
            pbnni_write_comment(logic->out, "    //", given);
        put(logic, port->direction == PORT_OUTPUT ? "    output wire " : "    input  wire ");
        write_declared(logic, port->is_vector ? port->width : 0, logic->scope->ports[i]);
        put(logic, i + 1 < module->ports.count ? ",\n" : "\n");
    }
}

static uint32_t clock_name(const struct logic *logic)
{
    size_t port = 0;
    while (logic->module->ports.items[port].direction != PORT_CLOCK)
        port++;
    return logic->scope->ports[port];
}

static void write_word(const struct logic *logic, size_t width, const pbnn_signal *bits)
{
    bool joined = pbnni_logic_run(logic, width, bits) < width;
    put(logic, joined ? "{" : "");
    pbnni_logic_list(logic, width, bits);
    put(logic, joined ? "}" : "");
}

/* Ends a statement with `sign` and the register's initial value. */
static void write_initial(const struct logic *logic, const struct flops *flops, const char *sign)
{
    uint8_t *bits = pbnni_array(flops->width, 1);
    if (!bits) {
        logic->out->failed = true;
        return;
    }
    for (size_t i = 0; i < flops->width; i++)
        bits[i] = (uint8_t)logic->module->nodes.items[flops->first_node + i].initial;
    put(logic, sign);
    pbnni_verilog_literal(logic->out, flops->width, bits, 1);
    put(logic, ";\n");
    free(bits);
}

/* Writes one statement for a whole vector if it can, and otherwise one for each bit. */
static void write_assignments(const struct logic *logic, const char *start,
                              const struct net *target, const char *sign, const pbnn_signal *bits)
{
    bool whole = target->width == 0 || pbnni_logic_run(logic, target->width, bits) == target->width;
    for (size_t i = 0; i < (whole ? 1 : target->width); i++) {
        put(logic, start);
        pbnni_logic_name(logic, target->name);
        if (!whole)
            pbnni_text_printf(logic->out, "[%zu]", i);
        put(logic, sign);
        if (whole)
            write_word(logic, MAX(target->width, 1), bits);
        else
            pbnni_logic_signal(logic, bits[i]);
        put(logic, ";\n");
    }
}

static void write_condition(const struct logic *logic, pbnn_signal condition)
{
    put(logic, "if (");
    pbnni_logic_signal(logic, condition);
    put(logic, ") ");
}

/* This order of conditions lets synthesis use the flip-flop's reset and enable pins. */
static void write_always(const struct logic *logic, const struct flops *flops)
{
    const struct net *target = &logic->nets[flops->first_node];
    put(logic, "\n    always @(posedge ");
    pbnni_logic_name(logic, clock_name(logic));
    put(logic, ")\n        ");
    if (flops->reset != PBNN_LOW) {
        write_condition(logic, flops->reset);
        put(logic, "begin\n            ");
        pbnni_logic_name(logic, target->name);
        write_initial(logic, flops, " <= ");
        put(logic, "        end else ");
    }
    if (flops->enable != PBNN_HIGH)
        write_condition(logic, flops->enable);
    put(logic, "begin\n");
    write_assignments(logic, "            ", target,
                      " <= ", logic->module->wiring.items + flops->next);
    put(logic, "        end\n");
}

static void write_addend(const struct logic *logic, size_t width, const pbnn_signal *bits,
                         pbnn_signal carry)
{
    pbnni_logic_break(logic, "{1'b0,");
    pbnni_logic_list(logic, width, bits);
    if (width)
        pbnni_logic_break(logic, ",");
    pbnni_logic_signal(logic, carry);
    put(logic, "}");
}

/* {a, c} - ~{b, c} is 2 (a + b + c) + 1. Yosys merges a chain of plain sums into one large cell
 * that maps badly, and may swap the operands of `+`; the spare bit and the `-` prevent both. */
static void write_adder(const struct logic *logic, const struct cell *cell)
{
    const struct net *sum = &logic->nets[cell->first_node];
    const pbnn_signal *inputs = pbnni_cell_inputs(logic->module, cell);
    size_t width = cell->outputs - 1;
    put(logic, "    wire ");
    write_declared(logic, sum->width, sum->name);
    put(logic, " = ");
    write_addend(logic, width, inputs, inputs[2 * width]);
    put(logic, "\n        - ~");
    write_addend(logic, width, inputs + width, inputs[2 * width]);
    put(logic, ";\n");
}

static void write_connection(const struct logic *logic, const struct cell *cell,
                             const struct port *port)
{
    if (port->direction == PORT_CLOCK)
        pbnni_logic_name(logic, clock_name(logic));
    else if (port->direction == PORT_INPUT)
        write_word(logic, port->width, pbnni_cell_inputs(logic->module, cell) + port->first);
    else
        pbnni_logic_name(logic, logic->nets[cell->first_node + port->first].name);
}

static void write_instance(const struct logic *logic, const struct cell *cell)
{
    const pbnn_netlist *inner = logic->design->top->library.items[cell->module];
    const struct scope *inner_scope = &logic->design->scopes[cell->module];
    for (size_t i = 0; i < cell->outputs; i++) {
        const struct net *net = &logic->nets[cell->first_node + i];
        if (net->bit != 0)
            continue;
        put(logic, "    wire ");
        write_declared(logic, net->width, net->name);
        put(logic, ";\n");
    }
    put(logic, "    ");
    pbnni_verilog_name(logic->out, &logic->design->modules, inner_scope->module);
    put(logic, " ");
    /* The prefix keeps the instance's name from hiding, or being hidden by, one of its ports. */
    pbnni_logic_name(logic, pbnni_name_claimf(&logic->scope->names, &pbnni_verilog, "u_%s",
                                              pbnni_string(logic->module, cell->name)));
    put(logic, " (");
    for (size_t i = 0; i < inner->ports.count; i++) {
        if (i > 0)
            pbnni_logic_break(logic, ",");
        put(logic, ".");
        pbnni_verilog_name(logic->out, &inner_scope->names, inner_scope->ports[i]);
        put(logic, "(");
        write_connection(logic, cell, &inner->ports.items[i]);
        put(logic, ")");
    }
    put(logic, ");\n");
}

/* Declares what a node stands for. In node order, every name is declared before it is read. */
static void write_node(const struct logic *logic, uint32_t index)
{
    const struct node *node = &logic->module->nodes.items[index];
    const struct net *net = &logic->nets[index];
    if (pbnni_fan_in(node) && logic->uses[index] && net->name != NO_NAME) {
        put(logic, "    wire ");
        pbnni_logic_name(logic, net->name);
        put(logic, " = ");
        pbnni_logic_gate(logic, index);
        put(logic, ";\n");
    } else if (node->kind == NODE_STATE && node->bit == 0) {
        put(logic, "    reg ");
        write_declared(logic, net->width, net->name);
        write_initial(logic, &logic->module->registers.items[node->owner], " = ");
    } else if (node->kind == NODE_PIN && node->bit == 0) {
        const struct cell *cell = &logic->module->cells.items[node->owner];
        if (cell->module != CELL_ADDER)
            write_instance(logic, cell);
        else if (pbnni_cell_is_live(cell, logic->uses))
            write_adder(logic, cell);
    }
}

static void write_outputs(const struct logic *logic)
{
    const pbnn_netlist *module = logic->module;
    pbnn_signal *bits = pbnni_array(module->outputs.count, sizeof *bits);
    if (!bits) {
        logic->out->failed = true;
        return;
    }
    for (size_t i = 0; i < module->outputs.count; i++)
        bits[i] = module->outputs.items[i].signal;
    for (size_t i = 0; i < module->ports.count; i++) {
        const struct port *port = &module->ports.items[i];
        struct net target = {.name = logic->scope->ports[i],
                             .width = port->is_vector ? port->width : 0};
        if (port->direction == PORT_OUTPUT)
            write_assignments(logic, "    assign ", &target, " = ", bits + port->first);
    }
    free(bits);
}

static bool reads_clock(const struct logic *logic)
{
    for (size_t i = 0; i < logic->module->cells.count; i++) {
        uint32_t module = logic->module->cells.items[i].module;
        if (module != CELL_ADDER && logic->design->top->library.items[module]->has_clock)
            return true;
    }
    return logic->module->registers.count > 0;
}

/* Starts the next item of the list in write_unused(). */
static void next_unused(const struct logic *logic, bool *started)
{
    if (!*started) {
        put(logic, "\n    wire ");
        pbnni_logic_name(logic, pbnni_name_claim(&logic->scope->names, &pbnni_verilog, "unused"));
        put(logic, " = &{1'b0");
    }
    *started = true;
    pbnni_logic_break(logic, ",");
}

/* By convention, lint tools accept signals whose only reader is a wire called "unused". */
static void write_unused(const struct logic *logic)
{
    bool started = false;
    if (logic->module->has_clock && !reads_clock(logic)) {
        next_unused(logic, &started);
        pbnni_logic_name(logic, clock_name(logic));
    }
    for (size_t i = 1; i < logic->module->nodes.count; i++) {
        const struct node *node = &logic->module->nodes.items[i];
        const struct net *net = &logic->nets[i];
        bool is_sum =
            node->kind == NODE_PIN && logic->module->cells.items[node->owner].module == CELL_ADDER;
        if (pbnni_fan_in(node) || (is_sum && net->width == 0))
            continue;
        if (is_sum && node->bit == 0) {
            next_unused(logic, &started);
            pbnni_logic_name(logic, net->name);
            put(logic, "[0]");
        }
        if (logic->uses[i] == 0) {
            next_unused(logic, &started);
            pbnni_logic_signal(logic, pbnni_signal_of(i));
        }
    }
    put(logic, started ? "};\n" : "");
}

static void write_body(const struct logic *logic)
{
    size_t start = logic->out->length;
    for (uint32_t i = 0; i < logic->module->nodes.count; i++)
        write_node(logic, i);
    for (size_t i = 0; i < logic->module->registers.count; i++)
        write_always(logic, &logic->module->registers.items[i]);
    put(logic, logic->out->length > start ? "\n" : "");
    write_outputs(logic);
    write_unused(logic);
}

static bool write_module(struct text *out, const struct design *design, const pbnn_netlist *module,
                         struct scope *scope)
{
    struct logic logic = {.out = out, .design = design, .module = module, .scope = scope};
    bool planned = pbnni_logic_plan(&logic);
    if (planned) {
        put(&logic, "module ");
        pbnni_verilog_name(out, &design->modules, scope->module);
        put(&logic, " (\n");
        write_ports(&logic);
        put(&logic, ");\n");
        write_body(&logic);
        put(&logic, "endmodule\n\n");
    }
    free(logic.uses);
    free(logic.nets);
    return planned && !scope->names.failed;
}

pbnn_status pbnni_write_verilog(struct text *out, const pbnn_netlist *netlist, pbnn_error *err)
{
    struct design design;
    size_t count = netlist->library.count;
    pbnni_write_comment(out, "//", pbnn_netlist_comments(netlist));
    /* The file may have any name, and ports keep theirs even if C++ reserves them. */
    pbnni_text_put(out, "\n/* verilator lint_off DECLFILENAME */\n"
                        "/* verilator lint_off SYMRSVDWORD */\n\n");
    bool written = pbnni_design_name(&design, netlist);
    for (size_t i = 0; written && i < count; i++) {
        pbnni_write_comment(out, "//", pbnn_netlist_comments(netlist->library.items[i]));
        written = write_module(out, &design, netlist->library.items[i], &design.scopes[i]);
    }
    /* Given a file on its command line and no top, Yosys takes the last module. */
    written = written && write_module(out, &design, netlist, &design.scopes[count]);
    pbnni_text_put(out, "/* verilator lint_on SYMRSVDWORD */\n"
                        "/* verilator lint_on DECLFILENAME */\n");
    pbnni_design_free(&design);
    return written ? PBNN_OK : pbnni_no_memory(err);
}
