/*
 * Makes a complete table smaller by functional decomposition (Ashenhurst 1957, Curtis 1962).
 *
 * Patterns of a few inputs are of one class if the outputs never tell them apart. If the number of
 * the class has fewer bits than there are such inputs, it can stand in for them.
 */
#ifndef DESIGN_REDUCE_H
#define DESIGN_REDUCE_H

#include "psoann/train/design/subject.h"

enum { MOST_BUNDLE = 5, NO_CLASS = UINT8_MAX };

struct bundle {
    uint32_t inputs; /* a bit for each; none if no bundle was found */
    uint32_t size, class_count, code_bits;
    uint8_t classes[1 << MOST_BUNDLE]; /* of each pattern; NO_CLASS if it has only don't-cares */
};

/*
 * The bundle of up to `most` inputs that shrinks the most, and of those the one that is ready
 * first: input i is ready at `levels[i]`. It takes word operations from `*allowance`, and settles
 * for the best so far once that is below 0.
 */
struct bundle psoanni_bundle_find(const psoann_table *table, const uint32_t *levels, uint32_t most,
                                  int64_t *allowance);

/* The table from the bundle's inputs to its code, which has a bit or more. NULL if memory is short.
 */
psoann_table *psoanni_bundle_encoder(const struct bundle *bundle);

/* The table from the other inputs, and then the code, to the outputs. NULL if memory is short. */
psoann_table *psoanni_bundle_remainder(const struct bundle *bundle, const psoann_table *table);

#endif
