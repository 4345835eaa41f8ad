#include "base/memory.h"
#include "pbnn/search/support.h"

static const struct {
    uint32_t cells, cn;
    uint64_t classes, gbpos, longest;
} known[] = {
    {5, 1, 28, 0, 0},        {5, 2, 28, 6, 4},
    {5, 5, 28, 10, 10},      {6, 4, 136, 8, 20},
    {6, 2, 136, 8, 6},       {6, 6, 136, 8, 20},
    {6, 5, 136, 14, 10},     {7, 0, 726, 0, 0},
    {7, 1, 726, 27, 42},     {7, 2, 726, 56, 14},
    {7, 3, 726, 28, 26},     {7, 5, 726, 62, 14},
    {7, 7, 726, 0, 0},       {9, 1, 40362, 1174, 80},
    {9, 5, 40362, 2954, 38}, {11, 1, 3628810, 80603, 150},
};

LOOP_TEST(counts_are_the_known_ones, COUNT_OF(known))
{
    uint32_t rule;
    OK(pbnn_cn_rule(known[_i].cn, &rule, test_err));
    pbnn_census *census = census_run(known[_i].cells, rule, "threads=1");
    ck_assert_int_eq(pbnn_job_stop_reason(pbnn_census_job(census)), PBNN_STOP_DONE);
    ck_assert_uint_eq(pbnn_census_classes(census), known[_i].classes);
    ck_assert_uint_eq(pbnn_census_count(census), known[_i].gbpos);
    ck_assert_uint_eq(pbnn_census_longest(census, NULL), known[_i].longest);
    pbnn_census_free(census);
}

static bool next_permutation(uint32_t *perm, size_t cells)
{
    size_t i = cells - 1, j = cells - 1;
    while (i > 0 && perm[i - 1] > perm[i])
        i--;
    if (i == 0)
        return false;
    while (perm[j] < perm[i - 1])
        j--;
    uint32_t kept = perm[i - 1];
    perm[i - 1] = perm[j];
    perm[j] = kept;
    for (j = cells - 1; i < j; i++, j--) {
        kept = perm[i];
        perm[i] = perm[j];
        perm[j] = kept;
    }
    return true;
}

static void require_plain_list(size_t cells, const uint32_t *rules, size_t rule_count)
{
    pbnn_options *options;
    pbnn_census *census;
    OK(test_options(pbnn_census_options_new, "list=true threads=2", &options));
    OK(pbnn_census_new(cells, rules, rule_count, options, &census, test_err));
    OK(pbnn_job_run(pbnn_census_job(census), test_err));
    uint32_t perm[] = {1, 2, 3, 4, 5, 6, 7, 8}, other[COUNT_OF(perm)];
    uint8_t cell_rules[COUNT_OF(perm)];
    uint64_t classes = 0, period;
    for (size_t i = 0; i < cells; i++)
        cell_rules[i] = (uint8_t)rules[i % rule_count];
    do {
        OK(pbnn_perm_canonical(cells, perm, other, NULL, test_err));
        if (rule_count == 1 && memcmp(perm, other, cells * sizeof *perm) != 0)
            continue;
        classes++;
        struct plain_result plain = plain_analyze((unsigned)cells, cell_rules, perm);
        REQUIRE(!plain.gbpo || (pbnn_census_take(census, 1, other, &period) == 1 &&
                                period == plain.orbits[0].period &&
                                !memcmp(perm, other, cells * sizeof *perm)),
                "rule %u, %zu cells: the list differs", rules[0], cells);
        free(plain.orbits);
    } while (next_permutation(perm, cells));
    REQUIRE(pbnn_census_take(census, 1, other, &period) == 0, "the list is too long");
    REQUIRE(pbnn_census_classes(census) == classes, "wrong number of classes");
    pbnn_census_free(census);
    pbnn_options_free(options);
}

TEST(the_list_is_that_of_the_plain_reference_for_every_rule)
{
    for (uint32_t rule = 0; rule < 256; rule++)
        for (size_t cells = 3; cells <= (pbnn_rule_cn(rule) < 0 ? 6 : 8); cells++)
            require_plain_list(cells, &rule, 1);
}

