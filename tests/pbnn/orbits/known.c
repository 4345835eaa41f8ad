/* The paper's networks, and published results. Orbits are written period:basin. */
#include "base/memory.h"
#include "base/text.h"
#include "support.h"

static const struct known {
    unsigned rule;
    int gbpo, max_transient; /* the latter is -1 where none is on record */
    const char *perm, *orbits;
} known[] = {
    {43, 0, 2, "1234567", "7:35 7:35 14:28 14:14 7:7 7:7 2:2 "},
    {43, 1, 3, "1526374", "42:126 2:2 "},
    {43, 1, 66, "1 2 4 10 11 3 7 12 8 14 16 5 15 9 17 6 13", "50:131070 2:2 "},
    {43, 1, 103, "1 3 11 14 4 13 8 15 12 7 16 10 5 17 6 2 9", "100:131070 2:2 "},
    {43, 1, -1, "1 13 9 3 15 6 2 5 12 7 4 16 10 11 17 14 8", "574:131070 2:2 "},
    {43, 1, -1, "10 8 16 22 1 15 18 13 23 6 11 12 5 20 19 9 14 17 4 2 7 3 21", "1232:8388606 2:2 "},
    /* The periods are in Udagawa, Okano and Saito, arXiv:2201.09219. */
    {212, 0, -1, "231465", "12:40 4:9 4:9 1:2 1:2 1:1 1:1 "},
    {193, 0, 35, "1 2 3 4 5 6 7 8 9 10 11 12",
     "9:831 9:831 9:831 9:831 18:312 18:312 9:51 9:51 1:34 2:6 2:6 "},
};

LOOP_TEST(known_networks_have_their_orbits, COUNT_OF(known))
{
    struct test_net net = test_net_parse(known[_i].rule, known[_i].perm);
    pbnn_analysis *analysis = NULL;
    struct text text = {0};
    OK(pbnn_net_analyze(net.net, NULL, &analysis, test_err));
    for (size_t i = 0; i < pbnn_analysis_kept_count(analysis); i++) {
        uint64_t period = 0, basin = 0;
        OK(pbnn_analysis_orbits(analysis, i, 1, &period, &basin, NULL, NULL, test_err));
        pbnni_text_printf(&text, "%u:%u ", (unsigned)period, (unsigned)basin);
    }
    ck_assert_pstr_eq(text.data, known[_i].orbits);
    ck_assert_int_eq(pbnn_analysis_gbpo(analysis), known[_i].gbpo);
    if (known[_i].max_transient >= 0)
        ck_assert_uint_eq(pbnn_analysis_max_transient(analysis), known[_i].max_transient);
    free(text.data);
    pbnn_analysis_free(analysis);
    pbnn_net_free(net.net);
}

TEST(the_greatest_f1_is_no_gbpo_when_the_basin_is_the_endpoints)
{
    struct test_net net = test_net_parse(23, "12453");
    pbnn_analysis *analysis = NULL;
    OK(pbnn_net_analyze(net.net, NULL, &analysis, test_err));
    ck_assert(pbnn_analysis_f1(analysis) == 30.0 / 32);
    ck_assert_int_eq(pbnn_analysis_gbpo(analysis), 0);
    pbnn_analysis_free(analysis);
    pbnn_net_free(net.net);
}

TEST(rule_193_has_1971_states_with_no_predecessor)
{
    struct test_net net = test_net_new(NULL, 12, 193);
    pbnn_analysis *analysis = NULL;
    uint64_t count = 0;
    OK(orbits_start(net.net, &analysis, "leaves=true"));
    OK(pbnn_job_run(pbnn_analysis_job(analysis), test_err));
    OK(pbnn_analysis_leaf_count(analysis, &count, test_err));
    ck_assert_uint_eq(count, 1971);
    pbnn_analysis_free(analysis);
    pbnn_net_free(net.net);
}
