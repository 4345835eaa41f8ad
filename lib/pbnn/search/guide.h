/*
 * A random walk over permutations that favours those with long orbits.
 *
 * Nearby hidden cells are correlated. Wiring two of them into one neighbourhood again makes states
 * merge faster, and orbits shorter, or does the reverse, depending on both distances. A score adds
 * up a weight for each such pair, and the walk is Metropolis's on that score. The weights
 * are fitted to the CNs.
 */
#ifndef SEARCH_GUIDE_H
#define SEARCH_GUIDE_H

#include "pbnn/search/family.h"

enum { GUIDE_GAPS = 6 };

struct guide {
    /* By the gap between two cells, and the difference of their sources plus N. Gap 0 is between a
     * cell and its own source. */
    int8_t weights[GUIDE_GAPS][2 * MOST_WIRED_CELLS];
    uint64_t last_swap; /* as two bits; the walk does not undo it */
};

/* Whether random wirings of this size seldom have such a period. */
bool pbnni_guide_period_is_long(size_t cells, uint64_t period);

void pbnni_guide_init(struct guide *guide, const struct wiring *wiring);

/* Exchanges two entries. */
void pbnni_guide_step(struct guide *guide, struct wiring *wiring, struct rng *rng);

#endif
