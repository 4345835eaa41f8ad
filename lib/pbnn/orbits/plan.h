/*
 * Decides how far a sweep steps its states before it looks at them, by watching a random sample
 * merge. The plan affects time and memory, never the result.
 */
#ifndef ORBITS_PLAN_H
#define ORBITS_PLAN_H

#include "pbnn/orbits/source.h"
#include "pbnn/orbits/state_table.h"

enum { MOST_DISTINCT = 160 }; /* past this, counting a block's states in its planes does not pay */

struct plan {
    /* Either 1, or less than the longest transient, which a sweep therefore always finds. */
    uint64_t depth;
    double states; /* an estimate of the distinct states at that depth */
    bool few;      /* a block has few distinct states at that depth */
    double cost;   /* in cycles for each state of the source */
};

struct planner {
    const struct source *source;
    struct block block;
    struct state_table table;
    uint64_t *states, *weights;
    size_t count;
    uint64_t depth;
    double room;           /* states that fit in memory */
    double states_left;    /* an estimate of the distinct states at `depth` */
    struct plan candidate; /* the cheapest so far */
    struct plan plan;      /* the cheapest that a later merge has shown to be safe */
    bool done;
};

pbnn_status pbnni_planner_init(struct planner *planner, const struct source *source, uint64_t room,
                               pbnn_error *err);

/* Tries the next depth. */
void pbnni_planner_advance(struct planner *planner);

void pbnni_planner_free(struct planner *planner);

#endif
