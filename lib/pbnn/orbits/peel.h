/*
 * The heart of the classifier. In a graph where each node has one successor, peeling leaves, and
 * handing each one's weight on, leaves just the cycles, which then hold their basins.
 */
#ifndef ORBITS_PEEL_H
#define ORBITS_PEEL_H

#include <stdbool.h>
#include <stdint.h>

/* The caller owns the arrays, each of `count` entries. */
struct forest {
    uint32_t count;
    const uint32_t *next;
    uint64_t *weight; /* the states that each node stands for; may be NULL if no cycle is taken */
    uint32_t *height; /* 0 at first, then the longest path into the node; may be NULL */
    uint32_t
        *pending;    /* 0 at first, then unpeeled predecessors; 0 again once all cycles are taken */
    uint32_t *queue; /* needs one entry more */
    /* Progress, 0 at first. */
    uint32_t counted, scanned, head, tail, searched;
};

struct cycle {
    uint32_t node, length; /* `node` is the cycle's first by index */
    uint32_t height;       /* the longest path into the cycle, if heights are kept */
    uint64_t weight;
};

/* Visits up to about `effort` nodes. True once only the cycles are left. */
bool pbnni_peel(struct forest *forest, uint64_t effort);

/* After peeling, takes the next cycle. False if there are no more. */
bool pbnni_next_cycle(struct forest *forest, struct cycle *cycle);

#endif
