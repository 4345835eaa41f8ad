/*
 * Runs numbered attempts side by side, with the result of running them one after another.
 *
 * An attempt counts only once all before it have failed, and a success discards those after it.
 */
#ifndef DESIGN_QUEUE_H
#define DESIGN_QUEUE_H

#include "psoann/train/design/attempt.h"

#include <pbnn/extend.h>

enum { MOST_SEATS = 64, MOST_PENDING = 1024 };

struct seat {
    struct attempt attempt;
    struct planner planner; /* as it was just after making the attempt's plan */
    bool taken;
    uint64_t until; /* the work at which the attempt pauses */
};

struct queue {
    struct workshop workshop;
    struct planner planner;
    struct archive *archive;
    struct seat *seats[MOST_SEATS];
    size_t seat_count;
    uint64_t head;       /* the number of the first attempt that does not count yet */
    uint64_t head_spent; /* the evaluations that the job has been charged for it */
    /* For each later attempt that has failed, by number, its evaluations; else 0. */
    uint64_t failures[MOST_PENDING];
};

/* A job's step. It finishes the job when there is nothing left to try. */
pbnn_status psoanni_queue_step(struct queue *queue, pbnn_job *job, pbnn_error *err);

void psoanni_queue_free(struct queue *queue);

#endif
