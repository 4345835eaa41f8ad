/* The robustness of an orbit: a survey of its upsets. */
#include "pbnn/orbits/survey.h"
#include "pbnn/orbits/upset.h"

#include <pbnn/sample.h>

enum { CELL_UPDATES_PER_STEP = 1 << 20 };

struct pbnn_robustness {
    struct survey survey;
    struct tracer tracer;
    size_t bits;
    struct upsets upsets;
    uint64_t *orbit; /* its states, from the least on */
    uint64_t listed;
    uint64_t returned, recovery_sum, max_recovery;
};

static const struct option_row rows[] = {
    INT_OPTION(bits, 1, 1, MOST_UPSET_BITS, "cells that each upset flips"),
    SURVEY_OPTIONS,
};
static const struct option_table table = OPTION_TABLE("robustness", rows);

pbnn_status pbnn_robustness_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&table, options, err);
}

static void draw(const void *owner, uint64_t number, uint64_t *state)
{
    const pbnn_robustness *robustness = owner;
    size_t words = robustness->survey.net->words;
    uint64_t phase = pbnni_upset(&robustness->upsets, number, state);
    for (size_t word = 0; word < words; word++)
        state[word] ^= robustness->orbit[phase * words + word];
}

static pbnn_status take(void *owner, const struct fate *fate, pbnn_error *err)
{
    (void)err;
    pbnn_robustness *robustness = owner;
    if (pbnni_state_compare(robustness->survey.net->words, fate->least, robustness->orbit) == 0) {
        robustness->returned++;
        robustness->recovery_sum += fate->transient;
        robustness->max_recovery = MAX(robustness->max_recovery, fate->transient);
    }
    return PBNN_OK;
}

static pbnn_status find_orbit(pbnn_robustness *robustness, pbnn_error *err)
{
    struct survey *survey = &robustness->survey;
    struct tracer *tracer = &robustness->tracer;
    TRY(pbnni_tracer_advance(tracer, err));
    if (tracer->phase != TRACED)
        return PBNN_OK;
    robustness->orbit = pbnni_array(tracer->period + 1, survey->net->words * sizeof(uint64_t));
    if (!robustness->orbit)
        return pbnni_no_memory(err);
    TRY(pbnn_net_trajectory(survey->net, tracer->least, 0, robustness->orbit, err));
    TRY(pbnni_upsets_init(&robustness->upsets, survey->net, robustness->bits, tracer->period,
                          survey->seed, err));
    survey->end = robustness->upsets.count;
    return PBNN_OK;
}

static pbnn_status list_orbit(pbnn_robustness *robustness, pbnn_error *err)
{
    const pbnn_net *net = robustness->survey.net;
    uint64_t *last = robustness->orbit + robustness->listed * net->words;
    size_t steps = (size_t)MIN(robustness->tracer.period - robustness->listed,
                               CELL_UPDATES_PER_STEP / net->cells);
    robustness->listed += steps;
    return pbnn_net_trajectory(net, last, steps, last, err);
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    (void)job;
    pbnn_robustness *robustness = state;
    if (!robustness->orbit)
        return find_orbit(robustness, err);
    if (robustness->listed < robustness->tracer.period)
        return list_orbit(robustness, err);
    return pbnni_survey_step(&robustness->survey, err);
}

static pbnn_status set_up(pbnn_robustness *robustness, const pbnn_net *net, const uint64_t *state,
                          const pbnn_options *options, pbnn_error *err)
{
    struct survey *survey = &robustness->survey;
    robustness->bits = (size_t)pbnn_options_int(options, "bits");
    if (robustness->bits > net->free_cells)
        return pbnni_fail(err, PBNN_ERANGE, "bits is %zu, but the network has %zu free cells",
                          robustness->bits, net->free_cells);
    *survey = (struct survey){.draw = draw, .take = take, .owner = robustness, .end = UINT64_MAX};
    TRY(pbnni_survey_init(survey, net, options, step, err));
    return pbnni_tracer_init(&robustness->tracer, survey->net, state, survey->max_steps, err);
}

pbnn_status pbnn_robustness_new(const pbnn_net *net, const uint64_t *state,
                                const pbnn_options *options, pbnn_robustness **robustness,
                                pbnn_error *err)
{
    pbnn_options *own;
    TRY(pbnni_options_adopt(&table, options, &own, err));
    pbnn_robustness *made = pbnni_array(1, sizeof *made);
    pbnn_status status = made ? set_up(made, net, state, own, err) : pbnni_no_memory(err);
    pbnn_options_free(own);
    if (status == PBNN_OK)
        *robustness = made;
    else
        pbnn_robustness_free(made);
    return status;
}

void pbnn_robustness_free(pbnn_robustness *robustness)
{
    if (!robustness)
        return;
    pbnni_upsets_free(&robustness->upsets);
    pbnni_tracer_free(&robustness->tracer);
    pbnni_survey_free(&robustness->survey);
    free(robustness->orbit);
    free(robustness);
}

pbnn_job *pbnn_robustness_job(pbnn_robustness *robustness)
{
    return robustness->survey.job;
}

uint64_t pbnn_robustness_period(const pbnn_robustness *robustness)
{
    return robustness->upsets.period;
}

int32_t pbnn_robustness_is_exact(const pbnn_robustness *robustness)
{
    return robustness->survey.count == robustness->survey.end && robustness->survey.undecided == 0;
}

uint64_t pbnn_robustness_upsets(const pbnn_robustness *robustness)
{
    return robustness->survey.count;
}

uint64_t pbnn_robustness_returned(const pbnn_robustness *robustness)
{
    return robustness->returned;
}

uint64_t pbnn_robustness_undecided(const pbnn_robustness *robustness)
{
    return robustness->survey.undecided;
}

double pbnn_robustness_share(const pbnn_robustness *robustness, double *low, double *high)
{
    double share = (double)robustness->returned / (double)MAX(robustness->survey.count, 1);
    double least = share, most = share;
    if (!pbnn_robustness_is_exact(robustness))
        pbnni_survey_interval(&robustness->survey, robustness->returned, &least, &most);
    if (low)
        *low = least;
    if (high)
        *high = most;
    return share;
}

double pbnn_robustness_mean_recovery(const pbnn_robustness *robustness)
{
    return (double)robustness->recovery_sum / (double)MAX(robustness->returned, 1);
}

uint64_t pbnn_robustness_max_recovery(const pbnn_robustness *robustness)
{
    return robustness->max_recovery;
}
