/* A hash table from states to values that are not 0. It grows in bounded steps. */
#ifndef ORBITS_STATE_TABLE_H
#define ORBITS_STATE_TABLE_H

#include "base/simd.h"
#include <stdbool.h>

struct slot {
    uint64_t state, value; /* free while `value` is 0 */
};

/*
 * Starts as {.salt = n}. Tables that feed each other need different salts: states that arrive in
 * the order of their own hash pile up.
 */
struct state_table {
    uint64_t salt, multiplier;
    struct slot *slots;
    size_t size, count;
    unsigned shift;
    struct slot *old; /* while growing, the slots from `moved` on are still here */
    size_t old_size, moved;
};

enum { TABLE_BYTES_PER_STATE = 6 * sizeof(struct slot) }; /* at worst, while it grows */

void pbnni_table_free(struct state_table *table);

/* Works towards room for `extra` more states. The table may be used only once `*ready`. */
pbnn_status pbnni_table_prepare(struct state_table *table, size_t extra, bool *ready,
                                pbnn_error *err);

/* The same, at one go. */
pbnn_status pbnni_table_reserve(struct state_table *table, size_t extra, pbnn_error *err);

void pbnni_table_clear(struct state_table *table);

/* Folds states, as below, and adds weights to them. There must be room. */
typedef void table_adder(struct state_table *table, size_t count, const uint64_t *states,
                         const uint64_t *weights, uint64_t fold);

DECLARE_KERNELS(table_adder, pbnni_table_add);

/* `fold` is the bit of the last cell, or 0. Gives the one of x and -x that does not have it. */
static inline uint64_t pbnni_fold(uint64_t state, uint64_t fold)
{
    return state & fold ? state ^ (2 * fold - 1) : state;
}

static inline struct slot *pbnni_table_home(const struct state_table *table, uint64_t state)
{
    return &table->slots[state * table->multiplier >> table->shift];
}

/* The state's slot, or the free one where it belongs. */
static inline struct slot *pbnni_table_find(const struct state_table *table, uint64_t state)
{
    struct slot *slot = pbnni_table_home(table, state);
    while (slot->value && slot->state != state)
        slot = slot + 1 < table->slots + table->size ? slot + 1 : table->slots;
    return slot;
}

/* The state's value. If that is 0 the state is new, and the caller must set it. */
static inline uint64_t *pbnni_table_claim(struct state_table *table, uint64_t state)
{
    struct slot *slot = pbnni_table_find(table, state);
    table->count += slot->value == 0;
    slot->state = state;
    return &slot->value;
}

#endif
