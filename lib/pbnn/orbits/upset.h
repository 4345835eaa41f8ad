/* Numbers the ways to flip some of an orbit's bits, in an order that is fair wherever it stops. */
#ifndef ORBITS_UPSET_H
#define ORBITS_UPSET_H

#include "pbnn/dynamics/net.h"

#define MOST_UPSET_BITS 64

struct upsets {
    uint64_t seed, period;
    size_t bits, cell_count;
    uint32_t *cells; /* the free ones, from 0 */
    /* If there are few enough to list: their number, and C(n, k) at [n * (bits + 1) + k]. */
    uint64_t count; /* or else UINT64_MAX */
    uint64_t *binomials;
};

/* `bits` is at most the number of free cells. A zeroed struct may be freed too. */
pbnn_status pbnni_upsets_init(struct upsets *upsets, const pbnn_net *net, size_t bits,
                              uint64_t period, uint64_t seed, pbnn_error *err);
void pbnni_upsets_free(struct upsets *upsets);

/* Sets the bits that an upset flips, in zeroed words, and returns its phase of the orbit. */
uint64_t pbnni_upset(const struct upsets *upsets, uint64_t number, uint64_t *flips);

#endif
