#include "pbnn/orbits/ranking.h"

#include "base/fail.h"
#include "base/memory.h"

#include <inttypes.h>

enum { MOVES_PER_TIDY = 1 << 18, LEAST_SURPLUS = 1024 };

void pbnni_ranking_free(struct ranking *ranking)
{
    free(ranking->orbits);
    free(ranking->spare);
    *ranking = (struct ranking){.top = ranking->top, .most = ranking->most};
}

static bool precedes(const struct orbit *a, const struct orbit *b)
{
    if (a->basin != b->basin)
        return a->basin > b->basin;
    return a->period != b->period ? a->period > b->period : a->state < b->state;
}

pbnn_status pbnni_ranking_add(struct ranking *ranking, const struct orbit *orbit, pbnn_error *err)
{
    ranking->orbit_count++;
    ranking->state_count += orbit->basin;
    ranking->max_transient = MAX(ranking->max_transient, orbit->transient);
    if (ranking->has_cutoff && !precedes(orbit, &ranking->orbits[ranking->top - 1]))
        return PBNN_OK;
    if (ranking->count >= ranking->most)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "more than %" PRIu64 " orbits do not fit in the memory limit; lower top "
                          "to keep fewer, which leaves the counts complete",
                          ranking->most);
    if (ranking->count == ranking->capacity &&
        !RESERVE(ranking->orbits, ranking->capacity, ranking->count + 1))
        return pbnni_no_memory(err);
    ranking->orbits[ranking->count++] = *orbit;
    return PBNN_OK;
}

/* Goes on with the current pair of runs. Returns the number of orbits moved. */
static size_t merge_some(struct ranking *ranking, size_t most)
{
    const struct orbit *from = ranking->orbits;
    size_t written = ranking->written, start = written & ~(2 * ranking->width - 1);
    size_t middle = MIN(start + ranking->width, ranking->count);
    size_t end = MIN(middle + ranking->width, ranking->count);
    size_t left = written == start ? start : ranking->left;
    size_t right = written == start ? middle : ranking->right;
    size_t moves = MIN(end - written, most);
    for (size_t i = written; i < written + moves; i++) {
        bool take_right = left == middle || (right < end && precedes(&from[right], &from[left]));
        ranking->spare[i] = from[take_right ? right++ : left++];
    }
    ranking->left = left;
    ranking->right = right;
    ranking->written += moves;
    return moves;
}

static bool sort_some(struct ranking *ranking)
{
    for (size_t effort = MOVES_PER_TIDY; effort > 0 && ranking->width < ranking->count;) {
        effort -= merge_some(ranking, effort);
        if (ranking->written < ranking->count)
            continue;
        struct orbit *merged = ranking->spare;
        ranking->spare = ranking->orbits;
        ranking->orbits = merged;
        ranking->width *= 2;
        ranking->written = 0;
    }
    return ranking->width >= ranking->count;
}

pbnn_status pbnni_ranking_tidy(struct ranking *ranking, bool last, bool *done, pbnn_error *err)
{
    bool too_long = ranking->top && ranking->count / 2 > ranking->top + LEAST_SURPLUS;
    *done = !last && !too_long;
    if (*done)
        return PBNN_OK;
    if (!ranking->spare) {
        ranking->spare = pbnni_array(ranking->count, sizeof *ranking->spare);
        if (!ranking->spare)
            return pbnni_no_memory(err);
        ranking->capacity = ranking->count;
        ranking->width = 1;
    }
    *done = sort_some(ranking);
    if (!*done)
        return PBNN_OK;
    free(ranking->spare);
    ranking->spare = NULL;
    ranking->has_cutoff = ranking->top && ranking->count >= ranking->top;
    if (ranking->has_cutoff)
        ranking->count = (size_t)ranking->top;
    return PBNN_OK;
}
