/**
 * @file
 * Particle swarm optimisation over integers, for any objective. The trainer runs the same swarm.
 *
 * The caller owns the loop, and the swarm minimises:
 *
 *     while (psoann_swarm_stop_reason(swarm) == PBNN_RUNNING) {
 *         psoann_swarm_ask(swarm, positions, particles * dimensions, err);
 *         for (size_t p = 0; p < particles; p++)
 *             costs[p] = objective(positions + p * dimensions);
 *         psoann_swarm_tell(swarm, costs, particles, err);
 *     }
 *
 * The same seed and costs give the same positions on every machine. Memory is fixed at the start.
 */
#ifndef PSOANN_SWARM_H
#define PSOANN_SWARM_H

#include <psoann/base.h>

PBNN_BEGIN_DECLS

/** A swarm of particles in a box of integers. */
typedef struct psoann_swarm psoann_swarm;

/** Make the options of a swarm, at their defaults. Free them with pbnn_options_free(). */
PSOANN_API pbnn_status psoann_swarm_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Make a swarm, scattered evenly over its box.
 *
 * @param low, high The bounds of each dimension, both included, at most 2,000,000 apart.
 * @param options   From psoann_swarm_options_new(), or NULL.
 * @retval PBNN_ERANGE There is no dimension, or two bounds are reversed or too far apart.
 * @retval PBNN_ELIMIT There are over 2^19 dimensions, or particles x dimensions is past 2^24.
 */
PSOANN_API pbnn_status psoann_swarm_new(size_t dimensions, const int32_t *low, const int32_t *high,
                                        const pbnn_options *options, psoann_swarm **swarm,
                                        pbnn_error *err);

/** Free a swarm. */
PSOANN_API void psoann_swarm_free(psoann_swarm *swarm);

/** The number of particles. */
PSOANN_API size_t psoann_swarm_particle_count(const psoann_swarm *swarm);

/** The number of dimensions. */
PSOANN_API size_t psoann_swarm_dimension_count(const psoann_swarm *swarm);

/**
 * The positions to evaluate next. They stay the same until psoann_swarm_tell().
 *
 * @param[out] positions One particle after another.
 * @param count          The length of @p positions: particles x dimensions.
 * @retval PBNN_EINVAL @p count is something else.
 */
PSOANN_API pbnn_status psoann_swarm_ask(psoann_swarm *swarm, int32_t *positions, size_t count,
                                        pbnn_error *err);

/**
 * Give the cost of each position that was asked for, which ends an iteration.
 *
 * @param count The length of @p costs: one for each particle.
 * @retval PBNN_EINVAL @p count is something else, or a cost is NaN. Infinite costs are fine.
 * @retval PBNN_ESTATE No positions were asked for since the last call.
 */
PSOANN_API pbnn_status psoann_swarm_tell(psoann_swarm *swarm, const double *costs, size_t count,
                                         pbnn_error *err);

/**
 * The best position so far.
 *
 * @param[out] position Room for one value per dimension, or NULL.
 * @param[out] cost     Its cost. May be NULL.
 * @retval PBNN_ESTATE No costs have been given yet.
 */
PSOANN_API pbnn_status psoann_swarm_best(const psoann_swarm *swarm, int32_t *position, double *cost,
                                         pbnn_error *err);

/** The iterations that have ended. */
PSOANN_API uint64_t psoann_swarm_iterations(const psoann_swarm *swarm);

/**
 * ::PBNN_RUNNING, or the stopping rule that holds: ::PBNN_STOP_TARGET (the `goal` option),
 * ::PBNN_STOP_STALLED (`patience`) or ::PBNN_STOP_ITERATIONS (`iterations`).
 *
 * It is advice: the swarm goes on for as long as it is asked.
 */
PSOANN_API int32_t psoann_swarm_stop_reason(const psoann_swarm *swarm);

PBNN_END_DECLS

#endif
