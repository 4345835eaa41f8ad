#include "base/memory.h"
#include "pbnn/search/support.h"

#include <stdio.h>

static const struct {
    unsigned cells;
    uint32_t rule;
    const char *settings;
    unsigned evaluations;
} cases[] = {
    {12, RULE_CN1, "restart=2", 30000},
    {16, RULE_CN2, "strategy=random restart=1", 9000},
    {13, RULE_CN1, "goal=longest restart=3", 40000},
    {12, RULE_CN5, "goal=longest strategy=evolve restart=3", 30000},
    {11, ALL_CNS, "goal=transient restart=3", 20000},
    {13, ALL_CNS, "goal=count min_period=60 max_period=90 period_multiple=3 restart=2", 30000},
    {12, RULE_CN1, "stop_after=300 restart=1", 90000},
    {14, RULE_CN1, "goal=smallest period=122 size_evaluations=10000 restart=1", 9000000},
    {8, RULE_CN1, "restart=1", 50000},
    {11, RULE_CN1, "algorithm=paper population=20 recalled=9 generations=60", 5000},
};

enum { SHARDED_CASES = COUNT_OF(cases) - 1, EXTRA_SIZE = 512 };

static pbnn_search *run_case(int i, const char *extra)
{
    return search_run(cases[i].cells, cases[i].rule, "evaluations=%u %s %s", cases[i].evaluations,
                      cases[i].settings, extra);
}

LOOP_TEST(gbpos_are_real_and_the_same_on_any_machine, COUNT_OF(cases))
{
    pbnn_search *search = run_case(_i, "");
    require_real_gbpos(search, 40);
    for (size_t i = 0; i < 2; i++) {
        char extra[EXTRA_SIZE];
        snprintf(extra, sizeof extra, "threads=%d simd=%s", i ? 7 : 2, test_simd(i));
        require_same_search(search, run_case(_i, extra));
    }
    pbnn_search_free(search);
}

LOOP_TEST(a_run_resumed_at_any_count_ends_the_same, COUNT_OF(cases))
{
    pbnn_search *whole = run_case(_i, "");
    uint64_t total = pbnn_job_evaluations(pbnn_search_job(whole));
    const unsigned stops[] = {0, 1, (unsigned)total / 3, (unsigned)total / 2 / 4096 * 4096 + 4096};
    char extra[EXTRA_SIZE];
    snprintf(extra, sizeof extra, "checkpoint=%s-%d", test_path("search-resumed"), _i);
    for (size_t i = 0; i < COUNT_OF(stops) && stops[i] < total; i++)
        pbnn_search_free(search_run(cases[_i].cells, cases[_i].rule, "evaluations=%u %s %s",
                                    stops[i], cases[_i].settings, extra));
    require_same_search(whole, run_case(_i, extra));
    /* Now from the checkpoint of the finished run. */
    require_same_search(whole, run_case(_i, extra));
    pbnn_search_free(whole);
}

LOOP_TEST(merged_shards_equal_one_process, SHARDED_CASES)
{
    enum { SHARDS = 3 };
    pbnn_search *whole = run_case(_i, ""), *merged;
    pbnn_shards *shards;
    OK(pbnn_shards_new(&shards, test_err));
    for (int shard = SHARDS; shard >= 1; shard--) {
        char extra[EXTRA_SIZE];
        snprintf(extra, sizeof extra, "shard=%d/%d", shard, SHARDS);
        pbnn_search *part = run_case(_i, extra);
        OK(add_shard(shards, pbnn_search_job(part)));
        pbnn_search_free(part);
    }
    OK(pbnn_search_merge(shards, &merged, test_err));
    ck_assert_int_eq(pbnn_job_stop_reason(pbnn_search_job(merged)),
                     pbnn_job_stop_reason(pbnn_search_job(whole)));
    require_same_search(whole, merged);
    pbnn_shards_free(shards);
    pbnn_search_free(whole);
}

TEST(a_run_that_the_clock_ends_replays_from_its_count)
{
    pbnn_search *timed = search_run(17, RULE_CN1, "time=0.04 threads=2");
    const pbnn_job *job = pbnn_search_job(timed);
    ck_assert_int_eq(pbnn_job_stop_reason(job), PBNN_STOP_TIME);
    require_same_search(
        timed, search_run(17, RULE_CN1, "evaluations=%u", (unsigned)pbnn_job_evaluations(job)));
    pbnn_search_free(timed);
}

