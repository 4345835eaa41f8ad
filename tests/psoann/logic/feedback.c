#include "models.h"

#include "base/fail.h"

static const size_t shapes[][4] = {{1, 1, 0}, {6, 9, 6, 0}, {20, 20, 0}, {60, 30, 60, 0}};

LOOP_TEST(a_step_of_the_net_is_a_pass_through_the_network, COUNT_OF(shapes))
{
    size_t cells = shapes[_i][0];
    psoann_network *network = model_random(shapes[_i], 5, _i);
    pbnn_net *net;
    OK(psoann_network_feedback(network, &net, test_err));
    ck_assert_uint_eq(pbnn_net_cells(net), cells);
    struct rng rng = pbnni_rng_stream(_i, 0, 0);
    for (int trial = 0; trial < 200; trial++) {
        uint64_t state = pbnni_rng_next(&rng) & pbnni_low_mask(cells), next;
        uint8_t x[64], y[64];
        for (size_t i = 0; i < cells; i++)
            x[i] = state >> i & 1;
        model_eval(network, x, y);
        OK(pbnn_net_step(net, 1, &state, 1, &next, test_err));
        for (size_t i = 0; i < cells; i++)
            REQUIRE((next >> i & 1) == y[i], "trial %d, cell %zu", trial, i + 1);
    }
    pbnn_net_free(net);
    psoann_network_free(network);
}

TEST(it_needs_an_output_for_each_input)
{
    psoann_network *network = model_random((size_t[]){3, 2, 0}, 1, 1);
    pbnn_net *net;
    FAILS(psoann_network_feedback(network, &net, test_err), PBNN_EINVAL, "3 inputs and 2 outputs");
    psoann_network_free(network);
}

static pbnn_status feed_back(void *network)
{
    pbnn_net *net;
    TRY(psoann_network_feedback(network, &net, test_err));
    pbnn_net_free(net);
    return PBNN_OK;
}

TEST(every_allocation_may_fail)
{
    psoann_network *network = model_random((size_t[]){2, 2, 0}, 2, 1);
    test_every_failure(feed_back, network);
    psoann_network_free(network);
}
