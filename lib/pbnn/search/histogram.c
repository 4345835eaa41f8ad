#include "pbnn/search/histogram.h"

#include "base/memory.h"

#include <string.h>

size_t pbnni_histogram_find(const struct histogram *histogram, uint64_t period)
{
    size_t low = 0, high = histogram->size;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (histogram->bins[middle].period < period)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool pbnni_histogram_add(struct histogram *histogram, uint64_t period, uint64_t count)
{
    size_t at = pbnni_histogram_find(histogram, period);
    if (at == histogram->size || histogram->bins[at].period != period) {
        if (!RESERVE(histogram->bins, histogram->capacity, histogram->size + 1))
            return false;
        struct bin *bin = &histogram->bins[at];
        memmove(bin + 1, bin, (histogram->size++ - at) * sizeof *bin);
        *bin = (struct bin){period, 0};
    }
    histogram->bins[at].count += count;
    return true;
}

void pbnni_histogram_read(const struct histogram *histogram, uint64_t *periods, uint64_t *counts)
{
    for (size_t i = 0; i < histogram->size; i++) {
        periods[i] = histogram->bins[i].period;
        counts[i] = histogram->bins[i].count;
    }
}
