#include "base/fail.h"
#include "support/nets.h"

enum { CELLS = 9 };

/* The first repeat of a trajectory, from the time at which each state was seen. */
static void plain_trace(const struct test_net *net, uint64_t state, uint64_t result[3])
{
    uint64_t seen[1 << CELLS] = {0}, time = 1;
    for (; !seen[state]; state = plain_step(CELLS, net->rules, net->perm, state))
        seen[state] = time++;
    result[0] = seen[state] - 1;
    result[1] = time - seen[state];
    for (result[2] = 0; seen[result[2]] < seen[state];)
        result[2]++;
}

TEST(transient_period_and_limit_are_exact_for_every_rule)
{
    for (unsigned rule = 0; rule <= RULE_FOR_EACH_CELL; rule++) {
        struct rng rng = {rule};
        struct test_net net = test_net_new(&rng, CELLS, rule);
        uint64_t start = pbnni_rng_below(&rng, 1 << CELLS), expected[3], got[3];
        plain_trace(&net, start, expected);
        uint64_t steps = expected[0] + expected[1];
        OK(pbnn_net_period(net.net, &start, steps, &got[0], &got[1], &got[2], test_err));
        REQUIRE(!memcmp(got, expected, sizeof got), "rule %u", rule);
        FAILS(pbnn_net_period(net.net, &start, steps - 1, NULL, NULL, NULL, test_err), PBNN_ELIMIT,
              "max_steps");
        pbnn_net_free(net.net);
    }
}

static pbnn_status trace_a_wide_shift(void *net)
{
    pbnn_trace *trace;
    uint64_t start[2] = {0, 4}, transient = 1, period = 0, least[2] = {0};
    TRY(pbnn_trace_new(net, start, NULL, &trace, test_err));
    FAILS(pbnn_trace_result(trace, NULL, NULL, NULL, test_err), PBNN_ESTATE, "not reached");
    OK(pbnn_job_run(pbnn_trace_job(trace), test_err));
    OK(pbnn_trace_result(trace, &transient, &period, least, test_err));
    REQUIRE(transient == 0 && period == 100 && least[0] == 1 && least[1] == 0, "wrong orbit");
    pbnn_trace_free(trace);
    return PBNN_OK;
}

TEST(a_trace_is_a_job_and_any_allocation_may_fail)
{
    struct test_net net = test_net_new(NULL, 100, 240);
    test_every_failure(trace_a_wide_shift, net.net);
    pbnn_net_free(net.net);
}
