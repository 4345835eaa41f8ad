/*
 * Exact basins of small networks, for one permutation after another.
 *
 * The hidden layer's image, and how many states each of its members stands for, are the same for
 * every permutation, and are built once. A permutation only says which member follows which, and
 * that graph goes to the classifier's peel. Under an odd rule, a node is a pair y, -y.
 */
#ifndef SEARCH_LANDSCAPE_H
#define SEARCH_LANDSCAPE_H

#include "pbnn/search/family.h"

/* Keeps the set-up, and one evaluation of a rule that does not contract, within a slice. */
enum { MOST_LANDSCAPE_BITS = 21 };

struct landscape {
    size_t cells, bits; /* states of `bits` bits stand for all */
    bool odd;
    uint32_t count;
    uint32_t *states;  /* of each node, ascending */
    uint64_t *weights; /* of each node */
    uint32_t *image;   /* for each state: twice its image's node, plus 1 if that is negated */
};

/* What one thread needs to evaluate. It starts as {0}. */
struct workspace {
    uint32_t capacity;
    uint32_t *next, *pending, *queue, *height;
    uint64_t *weight;
};

/* The orbit with the largest basin. */
struct main_orbit {
    uint64_t basin, period;
    uint64_t transient; /* the longest into it, where that is asked for */
};

static inline bool pbnni_landscape_fits(const struct family *family, size_t cells)
{
    return cells - family->odd <= MOST_LANDSCAPE_BITS;
}

/* After a failure too, it is freed with pbnni_landscape_free(). */
pbnn_status pbnni_landscape_init(struct landscape *landscape, const struct family *family,
                                 size_t cells, unsigned rule, pbnn_error *err);
void pbnni_landscape_free(struct landscape *landscape);

bool pbnni_workspace_reserve(struct workspace *workspace, uint32_t count);
void pbnni_workspace_free(struct workspace *workspace);

struct main_orbit pbnni_landscape_evaluate(const struct landscape *landscape,
                                           const struct wiring *wiring, bool transient,
                                           struct workspace *workspace);

#endif
