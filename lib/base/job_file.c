/* One job in one file: saving, checking and resuming. */
#include "base/job.h"

#include "base/capacity.h"
#include "base/checksum.h"
#include "base/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FORMAT "pbnn-job"
#define MICROSECONDS 1e6

/* A fuzzer would never get past the checksum. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define CHECKS_SUMS false
#else
#define CHECKS_SUMS true
#endif

enum { FORMAT_VERSION = 1, NUMBER_SIZE = 24, VALUE_SIZE = 96 };

static const char *const incidental_options[] = {
    "threads",     "simd",       "memory",
    "list",        "top",        "time",
    "shard",       "checkpoint", "checkpoint_interval",
    "evaluations",
};

static struct span span_of(const char *text)
{
    return (struct span){text, strlen(text)};
}

pbnn_status pbnni_shard_parse(const char *text, struct shard *shard, pbnn_error *err)
{
    const char *slash = strchr(text, '/');
    uint64_t number, count;
    if (!slash ||
        !pbnni_span_integer(pbnni_span_trim((struct span){text, (size_t)(slash - text)}),
                            &number) ||
        !pbnni_span_integer(pbnni_span_trim(span_of(slash + 1)), &count))
        return pbnni_fail(err, PBNN_EINVAL, "shard is \"%.80s\", but it must read I/M, as in 2/8",
                          text);
    if (number < 1 || number > count || count > MOST_SHARDS)
        return pbnni_fail(err, PBNN_ERANGE,
                          "shard is %.80s, but shards count from 1 to M, and M is at most %d", text,
                          MOST_SHARDS);
    *shard = (struct shard){(uint32_t)number, (uint32_t)count};
    return PBNN_OK;
}

uint32_t pbnn_job_shard(const pbnn_job *job)
{
    return job->shard.number;
}

uint32_t pbnn_job_shard_count(const pbnn_job *job)
{
    return job->shard.count;
}

bool pbnni_json_count(const json_t *value, uint64_t most, uint64_t *count)
{
    json_int_t number = json_integer_value(value);
    if (!json_is_integer(value) || number < 0 || (uint64_t)number > most)
        return false;
    *count = (uint64_t)number;
    return true;
}

/* As a string, because jansson's integers end at 2^63 - 1. */
static json_t *decimal(uint64_t number)
{
    char text[NUMBER_SIZE];
    snprintf(text, sizeof text, "%" PRIu64, number);
    return json_string(text);
}

static bool read_decimal(const json_t *value, uint64_t *number)
{
    return json_is_string(value) && pbnni_span_integer(span_of(json_string_value(value)), number);
}

bool pbnni_is_incidental(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(incidental_options); i++)
        if (!strcmp(name, incidental_options[i]))
            return true;
    return false;
}

/* Values are spelt one way, however they were typed. */
static json_t *setting_of(const pbnn_options *options, size_t index)
{
    const char *name = pbnn_options_name(options, index);
    switch (pbnn_options_kind(options, index)) {
    case PBNN_OPTION_INT:
        return decimal(pbnn_options_int(options, name));
    case PBNN_OPTION_BOOL:
        return json_string(pbnn_options_int(options, name) ? "true" : "false");
    default:
        return json_string(pbnn_options_text(options, name));
    }
}

static json_t *settings_of(const pbnn_options *options)
{
    json_t *settings = json_object();
    for (size_t i = 0; settings && i < pbnn_options_count(options); i++) {
        const char *name = pbnn_options_name(options, i);
        if (!pbnni_is_incidental(name) && *pbnn_options_text(options, name) &&
            json_object_set_new(settings, name, setting_of(options, i)) != 0) {
            json_decref(settings);
            return NULL;
        }
    }
    return settings;
}

static json_t *heading_of(const pbnn_job *job)
{
    char shard[NUMBER_SIZE];
    snprintf(shard, sizeof shard, "%" PRIu32 "/%" PRIu32, job->shard.number, job->shard.count);
    json_t *root = json_pack("{sssi}", "format", FORMAT, "version", FORMAT_VERSION);
    if (json_object_update(root, job->file.identity) != 0 ||
        json_object_set_new(root, "shard", json_string(shard)) != 0 ||
        json_object_set_new(root, "merged", json_boolean(job->file.merged)) != 0 ||
        json_object_set_new(root, "budget", decimal(job->file.budget)) != 0 ||
        json_object_set_new(root, "spent", decimal(job->evaluations)) != 0 ||
        json_object_set_new(root, "microseconds",
                            json_integer((json_int_t)(job->seconds * MICROSECONDS))) != 0 ||
        json_object_set_new(root, "stop", json_string(pbnn_stop_reason_text(job->stop_reason))) !=
            0) {
        json_decref(root);
        return NULL;
    }
    return root;
}

