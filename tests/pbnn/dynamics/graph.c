#include "base/fail.h"
#include "support/nets.h"

static const char model[] = "a, !c\nb, a\nc, b\n";

static pbnn_status fix(const pbnn_net *net, const char *name, uint32_t value, pbnn_net **fixed)
{
    return pbnn_net_fix(net, 1, &name, &value, fixed, test_err);
}

TEST(a_fixed_node_keeps_its_place_and_loses_its_other_value)
{
    pbnn_net *net = test_net_from_text(model), *fixed = NULL;
    pbnn_analysis *analysis = NULL;
    uint64_t basin = 0, state = 0;
    OK(fix(net, "b", 1, &fixed));
    ck_assert_int_eq(pbnn_net_cell_fixed(fixed, 2), 1);
    ck_assert_uint_eq(pbnn_net_free_cells(fixed), 2);
    OK(pbnn_net_analyze(fixed, NULL, &analysis, test_err));
    OK(pbnn_analysis_orbits(analysis, 0, 1, NULL, &basin, &state, NULL, test_err));
    ck_assert(basin == 4 && state == 6 && pbnn_analysis_gbpo(analysis) == -1);
    FAILS(pbnn_net_step(fixed, 1, &(uint64_t){0}, 1, &state, test_err), PBNN_ERANGE,
          "b at 0, but it is fixed at 1");
    pbnn_analysis_free(analysis);
    pbnn_net_free(fixed);
    pbnn_net_free(net);
}

TEST(bad_fixes_are_named)
{
    pbnn_net *net = test_net_from_text("a, b\nb, a"), *fixed = NULL, *again = NULL;
    FAILS(fix(net, "A", 1, &fixed), PBNN_EINVAL, "no node \"A\"");
    FAILS(fix(net, "a", 2, &fixed), PBNN_ERANGE, "0 or 1");
    OK(fix(net, "a", 1, &fixed));
    FAILS(fix(fixed, "a", 0, &again), PBNN_EINVAL, "both");
    FAILS(fix(fixed, "b", 0, &again), PBNN_EINVAL, "every node");
    pbnn_net_free(fixed);
    pbnn_net_free(net);
}

TEST(feedback_needs_as_many_outputs_as_inputs_and_no_clock)
{
    pbnn_netlist *netlist = NULL;
    pbnn_net *net = NULL;
    OK(pbnn_netlist_new("next", &netlist, test_err));
    pbnn_signal a = pbnn_netlist_input(netlist, "a");
    FAILS(pbnn_net_from_netlist(netlist, &net, test_err), PBNN_EINVAL, "0 outputs");
    pbnn_netlist_output(netlist, "a", a);
    pbnn_netlist_clock(netlist, "clk");
    FAILS(pbnn_net_from_netlist(netlist, &net, test_err), PBNN_EINVAL, "clock");
    pbnn_netlist_free(netlist);
}

static pbnn_status read_and_fix(void *context)
{
    (void)context;
    pbnn_net *net, *fixed = NULL;
    TRY(pbnn_net_parse(model, strlen(model), &net, test_err));
    pbnn_status status = fix(net, "c", 0, &fixed);
    pbnn_net_free(fixed);
    pbnn_net_free(net);
    return status;
}

TEST(any_allocation_may_fail)
{
    test_every_failure(read_and_fix, NULL);
}
