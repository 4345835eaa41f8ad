#include "pbnn/search/search.h"

/* Candidates that a worker takes at a time, where each costs under a microsecond. */
enum { QUICK_GRAIN = 32 };

size_t pbnn_search_max_cells(void)
{
    return MOST_WIRED_CELLS;
}

pbnn_status pbnn_search_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&pbnni_search_option_table, options, err);
}

static void breed_brood(void *context, size_t brood, uint32_t worker)
{
    const pbnn_search *search = context;
    size_t first = brood * BROOD_SIZE, count = MIN(BROOD_SIZE, search->size - first);
    (void)worker;
    for (size_t i = first; i < first + count; i++)
        search->candidates[i].verdict = UNJUDGED;
    search->breeder->breed(search, first, count);
}

/* True if it took more than the first screen. */
static bool judge_candidate(const pbnn_search *search, struct candidate *candidate, uint32_t worker)
{
    const struct question *question = &search->question;
    pbnni_judge_screen(&search->judge, question, candidate);
    if (candidate->verdict == REJECTED)
        return false;
    pbnni_search_canonicalise(search, &candidate->wiring);
    if (candidate->verdict == ACCEPTED)
        return false;
    size_t known = pbnni_archive_find(&search->archive, &candidate->wiring);
    if (known == search->archive.count) {
        pbnni_judge_settle(&search->judge, question, candidate, worker);
        return true;
    }
    struct gbpo gbpo = pbnni_archive_get(&search->archive, known);
    uint64_t basin = pbnni_low_mask(gbpo.wiring.cells) - 1;
    candidate->orbit = (struct main_orbit){basin, gbpo.period, gbpo.transient};
    candidate->verdict = pbnni_period_passes(&question->wanted, gbpo.period) ? ACCEPTED : REJECTED;
    return false;
}

struct judging {
    const pbnn_search *search;
    size_t first, end, grain;
};

/* The first candidate is judged even when the slice is over, so that every step gets somewhere. */
static void judge_grain(void *context, size_t grain, uint32_t worker)
{
    const struct judging *judging = context;
    const pbnn_search *search = judging->search;
    size_t first = judging->first + grain * judging->grain;
    bool look_at_clock = grain > 0;
    for (size_t i = first; i < MIN(first + judging->grain, judging->end); i++) {
        if (search->candidates[i].verdict != UNJUDGED)
            continue;
        if (look_at_clock && pbnn_job_should_yield(search->job))
            return;
        look_at_clock = judge_candidate(search, &search->candidates[i], worker);
    }
}

static void judge_up_to(pbnn_search *search, size_t end)
{
    size_t first = (size_t)search->lineage.absorbed;
    size_t grain = search->judge.small && !search->question.basin ? QUICK_GRAIN : 1;
    struct judging judging = {search, first, end, grain};
    pbnn_job_parallel(search->job, (end - first + grain - 1) / grain, judge_grain, &judging);
}

/* Takes in candidates up to the first that is undecided, or until the search has its fill. */
static pbnn_status absorb_up_to(pbnn_search *search, size_t end, pbnn_error *err)
{
    struct lineage *lineage = &search->lineage;
    size_t first = (size_t)lineage->absorbed, next = first;
    uint64_t origin = pbnn_job_evaluations(search->job) - first;
    for (; next < end && search->archive.count < search->request.stop_after; next++) {
        const struct candidate *candidate = &search->candidates[next];
        if (candidate->verdict == UNJUDGED || candidate->verdict == UNPROVED)
            break;
        if (candidate->verdict == ACCEPTED) {
            bool discovering = search->request.paper && !lineage->gathering;
            struct gbpo gbpo = {origin + next, discovering ? 0 : lineage->generation,
                                candidate->orbit.period, candidate->orbit.transient,
                                candidate->wiring};
            TRY(pbnni_archive_add(&search->archive, &gbpo, err));
        }
        if (candidate->verdict == ACCEPTED || search->question.basin)
            search->breeder->absorb(search, candidate, origin + next);
    }
    lineage->absorbed = next;
    lineage->evaluated += next - first;
    pbnn_job_spend(search->job, next - first);
    return PBNN_OK;
}

static pbnn_status work_on_generation(pbnn_search *search, pbnn_error *err)
{
    if (!search->bred)
        pbnn_job_parallel(search->job, (search->size + BROOD_SIZE - 1) / BROOD_SIZE, breed_brood,
                          search);
    search->bred = true;
    size_t first = (size_t)search->lineage.absorbed;
    size_t end = first + (size_t)MIN(search->size - first, pbnn_job_budget(search->job));
    if (search->candidates[first].verdict == UNPROVED)
        TRY(pbnni_proof_advance(&search->proof, &search->judge, &search->question,
                                &search->candidates[first], search->job, err));
    else
        judge_up_to(search, end);
    TRY(absorb_up_to(search, end, err));
    if (search->lineage.absorbed == search->size) {
        search->breeder->close(search);
        search->lineage.absorbed = search->size = 0;
        search->bred = false;
    }
    return PBNN_OK;
}

