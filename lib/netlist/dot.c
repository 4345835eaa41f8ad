/* Graphviz drawings: a cluster for each module, in which a small circle marks an inversion. */
#include "netlist/names.h"
#include "netlist/write.h"

enum { LONGEST_LABEL = 200 };

struct drawing {
    struct text *out;
    const pbnn_netlist *top, *module;
    size_t number; /* of the module, which starts the identifiers of its nodes */
    const uint32_t *uses;
};

void pbnni_dot_escape(struct text *out, const char *text)
{
    for (size_t i = 0; text[i]; i++) {
        if (i >= LONGEST_LABEL && !pbnni_is_continuation(text[i])) {
            pbnni_text_put(out, "...");
            return;
        }
        if (text[i] == '"' || text[i] == '\\')
            pbnni_text_put(out, "\\");
        if (text[i] == '&')
            pbnni_text_put(out, "&amp;");
        else
            pbnni_text_append(out, (unsigned char)text[i] < ' ' ? " " : &text[i], 1);
    }
}

/* Opens a node and its label. `kind` is 'n' for a node, 'c' for a cell and 'o' for an output. */
static void open_node(const struct drawing *drawing, char kind, size_t index, const char *shape)
{
    pbnni_text_printf(drawing->out, "        m%zu%c%zu [shape=%s, label=\"", drawing->number, kind,
                      index, shape);
}

static void write_bit_name(const struct drawing *drawing, const char *name, bool is_vector,
                           size_t bit)
{
    pbnni_dot_escape(drawing->out, name);
    if (is_vector)
        pbnni_text_printf(drawing->out, "[%zu]", bit);
}

static void write_port_name(const struct drawing *drawing, const pbnn_netlist *module,
                            const struct port_bit *bits, size_t index)
{
    const struct port *port = &module->ports.items[bits[index].port];
    write_bit_name(drawing, pbnni_string(module, port->name), port->is_vector, index - port->first);
}

/* Writes the name of one of a cell's input or output bits. */
static void write_pin_name(const struct drawing *drawing, const struct cell *cell, bool is_output,
                           size_t index)
{
    size_t width = cell->outputs - 1;
    if (cell->module != CELL_ADDER) {
        const pbnn_netlist *inner = drawing->top->library.items[cell->module];
        write_port_name(drawing, inner, is_output ? inner->outputs.items : inner->inputs.items,
                        index);
    } else if (is_output) {
        write_bit_name(drawing, "sum", true, index);
    } else if (index < 2 * width) {
        write_bit_name(drawing, index < width ? "a" : "b", true, index % width);
    } else {
        pbnni_text_put(drawing->out, "carry");
    }
}

/* Opens an edge and its head's label. */
static void open_edge(const struct drawing *drawing, pbnn_signal signal, char kind, size_t index)
{
    const struct node *node = &drawing->module->nodes.items[pbnni_node_of(signal)];
    bool from_cell = node->kind == NODE_PIN;
    pbnni_text_printf(
        drawing->out, "        m%zu%c%u -> m%zu%c%zu [", drawing->number, from_cell ? 'c' : 'n',
        (unsigned)(from_cell ? node->owner : pbnni_node_of(signal)), drawing->number, kind, index);
    if (pbnni_is_inverted(signal))
        pbnni_text_put(drawing->out, "arrowhead=odot, ");
    if (from_cell) {
        pbnni_text_put(drawing->out, "taillabel=\"");
        write_pin_name(drawing, &drawing->module->cells.items[node->owner], true, node->bit);
        pbnni_text_put(drawing->out, "\", ");
    }
    pbnni_text_put(drawing->out, "headlabel=\"");
}

/* Ends what open_node() or open_edge() began, with `text` last in the label. */
static void close_label(const struct drawing *drawing, const char *text)
{
    pbnni_text_put(drawing->out, text);
    pbnni_text_put(drawing->out, "\"];\n");
}

static void write_edge(const struct drawing *drawing, pbnn_signal signal, char kind, size_t index,
                       const char *label)
{
    open_edge(drawing, signal, kind, index);
    close_label(drawing, label);
}

static void write_gate(const struct drawing *drawing, size_t index)
{
    static const char *const names[] = {"AND", "XOR", "MUX", "MAJ"};
    static const char *const mux_pins[] = {"select", "1", "0"};
    const struct node *gate = &drawing->module->nodes.items[index];
    open_node(drawing, 'n', index, "ellipse");
    if (gate->label) {
        pbnni_text_put(drawing->out, gate->label & 1 ? "not " : "");
        pbnni_dot_escape(drawing->out, pbnni_string(drawing->module, gate->label >> 1));
        pbnni_text_put(drawing->out, "\\n");
    }
    close_label(drawing, names[gate->kind - NODE_AND]);
    for (unsigned k = 0; k < pbnni_fan_in(gate); k++)
        write_edge(drawing, gate->in[k], 'n', index, gate->kind == NODE_MUX ? mux_pins[k] : "");
}

