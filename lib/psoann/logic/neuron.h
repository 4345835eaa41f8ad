/* The gates of one neuron, in either style, and their test. */
#ifndef LOGIC_NEURON_H
#define LOGIC_NEURON_H

#include "base/random.h"
#include "psoann/logic/diagram.h"
#include "psoann/network/network.h"

struct neuron {
    size_t fan_in;
    const int32_t *weights;
    int32_t bias;
};

/* An unsigned number in wires, lowest bit first. Wires from `width` up are PBNN_LOW. */
enum { WORD_MOST_BITS = 64 };
struct word {
    size_t width;
    pbnn_signal bits[WORD_MOST_BITS];
};

static inline size_t psoanni_bit_length(uint64_t value)
{
    return value ? 64 - (size_t)__builtin_clzll(value) : 0;
}

static inline uint64_t psoanni_magnitude(int64_t value)
{
    return (uint64_t)(value < 0 ? -value : value);
}

/* compact.c */

/* What a neuron's gates cost, and the least magnitude of a weight whose input they read. */
struct price {
    uint64_t cost, lightest;
};

/* Starts as {0}, and serves one neuron after another. */
struct compact {
    struct diagram diagram;
    struct price price; /* of the last */
};

/* Adds the gates of `neuron`, which has no zero weight, to `netlist`. False if memory is short. */
bool psoanni_compact_neuron(struct compact *compact, const struct neuron *neuron,
                            pbnn_netlist *netlist, const pbnn_signal *inputs, pbnn_signal *fires);

/* paper.c */

/* The block that all neurons of a layer are instances of. Its weights are ports. Starts as {0}. */
struct paper_neuron {
    size_t fan_in, weight_bits, bias_bits;
    pbnn_netlist *block;
    pbnn_signal *pins;
};

/* The input pins of a layer's neurons, which their gates are in proportion to. */
uint64_t psoanni_paper_bits(const struct layer *layer);

/* Replaces the block with that of `layer`. False if memory is short. */
bool psoanni_paper_prepare(struct paper_neuron *paper, const struct layer *layer);

/* Adds a neuron of the prepared layer to `netlist`, as an instance called `name`. */
pbnn_signal psoanni_paper_neuron(struct paper_neuron *paper, const struct neuron *neuron,
                                 const char *name, pbnn_netlist *netlist,
                                 const pbnn_signal *inputs);

void psoanni_paper_clear(struct paper_neuron *paper);

/* probe.c */

enum { PROBE_ALL_INPUTS = 11, PROBE_VECTORS = 1 << PROBE_ALL_INPUTS };

/*
 * Simulates `module`, whose input bit i has weight i, against `neuron`: on every input up to a
 * fan-in of PROBE_ALL_INPUTS, and otherwise on PROBE_VECTORS corner and random ones. A difference
 * is PBNN_EINTERNAL.
 */
pbnn_status psoanni_probe_neuron(const pbnn_netlist *module, const struct neuron *neuron,
                                 const struct rng *rng, pbnn_error *err);

#endif
