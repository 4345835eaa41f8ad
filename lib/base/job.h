/* The inside of a job, for lib/base alone. Others use pbnn/extend.h. */
#ifndef BASE_JOB_H
#define BASE_JOB_H

#include "base/simd.h"
#include "base/team.h"

#include <stdatomic.h>

struct pbnn_job {
    pbnn_job_step step;
    void *state;
    struct team team;
    enum simd simd;
    uint64_t evaluations, evaluation_limit;
    double seconds, time_limit;
    double slice_end; /* on the monotonic clock */
    double progress;
    int32_t stop_reason;
    atomic_bool cancelled;
};

#endif
