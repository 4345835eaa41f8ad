#include "support/plain.h"

#include <stdlib.h>

#define ON_PATH UINT32_MAX

static void *must(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

uint64_t plain_step(unsigned cells, const uint8_t *rules, const uint32_t *perm, uint64_t state)
{
    uint64_t next = 0;
    for (unsigned i = 0; i < cells; i++) {
        unsigned j = perm[i] - 1;
        unsigned left = state >> (j ? j - 1 : cells - 1) & 1, centre = state >> j & 1;
        unsigned right = state >> (j + 1 < cells ? j + 1 : 0) & 1;
        next |= (uint64_t)(rules[j] >> (4 * left + 2 * centre + right) & 1) << i;
    }
    return next;
}

/* All hidden cells at once, which the compiler vectorises, and then the wiring by table. */
uint32_t *plain_successors(unsigned cells, const uint8_t *rules, const uint32_t *perm)
{
    enum { RUN = 1024, HALF = 16 };
    uint32_t count = UINT32_C(1) << cells, sets[8] = {0}, place[2 * HALF] = {0};
    for (unsigned i = 0; i < cells; i++) {
        place[perm[i] - 1] = UINT32_C(1) << i;
        for (unsigned k = 0; k < 8; k++)
            sets[k] |= (uint32_t)(rules[i] >> k & 1) << i;
    }
    unsigned half = (cells + 1) / 2;
    uint32_t *low = must(calloc(2U << half, sizeof *low)), *high = low + (1U << half);
    for (uint32_t y = 1; y < 1U << half; y++) {
        low[y] = low[y & (y - 1)] | place[__builtin_ctz(y)];
        high[y] = high[y & (y - 1)] | place[half + (unsigned)__builtin_ctz(y)];
    }
    uint32_t *next = must(malloc(count * sizeof *next));
    for (uint32_t first = 0; first < count; first += RUN) {
        uint32_t end = count - first < RUN ? count : first + RUN;
        for (uint32_t x = first; x < end; x++) {
            uint32_t left = x << 1 | (x << 1) >> cells, right = x >> 1 | (x << cells) >> 1, y = 0;
            for (unsigned k = 0; k < 8; k++)
                y |= sets[k] & (k & 4 ? left : ~left) & (k & 2 ? x : ~x) & (k & 1 ? right : ~right);
            next[x] = y;
        }
        for (uint32_t x = first; x < end; x++)
            next[x] = low[next[x] & ((1U << half) - 1)] | high[next[x] >> half];
    }
    free(low);
    return next;
}

struct labelling {
    const uint32_t *next;
    uint32_t *label;     /* the orbit's position plus one, or 0 */
    uint32_t *transient; /* may be NULL */
    struct plain_orbit *orbits;
    size_t count, capacity;
};

static void add_orbit(struct labelling *l, uint32_t x)
{
    if (l->count == l->capacity) {
        l->capacity *= 2;
        l->orbits = must(realloc(l->orbits, l->capacity * sizeof *l->orbits));
    }
    struct plain_orbit orbit = {.state = x};
    for (; l->label[x] == ON_PATH; x = l->next[x]) {
        l->label[x] = (uint32_t)l->count + 1;
        orbit.basin = ++orbit.period;
        orbit.state = x < orbit.state ? x : orbit.state;
    }
    l->orbits[l->count++] = orbit;
}

static void label_path(struct labelling *l, uint32_t start)
{
    uint32_t x = start, length = 0;
    for (; l->label[x] == 0; x = l->next[x], length++)
        l->label[x] = ON_PATH;
    if (l->label[x] == ON_PATH) {
        add_orbit(l, x);
        length -= (uint32_t)l->orbits[l->count - 1].period;
    }
    uint32_t label = l->label[x], transient = l->transient ? l->transient[x] + length : 0;
    struct plain_orbit *orbit = &l->orbits[label - 1];
    orbit->basin += length;
    orbit->transient = transient > orbit->transient ? transient : orbit->transient;
    for (x = start; length > 0; x = l->next[x], length--) {
        l->label[x] = label;
        if (l->transient)
            l->transient[x] = transient--;
    }
}

static void label_all(struct labelling *l, uint32_t count)
{
    l->label = must(calloc(count, sizeof *l->label));
    l->capacity = 16;
    l->orbits = must(calloc(l->capacity, sizeof *l->orbits));
    for (uint32_t x = 0; x < count; x++)
        if (l->label[x] == 0)
            label_path(l, x);
}

static int compare_orbits(const void *first, const void *second)
{
    const struct plain_orbit *a = first, *b = second;
    if (a->basin != b->basin)
        return a->basin > b->basin ? -1 : 1;
    if (a->period != b->period)
        return a->period > b->period ? -1 : 1;
    return a->state < b->state ? -1 : 1;
}

struct plain_result plain_classify(unsigned cells, const uint32_t *next)
{
    uint32_t count = UINT32_C(1) << cells;
    struct labelling l = {.next = next, .transient = must(calloc(count, sizeof(uint32_t)))};
    label_all(&l, count);
    struct plain_result result = {.orbits = l.orbits, .orbit_count = l.count};
    uint32_t inner = l.label[1];
    result.gbpo = l.orbits[inner - 1].basin == count - 2 && l.label[0] != inner &&
                  l.label[count - 1] != inner;
    for (size_t i = 0; i < l.count; i++)
        if (l.orbits[i].transient > result.max_transient)
            result.max_transient = l.orbits[i].transient;
    qsort(l.orbits, l.count, sizeof *l.orbits, compare_orbits);
    free(l.label);
    free(l.transient);
    return result;
}

struct plain_result plain_analyze(unsigned cells, const uint8_t *rules, const uint32_t *perm)
{
    uint32_t *next = plain_successors(cells, rules, perm);
    struct plain_result result = plain_classify(cells, next);
    free(next);
    return result;
}

uint64_t plain_largest_basin(unsigned cells, const uint8_t *rules, const uint32_t *perm)
{
    uint32_t *next = plain_successors(cells, rules, perm);
    struct labelling l = {.next = next};
    label_all(&l, UINT32_C(1) << cells);
    uint64_t largest = 0;
    for (size_t i = 0; i < l.count; i++)
        largest = l.orbits[i].basin > largest ? l.orbits[i].basin : largest;
    free(l.orbits);
    free(l.label);
    free(next);
    return largest;
}
