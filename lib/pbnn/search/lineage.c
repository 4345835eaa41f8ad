/*
 * The default algorithm. Its candidates come in lineages of a few generations, each of which starts
 * afresh and learns only from its own finds. So lineages can be dealt out to shards, and the merged
 * result is that of one process.
 */
#include "pbnn/search/guide.h"
#include "pbnn/search/search.h"

#include <string.h>

/* A prime: multiplying by it reorders the arrangements, so a short run still sees all kinds. */
enum { SCRAMBLE = 1000003 };

/* Without mutation, the pool only sets the period to beat. */
enum { CLIMBING_ELITE = 64, RECORD_ELITE = 4, MOST_SWAPS = 3 };

static enum strategy strategy_of(const pbnn_search *search)
{
    const struct request *request = &search->request;
    if (request->strategy != STRATEGY_AUTO)
        return request->strategy;
    if (pbnni_family_is_cn(&request->family) &&
        (request->goal == GOAL_LONGEST ||
         pbnni_guide_period_is_long(search->level->cells, request->wanted.least)))
        return STRATEGY_GUIDED;
    return request->goal == GOAL_COUNT || request->goal == GOAL_TRANSIENT ? STRATEGY_EVOLVE
                                                                          : STRATEGY_RANDOM;
}

static size_t elite_size(const pbnn_search *search)
{
    enum goal goal = search->request.goal;
    if (search->level->exhaustive)
        return 0;
    if (strategy_of(search) != STRATEGY_EVOLVE)
        return goal == GOAL_LONGEST ? RECORD_ELITE : 0;
    return goal == GOAL_LONGEST || goal == GOAL_TRANSIENT ? CLIMBING_ELITE : MOST_ELITE;
}

static void open_generation(pbnn_search *search)
{
    const struct request *request = &search->request;
    const struct level *level = search->level;
    struct lineage *lineage = &search->lineage;
    pbnn_job *job = search->job;
    if (pbnn_job_evaluations(job) >= level->end) {
        pbnn_job_finish(job, PBNN_STOP_DONE);
        return;
    }
    uint64_t at = pbnn_job_evaluations(job) - level->start, length = level->end - level->start;
    uint64_t number = level->lineage + at / request->lineage_size, age = at % request->lineage_size;
    if (level->exhaustive && request->level_count == 1)
        pbnn_job_set_progress(job, (double)at / (double)length);
    if (number % pbnn_job_shard_count(job) != pbnn_job_shard(job) - 1) {
        uint64_t rest = MIN(request->lineage_size - age, length - at);
        pbnn_job_spend(job, MIN(rest, pbnn_job_budget(job)));
        return;
    }
    if (age == 0)
        lineage->parents.count = lineage->pool.count = lineage->bar = 0;
    lineage->generation = level->generation + at / GENERATION_SIZE;
    lineage->absorbed = at % GENERATION_SIZE;
    search->size = (size_t)MIN(GENERATION_SIZE, length - (at - lineage->absorbed));
    search->question =
        (struct question){.wanted = request->wanted, .transient = request->goal == GOAL_TRANSIENT};
    search->question.wanted.least = MAX(request->wanted.least, lineage->bar + 1);
}

static void enumerate(const pbnn_search *search, size_t index, struct candidate *candidate)
{
    const struct family *family = &search->request.family;
    const struct level *level = search->level;
    uint64_t at = (search->lineage.generation - level->generation) * GENERATION_SIZE + index;
    uint64_t rank = at * SCRAMBLE % (level->end - level->start);
    struct wiring *wiring = &candidate->wiring;
    wiring->cells = (uint8_t)level->cells;
    wiring->rule = family->rules[rank % family->choices];
    pbnni_wiring_unrank(wiring, level->cells, rank / family->choices);
    if (!family->mixed && !pbnni_wiring_is_least(wiring, pbnni_low_mask(level->cells) - 1))
        candidate->verdict = REJECTED;
}

static void draw(const pbnn_search *search, struct wiring *wiring, struct rng *rng)
{
    const struct family *family = &search->request.family;
    wiring->cells = (uint8_t)search->level->cells;
    wiring->rule = family->rules[pbnni_rng_below(rng, (uint32_t)family->choices)];
    pbnni_wiring_shuffle(wiring, rng);
}

