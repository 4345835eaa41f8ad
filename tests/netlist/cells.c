#include "base/memory.h"
#include "netlist/designs.h"
#include "support/test.h"

/* A module that passes its ports through `inner`, which it frees. */
static pbnn_netlist *wrap(pbnn_netlist *inner, bool inlined)
{
    pbnn_netlist *outer;
    pbnn_signal bits[DESIGN_OUTPUTS];
    OK(pbnn_netlist_new("wrapper", &outer, test_err));
    pbnn_netlist_input_vector(outer, "x", DESIGN_INPUTS, bits);
    if (inlined)
        pbnn_netlist_inline(outer, inner, bits, bits);
    else
        pbnn_netlist_instance(outer, "inner", inner, bits, bits);
    pbnn_netlist_output_vector(outer, "y", DESIGN_OUTPUTS, bits);
    pbnn_netlist_free(inner);
    return outer;
}

TEST(instances_and_inlining_keep_the_function_at_any_depth)
{
    for (unsigned seed = 0; seed < 32; seed++) {
        uint64_t expected[DESIGN_OUTPUTS], outputs[DESIGN_OUTPUTS];
        pbnn_netlist *netlist = design_random(seed, 50, expected);
        for (unsigned level = 0; level < 5; level++)
            netlist = wrap(netlist, (seed >> level) & 1);
        pbnn_simulator *simulator;
        OK(pbnn_simulator_new(netlist, &simulator, test_err));
        pbnn_simulator_eval(simulator, 1, design_columns, NULL, outputs);
        REQUIRE(memcmp(outputs, expected, sizeof outputs) == 0, "seed %u", seed);
        pbnn_simulator_free(simulator);
        pbnn_netlist_free(netlist);
    }
}

TEST(equal_modules_share_a_definition_and_different_ones_do_not)
{
    pbnn_netlist *top;
    pbnn_signal inputs[DESIGN_INPUTS] = {0}, outputs[DESIGN_OUTPUTS];
    uint64_t expected[DESIGN_OUTPUTS];
    OK(pbnn_netlist_new("top", &top, test_err));
    for (uint64_t i = 0; i < 6; i++) {
        pbnn_netlist *part = wrap(design_random(i % 2, 20, expected), false);
        pbnn_netlist_instance(top, "part", part, inputs, outputs);
        pbnn_netlist_free(part);
    }
    char *text;
    OK(pbnn_netlist_to_text(top, "verilog", &text, test_err));
    ck_assert(strstr(text, "module top_wrapper_2 ") && strstr(text, "module top_random_2 "));
    ck_assert(!strstr(text, "top_wrapper_3") && !strstr(text, "top_random_3"));
    pbnn_free(text);
    pbnn_netlist_free(top);
}

TEST(nesting_is_refused_past_32_levels)
{
    uint64_t expected[DESIGN_OUTPUTS];
    pbnn_netlist *netlist = design_random(0, 5, expected);
    for (int level = 0; level < 32; level++)
        netlist = wrap(netlist, false);
    OK(pbnn_netlist_status(netlist, test_err));
    netlist = wrap(wrap(netlist, false), true);
    FAILS(pbnn_netlist_status(netlist, test_err), PBNN_ELIMIT, "32 deep");
    pbnn_netlist_free(netlist);
}

static const struct {
    pbnn_status status;
    const char *words;
} misuses[] = {
    {PBNN_ESTATE, "only one clock"},  {PBNN_ESTATE, "driven twice"},
    {PBNN_EINVAL, "whole register"},  {PBNN_ERANGE, "0 or 1"},
    {PBNN_EINVAL, "in itself"},       {PBNN_ERANGE, "at least one bit"},
    {PBNN_ERANGE, "neither 0 nor 1"}, {PBNN_ESTATE, "after test vectors"},
    {PBNN_ESTATE, "must come first"}, {PBNN_ELIMIT, "at most 2^28"},
};

static void misuse(pbnn_netlist *counter, int which)
{
    pbnn_signal bits[3] = {0};
    const uint8_t zeros[3] = {0}, twos[3] = {2, 2, 2};
    pbnn_netlist_register(counter, "spare", 2, which == 3 ? twos : NULL, bits);
    if (which == 0)
        pbnn_netlist_clock(counter, "again");
    for (int i = 0; i < 1 + (which == 1); i++)
        pbnn_netlist_drive(counter, bits + (which == 2), bits, PBNN_HIGH, PBNN_LOW);
    if (which == 4)
        pbnn_netlist_instance(counter, "self", counter, bits, bits);
    if (which == 5)
        pbnn_netlist_input_vector(counter, "none", 0, bits);
    pbnn_netlist_expect(counter, which == 9 ? SIZE_MAX / 2 : 1, which == 6 ? twos : zeros, zeros);
    if (which == 7)
        pbnn_netlist_input(counter, "late");
    if (which == 8)
        pbnn_netlist_expect_power_up(counter, zeros);
}

LOOP_TEST(misuse_is_named, COUNT_OF(misuses))
{
    pbnn_netlist *counter;
    OK(design_counter(&counter));
    misuse(counter, _i);
    FAILS(pbnn_netlist_status(counter, test_err), misuses[_i].status, misuses[_i].words);
    pbnn_netlist_free(counter);
}

LOOP_TEST(registers_need_the_clock_first, 2)
{
    pbnn_netlist *counter, *top;
    pbnn_signal bits[3] = {0};
    OK(design_counter(&counter));
    OK(pbnn_netlist_new("top", &top, test_err));
    if (_i)
        pbnn_netlist_instance(top, "counter", counter, bits, bits);
    else
        pbnn_netlist_register(top, "state", 3, NULL, bits);
    FAILS(pbnn_netlist_status(top, test_err), PBNN_ESTATE, "before the clock");
    pbnn_netlist_free(top);
    pbnn_netlist_free(counter);
}
