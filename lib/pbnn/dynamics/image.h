/*
 * The image of a PBNN's hidden layer, with each state's number of preimages, enumerated directly.
 *
 * Hidden cell j, at value y, is a 4x4 matrix from (x[j-1], x[j]) to (x[j], x[j+1]). The trace of
 * the product round the ring counts the preimages. The low cells' patterns are listed once, grouped
 * by their product, and each pattern of the high cells is then paired with whole groups.
 */
#ifndef DYNAMICS_IMAGE_H
#define DYNAMICS_IMAGE_H

#include "base/simd.h"
#include <stdbool.h>

enum { IMAGE_MOST_CELLS = 48, PAIRS = 4 };

/* Entry PAIRS * from + to counts paths. Up to 32 cells, they fit. */
struct paths {
    uint32_t count[PAIRS * PAIRS];
};

struct image_group {
    struct paths paths;
    uint32_t first, size; /* in `patterns` */
    uint32_t support;     /* a bit for each entry of `paths` that is not 0 */
};

struct image {
    enum simd simd; /* the baseline, until the caller sets it */
    size_t cells, low_cells;
    uint8_t rules[IMAGE_MOST_CELLS];
    uint64_t place[IMAGE_MOST_CELLS]; /* the bit of a state that each hidden cell sets */
    uint64_t high_count;              /* patterns of the high cells */
    double size;                      /* an estimate of the states that are listed */
    uint64_t *patterns;
    struct image_group *groups;
    size_t group_count;
};

/* Enumerates the high patterns from `high` to `end`. Starts as {.high = first, .end = end}. */
struct image_cursor {
    uint64_t high, end;
    size_t group, offset;
    /* The current high pattern: its bits, and its product, transposed. Unset while `support` is 0.
     */
    uint64_t bits;
    struct paths paths;
    uint32_t support;
};

/*
 * `rules` has one rule for each hidden cell. With a `perm`, which counts from 1, the states are
 * those of the network's image, and with NULL those of the hidden layer's. With `half`, for odd
 * rules, only those with hidden cell N at 0 are listed: one of each pair x, -x.
 */
pbnn_status pbnni_image_init(struct image *image, size_t cells, const uint32_t *rules,
                             const uint32_t *perm, bool half, pbnn_error *err);
void pbnni_image_free(struct image *image);

/* Writes the next states and their weights. Fewer than `capacity` means that the range is done. */
size_t pbnni_image_fill(const struct image *image, struct image_cursor *cursor, uint64_t *states,
                        uint64_t *weights, size_t capacity);

/* Whether a rule gives -y for -x, as the eight CN rules do. */
bool pbnni_rule_is_odd(uint32_t rule);

#endif
