/* The threshold network as the rest of the library reads it. */
#ifndef PSOANN_NETWORK_NETWORK_H
#define PSOANN_NETWORK_NETWORK_H

#include "psoann/table/table.h"

#include <jansson.h>
#include <psoann/network.h>

enum {
    NETWORK_MAX_NEURONS = 1 << 20, /* inputs and neurons of all layers together */
    NETWORK_MAX_PARAMETERS = 1 << 28,
};

/* Weights and biases are any int32_t but INT32_MIN, so negating one is safe, and a sum over
 * NETWORK_MAX_NEURONS of them fits an int64_t. */
struct layer {
    size_t fan_in;
    size_t neurons;
    int32_t *weights; /* one row of `fan_in` per neuron */
    int32_t *biases;
};

struct psoann_network {
    size_t inputs;
    size_t outputs;
    size_t layer_count; /* the hidden layers, then the output layer */
    struct layer *layers;
    size_t widest; /* the most signals that enter or leave a layer */
    size_t parameter_count;
    int32_t *parameters; /* layer after layer: its weights, then its biases */
    struct names names;  /* the inputs, then the outputs */
    psoann_mark mark;
};

/* A network with no names yet, whose parameters are all 0. */
pbnn_status psoanni_network_alloc(size_t inputs, const size_t *sizes, size_t layer_count,
                                  psoann_network **network, pbnn_error *err);

/* A network with the columns and names of `table`. `sizes` holds each layer's neurons, the output
 * layer last. With `parameters` NULL they are all 0, for the caller to fill in. */
pbnn_status psoanni_network_for_table(const psoann_table *table, const size_t *sizes,
                                      size_t layer_count, const int32_t *parameters,
                                      psoann_network **network, pbnn_error *err);

/* A copy of `network` with its columns in the order, and under the names, that match `table`'s. */
pbnn_status psoanni_network_align(const psoann_network *network, const psoann_table *table,
                                  psoann_network **aligned, pbnn_error *err);

/* A whole "psoann-network" document, or NULL if memory is short. */
json_t *psoanni_network_to_json(const psoann_network *network);

/* Reads the keys of such a document, but for its format and version. */
pbnn_status psoanni_network_from_json(const json_t *root, psoann_network **network,
                                      pbnn_error *err);

/* A JSON array of names, or NULL if memory is short. */
json_t *psoanni_names_to_json(char *const *items, size_t count);

/* Sets names from position `first` on, from a JSON array that is the value of `key`. */
pbnn_status psoanni_names_from_json(const json_t *array, const char *key, struct names *names,
                                    size_t first, pbnn_error *err);

/* The check that "exact" rests on: adds to `*wrong_bits` the wrong outputs on all rows. Columns
 * correspond by position. */
pbnn_status psoanni_network_check_rows(const psoann_network *network, const psoann_table *table,
                                       uint64_t *wrong_bits, pbnn_error *err);

#endif
