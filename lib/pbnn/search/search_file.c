/* A search as a saved job. Its GBPOs are listed as the command line lists them. */
#include "pbnn/search/search.h"

static json_t *subject(const void *state)
{
    const pbnn_search *search = state;
    return pbnni_family_to_json(&search->request.family);
}

static void write_gbpo(const pbnn_search *search, const struct gbpo *gbpo, struct records *records)
{
    const struct family *family = &search->request.family;
    if (family->mixed)
        pbnni_record_bytes(records, "rule", family->rules, family->cells, 0);
    else
        pbnni_record_number(records, "rule", gbpo->wiring.rule);
    pbnni_record_bytes(records, "perm", gbpo->wiring.source, gbpo->wiring.cells, 1);
    pbnni_record_number(records, "period", gbpo->period);
    pbnni_record_number(records, "generation", gbpo->generation);
    pbnni_record_number(records, "evaluation", gbpo->evaluation);
    if (search->request.goal == GOAL_TRANSIENT)
        pbnni_record_number(records, "transient", gbpo->transient);
    pbnni_record_end(records);
}

static void list_gbpos(const void *state, struct records *records)
{
    const pbnn_search *search = state;
    const struct archive *archive = &search->archive;
    struct rank *ranks =
        pbnni_archive_best(archive, archive->count, search->request.goal == GOAL_TRANSIENT);
    records->text.failed = !ranks;
    for (size_t i = 0; ranks && i < archive->count; i++) {
        struct gbpo gbpo = pbnni_archive_get(archive, ranks[i].position);
        write_gbpo(search, &gbpo, records);
    }
    free(ranks);
}

static json_t *population_to_json(const struct population *population)
{
    json_t *list = json_array();
    for (size_t i = 0; i < population->count; i++) {
        const struct individual *member = &population->members[i];
        pbnni_json_append(&list, json_pack("{sisosI}", "rule", member->wiring.rule, "perm",
                                           pbnni_wiring_to_json(&member->wiring), "fitness",
                                           (json_int_t)member->fitness));
    }
    return list;
}

static json_t *save(const void *state)
{
    const pbnn_search *search = state;
    const struct lineage *lineage = &search->lineage;
    uint64_t covered = MIN(search->covered, pbnn_job_evaluations(search->job));
    return json_pack("{sIsIsIsIsIsIsbsoso}", "gbpo_count", (json_int_t)search->archive.count,
                     "evaluated", (json_int_t)lineage->evaluated, "covered", (json_int_t)covered,
                     "generation", (json_int_t)lineage->generation, "absorbed",
                     (json_int_t)lineage->absorbed, "bar", (json_int_t)lineage->bar, "gathering",
                     lineage->gathering, "parents", population_to_json(&lineage->parents), "pool",
                     population_to_json(&lineage->pool));
}

static bool read_count(const json_t *object, const char *key, uint64_t *count)
{
    return pbnni_json_count(json_object_get(object, key), INT64_MAX, count);
}

static bool read_wiring(const pbnn_search *search, const json_t *entry, size_t cells,
                        struct wiring *wiring)
{
    const struct family *family = &search->request.family;
    uint64_t rule = family->rules[0];
    if (!family->mixed && !pbnni_json_count(json_object_get(entry, "rule"), UINT8_MAX, &rule))
        return false;
    *wiring = (struct wiring){.rule = (uint8_t)rule};
    return pbnni_family_choice(family, wiring->rule) < family->choices &&
           pbnni_wiring_from_json(json_object_get(entry, "perm"), wiring) && wiring->cells == cells;
}

static bool read_gbpo(const pbnn_search *search, const json_t *entry, struct gbpo *gbpo)
{
    const struct request *request = &search->request;
    *gbpo = (struct gbpo){0};
    return read_count(entry, "period", &gbpo->period) &&
           read_count(entry, "generation", &gbpo->generation) &&
           read_count(entry, "evaluation", &gbpo->evaluation) &&
           (request->goal != GOAL_TRANSIENT || read_count(entry, "transient", &gbpo->transient)) &&
           read_wiring(search, entry, pbnni_request_level(request, gbpo->evaluation)->cells,
                       &gbpo->wiring);
}

