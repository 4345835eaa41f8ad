/*
 * A way round for a search that is stuck: the strategy that finds topologies runs for a while, and
 * if its network fits into the given topology, that is a solution.
 *
 * It always runs to its planned count before it is asked, so slices play no part in the result.
 */
#ifndef PSOANNI_RESCUE_H
#define PSOANNI_RESCUE_H

#include "psoann/train/strategy.h"

/* It starts zeroed. */
struct rescue {
    struct training training;
    void *state;
    pbnn_job *job; /* NULL unless it is running */
    uint64_t counted;
    bool exhausted; /* a longer run would find nothing more */
};

/* Whether the topology can hold a network with one hidden layer, and the table is short enough. */
bool psoanni_rescue_applies(const struct problem *problem);

/* `range` is 0 if any will do. If nothing can be tried, `job` stays NULL. */
pbnn_status psoanni_rescue_begin(struct rescue *rescue, const struct training *training,
                                 int32_t range, uint64_t evaluations, pbnn_error *err);

/* Spends evaluations of `job`. If it ends with an exact network for `problem`, it fills in
 * `parameters` and sets `*found`. */
pbnn_status psoanni_rescue_step(struct rescue *rescue, pbnn_job *job, const struct problem *problem,
                                int32_t *parameters, bool *found, pbnn_error *err);

void psoanni_rescue_end(struct rescue *rescue);

#endif
