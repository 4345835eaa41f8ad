#include "pbnn/orbits/sweep.h"

#include "base/memory.h"

#include <string.h>

enum { CYCLES_PER_LOCK = 1024, STEPS_PER_CLOCK = 4, UNSETTLED_SALT = 2 };

enum sweeper_phase { FILLING, RESOLVING, FINISHED };

struct sweeper {
    _Alignas(CACHE_LINE) uint64_t weights[BLOCK_STATES];
    struct block block;
    struct image_cursor cursor;
    struct state_table table;
    struct core core;
    enum sweeper_phase phase;
    pbnn_status status;
    char gap[THREAD_GAP];
};

pbnn_status pbnni_sweep_init(struct sweep *sweep, const struct source *source, struct plan plan,
                             struct sweep_limits limits, pbnn_error *err)
{
    *sweep = (struct sweep){
        .source = source,
        .plan = plan,
        .limits = limits,
        .sweepers = pbnni_aligned(limits.workers, sizeof(struct sweeper)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .tally = EMPTY_TALLY,
        .unsettled.salt = UNSETTLED_SALT,
    };
    bool made = sweep->sweepers;
    for (size_t i = 0; sweep->sweepers && i < limits.workers; i++) {
        struct sweeper *sweeper = &sweep->sweepers[i];
        sweeper->core = (struct core){.source = source,
                                      .block = &sweeper->block,
                                      .table = &sweeper->table,
                                      .most = limits.states};
        made = made && pbnni_block_init(&sweeper->block, source->stepper);
        for (size_t k = 0; k < BLOCK_STATES; k++)
            sweeper->weights[k] = source->weight;
    }
    return made ? PBNN_OK : pbnni_no_memory(err);
}

void pbnni_sweep_free(struct sweep *sweep)
{
    for (size_t i = 0; sweep->sweepers && i < sweep->limits.workers; i++) {
        pbnni_block_free(&sweep->sweepers[i].block);
        pbnni_core_free(&sweep->sweepers[i].core);
    }
    free(sweep->sweepers);
    pbnni_tally_free(&sweep->tally);
    pbnni_table_free(&sweep->unsettled);
    *sweep = (struct sweep){0};
}

void pbnni_sweep_start(struct sweep *sweep, enum sweep_goal goal, uint64_t first, uint64_t end)
{
    sweep->goal = goal;
    atomic_store(&sweep->next_unit, first);
    sweep->end_unit = end;
    for (size_t i = 0; i < sweep->limits.workers; i++)
        sweep->sweepers[i].phase = FILLING;
    if (goal == SWEEP_CLASSIFY)
        pbnni_table_free(&sweep->unsettled);
}

void pbnni_sweep_abandon(struct sweep *sweep)
{
    sweep->end_unit = 0;
    for (size_t i = 0; i < sweep->limits.workers; i++)
        sweep->sweepers[i].cursor.end = 0;
}

uint64_t pbnni_sweep_position(const struct sweep *sweep)
{
    uint64_t next = atomic_load(&sweep->next_unit);
    return MIN(next, sweep->end_unit);
}

static void mark_image(const struct sweep *sweep, struct sweeper *sweeper, size_t count)
{
    const struct source *source = sweep->source;
    const uint64_t *states = sweeper->block.planes;
    uint64_t previous = UINT64_MAX;
    pbnni_planes_unslice(source->stepper, sweeper->block.planes);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&sweep->image[pbnni_fold(states[i], source->fold) / 64], 1);
    for (size_t i = 0; i < count; previous = states[i++]) {
        uint64_t state = pbnni_fold(states[i], source->fold);
        if (states[i] != previous)
            atomic_fetch_or_explicit(&sweep->image[state / 64], UINT64_C(1) << state % 64,
                                     memory_order_relaxed);
    }
}

static bool add_few(const struct source *source, struct sweeper *sweeper)
{
    const struct stepper *stepper = source->stepper;
    uint64_t states[MOST_DISTINCT], weights[MOST_DISTINCT];
    size_t count = stepper->kernels->count_distinct(sweeper->block.planes, stepper->cells,
                                                    MOST_DISTINCT, states, weights);
    for (size_t i = 0; i < count; i++)
        weights[i] *= source->weight;
    source->add(&sweeper->table, count, states, weights, source->fold);
    return count > 0;
}

static void classify(const struct sweep *sweep, struct sweeper *sweeper, size_t count)
{
    const struct source *source = sweep->source;
    pbnni_block_step(source->stepper, &sweeper->block, sweep->plan.depth - 1);
    if (sweep->plan.few && add_few(source, sweeper))
        return;
    pbnni_planes_unslice(source->stepper, sweeper->block.planes);
    source->add(&sweeper->table, count, sweeper->block.planes, sweeper->weights, source->fold);
}

/* States that end on an unsettled cycle go in the table unstepped, to show their whole paths. */
static void settle(const struct sweep *sweep, struct sweeper *sweeper, size_t count)
{
    const struct source *source = sweep->source;
    _Alignas(CACHE_LINE) uint64_t starts[BLOCK_STATES];
    memcpy(starts, sweeper->block.planes, sizeof starts);
    pbnni_planes_unslice(source->stepper, starts);
    pbnni_block_step(source->stepper, &sweeper->block, sweep->plan.depth - 1);
    pbnni_planes_unslice(source->stepper, sweeper->block.planes);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t end = pbnni_fold(sweeper->block.planes[i], source->fold);
        starts[kept] = starts[i];
        kept += pbnni_table_find(&sweep->unsettled, end)->value != 0;
    }
    source->add(&sweeper->table, kept, starts, sweeper->weights, source->fold);
}

