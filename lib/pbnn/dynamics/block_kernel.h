/*
 * Blocks of 2,048 states, bit-sliced: plane i holds cell i + 1 of every state, and state number
 * `32 * bit + word` is at that bit and word of each plane. A mask is one plane.
 */
#ifndef DYNAMICS_BLOCK_KERNEL_H
#define DYNAMICS_BLOCK_KERNEL_H

#include "base/simd.h"
#include "netlist/program.h"

enum { PLANE_WORDS = PROGRAM_WORDS, BLOCK_STATES = 64 * PLANE_WORDS };

struct block_kernels {
    /* Turns 2,048 one-word states into 64 planes, or back, in place. */
    void (*transpose)(uint64_t *block);
    /*
     * Lists the distinct states of up to 64 planes, and how often each occurs, at a cost for each
     * one. Returns their number, or 0 if there are more than `most`.
     */
    size_t (*count_distinct)(const uint64_t *planes, size_t cells, size_t most, uint64_t *states,
                             uint64_t *counts);
    /* Marks the states of `among` that are equal in `a` and `b`. False if there are none. */
    bool (*find_equal)(const uint64_t *a, const uint64_t *b, size_t cells, const uint64_t *among,
                       uint64_t *equal);
    /* Copies the states under `mask`. */
    void (*select)(uint64_t *target, const uint64_t *source, size_t cells, const uint64_t *mask);
    /* Copies the states that are less, as integers. */
    void (*keep_least)(uint64_t *target, const uint64_t *source, size_t cells);
    /*
     * Takes out of `open` the states that have no cell set past the first `low`. Those cells are
     * copied to `target`, and the bits of `stamp` are set in the planes after its `cells`.
     */
    void (*catch_low)(uint64_t *target, const uint64_t *source, size_t cells, size_t low,
                      unsigned stamp, uint64_t *open);
};

DECLARE_KERNELS(const struct block_kernels, pbnni_block_kernels);

#endif
