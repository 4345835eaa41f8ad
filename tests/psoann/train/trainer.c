/* The trainer as a job: replay, slices, refusals and failures, for both algorithms. */
#include "psoann/train/runs.h"

#include <inttypes.h>

static uint32_t scrambled(uint32_t row)
{
    return (uint32_t)pbnni_mix(row >> 3);
}

/* Between them: failed descents, a rescue, narrowing, samples, both widths of sum, and long tables.
 */
static const struct {
    size_t inputs, outputs;
    uint32_t (*function)(uint32_t);
    const char *settings;
    int evaluations;
} cases[] = {
    {3, 1, run_parity, "hidden=2 range=3 particles=3", 1200001},
    {6, 2, scrambled, "hidden=3", 900001},
    {8, 1, run_parity, "hidden=7,2 range=7 neighbourhood=ring", 300001},
    {13, 2, scrambled, "hidden=2 range=9", 400001},
    {6, 1, run_parity, "algorithm=paper hidden=3 patience=0 iterations=0", 30001},
    {6, 1, run_parity, "algorithm=paper hidden=3 range=99999 particles=5 neighbourhood=ring", 999},
    {15, 2, scrambled, "algorithm=paper hidden=3,2 particles=70", 333},
};

LOOP_TEST(threads_and_instruction_sets_do_not_change_the_result, COUNT_OF(cases))
{
    static const int threads[] = {2, 7, 3};
    psoann_table *table = run_table(cases[_i].inputs, cases[_i].outputs, cases[_i].function);
    const char *settings = cases[_i].settings;
    struct run first = run_train(table, NULL, "%s evaluations=%d", settings, cases[_i].evaluations);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        run_require_same(first,
                         run_train(table, NULL, "%s evaluations=%d threads=%d simd=%s", settings,
                                   cases[_i].evaluations, threads[i], test_simd(i)));
    psoann_network_free(first.network);
    psoann_table_free(table);
}

LOOP_TEST(the_count_of_a_run_that_the_clock_ended_replays_it, COUNT_OF(cases))
{
    psoann_table *table = run_table(cases[_i].inputs, cases[_i].outputs, cases[_i].function);
    for (int ms = 0; ms <= 12; ms += 3) {
        struct run timed = run_train(table, NULL, "%s time=%de-3 threads=%d seed=%d",
                                     cases[_i].settings, ms, 1 + ms % 2, ms);
        run_require_same(timed, run_train(table, NULL, "%s evaluations=%" PRIu64 " seed=%d",
                                          cases[_i].settings, timed.evaluations, ms));
        psoann_network_free(timed.network);
    }
    psoann_table_free(table);
}

LOOP_TEST(handles_are_independent_and_outlive_their_table, 2)
{
    const char *settings = _i ? "algorithm=paper hidden=3" : "hidden=3 range=31";
    psoann_table *table = run_part("part4"), *lent = run_part("part4");
    psoann_trainer *waiting;
    OK(run_new(lent, NULL, &waiting, "%s", settings));
    psoann_table_free(lent);
    struct run first = run_train(table, NULL, "%s", settings);
    struct run other = run_train(table, NULL, "%s seed=2", settings);
    ck_assert_uint_ne(first.evaluations, other.evaluations);
    run_require_same(first, run_finish(waiting, table));
    psoann_network_free(first.network);
    psoann_network_free(other.network);
    psoann_table_free(table);
}

LOOP_TEST(a_cancelled_run_keeps_its_best, 2)
{
    psoann_table *table = run_table(8, 1, run_parity);
    psoann_trainer *trainer;
    OK(run_new(table, NULL, &trainer, "hidden=2 range=7 time=1000 patience=0 algorithm=%s",
               _i ? "paper iterations=0" : "default"));
    ck_assert(psoann_trainer_wrong_bits(trainer) == UINT64_MAX);
    OK(pbnn_job_advance(psoann_trainer_job(trainer), test_err));
    pbnn_job_cancel(psoann_trainer_job(trainer));
    ck_assert(!psoann_trainer_goal_met(trainer));
    struct run run = run_finish(trainer, table);
    ck_assert_int_eq(run.stop, PBNN_STOP_CANCELLED);
    ck_assert_uint_le(run.wrong_bits, 128);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

TEST(bad_requests_are_refused_by_name)
{
    static const char *const lists[] = {"3,", ",3", "3,0", "0,3", "-1", "2.5", "3x2"};
    psoann_table *table = run_part("part2");
    psoann_trainer *trainer;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FAILS(run_new(table, NULL, &trainer, "hidden=%s", lists[i]), PBNN_EINVAL, lists[i]);
    FAILS(run_new(table, NULL, &trainer, "algorithm=paper"), PBNN_EINVAL, "needs a topology");
    FAILS(run_new(table, NULL, &trainer, "hidden=3 range=0"), PBNN_ERANGE, "range");
    FAILS(run_new(table, NULL, &trainer, "hidden=4097"), PBNN_ELIMIT, "4096");
    FAILS(run_new(table, NULL, &trainer, "hidden=4096,4096"), PBNN_ELIMIT, "too many");
    FAILS(run_new(table, NULL, &trainer, "hidden=2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2"), PBNN_ELIMIT,
          "16 hidden layers");
    FAILS(run_new(table, NULL, &trainer, "hidden=9 particles=1000000"), PBNN_ELIMIT, "particles");
    FAILS(run_new(table, NULL, &trainer, "hidden=4000 range=1000000 algorithm=paper"), PBNN_ELIMIT,
          "32 bits");
    psoann_table_free(table);
}

struct scenario {
    psoann_table *table;
    psoann_network *start;
    const char *settings;
    int runs;
};

static pbnn_status train_and_free(void *context)
{
    struct scenario *scenario = context;
    psoann_trainer *trainer = NULL;
    psoann_network *network = NULL;
    scenario->runs++;
    pbnn_status status =
        run_new(scenario->table, scenario->start, &trainer, "%s", scenario->settings);
    if (status == PBNN_OK)
        status = pbnn_job_run(psoann_trainer_job(trainer), test_err);
    if (status == PBNN_OK)
        status = psoann_trainer_result(trainer, &network, NULL, NULL, test_err);
    psoann_network_free(network);
    psoann_trainer_free(trainer);
    return status;
}

LOOP_TEST(every_allocation_and_thread_may_fail, 4)
{
    static const char *const settings[] = {"hidden=2 evaluations=70000 threads=2",
                                           "hidden=0 evaluations=100", "evaluations=3000",
                                           "algorithm=paper hidden=2 iterations=2 threads=2"};
    struct rng rng = pbnni_rng_stream(4, 0, 0);
    struct scenario scenario = {.settings = settings[_i]};
    scenario.table = _i == 1 ? run_random_table(&rng, 10, 1, 700) : run_table(3, 1, run_parity);
    if (_i == 2)
        scenario.start = run_train(scenario.table, NULL, "hidden=3 range=9").network;
    test_every_failure(train_and_free, &scenario);
    psoann_network_free(scenario.start);
    psoann_table_free(scenario.table);
}

/* A scenario runs once for each allocation that it makes. */
TEST(more_iterations_allocate_no_more)
{
    psoann_table *table = run_table(3, 1, run_parity);
    struct scenario few = {table, NULL, "algorithm=paper hidden=2 particles=9 patience=2", 0};
    struct scenario many = {table, NULL, "algorithm=paper hidden=2 particles=9 patience=999", 0};
    test_every_failure(train_and_free, &few);
    test_every_failure(train_and_free, &many);
    ck_assert_int_eq(few.runs, many.runs);
    psoann_table_free(table);
}
