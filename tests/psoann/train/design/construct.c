/* What holds before any evaluation is spent. */
#include "psoann/train/runs.h"

/* The hidden neurons of the construction, which must be exact. Frees the table. */
static size_t constructed(psoann_table *table, const char *settings)
{
    struct run run = run_train(table, NULL, "evaluations=0 %s", settings);
    size_t hidden = psoann_network_hidden_count(run.network);
    ck_assert_uint_eq(run.wrong_bits, 0);
    psoann_network_free(run.network);
    psoann_table_free(table);
    return hidden;
}

static psoann_table *parse(const char *text)
{
    psoann_table *table;
    OK(psoann_table_parse(text, strlen(text), NULL, &table, test_err));
    return table;
}

static uint32_t noise(uint32_t row)
{
    return (uint32_t)pbnni_mix(row);
}

LOOP_TEST(random_tables_are_exact_from_the_start, 40)
{
    struct rng rng = pbnni_rng_stream(1, (uint64_t)_i, 0);
    size_t inputs = 1 + pbnni_rng_below(&rng, _i % 2 ? 9 : 70);
    size_t rows = inputs < 9 ? (size_t)1 << inputs : 1 + pbnni_rng_below(&rng, 300);
    constructed(run_random_table(&rng, inputs, 1 + pbnni_rng_below(&rng, 5), rows), "");
}

TEST(a_random_table_of_16_inputs_is_exact)
{
    ck_assert_uint_lt(constructed(run_table(16, 1, noise), ""), 1 << 14);
}

TEST(the_widest_listed_table_is_exact)
{
    struct rng rng = pbnni_rng_stream(2, 0, 0);
    ck_assert_uint_lt(constructed(run_random_table(&rng, 1024, 1, 4096), ""), 2048);
}

TEST(many_outputs_take_no_more_neurons_than_rows)
{
    struct rng rng = pbnni_rng_stream(3, 0, 0);
    ck_assert_uint_le(constructed(run_random_table(&rng, 7, 200, 128), ""), 128);
}

TEST(parity_takes_a_neuron_for_each_input)
{
    ck_assert_uint_eq(constructed(run_table(16, 1, run_parity), "range=1"), 16);
}

static uint32_t count_ones(uint32_t row)
{
    return (uint32_t)__builtin_popcount(row);
}

TEST(symmetric_outputs_share_their_neurons)
{
    ck_assert_uint_eq(constructed(run_table(12, 4, count_ones), ""), 12);
}

static uint32_t weighted_vote(uint32_t row)
{
    static const int weights[] = {31, -17, 5, 23, -11, 2, 13, -29, 7, 19, -3, 37, 1, -8};
    int sum = -30;
    for (size_t i = 0; i < COUNT_OF(weights); i++)
        sum += row >> i & 1 ? weights[i] : 0;
    return sum >= 0;
}

static uint32_t vote_and_xor(uint32_t row)
{
    return weighted_vote(row) | run_parity(row & 3) << 1;
}

TEST(threshold_outputs_take_one_neuron_or_none)
{
    ck_assert_uint_eq(constructed(run_table(14, 1, weighted_vote), ""), 0);
    ck_assert_uint_eq(constructed(run_table(14, 2, vote_and_xor), ""), 3);
}

TEST(constant_and_unspecified_outputs_take_no_neuron)
{
    ck_assert_uint_eq(constructed(parse(".i 2\n.o 3\n-- 01-\n"), ""), 0);
    ck_assert_uint_eq(constructed(parse(".i 2\n.o 1\n-- -\n"), ""), 0);
}

TEST(dont_cares_are_used)
{
    ck_assert_uint_eq(constructed(parse(".i 2\n.o 1\n01 1\n10 1\n"), ""), 2);
    ck_assert_uint_eq(constructed(parse(".i 2\n.o 1\n01 1\n10 1\n11 -\n"), ""), 0);
}

static uint32_t xor_of_three(uint32_t row)
{
    return run_parity(row & 0x20104);
}

TEST(unused_inputs_get_no_weight)
{
    psoann_table *table = run_table(18, 1, xor_of_three);
    struct run run = run_train(table, NULL, "evaluations=20000");
    ck_assert_uint_eq(run.wrong_bits, 0);
    ck_assert_uint_eq(psoann_network_hidden_count(run.network), 3);
    for (size_t i = 0; i < psoann_network_hidden_count(run.network) * 18; i++)
        REQUIRE(0x20104 >> i % 18 & 1 || !psoann_network_weights(run.network, 0)[i],
                "input %zu has a weight", i % 18);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

TEST(a_larger_table_with_no_pattern_is_refused)
{
    psoann_table *table = run_table(20, 1, noise);
    psoann_trainer *trainer;
    FAILS(run_new(table, NULL, &trainer, "seed=1"), PBNN_ELIMIT, "up to 16 inputs or 4096 rows");
    psoann_table_free(table);
}
