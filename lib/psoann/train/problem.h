/* What a search for weights is asked to do. */
#ifndef PSOANNI_PROBLEM_H
#define PSOANNI_PROBLEM_H

#include "base/memory.h"
#include "base/simd.h"
#include "psoann/network/network.h"
#include "psoann/table/table.h"

#define UNKNOWN_WRONG_BITS UINT64_MAX

enum {
    FREE_BIAS = INT32_MAX,
    TRAIN_MAX_LAYERS = 17, /* the output layer included */
    TRAIN_MAX_WIDTH = 4096,
    TRAIN_MAX_PARAMETERS = 1 << 19,
};

struct problem {
    const psoann_table *table;
    size_t sizes[TRAIN_MAX_LAYERS]; /* neurons in each layer, the output layer last */
    size_t layer_count;
    int32_t range;      /* of the weights */
    int32_t bias_range; /* or FREE_BIAS */
    uint64_t goal;      /* the wrong bits that are good enough */
    enum simd simd;
};

static inline size_t problem_fan_in(const struct problem *problem, size_t layer)
{
    return layer ? problem->sizes[layer - 1] : problem->table->inputs;
}

/* The number of weights and biases. */
uint64_t psoanni_problem_parameters(const struct problem *problem);

/* A network of the problem's topology, with `parameters`, or with zeros for NULL. */
static inline pbnn_status problem_network(const struct problem *problem, const int32_t *parameters,
                                          psoann_network **network, pbnn_error *err)
{
    return psoanni_network_for_table(problem->table, problem->sizes, problem->layer_count,
                                     parameters, network, err);
}

#endif
