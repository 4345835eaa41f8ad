#include "pbnn/orbits/core.h"

#include "base/memory.h"

#define NEGATES (UINT64_C(1) << 63)

enum { EFFORT = 1 << 16, LEAST_ROUND_EFFORT = 64 };

void pbnni_core_free(struct core *core)
{
    pbnni_table_free(core->table);
    free(core->states);
    free(core->next);
    free(core->forest.weight);
    free(core->forest.height);
    *core = (struct core){
        .source = core->source, .block = core->block, .table = core->table, .most = core->most};
}

static bool reserve_nodes(struct core *core, size_t needed)
{
    size_t for_next = core->capacity, for_weights = core->capacity;
    return RESERVE(core->next, for_next, needed) &&
           RESERVE(core->forest.weight, for_weights, needed) &&
           RESERVE(core->states, core->capacity, needed);
}

/* Returns the node's number plus one. */
static uint64_t add_node(struct core *core, uint64_t state, uint64_t weight)
{
    core->states[core->count] = state;
    core->forest.weight[core->count] = weight;
    return ++core->count;
}

static pbnn_status collect(struct core *core)
{
    struct state_table *table = core->table;
    if (!reserve_nodes(core, table->count))
        return PBNN_ENOMEM;
    for (size_t end = MIN(core->slot + EFFORT, table->size); core->slot < end; core->slot++) {
        struct slot *slot = &table->slots[core->slot];
        if (slot->value)
            slot->value = add_node(core, slot->state, slot->value);
    }
    if (core->slot == table->size)
        core->phase = CORE_LINK;
    return PBNN_OK;
}

static void link_round(struct core *core, size_t count)
{
    uint64_t successors[BLOCK_STATES], fold = core->source->fold;
    pbnni_stepper_map(core->source->stepper, core->block, count, core->states + core->linked, 1,
                      successors);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(pbnni_table_home(core->table, pbnni_fold(successors[i], fold)));
    for (size_t i = 0; i < count; i++, core->linked++) {
        uint64_t state = pbnni_fold(successors[i], fold);
        uint64_t *number = pbnni_table_claim(core->table, state);
        if (*number == 0)
            *number = add_node(core, state, 0);
        core->next[core->linked] = (uint32_t)(*number - 1);
        core->states[core->linked] |= successors[i] & fold ? NEGATES : 0;
    }
}

static pbnn_status plant_forest(struct core *core)
{
    struct forest *forest = &core->forest;
    pbnni_table_free(core->table);
    forest->height = pbnni_array(3 * (uint64_t)core->count + 1, sizeof(uint32_t));
    if (!forest->height)
        return PBNN_ENOMEM;
    forest->count = (uint32_t)core->count;
    forest->next = core->next;
    forest->pending = forest->height + core->count;
    forest->queue = forest->pending + core->count;
    core->phase = CORE_PEEL;
    return PBNN_OK;
}

static pbnn_status link_nodes(struct core *core)
{
    for (size_t effort = 0; effort < EFFORT;) {
        size_t count = MIN(core->count - core->linked, BLOCK_STATES);
        bool ready;
        if (count == 0)
            return plant_forest(core);
        if (core->count > core->most)
            return PBNN_ELIMIT;
        TRY(pbnni_table_prepare(core->table, count, &ready, NULL));
        if (!ready)
            break;
        if (!reserve_nodes(core, core->count + count))
            return PBNN_ENOMEM;
        link_round(core, count);
        effort += MAX(count, LEAST_ROUND_EFFORT);
    }
    return PBNN_OK;
}

pbnn_status pbnni_core_advance(struct core *core)
{
    if (core->phase == CORE_COLLECT)
        return collect(core);
    if (core->phase == CORE_LINK)
        return link_nodes(core);
    if (pbnni_peel(&core->forest, EFFORT))
        core->phase = CORE_PEELED;
    return PBNN_OK;
}

uint64_t pbnni_core_state(const struct core *core, uint32_t node)
{
    return core->states[node] & ~NEGATES;
}

size_t pbnni_core_orbits(const struct core *core, const struct cycle *cycle, uint64_t depth,
                         struct orbit orbits[2])
{
    uint64_t all = pbnni_low_mask(core->source->stepper->cells);
    uint64_t sign = 0, least = all, greatest = 0;
    uint32_t node = cycle->node;
    do {
        uint64_t state = pbnni_core_state(core, node) ^ sign;
        least = MIN(least, state);
        greatest = MAX(greatest, state);
        sign ^= core->states[node] & NEGATES ? all : 0;
        node = core->next[node];
    } while (node != cycle->node);
    uint64_t transient = cycle->height ? depth + cycle->height : 0;
    orbits[0] = orbits[1] = (struct orbit){least, cycle->length, cycle->weight, transient};
    orbits[1].state = greatest ^ all;
    if (!sign)
        return core->source->fold ? 2 : 1;
    /* One turn of the cycle leads from x to -x, so the orbit is two turns. */
    orbits[0].state = MIN(least, orbits[1].state);
    orbits[0].period *= 2;
    orbits[0].basin *= 2;
    return 1;
}
