/**
 * @file
 * Long runs. Analysis, search, census and training each lend out a ::pbnn_job.
 *
 * The caller owns the loop:
 *
 *     while (status == PBNN_OK && pbnn_job_stop_reason(job) == PBNN_RUNNING)
 *         status = pbnn_job_advance(job, err);
 *
 * How the work is sliced never changes the result, nor do the `threads` and `simd` options.
 */
#ifndef PBNN_JOB_H
#define PBNN_JOB_H

#include <pbnn/base.h>

PBNN_BEGIN_DECLS

/** The progress, budgets and threads of a long run. */
typedef struct pbnn_job pbnn_job;

/** Why a job stopped. */
enum pbnn_stop_reason {
    PBNN_RUNNING = 0,          /**< It has not stopped. */
    PBNN_STOP_DONE = 1,        /**< All of its work is done. */
    PBNN_STOP_TARGET = 2,      /**< It reached its goal. */
    PBNN_STOP_EVALUATIONS = 3, /**< It spent its budget of evaluations. */
    PBNN_STOP_TIME = 4,        /**< It spent its time. */
    PBNN_STOP_CANCELLED = 5,   /**< pbnn_job_cancel() was called. */
    PBNN_STOP_STALLED = 6,     /**< It went too long without improvement. */
    PBNN_STOP_ITERATIONS = 7,  /**< It reached its last generation or iteration. */
    PBNN_STOP_FAILED = 8       /**< pbnn_job_advance() returned an error. */
};

/**
 * Work for up to about 50 ms. Does nothing once the job has stopped.
 *
 * Threads are joined before it returns, so the host may fork between calls. A thread that cannot
 * be started leaves its work to the others.
 */
PBNN_API pbnn_status pbnn_job_advance(pbnn_job *job, pbnn_error *err);

/** Advance until the job stops. */
PBNN_API pbnn_status pbnn_job_run(pbnn_job *job, pbnn_error *err);

/**
 * Ask a job to stop, keeping its results so far. The current or next advance stops it.
 *
 * Safe to call from another thread or a signal handler.
 */
PBNN_API void pbnn_job_cancel(pbnn_job *job);

/**
 * Lower a job's budget to @p evaluations in all, between advances.
 *
 * When one shard of a search has reached its target, the others need go no further than it did.
 */
PBNN_API void pbnn_job_limit(pbnn_job *job, uint64_t evaluations);

/** The job's ::pbnn_stop_reason. */
PBNN_API int32_t pbnn_job_stop_reason(const pbnn_job *job);

/** One static word for a ::pbnn_stop_reason: "running", "done", "target", "evaluations"... */
PBNN_API const char *pbnn_stop_reason_text(int32_t reason);

/** An estimate of the share of the job that is done, from 0 to 1. */
PBNN_API double pbnn_job_progress(const pbnn_job *job);

/** An estimate of the seconds left, or -1 while there is nothing to base it on. */
PBNN_API double pbnn_job_seconds_left(const pbnn_job *job);

/** Evaluations spent. As the `evaluations` option, it replays a run that the clock ended. */
PBNN_API uint64_t pbnn_job_evaluations(const pbnn_job *job);

/** Wall time spent inside pbnn_job_advance(). */
PBNN_API double pbnn_job_seconds(const pbnn_job *job);

/** The most threads that the job uses. */
PBNN_API uint32_t pbnn_job_threads(const pbnn_job *job);

/**
 * The instruction sets that this CPU can run, by static name, slowest first; NULL past the last.
 * Each is a value for the `simd` option.
 */
PBNN_API const char *pbnn_simd_name(size_t index);

PBNN_END_DECLS

#endif
