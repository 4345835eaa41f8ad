/* GBPOs counted by period. */
#ifndef SEARCH_HISTOGRAM_H
#define SEARCH_HISTOGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct bin {
    uint64_t period, count;
};

/* Starts as {0}; free() its bins. They are in ascending order of period. */
struct histogram {
    struct bin *bins;
    size_t size, capacity;
};

/* The position that the bin of `period` has, or would have. */
size_t pbnni_histogram_find(const struct histogram *histogram, uint64_t period);

/* False if memory is short. */
bool pbnni_histogram_add(struct histogram *histogram, uint64_t period, uint64_t count);

void pbnni_histogram_read(const struct histogram *histogram, uint64_t *periods, uint64_t *counts);

#endif
