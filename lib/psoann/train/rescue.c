#include "psoann/train/rescue.h"

#include "base/fail.h"

#include <string.h>

/* The first construction cannot be sliced, and its time grows faster than the rows. */
enum { MOST_ROWS = 1 << 14, MOST_PAIRS = 1 << 17 };

bool psoanni_rescue_applies(const struct problem *problem)
{
    const psoann_table *table = problem->table;
    for (size_t layer = 1; layer < problem->layer_count; layer++)
        if (problem->sizes[layer] < table->outputs)
            return false;
    return problem->layer_count > 1 && problem->bias_range > 0 && table->rows <= MOST_ROWS &&
           table->rows * table->outputs <= MOST_PAIRS;
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    return psoanni_design_strategy.step(((struct rescue *)state)->state, job, err);
}

static pbnn_status make_job(struct rescue *rescue, uint64_t evaluations, pbnn_error *err)
{
    pbnn_options *options;
    TRY(pbnn_options_copy(rescue->training.options, &options, err));
    pbnn_status status = pbnn_options_set_int(options, "evaluations", evaluations, err);
    if (status == PBNN_OK)
        status = pbnn_job_new(options, evaluations, step, rescue, &rescue->job, err);
    pbnn_options_free(options);
    return status;
}

pbnn_status psoanni_rescue_begin(struct rescue *rescue, const struct training *training,
                                 int32_t range, uint64_t evaluations, pbnn_error *err)
{
    rescue->training = *training;
    rescue->training.start = NULL;
    rescue->training.problem.layer_count = 0;
    rescue->training.problem.range = range;
    rescue->counted = 0;
    TRY(make_job(rescue, evaluations, err));
    pbnn_status status =
        psoanni_design_strategy.create(&rescue->training, rescue->job, &rescue->state, NULL);
    if (status == PBNN_OK)
        return PBNN_OK;
    psoanni_rescue_end(rescue);
    rescue->exhausted = true;
    return status == PBNN_ENOMEM ? pbnni_no_memory(err) : PBNN_OK;
}

void psoanni_rescue_end(struct rescue *rescue)
{
    if (rescue->state)
        psoanni_design_strategy.free(rescue->state);
    pbnn_job_free(rescue->job);
    rescue->state = NULL;
    rescue->job = NULL;
}

static bool fits(const psoann_network *small, const struct problem *problem)
{
    if (small->layer_count > problem->layer_count)
        return false;
    for (size_t layer = 0; layer < small->layer_count; layer++)
        if (small->layers[layer].neurons > problem->sizes[layer])
            return false;
    return true;
}

/* Spare neurons keep their zeros, and spare layers pass the outputs on. */
static void embed(const psoann_network *small, psoann_network *large)
{
    for (size_t index = 0; index < large->layer_count; index++) {
        const struct layer *to = &large->layers[index];
        const struct layer *from = index < small->layer_count ? &small->layers[index] : NULL;
        for (size_t j = 0; j < (from ? from->neurons : small->outputs); j++) {
            int32_t *weights = to->weights + j * to->fan_in;
            if (from)
                memcpy(weights, from->weights + j * from->fan_in, from->fan_in * sizeof *weights);
            else
                weights[j] = 1;
            to->biases[j] = from ? from->biases[j] : -1;
        }
    }
}

static pbnn_status take_result(const struct rescue *rescue, const struct problem *problem,
                               int32_t *parameters, bool *found, pbnn_error *err)
{
    psoann_network *small, *large = NULL;
    TRY(psoanni_design_strategy.best(rescue->state, &small, err));
    pbnn_status status =
        fits(small, problem) ? problem_network(problem, NULL, &large, err) : PBNN_OK;
    if (large) {
        embed(small, large);
        memcpy(parameters, large->parameters, large->parameter_count * sizeof *parameters);
        *found = true;
    }
    psoann_network_free(small);
    psoann_network_free(large);
    return status;
}

/* Taking the result is an evaluation of its own, so a run that the budget cuts short takes none. */
pbnn_status psoanni_rescue_step(struct rescue *rescue, pbnn_job *job, const struct problem *problem,
                                int32_t *parameters, bool *found, pbnn_error *err)
{
    TRY(pbnn_job_advance_inner(job, rescue->job, err));
    uint64_t spent = pbnn_job_evaluations(rescue->job);
    pbnn_job_spend(job, MIN(spent - rescue->counted, pbnn_job_budget(job)));
    rescue->counted = spent;
    int32_t reason = pbnn_job_stop_reason(rescue->job);
    if (reason == PBNN_RUNNING || reason == PBNN_STOP_TIME || pbnn_job_budget(job) == 0)
        return PBNN_OK;
    pbnn_job_spend(job, 1);
    rescue->exhausted = reason != PBNN_STOP_EVALUATIONS;
    pbnn_status status = take_result(rescue, problem, parameters, found, err);
    psoanni_rescue_end(rescue);
    return status;
}
