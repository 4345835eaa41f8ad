/**
 * @file
 * Exact classification of all states: orbits, basins and transients.
 *
 * Orbits are ranked by basin, then period, both descending, then by their least state. A basin
 * includes its orbit. An orbit's states are the trajectory of its least state.
 */
#ifndef PBNN_ANALYSIS_H
#define PBNN_ANALYSIS_H

#include <pbnn/job.h>
#include <pbnn/net.h>
#include <pbnn/options.h>
#include <pbnn/shards.h>

PBNN_BEGIN_DECLS

/** The classification of one network. */
typedef struct pbnn_analysis pbnn_analysis;

/** The most free cells that an exact analysis accepts: 48. */
PBNN_API size_t pbnn_analysis_max_cells(void);

/**
 * Make the options of an analysis. `top` bounds the orbits that are kept (a million by default),
 * `transients` asks for each orbit's longest transient, `leaves` for the states with no
 * predecessor, and `memory` sets a limit in MiB. Its job can be saved only if `shard` or
 * `checkpoint` is set.
 */
PBNN_API pbnn_status pbnn_analysis_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Prepare an analysis. Its job does the work, in time linear in the states and the orbits.
 *
 * The job fails with ::PBNN_ELIMIT, as a rule within a second, if it cannot fit in memory.
 *
 * @retval PBNN_ELIMIT There are more than pbnn_analysis_max_cells() free cells.
 */
PBNN_API pbnn_status pbnn_analysis_new(const pbnn_net *net, const pbnn_options *options,
                                       pbnn_analysis **analysis, pbnn_error *err);

/** pbnn_analysis_new() and pbnn_job_run() in one call. */
PBNN_API pbnn_status pbnn_net_analyze(const pbnn_net *net, const pbnn_options *options,
                                      pbnn_analysis **analysis, pbnn_error *err);

/** Join the shards of an analysis. Run the new job to get the results. */
PBNN_API pbnn_status pbnn_analysis_merge(const pbnn_shards *shards, pbnn_analysis **analysis,
                                         pbnn_error *err);

/** Free an analysis and its job. */
PBNN_API void pbnn_analysis_free(pbnn_analysis *analysis);

/** The job that does the work. */
PBNN_API pbnn_job *pbnn_analysis_job(pbnn_analysis *analysis);

/** The network under analysis. */
PBNN_API const pbnn_net *pbnn_analysis_net(const pbnn_analysis *analysis);

/**
 * End an unfinished analysis, and make results of the states that it has seen.
 *
 * Those orbits are real, but basins, transients and counts are lower bounds. Does nothing to an
 * analysis that has its results.
 */
PBNN_API pbnn_status pbnn_analysis_cut_short(pbnn_analysis *analysis, pbnn_error *err);

/** 1 if the results cover every state; 0 while running, when cut short, and for one shard. */
PBNN_API int32_t pbnn_analysis_is_complete(const pbnn_analysis *analysis);

/** The sum of all basins found. This and the results below are 0 until the job is done. */
PBNN_API uint64_t pbnn_analysis_state_count(const pbnn_analysis *analysis);

/** The number of periodic orbits, kept or not. */
PBNN_API uint64_t pbnn_analysis_orbit_count(const pbnn_analysis *analysis);

/** The most updates that any state takes to reach its orbit. */
PBNN_API uint64_t pbnn_analysis_max_transient(const pbnn_analysis *analysis);

/** The paper's objective F1: the largest basin as a share of all states. */
PBNN_API double pbnn_analysis_f1(const pbnn_analysis *analysis);

/**
 * 1 if the first orbit is a GBPO, whose basin is exactly the states other than the two endpoints,
 * and 0 if there is none. -1 if the network is not a PBNN or the results are not complete.
 */
PBNN_API int32_t pbnn_analysis_gbpo(const pbnn_analysis *analysis);

/** The number of orbits that were kept: the first `top`. */
PBNN_API size_t pbnn_analysis_kept_count(const pbnn_analysis *analysis);

/**
 * Read @p count kept orbits, from rank @p first on, counting from 0. Each output may be NULL.
 *
 * @param[out] states     The least state of each, as an integer.
 * @param[out] transients The longest transient of each. It needs the `transients` option.
 */
PBNN_API pbnn_status pbnn_analysis_orbits(const pbnn_analysis *analysis, size_t first, size_t count,
                                          uint64_t *periods, uint64_t *basins, uint64_t *states,
                                          uint64_t *transients, pbnn_error *err);

/**
 * Find where a state goes. O(transient + period + kept orbits).
 *
 * @param[out] rank      The rank of its orbit, or pbnn_analysis_kept_count() if that was not kept.
 * @param[out] transient Updates before it gets there; 0 if the state is periodic.
 */
PBNN_API pbnn_status pbnn_analysis_locate(const pbnn_analysis *analysis, const uint64_t *state,
                                          size_t *rank, uint64_t *transient, pbnn_error *err);

/** Count the states with no predecessor. It needs the `leaves` option. */
PBNN_API pbnn_status pbnn_analysis_leaf_count(const pbnn_analysis *analysis, uint64_t *count,
                                              pbnn_error *err);

/**
 * List states with no predecessor, in ascending order. It needs the `leaves` option.
 *
 * @param[in,out] cursor 0 at first; a later call goes on where this one stopped.
 * @param[out] states    Room for @p capacity states.
 * @param[out] count     How many were written. It is under @p capacity only at the end.
 */
PBNN_API pbnn_status pbnn_analysis_leaves(const pbnn_analysis *analysis, uint64_t *cursor,
                                          size_t capacity, uint64_t *states, size_t *count,
                                          pbnn_error *err);

PBNN_END_DECLS

#endif
