/* Writing .bnet with !, & and | alone, which every tool reads. A shared gate is written in full
 * wherever it is used. */
#include "netlist/names.h"
#include "netlist/program.h"
#include "netlist/write.h"
#include "pbnn/dynamics/bnet.h"
#include "pbnn/dynamics/bnet_token.h"

/* Something still to write: a signal, or fixed text. */
struct piece {
    const char *text;
    pbnn_signal signal;
    bool is_factor; /* it stands beside an & */
};

struct writer {
    struct text out;
    const pbnn_netlist *flat;
    struct name_set names;
    uint32_t *node_names;
    LIST_OF(struct piece) pieces; /* a stack, since chains of gates can be very long */
    size_t nesting;
};

/* A gate as an OR of products of two factors, of which the second may be PBNN_HIGH. */
struct products {
    size_t count;
    pbnn_signal factors[3][2];
};

enum { MOST_PIECES = 13 }; /* of one gate: six factors, five operators and two parentheses */

static const char opening[] = "(", closing[] = ")";

static bool allows(const char *name, size_t at)
{
    return pbnni_is_word_character(name[at]);
}

static bool forbids(struct span name)
{
    uint64_t value;
    return pbnni_is_digit(name.data[0]) || pbnni_bnet_literal(name, &value) ||
           pbnni_bnet_function(name) != FUNCTION_NONE || pbnni_span_is(name, "targets");
}

static const struct dialect dialect = {allows, forbids};

static struct products products_of(const struct node *gate, bool invert)
{
    pbnn_signal a = pbnni_invert_if(gate->in[0], invert), b = pbnni_invert_if(gate->in[1], invert);
    pbnn_signal c = pbnni_invert_if(gate->in[2], invert), first = gate->in[0];
    switch (gate->kind) {
    case NODE_AND:
        return invert ? (struct products){2, {{a, PBNN_HIGH}, {b, PBNN_HIGH}}}
                      : (struct products){1, {{a, b}}};
    case NODE_XOR:
        return (struct products){2, {{first, pbnni_invert(b)}, {pbnni_invert(first), b}}};
    case NODE_MUX:
        return (struct products){2, {{first, b}, {pbnni_invert(first), c}}};
    default:
        return (struct products){3, {{a, b}, {a, c}, {b, c}}};
    }
}

/* Pushes a gate's pieces, last first. There is room. */
static void push_gate(struct writer *writer, const struct node *gate, struct piece piece)
{
    struct products products = products_of(gate, pbnni_is_inverted(piece.signal));
    bool enclosed = piece.is_factor && products.count > 1;
    if (enclosed)
        PUSH(writer, pieces) = (struct piece){.text = closing};
    for (size_t i = products.count; i-- > 0;) {
        bool is_pair = products.factors[i][1] != PBNN_HIGH;
        if (is_pair) {
            PUSH(writer, pieces) = (struct piece){NULL, products.factors[i][1], true};
            PUSH(writer, pieces) = (struct piece){.text = " & "};
        }
        PUSH(writer, pieces) = (struct piece){NULL, products.factors[i][0], is_pair};
        if (i > 0)
            PUSH(writer, pieces) = (struct piece){.text = " | "};
    }
    if (enclosed)
        PUSH(writer, pieces) = (struct piece){.text = opening};
}

static void write_node_name(struct writer *writer, size_t node)
{
    pbnni_text_put(&writer->out, pbnni_name_text(&writer->names, writer->node_names[node]));
}

static void write_piece(struct writer *writer, struct piece piece)
{
    const struct node *node = &writer->flat->nodes.items[pbnni_node_of(piece.signal)];
    if (piece.text) {
        writer->nesting += piece.text == opening;
        writer->nesting -= piece.text == closing;
        pbnni_text_put(&writer->out, piece.text);
    } else if (node->kind == NODE_CONSTANT) {
        pbnni_text_put(&writer->out, piece.signal == PBNN_HIGH ? "1" : "0");
    } else if (node->kind == NODE_INPUT) {
        pbnni_text_put(&writer->out, pbnni_is_inverted(piece.signal) ? "!" : "");
        write_node_name(writer, writer->flat->ports.items[node->owner].first);
    } else {
        push_gate(writer, node, piece);
    }
}

static pbnn_status write_rule(struct writer *writer, size_t node, pbnn_error *err)
{
    write_node_name(writer, node);
    pbnni_text_put(&writer->out, ", ");
    struct piece piece = {.signal = writer->flat->outputs.items[node].signal};
    for (;; piece = writer->pieces.items[--writer->pieces.count]) {
        if (writer->out.failed || !RESERVE(writer->pieces.items, writer->pieces.capacity,
                                           writer->pieces.count + MOST_PIECES))
            return pbnni_no_memory(err);
        write_piece(writer, piece);
        if (writer->out.length > (size_t)BNET_MOST_EXPORT_MIB << 20 ||
            writer->nesting > BNET_MOST_NESTING)
            return pbnni_fail(err, PBNN_ELIMIT,
                              ".bnet cannot share subexpressions, and at the rule of \"%.80s\" the "
                              "text passes %d MiB or %d nested parentheses; Verilog and BLIF have "
                              "no such limit",
                              pbnn_netlist_input_name(writer->flat, node), BNET_MOST_EXPORT_MIB,
                              BNET_MOST_NESTING);
        if (writer->pieces.count == 0)
            break;
    }
    pbnni_text_put(&writer->out, "\n");
    return PBNN_OK;
}

static pbnn_status write_network(struct writer *writer, pbnn_error *err)
{
    const pbnn_netlist *flat = writer->flat;
    writer->node_names = pbnni_array(flat->inputs.count, sizeof *writer->node_names);
    if (!writer->node_names)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < flat->inputs.count; i++)
        writer->node_names[i] =
            pbnni_name_keep(&writer->names, &dialect, pbnn_netlist_input_name(flat, i));
    pbnni_text_put(&writer->out, "targets, factors\n");
    for (size_t i = 0; i < flat->inputs.count; i++) {
        if (writer->node_names[i] != NO_NAME)
            continue;
        const char *given = pbnn_netlist_input_name(flat, i);
        writer->node_names[i] = pbnni_name_claim(&writer->names, &dialect, given);
        pbnni_text_printf(&writer->out, "# %s stands for:\n",
                          pbnni_name_text(&writer->names, writer->node_names[i]));
        pbnni_write_comment(&writer->out, "#  ", given);
    }
    for (size_t i = 0; i < flat->inputs.count; i++)
        TRY(write_rule(writer, i, err));
    return writer->names.failed ? pbnni_no_memory(err) : PBNN_OK;
}

pbnn_status pbnni_bnet_write(const pbnn_netlist *netlist, char **text, pbnn_error *err)
{
    pbnn_netlist *flat;
    TRY(pbnni_netlist_restrict(netlist, NULL, NULL, &flat, err));
    struct writer writer = {.flat = flat};
    pbnn_status status = write_network(&writer, err);
    if (status == PBNN_OK)
        status = pbnni_text_finish(&writer.out, text, err);
    free(writer.out.data);
    free(writer.pieces.items);
    free(writer.node_names);
    pbnni_name_set_free(&writer.names);
    pbnn_netlist_free(flat);
    return status;
}
