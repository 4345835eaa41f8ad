/* Counts the wrong bits of a block of particles at once, one network in each lane. */
#ifndef PSOANNI_SCORE_H
#define PSOANNI_SCORE_H

#include "psoann/train/problem.h"
#include "psoann/train/swarm.h"

enum { STRIP_ROWS = 64 };

/* A block of particles on some words of the table. Its wrong bits must fit 32 bits. */
struct score_tile {
    size_t particle; /* the block's first */
    size_t word, words;
    uint32_t wrong_bits[SWARM_BLOCK]; /* the result */
};

typedef void (*score_kernel)(const struct problem *problem, const psoann_swarm *swarm,
                             struct score_tile *tile, void *scratch);

/* By the width of a sum, which must hold every sum that the ranges allow. */
struct score_kernels {
    score_kernel in_16_bits, in_32_bits;
};

DECLARE_KERNELS(const struct score_kernels, psoanni_score_kernels);

static inline size_t score_widest(const struct problem *problem)
{
    size_t widest = 0;
    for (size_t layer = 0; layer < problem->layer_count; layer++)
        widest = MAX(widest, problem->sizes[layer]);
    return widest;
}

/* The scratch that a kernel needs, in cache lines: the sums of two layers, and one neuron's
 * weights. */
static inline size_t score_scratch_lines(const struct problem *problem)
{
    return (2 * STRIP_ROWS + 1) * score_widest(problem);
}

#endif
