/* The fast paths of a PBNN in a sweep. */
#ifndef DYNAMICS_RING_KERNEL_H
#define DYNAMICS_RING_KERNEL_H

#include "base/simd.h"
#include "pbnn/dynamics/image.h"

/* One update of a block. Hidden cell j goes to plane `places[j]`. */
typedef void ring_update(size_t cells, const uint8_t *places, const uint64_t *planes,
                         uint64_t *next);

#define EACH_CN_RULE(X) X(23) X(43) X(77) X(142) X(113) X(178) X(212) X(232)

enum { CN_COUNT = 8, PATTERN_PADDING = 8 };

struct ring_kernels {
    /* By connection number. These load each plane once, where a program loads it three times. */
    ring_update *update[CN_COUNT];
    /*
     * Pairs the cursor's high pattern with its next groups, until they end or `capacity` is
     * reached. It reads up to PATTERN_PADDING patterns past the last.
     */
    size_t (*pair_groups)(const struct image *image, struct image_cursor *cursor, uint64_t *states,
                          uint64_t *weights, size_t capacity);
};

DECLARE_KERNELS(const struct ring_kernels, pbnni_ring_kernels);

#endif
