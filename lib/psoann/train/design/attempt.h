/*
 * One try at a smaller exact network. It runs in short steps, and how they are grouped into calls
 * does not change it.
 *
 * On a large table it works on a set of the rows, checks all of them whenever it has nearly got
 * that set right, and adds some that are wrong.
 */
#ifndef DESIGN_ATTEMPT_H
#define DESIGN_ATTEMPT_H

#include "psoann/train/design/ledger.h"
#include "psoann/train/design/plan.h"

enum phase { PHASE_START, PHASE_FILL, PHASE_LOAD, PHASE_SWEEP, PHASE_CHECK, FAILED, SUCCEEDED };

/* What all attempts read. */
struct workshop {
    const struct subject *subject;
    const struct ledger_kernels *kernels;
    climb_kernel *climb;
    uint64_t seed;
    uint64_t *telling_rows; /* the working set of the last success */
};

struct attempt {
    const struct workshop *workshop;
    struct plan plan;
    struct draft draft;
    struct ledger ledger;
    struct temper temper;
    struct rng rng;
    int32_t *allowances;      /* of non-zero weights: for the outputs, then the neurons */
    struct removal *removals; /* of each neuron, as of its last visit */
    size_t allowance_capacity, removal_capacity;

    enum phase phase;
    size_t cursor; /* the next word or neuron of the phase */
    uint64_t work, sweeps, last_sweep;
    uint32_t sparseness; /* of the first rows, as a power of 2 */
    uint32_t rises_per_sweep;
    uint32_t beat;                   /* counts up to the next rise of the penalties */
    uint32_t rises, fade_period;     /* and to the next fading */
    size_t wrong_bits, least_wrong;  /* in the working set */
    uint64_t progress_sweep;         /* when `least_wrong` last fell, or neurons came or went */
    size_t tolerance;                /* wrong bits at which all rows are checked */
    size_t check_start, added, seen; /* in a check: the first word; wrong rows added, and seen */
    uint32_t settling;               /* sweeps left in which to shrink an exact network's weights */
};

/* Sets up a zeroed or finished attempt. The plan's base must outlive it. False if memory is short.
 */
bool psoanni_attempt_begin(struct attempt *attempt, const struct workshop *workshop,
                           const struct plan *plan);

/* Works until it is over or has done `work` in all. A success leaves a tidy draft. */
void psoanni_attempt_run(struct attempt *attempt, uint64_t work);

void psoanni_attempt_free(struct attempt *attempt);

static inline bool attempt_is_over(const struct attempt *attempt)
{
    return attempt->phase >= FAILED;
}

/* For attempt.c: chooses the temper, and makes the first draft. */
void psoanni_attempt_prepare(struct attempt *attempt);

/* Adds a random neuron that no output reads yet. */
void psoanni_attempt_add_neuron(struct attempt *attempt);

#endif
