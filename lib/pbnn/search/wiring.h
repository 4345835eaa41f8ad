/* A candidate network in a few plain bytes, and the periods that a search is after. */
#ifndef SEARCH_WIRING_H
#define SEARCH_WIRING_H

#include "base/random.h"

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

enum { MOST_WIRED_CELLS = 48 };

/* Cell i takes hidden cell source[i], both from 0. Only the first `cells` entries mean anything. */
struct wiring {
    uint8_t cells;
    uint8_t rule; /* that of the first cell, where they differ */
    uint8_t source[MOST_WIRED_CELLS];
};

/* The bytes of a wiring that mean something, for hashing, comparing and copying. */
static inline size_t pbnni_wiring_size(size_t cells)
{
    return offsetof(struct wiring, source) + cells;
}

bool pbnni_wiring_equal(const struct wiring *a, const struct wiring *b);

/* The permutation as the public interface has it, counting from 1. */
void pbnni_wiring_perm(const struct wiring *wiring, uint32_t *perm);

/* Sets the permutation to a uniformly random one. */
void pbnni_wiring_shuffle(struct wiring *wiring, struct rng *rng);

/* The paper's mutation: exchanges two different entries. */
void pbnni_wiring_mutate(struct wiring *wiring, struct rng *rng);

/* The ways to choose the first `length` entries, for up to 20 cells. */
uint64_t pbnni_arrangements(size_t cells, size_t length);

/* Sets the first `length` entries to arrangement `rank` in lexical order. Returns the rest, as
 * bits. */
uint64_t pbnni_wiring_unrank(struct wiring *wiring, size_t length, uint64_t rank);

void pbnni_wiring_canonicalise(struct wiring *wiring);

/* (source[cell] - cell) mod N: the first entry of the shift that starts at `cell`. */
static inline unsigned pbnni_wiring_reach(const struct wiring *wiring, unsigned cell)
{
    unsigned source = wiring->source[cell];
    return source >= cell ? source - cell : source + wiring->cells - cell;
}

/* Whether none of the shifts that start at the cells in the mask `starts` is a lesser identifier.
 */
static inline bool pbnni_wiring_is_least(const struct wiring *wiring, uint64_t starts)
{
    unsigned cells = wiring->cells;
    for (; starts; starts &= starts - 1) {
        unsigned start = (unsigned)__builtin_ctzll(starts);
        for (unsigned i = 0, cell = start; i < cells; i++, cell = cell + 1 < cells ? cell + 1 : 0) {
            unsigned source = wiring->source[cell];
            unsigned shifted = source >= start ? source - start : source + cells - start;
            if (shifted < wiring->source[i])
                return false;
            if (shifted > wiring->source[i])
                break;
        }
    }
    return true;
}

/* The permutation as a list that counts from 1, or NULL if memory is short. */
json_t *pbnni_wiring_to_json(const struct wiring *wiring);

/* Sets the cells and the permutation. False unless `list` is a permutation. */
bool pbnni_wiring_from_json(const json_t *list, struct wiring *wiring);

struct period_filter {
    uint64_t least, most, multiple;
};

#define ANY_PERIOD ((struct period_filter){1, UINT64_MAX, 1})

static inline bool pbnni_period_passes(const struct period_filter *filter, uint64_t period)
{
    return period >= filter->least && period <= filter->most &&
           (filter->multiple == 1 || period % filter->multiple == 0);
}

#endif
