/*
 * The descent's work on one neuron, over the rows of a sample.
 *
 * A neuron pays for each row on which it defies its demand: the demand's size, times a toll plus
 * its sum's distance from the right side. A hidden neuron's demand is what the next layer saves if
 * it fires, so the table's outputs reach every layer, and the same greedy moves serve them all.
 */
#ifndef PSOANNI_NEURON_H
#define PSOANNI_NEURON_H

#include "psoann/train/sample.h"

/* A neuron's weights and bias add up to no more than this in size, so its sums fit 16 bits. */
enum { MOST_NORM = 32000 };

/* With these, and a toll and cap of 30 together, demands add up in 16 bits and costs in 32. */
enum { MOST_PENALTY_RISE = 6, PENALTY_DECAY_BITS = 6, MOST_DEMAND = 600, MOST_SAVING = 14000 };

/* How the neurons of a layer pay and move. */
struct style {
    int16_t toll;
    int16_t cap;         /* on the distance */
    int16_t demand_bits; /* dropped from the demands that this layer makes on the one before */
    int32_t reach;       /* the longest change of a weight */
    uint32_t moves;      /* tried in one visit, for every 8 parameters */
    bool avoids_zero;    /* a zero weight would cut a hidden neuron off from all demands */
};

struct neuron {
    size_t lanes, stride; /* of the sample */
    size_t fan_in;
    int32_t *weights, *bias;
    int32_t range, bias_range;
    const struct style *style;
    const int16_t *inputs;
    int16_t *sums, *output, *demands;
    /* The neurons that read it: none, for an output. */
    size_t readers, reader_fan_in;
    const int32_t *reader_weights; /* the first reader's weight on it */
    const struct style *reader_style;
    int16_t *reader_sums;
    const int16_t *reader_demands;
};

struct neuron_kernels {
    /* Computes the sums and the output from the inputs. A hidden neuron's demands become 0. */
    void (*load)(const struct neuron *neuron);
    /* Tries moves, and updates the readers' sums. Returns the number that it evaluated. */
    uint32_t (*visit)(const struct neuron *neuron, struct rng *rng);
    /* Counts the wrong bits. Their penalties gain `rise`, and all sink towards the base. */
    uint32_t (*tally)(const struct sample *sample, int32_t rise, struct rng *rng);
};

DECLARE_KERNELS(const struct neuron_kernels, psoanni_neuron_kernels);

#endif
