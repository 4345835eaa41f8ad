/*
 * The evolutionary algorithm of Onuki, Saka and Saito. Part 1 mutates a random population, with no
 * selection, until one has a GBPO. Part 2 mutates the population and up to Me members of the
 * archive, and keeps the M offspring with the largest basin.
 */
#include "pbnn/search/search.h"

#include <string.h>

/* Fitness is the basin, above these bits. They count down, so that ties go to the earlier. */
enum { ORDER_BITS = 15 };

enum stream { DISCOVERY_STREAM, GATHERING_STREAM, RECALL_STREAM, STREAMS };

static struct rng stream_of(const pbnn_search *search, enum stream stream, uint64_t index)
{
    return pbnni_rng_stream(search->request.seed, search->lineage.generation * STREAMS + stream,
                            index);
}

static void open_generation(pbnn_search *search)
{
    const struct request *request = &search->request;
    const struct lineage *lineage = &search->lineage;
    uint64_t last = lineage->gathering ? request->generations : request->discovery_generations;
    if (lineage->generation > last) {
        pbnn_job_finish(search->job, PBNN_STOP_ITERATIONS);
        return;
    }
    pbnn_job_set_progress(search->job, (double)lineage->generation / ((double)last + 1));
    search->question = (struct question){.wanted = ANY_PERIOD, .basin = true};
    search->size = lineage->parents.count ? lineage->parents.count : request->population;
}

static void breed(const pbnn_search *search, size_t first, size_t count)
{
    const struct lineage *lineage = &search->lineage;
    const struct family *family = &search->request.family;
    for (size_t i = first; i < first + count; i++) {
        struct rng rng =
            stream_of(search, lineage->gathering ? GATHERING_STREAM : DISCOVERY_STREAM, i);
        struct wiring *wiring = &search->candidates[i].wiring;
        if (lineage->parents.count) {
            *wiring = lineage->parents.members[i].wiring;
            pbnni_wiring_mutate(wiring, &rng);
        } else {
            *wiring = (struct wiring){.cells = (uint8_t)family->cells, .rule = family->rules[0]};
            pbnni_wiring_shuffle(wiring, &rng);
        }
    }
}

static void absorb(pbnn_search *search, const struct candidate *candidate, uint64_t evaluation)
{
    struct population *pool = &search->lineage.pool;
    uint64_t earliness = pbnni_low_mask(ORDER_BITS) - pool->count;
    (void)evaluation;
    pool->members[pool->count++] =
        (struct individual){candidate->wiring, candidate->orbit.basin << ORDER_BITS | earliness};
}

static int compare_fitness(const void *first, const void *second)
{
    const struct individual *a = first, *b = second;
    return (a->fitness < b->fitness) - (a->fitness > b->fitness);
}

/* Draws distinct members of the archive by Floyd's method. Their fitness notes their position. */
static void recall(pbnn_search *search)
{
    struct population *parents = &search->lineage.parents;
    size_t total = search->archive.count, wanted = MIN(search->request.recalled, total);
    struct individual *drawn = parents->members + parents->count;
    struct rng rng = stream_of(search, RECALL_STREAM, 0);
    for (size_t count = 0, last = total - wanted; count < wanted; count++, last++) {
        size_t position = pbnni_rng_below(&rng, (uint32_t)last + 1);
        for (size_t i = 0; i < count; i++)
            position = drawn[i].fitness == position ? last : position;
        drawn[count] =
            (struct individual){pbnni_archive_get(&search->archive, position).wiring, position};
    }
    parents->count += wanted;
}

/* Part 1 has only M offspring, so the same choice keeps them all. */
static void close_generation(pbnn_search *search)
{
    struct lineage *lineage = &search->lineage;
    qsort(lineage->pool.members, lineage->pool.count, sizeof(struct individual), compare_fitness);
    lineage->parents.count = MIN(lineage->pool.count, search->request.population);
    memcpy(lineage->parents.members, lineage->pool.members,
           lineage->parents.count * sizeof(struct individual));
    lineage->pool.count = 0;
    if (!lineage->gathering && search->archive.count) {
        lineage->gathering = true;
        lineage->generation = 0;
    }
    lineage->generation++;
    recall(search);
}

const struct breeder pbnni_paper_breeder = {open_generation, breed, absorb, close_generation};
