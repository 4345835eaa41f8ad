/*
 * A network compiled to bit-sliced full adders, and the kernel that runs it on a tile of rows.
 *
 * The code is a list of neurons, in 32-bit words that count or name slots of the workspace:
 *
 *     planes, then for each plane: first, pairs, then two slots for each pair
 *     count, then the slots whose OR is the result
 *     the slot for the result, and the slot for its inverse
 *
 * A plane adds up bits of one weight, and the carry of its pair j goes to slot SLOT_CARRIES + j.
 * Only carries matter: a constant is added so that the sum overflows just when the neuron fires.
 */
#ifndef PSOANN_NETWORK_ADDERS_H
#define PSOANN_NETWORK_ADDERS_H

#include "base/simd.h"

enum { TILE_WORDS = 16 }; /* the size of a slot */
enum { SLOT_ZERO, SLOT_ONE, SLOT_CARRIES };

struct adder_kernel {
    void (*run)(const uint32_t *code, size_t neurons, uint64_t *slots);
    /* For each sum of `planes` slots, writes where it reaches its threshold, and the inverse. */
    void (*compare)(const uint64_t *sums, unsigned planes, const int64_t *thresholds, size_t count,
                    uint64_t *slots);
};

DECLARE_KERNELS(const struct adder_kernel, psoanni_adders);

#endif
