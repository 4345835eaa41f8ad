/**
 * @file
 * Saved jobs: checkpoints, shards and merging.
 *
 * Search, census and exact analysis take three options:
 * - `checkpoint` names a file. The job resumes from it if it exists, and replaces it atomically
 *   every `checkpoint_interval` seconds and when it stops. A damaged file, or one from other
 *   settings, makes the constructor fail and is left untouched. The threads, the instruction set
 *   and the budgets may change; the budgets count from the start of the first run.
 * - `shard`, written "I/M", limits the job to part I of M. Save each part with pbnn_job_save(),
 *   collect them in a ::pbnn_shards, and pass that to pbnn_search_merge() or its like.
 */
#ifndef PBNN_SHARDS_H
#define PBNN_SHARDS_H

#include <pbnn/job.h>

PBNN_BEGIN_DECLS

/** Saved jobs, collected for merging. */
typedef struct pbnn_shards pbnn_shards;

/**
 * Write a job's settings and its results so far, replacing @p path atomically.
 *
 * The file is a checkpoint and a shard alike.
 *
 * @retval PBNN_ESTATE The job is of a kind that cannot be saved, or has failed.
 */
PBNN_API pbnn_status pbnn_job_save(const pbnn_job *job, const char *path, pbnn_error *err);

/** Like pbnn_job_save(), to a text. */
PBNN_API pbnn_status pbnn_job_to_json(const pbnn_job *job, char **text, pbnn_error *err);

/** The number of a job's shard, from 1. */
PBNN_API uint32_t pbnn_job_shard(const pbnn_job *job);

/** The number of shards that the job is one of: 1 if it is whole, or has been merged. */
PBNN_API uint32_t pbnn_job_shard_count(const pbnn_job *job);

/**
 * Make a stopped shard into the whole job, by adding all the other shards to it.
 *
 * Run the job afterwards: an analysis has work left. Shards of a search or census may be
 * unfinished, and then the stop reason says so.
 *
 * @retval PBNN_EINVAL A shard is missing, repeated, or from other settings.
 * @retval PBNN_ESTATE The job is running, or needs its shards to be finished.
 */
PBNN_API pbnn_status pbnn_job_merge(pbnn_job *job, const pbnn_shards *others, pbnn_error *err);

/** Make an empty collection. */
PBNN_API pbnn_status pbnn_shards_new(pbnn_shards **shards, pbnn_error *err);

/** Free a collection. */
PBNN_API void pbnn_shards_free(pbnn_shards *shards);

/**
 * Add a file that pbnn_job_save() wrote.
 *
 * @retval PBNN_EFORMAT It is not such a file, or is damaged.
 * @retval PBNN_EINVAL  It repeats a shard, or is from other settings than those before it.
 */
PBNN_API pbnn_status pbnn_shards_add_file(pbnn_shards *shards, const char *path, pbnn_error *err);

/** Like pbnn_shards_add_file(), from @p size bytes of text. Messages call it @p name. */
PBNN_API pbnn_status pbnn_shards_add_json(pbnn_shards *shards, const char *text, size_t size,
                                          const char *name, pbnn_error *err);

/** What the shards are of: "search", "census" or "analysis"; "" while there are none. */
PBNN_API const char *pbnn_shards_task(const pbnn_shards *shards);

PBNN_END_DECLS

#endif
