#include "support.h"

#include <stdlib.h>

static void add_shard(pbnn_shards *shards, const pbnn_net *net, unsigned shard, unsigned count)
{
    pbnn_analysis *analysis = NULL;
    char *text = NULL;
    OK(orbits_start(net, &analysis, "shard=%u/%u transients=true simd=%s", shard, count,
                    test_simd(shard)));
    OK(pbnn_job_run(pbnn_analysis_job(analysis), test_err));
    REQUIRE(count == 1 || pbnn_analysis_gbpo(analysis) == -1 || pbnn_analysis_is_complete(analysis),
            "a part has a verdict");
    OK(pbnn_job_to_json(pbnn_analysis_job(analysis), &text, test_err));
    OK(pbnn_shards_add_json(shards, text, strlen(text), "shard", test_err));
    pbnn_free(text);
    pbnn_analysis_free(analysis);
}

LOOP_TEST(merged_shards_match_the_plain_reference, 12)
{
    static const unsigned rules[] = {43, 110, 90}, counts[] = {1, 3, 8, 50};
    struct rng rng = {(uint64_t)_i};
    struct test_net net = test_net_new(&rng, 17, rules[_i % 3]);
    struct plain_result expected = plain_analyze(net.cells, net.rules, net.perm);
    pbnn_net *graph = test_net_as_graph(&net);
    for (int kind = 0; kind < 2; kind++) {
        pbnn_shards *shards = NULL;
        pbnn_analysis *merged = NULL;
        OK(pbnn_shards_new(&shards, test_err));
        for (unsigned shard = counts[_i % 4]; shard > 0; shard--)
            add_shard(shards, kind ? graph : net.net, shard, counts[_i % 4]);
        OK(pbnn_analysis_merge(shards, &merged, test_err));
        orbits_expect(merged, &expected, "merged");
        pbnn_shards_free(shards);
    }
    pbnn_net_free(graph);
    pbnn_net_free(net.net);
    free(expected.orbits);
}

TEST(a_checkpoint_resumes_and_belongs_to_its_network)
{
    struct rng rng = {2};
    struct test_net net = test_net_new(&rng, 18, 43), other = test_net_new(&rng, 18, 43);
    struct plain_result expected = plain_analyze(net.cells, net.rules, net.perm);
    const char *path = test_path("analysis.json");
    pbnn_analysis *analysis = NULL;
    OK(orbits_start(net.net, &analysis, "checkpoint=%s time=0", path));
    OK(pbnn_job_run(pbnn_analysis_job(analysis), test_err));
    ck_assert_int_eq(pbnn_job_stop_reason(pbnn_analysis_job(analysis)), PBNN_STOP_TIME);
    pbnn_analysis_free(analysis);
    for (int run = 0; run < 2; run++) {
        OK(orbits_start(net.net, &analysis, "checkpoint=%s", path));
        orbits_expect(analysis, &expected, "resumed");
    }
    FAILS(orbits_start(other.net, &analysis, "checkpoint=%s", path), PBNN_EINVAL, "perm");
    pbnn_net_free(net.net);
    pbnn_net_free(other.net);
    free(expected.orbits);
}
