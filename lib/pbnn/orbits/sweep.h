/*
 * Streams a range of a source's units through worker threads.
 *
 * To classify, each worker steps its blocks blindly to the plan's depth, by which time most states
 * have merged, and adds them to its own table. A table that is full or finished is resolved into
 * the tally, so memory is bounded by the network's cycles and not by its states.
 */
#ifndef ORBITS_SWEEP_H
#define ORBITS_SWEEP_H

#include "pbnn/orbits/core.h"
#include "pbnn/orbits/plan.h"

#include <pbnn/extend.h>
#include <pthread.h>

enum sweep_goal {
    SWEEP_IMAGE,    /* mark the states that have a predecessor */
    SWEEP_CLASSIFY, /* find orbits and basins, and transients longer than the depth */
    SWEEP_SETTLE,   /* after that, find the other transients */
};

struct sweep_limits {
    size_t workers;
    size_t states; /* in each worker's table */
    size_t orbits;
};

struct sweep {
    const struct source *source;
    struct plan plan;
    struct sweep_limits limits;
    enum sweep_goal goal;
    _Atomic uint64_t *image; /* the caller's, for SWEEP_IMAGE */
    bool wants_transients;   /* the caller's, for SWEEP_CLASSIFY */
    atomic_uint_fast64_t next_unit;
    uint64_t end_unit;
    struct sweeper *sweepers;
    pbnn_job *job;
    pthread_mutex_t lock; /* guards the next two */
    struct tally tally;
    struct state_table unsettled; /* the states of cycles that a table held no other state for */
};

/* A zeroed sweep may be freed too. */
pbnn_status pbnni_sweep_init(struct sweep *sweep, const struct source *source, struct plan plan,
                             struct sweep_limits limits, pbnn_error *err);
void pbnni_sweep_free(struct sweep *sweep);

void pbnni_sweep_start(struct sweep *sweep, enum sweep_goal goal, uint64_t first, uint64_t end);

/* Takes no more states, and goes on only to resolve those that it has. */
void pbnni_sweep_abandon(struct sweep *sweep);

/*
 * Works until the job's slice ends, or to the end if `job` is NULL. A failure has no message:
 * PBNN_ELIMIT means that a limit was passed.
 */
pbnn_status pbnni_sweep_advance(struct sweep *sweep, pbnn_job *job, bool *done);

/* The units before this one have been handed out. */
uint64_t pbnni_sweep_position(const struct sweep *sweep);

#endif
