/* Finds the outputs that are threshold functions already. */
#ifndef DESIGN_THRESHOLD_H
#define DESIGN_THRESHOLD_H

#include "psoann/train/design/attempt.h"

/*
 * Looks, for a bounded time, for one neuron within `range` that computes `output`. If it finds one,
 * it sets `*found` and the weights. The search may miss. False if memory is short.
 */
bool psoanni_find_threshold(const struct workshop *workshop, size_t output, int32_t range,
                            int16_t *weights, bool *found);

#endif
