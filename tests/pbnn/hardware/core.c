/* Icarus Verilog, Verilator and Yosys see the cores in tests/hdl. */
#include "base/fail.h"
#include "base/memory.h"
#include "support/nets.h"

enum { CELLS = 7, STATES = 1 << CELLS, WORDS = STATES / 64, EN = 1, CONTROLS = 3 };

static const uint32_t fig_1b[CELLS] = {1, 5, 2, 6, 3, 7, 4};

static pbnn_status build(const pbnn_net *net, const char *settings, pbnn_core **core,
                         pbnn_netlist **netlist)
{
    pbnn_options *options;
    TRY(test_options(pbnn_core_options_new, settings, &options));
    *core = NULL;
    pbnn_status status = pbnn_core_new(net, options, core, test_err);
    pbnn_options_free(options);
    if (status == PBNN_OK)
        status = pbnn_core_netlist(*core, netlist, test_err);
    if (status != PBNN_OK)
        pbnn_core_free(*core);
    return status;
}

/* Gives one step from every state at once, and returns the state at power-up. */
static unsigned step_all(const pbnn_netlist *netlist, uint32_t next[STATES])
{
    pbnn_simulator *simulator;
    uint64_t inputs[CONTROLS + CELLS][WORDS] = {{0}}, state[CELLS][WORDS] = {{0}}, start[CELLS];
    OK(pbnn_simulator_new(netlist, &simulator, test_err));
    memset(inputs[EN], 0xFF, sizeof inputs[EN]);
    for (unsigned x = 0; x < STATES; x++)
        for (unsigned i = 0; i < CELLS; i++)
            if ((x >> i) & 1)
                pbnni_set_bit(state[i], x);
    pbnn_simulator_tick(simulator, WORDS, (uint64_t *)inputs, (uint64_t *)state);
    pbnn_simulator_power_up(simulator, 1, start);
    pbnn_simulator_free(simulator);
    unsigned power_up = 0;
    memset(next, 0, STATES * sizeof *next);
    for (unsigned i = 0; i < CELLS; i++) {
        power_up |= (unsigned)(start[i] & 1) << i;
        for (unsigned x = 0; x < STATES; x++)
            next[x] |= (uint32_t)pbnni_bit(state[i], x) << i;
    }
    return power_up;
}

static bool holds_endpoint(const uint32_t *next, struct plain_orbit orbit)
{
    for (uint64_t x = orbit.state; orbit.period-- > 0; x = next[x])
        if (x == 0 || x == STATES - 1)
            return true;
    return false;
}

static struct plain_orbit main_orbit(const uint32_t *next)
{
    struct plain_result result = plain_classify(CELLS, next);
    size_t rank = 0;
    while (rank < result.orbit_count && holds_endpoint(next, result.orbits[rank]))
        rank++;
    struct plain_orbit orbit = result.orbits[rank < result.orbit_count ? rank : 0];
    free(result.orbits);
    return orbit;
}

TEST(a_core_steps_like_the_plain_model_and_starts_on_its_main_orbit)
{
    for (unsigned seed = 0; seed < 320; seed++) {
        struct rng rng = pbnni_rng_stream(seed, 0, 0);
        struct test_net net = test_net_new(&rng, CELLS, MIN(seed, RULE_FOR_EACH_CELL));
        uint32_t next[STATES], *expected = plain_successors(CELLS, net.rules, net.perm);
        pbnn_netlist *netlist;
        OK(pbnn_net_netlist(net.net, NULL, &netlist, test_err));
        REQUIRE(step_all(netlist, next) == main_orbit(expected).state, "seed %u: reset", seed);
        REQUIRE(memcmp(next, expected, sizeof next) == 0, "seed %u: step", seed);
        free(expected);
        pbnn_netlist_free(netlist);
        pbnn_net_free(net.net);
    }
}

TEST(self_start_brings_every_state_to_the_gbpo)
{
    pbnn_net *net;
    pbnn_core *core;
    pbnn_netlist *netlist;
    uint32_t next[STATES];
    OK(pbnn_net_new_cn(CELLS, 1, fig_1b, &net, test_err));
    OK(build(net, "self_start=true exact_limit=0", &core, &netlist));
    step_all(netlist, next);
    struct plain_orbit orbit = main_orbit(next);
    ck_assert(orbit.period == 42 && orbit.basin == STATES && pbnn_core_period(core) == 42);
    pbnn_core_free(core);
    pbnn_netlist_free(netlist);
    pbnn_net_free(net);
}

