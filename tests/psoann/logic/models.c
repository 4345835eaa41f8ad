#include "models.h"

#include "support/nets.h"

enum { MOST_SIGNALS = 512, MOST_PARAMETERS = 8192, WORDS = 4 };

psoann_network *model_random(const size_t *sizes, int32_t range, uint64_t seed)
{
    struct rng rng = pbnni_rng_stream(seed, 0, 0);
    int32_t parameters[MOST_PARAMETERS], *weights = parameters;
    size_t layers = 0;
    for (; sizes[layers + 1]; layers++) {
        size_t fan_in = sizes[layers], neurons = sizes[layers + 1];
        int32_t *biases = weights + fan_in * neurons;
        REQUIRE(biases + neurons <= parameters + MOST_PARAMETERS, "the test network is too large");
        for (size_t j = 0; j < neurons; j++) {
            int64_t total = 0;
            for (size_t i = 0; i < fan_in; i++) {
                *weights = (int32_t)((int64_t)pbnni_rng_below(&rng, 2U * range + 1) - range);
                total += *weights++;
            }
            int64_t bias = -total / 2 - pbnni_rng_below(&rng, 2);
            biases[j] = (int32_t)MAX(MIN(bias, INT32_MAX), -INT32_MAX);
        }
        weights = biases + neurons;
    }
    psoann_network *network;
    OK(psoann_network_new(sizes[0], layers, sizes + 1, parameters, NULL, NULL, &network, test_err));
    return network;
}

void model_eval(const psoann_network *network, const uint8_t *inputs, uint8_t *outputs)
{
    uint8_t below[MOST_SIGNALS], made[MOST_SIGNALS];
    size_t count = psoann_network_input_count(network);
    memcpy(below, inputs, count);
    for (size_t layer = 0; layer < psoann_network_layer_count(network); layer++) {
        const int32_t *weight = psoann_network_weights(network, layer);
        size_t neurons = psoann_network_layer_size(network, layer);
        for (size_t j = 0; j < neurons; j++) {
            int64_t sum = psoann_network_biases(network, layer)[j];
            for (size_t i = 0; i < count; i++)
                sum += (int64_t)*weight++ * below[i];
            made[j] = sum >= 0;
        }
        memcpy(below, made, count = neurons);
    }
    memcpy(outputs, below, count);
}

void model_require_equal(const psoann_network *network, const pbnn_netlist *netlist, int edges)
{
    static uint64_t inputs[MOST_SIGNALS * WORDS], outputs[MOST_SIGNALS * WORDS];
    static uint64_t state[2 * MOST_SIGNALS * WORDS];
    struct rng rng = pbnni_rng_stream(1, 2, 3);
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        inputs[i] = pbnni_rng_next(&rng);
    pbnn_simulator *simulator;
    OK(pbnn_simulator_new(netlist, &simulator, test_err));
    pbnn_simulator_power_up(simulator, WORDS, state);
    while (edges-- > 0)
        pbnn_simulator_tick(simulator, WORDS, inputs, state);
    pbnn_simulator_eval(simulator, WORDS, inputs, state, outputs);
    pbnn_simulator_free(simulator);

    for (size_t row = 0; row < 64 * WORDS; row++) {
        uint8_t x[MOST_SIGNALS], y[MOST_SIGNALS] = {0};
        for (size_t i = 0; i < MOST_SIGNALS; i++)
            x[i] = pbnni_bit(inputs + i * WORDS, row);
        model_eval(network, x, y);
        for (size_t k = 0; k < psoann_network_output_count(network); k++)
            REQUIRE(pbnni_bit(outputs + k * WORDS, row) == y[k], "row %zu, output %zu", row, k);
    }
}

pbnn_options *model_options(const char *settings)
{
    pbnn_options *options;
    OK(test_options(psoann_logic_options_new, settings, &options));
    return options;
}

pbnn_netlist *model_netlist(const psoann_network *network, pbnn_options *options)
{
    pbnn_netlist *netlist;
    OK(psoann_network_netlist(network, options, &netlist, test_err));
    pbnn_options_free(options);
    return netlist;
}

uint64_t model_gates(const pbnn_netlist *netlist)
{
    uint64_t gates;
    OK(pbnn_netlist_cost(netlist, &gates, NULL, NULL, test_err));
    return gates;
}

bool model_says(const pbnn_netlist *netlist, const char *words)
{
    char *text;
    OK(pbnn_netlist_to_text(netlist, "verilog", &text, test_err));
    bool found = strstr(text, words);
    pbnn_free(text);
    return found;
}
