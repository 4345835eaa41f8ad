/* A census as a saved job. */
#include "pbnn/search/census.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { KEY_SIZE = 24 };

static json_t *subject(const void *state)
{
    const pbnn_census *census = state;
    return pbnni_family_to_json(&census->family);
}

static json_t *periods_to_json(const struct histogram *histogram)
{
    json_t *periods = json_object();
    for (size_t i = 0; i < histogram->size; i++) {
        const struct bin *bin = &histogram->bins[i];
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "%" PRIu64, bin->period);
        if (json_object_set_new(periods, key, json_integer((json_int_t)bin->count)) != 0) {
            json_decref(periods);
            return NULL;
        }
    }
    return periods;
}

static json_t *longest_to_json(const pbnn_census *census)
{
    struct wiring wiring = {.cells = (uint8_t)census->family.cells};
    memcpy(wiring.source, census->longest.source, wiring.cells);
    if (!census->longest.period)
        return json_null();
    return json_pack("{sIso}", "period", (json_int_t)census->longest.period, "perm",
                     pbnni_wiring_to_json(&wiring));
}

static json_t *save(const void *state)
{
    const pbnn_census *census = state;
    return json_pack("{sIsIsIsoso}", "next_unit", (json_int_t)census->next_unit, "classes",
                     (json_int_t)pbnn_census_classes(census), "gbpo_count",
                     (json_int_t)pbnn_census_count(census), "periods",
                     periods_to_json(&census->periods), "longest", longest_to_json(census));
}

static pbnn_status add_longest(pbnn_census *census, const json_t *longest, pbnn_error *err)
{
    struct wiring wiring;
    uint64_t period;
    if (json_is_null(longest))
        return PBNN_OK;
    if (!pbnni_json_count(json_object_get(longest, "period"), UINT32_MAX, &period) ||
        !pbnni_wiring_from_json(json_object_get(longest, "perm"), &wiring) ||
        wiring.cells != census->family.cells)
        return pbnni_damaged(err, "longest");
    struct sighting sighting = {.period = (uint32_t)period};
    memcpy(sighting.source, wiring.source, wiring.cells);
    pbnni_census_consider(census, &sighting);
    return PBNN_OK;
}

static pbnn_status merge(void *state, const json_t *saved, pbnn_error *err)
{
    pbnn_census *census = state;
    json_t *periods = json_object_get(saved, "periods"), *value;
    const char *key;
    if (!json_is_object(periods))
        return pbnni_damaged(err, "periods");
    json_object_foreach (periods, key, value) {
        uint64_t period, count;
        if (!pbnni_span_integer((struct span){key, strlen(key)}, &period) ||
            !pbnni_json_count(value, INT64_MAX, &count))
            return pbnni_damaged(err, "periods");
        if (!pbnni_histogram_add(&census->periods, period, count))
            return pbnni_no_memory(err);
    }
    return add_longest(census, json_object_get(saved, "longest"), err);
}

static pbnn_status load(void *state, const json_t *saved, pbnn_error *err)
{
    pbnn_census *census = state;
    if (!pbnni_json_count(json_object_get(saved, "next_unit"), census->unit_count,
                          &census->next_unit))
        return pbnni_damaged(err, "next_unit");
    return merge(state, saved, err);
}

const struct job_hooks pbnni_census_hooks = {subject, save, load, merge, NULL, true, NULL};