/* `records_sum` is NULL in a file with no records. */
static uint64_t checksum_of(json_t *root, const uint64_t *records_sum)
{
    uint64_t sum = pbnni_sum_members(root);
    if (records_sum)
        sum = pbnni_sum_member(sum, RECORDS_KEY, pbnni_sum_seal(*records_sum));
    return pbnni_sum_seal(sum);
}

static json_t *document_of(const pbnn_job *job, const uint64_t *records_sum)
{
    json_t *root = heading_of(job), *state = job->file.hooks->save(job->state);
    if (json_object_update(root, state) != 0 ||
        json_object_set_new(root, "checksum", decimal(checksum_of(root, records_sum))) != 0) {
        json_decref(root);
        root = NULL;
    }
    json_decref(state);
    return root;
}

pbnn_status pbnn_job_to_json(const pbnn_job *job, char **text, pbnn_error *err)
{
    if (!job->file.hooks)
        return pbnni_fail(err, PBNN_ESTATE, "this kind of job cannot be saved");
    if (job->stop_reason == PBNN_STOP_FAILED)
        return pbnni_fail(err, PBNN_ESTATE, "a job that has failed cannot be saved");
    if (!job->file.hooks->list)
        return pbnni_json_dump(document_of(job, NULL), text, err);
    struct records records = NO_RECORDS;
    job->file.hooks->list(job->state, &records);
    return pbnni_records_dump(document_of(job, &records.sum), &records, text, err);
}

pbnn_status pbnn_job_save(const pbnn_job *job, const char *path, pbnn_error *err)
{
    char *text;
    TRY(pbnn_job_to_json(job, &text, err));
    pbnn_status status = pbnni_file_write(path, text, strlen(text), err);
    free(text);
    return status;
}

static pbnn_status add_record(void *sum, json_t *record, pbnn_error *err)
{
    (void)err;
    *(uint64_t *)sum = pbnni_sum_item(*(uint64_t *)sum, pbnni_checksum(record));
    return PBNN_OK;
}

static pbnn_status check_content(json_t *root, pbnn_error *err)
{
    uint64_t sum, records_sum = NO_RECORDS.sum;
    json_t *records = json_object_get(root, RECORDS_KEY);
    if (records)
        TRY(pbnni_records_read(root, add_record, &records_sum, err));
    json_t *rest = json_object();
    if (json_object_update(rest, root) != 0) {
        json_decref(rest);
        return pbnni_no_memory(err);
    }
    json_object_del(rest, RECORDS_KEY);
    json_object_del(rest, "checksum");
    bool matches = read_decimal(json_object_get(root, "checksum"), &sum) &&
                   (!CHECKS_SUMS || checksum_of(rest, records ? &records_sum : NULL) == sum);
    json_decref(rest);
    if (!matches)
        return pbnni_fail(err, PBNN_EFORMAT, "the file is damaged: its checksum does not match");
    return PBNN_OK;
}

static bool read_stop_reason(const json_t *value, int32_t *reason)
{
    for (*reason = 0; json_is_string(value) && *reason < PBNN_STOP_FAILED; ++*reason)
        if (!strcmp(json_string_value(value), pbnn_stop_reason_text(*reason)))
            return true;
    return false;
}

static pbnn_status read_heading(json_t *root, struct saved_job *saved, pbnn_error *err)
{
    uint64_t microseconds;
    TRY(check_content(root, err));
    const char *shard = json_string_value(json_object_get(root, "shard"));
    saved->task = json_string_value(json_object_get(root, "task"));
    saved->merged = json_is_true(json_object_get(root, "merged"));
    if (!saved->task || !shard || pbnni_shard_parse(shard, &saved->shard, NULL) != PBNN_OK ||
        !json_is_object(json_object_get(root, "settings")) || !json_object_get(root, "subject") ||
        !read_decimal(json_object_get(root, "budget"), &saved->budget) ||
        !read_decimal(json_object_get(root, "spent"), &saved->evaluations) ||
        !pbnni_json_count(json_object_get(root, "microseconds"), INT64_MAX, &microseconds) ||
        !read_stop_reason(json_object_get(root, "stop"), &saved->stop_reason))
        return pbnni_fail(err, PBNN_EFORMAT, "the file's description of its job is damaged");
    saved->seconds = (double)microseconds / MICROSECONDS;
    saved->root = root;
    return PBNN_OK;
}

pbnn_status pbnni_saved_parse(struct span content, struct saved_job *saved, pbnn_error *err)
{
    json_t *root;
    TRY(pbnni_records_parse(content, FORMAT, FORMAT_VERSION, &root, err));
    pbnn_status status = read_heading(root, saved, err);
    if (status != PBNN_OK)
        json_decref(root);
    return status;
}

