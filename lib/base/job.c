#include "base/job.h"

#include "base/fail.h"
#include "base/memory.h"

#include <math.h>
#include <time.h>

/* Leaves room for the last step of a slice to end within 50 ms. */
#define SLICE_SECONDS 0.03
/* However large a checkpoint grows, the job works this many times as long as it spends saving. */
#define WORK_PER_CHECKPOINT 4

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

pbnn_status pbnn_job_new(const pbnn_options *options, uint64_t evaluations, pbnn_job_step step,
                         void *state, pbnn_job **job, pbnn_error *err)
{
    enum simd simd;
    TRY(pbnni_simd_choose(options, &simd, err));
    struct shard shard = {1, 1};
    if (pbnn_options_is_set(options, "shard"))
        TRY(pbnni_shard_parse(pbnn_options_text(options, "shard"), &shard, err));
    pbnn_job *made = pbnni_array(1, sizeof *made);
    if (!made)
        return pbnni_no_memory(err);
    made->step = step;
    made->state = state;
    made->team.size = pbnni_team_size(options);
    made->simd = simd;
    made->shard = shard;
    made->evaluation_limit = evaluations;
    made->time_limit = INFINITY;
    if (pbnn_options_is_set(options, "time")) {
        made->time_limit = pbnn_options_real(options, "time");
        made->evaluation_limit = UINT64_MAX;
    }
    if (pbnn_options_is_set(options, "evaluations"))
        made->evaluation_limit = pbnn_options_int(options, "evaluations");
    *job = made;
    return PBNN_OK;
}

void pbnn_job_free(pbnn_job *job)
{
    if (!job)
        return;
    json_decref(job->file.identity);
    free(job->file.checkpoint);
    free(job);
}

/* A slice takes at least one step, so that even an empty budget lets a job set up its result. */
static pbnn_status run_slice(pbnn_job *job, pbnn_error *err)
{
    do {
        TRY(job->step(job->state, job, err));
        if (pbnn_job_budget(job) == 0)
            pbnn_job_finish(job, PBNN_STOP_EVALUATIONS);
    } while (job->stop_reason == PBNN_RUNNING && !pbnn_job_should_yield(job));
    return PBNN_OK;
}

static pbnn_status keep_checkpoint(pbnn_job *job, pbnn_error *err)
{
    struct job_file *file = &job->file;
    if (!file->checkpoint || file->merged ||
        (job->stop_reason == PBNN_RUNNING && job->seconds < file->due))
        return PBNN_OK;
    double start = now();
    pbnn_status status = pbnn_job_save(job, file->checkpoint, err);
    double pause = WORK_PER_CHECKPOINT * (now() - start);
    file->due = job->seconds + MAX(file->interval, pause);
    if (status != PBNN_OK)
        job->stop_reason = PBNN_STOP_FAILED;
    return status;
}

static pbnn_status advance_until(pbnn_job *job, double deadline, pbnn_error *err)
{
    if (job->stop_reason != PBNN_RUNNING)
        return PBNN_OK;
    double start = now();
    job->slice_end = MIN(deadline, start + job->time_limit - job->seconds);
    pbnn_status status = run_slice(job, err);
    pbnni_team_join(&job->team);
    job->seconds += now() - start;
    if (status != PBNN_OK)
        job->stop_reason = PBNN_STOP_FAILED;
    if (atomic_load(&job->cancelled))
        pbnn_job_finish(job, PBNN_STOP_CANCELLED);
    if (job->seconds >= job->time_limit)
        pbnn_job_finish(job, PBNN_STOP_TIME);
    return status == PBNN_OK ? keep_checkpoint(job, err) : status;
}

pbnn_status pbnn_job_advance(pbnn_job *job, pbnn_error *err)
{
    return advance_until(job, now() + SLICE_SECONDS, err);
}

pbnn_status pbnn_job_advance_inner(pbnn_job *job, pbnn_job *inner, pbnn_error *err)
{
    return advance_until(inner, atomic_load(&job->cancelled) ? 0 : job->slice_end, err);
}

pbnn_status pbnn_job_run(pbnn_job *job, pbnn_error *err)
{
    while (job->stop_reason == PBNN_RUNNING)
        TRY(pbnn_job_advance(job, err));
    return PBNN_OK;
}

void pbnn_job_cancel(pbnn_job *job)
{
    atomic_store(&job->cancelled, true);
}

void pbnn_job_limit(pbnn_job *job, uint64_t evaluations)
{
    job->evaluation_limit = MIN(job->evaluation_limit, evaluations);
}

int32_t pbnn_job_stop_reason(const pbnn_job *job)
{
    return job->stop_reason;
}

const char *pbnn_stop_reason_text(int32_t reason)
{
    static const char *const texts[] = {"running",   "done",    "target",     "evaluations", "time",
                                        "cancelled", "stalled", "iterations", "failed"};
    return reason >= 0 && (size_t)reason < COUNT_OF(texts) ? texts[reason] : "unknown";
}

double pbnn_job_progress(const pbnn_job *job)
{
    if (job->stop_reason == PBNN_STOP_DONE || job->stop_reason == PBNN_STOP_TARGET)
        return 1;
    double of_budget = ((double)job->evaluations) / (double)MAX(job->evaluation_limit, 1);
    double of_time = job->time_limit > 0 ? job->seconds / job->time_limit : 0;
    double progress = MAX(job->progress, MAX(of_budget, of_time));
    return MIN(progress, 1);
}

double pbnn_job_seconds_left(const pbnn_job *job)
{
    const double least_progress = 1e-9;
    if (job->stop_reason != PBNN_RUNNING)
        return 0;
    double progress = pbnn_job_progress(job);
    return progress > least_progress ? job->seconds * (1 - progress) / progress : -1;
}

uint64_t pbnn_job_evaluations(const pbnn_job *job)
{
    return job->evaluations;
}

double pbnn_job_seconds(const pbnn_job *job)
{
    return job->seconds;
}

uint32_t pbnn_job_threads(const pbnn_job *job)
{
    return job->team.size;
}

const char *pbnn_simd_name(size_t index)
{
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    return index <= (size_t)pbnni_simd_best() ? names[index] : NULL;
}

uint32_t pbnn_job_simd(const pbnn_job *job)
{
    return job->simd;
}

uint64_t pbnn_job_budget(const pbnn_job *job)
{
    return job->evaluation_limit - MIN(job->evaluations, job->evaluation_limit);
}

void pbnn_job_spend(pbnn_job *job, uint64_t evaluations)
{
    job->evaluations += evaluations;
}

void pbnn_job_set_progress(pbnn_job *job, double progress)
{
    job->progress = progress;
}

void pbnn_job_finish(pbnn_job *job, int32_t reason)
{
    if (job->stop_reason == PBNN_RUNNING)
        job->stop_reason = reason;
}

int32_t pbnn_job_should_yield(const pbnn_job *job)
{
    return atomic_load(&job->cancelled) || now() >= job->slice_end;
}

void pbnn_job_parallel(pbnn_job *job, size_t count, pbnn_job_task task, void *context)
{
    pbnni_team_run(&job->team, count, task, context);
}
