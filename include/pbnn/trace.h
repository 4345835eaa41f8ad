/**
 * @file
 * The fate of one state: its transient, and the orbit that it reaches. Exact for any N.
 */
#ifndef PBNN_TRACE_H
#define PBNN_TRACE_H

#include <pbnn/job.h>
#include <pbnn/net.h>
#include <pbnn/options.h>

PBNN_BEGIN_DECLS

/** Follows one state until it repeats. */
typedef struct pbnn_trace pbnn_trace;

/** Make the options of a trace: `max_steps`. */
PBNN_API pbnn_status pbnn_trace_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Prepare to follow @p start. O(transient + period) updates, O(N) memory.
 *
 * Its job fails with ::PBNN_ELIMIT if transient + period is more than `max_steps`.
 */
PBNN_API pbnn_status pbnn_trace_new(const pbnn_net *net, const uint64_t *start,
                                    const pbnn_options *options, pbnn_trace **trace,
                                    pbnn_error *err);

/** Free a trace and its job. */
PBNN_API void pbnn_trace_free(pbnn_trace *trace);

/** The job that does the work. An evaluation is one update. */
PBNN_API pbnn_job *pbnn_trace_job(pbnn_trace *trace);

/**
 * Read the result. Each output may be NULL.
 *
 * @param[out] transient Updates before the orbit is reached; 0 if the start is periodic.
 * @param[out] period    Length of the orbit; 1 for a fixed point.
 * @param[out] state     The orbit's least state as an integer, which identifies it.
 * @retval PBNN_ESTATE The job has not finished.
 */
PBNN_API pbnn_status pbnn_trace_result(const pbnn_trace *trace, uint64_t *transient,
                                       uint64_t *period, uint64_t *state, pbnn_error *err);

/** A whole trace in one call, with the outputs of pbnn_trace_result(). */
PBNN_API pbnn_status pbnn_net_period(const pbnn_net *net, const uint64_t *start, uint64_t max_steps,
                                     uint64_t *transient, uint64_t *period, uint64_t *state,
                                     pbnn_error *err);

PBNN_END_DECLS

#endif
