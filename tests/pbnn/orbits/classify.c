/* Every path through the classifier, against the plain reference. */
#include "base/memory.h"
#include "base/text.h"
#include "support.h"

#include <stdio.h>

enum { GROUPS = 8, LABEL_SIZE = 160 };

static const unsigned thread_counts[] = {1, 2, 7};

static void expect_with(const pbnn_net *net, const struct plain_result *expected, unsigned seed,
                        const char *method, const char *simd, unsigned threads, bool transients)
{
    char label[LABEL_SIZE];
    pbnn_analysis *analysis = NULL;
    int length = snprintf(label, sizeof label, "seed %u, ", seed);
    snprintf(label + length, sizeof label - (size_t)length,
             "method=%s simd=%s threads=%u transients=%d", method, simd, threads, transients);
    OK(orbits_start(net, &analysis, "%s", label + length));
    orbits_expect(analysis, expected, label);
}

static void expect_on_every_path(const pbnn_net *net, const struct plain_result *expected,
                                 unsigned seed)
{
    for (size_t simd = 0; pbnn_simd_name(simd); simd++)
        expect_with(net, expected, seed, "sweep", pbnn_simd_name(simd),
                    thread_counts[(seed + simd) % 3], (seed + simd) % 2);
    expect_with(net, expected, seed, "walk", test_simd(seed), 1, true);
    expect_with(net, expected, seed, "hop", test_simd(seed), 1, false);
    expect_with(net, expected, seed, "auto", "auto", 2, true);
}

LOOP_TEST(every_rule_matches_as_a_pbnn_and_as_a_graph, GROUPS)
{
    for (unsigned seed = (unsigned)_i; seed < 256 + 2 * GROUPS; seed += GROUPS) {
        struct rng rng = {seed};
        unsigned cells = 3 + pbnni_rng_below(&rng, 13), rule = MIN(seed, RULE_FOR_EACH_CELL);
        struct test_net net = test_net_new(seed % 5 || rule > 255 ? &rng : NULL, cells, rule);
        struct plain_result expected = plain_analyze(cells, net.rules, net.perm);
        pbnn_net *graph = test_net_as_graph(&net);
        expect_on_every_path(net.net, &expected, seed);
        expect_on_every_path(graph, &expected, seed);
        pbnn_net_free(graph);
        pbnn_net_free(net.net);
        free(expected.orbits);
    }
}

static const unsigned large_rules[] = {43, 77, 178, 232, 30, 110, 90, 45, 150, 204, 4, 256};

LOOP_TEST(networks_large_enough_for_threads_match, COUNT_OF(large_rules))
{
    struct rng rng = {(uint64_t)_i};
    struct test_net net = test_net_new(&rng, _i < 6 ? 21 : 18, large_rules[_i]);
    struct plain_result expected = plain_analyze(net.cells, net.rules, net.perm);
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++)
        expect_with(net.net, &expected, (unsigned)_i, "auto", test_simd(i + (size_t)_i),
                    thread_counts[i], i > 0);
    pbnn_net_free(net.net);
    free(expected.orbits);
}

/* Each node is an input, a constant, or a random table of up to four others, as a sum of products.
 */
static void random_model(struct rng *rng, unsigned cells, struct text *text, uint32_t *next)
{
    for (unsigned cell = 0; cell < cells; cell++) {
        bool is_input = pbnni_rng_below(rng, 8) == 0;
        unsigned fan_in = is_input ? 1 : pbnni_rng_below(rng, 5), reads[4];
        uint64_t table = is_input ? 2 : pbnni_rng_next(rng);
        for (unsigned k = 0; k < fan_in; k++)
            reads[k] = is_input ? cell : pbnni_rng_below(rng, cells);
        pbnni_text_printf(text, "\nn%u, 0", cell);
        for (unsigned row = 0; row < 1U << fan_in; row++) {
            pbnni_text_printf(text, " | %d", (int)(table >> row & 1));
            for (unsigned k = 0; k < fan_in; k++)
                pbnni_text_printf(text, " & %sn%u", row >> k & 1 ? "" : "!", reads[k]);
        }
        for (uint32_t x = 0; x < 1U << cells; x++) {
            unsigned row = 0;
            for (unsigned k = 0; k < fan_in; k++)
                row |= (x >> reads[k] & 1) << k;
            next[x] |= (uint32_t)(table >> row & 1) << cell;
        }
    }
}

