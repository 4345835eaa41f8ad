/* The networks of a circuit, evaluated on bit-sliced rows. It knows nothing of gates. */
#ifndef CIRCUIT_MODEL_H
#define CIRCUIT_MODEL_H

#include "base/simd.h"
#include "psoann/circuit/wiring.h"

/* A block holds this many rows of each signal, one signal after another. */
enum { BLOCK_WORDS = 64, BLOCK_ROWS = 64 * BLOCK_WORDS };

/* Networks, one for each part of a wiring. Both are borrowed. */
struct assembly {
    const struct wiring *wiring;
    psoann_network *const *networks;
};

/* One thread at a time may use it. */
struct model;

pbnn_status psoanni_model_new(const struct assembly *assembly, enum simd simd, struct model **model,
                              pbnn_error *err);
void psoanni_model_free(struct model *model);

/* The block of inputs, for the caller to fill. */
uint64_t *psoanni_model_inputs(struct model *model);

/* Evaluates the block, and returns its outputs. */
const uint64_t *psoanni_model_run(struct model *model);

#endif
