/* The default trainer for a given topology. */
#include "psoann/network/network.h"
#include "psoann/train/runs.h"

static const struct {
    const char *name;
    int hidden, range;
} parts[] = {{"part1", 4, 3},  {"part1_paper", 0, 7}, {"part2", 3, 3},  {"part3", 3, 7},
             {"part4", 3, 31}, {"part4_dc", 3, 31},   {"part5", 0, 31}, {"part6", 3, 3}};

static void require_exact(struct run run, int32_t range, int32_t bias_range)
{
    REQUIRE(run.wrong_bits == 0 && run.stop == PBNN_STOP_TARGET, "%llu wrong bits",
            (unsigned long long)run.wrong_bits);
    REQUIRE(psoann_network_range(run.network) <= range, "a weight is out of range");
    REQUIRE(psoann_network_bias_range(run.network) <= bias_range, "a bias is out of range");
    psoann_network_free(run.network);
}

static void require_every_seed(psoann_table *table, int hidden, int range)
{
    for (int seed = 1; seed <= 100; seed++)
        require_exact(run_train(table, NULL, "hidden=%d range=%d bias_range=%d seed=%d", hidden,
                                range, range, seed),
                      range, range);
    psoann_table_free(table);
}

LOOP_TEST(alu_parts_are_exact_on_100_seeds_of_100, COUNT_OF(parts))
{
    require_every_seed(run_part(parts[_i].name), parts[_i].hidden, parts[_i].range);
}

LOOP_TEST(parity_is_exact_on_100_seeds_of_100, 2)
{
    int inputs = 4 + 2 * _i;
    require_every_seed(run_table((size_t)inputs, 1, run_parity), inputs, 7);
}

/* Counts the functions of 4 inputs that one neuron learns. */
static int count_learnt(const char *settings)
{
    int learnt = 0;
    pbnn_options *options;
    OK(test_options(psoann_train_options_new, settings, &options));
    for (uint32_t function = 0; function < 1 << 16; function++) {
        uint8_t values[16];
        psoann_table *table;
        psoann_trainer *trainer;
        for (int row = 0; row < 16; row++)
            values[row] = (function >> row) & 1;
        OK(psoann_table_new_complete(4, 1, values, NULL, NULL, &table, test_err));
        OK(psoann_trainer_new(table, NULL, options, &trainer, test_err));
        if (psoann_trainer_obstacle(trainer)) {
            psoann_trainer_free(trainer);
        } else {
            struct run run = run_finish(trainer, table);
            learnt += run.wrong_bits == 0;
            psoann_network_free(run.network);
        }
        psoann_table_free(table);
    }
    pbnn_options_free(options);
    return learnt;
}

TEST(training_counts_the_1882_threshold_functions_of_4_inputs)
{
    ck_assert_int_eq(count_learnt("hidden=0 range=3 evaluations=10000"), 1882);
}

TEST(a_bias_within_the_weights_range_leaves_1747)
{
    ck_assert_int_eq(count_learnt("hidden=0 range=3 bias_range=3 evaluations=10000"), 1747);
}

static uint32_t add_3_bits(uint32_t row)
{
    return (row & 7) + (row >> 3);
}

LOOP_TEST(any_number_of_layers_and_outputs_is_trained, 3)
{
    static const char *const topologies[] = {"8", "8,8", "10,8,8"};
    psoann_table *table = run_table(6, 4, add_3_bits);
    struct run run = run_train(table, NULL, "hidden=%s range=15", topologies[_i]);
    ck_assert_uint_eq(psoann_network_layer_count(run.network), (size_t)_i + 2);
    require_exact(run, 15, INT32_MAX);
    psoann_table_free(table);
}

static uint32_t compare_bytes(uint32_t row)
{
    return (row & 255) > (row >> 8);
}

/* It needs weights of 128, and 256 of its 65,536 rows lie on the threshold. */
TEST(a_long_table_is_learnt_from_a_sample)
{
    psoann_table *table = run_table(16, 1, compare_bytes);
    struct run run = run_train(table, NULL, "hidden=0 range=255");
    ck_assert_int_ge(psoann_network_range(run.network), 128);
    require_exact(run, 255, INT32_MAX);
    psoann_table_free(table);
}

TEST(a_listed_table_of_1024_inputs_is_learnt)
{
    struct rng rng = pbnni_rng_stream(1, 0, 0);
    psoann_table *table = run_random_table(&rng, 1024, 2, 300);
    require_exact(run_train(table, NULL, "hidden=0 range=1000000"), 1000000, INT32_MAX);
    psoann_table_free(table);
}

/* Part 2 needs a range of 2, and parity needs 1. */
TEST(the_range_is_found_when_none_is_given)
{
    psoann_table *part = run_part("part2"), *parity = run_table(5, 1, run_parity);
    require_exact(run_train(part, NULL, "hidden=3"), 2, INT32_MAX);
    require_exact(run_train(parity, NULL, "hidden=5"), 1, INT32_MAX);
    psoann_table_free(part);
    psoann_table_free(parity);
}

