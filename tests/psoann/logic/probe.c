#include "psoann/logic/neuron.h"

#include "models.h"

static const size_t fan_ins[] = {PROBE_ALL_INPUTS, PROBE_ALL_INPUTS + 1, 40, 300};

/* Probes the gates of `built` against `meant`. */
static pbnn_status probe(const struct neuron *built, const struct neuron *meant)
{
    pbnn_netlist *module;
    pbnn_signal x[300], fires;
    struct compact compact = {0};
    OK(pbnn_netlist_new("suspect", &module, test_err));
    pbnn_netlist_input_vector(module, "x", built->fan_in, x);
    ck_assert(psoanni_compact_neuron(&compact, built, module, x, &fires));
    pbnn_netlist_output(module, "fires", fires);
    struct rng rng = pbnni_rng_stream(1, 0, 0);
    pbnn_status status = psoanni_probe_neuron(module, meant, &rng, test_err);
    psoanni_diagram_clear(&compact.diagram);
    pbnn_netlist_free(module);
    return status;
}

/* The threshold is so high that uniform random inputs of a wide neuron would never reach it. */
LOOP_TEST(a_weight_or_bias_that_is_off_by_one_is_caught, COUNT_OF(fan_ins))
{
    size_t fan_in = fan_ins[_i];
    int32_t weights[300], wrong[300], greatest = 0;
    for (size_t i = 0; i < fan_in; i++) {
        weights[i] = (int32_t)(1 + i % 3) * (i % 2 ? 1 : -1);
        greatest += MAX(weights[i], 0);
    }
    struct neuron meant = {fan_in, weights, -greatest / 2};
    OK(probe(&meant, &meant));
    for (int32_t error = -1; error <= 1; error += 2)
        FAILS(probe(&(struct neuron){fan_in, weights, meant.bias + error}, &meant), PBNN_EINTERNAL,
              "the gates of suspect differ");
    for (size_t i = 0; i < fan_in; i += 1 + fan_in / 40) {
        memcpy(wrong, weights, fan_in * sizeof *wrong);
        wrong[i] += wrong[i] > 0 ? 1 : -1;
        FAILS(probe(&(struct neuron){fan_in, wrong, meant.bias}, &meant), PBNN_EINTERNAL, "differ");
    }
}

TEST(a_neuron_that_fires_on_one_input_of_all_is_told_from_a_constant)
{
    int32_t weights[100];
    for (size_t i = 0; i < COUNT_OF(weights); i++)
        weights[i] = i % 2 ? 1 : -1;
    struct neuron cube = {COUNT_OF(weights), weights, -50}, never = {cube.fan_in, weights, -51};
    OK(probe(&never, &never));
    FAILS(probe(&never, &cube), PBNN_EINTERNAL, "differ");
    FAILS(probe(&cube, &never), PBNN_EINTERNAL, "differ");
}
