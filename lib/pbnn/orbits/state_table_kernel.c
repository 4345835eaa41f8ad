/* The inner loop of a sweep. Nearly every state is in the table already, and in its home slot. */
#include "base/memory.h"
#include "base/vector.h"
#include "pbnn/orbits/state_table.h"

enum { BATCH = 256, CACHED_SLOTS = 1 << 18 };

static void add_batch(struct state_table *table, size_t count, const uint64_t *states,
                      const uint64_t *weights, uint64_t fold)
{
    const struct state_table view = *table;
    uint64_t folded[BATCH];
    struct slot *homes[BATCH];
    uint16_t strays[BATCH];
    for (size_t i = 0; i < count; i++) {
        folded[i] = pbnni_fold(states[i], fold);
        homes[i] = pbnni_table_home(&view, folded[i]);
    }
    for (size_t i = 0; view.size > CACHED_SLOTS && i < count; i++)
        __builtin_prefetch(homes[i], 1);
    size_t stray_count = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        struct slot *slot = homes[i];
        if (__builtin_expect(slot->state == folded[i] && slot->value, 1))
            slot->value += weights[i];
        else
            strays[stray_count++] = (uint16_t)i;
    }
    for (size_t k = 0; k < stray_count; k++)
        *pbnni_table_claim(table, folded[strays[k]]) += weights[strays[k]];
}

void KERNEL(pbnni_table_add)(struct state_table *table, size_t count, const uint64_t *states,
                             const uint64_t *weights, uint64_t fold)
{
    for (size_t first = 0; first < count; first += BATCH)
        add_batch(table, MIN(count - first, BATCH), states + first, weights + first, fold);
}
