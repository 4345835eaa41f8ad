/**
 * @file
 * For libraries built on libpbnn, as libpsoann is: declare options and define jobs.
 *
 * Applications do not need this header, and pbnn.h does not include it.
 */
#ifndef PBNN_EXTEND_H
#define PBNN_EXTEND_H

#include <pbnn/job.h>
#include <pbnn/options.h>

PBNN_BEGIN_DECLS

/** Make an empty set of options for @p task, a text that must outlive it and its copies. */
PBNN_API pbnn_status pbnn_options_new(const char *task, pbnn_options **options, pbnn_error *err);

/**
 * Add an option. The texts must outlive @p options and its copies.
 *
 * @param kind    A ::pbnn_option_kind.
 * @param initial The default, or "" for none, which reads as 0.
 */
PBNN_API pbnn_status pbnn_options_declare(pbnn_options *options, const char *name, int32_t kind,
                                          const char *initial, const char *range, const char *help,
                                          pbnn_error *err);

/**
 * Does a job's next piece of work, and is called again until the slice or the job ends.
 *
 * It returns within about 20 ms, or polls pbnn_job_should_yield().
 */
typedef pbnn_status (*pbnn_job_step)(void *state, pbnn_job *job, pbnn_error *err);

/** Does unit @p index of a parallel loop. @p worker is below pbnn_job_threads(). */
typedef void (*pbnn_job_task)(void *context, size_t index, uint32_t worker);

/**
 * Make a job that calls @p step with @p state.
 *
 * @param options     Read for `threads`, `simd`, `time` and `evaluations`, where it has them.
 * @param evaluations The budget when neither `evaluations` nor `time` is set; UINT64_MAX for none.
 */
PBNN_API pbnn_status pbnn_job_new(const pbnn_options *options, uint64_t evaluations,
                                  pbnn_job_step step, void *state, pbnn_job **job, pbnn_error *err);

/** Free a job made by pbnn_job_new(). A job that a handle lends out is freed with that handle. */
PBNN_API void pbnn_job_free(pbnn_job *job);

/** The instruction set chosen for the job, as an index for pbnn_simd_name(). */
PBNN_API uint32_t pbnn_job_simd(const pbnn_job *job);

/** Evaluations left in the budget. The job stops when a step leaves none. */
PBNN_API uint64_t pbnn_job_budget(const pbnn_job *job);

/** Count evaluations as spent. */
PBNN_API void pbnn_job_spend(pbnn_job *job, uint64_t evaluations);

/** Report the share of the work that is done. Budgets are taken into account by the job. */
PBNN_API void pbnn_job_set_progress(pbnn_job *job, double progress);

/** Stop the job for a ::pbnn_stop_reason. */
PBNN_API void pbnn_job_finish(pbnn_job *job, int32_t reason);

/** 1 once the slice is over or the job is cancelled. Tasks may call it; it reads the clock. */
PBNN_API int32_t pbnn_job_should_yield(const pbnn_job *job);

/**
 * From a step, run units 0 to @p count - 1 on the job's threads, and wait for them.
 *
 * Units are handed out in order. One unit starts no thread; otherwise the threads are kept until
 * the slice ends, so a loop costs about a microsecond.
 */
PBNN_API void pbnn_job_parallel(pbnn_job *job, size_t count, pbnn_job_task task, void *context);

/** From a step of @p job, advance another job for no longer than the slice has left. */
PBNN_API pbnn_status pbnn_job_advance_inner(pbnn_job *job, pbnn_job *inner, pbnn_error *err);

PBNN_END_DECLS

#endif
