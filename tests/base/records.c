/* Records, through saved searches. jansson's own reading of the whole file is the reference. */
#include "base/checksum.h"
#include "pbnn/search/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static char *saved_text(pbnn_search *search)
{
    char *text;
    OK(pbnn_job_to_json(pbnn_search_job(search), &text, test_err));
    return text;
}

static json_t *saved_tree(pbnn_search *search)
{
    char *text = saved_text(search);
    json_t *tree = json_loads(text, 0, NULL);
    ck_assert_ptr_nonnull(tree);
    pbnn_free(text);
    return tree;
}

static pbnn_status load(const char *text, size_t size, pbnn_search **search)
{
    pbnn_shards *shards;
    pbnn_status status = pbnn_shards_new(&shards, test_err);
    if (status != PBNN_OK)
        return status;
    status = pbnn_shards_add_json(shards, text, size, "saved", test_err);
    if (status == PBNN_OK)
        status = pbnn_search_merge(shards, search, test_err);
    pbnn_shards_free(shards);
    return status;
}

/* Gives the tree the checksum of its content, and loads it. */
static pbnn_status load_tree(json_t *tree, size_t layout, pbnn_search **search)
{
    json_object_del(tree, "checksum");
    json_object_set_new(tree, "checksum", json_sprintf("%" PRIu64, pbnni_checksum(tree)));
    char *text = json_dumps(tree, layout);
    pbnn_status status = load(text, strlen(text), search);
    free(text);
    return status;
}

static const size_t layouts[] = {JSON_COMPACT, JSON_SORT_KEYS, JSON_INDENT(8) | JSON_SORT_KEYS};

LOOP_TEST(a_long_list_opens_in_any_layout_with_the_checksum_of_its_tree, 3)
{
    pbnn_search *search = search_run(11, ALL_CNS, "evaluations=20000"), *again;
    ck_assert_uint_gt(pbnn_search_count(search), 1000);
    json_t *tree = saved_tree(search);
    json_t *written = json_incref(json_object_get(tree, "checksum"));
    ck_assert_uint_eq(json_array_size(json_object_get(tree, "gbpos")), pbnn_search_count(search));
    OK(load_tree(tree, layouts[_i], &again));
    ck_assert(json_equal(written, json_object_get(tree, "checksum")));
    require_same_search(search, again);
    json_decref(written);
    json_decref(tree);
    pbnn_search_free(search);
}

TEST(any_changed_byte_or_cut_of_a_list_is_noticed)
{
    pbnn_search *search = search_run(7, RULE_CN1, "goal=transient evaluations=300"), *again;
    ck_assert_uint_gt(pbnn_search_count(search), 1);
    char *text = saved_text(search);
    size_t size = strlen(text);
    for (size_t i = 0; i < size - 1; i++) {
        FAILS(load(text, i, &again), PBNN_EFORMAT, "saved: ");
        text[i] ^= 1;
        FAILS(load(text, size, &again), PBNN_EFORMAT, "saved: ");
        text[i] ^= 1;
    }
    OK(load(text, size, &again));
    require_same_search(search, again);
    pbnn_free(text);
    pbnn_search_free(search);
}

TEST(a_record_that_is_no_gbpo_is_refused)
{
    pbnn_search *search = search_run(7, RULE_CN1, "evaluations=500"), *again;
    json_t *tree = saved_tree(search);
    json_array_append_new(json_object_get(tree, "gbpos"), json_string("],\\\"[{"));
    FAILS(load_tree(tree, 0, &again), PBNN_EFORMAT, "\"gbpos\" is missing or damaged");
    json_object_del(tree, "gbpos");
    FAILS(load_tree(tree, 0, &again), PBNN_EFORMAT, "\"gbpos\" is missing or damaged");
    json_decref(tree);
    pbnn_search_free(search);
}

static pbnn_status save_and_load(void *search)
{
    char *text;
    pbnn_search *again = NULL;
    pbnn_status status = pbnn_job_to_json(pbnn_search_job(search), &text, test_err);
    if (status != PBNN_OK)
        return status;
    status = load(text, strlen(text), &again);
    REQUIRE(!again || pbnn_search_count(again) == pbnn_search_count(search), "GBPOs are lost");
    pbnn_search_free(again);
    pbnn_free(text);
    return status;
}

TEST(saving_and_loading_a_list_survive_every_failure)
{
    pbnn_search *search = search_run(7, RULE_CN1, "evaluations=300");
    test_every_failure(save_and_load, search);
    pbnn_search_free(search);
}
