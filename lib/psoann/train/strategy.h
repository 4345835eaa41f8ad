/* What the trainer handle and its strategies share. */
#ifndef PSOANNI_STRATEGY_H
#define PSOANNI_STRATEGY_H

#include "psoann/train/history.h"
#include "psoann/train/problem.h"
#include "psoann/train/swarm.h"

#include <pbnn/extend.h>
#include <psoann/train.h>

/* One run. The handle owns it, and it outlives the strategy's state. */
struct training {
    const pbnn_options *options;
    uint64_t seed;
    uint64_t pairs; /* rows x outputs, the divisor of Eq. (4) */
    /* Its `range` is 0 if none was given, and its `layer_count` is 0 if no topology was. */
    struct problem problem;
    const psoann_network *start; /* with the table's columns, or NULL */
    /* The best network's, which the strategy keeps current. It starts as UNKNOWN_WRONG_BITS. */
    uint64_t wrong_bits;
    struct history history; /* the strategy may note its iterations here */
};

/* A way to train. The handle supplies the job, the options and the final plain check. */
struct strategy {
    /* The default budget, in evaluations. */
    uint64_t (*budget)(const struct training *training);
    /* `job` gives the thread count. On failure `*state` is passed to `free`, if it was set. */
    pbnn_status (*create)(struct training *training, const pbnn_job *job, void **state,
                          pbnn_error *err);
    /* Spends evaluations, and finishes the job when it is done. The job may stop after any step,
     * so the best network must depend on nothing but the evaluations spent so far. */
    pbnn_job_step step;
    /* A new network with the table's names. Valid at any time, even before the first step. */
    pbnn_status (*best)(const void *state, psoann_network **network, pbnn_error *err);
    void (*free)(void *state);
};

extern const struct strategy psoanni_paper_strategy;  /* the paper's swarm */
extern const struct strategy psoanni_hybrid_strategy; /* swarm and descent, for a given topology */
extern const struct strategy psoanni_design_strategy; /* for no given topology */

/* The state of the trainer's strategy if that is `strategy`, or else NULL. */
const void *psoanni_trainer_state(const psoann_trainer *trainer, const struct strategy *strategy);

/* Fills in the seed and the problem, but for its table, from the options and the start. */
pbnn_status psoanni_training_read(struct training *training, pbnn_error *err);

/* A swarm with one dimension for each parameter of the problem. */
pbnn_status psoanni_training_swarm(const struct training *training, struct swarm_rules defaults,
                                   psoann_swarm **swarm, pbnn_error *err);

/* A new array with the start's parameters, or with zeros; NULL if memory is short. */
int32_t *psoanni_training_first_guess(const struct training *training);

static inline bool training_follows_paper(const struct training *training)
{
    return pbnn_options_int(training->options, "algorithm") == 1;
}

#endif
