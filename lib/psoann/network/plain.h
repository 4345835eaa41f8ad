/* The plain evaluator: one row at a time, as the definition reads. */
#ifndef PSOANN_NETWORK_PLAIN_H
#define PSOANN_NETWORK_PLAIN_H

#include "psoann/network/network.h"

/* Starts as {0}. */
struct plain {
    const psoann_network *network;
    uint8_t *values;  /* a row's inputs going in, and its outputs coming out */
    uint32_t *firing; /* the signals of a layer that are 1 */
};

/* Free it on failure too. */
pbnn_status psoanni_plain_init(struct plain *plain, const psoann_network *network, pbnn_error *err);
void psoanni_plain_free(struct plain *plain);

/* Turns `values` from inputs into outputs. */
void psoanni_plain_run(const struct plain *plain);

/* Likewise, with the inputs taken from a row of columns that lie `stride` words apart. */
void psoanni_plain_run_row(const struct plain *plain, const uint64_t *columns, size_t stride,
                           size_t row);

#endif
