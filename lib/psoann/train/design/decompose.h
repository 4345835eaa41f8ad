/* Makes a table into a tree of small tables, and those into gates. */
#ifndef DESIGN_DECOMPOSE_H
#define DESIGN_DECOMPOSE_H

#include "psoann/train/design/attempt.h"
#include "psoann/train/design/gates.h"
#include "psoann/train/design/reduce.h"

struct recipe {
    uint32_t bundle; /* the most inputs of a branch, from 2 to MOST_BUNDLE */
    bool jointly;    /* one tree for all outputs, and not one for each */
};

/*
 * Fills `gates`, which starts as {limits} and is to be freed whatever the status. Gives PBNN_ELIMIT
 * if the table is too large, or the work passes a fixed allowance. No message is recorded.
 */
pbnn_status psoanni_decompose(const struct workshop *workshop, struct recipe recipe,
                              struct gates *gates);

#endif
