/*
 * A first layer on the rows of a complete table. The low inputs are the same in every tile, so
 * their sums are sliced once. The others are constant over a tile, and only move the threshold.
 */
#ifndef PSOANN_NETWORK_COUNTER_H
#define PSOANN_NETWORK_COUNTER_H

#include "psoann/network/adders.h"
#include "psoann/network/network.h"

struct counter {
    const struct layer *layer;
    unsigned planes;
    uint64_t *sums;      /* for each neuron, `planes` slots of its low sums less the least */
    int64_t *thresholds; /* for each neuron, on those, where the other inputs are 0 */
};

/* Whether the set-up pays, and its sums stay in the cache. */
bool psoanni_counter_pays(const struct layer *layer);

/* Borrows the layer. False if memory is short; a zeroed counter may be freed too. */
bool psoanni_counter_init(struct counter *counter, const struct layer *layer);
void psoanni_counter_free(struct counter *counter);

/* Writes a slot for each neuron's output on a tile, and one for its inverse. */
void psoanni_counter_run(const struct counter *counter, const struct adder_kernel *kernel,
                         size_t tile, uint64_t *slots);

#endif
