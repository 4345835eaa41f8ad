/* Sampled analysis: a survey of uniformly random states. */
#include "base/random.h"
#include "pbnn/orbits/state_table.h"
#include "pbnn/orbits/survey.h"

#include <pbnn/sample.h>
#include <string.h>

struct found {
    uint64_t period, hits;
    size_t words;
    uint64_t least[];
};

struct pbnn_sample {
    struct survey survey;
    struct state_table index; /* from a digest of the least state to a position, plus one */
    struct found **orbits;
    size_t count, capacity;
    uint64_t max_transient;
};

static const struct option_row rows[] = {SURVEY_OPTIONS};
static const struct option_table table = OPTION_TABLE("sample", rows);

pbnn_status pbnn_sample_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&table, options, err);
}

static void draw(const void *owner, uint64_t number, uint64_t *state)
{
    const struct survey *survey = &((const pbnn_sample *)owner)->survey;
    const pbnn_net *net = survey->net;
    struct rng rng = pbnni_rng_stream(survey->seed, number, 0);
    for (size_t word = 0; word < net->words; word++) {
        state[word] = pbnni_rng_next(&rng) & pbnni_low_mask(net->cells - 64 * word);
        if (!net->is_pbnn)
            state[word] =
                (state[word] & ~net->graph.fixed_mask[word]) | net->graph.fixed_bits[word];
    }
}

static pbnn_status add_orbit(pbnn_sample *sample, uint64_t digest, const struct fate *fate,
                             pbnn_error *err)
{
    size_t words = sample->survey.net->words, size = words * sizeof(uint64_t);
    if (!pbnni_reserve(&sample->orbits, &sample->capacity, sample->count + 1,
                       sizeof(struct found *)))
        return pbnni_no_memory(err);
    struct found *orbit = pbnni_array(1, sizeof *orbit + size);
    if (!orbit)
        return pbnni_no_memory(err);
    *orbit = (struct found){fate->period, 1, words};
    memcpy(orbit->least, fate->least, size);
    sample->orbits[sample->count++] = orbit;
    *pbnni_table_claim(&sample->index, digest) = sample->count;
    return PBNN_OK;
}

static pbnn_status take(void *owner, const struct fate *fate, pbnn_error *err)
{
    pbnn_sample *sample = owner;
    size_t words = sample->survey.net->words;
    uint64_t digest = 0;
    for (size_t word = 0; word < words; word++)
        digest = pbnni_mix(digest ^ fate->least[word]);
    sample->max_transient = MAX(sample->max_transient, fate->transient);
    TRY(pbnni_table_reserve(&sample->index, 1, err));
    /* Another orbit with this digest sends the search on to the next digest. */
    for (uint64_t position; (position = pbnni_table_find(&sample->index, digest)->value);
         digest++) {
        struct found *orbit = sample->orbits[position - 1];
        if (pbnni_state_compare(words, orbit->least, fate->least) == 0) {
            orbit->hits++;
            return PBNN_OK;
        }
    }
    return add_orbit(sample, digest, fate, err);
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    (void)job;
    return pbnni_survey_step(&((pbnn_sample *)state)->survey, err);
}

pbnn_status pbnn_sample_new(const pbnn_net *net, const pbnn_options *options, pbnn_sample **sample,
                            pbnn_error *err)
{
    pbnn_options *own;
    TRY(pbnni_options_adopt(&table, options, &own, err));
    pbnn_sample *made = pbnni_array(1, sizeof *made);
    if (made)
        made->survey =
            (struct survey){.draw = draw, .take = take, .owner = made, .end = UINT64_MAX};
    pbnn_status status =
        made ? pbnni_survey_init(&made->survey, net, own, step, err) : pbnni_no_memory(err);
    pbnn_options_free(own);
    if (status == PBNN_OK)
        *sample = made;
    else
        pbnn_sample_free(made);
    return status;
}

void pbnn_sample_free(pbnn_sample *sample)
{
    if (!sample)
        return;
    for (size_t i = 0; i < sample->count; i++)
        free(sample->orbits[i]);
    free(sample->orbits);
    pbnni_table_free(&sample->index);
    pbnni_survey_free(&sample->survey);
    free(sample);
}

pbnn_job *pbnn_sample_job(pbnn_sample *sample)
{
    return sample->survey.job;
}

uint64_t pbnn_sample_count(const pbnn_sample *sample)
{
    return sample->survey.count;
}

uint64_t pbnn_sample_undecided(const pbnn_sample *sample)
{
    return sample->survey.undecided;
}

uint64_t pbnn_sample_max_transient(const pbnn_sample *sample)
{
    return sample->max_transient;
}

size_t pbnn_sample_orbit_count(const pbnn_sample *sample)
{
    return sample->count;
}

static int compare_ranks(const void *first, const void *second)
{
    const struct found *a = *(struct found *const *)first, *b = *(struct found *const *)second;
    if (a->hits != b->hits)
        return a->hits > b->hits ? -1 : 1;
    if (a->period != b->period)
        return a->period > b->period ? -1 : 1;
    return pbnni_state_compare(a->words, a->least, b->least);
}

pbnn_status pbnn_sample_orbits(const pbnn_sample *sample, size_t count, uint64_t *periods,
                               uint64_t *hits, uint64_t *states, double *lows, double *highs,
                               pbnn_error *err)
{
    if (count > sample->count)
        return pbnni_fail(err, PBNN_ERANGE, "%zu orbits are asked for, but %zu were found", count,
                          sample->count);
    struct found **ranked = pbnni_clone(sample->orbits, sample->count, sizeof(struct found *));
    if (!ranked)
        return pbnni_no_memory(err);
    qsort(ranked, sample->count, sizeof(struct found *), compare_ranks);
    for (size_t i = 0; i < count; i++) {
        const struct found *orbit = ranked[i];
        if (periods)
            periods[i] = orbit->period;
        if (hits)
            hits[i] = orbit->hits;
        if (states)
            memcpy(states + i * orbit->words, orbit->least, orbit->words * sizeof *states);
        pbnni_survey_interval(&sample->survey, orbit->hits, lows ? lows + i : NULL,
                              highs ? highs + i : NULL);
    }
    free(ranked);
    return PBNN_OK;
}
