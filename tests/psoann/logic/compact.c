#include "psoann/logic/module.h"

#include "models.h"

static const int32_t ranges[] = {1, 2, 7, 1000, INT32_MAX};

static pbnn_netlist *neuron_netlist(size_t fan_in, const int32_t *parameters)
{
    psoann_network *network;
    OK(psoann_network_new(fan_in, 1, (size_t[]){1}, parameters, NULL, NULL, &network, test_err));
    pbnn_netlist *netlist = model_netlist(network, model_options("collapse=false"));
    model_require_equal(network, netlist, 0);
    psoann_network_free(network);
    return netlist;
}

/* Every size of the first group, one chain and trees of them. */
LOOP_TEST(neurons_of_every_width_equal_their_weights, COUNT_OF(ranges))
{
    for (size_t fan_in = 1; fan_in < 200; fan_in += fan_in < 50 ? 1 : 17) {
        psoann_network *network = model_random((size_t[]){fan_in, 2, 0}, ranges[_i], fan_in);
        pbnn_netlist *module;
        OK(psoanni_network_module(network, &module, test_err));
        model_require_equal(network, module, 0);
        pbnn_netlist_free(module);
        psoann_network_free(network);
    }
}

TEST(every_threshold_is_met_exactly)
{
    int32_t parameters[] = {3, -3, 6, 6, -9, 3, 12, -6, 3, 9, -3, 6, 15, 3, 0};
    size_t fan_in = COUNT_OF(parameters) - 1;
    for (parameters[fan_in] = -68; parameters[fan_in] <= 23; parameters[fan_in]++)
        pbnn_netlist_free(neuron_netlist(fan_in, parameters));
}

TEST(a_wide_cube_is_a_balanced_tree_of_and_gates)
{
    enum { WIDTH = 256 };
    int32_t parameters[WIDTH + 1];
    for (int i = 0; i < WIDTH; i++)
        parameters[i] = i % 2 ? 1 : -1;
    parameters[WIDTH] = -WIDTH / 2;
    pbnn_netlist *netlist = neuron_netlist(WIDTH, parameters);
    uint64_t gates, depth;
    OK(pbnn_netlist_cost(netlist, &gates, NULL, &depth, test_err));
    ck_assert_uint_eq(gates, WIDTH - 1);
    ck_assert_uint_eq(depth, 8);
    pbnn_netlist_free(netlist);
}

TEST(comparing_with_a_constant_takes_a_gate_for_each_bit)
{
    enum { BITS = 30 };
    int32_t parameters[BITS + 1];
    for (int i = 0; i < BITS; i++)
        parameters[i] = 1 << i;
    parameters[BITS] = -0x15555555;
    pbnn_netlist *netlist = neuron_netlist(BITS, parameters);
    ck_assert_uint_eq(model_gates(netlist), BITS - 1);
    pbnn_netlist_free(netlist);
}

TEST(a_common_factor_costs_nothing)
{
    int32_t parameters[] = {1, 2, 3, -1, -2, 3, 2, 1, -3, 2, 1, 3, -2, 1, 2, 3, -8};
    size_t fan_in = COUNT_OF(parameters) - 1;
    pbnn_netlist *plain = neuron_netlist(fan_in, parameters);
    for (size_t i = 0; i <= fan_in; i++)
        parameters[i] *= 1001;
    pbnn_netlist *scaled = neuron_netlist(fan_in, parameters);
    ck_assert_uint_eq(model_gates(scaled), model_gates(plain));
    pbnn_netlist_free(plain);
    pbnn_netlist_free(scaled);
}

TEST(gates_join_an_existing_netlist)
{
    enum { INPUTS = 30, OUTPUTS = 3 };
    psoann_network *network = model_random((size_t[]){INPUTS, 5, OUTPUTS, 0}, 7, 1);
    pbnn_netlist *netlist;
    pbnn_signal x[INPUTS], y[OUTPUTS];
    OK(pbnn_netlist_new("host", &netlist, test_err));
    pbnn_netlist_input_vector(netlist, "x", INPUTS, x);
    OK(psoanni_network_gates(network, netlist, x, y, test_err));
    pbnn_netlist_output_vector(netlist, "y", OUTPUTS, y);
    model_require_equal(network, netlist, 0);
    pbnn_netlist_free(netlist);
    psoann_network_free(network);
}