TEST(with_a_rule_for_each_cell_every_permutation_is_a_class)
{
    require_plain_list(7, (const uint32_t[]){43, 77, 113, 43, 43, 77, 43}, 7);
}

TEST(threads_and_instruction_sets_agree)
{
    pbnn_census *census = census_run(9, RULE_CN5, "threads=1");
    for (size_t i = 0; i < 3; i++)
        require_same_census(census,
                            census_run(9, RULE_CN5, "threads=%d simd=%s", i ? 7 : 2, test_simd(i)));
    pbnn_census_free(census);
}

TEST(shards_are_balanced_and_add_up)
{
    enum { SHARDS = 4 };
    pbnn_census *whole = census_run(10, RULE_CN1, "threads=1"), *merged;
    pbnn_shards *shards;
    OK(pbnn_shards_new(&shards, test_err));
    for (int i = SHARDS; i >= 1; i--) {
        pbnn_census *part = census_run(10, RULE_CN1, "shard=%d/%d", i, SHARDS);
        ck_assert_uint_lt(pbnn_census_classes(part), pbnn_census_classes(whole) / SHARDS * 11 / 10);
        OK(add_shard(shards, pbnn_census_job(part)));
        pbnn_census_free(part);
    }
    OK(pbnn_census_merge(shards, &merged, test_err));
    ck_assert_int_eq(pbnn_job_stop_reason(pbnn_census_job(merged)), PBNN_STOP_DONE);
    require_same_census(whole, merged);
    pbnn_shards_free(shards);
    pbnn_census_free(whole);
}

TEST(a_census_resumed_again_and_again_ends_the_same)
{
    pbnn_census *whole = census_run(9, RULE_CN1, "threads=1"), *resumed = NULL;
    int runs = 0;
    do {
        double spent = resumed ? pbnn_job_seconds(pbnn_census_job(resumed)) : 0;
        pbnn_census_free(resumed);
        resumed = census_run(9, RULE_CN1, "time=%de-6 checkpoint=%s", (int)(spent * 1e6) + 500,
                             test_path("census-resumed"));
        runs++;
    } while (pbnn_job_stop_reason(pbnn_census_job(resumed)) == PBNN_STOP_TIME);
    ck_assert_int_gt(runs, 1);
    require_same_census(whole, resumed);
    pbnn_census_free(whole);
}

TEST(bad_requests_are_refused)
{
    pbnn_census *census;
    FAILS(census_start(2, RULE_CN1, "", &census), PBNN_ERANGE, "3 to 20 cells");
    FAILS(census_start(21, RULE_CN1, "", &census), PBNN_ELIMIT, "3 to 20 cells");
    FAILS(census_start(7, ALL_CNS, "", &census), PBNN_EINVAL, "one rule");
    FAILS(census_start(7, 300, "", &census), PBNN_ERANGE, "rule 300");
    FAILS(pbnn_census_new(7, (const uint32_t[]){43, 77}, 2, NULL, &census, test_err), PBNN_EINVAL,
          "2 rules for 7 cells");
}

static pbnn_status list_save_and_merge(void *context)
{
    pbnn_census *census = NULL, *merged = NULL;
    pbnn_shards *shards = NULL;
    (void)context;
    pbnn_status status = census_start(5, RULE_CN5, "list=true threads=2", &census);
    status = status ? status : pbnn_job_run(pbnn_census_job(census), test_err);
    status = status ? status : pbnn_shards_new(&shards, test_err);
    status = status ? status : add_shard(shards, pbnn_census_job(census));
    status = status ? status : pbnn_census_merge(shards, &merged, test_err);
    REQUIRE(status || pbnn_census_count(merged) == 10, "wrong count");
    pbnn_census_free(census);
    pbnn_census_free(merged);
    pbnn_shards_free(shards);
    return status;
}

TEST(every_allocation_may_fail)
{
    test_every_failure(list_save_and_merge, NULL);
}
