/* Hops, against the plain reference. Each test checks that no walk took over. */
#include "base/memory.h"
#include "pbnn/orbits/analysis.h"
#include "support.h"

#include <stdio.h>

/* A walk ranks its orbits as it goes, and leaves none for later. */
static bool hops_to(const struct test_net *net, unsigned seed, const char *settings)
{
    char label[64];
    pbnn_analysis *analysis = NULL;
    struct plain_result expected = plain_analyze(net->cells, net->rules, net->perm);
    snprintf(label, sizeof label, "seed %u", seed);
    OK(orbits_start(net->net, &analysis, "simd=%s threads=%u %s", test_simd(seed), 1 + seed % 3,
                    settings));
    OK(pbnn_job_run(pbnn_analysis_job(analysis), test_err));
    bool hopped = analysis->ranked > 0;
    orbits_expect(analysis, &expected, label);
    free(expected.orbits);
    pbnn_net_free(net->net);
    return hopped;
}

/* Deep trees, bijections at odd N and near ones at even N, and affine maps. */
static const unsigned rules[] = {30, 106, 45, 154, 90, 150, 60, 105};

LOOP_TEST(small_networks_match, COUNT_OF(rules))
{
    enum { SEEDS = 60 };
    unsigned hopped = 0;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        struct rng rng = {seed};
        struct test_net net = test_net_new(&rng, 3 + seed % 15, rules[_i]);
        hopped += hops_to(&net, seed, "method=hop");
    }
    ck_assert_uint_gt(hopped, SEEDS / 5);
}

LOOP_TEST(a_large_network_hops_where_a_walk_would_not_fit, COUNT_OF(rules) / 2)
{
    struct rng rng = {(uint64_t)_i};
    struct test_net net = test_net_new(&rng, 21, rules[2 * _i]);
    ck_assert(hops_to(&net, (unsigned)_i + 1, "memory=3"));
}

TEST(networks_that_do_not_suit_it_are_walked)
{
    static const unsigned unsuited[] = {204, 43, 184};
    for (unsigned i = 0; i < COUNT_OF(unsuited); i++) {
        struct test_net net = test_net_new(NULL, 17, unsuited[i]);
        ck_assert(!hops_to(&net, i, "method=hop"));
    }
}

TEST(a_hop_cut_short_has_real_orbits)
{
    struct rng rng = {1};
    struct test_net net = test_net_new(&rng, 28, 30);
    pbnn_analysis *analysis = NULL;
    OK(orbits_start(net.net, &analysis, "method=hop threads=2"));
    while (pbnn_job_progress(pbnn_analysis_job(analysis)) < 1.0 / 24)
        OK(pbnn_job_advance(pbnn_analysis_job(analysis), test_err));
    orbits_expect_cut_short(analysis);
    ck_assert_uint_lt(pbnn_analysis_state_count(analysis), 1 << 28);
    pbnn_analysis_free(analysis);
    pbnn_net_free(net.net);
}

static pbnn_status hop(void *net)
{
    pbnn_analysis *analysis;
    TRY(orbits_start(net, &analysis, "method=hop threads=2"));
    pbnn_status status = pbnn_job_run(pbnn_analysis_job(analysis), test_err);
    REQUIRE(status != PBNN_OK || analysis->ranked > 0, "it was walked");
    pbnn_analysis_free(analysis);
    return status;
}

TEST(any_allocation_of_a_hop_may_fail)
{
    struct rng rng = {2};
    struct test_net net = test_net_new(&rng, 17, 45);
    test_every_failure(hop, net.net);
    pbnn_net_free(net.net);
}
