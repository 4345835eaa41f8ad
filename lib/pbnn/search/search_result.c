/* Reading a search's results. */
#include "pbnn/search/search.h"

pbnn_job *pbnn_search_job(pbnn_search *search)
{
    return search->job;
}

const pbnn_options *pbnn_search_options(const pbnn_search *search)
{
    return search->options;
}

size_t pbnn_search_cells(const pbnn_search *search)
{
    return search->archive.count ? pbnni_archive_get(&search->archive, 0).wiring.cells
                                 : search->level->cells;
}

size_t pbnn_search_rules(const pbnn_search *search, uint32_t *rules)
{
    const struct family *family = &search->request.family;
    size_t count = pbnni_family_rule_count(family);
    for (size_t i = 0; rules && i < count; i++)
        rules[i] = family->rules[i];
    return count;
}

int32_t pbnn_search_is_minimal(const pbnn_search *search)
{
    const struct request *request = &search->request;
    if (request->goal != GOAL_SMALLEST || !search->archive.count ||
        pbnn_job_shard_count(search->job) > 1)
        return 0;
    const struct level *found =
        pbnni_request_level(request, pbnni_archive_get(&search->archive, 0).evaluation);
    for (const struct level *level = request->levels; level < found; level++)
        if (!level->exhaustive)
            return 0;
    return search->covered >= found->start;
}

int32_t pbnn_search_goal_met(const pbnn_search *search)
{
    uint64_t needed = search->request.stop_after;
    return search->archive.count >= (needed == UINT64_MAX ? 1 : needed);
}

size_t pbnn_search_count(const pbnn_search *search)
{
    return search->archive.count;
}

uint64_t pbnn_search_longest(const pbnn_search *search)
{
    const struct histogram *periods = &search->archive.periods;
    return periods->size ? periods->bins[periods->size - 1].period : 0;
}

static pbnn_status rank_best(const pbnn_search *search, size_t count, struct rank **ranks,
                             pbnn_error *err)
{
    if (count > search->archive.count)
        return pbnni_fail(err, PBNN_ERANGE, "GBPO %zu was asked for, but the search has found %zu",
                          count, search->archive.count);
    *ranks = pbnni_archive_best(&search->archive, count, search->request.goal == GOAL_TRANSIENT);
    return *ranks ? PBNN_OK : pbnni_no_memory(err);
}

pbnn_status pbnn_search_gbpos(const pbnn_search *search, size_t count, uint32_t *perms,
                              uint32_t *rules, uint64_t *periods, uint64_t *generations,
                              uint64_t *transients, pbnn_error *err)
{
    struct rank *ranks;
    TRY(rank_best(search, count, &ranks, err));
    for (size_t i = 0; i < count; i++) {
        struct gbpo gbpo = pbnni_archive_get(&search->archive, ranks[i].position);
        if (perms)
            pbnni_wiring_perm(&gbpo.wiring, perms + i * gbpo.wiring.cells);
        if (rules)
            rules[i] = gbpo.wiring.rule;
        if (periods)
            periods[i] = gbpo.period;
        if (generations)
            generations[i] = gbpo.generation;
        if (transients)
            transients[i] = gbpo.transient;
    }
    free(ranks);
    return PBNN_OK;
}

pbnn_status pbnn_search_net(const pbnn_search *search, size_t index, pbnn_net **net,
                            pbnn_error *err)
{
    struct rank *ranks;
    TRY(rank_best(search, index < SIZE_MAX ? index + 1 : index, &ranks, err));
    struct gbpo gbpo = pbnni_archive_get(&search->archive, ranks[index].position);
    free(ranks);
    return pbnni_family_net(&search->request.family, &gbpo.wiring, net, err);
}

size_t pbnn_search_period_count(const pbnn_search *search)
{
    return search->archive.periods.size;
}

void pbnn_search_periods(const pbnn_search *search, uint64_t generation, uint64_t *periods,
                         uint64_t *counts)
{
    const struct archive *archive = &search->archive;
    pbnni_histogram_read(&archive->periods, periods, counts);
    for (size_t position = 0; generation != UINT64_MAX && position < archive->count; position++) {
        struct gbpo gbpo = pbnni_archive_get(archive, position);
        counts[pbnni_histogram_find(&archive->periods, gbpo.period)] -=
            gbpo.generation > generation;
    }
}
