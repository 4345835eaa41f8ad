/* The graph of all states, as Graphviz DOT. Periodic states are filled. */
#include "base/memory.h"
#include "netlist/write.h"
#include "pbnn/dynamics/net.h"
#include "pbnn/orbits/peel.h"

#include <inttypes.h>
#include <pbnn/state.h>

enum { MOST_GRAPH_CELLS = 16, MOST_LABEL_BYTES = 1 << 26 };

struct drawing {
    const pbnn_net *net;
    struct forest forest;
    uint32_t *next;
    uint64_t *state;
    char *label;
    struct text text;
};

static void put_heading(struct drawing *drawing)
{
    const pbnn_net *net = drawing->net;
    pbnni_text_put(&drawing->text, "digraph states {\n  label=\"Cells, left to right:");
    for (size_t cell = 1; cell <= net->cells; cell++) {
        pbnni_text_put(&drawing->text, cell > 1 ? ", " : " ");
        pbnni_dot_escape(&drawing->text, pbnn_net_cell_name(net, cell));
    }
    pbnni_text_put(&drawing->text, "\";\n  node [shape=box, fontname=\"monospace\"];\n");
}

static void draw(struct drawing *drawing)
{
    const pbnn_net *net = drawing->net;
    for (uint32_t i = 0; i < drawing->forest.count; i++) {
        pbnni_net_state_of(net, i, drawing->state);
        pbnni_net_advance(net, drawing->state, drawing->state + net->words);
        drawing->next[i] = (uint32_t)pbnni_net_number_of(net, drawing->state);
    }
    pbnni_peel(&drawing->forest, UINT64_MAX);
    put_heading(drawing);
    for (uint32_t i = 0; i < drawing->forest.count; i++) {
        pbnni_net_state_of(net, i, drawing->state);
        pbnn_state_format(net->cells, 1, drawing->state, drawing->label);
        pbnni_text_printf(&drawing->text,
                          "  s%" PRIu32 " [label=\"%s\"%s]; s%" PRIu32 " -> s%" PRIu32 ";\n", i,
                          drawing->label, drawing->forest.pending[i] ? ", style=filled" : "", i,
                          drawing->next[i]);
    }
    pbnni_text_put(&drawing->text, "}\n");
}

pbnn_status pbnni_net_state_graph(const pbnn_net *net, char **text, pbnn_error *err)
{
    if (net->free_cells > MOST_GRAPH_CELLS ||
        (uint64_t)net->cells << net->free_cells > MOST_LABEL_BYTES)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "a state graph takes up to %d free cells and 64 MiB of labels, but this "
                          "network has 2^%zu states of %zu cells",
                          MOST_GRAPH_CELLS, net->free_cells, net->cells);
    uint32_t count = UINT32_C(1) << net->free_cells;
    struct drawing drawing = {
        .net = net,
        .next = pbnni_array(3 * count + 1, sizeof(uint32_t)),
        .state = pbnni_array(net->words + pbnni_net_work_words(net), sizeof(uint64_t)),
        .label = pbnni_array(net->cells + 1, 1),
        .forest = {.count = count, .weight = pbnni_array(count, sizeof(uint64_t))},
    };
    if (drawing.next && drawing.state && drawing.label && drawing.forest.weight) {
        drawing.forest.next = drawing.next;
        drawing.forest.pending = drawing.next + count;
        drawing.forest.queue = drawing.forest.pending + count;
        draw(&drawing);
    } else {
        drawing.text.failed = true;
    }
    free(drawing.next);
    free(drawing.state);
    free(drawing.label);
    free(drawing.forest.weight);
    return pbnni_text_finish(&drawing.text, text, err);
}
