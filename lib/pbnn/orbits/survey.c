#include "pbnn/orbits/survey.h"

#include <math.h>
#include <string.h>

/* The defaults keep a run to seconds, whatever the size. */
enum { DEFAULT_CELL_STEPS = 1 << 25, LEAST_DEFAULT_STEPS = 1024, DEFAULT_CELL_STATES = 1 << 21 };

/* The z for which a standard normal value lies within -z and z at this confidence. */
static double normal_bound(double confidence)
{
    double low = 0, high = 8;
    for (int i = 0; i < 52; i++) {
        double middle = (low + high) / 2;
        *(erf(middle / M_SQRT2) < confidence ? &low : &high) = middle;
    }
    return high;
}

pbnn_status pbnni_survey_init(struct survey *survey, const pbnn_net *net,
                              const pbnn_options *options, pbnn_job_step step, pbnn_error *err)
{
    survey->net = pbnni_net_retain(net);
    survey->seed = pbnn_options_int(options, "seed");
    survey->z = normal_bound(pbnn_options_real(options, "confidence"));
    survey->max_steps = pbnn_options_is_set(options, "max_steps")
                            ? pbnn_options_int(options, "max_steps")
                            : MAX(DEFAULT_CELL_STEPS / net->cells, LEAST_DEFAULT_STEPS);
    uint64_t blocks = MAX(DEFAULT_CELL_STATES / net->cells / BLOCK_STATES, 1);
    TRY(pbnn_job_new(options, blocks * BLOCK_STATES, step, survey->owner, &survey->job, err));
    TRY(pbnni_stepper_init(&survey->stepper, net, false, (enum simd)pbnn_job_simd(survey->job),
                           err));
    survey->flocks = pbnni_array(pbnn_job_threads(survey->job), sizeof(struct flock *));
    return survey->flocks ? PBNN_OK : pbnni_no_memory(err);
}

void pbnni_survey_free(struct survey *survey)
{
    for (size_t i = 0; i < survey->flock_count; i++) {
        pbnni_flock_free(survey->flocks[i]);
        free(survey->flocks[i]);
    }
    free(survey->flocks);
    pbnni_stepper_free(&survey->stepper);
    pbnn_job_free(survey->job);
    pbnn_net_free(survey->net);
}

static uint64_t states_left(const struct survey *survey)
{
    uint64_t budget = pbnn_job_budget(survey->job);
    return MIN(budget, survey->end - survey->count);
}

/* The runners are idle before and after a flight, so their planes hold the plain states. */
static void launch(const struct survey *survey, size_t index)
{
    struct flock *flock = survey->flocks[index];
    size_t words = survey->net->words;
    size_t count = (size_t)MIN(states_left(survey) - index * BLOCK_STATES, BLOCK_STATES);
    uint64_t *states = memset(flock->block.planes, 0, count * words * sizeof *states);
    for (size_t i = 0; i < count; i++)
        survey->draw(survey->owner, survey->count + index * BLOCK_STATES + i, states + i * words);
    pbnni_planes_load(&survey->stepper, flock->start, count, states);
    pbnni_flock_start(flock, count);
}

static void fly(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const struct survey *survey = context;
    struct flock *flock = survey->flocks[index];
    if (survey->launching)
        launch(survey, index);
    if (flock->phase == TRACED)
        return;
    do
        pbnni_flock_advance(flock);
    while (flock->phase != TRACED && !pbnn_job_should_yield(survey->job));
    if (flock->phase == TRACED)
        pbnni_planes_store(&survey->stepper, flock->least, flock->count, flock->block.planes);
}

static pbnn_status make_flocks(struct survey *survey, pbnn_error *err)
{
    uint64_t left = states_left(survey), blocks = left / BLOCK_STATES + (left % BLOCK_STATES != 0);
    survey->flying = (size_t)MIN(blocks, pbnn_job_threads(survey->job));
    while (survey->flock_count < survey->flying) {
        struct flock *flock = pbnni_aligned(1, sizeof *flock);
        if (!flock)
            return pbnni_no_memory(err);
        survey->flocks[survey->flock_count++] = flock;
        if (!pbnni_flock_init(flock, &survey->stepper, survey->max_steps))
            return pbnni_no_memory(err);
    }
    return PBNN_OK;
}

static pbnn_status land(struct survey *survey, const struct flock *flock, pbnn_error *err)
{
    for (size_t i = 0; i < flock->count; i++, survey->count++) {
        struct fate fate = {flock->transients[i], flock->periods[i],
                            flock->block.planes + i * survey->net->words};
        if (fate.period)
            TRY(survey->take(survey->owner, &fate, err));
        else
            survey->undecided++;
    }
    pbnn_job_spend(survey->job, flock->count);
    return PBNN_OK;
}

pbnn_status pbnni_survey_step(struct survey *survey, pbnn_error *err)
{
    survey->launching = survey->flying == 0;
    if (survey->launching)
        TRY(make_flocks(survey, err));
    pbnn_job_parallel(survey->job, survey->flying, fly, survey);
    for (size_t i = 0; i < survey->flying; i++)
        if (survey->flocks[i]->phase != TRACED)
            return PBNN_OK;
    for (size_t i = 0; i < survey->flying; i++)
        TRY(land(survey, survey->flocks[i], err));
    survey->flying = 0;
    pbnn_job_set_progress(survey->job, (double)survey->count / (double)survey->end);
    if (survey->count == survey->end)
        pbnn_job_finish(survey->job, PBNN_STOP_DONE);
    return PBNN_OK;
}

/* `side` is -1 or 1. */
static double wilson(double hits, double count, double z, double side)
{
    if (hits == (side < 0 ? 0 : count))
        return side > 0;
    double spread = z * sqrt(hits * (count - hits) / count + z * z / 4);
    return (hits + z * z / 2 + side * spread) / (count + z * z);
}

void pbnni_survey_interval(const struct survey *survey, uint64_t hits, double *low, double *high)
{
    if (low)
        *low = wilson((double)hits, (double)survey->count, survey->z, -1);
    if (high)
        *high = wilson((double)(hits + survey->undecided), (double)survey->count, survey->z, 1);
}
