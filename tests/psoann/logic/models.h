/* Random networks, and their meaning written out plainly. */
#ifndef TESTS_LOGIC_MODELS_H
#define TESTS_LOGIC_MODELS_H

#include "base/memory.h"
#include "base/random.h"
#include "support/test.h"

#include <psoann.h>

/* `sizes` lists the inputs and then each layer, and ends with 0. Thresholds lie near the middle. */
psoann_network *model_random(const size_t *sizes, int32_t range, uint64_t seed);

/* One row, with a byte for each input and output. */
void model_eval(const psoann_network *network, const uint8_t *inputs, uint8_t *outputs);

/* The netlist's outputs after `edges` clock edges, on 256 random rows, must be the network's. */
void model_require_equal(const psoann_network *network, const pbnn_netlist *netlist, int edges);

/* Logic options from `name=value` words. */
pbnn_options *model_options(const char *settings);

/* The checked netlist of a network. Frees `options`, which may be NULL. */
pbnn_netlist *model_netlist(const psoann_network *network, pbnn_options *options);

uint64_t model_gates(const pbnn_netlist *netlist);

/* Whether the Verilog holds `words`. */
bool model_says(const pbnn_netlist *netlist, const char *words);

#endif
