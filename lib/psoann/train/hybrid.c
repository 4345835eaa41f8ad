/*
 * The default trainer for a given topology: a small swarm whose particles each descend from where
 * they land, and then stand where the descent did best.
 *
 * With no range given, it solves at a generous one, and then narrows it by bisection.
 */
#include "base/fail.h"
#include "psoann/train/relay.h"
#include "psoann/train/sample.h"
#include "psoann/train/strategy.h"

#include <string.h>

enum {
    DEFAULT_PARTICLES = 8,
    GENEROUS_RANGE = 8191,
    NARROWING_TRIES = 4, /* descents before a range counts as too small */
    PATIENCE_GROWTH = 4, /* each iteration adds this fraction of the first patience */
    BUDGET_PATIENCES = 500,
    BUDGET_FIXED_ROWS = 1024, /* an evaluation's fixed cost, in rows */
};

#define BUDGET_WORK UINT64_C(500000000000)

enum stream { STREAM_SWARM = 1, STREAM_NARROWING };

struct hybrid {
    struct training *training;
    bool finds_range;
    psoann_swarm *swarm;
    struct relay relay;
    double *costs;
    int32_t *best;
    int32_t trial_range;  /* 0 until the goal is met */
    int32_t failed_range; /* the largest that was tried in vain */
};

/* Small problems get a number of descents, and large ones an amount of work. */
static uint64_t hybrid_budget(const struct training *training)
{
    const struct problem *problem = &training->problem;
    uint64_t rows = psoanni_sample_capacity(problem) + BUDGET_FIXED_ROWS;
    return MIN(BUDGET_PATIENCES * psoanni_descent_patience(problem), BUDGET_WORK / rows);
}

static struct rng stream(const struct hybrid *hybrid, enum stream kind, uint64_t round, size_t i)
{
    return pbnni_rng_stream(hybrid->training->seed, 2 * round + kind, i);
}

/* Every other particle is a scout, which starts anew each time. */
static void begin_iteration(struct hybrid *hybrid)
{
    const struct training *training = hybrid->training;
    psoann_swarm *swarm = hybrid->swarm;
    uint64_t patience = psoanni_descent_patience(&training->problem);
    if (swarm->iteration)
        psoanni_swarm_fly(swarm, 0, swarm_lanes(swarm));
    for (size_t particle = 0; particle < swarm->particles; particle++) {
        struct entry *entry = &hybrid->relay.entries[particle];
        entry->plan = (struct descent_plan){
            .rng = stream(hybrid, STREAM_SWARM, swarm->iteration, particle),
            .range = training->problem.range,
            .patience = patience + patience / PATIENCE_GROWTH * swarm->iteration,
        };
        if (swarm->iteration && particle % 2 == 0) {
            psoanni_swarm_get(swarm, particle, entry->start);
            entry->plan.start = entry->start;
        } else if (particle == 0 && training->start)
            entry->plan.start = training->start->parameters;
    }
    psoanni_relay_begin(&hybrid->relay, swarm->particles);
}

static void end_iteration(struct hybrid *hybrid)
{
    for (size_t particle = 0; particle < hybrid->swarm->particles; particle++) {
        const struct descent_result *result = &hybrid->relay.entries[particle].result;
        psoanni_swarm_place(hybrid->swarm, particle, result->best);
        hybrid->costs[particle] = (double)result->wrong_bits;
    }
    psoanni_swarm_settle(hybrid->swarm, hybrid->costs);
}

static pbnn_status hybrid_create(struct training *training, const pbnn_job *job, void **state,
                                 pbnn_error *err)
{
    struct hybrid *hybrid = *state = pbnni_array(1, sizeof *hybrid);
    if (!hybrid)
        return pbnni_no_memory(err);
    hybrid->training = training;
    hybrid->finds_range = training->problem.range == 0;
    if (hybrid->finds_range)
        training->problem.range = GENEROUS_RANGE;
    struct swarm_rules rules = {.particles = DEFAULT_PARTICLES};
    TRY(psoanni_training_swarm(training, rules, &hybrid->swarm, err));
    size_t particles = hybrid->swarm->particles;
    TRY(psoanni_relay_init(&hybrid->relay, &training->problem, MAX(particles, NARROWING_TRIES),
                           pbnn_job_threads(job), err));
    hybrid->costs = pbnni_array(particles, sizeof *hybrid->costs);
    hybrid->best = psoanni_training_first_guess(training);
    if (!hybrid->costs || !hybrid->best)
        return pbnni_no_memory(err);
    begin_iteration(hybrid);
    return PBNN_OK;
}