TEST(a_small_search_finds_the_whole_census)
{
    pbnn_search *search = search_run(7, ALL_CNS, "seed=5");
    ck_assert_int_eq(pbnn_job_stop_reason(pbnn_search_job(search)), PBNN_STOP_DONE);
    ck_assert_uint_eq(pbnn_search_count(search), 2 * 27 + 56 + 2 * 28 + 62);
    ck_assert_uint_eq(pbnn_search_longest(search), 42);
    pbnn_search_free(search);
}

TEST(results_are_distinct_ranked_and_counted)
{
    enum { TOP = 7, MOST_PERIODS = 200, GENERATION = 2 };
    pbnn_search *search = search_run(11, RULE_CN1, "evaluations=30000");
    struct finds finds = finds_of(search);
    uint64_t periods[MOST_PERIODS], counts[MOST_PERIODS], top[TOP];
    pbnn_search_periods(search, GENERATION, periods, counts);
    for (size_t i = 0; i < finds.count; i++) {
        for (size_t j = 0; j < i; j++)
            REQUIRE(finds.periods[j] >= finds.periods[i] &&
                        memcmp(finds.perms + 11 * i, finds.perms + 11 * j, 11 * sizeof(uint32_t)) !=
                            0,
                    "GBPOs %zu and %zu", j, i);
        for (size_t bin = 0; bin < pbnn_search_period_count(search); bin++)
            counts[bin] -= periods[bin] == finds.periods[i] && finds.generations[i] <= GENERATION;
    }
    for (size_t bin = 0; bin < pbnn_search_period_count(search); bin++)
        REQUIRE(counts[bin] == 0, "period %zu is miscounted", (size_t)periods[bin]);
    OK(pbnn_search_gbpos(search, TOP, NULL, NULL, top, NULL, NULL, test_err));
    ck_assert_mem_eq(top, finds.periods, sizeof top);
    pbnn_net *net;
    OK(pbnn_search_net(search, TOP, &net, test_err));
    ck_assert_mem_eq(pbnn_net_perm(net), finds.perms + 11 * TOP, 11 * sizeof(uint32_t));
    FAILS(pbnn_search_net(search, finds.count, &net, test_err), PBNN_ERANGE, "has found");
    pbnn_net_free(net);
    finds_free(&finds);
    pbnn_search_free(search);
}

TEST(only_the_periods_asked_for_are_reported)
{
    pbnn_search *search = run_case(5, "");
    struct finds finds = finds_of(search);
    ck_assert_uint_eq(finds.periods[0], 90);
    ck_assert_uint_eq(finds.periods[finds.count - 1], 60);
    for (size_t i = 0; i < finds.count; i++)
        REQUIRE(finds.periods[i] % 6 == 0, "period %zu", (size_t)finds.periods[i]);
    finds_free(&finds);
    pbnn_search_free(search);
}

TEST(smallest_is_called_minimal_only_with_a_proof)
{
    pbnn_search *search = search_run(20, ALL_CNS, "goal=smallest period_multiple=21");
    ck_assert_uint_eq(pbnn_search_cells(search), 7);
    ck_assert_uint_eq(pbnn_search_longest(search), 42);
    ck_assert(pbnn_search_is_minimal(search) && pbnn_search_goal_met(search));
    pbnn_search_free(search);
    search =
        search_run(20, RULE_CN1, "goal=smallest period=42 strategy=random size_evaluations=999");
    ck_assert(!pbnn_search_is_minimal(search) && pbnn_search_goal_met(search));
    pbnn_search_free(search);
    search = search_run(6, ALL_CNS, "goal=smallest period=42");
    ck_assert(!pbnn_search_is_minimal(search) && !pbnn_search_goal_met(search));
    pbnn_search_free(search);
}

TEST(large_networks_are_proved_by_the_analysis)
{
    pbnn_search *search = search_run(23, RULE_CN1, "goal=transient stop_after=2 threads=2");
    ck_assert_uint_eq(pbnn_search_count(search), 2);
    require_real_gbpos(search, 1);
    pbnn_search_free(search);
    search = search_run(23, RULE_CN1, "algorithm=paper population=2 discovery_generations=1");
    ck_assert_uint_eq(pbnn_job_evaluations(pbnn_search_job(search)), 4);
    pbnn_search_free(search);
}

