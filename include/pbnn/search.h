/**
 * @file
 * Searching permutations for globally stable binary periodic orbits (GBPOs).
 *
 * Every GBPO that a search reports is proved over all states. To get one whose period is a
 * multiple of 12, with as few cells as can be found up to 20, from any CN:
 *
 *     pbnn_options_set(options, "goal", "smallest", err);
 *     pbnn_options_set_int(options, "period_multiple", 12, err);
 *     pbnn_search_new(20, NULL, 0, options, &search, err);
 *     pbnn_job_run(pbnn_search_job(search), err);
 *     pbnn_search_net(search, 0, &net, err);
 *
 * The results can be read between any two advances of the job.
 */
#ifndef PBNN_SEARCH_H
#define PBNN_SEARCH_H

#include <pbnn/net.h>
#include <pbnn/options.h>
#include <pbnn/shards.h>

PBNN_BEGIN_DECLS

/** A search, with its archive of distinct GBPOs. */
typedef struct pbnn_search pbnn_search;

/** The most cells that a search takes. */
PBNN_API size_t pbnn_search_max_cells(void);

/** Make the options of a search, at their defaults. */
PBNN_API pbnn_status pbnn_search_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Prepare a search. The work is done by advancing pbnn_search_job().
 *
 * @param cells      The number of cells; for the goal `smallest`, the most to try.
 * @param rules      Wolfram rule numbers. May be NULL if there are none.
 * @param rule_count 1 for one rule in every cell, @p cells for one each, or 0 for all the CNs.
 * @retval PBNN_EIMPOSSIBLE No permutation can meet the request; the message says why.
 * @retval PBNN_EINVAL      Options contradict each other, or the checkpoint is from other settings.
 * @retval PBNN_EFORMAT     The checkpoint is damaged.
 */
PBNN_API pbnn_status pbnn_search_new(size_t cells, const uint32_t *rules, size_t rule_count,
                                     const pbnn_options *options, pbnn_search **search,
                                     pbnn_error *err);

/**
 * Join the saved shards of a search, or read back one whole saved search. Its job has stopped.
 *
 * @retval PBNN_EINVAL A shard is missing, or they are of another task.
 * @retval PBNN_ESTATE A shard was interrupted before its budget was spent.
 */
PBNN_API pbnn_status pbnn_search_merge(const pbnn_shards *shards, pbnn_search **search,
                                       pbnn_error *err);

/** Free a search and its job. */
PBNN_API void pbnn_search_free(pbnn_search *search);

/** The job of a search. One evaluation is one candidate network. */
PBNN_API pbnn_job *pbnn_search_job(pbnn_search *search);

/** The options that the search runs with. */
PBNN_API const pbnn_options *pbnn_search_options(const pbnn_search *search);

/** The cells of the GBPOs found. For the goal `smallest`, until one is found, the size in hand. */
PBNN_API size_t pbnn_search_cells(const pbnn_search *search);

/**
 * The number of rules: 1, or 0 for all the CNs, or N if cells have different rules. In that case
 * shifts are not equivalent, and identifiers are not canonicalised.
 *
 * @param[out] rules NULL, or room for that many.
 */
PBNN_API size_t pbnn_search_rules(const pbnn_search *search, uint32_t *rules);

/** 1 if the goal is `smallest`, a GBPO was found, and every network with fewer cells was tried. */
PBNN_API int32_t pbnn_search_is_minimal(const pbnn_search *search);

/** 1 if the search found a GBPO, and as many as the `stop_after` option asks for. */
PBNN_API int32_t pbnn_search_goal_met(const pbnn_search *search);

/** The number of distinct GBPOs found. */
PBNN_API size_t pbnn_search_count(const pbnn_search *search);

/** The longest period found, or 0. */
PBNN_API uint64_t pbnn_search_longest(const pbnn_search *search);

/**
 * Read the best GBPOs: longest period first, or shortest transient first for that goal. Ties are
 * in order of discovery. Each output may be NULL.
 *
 * @param count            How many to read, at most pbnn_search_count().
 * @param[out] perms       @p count rows of pbnn_search_cells() entries, each a canonical
 * identifier.
 * @param[out] rules       The rule of each; with a rule for each cell, that of cell 1.
 * @param[out] periods     The period of each.
 * @param[out] generations The generation that found each; for the paper's Part 1, 0.
 * @param[out] transients  The longest transient of each for the goal `transient`, and else 0.
 *
 * O(G log @p count) for G GBPOs.
 */
PBNN_API pbnn_status pbnn_search_gbpos(const pbnn_search *search, size_t count, uint32_t *perms,
                                       uint32_t *rules, uint64_t *periods, uint64_t *generations,
                                       uint64_t *transients, pbnn_error *err);

/**
 * Make the network of GBPO @p index, from 0, in the order of pbnn_search_gbpos().
 *
 * @retval PBNN_ERANGE There are not so many.
 */
PBNN_API pbnn_status pbnn_search_net(const pbnn_search *search, size_t index, pbnn_net **net,
                                     pbnn_error *err);

/** The number of different periods found. */
PBNN_API size_t pbnn_search_period_count(const pbnn_search *search);

/**
 * Read the distribution of periods as it stood after a generation (the paper's Fig. 4).
 *
 * @param generation   UINT64_MAX for all so far.
 * @param[out] periods pbnn_search_period_count() periods, shortest first.
 * @param[out] counts  The GBPOs of each period; 0 for one that was first found later.
 */
PBNN_API void pbnn_search_periods(const pbnn_search *search, uint64_t generation, uint64_t *periods,
                                  uint64_t *counts);

PBNN_END_DECLS

#endif
