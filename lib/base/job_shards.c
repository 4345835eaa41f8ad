/* Collecting saved shards, and merging them into one job. */
#include "base/job.h"

#include <inttypes.h>
#include <string.h>

struct part {
    struct saved_job saved;
    char *name;
};

struct pbnn_shards {
    struct part *parts;
    size_t count, capacity;
    uint64_t present[MOST_SHARDS / 64]; /* bit I - 1 for shard I */
};

pbnn_status pbnn_shards_new(pbnn_shards **shards, pbnn_error *err)
{
    pbnn_shards *made = pbnni_array(1, sizeof *made);
    if (!made)
        return pbnni_no_memory(err);
    *shards = made;
    return PBNN_OK;
}

void pbnn_shards_free(pbnn_shards *shards)
{
    if (!shards)
        return;
    for (size_t i = 0; i < shards->count; i++) {
        json_decref(shards->parts[i].saved.root);
        free(shards->parts[i].name);
    }
    free(shards->parts);
    free(shards);
}

const char *pbnn_shards_task(const pbnn_shards *shards)
{
    return shards->count ? shards->parts[0].saved.task : "";
}

static pbnn_status check_sibling(const struct saved_job *saved, json_t *identity, uint32_t count,
                                 uint64_t budget, pbnn_error *err)
{
    TRY(pbnni_saved_match(saved->root, identity, err));
    if (saved->shard.count != count)
        return pbnni_fail(err, PBNN_EINVAL,
                          "it is from other settings: it is one of %" PRIu32
                          " shards, not of %" PRIu32,
                          saved->shard.count, count);
    if (saved->budget != budget)
        return pbnni_fail(err, PBNN_EINVAL,
                          "it is from other settings: its budget of evaluations differs");
    return PBNN_OK;
}

static pbnn_status repeated(struct shard shard, pbnn_error *err)
{
    return pbnni_fail(err, PBNN_EINVAL, "shard %" PRIu32 "/%" PRIu32 " is repeated", shard.number,
                      shard.count);
}

static pbnn_status admit(pbnn_shards *shards, const struct saved_job *saved, const char *name,
                         pbnn_error *err)
{
    if (shards->count) {
        const struct saved_job *first = &shards->parts[0].saved;
        TRY(check_sibling(saved, first->root, first->shard.count, first->budget, err));
    }
    if (pbnni_bit(shards->present, saved->shard.number - 1))
        return repeated(saved->shard, err);
    char *copy = pbnni_clone_text(name, strlen(name));
    if (!copy || !RESERVE(shards->parts, shards->capacity, shards->count + 1)) {
        free(copy);
        return pbnni_no_memory(err);
    }
    shards->parts[shards->count++] = (struct part){*saved, copy};
    pbnni_set_bit(shards->present, saved->shard.number - 1);
    return PBNN_OK;
}

/* Takes over the root of `saved`. */
static pbnn_status add(pbnn_shards *shards, const struct saved_job *saved, const char *name,
                       pbnn_error *err)
{
    pbnn_status status = admit(shards, saved, name, err);
    if (status == PBNN_OK)
        return PBNN_OK;
    json_decref(saved->root);
    return pbnni_blame(err, status, name);
}

pbnn_status pbnn_shards_add_file(pbnn_shards *shards, const char *path, pbnn_error *err)
{
    struct saved_job saved;
    TRY(pbnni_saved_read(path, &saved, err));
    return add(shards, &saved, path, err);
}

pbnn_status pbnn_shards_add_json(pbnn_shards *shards, const char *text, size_t size,
                                 const char *name, pbnn_error *err)
{
    struct saved_job saved;
    pbnn_status status = pbnni_saved_parse((struct span){text, size}, &saved, err);
    return status == PBNN_OK ? add(shards, &saved, name, err) : pbnni_blame(err, status, name);
}

/* All shards but `own` must be in the collection. */
static pbnn_status check_present(const pbnn_shards *shards, struct shard own, pbnn_error *err)
{
    uint32_t first = 0, missing = 0;
    for (uint32_t number = own.count; number >= 1; number--)
        if (number != own.number && !pbnni_bit(shards->present, number - 1)) {
            first = number;
            missing++;
        }
    if (missing > 1)
        return pbnni_fail(err, PBNN_EINVAL,
                          "shard %" PRIu32 "/%" PRIu32 " and %" PRIu32 " more are missing", first,
                          own.count, missing - 1);
    if (missing)
        return pbnni_fail(err, PBNN_EINVAL, "shard %" PRIu32 "/%" PRIu32 " is missing", first,
                          own.count);
    return PBNN_OK;
}

static pbnn_status unfinished(struct shard shard, pbnn_error *err)
{
    return pbnni_fail(err, PBNN_ESTATE,
                      "shard %" PRIu32 "/%" PRIu32 " is unfinished; resume it as a checkpoint",
                      shard.number, shard.count);
}

/* The whole stopped for whichever reason leaves the most undone. */
static int32_t graver(int32_t a, int32_t b)
{
    static const int32_t gravest_first[] = {PBNN_STOP_CANCELLED, PBNN_STOP_TIME,
                                            PBNN_STOP_EVALUATIONS, PBNN_STOP_TARGET};
    if (a == PBNN_RUNNING || b == PBNN_RUNNING)
        return PBNN_STOP_CANCELLED;
    for (size_t i = 0; i < COUNT_OF(gravest_first); i++)
        if (a == gravest_first[i] || b == gravest_first[i])
            return gravest_first[i];
    return a;
}

