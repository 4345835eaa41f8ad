#include "netlist/designs.h"
#include "support/test.h"

static pbnn_netlist *netlist;
static pbnn_signal a, b, c;

static void start(void)
{
    OK(pbnn_netlist_new("gates", &netlist, test_err));
    a = pbnn_netlist_input(netlist, "a");
    b = pbnn_netlist_input(netlist, "b");
    c = pbnn_netlist_input(netlist, "c");
}

static pbnn_signal inverse(pbnn_signal signal)
{
    return pbnn_netlist_not(netlist, signal);
}

TEST(constants_and_repeated_operands_fold_away)
{
    start();
    ck_assert_uint_eq(pbnn_netlist_and(netlist, a, PBNN_HIGH), a);
    ck_assert_uint_eq(pbnn_netlist_and(netlist, a, inverse(a)), PBNN_LOW);
    ck_assert_uint_eq(pbnn_netlist_or(netlist, PBNN_HIGH, b), PBNN_HIGH);
    ck_assert_uint_eq(pbnn_netlist_xor(netlist, a, inverse(a)), PBNN_HIGH);
    ck_assert_uint_eq(pbnn_netlist_mux(netlist, a, b, b), b);
    ck_assert_uint_eq(pbnn_netlist_mux(netlist, a, PBNN_LOW, PBNN_HIGH), inverse(a));
    ck_assert_uint_eq(pbnn_netlist_majority(netlist, a, c, inverse(a)), c);
    ck_assert_uint_eq(pbnn_netlist_all(netlist, 0, NULL), PBNN_HIGH);
    ck_assert_uint_eq(pbnn_netlist_any(netlist, 0, NULL), PBNN_LOW);
    pbnn_netlist_free(netlist);
}

TEST(equal_gates_are_shared_whatever_their_spelling)
{
    start();
    ck_assert_uint_eq(pbnn_netlist_or(netlist, a, b),
                      inverse(pbnn_netlist_and(netlist, inverse(b), inverse(a))));
    ck_assert_uint_eq(pbnn_netlist_xor(netlist, a, b), pbnn_netlist_mux(netlist, b, inverse(a), a));
    ck_assert_uint_eq(pbnn_netlist_mux(netlist, a, b, c),
                      inverse(pbnn_netlist_mux(netlist, inverse(a), inverse(c), inverse(b))));
    ck_assert_uint_eq(pbnn_netlist_lookup(netlist, 23, a, b, c),
                      inverse(pbnn_netlist_majority(netlist, c, a, b)));
    ck_assert_uint_eq(pbnn_netlist_any(netlist, 2, (pbnn_signal[]){a, c}),
                      pbnn_netlist_majority(netlist, c, PBNN_HIGH, a));
    pbnn_netlist_free(netlist);
}

TEST(a_lookup_computes_each_of_the_256_tables)
{
    start();
    for (unsigned table = 0; table < 256; table++)
        pbnn_netlist_output(netlist, "y", pbnn_netlist_lookup(netlist, (uint8_t)table, c, b, a));
    pbnn_simulator *simulator;
    uint64_t outputs[256];
    OK(pbnn_simulator_new(netlist, &simulator, test_err));
    pbnn_simulator_eval(simulator, 1, design_columns, NULL, outputs);
    for (unsigned table = 0; table < 256; table++)
        REQUIRE(outputs[table] == table * UINT64_C(0x0101010101010101), "table %u", table);
    pbnn_simulator_free(simulator);
    pbnn_netlist_free(netlist);
}

TEST(cost_counts_live_gates_and_the_longest_path)
{
    start();
    pbnn_netlist_xor(netlist, a, c);
    pbnn_signal both = pbnn_netlist_and(netlist, a, b);
    pbnn_netlist_output(netlist, "y", pbnn_netlist_or(netlist, both, c));
    pbnn_netlist_output(netlist, "z", inverse(pbnn_netlist_mux(netlist, c, a, b)));
    uint64_t gates, registers, depth;
    OK(pbnn_netlist_cost(netlist, &gates, &registers, &depth, test_err));
    ck_assert(gates == 3 && registers == 0 && depth == 2);
    pbnn_netlist_free(netlist);
}

TEST(the_first_failure_sticks)
{
    start();
    ck_assert_uint_eq(pbnn_netlist_or(netlist, a, 1000), PBNN_LOW);
    pbnn_netlist_output_vector(netlist, "empty", 0, NULL);
    ck_assert_uint_eq(pbnn_netlist_and(netlist, a, b), PBNN_LOW);
    char *text;
    pbnn_simulator *simulator;
    FAILS(pbnn_netlist_status(netlist, test_err), PBNN_EINVAL, "does not belong");
    FAILS(pbnn_netlist_to_text(netlist, "dot", &text, test_err), PBNN_EINVAL, "does not belong");
    FAILS(pbnn_simulator_new(netlist, &simulator, test_err), PBNN_EINVAL, "does not belong");
    FAILS(pbnn_netlist_cost(netlist, NULL, NULL, NULL, test_err), PBNN_EINVAL, "does not belong");
    pbnn_netlist_free(netlist);
}
