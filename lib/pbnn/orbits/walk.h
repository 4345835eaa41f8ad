/*
 * Classifies a network whose states do not merge, with two bytes for each state and two updates.
 *
 * The first pass cuts the states into paths: from each state not yet visited, up to one that is.
 * A path runs into itself or into an earlier one, so in reverse order each has its whole basin
 * before it hands that on, and one that runs into itself is a finished orbit.
 */
#ifndef ORBITS_WALK_H
#define ORBITS_WALK_H

#include "pbnn/dynamics/stepper.h"
#include "pbnn/orbits/ranking.h"

enum walk_phase { WALK_TABULATE, WALK_CUT, WALK_CARRY, WALK_APPROACH, WALK_LOOP, WALK_DONE };

/* What a stretch of path has gathered. */
struct load {
    uint64_t weight, length, least;
    uint64_t height;      /* of the longest path into the next state */
    uint64_t side_height; /* of the longest path that joins the stretch */
};

/* Runs ahead on a long path, to fetch the marks that the walk will need. */
struct scout {
    uint64_t state, length;
};

struct walk {
    const struct stepper *stepper;
    uint64_t count;
    uint16_t *marks;
    uint32_t *successors; /* if the stepper has no quick step for one state */
    struct block block;
    struct state_table spill; /* what does not fit in a mark */
    uint64_t most_spilt;
    enum walk_phase phase;
    uint64_t start, state, visited;
    bool on_path;
    struct scout scout;
    struct load load;
    struct orbit orbit; /* while a path that ran into itself is measured */
};

/* The least that a walk needs, or UINT64_MAX if it cannot be done. */
uint64_t pbnni_walk_bytes(const struct stepper *stepper);

/* A zeroed walk may be freed too. */
pbnn_status pbnni_walk_init(struct walk *walk, const struct stepper *stepper, uint64_t spare_bytes,
                            pbnn_error *err);
void pbnni_walk_free(struct walk *walk);

/* Works for a bounded time towards WALK_DONE, adding orbits to `ranking`, which must be tidy. */
pbnn_status pbnni_walk_advance(struct walk *walk, struct ranking *ranking, pbnn_error *err);

double pbnni_walk_progress(const struct walk *walk);

#endif
