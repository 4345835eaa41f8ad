/**
 * @file
 * A census: every canonical identifier of one size is visited once, and its GBPO proved or refuted.
 *
 * The results can be read between any two advances of the job. They are complete when it has
 * stopped with ::PBNN_STOP_DONE.
 */
#ifndef PBNN_CENSUS_H
#define PBNN_CENSUS_H

#include <pbnn/options.h>
#include <pbnn/shards.h>

PBNN_BEGIN_DECLS

/** A census, with its counts. */
typedef struct pbnn_census pbnn_census;

/** The most cells that a census takes. */
PBNN_API size_t pbnn_census_max_cells(void);

/** Make the options of a census, at their defaults. */
PBNN_API pbnn_status pbnn_census_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Prepare a census. The work is done by advancing pbnn_census_job().
 *
 * @param rules      Wolfram rule numbers.
 * @param rule_count 1 for one rule in every cell, or @p cells for one each. Where cells have
 *                   different rules, every permutation is a class of its own.
 * @retval PBNN_EINVAL  The checkpoint is from other settings.
 * @retval PBNN_EFORMAT The checkpoint is damaged.
 */
PBNN_API pbnn_status pbnn_census_new(size_t cells, const uint32_t *rules, size_t rule_count,
                                     const pbnn_options *options, pbnn_census **census,
                                     pbnn_error *err);

/**
 * Join the saved shards of a census, or read back one whole saved census. Its job has stopped.
 *
 * @retval PBNN_EINVAL A shard is missing, or they are of another task.
 * @retval PBNN_ESTATE A shard is unfinished.
 */
PBNN_API pbnn_status pbnn_census_merge(const pbnn_shards *shards, pbnn_census **census,
                                       pbnn_error *err);

/** Free a census and its job. */
PBNN_API void pbnn_census_free(pbnn_census *census);

/** The job of a census. One evaluation is one class. */
PBNN_API pbnn_job *pbnn_census_job(pbnn_census *census);

/** The number of cells. */
PBNN_API size_t pbnn_census_cells(const pbnn_census *census);

/** The classes of equivalent permutations visited. */
PBNN_API uint64_t pbnn_census_classes(const pbnn_census *census);

/** How many of them have a GBPO. */
PBNN_API uint64_t pbnn_census_count(const pbnn_census *census);

/** The number of different periods found. */
PBNN_API size_t pbnn_census_period_count(const pbnn_census *census);

/** Read pbnn_census_period_count() periods, shortest first, and the GBPOs of each. */
PBNN_API void pbnn_census_periods(const pbnn_census *census, uint64_t *periods, uint64_t *counts);

/**
 * The longest period found, or 0 if there is none.
 *
 * @param[out] perm NULL, or room for the least identifier that has this period.
 */
PBNN_API uint64_t pbnn_census_longest(const pbnn_census *census, uint32_t *perm);

/**
 * With the `list` option, take GBPOs that have been found and not yet taken, in order of
 * identifier. They are kept until they are taken, and are not saved with the job.
 *
 * @param[out] perms   Room for @p capacity rows of pbnn_census_cells() entries.
 * @param[out] periods Room for @p capacity periods.
 * @return How many were taken: 0 when none is waiting.
 */
PBNN_API size_t pbnn_census_take(pbnn_census *census, size_t capacity, uint32_t *perms,
                                 uint64_t *periods);

PBNN_END_DECLS

#endif