TEST(a_rule_for_each_cell_is_searched_without_shifts)
{
    const uint32_t rules[] = {43, 43, 43, 77, 43, 43, 43, 43, 77, 43, 43, 43};
    pbnn_options *options;
    pbnn_search *search;
    OK(test_options(pbnn_search_options_new, "evaluations=9000", &options));
    OK(pbnn_search_new(COUNT_OF(rules), rules, COUNT_OF(rules), options, &search, test_err));
    OK(pbnn_job_run(pbnn_search_job(search), test_err));
    require_real_gbpos(search, 50);
    pbnn_search_free(search);
    pbnn_options_free(options);
}

TEST(the_papers_generations_have_its_sizes)
{
    /* Five cells have no GBPO under CN1, so Part 1 runs out: generations 0 to gm1, of M each. */
    pbnn_search *search = search_run(5, RULE_CN1, "algorithm=paper discovery_generations=10");
    ck_assert_int_eq(pbnn_job_stop_reason(pbnn_search_job(search)), PBNN_STOP_ITERATIONS);
    ck_assert_uint_eq(pbnn_job_evaluations(pbnn_search_job(search)), 11 * 50);
    pbnn_search_free(search);
    /* Under CN5 a third have one. Each later generation has M + min(Me, archive) offspring. */
    search = search_run(5, RULE_CN5, "algorithm=paper recalled=3 generations=20");
    ck_assert_uint_eq(pbnn_job_evaluations(pbnn_search_job(search)), 50 + 20 * 53);
    ck_assert_uint_eq(pbnn_search_count(search), 10);
    pbnn_search_free(search);
}

static const struct {
    size_t cells;
    const char *settings, *words;
    uint32_t rule;
    pbnn_status status;
} refusals[] = {
    {17, "", "CN0", RULE_CN0, PBNN_EIMPOSSIBLE},
    {17, "algorithm=paper", "CN7", 232, PBNN_EIMPOSSIBLE},
    {9, "", "rule 30", 30, PBNN_EIMPOSSIBLE},
    {17, "period=51", "try 102", RULE_CN1, PBNN_EIMPOSSIBLE},
    {7, "min_period=127", "126 states", ALL_CNS, PBNN_EIMPOSSIBLE},
    {17, "min_period=9 max_period=8", "no period meets", RULE_CN1, PBNN_EINVAL},
    {17, "algorithm=paper period=50", "period belongs", RULE_CN1, PBNN_EINVAL},
    {17, "algorithm=paper goal=longest", "only the goal count", RULE_CN1, PBNN_EINVAL},
    {17, "algorithm=paper shard=1/2", "no shards", RULE_CN1, PBNN_EINVAL},
    {17, "algorithm=paper", "one CN", ALL_CNS, PBNN_EINVAL},
    {17, "generations=5", "generations belongs", RULE_CN1, PBNN_EINVAL},
    {17, "size_evaluations=5", "goal smallest", RULE_CN1, PBNN_EINVAL},
    {17, "goal=first stop_after=2", "stop at one", RULE_CN1, PBNN_EINVAL},
    {49, "", "3 to 48", RULE_CN1, PBNN_ELIMIT},
};

LOOP_TEST(a_hopeless_request_is_explained_at_once, COUNT_OF(refusals))
{
    pbnn_search *search;
    FAILS(search_start(refusals[_i].cells, refusals[_i].rule, refusals[_i].settings, &search),
          refusals[_i].status, refusals[_i].words);
}

static pbnn_status search_save_and_merge(void *settings)
{
    pbnn_search *search = NULL, *merged = NULL;
    pbnn_shards *shards = NULL;
    pbnn_net *net = NULL;
    pbnn_status status = search_start(5, RULE_CN5, settings, &search);
    status = status ? status : pbnn_job_run(pbnn_search_job(search), test_err);
    status = status ? status : pbnn_shards_new(&shards, test_err);
    status = status ? status : add_shard(shards, pbnn_search_job(search));
    status = status ? status : pbnn_search_merge(shards, &merged, test_err);
    status = status ? status : pbnn_search_net(merged, 0, &net, test_err);
    pbnn_net_free(net);
    pbnn_search_free(search);
    pbnn_search_free(merged);
    pbnn_shards_free(shards);
    return status;
}

TEST(every_allocation_may_fail)
{
    test_every_failure(search_save_and_merge, "goal=transient stop_after=2 threads=2");
    test_every_failure(search_save_and_merge, "algorithm=paper population=2 stop_after=1");
}
