/*
 * Local search on the weights of one network, on one thread, in resumable steps.
 *
 * The best network is a function of the start, the random stream and the evaluations spent. Where
 * the steps are cut, and the instruction set, play no part.
 */
#ifndef PSOANNI_DESCENT_H
#define PSOANNI_DESCENT_H

#include "base/random.h"
#include "psoann/train/problem.h"

struct descent;

/* How one descent runs. Parameters are laid out as in psoann_network. */
struct descent_plan {
    const int32_t *start; /* within the ranges, or NULL for a random one */
    struct rng rng;
    int32_t range;     /* of the weights, in place of the problem's */
    uint64_t patience; /* it gives up after about this many evaluations with no improvement */
    uint64_t quota;    /* and never spends more than this */
};

struct descent_result {
    const int32_t *best;
    uint64_t wrong_bits; /* of `best` on the whole table, or UNKNOWN_WRONG_BITS */
    uint64_t spent;
    bool done; /* it met the goal, gave up or spent its quota */
};

/* Copies `problem`, whose table must outlive the descent. It serves any number of runs. */
pbnn_status psoanni_descent_new(const struct problem *problem, struct descent **descent,
                                pbnn_error *err);
void psoanni_descent_free(struct descent *descent);

/* A patience that suits the problem's size. */
uint64_t psoanni_descent_patience(const struct problem *problem);

void psoanni_descent_begin(struct descent *descent, const struct descent_plan *plan);

/* Lowers the quota of the current run, to no less than it has spent. */
void psoanni_descent_limit(struct descent *descent, uint64_t quota);

/* Works for some tens of microseconds; for a few milliseconds on the largest problems. */
pbnn_status psoanni_descent_step(struct descent *descent, pbnn_error *err);

/* It belongs to the descent, and follows its progress. */
const struct descent_result *psoanni_descent_result(const struct descent *descent);

/* Scales down each neuron that exceeds the ranges, keeping its function as nearly as it can. */
void psoanni_shrink_weights(psoann_network *network, int32_t range, int32_t bias_range);

#endif
