#include "base/memory.h"
#include "base/random.h"
#include "netlist/designs.h"
#include "support/test.h"

static const size_t lengths[] = {0, 1, 2, 3, 31, 32, 33, 63, 64, 65};

static unsigned lane_value(const uint64_t *signals, size_t count, size_t words, size_t lane)
{
    unsigned value = 0;
    for (size_t i = 0; i < count; i++)
        value |= (unsigned)pbnni_bit(signals + i * words, lane) << i;
    return value;
}

LOOP_TEST(each_run_of_a_batch_has_its_own_state, COUNT_OF(lengths))
{
    size_t words = lengths[_i];
    pbnn_netlist *counter;
    pbnn_simulator *simulator;
    OK(design_counter(&counter));
    OK(pbnn_simulator_new(counter, &simulator, test_err));
    pbnn_netlist_free(counter);
    ck_assert_uint_eq(pbnn_simulator_state_count(simulator), 3);

    uint64_t *inputs = pbnni_array(2 * words, 8), *state = pbnni_array(3 * words, 8);
    uint64_t *before = pbnni_array(3 * words, 8), *after = pbnni_array(3 * words, 8);
    struct rng rng = {words};
    pbnn_simulator_power_up(simulator, words, state);
    pbnn_simulator_eval(simulator, words, inputs, NULL, after);
    for (int tick = 0; tick < 12; tick++) {
        memcpy(before, after, 3 * words * sizeof *after);
        for (size_t w = 0; w < words; w++) {
            inputs[w] = pbnni_rng_next(&rng);
            inputs[w] &= pbnni_rng_next(&rng);
            inputs[words + w] = pbnni_rng_next(&rng);
        }
        pbnn_simulator_tick(simulator, words, inputs, state);
        pbnn_simulator_eval(simulator, words, inputs, state, after);
        for (size_t lane = 0; lane < 64 * words; lane++) {
            unsigned old = lane_value(before, 3, words, lane);
            unsigned expected =
                pbnni_bit(inputs, lane) ? 5 : (old + pbnni_bit(inputs + words, lane)) % 8;
            REQUIRE(tick > 0 || old == 5, "run %zu powers up at %u", lane, old);
            REQUIRE(lane_value(after, 3, words, lane) == expected, "tick %d, run %zu", tick, lane);
        }
    }
    free(inputs);
    free(state);
    free(before);
    free(after);
    pbnn_simulator_free(simulator);
}

TEST(verification_follows_the_clock_and_names_the_first_wrong_vector)
{
    pbnn_netlist *counter;
    OK(design_counter(&counter));
    FAILS(pbnn_netlist_verify(counter, test_err), PBNN_ESTATE, "no test vectors");
    pbnn_netlist_expect_power_up(counter, (uint8_t[]){1, 0, 1});
    pbnn_netlist_expect(counter, 3, (uint8_t[]){0, 1, 0, 0, 1, 1},
                        (uint8_t[]){0, 1, 1, PBNN_DONT_CARE, 1, 1, 1, 0, 1});
    OK(pbnn_netlist_verify(counter, test_err));
    pbnn_netlist_expect(counter, 1, (uint8_t[]){0, 1}, (uint8_t[]){0, 0, 1});
    FAILS(pbnn_netlist_verify(counter, test_err), PBNN_EINTERNAL, "vector 5, output bit 1");
    pbnn_netlist_free(counter);
}

TEST(verification_reaches_every_vector_of_a_combinational_design)
{
    uint64_t expected[DESIGN_OUTPUTS];
    pbnn_netlist *netlist = design_random(1, 40, expected);
    uint8_t inputs[DESIGN_INPUTS], outputs[DESIGN_OUTPUTS];
    for (size_t row = 0; row < 131; row++) {
        for (size_t i = 0; i < DESIGN_INPUTS; i++)
            inputs[i] = pbnni_bit(&design_columns[i], row % 61);
        for (size_t i = 0; i < DESIGN_OUTPUTS; i++)
            outputs[i] = pbnni_bit(&expected[i], row % 61);
        pbnn_netlist_expect(netlist, 1, inputs, outputs);
    }
    OK(pbnn_netlist_verify(netlist, test_err));
    outputs[DESIGN_OUTPUTS - 1] ^= 1;
    pbnn_netlist_expect(netlist, 1, inputs, outputs);
    FAILS(pbnn_netlist_verify(netlist, test_err), PBNN_EINTERNAL, "vector 132, output bit 11");
    pbnn_netlist_free(netlist);
}
