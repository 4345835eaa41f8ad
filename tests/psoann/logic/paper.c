#include "psoann/logic/neuron.h"

#include "models.h"

#include <stdio.h>

static int64_t decode(unsigned code, unsigned bits)
{
    int64_t magnitude = code & ((1U << bits) - 1);
    return code >> bits & 1 ? -magnitude : magnitude;
}

/* The block on all 2^11 values of its ports, so on weights and biases of minus zero too. */
TEST(the_neuron_block_is_right_on_every_signed_magnitude)
{
    enum { BITS = 2, PORT = BITS + 1, PINS = 2 + 3 * PORT, WORDS = (1 << PINS) / 64 };
    struct layer layer = {2, 1, (int32_t[]){3, -3}, (int32_t[]){3}};
    struct paper_neuron paper = {0};
    ck_assert(psoanni_paper_prepare(&paper, &layer));
    ck_assert_uint_eq(pbnn_netlist_input_count(paper.block), PINS);

    uint64_t columns[PINS * WORDS] = {0}, fires[WORDS];
    for (unsigned row = 0; row < 1 << PINS; row++)
        for (size_t pin = 0; pin < PINS; pin++)
            if (row >> pin & 1)
                pbnni_set_bit(columns + pin * WORDS, row);
    pbnn_simulator *simulator;
    OK(pbnn_simulator_new(paper.block, &simulator, test_err));
    pbnn_simulator_eval(simulator, WORDS, columns, NULL, fires);
    for (unsigned row = 0; row < 1 << PINS; row++) {
        int64_t sum = (row & 1) * decode(row >> 2, BITS) +
                      (row >> 1 & 1) * decode(row >> (2 + PORT), BITS) +
                      decode(row >> (2 + 2 * PORT), BITS);
        REQUIRE(pbnni_bit(fires, row) == (sum >= 0), "pins %#x", row);
    }
    pbnn_simulator_free(simulator);
    psoanni_paper_clear(&paper);
}

TEST(the_papers_blocks_stay_submodules)
{
    static const char *const blocks[] = {"neuron4",     "product2", "add_subtract2",
                                         "comparator2", "maximum2", "full_adder"};
    psoann_network *network = model_random((size_t[]){4, 3, 1, 0}, 3, 1);
    pbnn_netlist *netlist = model_netlist(network, model_options("style=paper"));
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        char heading[64];
        snprintf(heading, sizeof heading, "module network_%s", blocks[i]);
        ck_assert_msg(model_says(netlist, heading), "%s is missing", heading);
    }
    pbnn_netlist_free(netlist);
    psoann_network_free(network);
}
