/*
 * A census is numbered by prefix: unit u is every canonical identifier that starts with the u-th
 * arrangement of `prefix` entries, in lexical order.
 */
#ifndef SEARCH_CENSUS_H
#define SEARCH_CENSUS_H

#include "base/job_file.h"
#include "pbnn/search/histogram.h"
#include "pbnn/search/judge.h"

#include <pbnn/census.h>

enum { MOST_CENSUS_CELLS = 20 }; /* 21! does not fit 64 bits */

struct sighting {
    uint32_t period;
    uint8_t source[MOST_CENSUS_CELLS];
};

/* A unit that has been handed to a worker. Each has cache lines of its own. */
struct census_unit {
    _Alignas(CACHE_LINE) struct wiring prefix;
    uint64_t unused; /* the entries that are left, as bits */
    uint64_t classes;
    struct sighting *found; /* with room for every completion of the prefix */
    size_t found_count;
};

struct pbnn_census {
    struct family family;
    bool possible; /* whether the rules allow a GBPO at all */
    struct judge judge;
    pbnn_job *job;
    size_t prefix;
    uint64_t unit_count;
    struct census_unit *round;
    size_t round_size;
    struct sighting *round_found;
    /* The state. The job counts the classes. */
    uint64_t next_unit;
    struct histogram periods;
    struct sighting longest;
    /* GBPOs waiting for pbnn_census_take(). */
    bool listing;
    struct sighting *queue;
    size_t queue_head, queue_tail, queue_capacity;
};

/* Keeps `sighting` as the longest if it is longer, or as long and a lesser identifier. */
void pbnni_census_consider(pbnn_census *census, const struct sighting *sighting);

/* census_walk.c */

/* Sets up unit `next_unit` and moves on. False, after skipping others like it, if it is empty. */
bool pbnni_census_next_unit(pbnn_census *census, struct census_unit *unit);

/* Counts and judges the identifiers of a unit. */
void pbnni_census_walk(const pbnn_census *census, struct census_unit *unit, uint32_t worker);

/* census_file.c */

extern const struct job_hooks pbnni_census_hooks;

#endif
