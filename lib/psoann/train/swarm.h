/*
 * The integer swarm of Eqs. (1) and (2), as the trainers and the public interface share it.
 *
 * An iteration is psoanni_swarm_fly() on every particle, then psoanni_swarm_settle(). Velocities
 * are fixed-point, and each random number is a hash of its iteration, dimension and particle.
 */
#ifndef PSOANNI_SWARM_H
#define PSOANNI_SWARM_H

#include "base/option_table.h"
#include "base/simd.h"

#include <psoann/swarm.h>

enum {
    SWARM_BLOCK = 32, /* particles move in whole blocks */
    SWARM_MAX_SPAN = 2000000,
    SWARM_MAX_CELLS = 1 << 24,
    VELOCITY_BITS =
        6,            /* of fraction; with SWARM_MAX_SPAN and pulls up to 4, Eq. (1) fits 32 bits */
    FACTOR_BITS = 10, /* of fraction, in W, C1 and C2 */
};

/* clang-format off */
#define SWARM_MOTION_OPTIONS \
    REAL_OPTION(inertia, 0.6, 0, 1, "W: the share of its velocity that a particle keeps"), \
    REAL_OPTION(c1, 1.7, 0, 4, "C1: the pull towards a particle's own best position"), \
    REAL_OPTION(c2, 1.7, 0, 4, "C2: the pull towards the best position of its neighbourhood"), \
    CHOICE_OPTION(neighbourhood, "global", "global|ring", \
                  "whom a particle learns from: all, or the two beside it"), \
    REAL_OPTION(max_velocity, 0.5, 0, 1, "the longest move, as a share of a dimension's values")
/* clang-format on */

/* What the swarm's owners default differently. 0 turns off `iterations` or `patience`. */
struct swarm_rules {
    uint64_t particles, iterations, patience;
};

/* The per-particle arrays hold one row of `stride` for each dimension. Positions count from `low`.
 * Each row of `memory` has the ring's wrap-around at index -1 and at index `particles`. */
struct psoann_swarm {
    size_t particles, dimensions, stride;
    int32_t *low, *span, *max_velocity, *leader; /* by dimension */
    int32_t *position, *velocity, *memory;
    int32_t *improved; /* by particle: -1 if its position becomes its memory before it moves */
    int32_t *guide;    /* by particle: the offset of its best neighbour on the ring */
    double *memory_cost, leader_cost;
    int32_t inertia, c1, c2, velocity_share;
    bool ring, has_goal, asked;
    double goal;
    uint32_t turbulence; /* of the public interface alone, with FACTOR_BITS of fraction */
    struct swarm_rules rules;
    uint64_t seed, iteration, stalled;
    const struct swarm_kernels *kernels;
    int32_t *storage;
};

struct swarm_kernels {
    /* Both take whole blocks of particles. */
    void (*scatter)(psoann_swarm *swarm, size_t first, size_t count);
    void (*move)(psoann_swarm *swarm, size_t first, size_t count);
    void (*remember)(psoann_swarm *swarm);
};

DECLARE_KERNELS(const struct swarm_kernels, psoanni_swarm_kernels);

/* Reads SWARM_MOTION_OPTIONS, `seed` and `simd`, and those of the rules that are set. The caller
 * then bounds each dimension. */
pbnn_status psoanni_swarm_new(size_t dimensions, const pbnn_options *options,
                              struct swarm_rules defaults, psoann_swarm **swarm, pbnn_error *err);

void psoanni_swarm_bound(psoann_swarm *swarm, size_t dimension, int32_t low, int32_t high);

/* Takes whole blocks of particles to this iteration's positions. Threads may take a part each. */
void psoanni_swarm_fly(psoann_swarm *swarm, size_t first, size_t count);

/* The particles, rounded up to whole blocks. */
static inline size_t swarm_lanes(const psoann_swarm *swarm)
{
    return (swarm->particles + SWARM_BLOCK - 1) / SWARM_BLOCK * SWARM_BLOCK;
}

void psoanni_swarm_get(const psoann_swarm *swarm, size_t particle, int32_t *position);

/* Puts a particle at rest on the nearest position within the bounds. */
void psoanni_swarm_place(psoann_swarm *swarm, size_t particle, const int32_t *position);

/* Ends the iteration, with one cost for each particle. */
void psoanni_swarm_settle(psoann_swarm *swarm, const double *costs);

#endif
