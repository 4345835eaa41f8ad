/**
 * @file
 * Training: find integer weights with which a network equals a truth table.
 *
 * The options say what is fixed, and the trainer finds the rest:
 *
 * | Given | The trainer finds |
 * |---|---|
 * | `hidden` and `range` | Weights within the range. It may miss |
 * | `hidden` | Weights, and then a small range. It may miss |
 * | No `hidden`, and no network to start from | A small topology too |
 */
#ifndef PSOANN_TRAIN_H
#define PSOANN_TRAIN_H

#include <psoann/network.h>
#include <psoann/table.h>

PBNN_BEGIN_DECLS

/** One training run. */
typedef struct psoann_trainer psoann_trainer;

/** Make the options of training, at their defaults. Free them with pbnn_options_free(). */
PSOANN_API pbnn_status psoann_train_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Set up a run. Its job does the work.
 *
 * @param start   A network to start from, or NULL. It gives the topology, and its columns are
 *                matched to the table's as in a check.
 * @param options From psoann_train_options_new(), or NULL.
 * @retval PBNN_EINVAL The options contradict each other, or @p start does not fit the table.
 * @retval PBNN_ERANGE A weight or bias of @p start lies outside the range that was asked for.
 * @retval PBNN_ELIMIT The network or the swarm is too large to train.
 */
PSOANN_API pbnn_status psoann_trainer_new(const psoann_table *table, const psoann_network *start,
                                          const pbnn_options *options, psoann_trainer **trainer,
                                          pbnn_error *err);

/** Free a trainer and its job. */
PSOANN_API void psoann_trainer_free(psoann_trainer *trainer);

/** The job that runs the training. It belongs to the trainer. */
PSOANN_API pbnn_job *psoann_trainer_job(psoann_trainer *trainer);

/**
 * Why no network of this topology can be exact, where a quick test proves it; else NULL.
 *
 * It is known from the start. The job then looks for an approximation, on a short default budget.
 */
PSOANN_API const char *psoann_trainer_obstacle(const psoann_trainer *trainer);

/**
 * The best network so far, at any moment of the run.
 *
 * It is checked on every row as by psoann_network_certify(), in O(rows x weights), and marked as
 * exact or inexact by that check.
 *
 * @param[out] network    Free it with psoann_network_free().
 * @param[out] wrong_bits The (row, output) pairs that it gets wrong; 0 means exact. May be NULL.
 * @param[out] mse        The paper's Eq. (4), as psoann_check_mse() gives it. May be NULL.
 */
PSOANN_API pbnn_status psoann_trainer_result(const psoann_trainer *trainer,
                                             psoann_network **network, uint64_t *wrong_bits,
                                             double *mse, pbnn_error *err);

/** For progress: the search's own count of the best network's wrong bits, or UINT64_MAX if none. */
PSOANN_API uint64_t psoann_trainer_wrong_bits(const psoann_trainer *trainer);

/** 1 if the best network so far is within the `error_goal` option, which is 0 by default. */
PSOANN_API int32_t psoann_trainer_goal_met(const psoann_trainer *trainer);

/** The swarm's iterations that have given a result, the current one included. */
PSOANN_API uint64_t psoann_trainer_iterations(const psoann_trainer *trainer);

/**
 * The best network's Eq. (4) error after each iteration.
 *
 * Memory is bounded: past 1,024 improvements, some of them show a few iterations late.
 *
 * @param first       The first iteration wanted, counted from 0.
 * @param[out] errors Room for @p capacity values.
 * @return The number of values written.
 */
PSOANN_API size_t psoann_trainer_history(const psoann_trainer *trainer, uint64_t first,
                                         double *errors, size_t capacity);

/**
 * Train in one call. A run that misses its goal succeeds too, with @p wrong_bits above 0.
 *
 * The arguments are those of psoann_trainer_new() and psoann_trainer_result().
 */
PSOANN_API pbnn_status psoann_train(const psoann_table *table, const pbnn_options *options,
                                    psoann_network **network, uint64_t *wrong_bits,
                                    pbnn_error *err);

PBNN_END_DECLS

#endif
