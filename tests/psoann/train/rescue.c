#include "psoann/train/rescue.h"

#include "base/fail.h"
#include "psoann/train/runs.h"

/* The rescue of a trainer's run, as a job of its own. */
struct attempt {
    struct training training;
    struct rescue rescue;
    psoann_network *network;
    bool found;
};

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    struct attempt *attempt = state;
    pbnn_status status = psoanni_rescue_step(&attempt->rescue, job, &attempt->training.problem,
                                             attempt->network->parameters, &attempt->found, err);
    if (!attempt->rescue.job)
        pbnn_job_finish(job, PBNN_STOP_DONE);
    return status;
}

static struct attempt attempt;

static void prepare(const psoann_table *table, const char *settings)
{
    pbnn_options *options;
    OK(test_options(psoann_train_options_new, settings, &options));
    attempt = (struct attempt){.training = {.options = options, .problem = {.table = table}}};
    OK(psoanni_training_read(&attempt.training, test_err));
    ck_assert(psoanni_rescue_applies(&attempt.training.problem));
    OK(problem_network(&attempt.training.problem, NULL, &attempt.network, test_err));
}

static void clean_up(void)
{
    psoann_network_free(attempt.network);
    pbnn_options_free((pbnn_options *)attempt.training.options);
}

static pbnn_status run_attempt(void *evaluations)
{
    pbnn_job *job;
    TRY(pbnn_job_new(attempt.training.options, UINT64_MAX, step, &attempt, &job, test_err));
    pbnn_status status =
        psoanni_rescue_begin(&attempt.rescue, &attempt.training, attempt.training.problem.range,
                             *(uint64_t *)evaluations, test_err);
    if (status == PBNN_OK)
        status = pbnn_job_run(job, test_err);
    psoanni_rescue_end(&attempt.rescue);
    pbnn_job_free(job);
    return status;
}

static bool rescues(const psoann_table *table, const char *settings)
{
    prepare(table, settings);
    OK(run_attempt(&(uint64_t){50000}));
    OK(psoann_network_certify(attempt.network, table, test_err));
    ck_assert(attempt.found == (psoann_network_mark(attempt.network) == PSOANN_EXACT));
    ck_assert_int_le(psoann_network_range(attempt.network), attempt.training.problem.range);
    clean_up();
    return attempt.found;
}

TEST(every_allocation_may_fail)
{
    psoann_table *table = run_table(2, 1, run_parity);
    prepare(table, "hidden=3 range=1");
    test_every_failure(run_attempt, &(uint64_t){10});
    clean_up();
    psoann_table_free(table);
}

TEST(a_found_network_fills_any_topology_that_can_hold_it)
{
    psoann_table *table = run_part("part1"), *flat = run_part("part1_paper");
    ck_assert(rescues(table, "hidden=9 range=3"));
    ck_assert(rescues(table, "hidden=9,2,5 range=3"));
    ck_assert(rescues(flat, "hidden=2 range=7"));
    ck_assert(!rescues(table, "hidden=2 range=7"));
    ck_assert(!rescues(table, "hidden=9 range=3 evaluations=1"));
    psoann_table_free(table);
    psoann_table_free(flat);
}

/* From random weights the descents are far too slow here. */
TEST(parity_of_13_inputs_is_rescued_and_replays)
{
    psoann_table *table = run_table(13, 1, run_parity);
    struct run run = run_train(table, NULL, "hidden=13 range=1 threads=2");
    ck_assert_uint_eq(run.wrong_bits, 0);
    run_require_same(run, run_train(table, NULL, "hidden=13 range=1 evaluations=%llu",
                                    (unsigned long long)run.evaluations));
    psoann_network_free(run.network);
    psoann_table_free(table);
}
