/* The trainer handle: its options, its choice of strategy, and the plain check of its result. */
#include "base/fail.h"
#include "psoann/train/obstacle.h"
#include "psoann/train/strategy.h"

#include <inttypes.h>

/* Once an exact network is known to be impossible, the default budget shrinks by this factor. */
enum { OBSTACLE_BUDGET_DIVISOR = 200 };

struct psoann_trainer {
    pbnn_options *options;
    psoann_table *table;
    psoann_network *start;
    char *obstacle;
    const struct strategy *strategy;
    void *state;
    pbnn_job *job;
    struct training training;
};

static const struct option_row train_rows[] = {
    TEXT_OPTION(hidden, "", "H[,H...]",
                "neurons in each hidden layer, or 0 for none; by default they are found"),
    INT_OPTION(range, , 1, 1000000,
               "weights lie within +-this; by default it is found, or is 7 for the paper"),
    INT_OPTION(bias_range, , 0, 1000000,
               "biases lie within +-this; by default they are free, or share the paper's range"),
    INT_OPTION(fan_in, , 2, 1000000,
               "without hidden: the most non-zero weights of a neuron, which may add layers"),
    BOOL_OPTION(trade_off, false,
                "without hidden: also find the fewest neurons for each small range"),
    CHOICE_OPTION(algorithm, "default", "default|paper",
                  "the swarm with local search, or the paper's plain swarm"),
    REAL_OPTION(error_goal, 0, 0, 1, "stop when at most this share of the output bits is wrong"),
    INT_OPTION(particles, , 1, 1048576, "networks in the swarm: 8, or 1000 for the paper"),
    INT_OPTION(iterations, , 0, ANY_COUNT,
               "stop after this many iterations: never (0), or 2000 for the paper"),
    INT_OPTION(patience, , 0, ANY_COUNT,
               "stop after this many with no improvement: never (0), or 250 for the paper"),
    SWARM_MOTION_OPTIONS,
    BUDGET_OPTIONS,
    MACHINE_OPTIONS,
};

static const struct option_table train_table = OPTION_TABLE("train", train_rows);

pbnn_status psoann_train_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&train_table, options, err);
}

static const struct strategy *pick_strategy(const struct training *training)
{
    if (training->problem.layer_count == 0)
        return &psoanni_design_strategy;
    return training_follows_paper(training) ? &psoanni_paper_strategy : &psoanni_hybrid_strategy;
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    psoann_trainer *trainer = state;
    return trainer->strategy->step(trainer->state, job, err);
}

static pbnn_status set_up(psoann_trainer *trainer, const psoann_table *table,
                          const psoann_network *start, const pbnn_options *options, pbnn_error *err)
{
    struct training *training = &trainer->training;
    TRY(pbnni_options_adopt(&train_table, options, &trainer->options, err));
    TRY(psoann_table_copy(table, &trainer->table, err));
    if (start)
        TRY(psoanni_network_align(start, table, &trainer->start, err));
    training->options = trainer->options;
    training->problem.table = trainer->table;
    training->start = trainer->start;
    TRY(psoanni_training_read(training, err));
    if (training->problem.layer_count && (pbnn_options_is_set(trainer->options, "fan_in") ||
                                          pbnn_options_int(trainer->options, "trade_off")))
        return pbnni_fail(err, PBNN_EINVAL,
                          "fan_in and trade_off are for finding a topology, so they cannot go with "
                          "hidden or a network to start from");
    if (training->problem.layer_count && training->problem.goal == 0)
        TRY(psoanni_find_obstacle(&training->problem, &trainer->obstacle, err));
    trainer->strategy = pick_strategy(training);
    uint64_t budget = trainer->strategy->budget(training);
    if (trainer->obstacle)
        budget = budget / OBSTACLE_BUDGET_DIVISOR + 1;
    TRY(pbnn_job_new(trainer->options, budget, step, trainer, &trainer->job, err));
    return trainer->strategy->create(training, trainer->job, &trainer->state, err);
}

