/* An analysis as a checkpoint or a shard: the orbits of the epochs that are swept. A walk has none.
 */
#include "base/job_file.h"
#include "pbnn/orbits/analysis.h"

static json_t *subject(const void *state)
{
    const pbnn_analysis *analysis = state;
    return json_incref(analysis->subject);
}

static json_t *save(const void *state)
{
    const pbnn_analysis *analysis = state;
    json_t *orbits = json_array();
    for (size_t i = 0; orbits && i < analysis->total.count; i++) {
        const struct orbit *orbit = &analysis->total.orbits[i];
        pbnni_json_append(&orbits,
                          json_pack("[IIII]", (json_int_t)orbit->state, (json_int_t)orbit->period,
                                    (json_int_t)orbit->basin, (json_int_t)orbit->transient));
    }
    return json_pack("{sIsbso}", "units", (json_int_t)analysis->swept, "swept",
                     (int)analysis->all_swept, "orbits", orbits);
}

static pbnn_status add_orbits(void *state, const json_t *saved, pbnn_error *err)
{
    pbnn_analysis *analysis = state;
    uint64_t states = UINT64_C(1) << analysis->net->free_cells;
    const json_t *orbits = json_object_get(saved, "orbits");
    if (!json_is_array(orbits))
        return pbnni_damaged(err, "orbits");
    for (size_t i = 0; i < json_array_size(orbits); i++) {
        const json_t *row = json_array_get(orbits, i);
        struct orbit orbit;
        if (!pbnni_json_count(json_array_get(row, 0), states - 1, &orbit.state) ||
            !pbnni_json_count(json_array_get(row, 1), states, &orbit.period) ||
            !pbnni_json_count(json_array_get(row, 2), states, &orbit.basin) ||
            !pbnni_json_count(json_array_get(row, 3), states, &orbit.transient))
            return pbnni_damaged(err, "orbits");
        TRY(pbnni_tally_add(&analysis->total, &orbit, err));
    }
    return PBNN_OK;
}

static pbnn_status load(void *state, const json_t *saved, pbnn_error *err)
{
    pbnn_analysis *analysis = state;
    analysis->all_swept = json_is_true(json_object_get(saved, "swept"));
    if (!pbnni_json_count(json_object_get(saved, "units"), UINT32_MAX, &analysis->swept))
        return pbnni_damaged(err, "units");
    return add_orbits(analysis, saved, err);
}

/* A shard that has ranked its own part ranks the whole. */
static void merged(void *state)
{
    pbnn_analysis *analysis = state;
    if (analysis->phase != ANALYSIS_DONE || !analysis->all_swept)
        return;
    pbnni_ranking_free(&analysis->ranking);
    analysis->ranked = 0;
    analysis->phase = ANALYSIS_RANK;
}

pbnn_status pbnni_analysis_attach(pbnn_analysis *analysis, const pbnn_options *options,
                                  pbnn_error *err)
{
    static const struct job_hooks hooks = {subject, save, load, add_orbits, merged, false, NULL};
    TRY(pbnni_net_to_json(analysis->net, &analysis->subject, err));
    return pbnni_job_attach(analysis->job, &hooks, options, err);
}
