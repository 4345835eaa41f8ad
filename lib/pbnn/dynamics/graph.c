/* Making a network from a gate graph, and fixing its nodes. */
#include "netlist/graph.h"
#include "base/memory.h"
#include "pbnn/dynamics/net.h"
#include "pbnn/dynamics/perm.h"
#include "pbnn/hardware/layers.h"

#include <inttypes.h>
#include <string.h>

static pbnn_signal tied(uint8_t tie, pbnn_signal signal)
{
    return tie == TIE_NONE ? signal : tie == TIE_HIGH ? PBNN_HIGH : PBNN_LOW;
}

/* A flat copy with a scalar port for each node, in which tied nodes are constants. */
static pbnn_status copy_tied(const pbnn_netlist *source, const uint8_t *ties, pbnn_netlist **copy,
                             pbnn_error *err)
{
    size_t cells = pbnn_netlist_input_count(source);
    pbnn_netlist *made;
    TRY(pbnn_netlist_new(pbnn_netlist_name(source), &made, err));
    pbnn_signal *signals = pbnni_array(cells, sizeof *signals);
    if (!signals) {
        pbnn_netlist_free(made);
        return pbnni_no_memory(err);
    }
    for (size_t i = 0; i < cells; i++)
        signals[i] = tied(ties[i], pbnn_netlist_input(made, pbnn_netlist_input_name(source, i)));
    pbnn_netlist_inline(made, source, signals, signals);
    for (size_t i = 0; i < cells; i++)
        pbnn_netlist_output(made, pbnn_netlist_input_name(source, i), tied(ties[i], signals[i]));
    free(signals);
    pbnn_status status = pbnn_netlist_status(made, err);
    if (status == PBNN_OK)
        *copy = made;
    else
        pbnn_netlist_free(made);
    return status;
}

static pbnn_status set_graph(pbnn_net *net, const pbnn_netlist *netlist, const uint8_t *ties,
                             pbnn_error *err)
{
    struct graph *graph = &net->graph;
    graph->ties = pbnni_array(net->cells, 1);
    graph->fixed_mask = pbnni_array(net->words, sizeof(uint64_t));
    graph->fixed_bits = pbnni_array(net->words, sizeof(uint64_t));
    if (!graph->ties || !graph->fixed_mask || !graph->fixed_bits)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < net->cells; i++) {
        graph->ties[i] = ties ? ties[i] : TIE_NONE;
        if (graph->ties[i] == TIE_NONE)
            continue;
        net->free_cells--;
        pbnni_set_bit(graph->fixed_mask, i);
        if (graph->ties[i] == TIE_HIGH)
            pbnni_set_bit(graph->fixed_bits, i);
    }
    if (net->free_cells == 0)
        return pbnni_fail(err, PBNN_EINVAL, "every node is fixed, so there is nothing to update");
    TRY(copy_tied(netlist, graph->ties, &graph->netlist, err));
    return pbnni_program_compile(&graph->program, graph->netlist, err);
}

static pbnn_status make_graph(const pbnn_netlist *netlist, const uint8_t *ties, pbnn_net **net,
                              pbnn_error *err)
{
    pbnn_net *made = pbnni_net_blank(pbnn_netlist_input_count(netlist));
    pbnn_status status = made ? set_graph(made, netlist, ties, err) : pbnni_no_memory(err);
    if (status == PBNN_OK)
        *net = made;
    else
        pbnn_net_free(made);
    return status;
}

pbnn_status pbnn_net_from_netlist(const pbnn_netlist *netlist, pbnn_net **net, pbnn_error *err)
{
    TRY(pbnn_netlist_status(netlist, err));
    size_t inputs = pbnn_netlist_input_count(netlist), outputs = pbnn_netlist_output_count(netlist);
    if (inputs != outputs)
        return pbnni_fail(err, PBNN_EINVAL,
                          "there are %zu inputs and %zu outputs, but feedback needs equal numbers",
                          inputs, outputs);
    if (inputs < 1 || inputs > MOST_CELLS)
        return pbnni_fail(err, PBNN_ELIMIT, "there are %zu nodes, but a network has from 1 to %d",
                          inputs, MOST_CELLS);
    if (netlist->has_clock)
        return pbnni_fail(err, PBNN_EINVAL, "a next-state netlist cannot have a clock");
    return make_graph(netlist, NULL, net, err);
}

pbnn_status pbnni_net_netlist(const pbnn_net *net, pbnn_netlist **netlist, pbnn_error *err)
{
    if (net->is_pbnn)
        return pbnni_next_state_netlist(net->cells, net->ring.rules, net->ring.rule_count,
                                        net->ring.perm, netlist, err);
    return pbnni_netlist_restrict(net->graph.netlist, NULL, NULL, netlist, err);
}

static pbnn_status tie_node(const pbnn_net *net, const char *name, uint32_t value, uint8_t *ties,
                            pbnn_error *err)
{
    size_t cell = 0;
    while (cell < net->cells && strcmp(pbnn_net_cell_name(net, cell + 1), name) != 0)
        cell++;
    if (cell == net->cells)
        return pbnni_fail(err, PBNN_EINVAL,
                          "there is no node \"%.80s\"; names are case-sensitive, and the first is "
                          "\"%.80s\"",
                          name, pbnn_net_cell_name(net, 1));
    if (value > 1)
        return pbnni_fail(err, PBNN_ERANGE, "%.80s is fixed at %" PRIu32 ", but a node is 0 or 1",
                          name, value);
    uint8_t tie = value ? TIE_HIGH : TIE_LOW;
    if (ties[cell] != TIE_NONE && ties[cell] != tie)
        return pbnni_fail(err, PBNN_EINVAL, "%.80s is fixed at both 0 and 1", name);
    ties[cell] = tie;
    return PBNN_OK;
}

pbnn_status pbnn_net_fix(const pbnn_net *net, size_t count, const char *const *names,
                         const uint32_t *values, pbnn_net **fixed, pbnn_error *err)
{
    uint8_t *ties = pbnni_array(net->cells, 1);
    if (!ties)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < net->cells; i++)
        ties[i] = net->is_pbnn ? TIE_NONE : net->graph.ties[i];
    pbnn_status status = PBNN_OK;
    for (size_t i = 0; status == PBNN_OK && i < count; i++)
        status = tie_node(net, names[i], values[i], ties, err);
    pbnn_netlist *netlist = NULL;
    if (status == PBNN_OK)
        status = pbnni_net_netlist(net, &netlist, err);
    if (status == PBNN_OK)
        status = make_graph(netlist, ties, fixed, err);
    pbnn_netlist_free(netlist);
    free(ties);
    return status;
}

void pbnni_net_state_of(const pbnn_net *net, uint64_t number, uint64_t *state)
{
    if (net->free_cells == net->cells) {
        *state = number;
        return;
    }
    memcpy(state, net->graph.fixed_bits, net->words * sizeof *state);
    for (size_t cell = 0; number && cell < net->cells; cell++)
        if (net->graph.ties[cell] == TIE_NONE) {
            state[cell / 64] |= (number & 1) << cell % 64;
            number >>= 1;
        }
}

uint64_t pbnni_net_number_of(const pbnn_net *net, const uint64_t *state)
{
    if (net->free_cells == net->cells)
        return *state;
    uint64_t number = 0;
    for (size_t cell = net->cells; cell-- > 0;)
        if (net->graph.ties[cell] == TIE_NONE)
            number = number << 1 | pbnni_bit(state, cell);
    return number;
}