static pbnn_status merge_parts(pbnn_job *job, const struct part *parts, size_t count,
                               pbnn_error *err)
{
    const struct job_hooks *hooks = job->file.hooks;
    int32_t reason = job->stop_reason;
    if (!hooks->merges_unfinished && reason != PBNN_STOP_DONE)
        return unfinished(job->shard, err);
    for (const struct part *part = parts; part < parts + count; part++) {
        if (!hooks->merges_unfinished && part->saved.stop_reason != PBNN_STOP_DONE)
            return unfinished(part->saved.shard, err);
        reason = graver(reason, part->saved.stop_reason);
    }
    job->stop_reason = PBNN_STOP_FAILED;
    for (const struct part *part = parts; part < parts + count; part++) {
        pbnn_status status = hooks->merge(job->state, part->saved.root, err);
        if (status != PBNN_OK)
            return pbnni_blame(err, status, part->name);
        job->evaluations += part->saved.evaluations;
        job->seconds = MAX(job->seconds, part->saved.seconds);
    }
    job->shard = (struct shard){1, 1};
    job->file.merged = true;
    job->stop_reason = PBNN_RUNNING;
    if (hooks->merged)
        hooks->merged(job->state);
    if (reason != PBNN_STOP_DONE)
        pbnn_job_finish(job, reason);
    return PBNN_OK;
}

pbnn_status pbnn_job_merge(pbnn_job *job, const pbnn_shards *others, pbnn_error *err)
{
    if (!job->file.hooks || job->stop_reason == PBNN_RUNNING ||
        job->stop_reason == PBNN_STOP_FAILED)
        return pbnni_fail(err, PBNN_ESTATE, "only a shard that has stopped can be merged");
    if (others->count) {
        pbnn_status status = check_sibling(&others->parts[0].saved, job->file.identity,
                                           job->shard.count, job->file.budget, err);
        if (status != PBNN_OK)
            return pbnni_blame(err, status, others->parts[0].name);
    }
    if (pbnni_bit(others->present, job->shard.number - 1))
        return repeated(job->shard, err);
    TRY(check_present(others, job->shard, err));
    return others->count ? merge_parts(job, others->parts, others->count, err) : PBNN_OK;
}

void pbnni_job_recount(pbnn_job *job, uint64_t evaluations)
{
    job->evaluations = evaluations;
}

/* A budget may end a task that has one. Any other early stop leaves a hole in the result. */
static pbnn_status check_finished(const pbnn_shards *shards, bool has_budget, pbnn_error *err)
{
    for (const struct part *part = shards->parts; part < shards->parts + shards->count; part++) {
        int32_t reason = part->saved.stop_reason;
        bool broken_off = reason == PBNN_RUNNING || reason == PBNN_STOP_CANCELLED;
        if (has_budget ? broken_off && part->saved.shard.count > 1 : reason != PBNN_STOP_DONE)
            return pbnni_blame(err, unfinished(part->saved.shard, err), part->name);
    }
    return PBNN_OK;
}

static pbnn_status apply_settings(const json_t *root, pbnn_options *options, pbnn_error *err)
{
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(root, "settings"), name, value) {
        const char *text = json_string_value(value), *initial = pbnn_options_text(options, name);
        /* A file must not pick the reader's threads or memory, or name a checkpoint to write. */
        if (!text || !initial || pbnni_is_incidental(name))
            return pbnni_damaged(err, "settings");
        if (strcmp(text, initial) != 0)
            TRY(pbnn_options_set(options, name, text, err));
    }
    return pbnn_options_set(options, "shard", json_string_value(json_object_get(root, "shard")),
                            err);
}

pbnn_status pbnni_shards_open(const pbnn_shards *shards, const struct option_table *table,
                              pbnn_options **options, const json_t **subject, pbnn_error *err)
{
    if (!shards->count)
        return pbnni_fail(err, PBNN_EINVAL, "there are no shards to merge");
    const struct saved_job *first = &shards->parts[0].saved;
    if (strcmp(first->task, table->task) != 0)
        return pbnni_fail(err, PBNN_EINVAL, "these are %.80s shards, but %s shards are needed",
                          first->task, table->task);
    TRY(check_present(shards, first->shard, err));
    pbnn_options *made;
    TRY(pbnni_options_make(table, &made, err));
    pbnn_status status = check_finished(shards, pbnn_options_text(made, "evaluations"), err);
    if (status == PBNN_OK)
        status = apply_settings(first->root, made, err);
    if (status != PBNN_OK) {
        pbnn_options_free(made);
        return status;
    }
    *options = made;
    *subject = json_object_get(first->root, "subject");
    return PBNN_OK;
}

pbnn_status pbnni_shards_join(const pbnn_shards *shards, pbnn_job *job, pbnn_error *err)
{
    const struct saved_job *first = &shards->parts[0].saved;
    pbnn_status status = pbnni_job_restore(job, first, err);
    if (status != PBNN_OK)
        return pbnni_blame(err, status, shards->parts[0].name);
    job->file.budget = first->budget;
    job->file.merged = first->merged;
    job->evaluation_limit = first->budget;
    job->stop_reason =
        first->stop_reason == PBNN_RUNNING ? PBNN_STOP_CANCELLED : first->stop_reason;
    if (shards->count > 1)
        return merge_parts(job, shards->parts + 1, shards->count - 1, err);
    if (job->stop_reason == PBNN_STOP_DONE)
        job->stop_reason = PBNN_RUNNING;
    return PBNN_OK;
}
