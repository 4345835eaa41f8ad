#include "pbnn/search/census.h"

#include <string.h>

enum { UNITS_PER_THREAD = 24, MOST_QUICK_CELLS = 15, MOST_SKIPS = 1 << 16 };

static const struct option_row option_rows[] = {
    BOOL_OPTION(list, false, "hand out each GBPO as it is found"),
    REAL_OPTION(time, , 0, 1e9, "seconds after which to stop, unfinished"),
    MACHINE_OPTIONS,
    JOB_FILE_OPTIONS,
};
static const struct option_table option_table = OPTION_TABLE("census", option_rows);

size_t pbnn_census_max_cells(void)
{
    return MOST_CENSUS_CELLS;
}

pbnn_status pbnn_census_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&option_table, options, err);
}

/* The entries that vary within a unit: few enough that it takes a fraction of a millisecond. */
static size_t suffix_length(const struct family *family)
{
    size_t cells = family->cells;
    if (cells <= 9)
        return MAX(cells, 7) - 5;
    if (!pbnni_family_is_cn(family))
        return cells <= 12 ? 4 : cells <= 14 ? 3 : 2;
    return cells <= 12 ? cells - 5 : cells <= 15 ? 6 : cells <= 18 ? 5 : 4;
}

/* Neighbouring units differ much in size, and in a pattern, so a hash deals them out. */
static bool is_own(const pbnn_census *census, uint64_t unit)
{
    return pbnni_mix(unit) % pbnn_job_shard_count(census->job) == pbnn_job_shard(census->job) - 1;
}

static size_t deal_round(pbnn_census *census)
{
    size_t count = 0;
    for (size_t tries = 0;
         tries < MOST_SKIPS && count < census->round_size && census->next_unit < census->unit_count;
         tries++) {
        uint64_t number = census->next_unit;
        count += pbnni_census_next_unit(census, &census->round[count]) && is_own(census, number);
    }
    return count;
}

static void walk_unit(void *context, size_t index, uint32_t worker)
{
    const pbnn_census *census = context;
    pbnni_census_walk(census, &census->round[index], worker);
}

void pbnni_census_consider(pbnn_census *census, const struct sighting *sighting)
{
    struct sighting *longest = &census->longest;
    if (sighting->period > longest->period ||
        (sighting->period == longest->period &&
         memcmp(sighting->source, longest->source, census->family.cells) < 0))
        *longest = *sighting;
}

static bool collect(pbnn_census *census, const struct census_unit *unit)
{
    pbnn_job_spend(census->job, unit->classes);
    for (size_t i = 0; i < unit->found_count; i++) {
        if (!pbnni_histogram_add(&census->periods, unit->found[i].period, 1))
            return false;
        pbnni_census_consider(census, &unit->found[i]);
        if (!census->listing)
            continue;
        if (!RESERVE(census->queue, census->queue_capacity, census->queue_tail + 1))
            return false;
        census->queue[census->queue_tail++] = unit->found[i];
    }
    return true;
}

static void report_progress(const pbnn_census *census)
{
    size_t cells = census->family.cells;
    double classes = (double)pbnni_arrangements(cells, cells) / pbnn_job_shard_count(census->job);
    if (!census->family.mixed)
        classes /= (double)cells;
    pbnn_job_set_progress(census->job, (double)pbnn_census_classes(census) / classes);
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    pbnn_census *census = state;
    if (census->next_unit < census->unit_count && census->possible &&
        !pbnni_judge_is_ready(&census->judge))
        return pbnni_judge_prepare(&census->judge, err);
    size_t count = deal_round(census);
    pbnn_job_parallel(job, count, walk_unit, census);
    for (size_t i = 0; i < count; i++)
        if (!collect(census, &census->round[i]))
            return pbnni_no_memory(err);
    report_progress(census);
    if (census->next_unit == census->unit_count)
        pbnn_job_finish(job, PBNN_STOP_DONE);
    return PBNN_OK;
}

