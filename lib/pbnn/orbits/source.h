/*
 * The successors of all states, in numbered units, each with the number of states that it stands
 * for. They come from the stepper's enumerable image if it has one, or else from a counter.
 */
#ifndef ORBITS_SOURCE_H
#define ORBITS_SOURCE_H

#include "pbnn/dynamics/image.h"
#include "pbnn/dynamics/stepper.h"
#include "pbnn/orbits/state_table.h"

struct source {
    const struct stepper *stepper;
    uint64_t fold; /* as in pbnni_fold(); if it is not 0, only one of x and -x is listed */
    uint64_t unit_count, unit_size; /* powers of two; the size is in blocks or high patterns */
    double size;                    /* about how many states are listed */
    table_adder *add;
    struct image image;
    /* The counter leaves out the cells that nothing reads, so each state has the same weight. */
    uint8_t counted[IMAGE_MOST_CELLS];
    size_t counted_cells;
    uint64_t weight; /* 0 for an image */
};

pbnn_status pbnni_source_init(struct source *source, const struct stepper *stepper,
                              pbnn_error *err);
void pbnni_source_free(struct source *source);

/* Units are scattered over the states, so that any run of them is a fair sample of the work. */
struct image_cursor pbnni_source_unit(const struct source *source, uint64_t unit);

/*
 * Puts the unit's next states in the planes of `block`, and returns their number: 0 at the end.
 * `weights` is written only if the source has no common weight.
 */
size_t pbnni_source_fill(const struct source *source, struct image_cursor *cursor,
                         struct block *block, uint64_t *weights);

#endif