static void write_flop(const struct drawing *drawing, size_t index)
{
    const pbnn_netlist *module = drawing->module;
    const struct node *node = &module->nodes.items[index];
    const struct flops *flops = &module->registers.items[node->owner];
    open_node(drawing, 'n', index, "box");
    write_bit_name(drawing, pbnni_string(module, flops->name), flops->width > 1, node->bit);
    close_label(drawing, node->initial ? "\\nstarts at 1" : "\\nstarts at 0");
    write_edge(drawing, module->wiring.items[flops->next + node->bit], 'n', index, "");
    if (flops->enable != PBNN_HIGH)
        write_edge(drawing, flops->enable, 'n', index, "enable");
    if (flops->reset != PBNN_LOW)
        write_edge(drawing, flops->reset, 'n', index, "reset");
}

static void write_cell(const struct drawing *drawing, size_t index)
{
    const struct cell *cell = &drawing->module->cells.items[index];
    open_node(drawing, 'c', index, "box3d");
    if (cell->module != CELL_ADDER) {
        pbnni_dot_escape(drawing->out, pbnni_string(drawing->module, cell->name));
        pbnni_text_put(drawing->out, "\\n");
        pbnni_dot_escape(drawing->out,
                         pbnn_netlist_name(drawing->top->library.items[cell->module]));
    }
    close_label(drawing, cell->module == CELL_ADDER ? "+" : "");
    for (size_t i = 0; i < cell->inputs; i++) {
        open_edge(drawing, pbnni_cell_inputs(drawing->module, cell)[i], 'c', index);
        write_pin_name(drawing, cell, false, i);
        close_label(drawing, "");
    }
}

static void write_ports(const struct drawing *drawing)
{
    const pbnn_netlist *module = drawing->module;
    for (size_t i = 0; i < module->inputs.count; i++) {
        open_node(drawing, 'n', pbnni_node_of(module->inputs.items[i].signal), "cds");
        write_port_name(drawing, module, module->inputs.items, i);
        close_label(drawing, "");
    }
    for (size_t i = 0; i < module->outputs.count; i++) {
        open_node(drawing, 'o', i, "cds, style=bold");
        write_port_name(drawing, module, module->outputs.items, i);
        close_label(drawing, "");
        write_edge(drawing, module->outputs.items[i].signal, 'o', i, "");
    }
}

/* A register's idle enable and reset count as uses of the constant, but are not drawn. */
static bool shows_constant(const struct drawing *drawing)
{
    size_t idle = 0;
    for (size_t i = 0; i < drawing->module->registers.count; i++) {
        const struct flops *flops = &drawing->module->registers.items[i];
        idle += (flops->enable == PBNN_HIGH) + (flops->reset == PBNN_LOW);
    }
    return drawing->uses[0] > idle;
}

static void write_module(const struct drawing *drawing)
{
    const pbnn_netlist *module = drawing->module;
    pbnni_text_printf(drawing->out, "    subgraph cluster_%zu {\n        label=\"",
                      drawing->number);
    pbnni_dot_escape(drawing->out, pbnn_netlist_name(module));
    pbnni_text_put(drawing->out, "\";\n");
    if (shows_constant(drawing)) {
        open_node(drawing, 'n', 0, "plaintext");
        close_label(drawing, "0");
    }
    write_ports(drawing);
    for (size_t i = 0; i < module->nodes.count; i++) {
        if (module->nodes.items[i].kind == NODE_STATE)
            write_flop(drawing, i);
        else if (drawing->uses[i] && pbnni_fan_in(&module->nodes.items[i]))
            write_gate(drawing, i);
    }
    for (size_t i = 0; i < module->cells.count; i++)
        if (pbnni_cell_is_live(&module->cells.items[i], drawing->uses))
            write_cell(drawing, i);
    pbnni_text_put(drawing->out, "    }\n");
}

pbnn_status pbnni_write_dot(struct text *out, const pbnn_netlist *netlist, pbnn_error *err)
{
    pbnni_write_comment(out, "//", pbnn_netlist_comments(netlist));
    pbnni_text_put(out, "digraph netlist {\n    rankdir=LR;\n    edge [fontsize=9];\n");
    for (size_t i = 0; i <= netlist->library.count; i++) {
        const pbnn_netlist *module = i ? netlist->library.items[i - 1] : netlist;
        uint32_t *uses = pbnni_netlist_uses(module);
        if (!uses)
            return pbnni_no_memory(err);
        write_module(&(struct drawing){out, netlist, module, i, uses});
        free(uses);
    }
    pbnni_text_put(out, "}\n");
    return PBNN_OK;
}
