/* Input vectors for a whole netlist, a block at a time. */
#ifndef LOGIC_VECTORS_H
#define LOGIC_VECTORS_H

#include "psoann/circuit/model.h"

#include <stdbool.h>

/* Either every input in counting order, or a sample that starts with corners. */
struct vectors {
    size_t inputs;
    bool exhaustive;
    uint64_t count, seed;
};

/* Every input if that makes at most `most` vectors, and otherwise a sample of `sample`. */
struct vectors psoanni_vectors(size_t inputs, uint64_t most, uint64_t sample, uint64_t seed);

static inline uint64_t psoanni_vector_blocks(const struct vectors *vectors)
{
    return (vectors->count + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

/* Fills a whole block, even past the last vector. */
void psoanni_vector_block(const struct vectors *vectors, uint64_t block, uint64_t *columns);

/* Gives `netlist` the vectors of its testbench, with the outputs of the model. */
pbnn_status psoanni_expect_vectors(pbnn_netlist *netlist, const struct assembly *assembly,
                                   const struct vectors *vectors, bool registered, pbnn_error *err);

#endif
