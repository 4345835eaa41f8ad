/*
 * Numbered descents on a job's threads.
 *
 * They count as if one ran after another, until the first meets the goal. Threads run ahead, but
 * a descent's evaluations and result are taken only when all before it are done.
 */
#ifndef PSOANNI_RELAY_H
#define PSOANNI_RELAY_H

#include "psoann/train/descent.h"

#include <pbnn/extend.h>
#include <stdatomic.h>

struct entry {
    struct descent_plan plan; /* the caller's, but for the quota */
    int32_t *start;           /* room for the caller's `plan.start` */
    int32_t *end;             /* holds `result.best` */
    struct descent_result result;
};

struct relay {
    struct entry *entries;
    /* Of what has been counted since the relay began. */
    int32_t *best;
    uint64_t wrong_bits;
    bool done;

    const struct problem *problem;
    size_t parameters;
    size_t count, head, next; /* descents in all, the first not counted, and the first not begun */
    uint64_t head_counted, quota_left;
    struct runner *runners;
    size_t runner_count;
    bool alone;          /* this step has one thread */
    atomic_bool pausing; /* a descent has ended, so all threads come back */
    pbnn_job *job;
    int32_t *storage;
};

/* `relay` starts zeroed, and is released even after a failure. */
pbnn_status psoanni_relay_init(struct relay *relay, const struct problem *problem, size_t capacity,
                               uint32_t threads, pbnn_error *err);
void psoanni_relay_release(struct relay *relay);

/* Starts on the plans of the first `count` entries, which share `quota` evaluations. When the relay
 * is done, the first `head` of them have a result. */
void psoanni_relay_begin(struct relay *relay, size_t count, uint64_t quota);

/* Works until a descent or the slice ends, and spends the evaluations that can be counted. */
pbnn_status psoanni_relay_step(struct relay *relay, pbnn_job *job, pbnn_error *err);

#endif
