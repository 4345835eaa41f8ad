/* The paper's trainer, and the kernels that score its particles. */
#include "psoann/train/runs.h"
#include "psoann/train/score.h"
#include "psoann/train/strategy.h"

/* Scores a block of random networks with one kernel, and each of them with the plain evaluator. */
static void compare_with_plain(const struct training *training, score_kernel kernel)
{
    const struct problem *problem = &training->problem;
    psoann_swarm *swarm;
    psoann_network *network;
    OK(psoanni_training_swarm(training, (struct swarm_rules){.particles = 64}, &swarm, test_err));
    OK(problem_network(problem, NULL, &network, test_err));
    psoanni_swarm_fly(swarm, 0, swarm_lanes(swarm));
    struct score_tile tile = {.particle = SWARM_BLOCK, .words = pbnni_words(problem->table->rows)};
    void *scratch = pbnni_aligned(score_scratch_lines(problem), CACHE_LINE);
    memset(scratch, 0xA5, score_scratch_lines(problem) * CACHE_LINE);
    memset(tile.wrong_bits, 0xA5, sizeof tile.wrong_bits);
    kernel(problem, swarm, &tile, scratch);
    for (size_t lane = 0; lane < SWARM_BLOCK; lane++) {
        uint64_t wrong_bits = 0;
        psoanni_swarm_get(swarm, SWARM_BLOCK + lane, network->parameters);
        OK(psoanni_network_check_rows(network, problem->table, &wrong_bits, test_err));
        REQUIRE(tile.wrong_bits[lane] == wrong_bits, "lane %zu differs", lane);
    }
    free(scratch);
    psoann_network_free(network);
    psoann_swarm_free(swarm);
}

LOOP_TEST(every_kernel_agrees_with_the_plain_evaluator, 28)
{
    static const size_t rows[] = {1, 7, 8, 63, 64, 65, 200};
    struct rng rng = pbnni_rng_stream(3, (uint64_t)_i, 0);
    size_t outputs = 1 + pbnni_rng_below(&rng, 3);
    psoann_table *table = run_random_table(&rng, 8 + (size_t)_i, outputs, rows[_i % 7]);
    pbnn_options *options;
    OK(psoann_train_options_new(&options, test_err));
    struct training training = {.options = options, .problem = {.table = table}};
    struct problem *problem = &training.problem;
    while (problem->layer_count < (size_t)_i % 4)
        problem->sizes[problem->layer_count++] = 1 + pbnni_rng_below(&rng, 6);
    problem->sizes[problem->layer_count++] = outputs;
    for (enum simd simd = SIMD_BASELINE; simd <= pbnni_simd_best(); simd++) {
        const struct score_kernels *kernels = PICK_KERNEL(psoanni_score_kernels, simd);
        problem->range = problem->bias_range = _i % 2 ? 1 : 800;
        compare_with_plain(&training, kernels->in_16_bits);
        problem->range = problem->bias_range = _i % 2 ? 1 : 1000000;
        compare_with_plain(&training, kernels->in_32_bits);
    }
    pbnn_options_free(options);
    psoann_table_free(table);
}

static const struct {
    const char *name, *settings;
    int range;
} parts[] = {
    {"part1_paper", "hidden=0", 7},
    {"part2", "hidden=3 particles=10000", 3},
    {"part3", "hidden=3 particles=10000 patience=25", 7},
    {"part4", "hidden=3", 31},
    {"part5", "hidden=0", 31},
    {"part5", "hidden=0 neighbourhood=ring", 31},
    {"part6", "hidden=3 particles=100", 3},
    {"part6", "hidden=3 particles=100 neighbourhood=ring", 3},
};

LOOP_TEST(the_papers_settings_solve_its_parts_within_a_few_seeds, COUNT_OF(parts))
{
    psoann_table *table = run_part(parts[_i].name);
    int seed = 1, range = parts[_i].range;
    for (uint64_t wrong_bits = 1; wrong_bits; seed++) {
        REQUIRE(seed <= 10, "no seed succeeds");
        struct run run = run_train(table, NULL, "algorithm=paper %s range=%d seed=%d",
                                   parts[_i].settings, range, seed);
        ck_assert_int_le(psoann_network_range(run.network), range);
        ck_assert_int_le(psoann_network_bias_range(run.network), range);
        wrong_bits = run.wrong_bits;
        psoann_network_free(run.network);
    }
    psoann_table_free(table);
}

static struct run run_on_parity(const char *settings)
{
    psoann_table *table = run_table(6, 1, run_parity);
    struct run run = run_train(table, NULL, "algorithm=paper hidden=2 particles=50 %s", settings);
    psoann_network_free(run.network);
    psoann_table_free(table);
    return run;
}

TEST(each_stopping_rule_ends_the_run)
{
    struct run run = run_on_parity("iterations=7");
    ck_assert(run.stop == PBNN_STOP_ITERATIONS && run.iterations == 7 && run.evaluations == 350);
    run = run_on_parity("patience=20");
    ck_assert(run.stop == PBNN_STOP_STALLED && run.iterations > 20 && run.iterations < 250);
    run = run_on_parity("error_goal=0.4375");
    ck_assert(run.stop == PBNN_STOP_TARGET && run.wrong_bits <= 28 && run.wrong_bits > 0);
    run = run_on_parity("evaluations=123");
    ck_assert(run.stop == PBNN_STOP_EVALUATIONS && run.evaluations == 123 && run.iterations == 3);
    run = run_on_parity("iterations=0 patience=0 time=0.01");
    ck_assert_int_eq(run.stop, PBNN_STOP_TIME);
}

TEST(the_history_is_the_error_of_a_run_that_stops_there)
{
    enum { ITERATIONS = 30 };
    const char *settings = "algorithm=paper hidden=3 range=31 particles=20";
    double errors[ITERATIONS + 1];
    psoann_table *table = run_part("part4");
    psoann_trainer *trainer;
    OK(run_new(table, NULL, &trainer, "%s iterations=%d", settings, ITERATIONS));
    ck_assert_uint_eq(psoann_trainer_history(trainer, 0, errors, ITERATIONS), 0);
    OK(pbnn_job_run(psoann_trainer_job(trainer), test_err));
    ck_assert_uint_eq(psoann_trainer_history(trainer, 0, errors, 10), 10);
    ck_assert_uint_eq(psoann_trainer_history(trainer, 10, errors + 10, 21), 20);
    ck_assert_uint_eq(psoann_trainer_history(trainer, 99, errors, 1), 0);
    ck_assert(errors[0] > errors[ITERATIONS - 1]);
    for (int i = 0; i < ITERATIONS; i++) {
        struct run run = run_train(table, NULL, "%s iterations=%d", settings, i + 1);
        ck_assert(errors[i] == (double)run.wrong_bits / 256);
        psoann_network_free(run.network);
    }
    psoann_trainer_free(trainer);
    psoann_table_free(table);
}

TEST(a_long_history_stays_bounded_and_never_flatters)
{
    enum { ITERATIONS = 10 * HISTORY_CHANGES };
    static struct history history;
    for (uint64_t i = 0; i < ITERATIONS; i++)
        psoanni_history_note(&history, i, ITERATIONS - i);
    ck_assert_uint_le(history.count, HISTORY_CHANGES);
    for (uint64_t i = 0; i < ITERATIONS; i++)
        REQUIRE(psoanni_history_at(&history, i) >= ITERATIONS - i, "too low at %d", (int)i);
    ck_assert_uint_eq(psoanni_history_at(&history, 0), ITERATIONS);
    ck_assert_uint_eq(psoanni_history_at(&history, ITERATIONS - 1), 1);
}
