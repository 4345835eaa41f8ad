#include "pbnn/orbits/state_table.h"

#include "base/fail.h"
#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum {
    LEAST_BITS = 6,
    MOST_CLEARED_BITS = 21,
    SLOTS_PER_MOVE = 1 << 17,
    MOST_SPARSE_STATES = 1 << 16
};

void pbnni_table_free(struct state_table *table)
{
    free(table->slots);
    free(table->old);
    *table = (struct state_table){.salt = table->salt};
}

/* A state away from its home slot costs a mispredicted branch, so small tables are kept sparse. */
static uint64_t slots_for(size_t states)
{
    return 2 * ((uint64_t)states + MIN(states, MOST_SPARSE_STATES));
}

static pbnn_status start_growing(struct state_table *table, size_t needed, pbnn_error *err)
{
    unsigned bits = LEAST_BITS;
    while (UINT64_C(1) << bits < slots_for(needed))
        bits++;
    /* A fresh page that is read before it is written faults twice, and interrupts every thread. */
    struct slot *slots = (bits <= MOST_CLEARED_BITS ? pbnni_aligned : pbnni_array)(
        UINT64_C(1) << bits, sizeof *slots);
    if (!slots)
        return pbnni_no_memory(err);
    table->old = table->slots;
    table->old_size = table->size;
    table->moved = 0;
    table->slots = slots;
    table->size = (size_t)1 << bits;
    table->shift = 64 - bits;
    table->multiplier = table->salt ? pbnni_mix(table->salt) | 1 : GOLDEN_RATIO_64;
    return PBNN_OK;
}

static void move_some(struct state_table *table)
{
    size_t end = MIN(table->old_size, table->moved + SLOTS_PER_MOVE);
    for (const struct slot *slot = table->old + table->moved; slot < table->old + end; slot++)
        if (slot->value)
            *pbnni_table_find(table, slot->state) = *slot;
    table->moved = end;
    if (end == table->old_size) {
        free(table->old);
        table->old = NULL;
    }
}

static bool has_room(const struct state_table *table, size_t extra)
{
    return table->slots && !table->old && slots_for(table->count + extra) <= table->size;
}

pbnn_status pbnni_table_prepare(struct state_table *table, size_t extra, bool *ready,
                                pbnn_error *err)
{
    if (!table->old && !has_room(table, extra))
        TRY(start_growing(table, table->count + extra, err));
    if (table->old)
        move_some(table);
    *ready = has_room(table, extra);
    return PBNN_OK;
}

pbnn_status pbnni_table_reserve(struct state_table *table, size_t extra, pbnn_error *err)
{
    for (bool ready = has_room(table, extra); !ready;)
        TRY(pbnni_table_prepare(table, extra, &ready, err));
    return PBNN_OK;
}

void pbnni_table_clear(struct state_table *table)
{
    memset(table->slots, 0, table->size * sizeof *table->slots);
    table->count = 0;
}
