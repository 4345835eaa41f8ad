#include "pbnn/hardware/layers.h"

#include "netlist/graph.h"

#include <stdio.h>

pbnn_signal pbnni_hidden_cell(pbnn_netlist *netlist, size_t cells, const uint32_t *rules,
                              size_t rule_count, const pbnn_signal *state, size_t hidden)
{
    return pbnn_netlist_lookup(netlist, (uint8_t)rules[rule_count == 1 ? 0 : hidden],
                               state[(hidden + cells - 1) % cells], state[hidden],
                               state[(hidden + 1) % cells]);
}

pbnn_status pbnni_next_state_netlist(size_t cells, const uint32_t *rules, size_t rule_count,
                                     const uint32_t *perm, pbnn_netlist **out, pbnn_error *err)
{
    pbnn_netlist *netlist;
    TRY(pbnn_netlist_new("network", &netlist, err));
    pbnn_signal *state = pbnni_netlist_array(netlist, cells, sizeof *state);
    for (size_t i = 0; state && i < cells; i++) {
        char name[sizeof "x18446744073709551615"];
        snprintf(name, sizeof name, "x%zu", i + 1);
        state[i] = pbnn_netlist_input(netlist, name);
    }
    for (size_t i = 0; state && i < cells && netlist->status == PBNN_OK; i++)
        pbnn_netlist_output(
            netlist, pbnn_netlist_input_name(netlist, i),
            pbnni_hidden_cell(netlist, cells, rules, rule_count, state, perm[i] - 1));
    free(state);
    return pbnni_netlist_finish(netlist, out, err);
}
