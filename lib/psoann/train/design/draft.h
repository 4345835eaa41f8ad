/* A network with one hidden layer, in a form that neurons can join and leave. */
#ifndef DESIGN_DRAFT_H
#define DESIGN_DRAFT_H

#include "psoann/train/problem.h"

enum {
    /* Sums are 16-bit. These bound the total of the magnitudes that enter one. */
    MOST_HIDDEN_MASS = 16000,
    MOST_OUTPUT_MASS = 30000,
    UNLIMITED = 1 << 24,
};

/*
 * A draft is flat if no output reads more than one neuron. It then stands for a network with no
 * hidden layer, since each output is a neuron, its negation or a constant.
 */
struct draft {
    size_t inputs, outputs, neurons;
    int16_t *cells;  /* the output biases; then for each neuron its weights, bias and taps */
    size_t capacity; /* in cells */
};

/* The weights and bias of one hidden or output neuron. */
struct line {
    int16_t *weights, *bias;
    size_t count, stride;
};

/* Of the network that a draft stands for. Drafts are ranked by the first four, in order. */
struct size {
    size_t hidden;
    int32_t range;
    uint64_t nonzero, mass;
    int32_t bias, fan_in; /* the largest */
};

struct limits {
    int32_t range, bias, fan_in;
};

static inline size_t draft_stride(const struct draft *draft)
{
    return draft->inputs + 1 + draft->outputs;
}

/* The neuron's bias follows its weights. */
static inline int16_t *draft_weights(const struct draft *draft, size_t neuron)
{
    return draft->cells + draft->outputs + neuron * draft_stride(draft);
}

/* The weights with which the outputs read the neuron. */
static inline int16_t *draft_taps(const struct draft *draft, size_t neuron)
{
    return draft_weights(draft, neuron) + draft->inputs + 1;
}

static inline size_t draft_lines(const struct draft *draft)
{
    return draft->neurons + draft->outputs;
}

/* The hidden neurons come first, then the outputs. */
static inline struct line draft_line(const struct draft *draft, size_t index)
{
    if (index < draft->neurons) {
        int16_t *weights = draft_weights(draft, index);
        return (struct line){weights, weights + draft->inputs, draft->inputs, 1};
    }
    index -= draft->neurons;
    return (struct line){draft_taps(draft, 0) + index, draft->cells + index, draft->neurons,
                         draft_stride(draft)};
}

static inline int16_t *line_weight(struct line line, size_t index)
{
    return line.weights + index * line.stride;
}

static inline struct size line_size(struct line line)
{
    struct size size = {.bias = abs(*line.bias)};
    for (size_t i = 0; i < line.count; i++) {
        int32_t magnitude = abs(*line_weight(line, i));
        size.range = MAX(size.range, magnitude);
        size.fan_in += magnitude != 0;
        size.mass += (uint64_t)magnitude;
    }
    size.nonzero = (uint64_t)size.fan_in;
    return size;
}

static inline int32_t clamp(int32_t value, int32_t low, int32_t high)
{
    return MAX(low, MIN(value, high));
}

/* The widest range that the hidden sums have room for. */
static inline int32_t widest_range(size_t inputs)
{
    return (int32_t)(MOST_HIDDEN_MASS / MAX(inputs, 1));
}

static inline bool size_fits(struct size size, struct limits limits)
{
    return size.range <= limits.range && size.bias <= limits.bias && size.fan_in <= limits.fan_in;
}

bool psoanni_size_is_less(struct size a, struct size b);

/* Makes room for `neurons`, and for one at least. A draft starts as {inputs, outputs}. */
bool psoanni_draft_reserve(struct draft *draft, size_t neurons);

/* Both have the same columns, and `to` has the room. */
void psoanni_draft_copy(struct draft *to, const struct draft *from);

/* Adds a neuron of zeros, for which there is room, and returns its weights. */
int16_t *psoanni_draft_add(struct draft *draft);

/* Puts a constant in the neuron's place. The last neuron takes over its index. */
void psoanni_draft_remove(struct draft *draft, size_t neuron, bool constant);

/* Keeps the function, and removes common factors and neurons that are constant or unread. */
void psoanni_draft_tidy(struct draft *draft);

struct size psoanni_draft_size(const struct draft *draft);

/* Brings the bias to where the weights can still reach it, which keeps the function. */
void psoanni_line_trim_bias(struct line line);

/* The network that the draft stands for. Its input i is input `columns[i]` of `table`. */
pbnn_status psoanni_draft_network(const struct draft *draft, const psoann_table *table,
                                  const size_t *columns, psoann_network **network, pbnn_error *err);

#endif
