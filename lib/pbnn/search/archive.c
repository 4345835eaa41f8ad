#include "pbnn/search/archive.h"

#include "base/job_file.h"

#include <string.h>

enum { FEWEST_SLOTS = 64, MOST_GBPOS = 1 << 30 };

void pbnni_archive_init(struct archive *archive, size_t most_cells)
{
    size_t size = offsetof(struct gbpo, wiring) + pbnni_wiring_size(most_cells);
    *archive = (struct archive){.stride = size};
}

void pbnni_archive_free(struct archive *archive)
{
    free(archive->entries);
    free(archive->slots);
    free(archive->periods.bins);
}

static char *entry_at(const struct archive *archive, size_t position)
{
    return archive->entries + position * archive->stride;
}

struct gbpo pbnni_archive_get(const struct archive *archive, size_t position)
{
    struct gbpo gbpo = {0};
    memcpy(&gbpo, entry_at(archive, position), archive->stride);
    return gbpo;
}

/* The slot that holds a wiring, or the empty one where it belongs. */
static uint32_t *slot_of(const struct archive *archive, const struct wiring *wiring)
{
    uint64_t hash = wiring->rule;
    for (size_t i = 0; i < wiring->cells; i++)
        hash = (hash + wiring->source[i]) * GOLDEN_RATIO_64;
    for (hash = pbnni_mix(hash);; hash++) {
        uint32_t *slot = &archive->slots[hash & (archive->slot_count - 1)];
        if (!*slot || !memcmp(entry_at(archive, *slot - 1) + offsetof(struct gbpo, wiring), wiring,
                              pbnni_wiring_size(wiring->cells)))
            return slot;
    }
}

size_t pbnni_archive_find(const struct archive *archive, const struct wiring *wiring)
{
    uint32_t held = archive->count ? *slot_of(archive, wiring) : 0;
    return held ? held - 1 : archive->count;
}

/* Fills an empty hash table. */
static void index_entries(struct archive *archive)
{
    for (size_t position = 0; position < archive->count; position++) {
        struct gbpo gbpo = pbnni_archive_get(archive, position);
        *slot_of(archive, &gbpo.wiring) = (uint32_t)position + 1;
    }
}

static bool make_room(struct archive *archive)
{
    if (!pbnni_reserve(&archive->entries, &archive->capacity, archive->count + 1, archive->stride))
        return false;
    if (archive->count < archive->slot_count / 2)
        return true;
    size_t slot_count = MAX(2 * archive->slot_count, FEWEST_SLOTS);
    uint32_t *slots = pbnni_array(slot_count, sizeof *slots);
    if (!slots)
        return false;
    free(archive->slots);
    archive->slots = slots;
    archive->slot_count = slot_count;
    index_entries(archive);
    return true;
}

pbnn_status pbnni_archive_add(struct archive *archive, const struct gbpo *gbpo, pbnn_error *err)
{
    size_t position = pbnni_archive_find(archive, &gbpo->wiring);
    if (position < archive->count) {
        struct gbpo known = pbnni_archive_get(archive, position);
        if (known.period != gbpo->period)
            return pbnni_damaged(err, "period");
        if (gbpo->evaluation < known.evaluation)
            memcpy(entry_at(archive, position), gbpo, archive->stride);
        return PBNN_OK;
    }
    if (archive->count == MOST_GBPOS)
        return pbnni_fail(err, PBNN_ELIMIT, "an archive holds at most %d GBPOs", MOST_GBPOS);
    if (!make_room(archive) || !pbnni_histogram_add(&archive->periods, gbpo->period, 1))
        return pbnni_no_memory(err);
    memcpy(entry_at(archive, position), gbpo, archive->stride);
    *slot_of(archive, &gbpo->wiring) = (uint32_t)++archive->count;
    return PBNN_OK;
}

static int compare_discoveries(const void *first, const void *second)
{
    uint64_t a, b;
    memcpy(&a, (const char *)first + offsetof(struct gbpo, evaluation), sizeof a);
    memcpy(&b, (const char *)second + offsetof(struct gbpo, evaluation), sizeof b);
    return (a > b) - (a < b);
}

void pbnni_archive_tidy(struct archive *archive, uint64_t most)
{
    if (!archive->count)
        return;
    qsort(archive->entries, archive->count, archive->stride, compare_discoveries);
    archive->count = (size_t)MIN(archive->count, most);
    memset(archive->slots, 0, archive->slot_count * sizeof *archive->slots);
    index_entries(archive);
    /* There are no more periods than before, so adding needs no memory. */
    archive->periods.size = 0;
    for (size_t position = 0; position < archive->count; position++)
        pbnni_histogram_add(&archive->periods, pbnni_archive_get(archive, position).period, 1);
}

static int compare_ranks(const void *first, const void *second)
{
    const struct rank *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return (a->evaluation > b->evaluation) - (a->evaluation < b->evaluation);
}

/* Contenders gather behind the best so far, and are sorted in whenever they are as many. */
struct rank *pbnni_archive_best(const struct archive *archive, size_t count, bool by_transient)
{
    size_t room = MIN(2 * count, archive->count), held = 0;
    struct rank *ranks = pbnni_array(room, sizeof *ranks);
    if (!ranks || !count)
        return ranks;
    struct rank bar = {UINT64_MAX, UINT64_MAX, 0};
    for (size_t position = 0; position < archive->count; position++) {
        struct gbpo gbpo = pbnni_archive_get(archive, position);
        struct rank rank = {by_transient ? gbpo.transient : ~gbpo.period, gbpo.evaluation,
                            position};
        if (compare_ranks(&rank, &bar) > 0)
            continue;
        if (held == room) {
            qsort(ranks, held, sizeof *ranks, compare_ranks);
            held = count;
            bar = ranks[count - 1];
        }
        ranks[held++] = rank;
    }
    qsort(ranks, held, sizeof *ranks, compare_ranks);
    return ranks;
}
