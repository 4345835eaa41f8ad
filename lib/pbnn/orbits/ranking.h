/* Counts a stream of finished orbits, and keeps the first `top` in order. */
#ifndef ORBITS_RANKING_H
#define ORBITS_RANKING_H

#include "pbnn/orbits/tally.h"

/* Starts as {.top = top, .most = most}. */
struct ranking {
    uint64_t top;  /* 0 keeps all */
    uint64_t most; /* orbits that fit in memory */
    uint64_t orbit_count, state_count, max_transient;
    struct orbit *orbits;
    size_t count, capacity;
    bool has_cutoff; /* orbits[top - 1] is the worst that can still be kept */
    /* A merge sort under way, into `spare`, of runs of `width`. */
    struct orbit *spare;
    size_t width, written, left, right;
};

void pbnni_ranking_free(struct ranking *ranking);

/* Only after pbnni_ranking_tidy() has set `*done`, and not too many times between its calls. */
pbnn_status pbnni_ranking_add(struct ranking *ranking, const struct orbit *orbit, pbnn_error *err);

/* Sorts and trims for a bounded time: if the list has grown long, or it is the `last` time. */
pbnn_status pbnni_ranking_tidy(struct ranking *ranking, bool last, bool *done, pbnn_error *err);

#endif
