/* Checkpoints and shards, through the census and the search. */
#include "base/checksum.h"
#include "base/file.h"
#include "base/memory.h"
#include "pbnn/search/support.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_BYTES = 1 << 20, SETTINGS_SIZE = 512 };

static char *read_text(const char *path)
{
    char *text;
    size_t size;
    OK(pbnni_file_read(path, MOST_BYTES, &text, &size, test_err));
    return text;
}

static const char *with_checkpoint(const char *settings, const char *name)
{
    static char text[SETTINGS_SIZE];
    snprintf(text, sizeof text, "%s checkpoint=%s", settings, test_path(name));
    return text;
}

TEST(a_checkpoint_from_other_settings_is_refused_and_kept)
{
    pbnn_search *search =
        search_run(11, RULE_CN1, "%s", with_checkpoint("evaluations=99", "other"));
    pbnn_search_free(search);
    pbnn_census *census;
    char *before = read_text(test_path("other"));
    FAILS(search_start(12, RULE_CN1, with_checkpoint("", "other"), &search), PBNN_EINVAL,
          "its n is 11, not 12");
    FAILS(search_start(11, RULE_CN2, with_checkpoint("", "other"), &search), PBNN_EINVAL, "rules");
    FAILS(search_start(11, RULE_CN1, with_checkpoint("seed=2", "other"), &search), PBNN_EINVAL,
          "its seed is 1, not 2");
    FAILS(search_start(11, RULE_CN1, with_checkpoint("period=4", "other"), &search), PBNN_EINVAL,
          "its period is not set");
    FAILS(search_start(11, RULE_CN1, with_checkpoint("shard=1/2", "other"), &search), PBNN_EINVAL,
          "its shard is 1/1");
    FAILS(search_start(11, RULE_CN1, with_checkpoint("evaluations=98", "other"), &search),
          PBNN_EINVAL, "more than the budget");
    FAILS(census_start(11, RULE_CN1, with_checkpoint("", "other"), &census), PBNN_EINVAL,
          "its task is search");
    char *after = read_text(test_path("other"));
    ck_assert_str_eq(before, after);
    OK(search_start(11, RULE_CN1, with_checkpoint("seed=01 threads=3", "other"), &search));
    ck_assert_uint_eq(pbnn_job_evaluations(pbnn_search_job(search)), 99);
    pbnn_search_free(search);
    free(before);
    free(after);
}

TEST(any_changed_byte_or_cut_is_noticed)
{
    pbnn_census *census = census_run(6, RULE_CN1, "threads=1");
    pbnn_shards *shards;
    char *text;
    OK(pbnn_job_to_json(pbnn_census_job(census), &text, test_err));
    OK(pbnn_shards_new(&shards, test_err));
    size_t size = strlen(text);
    for (size_t i = 0; i < size - 1; i++) {
        FAILS(pbnn_shards_add_json(shards, text, i, "cut", test_err), PBNN_EFORMAT, "cut: ");
        text[i] ^= 1;
        FAILS(pbnn_shards_add_json(shards, text, size, "changed", test_err), PBNN_EFORMAT,
              "changed");
        text[i] ^= 1;
    }
    OK(pbnn_shards_add_json(shards, text, size, "whole", test_err));
    ck_assert_str_eq(pbnn_shards_task(shards), "census");
    pbnn_shards_free(shards);
    pbnn_free(text);
    pbnn_census_free(census);
}

static const char *const reader_options[][2] = {
    {"checkpoint", "anywhere.json"}, {"threads", "1000"}, {"evaluations", "5"}};

LOOP_TEST(a_file_cannot_set_the_options_of_its_reader, 3)
{
    pbnn_search *search = search_run(6, RULE_CN1, "evaluations=9"), *merged;
    pbnn_shards *shards;
    OK(pbnn_job_save(pbnn_search_job(search), test_path("edited"), test_err));
    json_t *root = json_load_file(test_path("edited"), 0, NULL);
    json_object_set_new(json_object_get(root, "settings"), reader_options[_i][0],
                        json_string(reader_options[_i][1]));
    json_object_del(root, "checksum");
    json_object_set_new(root, "checksum", json_sprintf("%" PRIu64, pbnni_checksum(root)));
    ck_assert_int_eq(json_dump_file(root, test_path("edited"), 0), 0);
    OK(pbnn_shards_new(&shards, test_err));
    OK(pbnn_shards_add_file(shards, test_path("edited"), test_err));
    FAILS(pbnn_search_merge(shards, &merged, test_err), PBNN_EFORMAT, "\"settings\"");
    pbnn_shards_free(shards);
    json_decref(root);
    pbnn_search_free(search);
}

