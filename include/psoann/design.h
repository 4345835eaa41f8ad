/**
 * @file
 * What a trainer knows when it finds the topology itself.
 *
 * Given no `hidden` option and no network to start from, psoann_trainer_new() constructs an exact
 * network, and the job shrinks it: fewest hidden neurons first, then the smallest range, then the
 * fewest non-zero weights. So psoann_trainer_result() is exact at any moment.
 *
 * The construction cannot fail on up to 16 inputs, or up to 4,096 rows. A larger table with no
 * small construction is refused with ::PBNN_ELIMIT, as is one that `fan_in` would make too large.
 */
#ifndef PSOANN_DESIGN_H
#define PSOANN_DESIGN_H

#include <psoann/train.h>

PBNN_BEGIN_DECLS

/** 1 if the trainer finds the topology. If not, the other functions here have nothing to tell. */
PSOANN_API int32_t psoann_trainer_finds_topology(const psoann_trainer *trainer);

/** A proved lower bound on the hidden neurons of any exact network, of any depth and range. */
PSOANN_API size_t psoann_trainer_hidden_bound(const psoann_trainer *trainer);

/** 1 if the best network so far is proved to have the fewest hidden neurons possible. */
PSOANN_API int32_t psoann_trainer_is_minimal(const psoann_trainer *trainer);

/**
 * The trade-off between neurons and range: the exact networks found, with at most one hidden layer,
 * that no other beats in both. The first has the fewest neurons, and the last the smallest range.
 *
 * Without the `trade_off` option, these are only what the search happened to pass.
 *
 * @param[out] hidden Room for the hidden neurons of @p capacity networks.
 * @param[out] ranges Room for as many ranges. Both may be NULL if @p capacity is 0.
 * @return The number of networks, which may exceed @p capacity.
 */
PSOANN_API size_t psoann_trainer_trade_off(const psoann_trainer *trainer, uint32_t *hidden,
                                           int32_t *ranges, size_t capacity);

/**
 * One network of the trade-off, checked on every row as by psoann_network_certify().
 *
 * @param index        Counted from 0.
 * @param[out] network Free it with psoann_network_free().
 * @retval PBNN_ERANGE There are not so many.
 */
PSOANN_API pbnn_status psoann_trainer_trade_off_network(const psoann_trainer *trainer, size_t index,
                                                        psoann_network **network, pbnn_error *err);

PBNN_END_DECLS

#endif
