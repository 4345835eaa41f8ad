/* The fast evaluator: a network compiled once, and run on bit-sliced columns. */
#ifndef PSOANN_NETWORK_EVALUATOR_H
#define PSOANN_NETWORK_EVALUATOR_H

#include "base/simd.h"
#include "psoann/network/network.h"

struct counter;
struct evaluator;

/* The network may be freed afterwards. Up to `workers` threads may run the evaluator at once. */
pbnn_status psoanni_evaluator_new(const psoann_network *network, enum simd simd, uint32_t workers,
                                  struct evaluator **evaluator, pbnn_error *err);
void psoanni_evaluator_free(struct evaluator *evaluator);

/* Input i is `words` words from `inputs[i * input_stride]` on, and likewise for the outputs. Any
 * number of words will do; multiples of 16 waste nothing. */
void psoanni_evaluator_run(const struct evaluator *evaluator, uint32_t worker, size_t words,
                           const uint64_t *inputs, size_t input_stride, uint64_t *outputs,
                           size_t output_stride);

/* The same on whole tiles of a complete table, given a counter for the network's first layer. */
void psoanni_evaluator_run_counted(const struct evaluator *evaluator, const struct counter *counter,
                                   uint32_t worker, size_t first_word, size_t words,
                                   uint64_t *outputs, size_t output_stride);

#endif