pbnn_status psoann_trainer_new(const psoann_table *table, const psoann_network *start,
                               const pbnn_options *options, psoann_trainer **trainer,
                               pbnn_error *err)
{
    psoann_trainer *made = pbnni_array(1, sizeof *made);
    if (!made)
        return pbnni_no_memory(err);
    pbnn_status status = set_up(made, table, start, options, err);
    if (status == PBNN_OK)
        *trainer = made;
    else
        psoann_trainer_free(made);
    return status;
}

void psoann_trainer_free(psoann_trainer *trainer)
{
    if (!trainer)
        return;
    if (trainer->state)
        trainer->strategy->free(trainer->state);
    pbnn_job_free(trainer->job);
    free(trainer->obstacle);
    psoann_network_free(trainer->start);
    psoann_table_free(trainer->table);
    pbnn_options_free(trainer->options);
    free(trainer);
}

const void *psoanni_trainer_state(const psoann_trainer *trainer, const struct strategy *strategy)
{
    return trainer->strategy == strategy ? trainer->state : NULL;
}

pbnn_job *psoann_trainer_job(psoann_trainer *trainer)
{
    return trainer->job;
}

const char *psoann_trainer_obstacle(const psoann_trainer *trainer)
{
    return trainer->obstacle;
}

uint64_t psoann_trainer_wrong_bits(const psoann_trainer *trainer)
{
    return trainer->training.wrong_bits;
}

int32_t psoann_trainer_goal_met(const psoann_trainer *trainer)
{
    return trainer->training.wrong_bits <= trainer->training.problem.goal;
}

static double error_of(const struct training *training, uint64_t wrong_bits)
{
    return wrong_bits ? (double)wrong_bits / (double)training->pairs : 0;
}

static pbnn_status certify(const struct training *training, psoann_network *network,
                           uint64_t *wrong_bits, pbnn_error *err)
{
    const psoann_table *table = training->problem.table;
    TRY(psoanni_network_check_rows(network, table, wrong_bits, err));
    if (training->wrong_bits != UNKNOWN_WRONG_BITS && training->wrong_bits != *wrong_bits)
        return pbnni_fail(err, PBNN_EINTERNAL,
                          "the search counted %" PRIu64 " wrong bits, but the check finds %" PRIu64,
                          training->wrong_bits, *wrong_bits);
    network->mark = *wrong_bits ? PSOANN_INEXACT : PSOANN_EXACT;
    return PBNN_OK;
}

pbnn_status psoann_trainer_result(const psoann_trainer *trainer, psoann_network **network,
                                  uint64_t *wrong_bits, double *mse, pbnn_error *err)
{
    psoann_network *best;
    uint64_t wrong = 0;
    TRY(trainer->strategy->best(trainer->state, &best, err));
    pbnn_status status = certify(&trainer->training, best, &wrong, err);
    if (status != PBNN_OK) {
        psoann_network_free(best);
        return status;
    }
    *network = best;
    if (wrong_bits)
        *wrong_bits = wrong;
    if (mse)
        *mse = error_of(&trainer->training, wrong);
    return PBNN_OK;
}

uint64_t psoann_trainer_iterations(const psoann_trainer *trainer)
{
    return trainer->training.history.iterations;
}

size_t psoann_trainer_history(const psoann_trainer *trainer, uint64_t first, double *errors,
                              size_t capacity)
{
    const struct history *history = &trainer->training.history;
    size_t count = (size_t)MIN(history->iterations - MIN(first, history->iterations), capacity);
    for (size_t i = 0; i < count; i++)
        errors[i] = error_of(&trainer->training, psoanni_history_at(history, first + i));
    return count;
}

pbnn_status psoann_train(const psoann_table *table, const pbnn_options *options,
                         psoann_network **network, uint64_t *wrong_bits, pbnn_error *err)
{
    psoann_trainer *trainer;
    TRY(psoann_trainer_new(table, NULL, options, &trainer, err));
    pbnn_status status = pbnn_job_run(trainer->job, err);
    if (status == PBNN_OK)
        status = psoann_trainer_result(trainer, network, wrong_bits, NULL, err);
    psoann_trainer_free(trainer);
    return status;
}
