/* The inside of a job, for lib/base alone. Others use pbnn/extend.h. */
#ifndef BASE_JOB_H
#define BASE_JOB_H

#include "base/job_file.h"
#include "base/simd.h"
#include "base/team.h"

#include <stdatomic.h>

enum { MOST_SHARDS = 65536 };

struct shard {
    uint32_t number, count;
};

/* What pbnni_job_attach() adds to a job. */
struct job_file {
    const struct job_hooks *hooks;
    json_t *identity; /* the task, its subject and its settings */
    uint64_t budget;  /* the evaluation limit as it was given */
    bool merged;
    char *checkpoint; /* a path, or NULL */
    double interval;
    double due; /* when the next checkpoint is, in the job's seconds */
};

struct pbnn_job {
    pbnn_job_step step;
    void *state;
    struct team team;
    enum simd simd;
    uint64_t evaluations, evaluation_limit;
    double seconds, time_limit;
    double slice_end; /* on the monotonic clock */
    double progress;
    int32_t stop_reason;
    atomic_bool cancelled;
    struct shard shard;
    struct job_file file;
};

/* The keys that every saved job has. Both values are borrowed. */
struct saved_job {
    json_t *root;
    const char *task;
    struct shard shard;
    uint64_t budget, evaluations;
    double seconds;
    int32_t stop_reason;
    bool merged;
};

/* job_file.c */

pbnn_status pbnni_shard_parse(const char *text, struct shard *shard, pbnn_error *err);

/* Such an option is never saved, and may differ between a job's runs and between its shards. */
bool pbnni_is_incidental(const char *name);

/* Checks a saved job, checksum included. The caller releases `saved->root`. */
pbnn_status pbnni_saved_parse(struct span content, struct saved_job *saved, pbnn_error *err);
pbnn_status pbnni_saved_read(const char *path, struct saved_job *saved, pbnn_error *err);

/* Fails, naming a difference, unless both have the same task, subject and settings. */
pbnn_status pbnni_saved_match(const json_t *found, json_t *wanted, pbnn_error *err);

/* Gives a new job the state and the counters of a file that matches it. */
pbnn_status pbnni_job_restore(pbnn_job *job, const struct saved_job *saved, pbnn_error *err);

#endif