TEST(a_budget_that_ends_while_the_range_narrows_leaves_an_exact_network)
{
    psoann_table *table = run_part("part4");
    struct run run = run_train(table, NULL, "hidden=3 evaluations=200000");
    ck_assert_int_eq(run.stop, PBNN_STOP_EVALUATIONS);
    ck_assert_uint_eq(run.wrong_bits, 0);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

/* One hidden neuron fewer than it needs. */
TEST(a_run_that_cannot_succeed_ends_by_itself_with_its_best)
{
    psoann_table *table = run_table(3, 1, run_parity);
    struct run run = run_train(table, NULL, "hidden=2 range=7");
    ck_assert_int_eq(run.stop, PBNN_STOP_EVALUATIONS);
    ck_assert_uint_eq(run.wrong_bits, 1);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

/* The trainer's own count must agree with the plain check, or the result is an error. */
LOOP_TEST(random_problems_keep_their_ranges_and_counts, 24)
{
    static const size_t rows[] = {1, 31, 32, 33, 63, 64, 65, 700};
    static const int ranges[] = {1, 5, 1000000};
    struct rng rng = pbnni_rng_stream(2, (uint64_t)_i, 0);
    psoann_table *table = run_random_table(&rng, 10 + pbnni_rng_below(&rng, 30),
                                           1 + pbnni_rng_below(&rng, 4), rows[_i % 8]);
    int range = ranges[_i % 3], bias_range = _i % 5 ? range : 0;
    struct run run = run_train(table, NULL, "hidden=%s range=%d bias_range=%d evaluations=150000",
                               _i % 2 ? "2" : "3,2", range, bias_range);
    ck_assert_int_le(psoann_network_range(run.network), range);
    ck_assert_int_le(psoann_network_bias_range(run.network), bias_range);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

static psoann_network *xor_network(int32_t scale, int32_t output_bias)
{
    static const size_t sizes[] = {2, 1};
    int32_t parameters[] = {1, 1, -1, -1, -1, 1, 1, 1, output_bias};
    psoann_network *network;
    for (size_t i = 0; i < COUNT_OF(parameters); i++)
        parameters[i] *= scale;
    OK(psoann_network_new(2, 2, sizes, parameters, NULL, NULL, &network, test_err));
    return network;
}

LOOP_TEST(an_exact_start_is_kept, 2)
{
    psoann_table *table = run_table(2, 1, run_parity);
    psoann_network *start = xor_network(400000, -2);
    struct run run =
        run_train(table, start, "range=1000000 algorithm=%s", _i ? "paper" : "default");
    ck_assert_uint_eq(run.evaluations, 1);
    ck_assert_mem_eq(psoann_network_weights(run.network, 0), psoann_network_weights(start, 0),
                     4 * sizeof(int32_t));
    require_exact(run, 400000, 800000);
    psoann_network_free(start);
    psoann_table_free(table);
}

LOOP_TEST(a_start_with_huge_weights_is_mended_and_narrowed, 2)
{
    psoann_table *table = run_table(2, 1, run_parity);
    psoann_network *start = xor_network(1000000000, -1 - _i);
    require_exact(run_train(table, start, "seed=1"), 1, INT32_MAX);
    psoann_network_free(start);
    psoann_table_free(table);
}

TEST(a_near_start_saves_work)
{
    psoann_table *table = run_table(8, 1, run_parity);
    uint64_t warm = 0, cold = 0;
    for (int seed = 1; seed <= 10; seed++) {
        struct run first = run_train(table, NULL, "hidden=8 range=15 seed=%d", seed);
        int32_t *weight = &first.network->parameters[0];
        *weight = -*weight;
        struct run second = run_train(table, first.network, "range=15 seed=%d", seed);
        cold += first.evaluations;
        warm += second.evaluations;
        ck_assert_uint_gt(second.evaluations, 1);
        require_exact(second, 15, INT32_MAX);
        psoann_network_free(first.network);
    }
    ck_assert_uint_lt(2 * warm, cold);
    psoann_table_free(table);
}

TEST(a_start_that_does_not_fit_is_refused)
{
    psoann_table *table = run_table(2, 1, run_parity), *wider = run_table(3, 1, run_parity);
    psoann_network *start = xor_network(4, -2);
    psoann_trainer *trainer;
    FAILS(run_new(table, start, &trainer, "hidden=3"), PBNN_EINVAL, "other hidden layers");
    FAILS(run_new(table, start, &trainer, "range=3"), PBNN_ERANGE, "weight of 4");
    FAILS(run_new(table, start, &trainer, "bias_range=7"), PBNN_ERANGE, "bias of -8");
    FAILS(run_new(wider, start, &trainer, "hidden=2"), PBNN_EINVAL, "input");
    psoann_network_free(start);
    psoann_table_free(table);
    psoann_table_free(wider);
}
