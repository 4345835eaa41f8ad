/**
 * @file
 * Following many states of a network of any size: sampled basins, and the robustness of an orbit.
 *
 * Each state is followed exactly, but shares are estimates, unless a robustness run tries every
 * upset. Nothing here proves a GBPO. An evaluation is one state; one whose transient + period is
 * more than the `max_steps` option is counted as undecided. Results can be read at any time.
 */
#ifndef PBNN_SAMPLE_H
#define PBNN_SAMPLE_H

#include <pbnn/job.h>
#include <pbnn/net.h>
#include <pbnn/options.h>

PBNN_BEGIN_DECLS

/** The orbits that uniformly random states reach. */
typedef struct pbnn_sample pbnn_sample;

/** Make the options of a sampled analysis. `evaluations` is the number of states. */
PBNN_API pbnn_status pbnn_sample_options_new(pbnn_options **options, pbnn_error *err);

/** Prepare a sampled analysis. Memory is O(N) for each thread and for each orbit found. */
PBNN_API pbnn_status pbnn_sample_new(const pbnn_net *net, const pbnn_options *options,
                                     pbnn_sample **sample, pbnn_error *err);

/** Free a sample and its job. */
PBNN_API void pbnn_sample_free(pbnn_sample *sample);

/** The job that does the work. */
PBNN_API pbnn_job *pbnn_sample_job(pbnn_sample *sample);

/** The number of states followed. */
PBNN_API uint64_t pbnn_sample_count(const pbnn_sample *sample);

/** How many of them were undecided. */
PBNN_API uint64_t pbnn_sample_undecided(const pbnn_sample *sample);

/** The longest transient seen: a lower bound for the network's. */
PBNN_API uint64_t pbnn_sample_max_transient(const pbnn_sample *sample);

/** The number of orbits found: a lower bound for the network's. */
PBNN_API size_t pbnn_sample_orbit_count(const pbnn_sample *sample);

/**
 * Read the first @p count orbits, ranked by hits, then period, then least state. Each output may be
 * NULL. O(orbits log orbits).
 *
 * @param[out] hits   States that reached each orbit. Over pbnn_sample_count(), that is its share.
 * @param[out] states The least state of each.
 * @param[out] lows   The low end of the Wilson interval of the share, at the `confidence` option.
 * @param[out] highs  Its high end, which allows for the undecided states reaching this orbit.
 */
PBNN_API pbnn_status pbnn_sample_orbits(const pbnn_sample *sample, size_t count, uint64_t *periods,
                                        uint64_t *hits, uint64_t *states, double *lows,
                                        double *highs, pbnn_error *err);

/** What becomes of an orbit's states when some of their bits are flipped. */
typedef struct pbnn_robustness pbnn_robustness;

/** Make the options of a robustness run. `bits` is the number of free cells that an upset flips. */
PBNN_API pbnn_status pbnn_robustness_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Prepare to upset the orbit that @p state reaches.
 *
 * It tries every upset of every state of the orbit if they fit in the budget of evaluations, and
 * random ones otherwise. Its job fails with ::PBNN_ELIMIT if @p state itself is undecided.
 */
PBNN_API pbnn_status pbnn_robustness_new(const pbnn_net *net, const uint64_t *state,
                                         const pbnn_options *options, pbnn_robustness **robustness,
                                         pbnn_error *err);

/** Free a robustness run and its job. */
PBNN_API void pbnn_robustness_free(pbnn_robustness *robustness);

/** The job that does the work. */
PBNN_API pbnn_job *pbnn_robustness_job(pbnn_robustness *robustness);

/** The period of the orbit, or 0 until it is known. */
PBNN_API uint64_t pbnn_robustness_period(const pbnn_robustness *robustness);

/** 1 if every upset was tried and decided, so that the results are exact; 0 for estimates. */
PBNN_API int32_t pbnn_robustness_is_exact(const pbnn_robustness *robustness);

/** The number of upsets tried. */
PBNN_API uint64_t pbnn_robustness_upsets(const pbnn_robustness *robustness);

/** How many of them returned to the orbit, at any phase. */
PBNN_API uint64_t pbnn_robustness_returned(const pbnn_robustness *robustness);

/** How many of them were undecided. */
PBNN_API uint64_t pbnn_robustness_undecided(const pbnn_robustness *robustness);

/**
 * The share of upsets that returned.
 *
 * @param[out] low,high Its interval, as in pbnn_sample_orbits(); the share itself if it is exact.
 *                      Each may be NULL.
 */
PBNN_API double pbnn_robustness_share(const pbnn_robustness *robustness, double *low, double *high);

/** The mean number of updates that the upsets which returned took to do so. */
PBNN_API double pbnn_robustness_mean_recovery(const pbnn_robustness *robustness);

/** The most updates that any of them took. */
PBNN_API uint64_t pbnn_robustness_max_recovery(const pbnn_robustness *robustness);

PBNN_END_DECLS

#endif
