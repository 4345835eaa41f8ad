#include "pbnn/orbits/peel.h"

#include "base/memory.h"

/* The end of the part of [from, to) that `effort` pays for. */
static uint32_t afford(uint32_t from, uint32_t to, uint64_t *effort)
{
    uint32_t count = (uint32_t)MIN(to - from, *effort);
    *effort -= count;
    return from + count;
}

static void count_predecessors(struct forest *forest, uint32_t end)
{
    const uint32_t *next = forest->next;
    uint32_t *pending = forest->pending;
    for (uint32_t node = forest->counted; node < end; node++)
        pending[next[node]]++;
    forest->counted = end;
}

/* The queue is always written and seldom advanced, since a branch here cannot be predicted. */
static void queue_leaves(struct forest *forest, uint32_t end)
{
    const uint32_t *pending = forest->pending;
    uint32_t *queue = forest->queue, tail = forest->tail;
    for (uint32_t node = forest->scanned; node < end; node++) {
        queue[tail] = node;
        tail += pending[node] == 0;
    }
    forest->scanned = end;
    forest->tail = tail;
}

/* The queue is in order of height, so a node's last predecessor is its highest. */
static void peel_queued(struct forest *forest, uint32_t end)
{
    const uint32_t *next = forest->next;
    uint64_t *weight = forest->weight;
    uint32_t *height = forest->height, *pending = forest->pending;
    uint32_t *queue = forest->queue, tail = forest->tail;
    for (uint32_t head = forest->head; head < end; head++) {
        uint32_t node = queue[head], successor = next[node];
        if (weight)
            weight[successor] += weight[node];
        if (height)
            height[successor] = height[node] + 1;
        queue[tail] = successor;
        tail += --pending[successor] == 0;
    }
    forest->head = end;
    forest->tail = tail;
}

bool pbnni_peel(struct forest *forest, uint64_t effort)
{
    count_predecessors(forest, afford(forest->counted, forest->count, &effort));
    queue_leaves(forest, afford(forest->scanned, forest->count, &effort));
    while (effort && forest->head < forest->tail)
        peel_queued(forest, afford(forest->head, forest->tail, &effort));
    return forest->scanned == forest->count && forest->head == forest->tail;
}

bool pbnni_next_cycle(struct forest *forest, struct cycle *cycle)
{
    /* `tail` counts the nodes that are peeled or taken. */
    if (forest->tail == forest->count)
        return false;
    uint32_t node = forest->searched;
    while (forest->pending[node] == 0)
        node++;
    struct cycle found = {.node = node};
    for (; forest->pending[node]; node = forest->next[node]) {
        forest->pending[node] = 0;
        found.length++;
        found.weight += forest->weight[node];
        if (forest->height)
            found.height = MAX(found.height, forest->height[node]);
    }
    forest->searched = found.node + 1;
    forest->head = forest->tail += found.length;
    *cycle = found;
    return true;
}
