/* The first exact network, which needs no budget. */
#ifndef DESIGN_CONSTRUCT_H
#define DESIGN_CONSTRUCT_H

#include "psoann/train/design/attempt.h"

/*
 * Fills an empty draft with a tidy exact network whose weights lie within `range`. With range 0 it
 * uses cubes alone, so that every neuron is an AND or an OR.
 *
 * It cannot fail, memory aside, on up to 16 inputs or up to 4,096 rows. On a larger table it gives
 * up with PBNN_ELIMIT if the network or the work grows too large.
 */
pbnn_status psoanni_construct(const struct workshop *workshop, int32_t range, struct draft *draft,
                              pbnn_error *err);

#endif