/* The size of the next block, or 0 if there is none. */
static size_t next_block(struct sweep *sweep, struct sweeper *sweeper)
{
    for (;;) {
        size_t count =
            pbnni_source_fill(sweep->source, &sweeper->cursor, &sweeper->block, sweeper->weights);
        if (count > 0)
            return count;
        uint64_t unit = atomic_fetch_add(&sweep->next_unit, 1);
        if (unit >= sweep->end_unit)
            return 0;
        sweeper->cursor = pbnni_source_unit(sweep->source, unit);
    }
}

static pbnn_status fill(struct sweep *sweep, struct sweeper *sweeper)
{
    /* The other half of the limit is for the states that these lead to. */
    bool ready, full = sweeper->table.count > sweep->limits.states / 2;
    TRY(pbnni_table_prepare(&sweeper->table, BLOCK_STATES, &ready, NULL));
    if (!ready)
        return PBNN_OK;
    size_t count = full ? 0 : next_block(sweep, sweeper);
    if (count == 0)
        sweeper->phase = sweeper->table.count ? RESOLVING : FINISHED;
    else if (sweep->goal == SWEEP_IMAGE)
        mark_image(sweep, sweeper, count);
    else if (sweep->goal == SWEEP_CLASSIFY)
        classify(sweep, sweeper, count);
    else
        settle(sweep, sweeper, count);
    return PBNN_OK;
}

static pbnn_status note_unsettled(struct sweep *sweep, const struct core *core,
                                  const struct cycle *cycle)
{
    if (sweep->unsettled.count + cycle->length > sweep->limits.orbits)
        return PBNN_ELIMIT;
    TRY(pbnni_table_reserve(&sweep->unsettled, cycle->length, NULL));
    for (uint32_t i = 0, node = cycle->node; i < cycle->length; i++, node = core->next[node])
        *pbnni_table_claim(&sweep->unsettled, pbnni_core_state(core, node)) = 1;
    return PBNN_OK;
}

static pbnn_status record(struct sweep *sweep, const struct core *core, struct cycle cycle)
{
    bool settling = sweep->goal == SWEEP_SETTLE;
    uint64_t depth = settling ? 1 : sweep->plan.depth;
    if (settling)
        cycle.weight = 0;
    if (sweep->wants_transients && depth > 1 && cycle.height == 0)
        TRY(note_unsettled(sweep, core, &cycle));
    struct orbit orbits[2];
    for (size_t i = pbnni_core_orbits(core, &cycle, depth, orbits); i-- > 0;)
        TRY(pbnni_tally_add(&sweep->tally, &orbits[i], NULL));
    return sweep->tally.count > sweep->limits.orbits ? PBNN_ELIMIT : PBNN_OK;
}

static pbnn_status record_some(struct sweep *sweep, struct sweeper *sweeper)
{
    struct forest *forest = &sweeper->core.forest;
    size_t most = MIN(CYCLES_PER_LOCK, forest->count - forest->tail);
    bool ready;
    TRY(pbnni_table_prepare(&sweep->tally.index, 2 * most, &ready, NULL));
    struct cycle cycle;
    for (size_t i = 0; ready && i < most && pbnni_next_cycle(forest, &cycle); i++)
        TRY(record(sweep, &sweeper->core, cycle));
    if (forest->tail == forest->count)
        sweeper->phase = FILLING;
    return PBNN_OK;
}

static pbnn_status resolve(struct sweep *sweep, struct sweeper *sweeper)
{
    if (sweeper->core.phase != CORE_PEELED)
        return pbnni_core_advance(&sweeper->core);
    pthread_mutex_lock(&sweep->lock);
    pbnn_status status = record_some(sweep, sweeper);
    pthread_mutex_unlock(&sweep->lock);
    if (sweeper->phase == FILLING)
        pbnni_core_free(&sweeper->core);
    return status;
}

static void work(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    struct sweep *sweep = context;
    struct sweeper *sweeper = &sweep->sweepers[index];
    for (unsigned steps = 1; sweeper->phase != FINISHED && sweeper->status == PBNN_OK; steps++) {
        sweeper->status =
            sweeper->phase == FILLING ? fill(sweep, sweeper) : resolve(sweep, sweeper);
        if (steps % STEPS_PER_CLOCK == 0 && sweep->job && pbnn_job_should_yield(sweep->job))
            return;
    }
}

pbnn_status pbnni_sweep_advance(struct sweep *sweep, pbnn_job *job, bool *done)
{
    sweep->job = job;
    if (job)
        pbnn_job_parallel(job, sweep->limits.workers, work, sweep);
    *done = true;
    for (size_t i = 0; i < sweep->limits.workers; i++) {
        if (!job)
            work(sweep, i, 0);
        TRY(sweep->sweepers[i].status);
        *done &= sweep->sweepers[i].phase == FINISHED;
    }
    return PBNN_OK;
}