static pbnn_status work(pbnn_search *search, pbnn_error *err)
{
    if (search->judge.cells != search->level->cells) {
        pbnni_judge_free(&search->judge);
        const struct family *family = &search->request.family;
        size_t cells = search->level->cells;
        return pbnni_judge_init(&search->judge, family, cells,
                                pbnni_landscape_is_quick(family, cells), search->job, err);
    }
    if (!pbnni_judge_is_ready(&search->judge))
        return pbnni_judge_prepare(&search->judge, err);
    if (search->lineage.absorbed >= search->size)
        return pbnni_damaged(err, "absorbed");
    return work_on_generation(search, err);
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    pbnn_search *search = state;
    if (search->size && pbnn_job_budget(job))
        TRY(work(search, err));
    if (search->archive.count >= search->request.stop_after) {
        pbnn_job_finish(job, PBNN_STOP_TARGET);
    } else if (!search->size) {
        search->level = pbnni_request_level(&search->request, pbnn_job_evaluations(job));
        search->breeder->open(search);
    }
    return PBNN_OK;
}

static pbnn_status set_up(pbnn_search *search, const struct family *family, pbnn_error *err)
{
    const struct request *request = &search->request;
    TRY(pbnni_request_init(&search->request, family, search->options, err));
    TRY(pbnn_job_new(search->options, request->budget, step, search, &search->job, err));
    if (request->paper && pbnn_job_shard_count(search->job) > 1)
        return pbnni_fail(err, PBNN_EINVAL,
                          "the paper's algorithm has one population, so it has no shards");
    search->breeder = request->paper ? &pbnni_paper_breeder : &pbnni_default_breeder;
    search->capacity = request->paper ? request->population + request->recalled : MOST_ELITE;
    search->covered = UINT64_MAX;
    search->level = request->levels;
    search->proof.options = search->options;
    pbnni_archive_init(&search->archive, family->cells);
    search->candidates = pbnni_aligned(request->paper ? search->capacity : GENERATION_SIZE,
                                       sizeof *search->candidates);
    search->lineage.parents.members = pbnni_array(search->capacity, sizeof(struct individual));
    search->lineage.pool.members = pbnni_array(search->capacity, sizeof(struct individual));
    if (!search->candidates || !search->lineage.parents.members || !search->lineage.pool.members)
        return pbnni_no_memory(err);
    return pbnni_job_attach(search->job, &pbnni_search_hooks, search->options, err);
}

/* Takes over `options`. `shards` may be NULL. */
static pbnn_status create(const struct family *family, pbnn_options *options,
                          const pbnn_shards *shards, pbnn_search **search, pbnn_error *err)
{
    pbnn_search *made = pbnni_array(1, sizeof *made);
    if (!made) {
        pbnn_options_free(options);
        return pbnni_no_memory(err);
    }
    made->options = options;
    pbnn_status status = set_up(made, family, err);
    if (status == PBNN_OK && shards)
        status = pbnni_shards_join(shards, made->job, err);
    if (status != PBNN_OK) {
        pbnn_search_free(made);
        return status;
    }
    if (shards)
        pbnn_job_finish(made->job, PBNN_STOP_DONE);
    *search = made;
    return PBNN_OK;
}

pbnn_status pbnn_search_new(size_t cells, const uint32_t *rules, size_t rule_count,
                            const pbnn_options *options, pbnn_search **search, pbnn_error *err)
{
    struct family family;
    pbnn_options *own;
    TRY(pbnni_family_init(&family, cells, MOST_WIRED_CELLS, rules, rule_count, err));
    TRY(pbnni_options_adopt(&pbnni_search_option_table, options, &own, err));
    return create(&family, own, NULL, search, err);
}

pbnn_status pbnn_search_merge(const pbnn_shards *shards, pbnn_search **search, pbnn_error *err)
{
    struct family family;
    pbnn_options *options;
    TRY(pbnni_family_from_shards(shards, &pbnni_search_option_table, MOST_WIRED_CELLS, &family,
                                 &options, err));
    return create(&family, options, shards, search, err);
}

void pbnn_search_free(pbnn_search *search)
{
    if (!search)
        return;
    pbnni_proof_free(&search->proof);
    pbnni_judge_free(&search->judge);
    pbnni_archive_free(&search->archive);
    free(search->candidates);
    free(search->lineage.parents.members);
    free(search->lineage.pool.members);
    pbnn_job_free(search->job);
    pbnn_options_free(search->options);
    free(search);
}
