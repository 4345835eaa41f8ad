#include "base/fail.h"
#include "support/nets.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ORBITS = 64 };

struct result {
    uint64_t count, undecided, max_transient, found;
    uint64_t periods[MOST_ORBITS], hits[MOST_ORBITS], states[2 * MOST_ORBITS];
    double lows[MOST_ORBITS], highs[MOST_ORBITS];
};

static pbnn_status sample(const pbnn_net *net, const char *settings, struct result *result)
{
    pbnn_options *options;
    pbnn_sample *made = NULL;
    *result = (struct result){0};
    TRY(test_options(pbnn_sample_options_new, settings, &options));
    pbnn_status status = pbnn_sample_new(net, options, &made, test_err);
    if (status == PBNN_OK)
        status = pbnn_job_run(pbnn_sample_job(made), test_err);
    if (status == PBNN_OK) {
        result->count = pbnn_sample_count(made);
        result->undecided = pbnn_sample_undecided(made);
        result->max_transient = pbnn_sample_max_transient(made);
        result->found = pbnn_sample_orbit_count(made);
        status = pbnn_sample_orbits(made, result->found < MOST_ORBITS ? result->found : MOST_ORBITS,
                                    result->periods, result->hits, result->states, result->lows,
                                    result->highs, test_err);
    }
    pbnn_sample_free(made);
    pbnn_options_free(options);
    return status;
}

TEST(intervals_hold_the_true_shares_for_every_rule)
{
    enum { CELLS = 6 };
    for (unsigned rule = 0; rule <= RULE_FOR_EACH_CELL; rule++) {
        struct rng rng = {rule};
        struct test_net net = test_net_new(&rng, CELLS, rule);
        struct plain_result exact = plain_analyze(CELLS, net.rules, net.perm);
        struct result result;
        char settings[80];
        snprintf(settings, sizeof settings, "evaluations=2500 confidence=0.999999 simd=%s",
                 test_simd(rule));
        OK(sample(net.net, settings, &result));
        REQUIRE(result.count == 2500 && result.found == exact.orbit_count &&
                    result.max_transient == exact.max_transient,
                "rule %u", rule);
        for (size_t i = 0; i < result.found; i++) {
            size_t k = 0;
            while (k + 1 < exact.orbit_count && exact.orbits[k].state != result.states[i])
                k++;
            double share = ldexp((double)exact.orbits[k].basin, -CELLS);
            REQUIRE(exact.orbits[k].state == result.states[i] &&
                        exact.orbits[k].period == result.periods[i] && result.lows[i] <= share &&
                        share <= result.highs[i],
                    "rule %u, orbit %zu", rule, i);
        }
        pbnn_net_free(net.net);
        free(exact.orbits);
    }
}

TEST(the_interval_is_wilsons)
{
    pbnn_net *net = test_net_from_text("a, 1");
    struct result result;
    OK(sample(net, "evaluations=10", &result));
    ck_assert_double_eq_tol(result.lows[0], 0.72247, 1e-5);
    ck_assert(result.highs[0] == 1);
    pbnn_net_free(net);
}

TEST(threads_and_instruction_sets_change_nothing_on_a_wide_network)
{
    struct rng rng = {4};
    struct test_net net = test_net_new(&rng, 70, 232);
    struct result first, other;
    uint64_t traced[4] = {0};
    OK(sample(net.net, "evaluations=5000 max_steps=40 simd=baseline", &first));
    OK(sample(net.net, "evaluations=5000 max_steps=40 threads=2", &other));
    ck_assert_mem_eq(&first, &other, sizeof first);
    OK(sample(net.net, "evaluations=5000 max_steps=40 threads=7", &other));
    ck_assert_mem_eq(&first, &other, sizeof first);
    OK(pbnn_net_period(net.net, first.states, 40, &traced[0], &traced[1], &traced[2], test_err));
    ck_assert(traced[0] == 0 && traced[1] == first.periods[0]);
    ck_assert_mem_eq(&traced[2], first.states, 2 * sizeof *traced);
    pbnn_net_free(net.net);
}

TEST(states_past_the_step_limit_are_undecided)
{
    struct test_net net = test_net_new(NULL, 67, 240);
    struct result result;
    OK(sample(net.net, "evaluations=100 max_steps=66", &result));
    ck_assert(result.undecided == 100 && result.found == 0);
    OK(sample(net.net, "evaluations=100 max_steps=67", &result));
    ck_assert(result.undecided == 0 && result.found == 100 && result.periods[0] == 67);
    pbnn_net_free(net.net);
}

static pbnn_status sample_briefly(void *net)
{
    struct result result;
    return sample(net, "evaluations=3000 threads=2", &result);
}

TEST(any_allocation_may_fail)
{
    struct test_net net = test_net_new(NULL, 7, 43);
    test_every_failure(sample_briefly, net.net);
    pbnn_net_free(net.net);
}
