/* The result depends on the seed and the count of evaluations alone. */
#include "psoann/train/runs.h"

static uint32_t product(uint32_t row)
{
    return (row & 7) * (row >> 3);
}

static uint32_t larger(uint32_t row)
{
    return MAX(row & 63, row >> 6) >> 3;
}

/* Small and complete; large enough for a working set; and with several groups of inputs. */
static psoann_table *varied_table(int number)
{
    struct rng rng = pbnni_rng_stream(5, 0, 0);
    return number % 3 == 0   ? run_table(6, 6, product)
           : number % 3 == 1 ? run_table(12, 3, larger)
                             : run_random_table(&rng, 37, 2, 333);
}

LOOP_TEST(threads_and_instruction_sets_do_not_change_the_result, 6)
{
    const char *extra = _i < 3 ? "" : "trade_off=true fan_in=7";
    psoann_table *table = varied_table(_i);
    struct run start = run_train(table, NULL, "evaluations=0 %s", extra);
    struct run first = run_train(table, NULL, "evaluations=300001 %s", extra);
    if (_i < 3)
        ck_assert_uint_lt(psoann_network_hidden_count(first.network),
                          psoann_network_hidden_count(start.network));
    for (size_t i = 0; i < 3; i++)
        run_require_same(first, run_train(table, NULL, "evaluations=300001 threads=%zu simd=%s %s",
                                          1 + i * 2, test_simd(i), extra));
    psoann_network_free(start.network);
    psoann_network_free(first.network);
    psoann_table_free(table);
}

LOOP_TEST(a_run_that_the_clock_ended_is_replayed_by_its_count, 6)
{
    psoann_table *table = varied_table(_i);
    struct run timed = run_train(table, NULL, "time=0.0%d threads=%d", _i + 1, 1 + _i % 2 * 2);
    ck_assert_int_eq(timed.stop, PBNN_STOP_TIME);
    ck_assert_uint_eq(timed.wrong_bits, 0);
    run_require_same(
        timed, run_train(table, NULL, "evaluations=%llu", (unsigned long long)timed.evaluations));
    psoann_network_free(timed.network);
    psoann_table_free(table);
}

TEST(a_larger_budget_never_gives_a_worse_network)
{
    psoann_table *table = run_table(6, 6, product);
    size_t hidden = SIZE_MAX;
    int32_t range = INT32_MAX;
    for (int evaluations = 1; evaluations < 200000; evaluations = evaluations * 3 / 2 + 1) {
        struct run run = run_train(table, NULL, "evaluations=%d", evaluations);
        ck_assert_uint_eq(run.wrong_bits, 0);
        ck_assert_uint_eq(run.evaluations, evaluations);
        ck_assert_uint_le(psoann_network_hidden_count(run.network), hidden);
        if (psoann_network_hidden_count(run.network) == hidden)
            ck_assert_int_le(psoann_network_range(run.network), range);
        hidden = psoann_network_hidden_count(run.network);
        range = psoann_network_range(run.network);
        psoann_network_free(run.network);
    }
    psoann_table_free(table);
}

TEST(a_cancelled_run_is_exact)
{
    psoann_table *table = varied_table(1);
    psoann_trainer *trainer;
    OK(run_new(table, NULL, &trainer, "threads=2"));
    pbnn_job_cancel(psoann_trainer_job(trainer));
    struct run run = run_finish(trainer, table);
    ck_assert_int_eq(run.stop, PBNN_STOP_CANCELLED);
    ck_assert_uint_eq(run.wrong_bits, 0);
    psoann_network_free(run.network);
    psoann_table_free(table);
}
