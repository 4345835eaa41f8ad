/* Limits on the fan-in and the biases, which may add layers. */
#include "psoann/train/runs.h"

static size_t widest_fan_in(const psoann_network *network)
{
    size_t widest = 0, signals = psoann_network_input_count(network);
    for (size_t layer = 0; layer < psoann_network_layer_count(network); layer++) {
        const int32_t *weights = psoann_network_weights(network, layer);
        for (size_t neuron = 0; neuron < psoann_network_layer_size(network, layer); neuron++) {
            size_t used = 0;
            for (size_t i = 0; i < signals; i++)
                used += *weights++ != 0;
            widest = MAX(widest, used);
        }
        signals = psoann_network_layer_size(network, layer);
    }
    return widest;
}

LOOP_TEST(random_limits_are_kept_and_the_network_is_exact, 120)
{
    struct rng rng = pbnni_rng_stream(4, (uint64_t)_i, 0);
    size_t inputs = 1 + pbnni_rng_below(&rng, _i % 2 ? 6 : 20);
    size_t rows = inputs < 7 ? (size_t)1 << inputs : 1 + pbnni_rng_below(&rng, 60);
    psoann_table *table = run_random_table(&rng, inputs, 1 + pbnni_rng_below(&rng, 4), rows);
    uint32_t fan_in = _i % 4 ? 2 + pbnni_rng_below(&rng, 5) : 1000;
    int32_t range = _i % 3 ? 1 + (int32_t)pbnni_rng_below(&rng, 7) : 1000;
    int32_t bias = _i % 5 < 2 ? 1 + (int32_t)pbnni_rng_below(&rng, 3) : 1000;
    struct run run = run_train(table, NULL, "fan_in=%u range=%d bias_range=%d evaluations=%d",
                               fan_in, range, bias, _i % 7 * 10000);
    ck_assert_uint_eq(run.wrong_bits, 0);
    ck_assert_uint_le(widest_fan_in(run.network), fan_in);
    ck_assert_int_le(psoann_network_range(run.network), range);
    ck_assert_int_le(psoann_network_bias_range(run.network), bias);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

static uint32_t all_of_nine(uint32_t row)
{
    return row == 511;
}

TEST(a_wide_and_becomes_a_tree)
{
    psoann_table *table = run_table(9, 1, all_of_nine);
    struct run run = run_train(table, NULL, "fan_in=3 evaluations=0");
    ck_assert_uint_eq(run.wrong_bits, 0);
    ck_assert_uint_eq(psoann_network_hidden_count(run.network), 3);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

/* An XOR of k inputs takes k + 1 neurons, and the root's last is the output. */
LOOP_TEST(wide_parity_becomes_a_tree, 2)
{
    uint32_t fan_in = _i ? 4 : 2, branches = 15 / (fan_in - 1);
    psoann_table *table = run_table(16, 1, run_parity);
    struct run run = run_train(table, NULL, "fan_in=%u evaluations=0", fan_in);
    ck_assert_uint_eq(run.wrong_bits, 0);
    ck_assert_uint_le(widest_fan_in(run.network), fan_in);
    ck_assert_uint_lt(psoann_network_hidden_count(run.network), branches * (fan_in + 1));
    psoann_network_free(run.network);
    psoann_table_free(table);
}

static uint32_t inner_product(uint32_t row)
{
    return run_parity(row & row >> 8);
}

/* Eight ANDs of inputs that lie far apart, and three XORs over them. Its cubes number 3,280. */
LOOP_TEST(a_fan_in_finds_the_parts_of_a_table_even_if_no_neuron_is_too_wide, 2)
{
    psoann_table *table = run_table(16, 1, inner_product);
    struct run run = run_train(table, NULL, "fan_in=%d evaluations=0", _i ? 100000 : 4);
    ck_assert_uint_eq(run.wrong_bits, 0);
    ck_assert_uint_le(psoann_network_hidden_count(run.network), 8 + 7 * 3);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

TEST(no_layer_is_added_where_one_will_do)
{
    psoann_table *table = run_part("part3");
    struct run run = run_train(table, NULL, "fan_in=6 evaluations=200000");
    ck_assert_uint_eq(psoann_network_layer_count(run.network), 2);
    ck_assert_uint_eq(psoann_network_hidden_count(run.network), 3);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

TEST(limits_that_cannot_be_kept_are_refused)
{
    psoann_table *table = run_part("part2");
    psoann_trainer *trainer;
    FAILS(run_new(table, NULL, &trainer, "fan_in=1"), PBNN_ERANGE, "fan_in");
    FAILS(run_new(table, NULL, &trainer, "bias_range=0"), PBNN_ERANGE, "1 or more");
    FAILS(run_new(table, NULL, &trainer, "fan_in=3 hidden=3"), PBNN_EINVAL, "cannot go with");
    FAILS(run_new(table, NULL, &trainer, "trade_off=true hidden=3"), PBNN_EINVAL, "cannot go with");
    psoann_table_free(table);
}
