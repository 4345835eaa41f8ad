#include "base/fail.h"
#include "base/option_table.h"
#include "support/test.h"

#include <pbnn/extend.h>

enum { UNITS = 100, DEFAULT_BUDGET = 5 * UNITS };

static const struct option_row rows[] = {MACHINE_OPTIONS, BUDGET_OPTIONS};
static const struct option_table table = OPTION_TABLE("trial", rows);

struct trial {
    pbnn_job *job;
    unsigned visits[UNITS];
    pbnn_status outcome;
};

static void visit(void *context, size_t index, uint32_t worker)
{
    struct trial *trial = context;
    trial->visits[index] += worker < pbnn_job_threads(trial->job);
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    struct trial *trial = state;
    size_t count = (size_t)MIN(pbnn_job_budget(job), UNITS);
    pbnn_job_parallel(job, count, visit, trial);
    pbnn_job_spend(job, count);
    return trial->outcome ? pbnn_error_set(err, trial->outcome, "as planned") : PBNN_OK;
}

static pbnn_status start(struct trial *trial, const char *name, const char *value)
{
    pbnn_options *options;
    TRY(pbnni_options_make(&table, &options, test_err));
    pbnn_status status = pbnn_options_set(options, name, value, test_err);
    if (status == PBNN_OK)
        status = pbnn_job_new(options, DEFAULT_BUDGET, step, trial, &trial->job, test_err);
    pbnn_options_free(options);
    return status;
}

static pbnn_status run_on_threads(void *threads)
{
    struct trial trial = {0};
    TRY(start(&trial, "threads", threads));
    OK(pbnn_job_run(trial.job, test_err));
    REQUIRE(pbnn_job_stop_reason(trial.job) == PBNN_STOP_EVALUATIONS, "wrong stop reason");
    for (size_t i = 0; i < UNITS; i++)
        REQUIRE(trial.visits[i] == DEFAULT_BUDGET / UNITS, "unit %zu ran %u times", i,
                trial.visits[i]);
    pbnn_job_free(trial.job);
    return PBNN_OK;
}

LOOP_TEST(each_unit_runs_once_even_if_threads_fail_to_start, 4)
{
    static char threads[][2] = {"0", "1", "2", "7"};
    test_every_failure(run_on_threads, threads[_i]);
}

TEST(time_alone_lifts_the_evaluation_budget)
{
    struct trial trial = {0};
    OK(start(&trial, "time", "0.01"));
    ck_assert_uint_eq(pbnn_job_budget(trial.job), UINT64_MAX);
    OK(pbnn_job_run(trial.job, test_err));
    ck_assert_str_eq(pbnn_stop_reason_text(pbnn_job_stop_reason(trial.job)), "time");
    pbnn_job_free(trial.job);
}

TEST(cancelled_job_stops_and_stays_stopped)
{
    struct trial trial = {0};
    OK(start(&trial, "time", "1000"));
    OK(pbnn_job_advance(trial.job, test_err));
    ck_assert_int_eq(pbnn_job_stop_reason(trial.job), PBNN_RUNNING);
    pbnn_job_cancel(trial.job);
    OK(pbnn_job_run(trial.job, test_err));
    uint64_t spent = pbnn_job_evaluations(trial.job);
    OK(pbnn_job_advance(trial.job, test_err));
    ck_assert_int_eq(pbnn_job_stop_reason(trial.job), PBNN_STOP_CANCELLED);
    ck_assert_uint_eq(pbnn_job_evaluations(trial.job), spent);
    pbnn_job_free(trial.job);
}

TEST(failed_step_stops_the_job)
{
    struct trial trial = {.outcome = PBNN_ELIMIT};
    OK(start(&trial, "threads", "2"));
    FAILS(pbnn_job_run(trial.job, test_err), PBNN_ELIMIT, "as planned");
    ck_assert_int_eq(pbnn_job_stop_reason(trial.job), PBNN_STOP_FAILED);
    pbnn_job_free(trial.job);
}

TEST(every_listed_instruction_set_can_be_forced)
{
    for (size_t i = 0; pbnn_simd_name(i); i++) {
        struct trial trial = {0};
        OK(start(&trial, "simd", pbnn_simd_name(i)));
        ck_assert_uint_eq(pbnn_job_simd(trial.job), i);
        pbnn_job_free(trial.job);
    }
}
