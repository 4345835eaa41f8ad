/*
 * Outputs that are a function of one weighted sum of the inputs, as symmetric functions, parities,
 * comparisons and the bits of a sum are. One neuron for each change along that sum computes them.
 */
#ifndef DESIGN_STAIRS_H
#define DESIGN_STAIRS_H

#include "psoann/train/design/attempt.h"

enum level { LEVEL_FREE, LEVEL_OFF, LEVEL_ON };

struct stairs {
    int16_t direction[TABLE_MAX_INPUTS];
    int32_t lowest; /* sum */
    size_t level_count;
    uint8_t levels[MOST_HIDDEN_MASS + 1]; /* the output at each sum, from the lowest */
    size_t steps;                         /* changes of the output; SIZE_MAX if it has no stairs */
};

/* Finds the stairs with the fewest steps among a few likely directions within `range`. False if
 * memory is short. */
bool psoanni_stairs_find(const struct workshop *workshop, size_t output, int32_t range,
                         struct stairs *best, struct stairs *scratch);

#endif
