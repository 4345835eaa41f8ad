/* Reading the results of an exact analysis. */
#include "base/memory.h"
#include "pbnn/orbits/analysis.h"

#include <pbnn/trace.h>

static const struct ranking *results(const pbnn_analysis *analysis)
{
    static const struct ranking none;
    return analysis->phase == ANALYSIS_DONE ? &analysis->ranking : &none;
}

static uint64_t all_states(const pbnn_analysis *analysis)
{
    return UINT64_C(1) << analysis->net->free_cells;
}

int32_t pbnn_analysis_is_complete(const pbnn_analysis *analysis)
{
    return !analysis->cut_short && results(analysis)->state_count == all_states(analysis);
}

uint64_t pbnn_analysis_state_count(const pbnn_analysis *analysis)
{
    return results(analysis)->state_count;
}

uint64_t pbnn_analysis_orbit_count(const pbnn_analysis *analysis)
{
    return results(analysis)->orbit_count;
}

uint64_t pbnn_analysis_max_transient(const pbnn_analysis *analysis)
{
    return results(analysis)->max_transient;
}

size_t pbnn_analysis_kept_count(const pbnn_analysis *analysis)
{
    return results(analysis)->count;
}

double pbnn_analysis_f1(const pbnn_analysis *analysis)
{
    const struct ranking *ranking = results(analysis);
    return ranking->count ? (double)ranking->orbits[0].basin / (double)all_states(analysis) : 0;
}

/* If the endpoints keep to themselves, an orbit of other states has neither in its basin. */
int32_t pbnn_analysis_gbpo(const pbnn_analysis *analysis)
{
    const pbnn_net *net = analysis->net;
    if (!net->is_pbnn || !pbnn_analysis_is_complete(analysis))
        return -1;
    uint64_t ones = all_states(analysis) - 1;
    const struct orbit *first = &analysis->ranking.orbits[0];
    const uint64_t after[] = {pbnni_ring_step(net, 0), pbnni_ring_step(net, ones)};
    return first->basin == ones - 1 && first->state != 0 && first->state != ones &&
           (after[0] == 0 || after[0] == ones) && (after[1] == 0 || after[1] == ones);
}

static pbnn_status need_results(const pbnn_analysis *analysis, pbnn_error *err)
{
    if (analysis->phase != ANALYSIS_DONE)
        return pbnni_fail(err, PBNN_ESTATE, "the analysis has not finished");
    return PBNN_OK;
}

pbnn_status pbnn_analysis_orbits(const pbnn_analysis *analysis, size_t first, size_t count,
                                 uint64_t *periods, uint64_t *basins, uint64_t *states,
                                 uint64_t *transients, pbnn_error *err)
{
    const struct ranking *ranking = &analysis->ranking;
    TRY(need_results(analysis, err));
    if (first > ranking->count || count > ranking->count - first)
        return pbnni_fail(err, PBNN_ERANGE,
                          "%zu orbits from rank %zu are asked for, but %zu were kept", count, first,
                          ranking->count);
    if (transients && !analysis->wants_transients)
        return pbnni_fail(err, PBNN_ESTATE, "each orbit's transient needs the transients option");
    for (size_t i = 0; i < count; i++) {
        const struct orbit *orbit = &ranking->orbits[first + i];
        if (periods)
            periods[i] = orbit->period;
        if (basins)
            basins[i] = orbit->basin;
        if (states)
            pbnni_net_state_of(analysis->net, orbit->state, states + i * analysis->net->words);
        if (transients)
            transients[i] = orbit->transient;
    }
    return PBNN_OK;
}

pbnn_status pbnn_analysis_locate(const pbnn_analysis *analysis, const uint64_t *state, size_t *rank,
                                 uint64_t *transient, pbnn_error *err)
{
    const struct ranking *ranking = &analysis->ranking;
    TRY(need_results(analysis, err));
    uint64_t *least = pbnni_array(analysis->net->words, sizeof *least);
    if (!least)
        return pbnni_no_memory(err);
    pbnn_status status =
        pbnn_net_period(analysis->net, state, UINT64_MAX, transient, NULL, least, err);
    uint64_t number = pbnni_net_number_of(analysis->net, least);
    free(least);
    TRY(status);
    size_t found = 0;
    while (found < ranking->count && ranking->orbits[found].state != number)
        found++;
    *rank = found;
    return PBNN_OK;
}

static pbnn_status need_leaves(const pbnn_analysis *analysis, pbnn_error *err)
{
    if (!analysis->wants_leaves)
        return pbnni_fail(err, PBNN_ESTATE, "states with no predecessor need the leaves option");
    if (!pbnn_analysis_is_complete(analysis))
        return pbnni_fail(err, PBNN_ESTATE, "states with no predecessor need a complete analysis");
    return PBNN_OK;
}

static uint64_t image_word(const pbnn_analysis *analysis, uint64_t index)
{
    return atomic_load_explicit(&analysis->image[index], memory_order_relaxed);
}

pbnn_status pbnn_analysis_leaf_count(const pbnn_analysis *analysis, uint64_t *count,
                                     pbnn_error *err)
{
    TRY(need_leaves(analysis, err));
    uint64_t marked = 0, folded = all_states(analysis) >> analysis->stepper.odd;
    for (uint64_t index = 0; 64 * index < folded; index++)
        marked += (uint64_t)__builtin_popcountll(image_word(analysis, index));
    *count = all_states(analysis) - (marked << analysis->stepper.odd);
    return PBNN_OK;
}

pbnn_status pbnn_analysis_leaves(const pbnn_analysis *analysis, uint64_t *cursor, size_t capacity,
                                 uint64_t *states, size_t *count, pbnn_error *err)
{
    TRY(need_leaves(analysis, err));
    uint64_t number = *cursor, fold = analysis->stepper.odd ? all_states(analysis) / 2 : 0;
    size_t found = 0;
    for (; found < capacity && number < all_states(analysis); number++) {
        uint64_t bit = pbnni_fold(number, fold), word = image_word(analysis, bit / 64);
        if (word == UINT64_MAX)
            number |= 63;
        else if (!(word >> bit % 64 & 1))
            pbnni_net_state_of(analysis->net, number, states + found++ * analysis->net->words);
    }
    *cursor = number;
    *count = found;
    return PBNN_OK;
}