/* Each empty place in the elite stands for a random newcomer, so few parents are not overworked. */
static void evolve(const pbnn_search *search, struct candidate *brood, size_t count,
                   struct rng *rng)
{
    const struct population *parents = &search->lineage.parents;
    uint32_t places = (uint32_t)elite_size(search);
    for (struct candidate *child = brood; child < brood + count; child++) {
        uint32_t place = pbnni_rng_below(rng, places);
        if (place >= parents->count) {
            draw(search, &child->wiring, rng);
            continue;
        }
        child->wiring = parents->members[place].wiring;
        /* A climbing elite changes slowly, and would soon run out of near neighbours. */
        uint32_t swaps = places == MOST_ELITE ? 1 : 1 + pbnni_rng_below(rng, MOST_SWAPS);
        while (swaps--)
            pbnni_wiring_mutate(&child->wiring, rng);
    }
}

/* A brood is a stretch of one walk, which goes on from its parent. */
static void wander(const pbnn_search *search, size_t first, size_t count, struct rng *rng)
{
    const struct population *parents = &search->lineage.parents;
    struct wiring wiring = {0};
    if (first / BROOD_SIZE < parents->count)
        wiring = parents->members[first / BROOD_SIZE].wiring;
    else
        draw(search, &wiring, rng);
    struct guide guide;
    pbnni_guide_init(&guide, &wiring);
    for (size_t i = first; i < first + count; i++) {
        pbnni_guide_step(&guide, &wiring, rng);
        search->candidates[i].wiring = wiring;
    }
}

static void breed(const pbnn_search *search, size_t first, size_t count)
{
    struct candidate *brood = search->candidates + first;
    struct rng rng = pbnni_rng_stream(search->request.seed, search->lineage.generation, first);
    if (search->level->exhaustive)
        for (size_t i = 0; i < count; i++)
            enumerate(search, first + i, &brood[i]);
    else if (strategy_of(search) == STRATEGY_EVOLVE)
        evolve(search, brood, count, &rng);
    else if (strategy_of(search) == STRATEGY_GUIDED)
        wander(search, first, count, &rng);
    else
        for (size_t i = 0; i < count; i++)
            draw(search, &brood[i].wiring, &rng);
}

static struct individual *least_fit(const struct population *pool)
{
    struct individual *least = pool->members;
    for (struct individual *member = least; member < pool->members + pool->count; member++)
        least = member->fitness < least->fitness ? member : least;
    return least;
}

/* When gathering, the newest are the fittest: they have the most neighbours left to try. */
static void absorb(pbnn_search *search, const struct candidate *candidate, uint64_t evaluation)
{
    struct population *pool = &search->lineage.pool;
    size_t places = elite_size(search);
    if (!places)
        return;
    for (size_t i = 0; i < pool->count; i++)
        if (pbnni_wiring_equal(&pool->members[i].wiring, &candidate->wiring))
            return;
    struct individual newcomer = {candidate->wiring, evaluation};
    if (search->request.goal == GOAL_LONGEST)
        newcomer.fitness = candidate->orbit.period;
    else if (search->request.goal == GOAL_TRANSIENT)
        newcomer.fitness = INT64_MAX - candidate->orbit.transient;
    struct individual *least = least_fit(pool);
    if (pool->count < places)
        pool->members[pool->count++] = newcomer;
    else if (newcomer.fitness > least->fitness)
        *least = newcomer;
}

static void close_generation(pbnn_search *search)
{
    struct lineage *lineage = &search->lineage;
    struct population *parents = &lineage->parents, *pool = &lineage->pool;
    if (search->request.goal == GOAL_LONGEST && pool->count && pool->count == elite_size(search))
        lineage->bar = least_fit(pool)->fitness;
    if (strategy_of(search) != STRATEGY_GUIDED) {
        parents->count = pool->count;
        memcpy(parents->members, pool->members, pool->count * sizeof *pool->members);
        return;
    }
    /* Judging canonicalises some wirings, but which ones is no part of the state. */
    for (parents->count = 0; parents->count < search->size / BROOD_SIZE; parents->count++) {
        struct individual *parent = &parents->members[parents->count];
        size_t last = (parents->count + 1) * BROOD_SIZE - 1;
        *parent = (struct individual){search->candidates[last].wiring, 0};
        pbnni_search_canonicalise(search, &parent->wiring);
    }
}

const struct breeder pbnni_default_breeder = {open_generation, breed, absorb, close_generation};
