/*
 * The default trainer for a given topology: a small swarm whose particles each descend from where
 * they land, and then stand where the descent did best.
 *
 * With no range given, it solves at a generous one, and then narrows it by bisection.
 */
#include "base/fail.h"
#include "psoann/train/relay.h"
#include "psoann/train/rescue.h"
#include "psoann/train/sample.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_PARTICLES = 8,
    GENEROUS_RANGE = 8191,
    NARROWING_TRIES = 4, /* descents before a range counts as too small */
    PATIENCE_GROWTH = 4, /* each iteration adds this fraction of the first patience */
    BUDGET_PATIENCES = 500,
    BUDGET_FIXED_ROWS = 1024, /* an evaluation's fixed cost, in rows */
    FIRST_RESCUE = 32,        /* comes after this fraction of the default budget */
    RESCUE_SPACING = 4,
    RESCUE_EVALUATION_ROWS = 6144, /* the cost of one of its evaluations */
};

#define BUDGET_WORK UINT64_C(500000000000)

enum stream { STREAM_SWARM = 1, STREAM_NARROWING };

struct hybrid {
    struct training *training;
    bool finds_range;
    psoann_swarm *swarm;
    struct relay relay;
    struct rescue rescue;
    uint64_t rescue_at; /* in evaluations */
    double *costs;
    int32_t *best;
    int32_t trial_range;  /* 0 until the goal is met */
    int32_t failed_range; /* the largest that was tried in vain */
};

static uint64_t evaluation_rows(const struct problem *problem)
{
    return psoanni_sample_capacity(problem) + BUDGET_FIXED_ROWS;
}

/* Small problems get a number of descents, and large ones an amount of work. */
static uint64_t hybrid_budget(const struct training *training)
{
    const struct problem *problem = &training->problem;
    return MIN(BUDGET_PATIENCES * psoanni_descent_patience(problem),
               BUDGET_WORK / evaluation_rows(problem));
}

static struct rng stream(const struct hybrid *hybrid, enum stream kind, uint64_t round, size_t i)
{
    return pbnni_rng_stream(hybrid->training->seed, 2 * round + kind, i);
}

/* Every other particle is a scout, which starts anew each time. */
static void begin_iteration(struct hybrid *hybrid, uint64_t spent)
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
        if (particle % 2 == 0 && isfinite(swarm->memory_cost[particle])) {
            psoanni_swarm_get(swarm, particle, entry->start);
            entry->plan.start = entry->start;
        } else if (particle == 0 && training->start)
            entry->plan.start = training->start->parameters;
    }
    uint64_t quota = hybrid->rescue.exhausted ? UINT64_MAX : hybrid->rescue_at - spent;
    psoanni_relay_begin(&hybrid->relay, swarm->particles, quota);
}

static void end_iteration(struct hybrid *hybrid)
{
    for (size_t particle = 0; particle < hybrid->swarm->particles; particle++) {
        const struct descent_result *result = &hybrid->relay.entries[particle].result;
        bool ran = particle < hybrid->relay.head && result->wrong_bits != UNKNOWN_WRONG_BITS;
        if (ran)
            psoanni_swarm_place(hybrid->swarm, particle, result->best);
        hybrid->costs[particle] = ran ? (double)result->wrong_bits : INFINITY;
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
    hybrid->rescue.exhausted = !psoanni_rescue_applies(&training->problem);
    hybrid->rescue_at = hybrid_budget(training) / FIRST_RESCUE;
    begin_iteration(hybrid, 0);
    return PBNN_OK;
}

static void hybrid_free(void *state)
{
    struct hybrid *hybrid = state;
    psoann_swarm_free(hybrid->swarm);
    psoanni_relay_release(&hybrid->relay);
    psoanni_rescue_end(&hybrid->rescue);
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
    psoanni_relay_begin(&hybrid->relay, NARROWING_TRIES, UINT64_MAX);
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

static pbnn_status step_trial(struct hybrid *hybrid, pbnn_job *job, pbnn_error *err)
{
    TRY(psoanni_relay_step(&hybrid->relay, job, err));
    if (!hybrid->relay.done)
        return PBNN_OK;
    if (hybrid->relay.wrong_bits <= hybrid->training->problem.goal)
        keep_relay_best(hybrid);
    else
        hybrid->failed_range = hybrid->trial_range;
    return narrow(hybrid, job, err);
}

static pbnn_status on_goal(struct hybrid *hybrid, pbnn_job *job, pbnn_error *err)
{
    if (hybrid->finds_range)
        return narrow(hybrid, job, err);
    pbnn_job_finish(job, PBNN_STOP_TARGET);
    return PBNN_OK;
}

/* A rescue gets about as long as the search has had, but at most half as many evaluations. */
static pbnn_status begin_rescue(struct hybrid *hybrid, uint64_t spent, pbnn_error *err)
{
    const struct training *training = hybrid->training;
    uint64_t rows = MIN(evaluation_rows(&training->problem), RESCUE_EVALUATION_ROWS / 2);
    hybrid->rescue_at = spent < UINT64_MAX / RESCUE_SPACING ? spent * RESCUE_SPACING : UINT64_MAX;
    return psoanni_rescue_begin(&hybrid->rescue, training,
                                hybrid->finds_range ? 0 : training->problem.range,
                                spent / RESCUE_EVALUATION_ROWS * rows, err);
}

static pbnn_status step_rescue(struct hybrid *hybrid, pbnn_job *job, pbnn_error *err)
{
    struct training *training = hybrid->training;
    bool found = false;
    TRY(psoanni_rescue_step(&hybrid->rescue, job, &training->problem, hybrid->best, &found, err));
    if (found) {
        training->wrong_bits = 0;
        psoanni_history_note(&training->history, hybrid->swarm->iteration, 0);
        return on_goal(hybrid, job, err);
    }
    if (!hybrid->rescue.job)
        begin_iteration(hybrid, pbnn_job_evaluations(job));
    return PBNN_OK;
}

static pbnn_status step_swarm(struct hybrid *hybrid, pbnn_job *job, pbnn_error *err)
{
    struct training *training = hybrid->training;
    const struct relay *relay = &hybrid->relay;
    TRY(psoanni_relay_step(&hybrid->relay, job, err));
    if (relay->wrong_bits < training->wrong_bits)
        keep_relay_best(hybrid);
    if (relay->wrong_bits != UNKNOWN_WRONG_BITS)
        psoanni_history_note(&training->history, hybrid->swarm->iteration, training->wrong_bits);
    if (training->wrong_bits <= training->problem.goal)
        return on_goal(hybrid, job, err);
    if (!relay->done || pbnn_job_budget(job) == 0)
        return PBNN_OK;
    end_iteration(hybrid);
    pbnn_job_finish(job, psoann_swarm_stop_reason(hybrid->swarm));
    if (relay->quota_left == 0 && pbnn_job_stop_reason(job) == PBNN_RUNNING)
        TRY(begin_rescue(hybrid, pbnn_job_evaluations(job), err));
    if (!hybrid->rescue.job)
        begin_iteration(hybrid, pbnn_job_evaluations(job));
    return PBNN_OK;
}

static pbnn_status hybrid_step(void *state, pbnn_job *job, pbnn_error *err)
{
    struct hybrid *hybrid = state;
    if (hybrid->trial_range)
        return step_trial(hybrid, job, err);
    return hybrid->rescue.job ? step_rescue(hybrid, job, err) : step_swarm(hybrid, job, err);
}

const struct strategy psoanni_hybrid_strategy = {hybrid_budget, hybrid_create, hybrid_step,
                                                 hybrid_best, hybrid_free};