TEST(self_start_is_refused_without_a_proved_gbpo)
{
    pbnn_net *nets[5];
    pbnn_core *core;
    pbnn_netlist *netlist;
    OK(pbnn_net_new_cn(CELLS, 1, NULL, &nets[0], test_err));
    OK(pbnn_net_new_cn(5, 0, (uint32_t[]){1, 2, 4, 5, 3}, &nets[1], test_err));
    OK(pbnn_net_new_cn(49, 1, NULL, &nets[2], test_err));
    nets[3] = test_net_from_text("a, b\nb, !a");
    OK(pbnn_net_new_cn(CELLS, 1, fig_1b, &nets[4], test_err));
    const char *on = "self_start=true";
    FAILS(build(nets[0], on, &core, &netlist), PBNN_EINVAL, "has none");
    FAILS(build(nets[1], on, &core, &netlist), PBNN_EINVAL, "has none");
    FAILS(build(nets[2], on, &core, &netlist), PBNN_ELIMIT, "up to 48 cells");
    FAILS(build(nets[3], on, &core, &netlist), PBNN_EINVAL, "only a PBNN");
    FAILS(build(nets[4], "self_start=true reset=1111111", &core, &netlist), PBNN_EINVAL,
          "cannot be an endpoint");
    for (size_t i = 0; i < COUNT_OF(nets); i++)
        pbnn_net_free(nets[i]);
}

TEST(a_trajectory_finds_a_gbpo_and_the_comment_says_how)
{
    pbnn_net *net;
    pbnn_core *core;
    pbnn_netlist *exact, *followed;
    uint32_t next[STATES];
    OK(pbnn_net_new_cn(CELLS, 1, fig_1b, &net, test_err));
    OK(pbnn_net_netlist(net, NULL, &exact, test_err));
    OK(build(net, "exact_limit=6", &core, &followed));
    ck_assert_str_eq(pbnn_core_reset_origin(core), "trajectory");
    ck_assert_uint_eq(step_all(followed, next), step_all(exact, next));
    ck_assert(strstr(pbnn_netlist_comments(followed), "one trajectory"));
    ck_assert(!strstr(pbnn_netlist_comments(followed), "GBPO"));
    ck_assert(strstr(pbnn_netlist_comments(exact), "is a GBPO"));
    pbnn_core_free(core);
    pbnn_netlist_free(exact);
    pbnn_netlist_free(followed);
    pbnn_net_free(net);
}

TEST(a_network_that_does_not_fit_in_memory_gets_a_trajectory)
{
    pbnn_net *net;
    pbnn_core *core;
    pbnn_netlist *netlist;
    OK(pbnn_net_new(30, (uint32_t[]){204}, 1, NULL, &net, test_err));
    OK(build(net, "memory=16", &core, &netlist));
    ck_assert_str_eq(pbnn_core_reset_origin(core), "trajectory");
    pbnn_core_free(core);
    pbnn_netlist_free(netlist);
    pbnn_net_free(net);
}

TEST(a_given_reset_state_is_used_and_checked)
{
    pbnn_net *net;
    pbnn_core *core;
    pbnn_netlist *netlist;
    uint32_t next[STATES];
    OK(pbnn_net_new_cn(CELLS, 1, fig_1b, &net, test_err));
    FAILS(build(net, "reset=110", &core, &netlist), PBNN_EFORMAT, "reset: ");
    OK(build(net, "reset=1101000", &core, &netlist));
    ck_assert_ptr_null(pbnn_core_job(core));
    ck_assert_uint_eq(step_all(netlist, next), 11);
    pbnn_core_free(core);
    pbnn_netlist_free(netlist);
    pbnn_net_free(net);
}

TEST(a_cancelled_analysis_gives_no_module)
{
    pbnn_net *net;
    pbnn_core *core;
    pbnn_netlist *netlist;
    OK(pbnn_net_new_cn(25, 1, NULL, &net, test_err));
    OK(pbnn_core_new(net, NULL, &core, test_err));
    pbnn_job_cancel(pbnn_core_job(core));
    FAILS(pbnn_core_netlist(core, &netlist, test_err), PBNN_ESTATE, "did not finish");
    pbnn_core_free(core);
    pbnn_net_free(net);
}

static pbnn_status build_both_ways(void *net)
{
    for (int exact = 0; exact < 2; exact++) {
        pbnn_core *core;
        pbnn_netlist *netlist;
        TRY(build(net, exact ? "" : "exact_limit=0", &core, &netlist));
        pbnn_core_free(core);
        pbnn_netlist_free(netlist);
    }
    return PBNN_OK;
}

LOOP_TEST(every_allocation_may_fail, 2)
{
    pbnn_net *net;
    if (_i)
        net = test_net_from_text("a, b & c\nb, !a");
    else
        OK(pbnn_net_new_cn(3, 1, NULL, &net, test_err));
    test_every_failure(build_both_ways, net);
    pbnn_net_free(net);
}
