/* The layers of a PBNN as gates. `rules`, `rule_count` and `perm` are as pbnn_net gives them. */
#ifndef HARDWARE_LAYERS_H
#define HARDWARE_LAYERS_H

#include <pbnn/netlist.h>

/* The value of a hidden cell, counted from 0, given the signals of all cells. */
pbnn_signal pbnni_hidden_cell(pbnn_netlist *netlist, size_t cells, const uint32_t *rules,
                              size_t rule_count, const pbnn_signal *state, size_t hidden);

/* A next-state netlist, as in dynamics/bnet.h, whose nodes are called x1, x2... */
pbnn_status pbnni_next_state_netlist(size_t cells, const uint32_t *rules, size_t rule_count,
                                     const uint32_t *perm, pbnn_netlist **out, pbnn_error *err);

#endif