static pbnn_status set_up(pbnn_census *census, const pbnn_options *options, pbnn_error *err)
{
    const struct family *family = &census->family;
    if (family->choices != 1)
        return pbnni_fail(err, PBNN_EINVAL, "a census needs one rule, or one for each cell");
    size_t suffix = suffix_length(family), room = (size_t)pbnni_arrangements(suffix, suffix);
    census->prefix = family->cells - suffix;
    census->unit_count = pbnni_arrangements(family->cells, census->prefix);
    census->possible = pbnni_family_check(family, family->cells, NULL) == PBNN_OK;
    census->listing = pbnn_options_int(options, "list");
    TRY(pbnn_job_new(options, UINT64_MAX, step, census, &census->job, err));
    TRY(pbnni_judge_init(&census->judge, family, family->cells, true, census->job, err));
    bool slow = !pbnni_family_is_cn(family) && family->cells > MOST_QUICK_CELLS;
    census->round_size = (slow ? 1 : UNITS_PER_THREAD) * (size_t)pbnn_job_threads(census->job);
    census->round = pbnni_aligned(census->round_size, sizeof *census->round);
    census->round_found = pbnni_array(census->round_size * room, sizeof *census->round_found);
    if (!census->round || !census->round_found)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < census->round_size; i++)
        census->round[i].found = census->round_found + i * room;
    return pbnni_job_attach(census->job, &pbnni_census_hooks, options, err);
}

/* Takes over `options`. `shards` may be NULL. */
static pbnn_status create(const struct family *family, pbnn_options *options,
                          const pbnn_shards *shards, pbnn_census **census, pbnn_error *err)
{
    pbnn_census *made = pbnni_array(1, sizeof *made);
    if (made)
        made->family = *family;
    pbnn_status status = made ? set_up(made, options, err) : pbnni_no_memory(err);
    if (status == PBNN_OK && shards)
        status = pbnni_shards_join(shards, made->job, err);
    pbnn_options_free(options);
    if (status != PBNN_OK) {
        pbnn_census_free(made);
        return status;
    }
    if (shards)
        pbnn_job_finish(made->job, PBNN_STOP_DONE);
    *census = made;
    return PBNN_OK;
}

pbnn_status pbnn_census_new(size_t cells, const uint32_t *rules, size_t rule_count,
                            const pbnn_options *options, pbnn_census **census, pbnn_error *err)
{
    struct family family;
    pbnn_options *own;
    TRY(pbnni_family_init(&family, cells, MOST_CENSUS_CELLS, rules, rule_count, err));
    TRY(pbnni_options_adopt(&option_table, options, &own, err));
    return create(&family, own, NULL, census, err);
}

pbnn_status pbnn_census_merge(const pbnn_shards *shards, pbnn_census **census, pbnn_error *err)
{
    struct family family;
    pbnn_options *options;
    TRY(pbnni_family_from_shards(shards, &option_table, MOST_CENSUS_CELLS, &family, &options, err));
    return create(&family, options, shards, census, err);
}

void pbnn_census_free(pbnn_census *census)
{
    if (!census)
        return;
    pbnni_judge_free(&census->judge);
    pbnn_job_free(census->job);
    free(census->round);
    free(census->round_found);
    free(census->periods.bins);
    free(census->queue);
    free(census);
}

pbnn_job *pbnn_census_job(pbnn_census *census)
{
    return census->job;
}

size_t pbnn_census_cells(const pbnn_census *census)
{
    return census->family.cells;
}

uint64_t pbnn_census_classes(const pbnn_census *census)
{
    return pbnn_job_evaluations(census->job);
}

uint64_t pbnn_census_count(const pbnn_census *census)
{
    uint64_t count = 0;
    for (size_t i = 0; i < census->periods.size; i++)
        count += census->periods.bins[i].count;
    return count;
}

size_t pbnn_census_period_count(const pbnn_census *census)
{
    return census->periods.size;
}

void pbnn_census_periods(const pbnn_census *census, uint64_t *periods, uint64_t *counts)
{
    pbnni_histogram_read(&census->periods, periods, counts);
}

static uint64_t read_sighting(const pbnn_census *census, const struct sighting *sighting,
                              uint32_t *perm)
{
    for (size_t i = 0; perm && sighting->period && i < census->family.cells; i++)
        perm[i] = sighting->source[i] + 1U;
    return sighting->period;
}

uint64_t pbnn_census_longest(const pbnn_census *census, uint32_t *perm)
{
    return read_sighting(census, &census->longest, perm);
}

size_t pbnn_census_take(pbnn_census *census, size_t capacity, uint32_t *perms, uint64_t *periods)
{
    size_t count = MIN(capacity, census->queue_tail - census->queue_head);
    for (size_t i = 0; i < count; i++)
        periods[i] = read_sighting(census, &census->queue[census->queue_head++],
                                   perms + i * census->family.cells);
    if (census->queue_head == census->queue_tail)
        census->queue_head = census->queue_tail = 0;
    return count;
}
