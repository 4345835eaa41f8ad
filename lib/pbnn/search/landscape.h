/*
 * Exact basins of small networks, for one permutation after another.
 *
 * The hidden layer's image, and how many states each of its members stands for, are the same for
 * every permutation, and are built once. A few bit-sliced steps merge the image into far fewer
 * states without changing any basin, and the graph of those goes to the classifier's peel. Under an
 * odd rule, a state stands for a pair y, -y.
 */
#ifndef SEARCH_LANDSCAPE_H
#define SEARCH_LANDSCAPE_H

#include "pbnn/search/screen.h"

enum { MOST_LANDSCAPE_BITS = 21, MOST_UNMERGED_BITS = 18 };

struct landscape {
    const struct family *family;
    const struct screen_kernels *kernels;
    size_t cells, bits; /* states of `bits` bits stand for all */
    unsigned merging_steps;
    uint32_t *hidden; /* for each state: twice its hidden state, plus 1 if that is negated */
    /* The image */
    uint32_t count;
    size_t blocks;
    struct row *rows;
    struct row *inner; /* a row for each block, which marks its states but for the endpoints */
    uint32_t *weights;
};

/* What one thread needs to evaluate. It starts as {0}. */
struct workspace {
    uint32_t capacity;
    uint32_t *table; /* by state, and all 0 between evaluations */
    uint32_t *states, *next, *pending, *queue, *height;
    uint64_t *weight;
};

/* The orbit with the largest basin. */
struct main_orbit {
    uint64_t basin, period;
    uint64_t transient; /* the longest into it, where that is asked for */
};

/* Whether the set-up, and one evaluation, each fit a slice. */
static inline bool pbnni_landscape_is_quick(const struct family *family, size_t cells)
{
    return cells - family->odd <=
           (pbnni_family_is_cn(family) ? MOST_LANDSCAPE_BITS : MOST_UNMERGED_BITS);
}

/* After a failure too, it is freed with pbnni_landscape_free(). */
pbnn_status pbnni_landscape_init(struct landscape *landscape, const struct family *family,
                                 size_t cells, unsigned rule, enum simd simd, pbnn_error *err);
void pbnni_landscape_free(struct landscape *landscape);

/* A workspace can serve several landscapes of one size. */
bool pbnni_workspace_reserve(struct workspace *workspace, const struct landscape *landscape);
void pbnni_workspace_free(struct workspace *workspace);

struct main_orbit pbnni_landscape_evaluate(const struct landscape *landscape,
                                           const struct wiring *wiring, bool transient,
                                           struct workspace *workspace);

#endif
