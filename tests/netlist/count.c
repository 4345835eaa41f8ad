#include "netlist/count.h"
#include "base/memory.h"
#include "base/random.h"
#include "support/test.h"

enum { MOST_BITS = 63, BOUNDS = MOST_BITS + 3 };

/* Run k has k ones, in random places, or all ones if there are fewer bits. */
static void fill_runs(size_t count, uint64_t *inputs)
{
    struct rng rng = {count};
    for (size_t run = 0; run < 64; run++)
        for (size_t ones = 0; ones < MIN(run, count);) {
            uint64_t *input = &inputs[pbnni_rng_below(&rng, (uint32_t)count)];
            ones += !pbnni_bit(input, run);
            pbnni_set_bit(input, run);
        }
}

TEST(every_count_compares_rightly_with_every_bound)
{
    for (size_t count = 1; count <= MOST_BITS; count++) {
        pbnn_netlist *netlist;
        pbnn_signal x[MOST_BITS], bits[MOST_BITS];
        OK(pbnn_netlist_new("count", &netlist, test_err));
        pbnn_netlist_input_vector(netlist, "x", count, x);
        for (size_t bound = 0; bound < BOUNDS; bound++) {
            memcpy(bits, x, count * sizeof *x);
            struct comparison sum = pbnni_compare_count(netlist, bits, count, bound);
            pbnn_netlist_output(netlist, "below", sum.below);
            pbnn_netlist_output(netlist, "above", sum.above);
        }
        pbnn_simulator *simulator;
        uint64_t inputs[MOST_BITS] = {0}, outputs[2 * BOUNDS];
        fill_runs(count, inputs);
        OK(pbnn_simulator_new(netlist, &simulator, test_err));
        pbnn_simulator_eval(simulator, 1, inputs, NULL, outputs);
        for (size_t bound = 0; bound < BOUNDS; bound++)
            for (size_t run = 0; run < 64; run++)
                REQUIRE(pbnni_bit(&outputs[2 * bound], run) == (MIN(run, count) < bound) &&
                            pbnni_bit(&outputs[2 * bound + 1], run) == (MIN(run, count) > bound),
                        "%zu bits, run %zu, bound %zu", count, run, bound);
        pbnn_simulator_free(simulator);
        pbnn_netlist_free(netlist);
    }
}
