#include "base/fail.h"
#include "base/memory.h"
#include "support/nets.h"

#include <stdio.h>

enum { CELLS = 8, STATES = 1 << CELLS };

static pbnn_status upset(const pbnn_net *net, const uint64_t *state, const char *settings,
                         pbnn_robustness **result)
{
    pbnn_options *options;
    *result = NULL;
    TRY(test_options(pbnn_robustness_options_new, settings, &options));
    pbnn_status status = pbnn_robustness_new(net, state, options, result, test_err);
    pbnn_options_free(options);
    return status == PBNN_OK ? pbnn_job_run(pbnn_robustness_job(*result), test_err) : status;
}

struct counts {
    uint64_t upsets, returned, sum, most;
};

static struct counts plain_upsets(const uint32_t *next, uint32_t state, int bits)
{
    bool on_orbit[STATES] = {false};
    struct counts counts = {0};
    for (int i = 0; i < 2 * STATES; i++, state = next[state])
        on_orbit[state] = i >= STATES;
    for (uint32_t pair = 0; pair < STATES * STATES; pair++) {
        uint32_t x = pair % STATES, steps = 0;
        if (!on_orbit[pair / STATES] || __builtin_popcount(x ^ pair / STATES) != bits)
            continue;
        for (; steps < STATES && !on_orbit[x]; steps++)
            x = next[x];
        counts.upsets++;
        counts.returned += on_orbit[x];
        counts.sum += on_orbit[x] ? steps : 0;
        counts.most = MAX(counts.most, on_orbit[x] ? steps : 0);
    }
    return counts;
}

TEST(every_upset_is_tried_once_for_every_rule)
{
    for (unsigned rule = 0; rule <= RULE_FOR_EACH_CELL; rule++) {
        struct rng rng = {rule};
        struct test_net net = test_net_new(&rng, CELLS, rule);
        uint32_t *next = plain_successors(CELLS, net.rules, net.perm);
        uint64_t state = pbnni_rng_below(&rng, STATES);
        int bits = 1 + (int)rule % CELLS;
        struct counts expected = plain_upsets(next, (uint32_t)state, bits);
        pbnn_robustness *result;
        char settings[80];
        snprintf(settings, sizeof settings, "bits=%d simd=%s", bits, test_simd(rule));
        OK(upset(net.net, &state, settings, &result));
        double low, high, share = pbnn_robustness_share(result, &low, &high);
        REQUIRE(pbnn_robustness_is_exact(result) && low == share && high == share &&
                    pbnn_robustness_upsets(result) == expected.upsets &&
                    pbnn_robustness_returned(result) == expected.returned &&
                    pbnn_robustness_max_recovery(result) == expected.most &&
                    pbnn_robustness_mean_recovery(result) ==
                        (double)expected.sum / (double)MAX(expected.returned, 1),
                "rule %u", rule);
        pbnn_robustness_free(result);
        pbnn_net_free(net.net);
        free(next);
    }
}

/* Rule 4 keeps a lone 1 and clears the rest, so the zero state is regained if no flip is alone. */
LOOP_TEST(a_part_of_the_upsets_is_an_estimate, 2)
{
    struct test_net net = test_net_new(NULL, 100, _i ? 0 : 4);
    pbnn_robustness *result;
    double low, high;
    OK(upset(net.net, (uint64_t[]){0, 0},
             _i ? "bits=50 evaluations=3000" : "bits=2 evaluations=3000", &result));
    pbnn_robustness_share(result, &low, &high);
    double truth = _i ? 1 : 100.0 / 4950;
    ck_assert(!pbnn_robustness_is_exact(result) && low < truth && truth <= high);
    ck_assert_uint_eq(pbnn_robustness_max_recovery(result), 1);
    pbnn_robustness_free(result);
    pbnn_net_free(net.net);
}

static pbnn_status upset_a_model(void *net)
{
    pbnn_robustness *result;
    pbnn_status status = upset(net, &(uint64_t){2}, "", &result);
    REQUIRE(status != PBNN_OK || pbnn_robustness_upsets(result) == 2, "a fixed node was upset");
    pbnn_robustness_free(result);
    return status;
}

TEST(fixed_nodes_are_not_upset_and_any_allocation_may_fail)
{
    pbnn_net *net = test_net_from_text("a, b\nb, c\nc, a"), *fixed = NULL;
    pbnn_robustness *result;
    OK(pbnn_net_fix(net, 1, (const char *[]){"b"}, (uint32_t[]){1}, &fixed, test_err));
    test_every_failure(upset_a_model, fixed);
    FAILS(upset(fixed, &(uint64_t){2}, "bits=3", &result), PBNN_ERANGE, "2 free cells");
    pbnn_net_free(fixed);
    pbnn_net_free(net);
}
