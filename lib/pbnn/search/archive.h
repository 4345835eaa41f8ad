/* The distinct GBPOs that a search has proved: the paper's external population. */
#ifndef SEARCH_ARCHIVE_H
#define SEARCH_ARCHIVE_H

#include "pbnn/search/histogram.h"
#include "pbnn/search/wiring.h"

#include <pbnn/base.h>

struct gbpo {
    uint64_t evaluation; /* the number, from 0, of the first candidate that gave it */
    uint64_t generation, period, transient;
    struct wiring wiring; /* in an archive, cut off after the cells that are used */
};

struct archive {
    size_t stride, count, capacity;
    char *entries;
    uint32_t *slots; /* a hash table of positions plus 1 */
    size_t slot_count;
    struct histogram periods;
};

void pbnni_archive_init(struct archive *archive, size_t most_cells);
void pbnni_archive_free(struct archive *archive);

struct gbpo pbnni_archive_get(const struct archive *archive, size_t position);

/* The position of a wiring, or the archive's count if it is not there. */
size_t pbnni_archive_find(const struct archive *archive, const struct wiring *wiring);

/* Of two with the same wiring, the earlier is kept. */
pbnn_status pbnni_archive_add(struct archive *archive, const struct gbpo *gbpo, pbnn_error *err);

/* Puts the GBPOs in order of discovery, and keeps the first `most`. */
void pbnni_archive_tidy(struct archive *archive, uint64_t most);

/* A place in a ranking. Less is better, field by field. */
struct rank {
    uint64_t cost, evaluation;
    size_t position;
};

/* The best `count`, by period or by transient, in an array to free(). NULL if memory is short. */
struct rank *pbnni_archive_best(const struct archive *archive, size_t count, bool by_transient);

#endif
