/* Follows a block of states of any size to their orbits at once, by Brent's method on planes. */
#ifndef ORBITS_FLOCK_H
#define ORBITS_FLOCK_H

#include "pbnn/dynamics/stepper.h"
#include "pbnn/dynamics/tracer.h"

struct flock {
    const struct stepper *stepper;
    uint64_t max_steps;
    enum trace_phase phase;
    struct block block; /* the runners */
    uint64_t *start, *least, *lead;
    size_t count;
    uint64_t done, saved_at, next_period, longest_period;
    _Alignas(64) uint64_t open[PLANE_WORDS]; /* the states that the phase still waits for */
    /* The results, once TRACED, with `least` in planes. A period of 0 means undecided. */
    uint64_t periods[BLOCK_STATES], transients[BLOCK_STATES];
};

/* False if memory is short. A zeroed flock may be freed too. */
bool pbnni_flock_init(struct flock *flock, const struct stepper *stepper, uint64_t max_steps);
void pbnni_flock_free(struct flock *flock);

/* Sets off with the first `count` states that the caller has put in `start`. */
void pbnni_flock_start(struct flock *flock, size_t count);

/* Works for a fraction of a millisecond, or one update if that takes longer. */
void pbnni_flock_advance(struct flock *flock);

#endif
