/*
 * What a task supplies to get checkpoints, shards and merging. It puts JOB_FILE_OPTIONS in its
 * table, does only the work of shard pbnn_job_shard() of pbnn_job_shard_count(), and ends its
 * constructor with pbnni_job_attach().
 */
#ifndef BASE_JOB_FILE_H
#define BASE_JOB_FILE_H

#include "base/option_table.h"
#include "base/records.h"

#include <pbnn/extend.h>
#include <pbnn/shards.h>

/* clang-format off */
#define JOB_FILE_OPTIONS \
    TEXT_OPTION(shard, "1/1", "I/M", "do only part I of M, to be merged with the others"), \
    TEXT_OPTION(checkpoint, "", "FILE", "resume from this file if it exists, and keep it up to date"), \
    REAL_OPTION(checkpoint_interval, 60, 0, 1e9, "seconds between checkpoints")
/* clang-format on */

/*
 * `state` is the one given to pbnn_job_new(). Hooks run between slices only. A checksum and the
 * settings have been checked before `load` and `merge`, which must still survive any content.
 */
struct job_hooks {
    /* What the job is about, beyond its options: the network, say. NULL if memory is short. */
    json_t *(*subject)(const void *state);
    /* An object, whose keys join the file's own (see job_file.c). NULL if memory is short. */
    json_t *(*save)(const void *state);
    /* Restores a new job from a file. The job then runs on, even if it was done. */
    pbnn_status (*load)(void *state, const json_t *saved, pbnn_error *err);
    /* Adds the results of one other shard. */
    pbnn_status (*merge)(void *state, const json_t *saved, pbnn_error *err);
    /* Optional. Follows the last `merge`. If every shard was done, the job then runs on. */
    void (*merged)(void *state);
    /* Whether unfinished shards add up to a result. */
    bool merges_unfinished;
    /* Optional. Writes records, which `load` and `merge` get from pbnni_records_read(). */
    void (*list)(const void *state, struct records *records);
};

/*
 * Records the settings, and resumes from the `checkpoint` option's file if it exists. Options that
 * never change a result (threads, simd, memory...) are listed in job_file.c; all others must match.
 */
pbnn_status pbnni_job_attach(pbnn_job *job, const struct job_hooks *hooks,
                             const pbnn_options *options, pbnn_error *err);

/*
 * For a task's `_merge` constructor. First this: it checks that the shards are all there, finished
 * and of the table's task, and gives the options and the (borrowed) subject of one of them.
 */
pbnn_status pbnni_shards_open(const pbnn_shards *shards, const struct option_table *table,
                              pbnn_options **options, const json_t **subject, pbnn_error *err);

/* Then, on a new job made from those two: loads that shard, and merges the others. */
pbnn_status pbnni_shards_join(const pbnn_shards *shards, pbnn_job *job, pbnn_error *err);

/* For `merged`, in a task whose shards' evaluations do not simply add up. */
void pbnni_job_recount(pbnn_job *job, uint64_t evaluations);

/* Reads an integer of 0 to `most`. False if `value` is NULL or anything else. */
bool pbnni_json_count(const json_t *value, uint64_t most, uint64_t *count);

#endif
