#include "pbnn/search/judge.h"
#include "pbnn/search/support.h"

struct court {
    struct family family;
    struct judge judge;
    pbnn_options *options;
    pbnn_job *job;
};

/* False if the rules allow no GBPO. */
static bool open_court(struct court *court, const struct test_net *net, const char *simd)
{
    uint32_t rules[MOST_WIRED_CELLS];
    for (size_t i = 0; i < net->cells; i++)
        rules[i] = net->rules[i];
    OK(pbnni_family_init(&court->family, net->cells, MOST_WIRED_CELLS, rules, net->cells,
                         test_err));
    if (pbnni_family_check(&court->family, net->cells, NULL) != PBNN_OK)
        return false;
    OK(pbnn_search_options_new(&court->options, test_err));
    OK(pbnn_options_set(court->options, "simd", simd, test_err));
    OK(pbnn_job_new(court->options, 0, NULL, NULL, &court->job, test_err));
    OK(pbnni_judge_init(&court->judge, &court->family, net->cells, true, court->job, test_err));
    OK(pbnni_judge_prepare(&court->judge, test_err));
    return true;
}

static void close_court(struct court *court)
{
    pbnni_judge_free(&court->judge);
    pbnn_job_free(court->job);
    pbnn_options_free(court->options);
}

static struct candidate decide(const struct court *court, const struct wiring *wiring,
                               struct question question)
{
    struct candidate candidate = {.wiring = *wiring};
    pbnni_judge_screen(&court->judge, &question, &candidate);
    if (candidate.verdict == UNPROVED)
        pbnni_judge_settle(&court->judge, &question, &candidate, 0);
    return candidate;
}

/* Asks every kind of question of one wiring. Returns whether it has a GBPO. */
static bool compare(const struct court *court, const struct test_net *net,
                    const struct wiring *wiring)
{
    uint32_t perm[MOST_WIRED_CELLS];
    pbnni_wiring_perm(wiring, perm);
    struct plain_result plain = plain_analyze(net->cells, net->rules, perm);
    struct plain_orbit main_orbit = plain.orbits[0];
    free(plain.orbits);
    const struct question questions[] = {
        {ANY_PERIOD, false, false}, {ANY_PERIOD, true, false}, {ANY_PERIOD, false, true}};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        struct candidate got = decide(court, wiring, questions[i]);
        REQUIRE(got.verdict == (plain.gbpo ? ACCEPTED : REJECTED),
                "rule %u, %u cells, question %zu", net->rules[0], net->cells, i);
        REQUIRE(!plain.gbpo || got.orbit.period == main_orbit.period, "wrong period");
        REQUIRE(!questions[i].basin || got.orbit.basin == main_orbit.basin, "wrong basin");
        REQUIRE(!plain.gbpo || !questions[i].transient ||
                    got.orbit.transient == main_orbit.transient,
                "wrong transient");
    }
    struct question longer = {{main_orbit.period + 1, UINT64_MAX, 1}, false, false};
    REQUIRE(decide(court, wiring, longer).verdict == REJECTED, "the period is not filtered");
    return plain.gbpo;
}

/* Returns how many of the wirings have a GBPO. */
static size_t compare_many(struct rng *rng, const struct test_net *net, const char *simd,
                           size_t count)
{
    struct court court;
    struct wiring wiring = {.cells = (uint8_t)net->cells, .rule = net->rules[0]};
    size_t found = 0;
    if (!open_court(&court, net, simd)) {
        struct plain_result plain = plain_analyze(net->cells, net->rules, net->perm);
        REQUIRE(!plain.gbpo, "rule %u was ruled out wrongly", net->rules[0]);
        free(plain.orbits);
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        pbnni_wiring_shuffle(&wiring, rng);
        found += compare(&court, net, &wiring);
    }
    close_court(&court);
    return found;
}

LOOP_TEST(every_rule_matches_the_plain_reference, 3)
{
    struct rng rng = pbnni_rng_stream(1, (uint64_t)_i, 0);
    size_t found = 0;
    for (unsigned rule = 0; rule < 256; rule++)
        for (unsigned cells = 3; cells <= 12; cells++) {
            struct test_net net = test_net_new(&rng, cells, rule);
            found += compare_many(&rng, &net, test_simd((size_t)_i), cells < 10 ? 30 : 6);
            pbnn_net_free(net.net);
        }
    ck_assert_uint_gt(found, 200);
}

/* From 13 to 16 cells, the proof changes from a trace of the whole image to the peel. */
LOOP_TEST(the_cns_match_at_each_kind_of_proof, 6)
{
    struct rng rng = pbnni_rng_stream(2, (uint64_t)_i, 0);
    uint32_t rule;
    size_t found = 0;
    OK(pbnn_cn_rule((uint32_t)_i + 1, &rule, test_err));
    for (unsigned cells = 13; cells <= 16; cells++) {
        struct test_net net = test_net_new(&rng, cells, rule);
        found += compare_many(&rng, &net, test_simd((size_t)_i + cells), cells < 15 ? 200 : 100);
        pbnn_net_free(net.net);
    }
    ck_assert_uint_gt(found, 0);
}

LOOP_TEST(a_rule_for_each_cell_matches, 3)
{
    /* They agree on the endpoints. The first three are odd. */
    static const uint8_t choices[] = {142, 178, 212, 172, 202, 216, 154};
    struct rng rng = pbnni_rng_stream(3, (uint64_t)_i, 0);
    size_t found = 0;
    for (unsigned round = 0; round < 200; round++) {
        struct test_net net = test_net_new(&rng, 4 + round % 8, 0);
        for (size_t cell = 0; cell < net.cells; cell++)
            net.rules[cell] = choices[pbnni_rng_below(&rng, round % 3 ? COUNT_OF(choices) : 3)];
        found += compare_many(&rng, &net, test_simd((size_t)_i), 30);
        pbnn_net_free(net.net);
    }
    ck_assert_uint_gt(found, 20);
}

/* A screen that refuted too much would go unseen by tests of what is found. */
LOOP_TEST(no_probe_refutes_a_known_gbpo, 3)
{
    struct test_net net =
        test_net_parse(RULE_CN1, "10 8 16 22 1 15 18 13 23 6 11 12 5 20 19 9 14 17 4 2 7 3 21");
    struct court court = {0};
    const uint32_t rule = RULE_CN1;
    OK(pbnni_family_init(&court.family, net.cells, MOST_WIRED_CELLS, &rule, 1, test_err));
    OK(pbnn_search_options_new(&court.options, test_err));
    OK(pbnn_options_set(court.options, "simd", test_simd((size_t)_i), test_err));
    OK(pbnn_job_new(court.options, 0, NULL, NULL, &court.job, test_err));
    OK(pbnni_judge_init(&court.judge, &court.family, net.cells, false, court.job, test_err));
    struct wiring wiring = {.cells = (uint8_t)net.cells, .rule = RULE_CN1};
    for (size_t i = 0; i < net.cells; i++)
        wiring.source[i] = (uint8_t)(net.perm[i] - 1);
    struct question question = {.wanted = ANY_PERIOD};
    struct candidate candidate = decide(&court, &wiring, question);
    ck_assert_int_eq(candidate.verdict, UNPROVED);
    ck_assert_uint_eq(candidate.orbit.period, 1232);
    ck_assert(pbnni_judge_probe(&court.judge, &question, &candidate, 0,
                                pbnni_judge_probe_count(&court.judge)));
    close_court(&court);
    pbnn_net_free(net.net);
}
