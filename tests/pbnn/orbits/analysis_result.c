#include "base/memory.h"
#include "support.h"

enum { CELLS = 10, STATES = 1 << CELLS };

static void expect_leaves(const pbnn_net *net, const uint64_t *image, unsigned rule)
{
    pbnn_analysis *analysis = NULL;
    uint64_t cursor = 0, total = 0, listed[STATES + 7];
    size_t found = 0, count = 0, matched = 0;
    OK(orbits_start(net, &analysis, "leaves=true simd=%s", test_simd(rule)));
    OK(pbnn_job_run(pbnn_analysis_job(analysis), test_err));
    OK(pbnn_analysis_leaf_count(analysis, &total, test_err));
    do {
        OK(pbnn_analysis_leaves(analysis, &cursor, 7, listed + found, &count, test_err));
        found += count;
    } while (count == 7);
    for (uint64_t x = 0; x < STATES; x++)
        if (!pbnni_bit(image, x))
            REQUIRE(matched < found && listed[matched++] == x, "rule %u misses a leaf", rule);
    REQUIRE(matched == found && total == found, "rule %u has too many leaves", rule);
    pbnn_analysis_free(analysis);
}

TEST(leaves_are_the_states_outside_the_image_for_every_rule)
{
    for (unsigned rule = 0; rule <= RULE_FOR_EACH_CELL; rule++) {
        struct rng rng = {rule};
        struct test_net net = test_net_new(&rng, CELLS, rule);
        pbnn_net *graph = test_net_as_graph(&net);
        uint64_t image[STATES / 64] = {0};
        for (uint64_t x = 0; x < STATES; x++)
            pbnni_set_bit(image, plain_step(CELLS, net.rules, net.perm, x));
        expect_leaves(net.net, image, rule);
        expect_leaves(graph, image, rule);
        pbnn_net_free(graph);
        pbnn_net_free(net.net);
    }
}

TEST(locating_every_state_gives_the_basins)
{
    static const uint64_t basins[] = {35, 35, 28, 14 + 7 + 7 + 2};
    struct test_net net = test_net_new(NULL, 7, 43);
    pbnn_analysis *analysis = NULL;
    uint64_t found[4] = {0}, periodic = 0;
    OK(orbits_start(net.net, &analysis, "top=3"));
    OK(pbnn_job_run(pbnn_analysis_job(analysis), test_err));
    for (uint64_t x = 0; x < 128; x++) {
        size_t rank = 0;
        uint64_t transient = 0;
        OK(pbnn_analysis_locate(analysis, &x, &rank, &transient, test_err));
        found[rank]++;
        periodic += transient == 0;
    }
    ck_assert_mem_eq(found, basins, sizeof basins);
    ck_assert_uint_eq(periodic, 4 * 7 + 2 * 14 + 2);
    pbnn_analysis_free(analysis);
    pbnn_net_free(net.net);
}

TEST(results_that_were_not_asked_for_name_their_option)
{
    struct test_net net = test_net_new(NULL, 7, 43);
    pbnn_analysis *analysis = NULL;
    uint64_t value;
    OK(pbnn_analysis_new(net.net, NULL, &analysis, test_err));
    pbnn_net_free(net.net);
    FAILS(pbnn_analysis_orbits(analysis, 0, 1, &value, NULL, NULL, NULL, test_err), PBNN_ESTATE,
          "not finished");
    OK(pbnn_job_run(pbnn_analysis_job(analysis), test_err));
    FAILS(pbnn_analysis_orbits(analysis, 0, 1, NULL, NULL, NULL, &value, test_err), PBNN_ESTATE,
          "transients option");
    FAILS(pbnn_analysis_orbits(analysis, 7, 1, &value, NULL, NULL, NULL, test_err), PBNN_ERANGE,
          "7 were kept");
    FAILS(pbnn_analysis_leaf_count(analysis, &value, test_err), PBNN_ESTATE, "leaves option");
    pbnn_analysis_free(analysis);
}

TEST(an_analysis_cut_short_has_real_orbits_and_no_verdict)
{
    struct rng rng = {1};
    struct test_net net = test_net_new(&rng, 42, 43);
    pbnn_analysis *analysis = NULL;
    OK(orbits_start(net.net, &analysis, "threads=2"));
    while (pbnn_job_progress(pbnn_analysis_job(analysis)) == 0)
        OK(pbnn_job_advance(pbnn_analysis_job(analysis), test_err));
    orbits_expect_cut_short(analysis);
    pbnn_analysis_free(analysis);
    pbnn_net_free(net.net);
}
