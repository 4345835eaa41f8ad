/* The inside of a network. */
#ifndef DYNAMICS_NET_H
#define DYNAMICS_NET_H

#include "base/json.h"
#include "netlist/program.h"

#include <pbnn/net.h>
#include <stdatomic.h>

enum {
    NEIGHBOURHOODS = 8,
    WINDOW_CELLS = 8,
    WINDOW_VALUES = 1 << (WINDOW_CELLS + 2), /* with a neighbour on each side */
    MOST_WINDOWED_CELLS = 62,
};

/* A PBNN, arranged for stepping one state at a time. */
struct ring {
    size_t rule_count;
    uint32_t *rules; /* one for each cell, even if they are all the same */
    uint32_t *perm;
    /* For each word of a state, and each neighbourhood, the hidden cells that it sets. */
    uint64_t (*masks)[NEIGHBOURHOODS];
    /* What each run of hidden cells gives the next state. NULL past MOST_WINDOWED_CELLS. */
    uint64_t (*windows)[WINDOW_VALUES];
};

/* Any other network. A fixed node's next value is its constant, and nothing reads the node. */
struct graph {
    pbnn_netlist *netlist;
    struct program program;
    uint8_t *ties; /* an enum tie for each cell */
    uint64_t *fixed_mask, *fixed_bits;
};

struct pbnn_net {
    atomic_size_t references;
    size_t cells, free_cells, words;
    bool is_pbnn;
    struct ring ring;
    struct graph graph;
    char (*names)[8]; /* a PBNN's; a graph's are in its netlist */
};

/* net.c */

/* A network of `cells` cells and nothing else, or NULL. */
pbnn_net *pbnni_net_blank(size_t cells);

/* Another reference, to be dropped with pbnn_net_free(). */
pbnn_net *pbnni_net_retain(const pbnn_net *net);

/* Refuses a state with a bit past cell N, or against a fixed node. */
pbnn_status pbnni_net_check_states(const pbnn_net *net, size_t count, const uint64_t *states,
                                   pbnn_error *err);

/* Orders two states as integers. */
int pbnni_state_compare(size_t words, const uint64_t *a, const uint64_t *b);

/* graph.c */

/* A new netlist that gives the next state from the state, with a scalar port for each cell. */
pbnn_status pbnni_net_netlist(const pbnn_net *net, pbnn_netlist **netlist, pbnn_error *err);

/* Between a state and its number, which is the bits of its free cells: 64 at the most. */
void pbnni_net_state_of(const pbnn_net *net, uint64_t number, uint64_t *state);
uint64_t pbnni_net_number_of(const pbnn_net *net, const uint64_t *state);

/* ring.c */

void pbnni_ring_hidden(const pbnn_net *net, const uint64_t *state, uint64_t *hidden);
void pbnni_ring_permute(const pbnn_net *net, const uint64_t *hidden, uint64_t *next);

/* One update of a PBNN that has windows. */
static inline uint64_t pbnni_ring_step(const pbnn_net *net, uint64_t state)
{
    size_t cells = net->cells;
    uint64_t unrolled = (state << 1) >> cells | state << 1 | state << (cells + 1), next = 0;
    for (size_t window = 0; window * WINDOW_CELLS < cells; window++, unrolled >>= WINDOW_CELLS)
        next |= net->ring.windows[window][unrolled % WINDOW_VALUES];
    return next;
}

/* step.c */

/* The words of working space that pbnni_net_advance() needs. They must start as zeros. */
size_t pbnni_net_work_words(const pbnn_net *net);

/* One update of one state, in place. */
void pbnni_net_advance(const pbnn_net *net, uint64_t *state, uint64_t *work);

/* net_json.c */

pbnn_status pbnni_net_to_json(const pbnn_net *net, json_t **root, pbnn_error *err);
pbnn_status pbnni_net_from_json(const json_t *root, pbnn_net **net, pbnn_error *err);
pbnn_status pbnni_net_parse_json(struct span content, pbnn_net **net, pbnn_error *err);

/* net_file.c */

pbnn_status pbnni_net_parse_bnet(struct span content, pbnn_net **net, pbnn_error *err);

/* state_graph.c */

pbnn_status pbnni_net_state_graph(const pbnn_net *net, char **text, pbnn_error *err);

#endif