static pbnn_status add_census(pbnn_shards *shards, size_t cells, const char *settings)
{
    pbnn_census *census = census_run(cells, RULE_CN1, "%s", settings);
    pbnn_status status = add_shard(shards, pbnn_census_job(census));
    pbnn_census_free(census);
    return status;
}

TEST(missing_repeated_mismatched_and_unfinished_shards_are_refused)
{
    pbnn_shards *shards;
    pbnn_census *census;
    pbnn_search *search;
    OK(pbnn_shards_new(&shards, test_err));
    FAILS(pbnn_census_merge(shards, &census, test_err), PBNN_EINVAL, "no shards");
    OK(add_census(shards, 9, "shard=3/3"));
    FAILS(pbnn_census_merge(shards, &census, test_err), PBNN_EINVAL, "1/3 and 1 more are missing");
    FAILS(add_census(shards, 9, "shard=3/3"), PBNN_EINVAL, "3/3 is repeated");
    FAILS(add_census(shards, 8, "shard=1/3"), PBNN_EINVAL, "its n is 8, not 9");
    FAILS(add_census(shards, 9, "shard=1/4"), PBNN_EINVAL, "one of 4 shards, not of 3");
    OK(add_census(shards, 9, "shard=1/3"));
    FAILS(pbnn_census_merge(shards, &census, test_err), PBNN_EINVAL, "2/3 is missing");
    OK(add_census(shards, 9, "shard=2/3 time=0"));
    FAILS(pbnn_census_merge(shards, &census, test_err), PBNN_ESTATE, "2/3 is unfinished");
    FAILS(pbnn_search_merge(shards, &search, test_err), PBNN_EINVAL, "search shards are needed");
    pbnn_shards_free(shards);
}

TEST(a_shard_takes_in_the_others)
{
    pbnn_census *first, *whole = census_run(8, RULE_CN1, "threads=1");
    pbnn_shards *shards;
    OK(pbnn_shards_new(&shards, test_err));
    OK(census_start(8, RULE_CN1, "shard=1/2", &first));
    pbnn_job *job = pbnn_census_job(first);
    FAILS(pbnn_job_merge(job, shards, test_err), PBNN_ESTATE, "stopped");
    OK(pbnn_job_run(job, test_err));
    FAILS(pbnn_job_merge(job, shards, test_err), PBNN_EINVAL, "2/2 is missing");
    OK(add_census(shards, 8, "shard=2/2"));
    OK(pbnn_job_merge(job, shards, test_err));
    OK(pbnn_job_run(job, test_err));
    ck_assert_uint_eq(pbnn_job_shard_count(job), 1);
    OK(pbnn_job_save(job, test_path("merged"), test_err));
    require_same_census(whole, first);
    FAILS(census_start(8, RULE_CN1, with_checkpoint("", "merged"), &first), PBNN_EINVAL, "merged");
    pbnn_shards_free(shards);
    pbnn_census_free(whole);
}

TEST(a_shard_is_written_i_of_m)
{
    pbnn_census *census;
    FAILS(census_start(7, RULE_CN1, "shard=0/4", &census), PBNN_ERANGE, "count from 1");
    FAILS(census_start(7, RULE_CN1, "shard=5/4", &census), PBNN_ERANGE, "count from 1");
    FAILS(census_start(7, RULE_CN1, "shard=2", &census), PBNN_EINVAL, "I/M");
    FAILS(census_start(7, RULE_CN1, "shard=1/2/3", &census), PBNN_EINVAL, "I/M");
}

TEST(a_checkpoint_that_cannot_be_written_fails_the_first_slice)
{
    pbnn_census *census;
    OK(census_start(13, RULE_CN1, with_checkpoint("", "no/such/folder"), &census));
    FAILS(pbnn_job_advance(pbnn_census_job(census), test_err), PBNN_EIO, "no/such/folder");
    FAILS(pbnn_job_save(pbnn_census_job(census), test_path("failed"), test_err), PBNN_ESTATE,
          "failed");
    pbnn_census_free(census);
}

TEST(a_budget_can_be_lowered)
{
    pbnn_search *search;
    OK(search_start(12, RULE_CN1, "", &search));
    pbnn_job_limit(pbnn_search_job(search), 1000);
    OK(pbnn_job_run(pbnn_search_job(search), test_err));
    ck_assert_uint_eq(pbnn_job_evaluations(pbnn_search_job(search)), 1000);
    pbnn_search_free(search);
}