static void hybrid_free(void *state)
{
    struct hybrid *hybrid = state;
    psoann_swarm_free(hybrid->swarm);
    psoanni_relay_release(&hybrid->relay);
    free(hybrid->costs);
    free(hybrid->best);
    free(hybrid);
}

static pbnn_status hybrid_best(const void *state, psoann_network **network, pbnn_error *err)
{
    const struct hybrid *hybrid = state;
    return problem_network(&hybrid->training->problem, hybrid->best, network, err);
}

static void keep_relay_best(struct hybrid *hybrid)
{
    hybrid->training->wrong_bits = hybrid->relay.wrong_bits;
    memcpy(hybrid->best, hybrid->relay.best, hybrid->relay.parameters * sizeof(int32_t));
}

/* Half of the tries start from the best network, scaled down. */
static void begin_trial(struct hybrid *hybrid, psoann_network *network)
{
    const struct problem *problem = &hybrid->training->problem;
    psoanni_shrink_weights(network, hybrid->trial_range, problem->bias_range);
    int32_t *start = hybrid->relay.entries[0].start;
    memcpy(start, network->parameters, network->parameter_count * sizeof *start);
    for (size_t i = 0; i < NARROWING_TRIES; i++)
        hybrid->relay.entries[i].plan = (struct descent_plan){
            .start = i % 2 ? NULL : start,
            .rng = stream(hybrid, STREAM_NARROWING, (uint64_t)hybrid->trial_range, i),
            .range = hybrid->trial_range,
            .patience = psoanni_descent_patience(problem) / 2,
        };
    psoanni_relay_begin(&hybrid->relay, NARROWING_TRIES);
}

/* Failures cost the most, so the range falls by a quarter at a time until the first one. */
static pbnn_status narrow(struct hybrid *hybrid, pbnn_job *job, pbnn_error *err)
{
    psoann_network *network;
    TRY(hybrid_best(hybrid, &network, err));
    int64_t range = psoann_network_range(network), failed = hybrid->failed_range;
    hybrid->trial_range =
        (int32_t)(failed ? (failed + range) / 2 : MIN(3 * range / 4, GENEROUS_RANGE));
    if (hybrid->trial_range > failed)
        begin_trial(hybrid, network);
    else
        pbnn_job_finish(job, PBNN_STOP_TARGET);
    psoann_network_free(network);
    return PBNN_OK;
}

static pbnn_status after_trial_step(struct hybrid *hybrid, pbnn_job *job, pbnn_error *err)
{
    if (!hybrid->relay.done)
        return PBNN_OK;
    if (hybrid->relay.wrong_bits <= hybrid->training->problem.goal)
        keep_relay_best(hybrid);
    else
        hybrid->failed_range = hybrid->trial_range;
    return narrow(hybrid, job, err);
}

static pbnn_status hybrid_step(void *state, pbnn_job *job, pbnn_error *err)
{
    struct hybrid *hybrid = state;
    struct training *training = hybrid->training;
    const struct relay *relay = &hybrid->relay;
    TRY(psoanni_relay_step(&hybrid->relay, job, err));
    if (hybrid->trial_range)
        return after_trial_step(hybrid, job, err);
    if (relay->wrong_bits < training->wrong_bits)
        keep_relay_best(hybrid);
    if (relay->wrong_bits != UNKNOWN_WRONG_BITS)
        psoanni_history_note(&training->history, hybrid->swarm->iteration, training->wrong_bits);
    if (training->wrong_bits <= training->problem.goal) {
        if (hybrid->finds_range)
            return narrow(hybrid, job, err);
        pbnn_job_finish(job, PBNN_STOP_TARGET);
    } else if (relay->done && pbnn_job_budget(job) > 0) {
        end_iteration(hybrid);
        pbnn_job_finish(job, psoann_swarm_stop_reason(hybrid->swarm));
        begin_iteration(hybrid);
    }
    return PBNN_OK;
}

const struct strategy psoanni_hybrid_strategy = {hybrid_budget, hybrid_create, hybrid_step,
                                                 hybrid_best, hybrid_free};
