#include "pbnn/orbits/flock.h"

#include "base/memory.h"

#include <string.h>

enum { OPERATIONS_PER_ADVANCE = 1 << 14 };

bool pbnni_flock_init(struct flock *flock, const struct stepper *stepper, uint64_t max_steps)
{
    flock->stepper = stepper;
    flock->max_steps = max_steps;
    flock->phase = TRACED;
    flock->start = pbnni_planes_new(stepper);
    flock->least = pbnni_planes_new(stepper);
    flock->lead = pbnni_planes_new(stepper);
    return pbnni_block_init(&flock->block, stepper) && flock->start && flock->least && flock->lead;
}

void pbnni_flock_free(struct flock *flock)
{
    pbnni_block_free(&flock->block);
    free(flock->start);
    free(flock->least);
    free(flock->lead);
}

static void copy(const struct flock *flock, uint64_t *to, const uint64_t *from)
{
    memcpy(to, from, flock->stepper->cells * PLANE_WORDS * sizeof *to);
}

static void add_to_mask(uint64_t *mask, size_t state, bool included)
{
    mask[state % PLANE_WORDS] |= (uint64_t)included << state / PLANE_WORDS;
}

static void enter(struct flock *flock, enum trace_phase phase)
{
    flock->phase = phase;
    flock->done = 0;
}

void pbnni_flock_start(struct flock *flock, size_t count)
{
    flock->count = count;
    flock->saved_at = flock->longest_period = 0;
    memset(flock->open, 0, sizeof flock->open);
    memset(flock->periods, 0, sizeof flock->periods);
    for (size_t i = 0; i < count; i++)
        add_to_mask(flock->open, i, true);
    copy(flock, flock->block.planes, flock->start);
    copy(flock, flock->least, flock->start);
    enter(flock, FIND_PERIOD);
}

/* Closes the open states that are equal in `a` and `b`, noting `value`. True if none is left. */
static bool close_equal(struct flock *flock, const uint64_t *a, const uint64_t *b, uint64_t *values,
                        uint64_t value)
{
    uint64_t equal[PLANE_WORDS], left = 0;
    if (!flock->stepper->kernels->find_equal(a, b, flock->stepper->cells, flock->open, equal))
        return false;
    for (size_t word = 0; word < PLANE_WORDS; word++) {
        for (uint64_t bits = equal[word]; bits; bits &= bits - 1)
            values[(size_t)__builtin_ctzll(bits) * PLANE_WORDS + word] = value;
        left |= flock->open[word] ^= equal[word];
    }
    return left == 0;
}

static void find_period(struct flock *flock)
{
    pbnni_block_step(flock->stepper, &flock->block, 1);
    flock->done++;
    bool closed = close_equal(flock, flock->block.planes, flock->least, flock->periods,
                              flock->done - flock->saved_at);
    bool ends = closed || flock->done >= BRENT_FACTOR * flock->max_steps;
    if (ends || flock->done == 2 * flock->saved_at + 1) {
        copy(flock, flock->least, flock->block.planes);
        flock->saved_at = flock->done;
    }
    if (!ends)
        return;
    for (size_t i = 0; i < flock->count; i++)
        flock->longest_period = MAX(flock->longest_period, flock->periods[i]);
    enter(flock, flock->longest_period ? FIND_LEAST : TRACED);
}

static void find_least(struct flock *flock)
{
    pbnni_block_step(flock->stepper, &flock->block, 1);
    flock->stepper->kernels->keep_least(flock->least, flock->block.planes, flock->stepper->cells);
    if (++flock->done < flock->longest_period)
        return;
    copy(flock, flock->block.planes, flock->start);
    memset(flock->open, 0, sizeof flock->open);
    flock->next_period = 1;
    enter(flock, TAKE_LEAD);
}

/* Leaves each state in `lead` as it is after its own period. */
static void take_lead(struct flock *flock)
{
    pbnni_block_step(flock->stepper, &flock->block, 1);
    if (++flock->done < flock->next_period)
        return;
    uint64_t due[PLANE_WORDS] = {0};
    flock->next_period = UINT64_MAX;
    for (size_t i = 0; i < flock->count; i++) {
        add_to_mask(due, i, flock->periods[i] == flock->done);
        if (flock->periods[i] > flock->done)
            flock->next_period = MIN(flock->next_period, flock->periods[i]);
    }
    flock->stepper->kernels->select(flock->lead, flock->block.planes, flock->stepper->cells, due);
    for (size_t word = 0; word < PLANE_WORDS; word++)
        flock->open[word] |= due[word];
    if (flock->done == flock->longest_period)
        enter(flock, FIND_ENTRY);
}

static void step_planes(struct flock *flock, uint64_t **planes)
{
    struct block block = {*planes, flock->block.spare, flock->block.scratch};
    pbnni_block_step(flock->stepper, &block, 1);
    *planes = block.planes;
    flock->block.spare = block.spare;
}

static void find_entry(struct flock *flock)
{
    if (!close_equal(flock, flock->start, flock->lead, flock->transients, flock->done++)) {
        step_planes(flock, &flock->start);
        step_planes(flock, &flock->lead);
        return;
    }
    for (size_t i = 0; i < flock->count; i++)
        if (flock->transients[i] + flock->periods[i] > flock->max_steps)
            flock->periods[i] = 0;
    enter(flock, TRACED);
}

void pbnni_flock_advance(struct flock *flock)
{
    size_t effort = OPERATIONS_PER_ADVANCE / pbnni_stepper_operations(flock->stepper) + 1;
    for (; effort > 0 && flock->phase != TRACED; effort--) {
        if (flock->phase == FIND_PERIOD)
            find_period(flock);
        else if (flock->phase == FIND_LEAST)
            find_least(flock);
        else if (flock->phase == TAKE_LEAD)
            take_lead(flock);
        else
            find_entry(flock);
    }
}