static pbnn_status add_gbpo(void *state, json_t *entry, pbnn_error *err)
{
    pbnn_search *search = state;
    struct gbpo gbpo;
    if (!read_gbpo(search, entry, &gbpo))
        return pbnni_damaged(err, RECORDS_KEY);
    return pbnni_archive_add(&search->archive, &gbpo, err);
}

/* Adds a file's GBPOs and its count of candidates, and gives how far it got. */
static pbnn_status add_results(pbnn_search *search, const json_t *saved, uint64_t *covered,
                               pbnn_error *err)
{
    uint64_t evaluated;
    if (!read_count(saved, "evaluated", &evaluated) || !read_count(saved, "covered", covered))
        return pbnni_damaged(err, "evaluated");
    search->lineage.evaluated += evaluated;
    return pbnni_records_read(saved, add_gbpo, search, err);
}

/* Members from a size that the search has left behind will never be used, and are dropped. */
static bool read_population(const pbnn_search *search, const json_t *list,
                            struct population *population)
{
    if (!json_is_array(list) || json_array_size(list) > search->capacity)
        return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        struct individual *member = &population->members[population->count];
        size_t cells = json_array_size(json_object_get(entry, "perm"));
        if (!read_wiring(search, entry, cells, &member->wiring) ||
            !read_count(entry, "fitness", &member->fitness))
            return false;
        population->count += cells == search->level->cells;
    }
    return true;
}

static pbnn_status load(void *state, const json_t *saved, pbnn_error *err)
{
    pbnn_search *search = state;
    struct lineage *lineage = &search->lineage;
    uint64_t covered;
    search->level = pbnni_request_level(&search->request, pbnn_job_evaluations(search->job));
    lineage->gathering = json_is_true(json_object_get(saved, "gathering"));
    if (!read_count(saved, "generation", &lineage->generation) ||
        !read_count(saved, "absorbed", &lineage->absorbed) ||
        !read_count(saved, "bar", &lineage->bar) ||
        !read_population(search, json_object_get(saved, "parents"), &lineage->parents) ||
        !read_population(search, json_object_get(saved, "pool"), &lineage->pool) ||
        (search->request.paper && lineage->pool.count != lineage->absorbed))
        return pbnni_fail(err, PBNN_EFORMAT, "the state of the search is damaged");
    TRY(add_results(search, saved, &covered, err));
    if (json_is_true(json_object_get(saved, "merged")))
        search->covered = covered;
    pbnni_archive_tidy(&search->archive, search->request.stop_after);
    return PBNN_OK;
}

/* The job still holds the first shard's evaluations when the second is merged. */
static pbnn_status merge(void *state, const json_t *saved, pbnn_error *err)
{
    pbnn_search *search = state;
    uint64_t covered;
    TRY(add_results(search, saved, &covered, err));
    search->covered = MIN(search->covered, MIN(covered, pbnn_job_evaluations(search->job)));
    return PBNN_OK;
}

/* A shard runs on to its own last find. One process would have stopped at the first. */
static void merged(void *state)
{
    pbnn_search *search = state;
    struct archive *archive = &search->archive;
    uint64_t evaluations = search->lineage.evaluated;
    pbnni_archive_tidy(archive, search->request.stop_after);
    if (archive->count == search->request.stop_after) {
        uint64_t enough = pbnni_archive_get(archive, archive->count - 1).evaluation + 1;
        if (enough <= search->covered)
            evaluations = enough;
        pbnn_job_finish(search->job, PBNN_STOP_TARGET);
    }
    search->level = pbnni_request_level(&search->request, evaluations);
    search->size = 0;
    pbnni_job_recount(search->job, evaluations);
}

const struct job_hooks pbnni_search_hooks = {subject, save, load, merge, merged, true, list_gbpos};
