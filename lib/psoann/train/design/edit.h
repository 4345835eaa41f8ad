/* The changes to a neuron with which attempts begin. Each keeps the bias within `most_bias`. */
#ifndef DESIGN_EDIT_H
#define DESIGN_EDIT_H

#include "base/random.h"
#include "psoann/train/design/draft.h"

/* Multiplies the weights by up to `factor`, as far as the limits allow. The function stays. */
void psoanni_line_scale_up(struct line line, int32_t factor, int32_t range, int32_t most_bias,
                           int32_t most_mass);

/* Scales the weights down to `range`, rounding at random. */
void psoanni_line_scale_down(struct line line, int32_t range, int32_t most_bias, struct rng *rng);

/* Sets one of the smaller weights to 0, if any is not. */
void psoanni_line_thin(struct line line, int32_t most_bias, struct rng *rng);

/* Gives a neuron of zeros random weights within the limits, and a boundary near a random row. */
void psoanni_line_randomise(struct line line, const psoann_table *table, struct limits limits,
                            struct rng *rng);

#endif
