/* Breaks a draft's neurons into threshold gates that keep to a fan-in and a bias range. */
#ifndef DESIGN_GATES_H
#define DESIGN_GATES_H

#include "psoann/train/design/draft.h"

/* Twice a node, plus 1 if it is negated. Node 0 is false; then come the inputs, then the gates. */
typedef uint32_t wire;

enum { WIRE_FALSE, WIRE_TRUE };

struct term {
    wire source;
    int32_t weight;
};

/* Its terms read nodes, never their negations. An input is a gate of level 0 with no terms. */
struct gate {
    size_t first_term;
    uint32_t term_count, level;
    int32_t bias;
};

struct gates {
    struct limits limits; /* with a fan-in of 2 or more, and a bias of 1 or more */
    size_t inputs, outputs;
    wire *results; /* of the outputs */
    struct gate *nodes;
    struct term *terms;
    uint32_t *slots; /* a hash table of the gates */
    size_t node_count, node_capacity, term_count, term_capacity, slot_count;
    pbnn_status status; /* PBNN_ELIMIT once there are too many gates to be of use */
};

static inline wire input_wire(size_t input)
{
    return 2 * ((wire)input + 1);
}

/* `gates` starts as {limits}, and is to be freed whatever the status. No message is recorded. */
pbnn_status psoanni_gates_init(struct gates *gates, size_t inputs, size_t outputs);

/* Adds the gates of a draft whose inputs are `sources`, and gives the wires of its outputs. */
pbnn_status psoanni_gates_add(struct gates *gates, const struct draft *draft, const wire *sources,
                              wire *results);

/* Both of the above, for a draft of the whole table. */
pbnn_status psoanni_gates_build(struct gates *gates, const struct draft *draft);
void psoanni_gates_free(struct gates *gates);

/*
 * Makes the gates into a network, with neurons that pass signals on between layers. Its input i is
 * input `columns[i]` of `table`. Gives PBNN_ELIMIT, with no message, if it would have more than
 * `most_hidden` hidden neurons, or be too large to check.
 */
pbnn_status psoanni_gates_network(const struct gates *gates, const psoann_table *table,
                                  const size_t *columns, size_t most_hidden,
                                  psoann_network **network);

#endif
