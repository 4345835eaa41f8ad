/* Follows numbered states, a block for each thread, and reports their fates in order of number. */
#ifndef ORBITS_SURVEY_H
#define ORBITS_SURVEY_H

#include "base/option_table.h"
#include "pbnn/orbits/flock.h"

#include <pbnn/extend.h>

/* clang-format off */
#define SURVEY_OPTIONS \
    INT_OPTION(max_steps, , 1, MOST_STEPS, \
               "most transient + period to look for; by default 2^25/N, and at least 1024"), \
    REAL_OPTION(confidence, 0.95, 0.5, 0.999999, "level of the confidence intervals"), \
    BUDGET_OPTIONS, MACHINE_OPTIONS
/* clang-format on */

struct fate {
    uint64_t transient, period;
    const uint64_t *least;
};

/* The owner sets the first four, and then calls pbnni_survey_init(). */
struct survey {
    /* Writes state `number` into zeroed words. Threads call it. */
    void (*draw)(const void *owner, uint64_t number, uint64_t *state);
    /* Takes the fate of a state that was decided. */
    pbnn_status (*take)(void *owner, const struct fate *fate, pbnn_error *err);
    void *owner;
    uint64_t end; /* one past the last number, or UINT64_MAX */

    pbnn_net *net;
    pbnn_job *job;
    struct stepper stepper;
    uint64_t seed, max_steps;
    double z;              /* the confidence, in standard deviations */
    struct flock **flocks; /* made when first needed */
    size_t flock_count, flying;
    bool launching;
    uint64_t count, undecided;
};

/* `step` gets the owner, and calls pbnni_survey_step(). A zeroed survey may be freed too. */
pbnn_status pbnni_survey_init(struct survey *survey, const pbnn_net *net,
                              const pbnn_options *options, pbnn_job_step step, pbnn_error *err);
void pbnni_survey_free(struct survey *survey);

pbnn_status pbnni_survey_step(struct survey *survey, pbnn_error *err);

/* The Wilson interval of a share. The high end counts the undecided states as hits. */
void pbnni_survey_interval(const struct survey *survey, uint64_t hits, double *low, double *high);

#endif