pbnn_status pbnni_saved_read(const char *path, struct saved_job *saved, pbnn_error *err)
{
    char *data;
    size_t size;
    /* The text is held twice while it is read. */
    size_t limit = (size_t)MIN(pbnni_memory_capacity(), SIZE_MAX) / 2;
    TRY(pbnni_file_read(path, limit, &data, &size, err));
    pbnn_status status = pbnni_saved_parse((struct span){data, size}, saved, err);
    free(data);
    if (status != PBNN_OK)
        pbnni_blame(err, status, path);
    return status;
}

static const char *shown(const json_t *value, char text[VALUE_SIZE])
{
    if (!value || json_is_string(value))
        return value ? json_string_value(value) : "not set";
    size_t length = json_dumpb(value, text, VALUE_SIZE - 1, JSON_ENCODE_ANY | JSON_COMPACT);
    if (length == 0 || length >= VALUE_SIZE)
        return "another";
    text[length] = '\0';
    return text;
}

/* The first key of `object` under which `other` has something else, or NULL. */
static const char *differing_key(json_t *object, const json_t *other)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (!json_equal(value, json_object_get(other, key)))
            return key;
    return NULL;
}

static pbnn_status match_value(const char *key, json_t *found, json_t *wanted, pbnn_error *err)
{
    if (json_equal(found, wanted))
        return PBNN_OK;
    const char *inner = differing_key(wanted, found);
    inner = inner ? inner : differing_key(found, wanted);
    if (inner) {
        key = inner;
        found = json_object_get(found, key);
        wanted = json_object_get(wanted, key);
    }
    char here[VALUE_SIZE], there[VALUE_SIZE];
    return pbnni_fail(err, PBNN_EINVAL, "it is from other settings: its %.80s is %.96s, not %.96s",
                      key, shown(found, there), shown(wanted, here));
}

pbnn_status pbnni_saved_match(const json_t *found, json_t *wanted, pbnn_error *err)
{
    static const char *const keys[] = {"task", "subject", "settings"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        TRY(match_value(keys[i], json_object_get(found, keys[i]), json_object_get(wanted, keys[i]),
                        err));
    return PBNN_OK;
}

pbnn_status pbnni_job_restore(pbnn_job *job, const struct saved_job *saved, pbnn_error *err)
{
    job->evaluations = saved->evaluations;
    job->seconds = saved->seconds;
    return job->file.hooks->load(job->state, saved->root, err);
}

static pbnn_status resume_from(pbnn_job *job, const struct saved_job *saved, pbnn_error *err)
{
    TRY(pbnni_saved_match(saved->root, job->file.identity, err));
    if (saved->merged)
        return pbnni_fail(err, PBNN_EINVAL, "it is a merged result; resume its shards instead");
    if (saved->shard.number != job->shard.number || saved->shard.count != job->shard.count)
        return pbnni_fail(err, PBNN_EINVAL,
                          "it is from other settings: its shard is %" PRIu32 "/%" PRIu32
                          ", not %" PRIu32 "/%" PRIu32,
                          saved->shard.number, saved->shard.count, job->shard.number,
                          job->shard.count);
    if (saved->evaluations > job->evaluation_limit)
        return pbnni_fail(err, PBNN_EINVAL,
                          "it is from other settings: it has spent %" PRIu64
                          " evaluations, more than the budget of %" PRIu64,
                          saved->evaluations, job->evaluation_limit);
    return pbnni_job_restore(job, saved, err);
}

static pbnn_status resume(pbnn_job *job, const char *path, pbnn_error *err)
{
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return PBNN_OK;
    struct saved_job saved;
    TRY(pbnni_saved_read(path, &saved, err));
    pbnn_status status = resume_from(job, &saved, err);
    json_decref(saved.root);
    return pbnni_blame(err, status, path);
}

pbnn_status pbnni_job_attach(pbnn_job *job, const struct job_hooks *hooks,
                             const pbnn_options *options, pbnn_error *err)
{
    struct job_file *file = &job->file;
    file->hooks = hooks;
    file->budget = job->evaluation_limit;
    file->identity = json_pack("{ss}", "task", pbnn_options_task(options));
    if (json_object_set_new(file->identity, "subject", hooks->subject(job->state)) != 0 ||
        json_object_set_new(file->identity, "settings", settings_of(options)) != 0)
        return pbnni_no_memory(err);
    const char *path = pbnn_options_text(options, "checkpoint");
    if (!pbnn_options_is_set(options, "checkpoint"))
        return PBNN_OK;
    if (!*path)
        return pbnni_fail(err, PBNN_EINVAL, "the name of the checkpoint file is empty");
    file->interval = pbnn_options_real(options, "checkpoint_interval");
    file->checkpoint = pbnni_clone_text(path, strlen(path));
    if (!file->checkpoint)
        return pbnni_no_memory(err);
    pbnn_status status = resume(job, path, err);
    return pbnni_blame(err, status, "cannot resume");
}