LOOP_TEST(random_boolean_networks_match, GROUPS)
{
    for (unsigned seed = (unsigned)_i; seed < 72; seed += GROUPS) {
        struct rng rng = {seed};
        unsigned cells = 1 + seed % 18;
        struct text text = {0};
        uint32_t *next = pbnni_array(1U << cells, sizeof *next);
        random_model(&rng, cells, &text, next);
        pbnn_net *net = test_net_from_text(text.data);
        struct plain_result expected = plain_classify(cells, next);
        expect_on_every_path(net, &expected, seed);
        pbnn_net_free(net);
        free(expected.orbits);
        free(text.data);
        free(next);
    }
}

/* 2^17 states are left after one update and one after two, and 4 MiB holds far fewer than 2^17. */
TEST(a_tight_memory_limit_empties_the_tables_and_changes_nothing)
{
    struct text text = {0};
    for (int i = 0; i < 17; i++)
        pbnni_text_printf(&text, "a%d, b%d\nb%d, 0\n", i, i, i);
    pbnn_net *net = test_net_from_text(text.data);
    struct plain_orbit zero = {.period = 1, .basin = UINT64_C(1) << 34, .transient = 2};
    pbnn_analysis *analysis = NULL;
    OK(orbits_start(net, &analysis, "memory=4 threads=2 transients=true"));
    orbits_expect(analysis, &(struct plain_result){&zero, 1, 2, false}, "4 MiB");
    pbnn_net_free(net);
    free(text.data);
}

TEST(top_keeps_the_first_orbits_of_many)
{
    struct test_net net = test_net_new(NULL, 17, 76);
    struct plain_result expected = plain_analyze(net.cells, net.rules, net.perm);
    for (int walk = 0; walk < 2; walk++) {
        pbnn_analysis *analysis = NULL;
        OK(orbits_start(net.net, &analysis, "top=300 method=%s", walk ? "walk" : "sweep"));
        OK(pbnn_job_run(pbnn_analysis_job(analysis), test_err));
        ck_assert_uint_eq(pbnn_analysis_kept_count(analysis), 300);
        orbits_expect(analysis, &expected, "top");
    }
    pbnn_net_free(net.net);
    free(expected.orbits);
}

static pbnn_status run_with(const pbnn_net *net, const char *settings)
{
    pbnn_analysis *analysis;
    TRY(orbits_start(net, &analysis, "%s", settings));
    pbnn_status status = pbnn_job_run(pbnn_analysis_job(analysis), test_err);
    pbnn_analysis_free(analysis);
    return status;
}

TEST(what_cannot_fit_is_refused_with_what_is_possible)
{
    struct test_net bijective = test_net_new(NULL, 40, 204), small = test_net_new(NULL, 18, 204);
    struct test_net wide = test_net_new(NULL, 49, 43);
    FAILS(run_with(bijective.net, "memory=4096"), PBNN_ELIMIT, "sampled analysis is possible");
    FAILS(run_with(bijective.net, "memory=4096 leaves=true"), PBNN_ELIMIT, "65536 MiB");
    FAILS(run_with(small.net, "memory=4 top=0"), PBNN_ELIMIT, "lower top");
    FAILS(run_with(wide.net, ""), PBNN_ELIMIT, "up to 48");
    FAILS(run_with(small.net, "shard=1/2 leaves=true"), PBNN_EINVAL, "shards");
    pbnn_net_free(bijective.net);
    pbnn_net_free(small.net);
    pbnn_net_free(wide.net);
}

static pbnn_status run_all_passes(void *net)
{
    TRY(run_with(net, "method=walk"));
    return run_with(net, "method=sweep leaves=true transients=true threads=2");
}

LOOP_TEST(any_allocation_may_fail, 2)
{
    struct rng rng = {5};
    struct test_net net = test_net_new(&rng, 13, 43);
    pbnn_net *graph = test_net_as_graph(&net);
    test_every_failure(run_all_passes, _i ? graph : net.net);
    pbnn_net_free(graph);
    pbnn_net_free(net.net);
}
