/**
 * @file
 * Networks as hardware.
 *
 * A core is a module with the ports `clk, rst, en, load, init[N-1:0], x[N-1:0]`, where cell i is
 * bit i - 1. On a rising edge `rst` wins over `load`, which takes `init` and wins over `en`, which
 * takes one step. Power-up gives the same state as reset.
 */
#ifndef PBNN_CORE_H
#define PBNN_CORE_H

#include <pbnn/job.h>
#include <pbnn/net.h>
#include <pbnn/netlist.h>
#include <pbnn/options.h>

PBNN_BEGIN_DECLS

/** The making of one core, which may need an analysis of its network. */
typedef struct pbnn_core pbnn_core;

/**
 * Make the options of a core.
 *
 * - `reset` is the reset state, as text. By default it is the least state of the first orbit that
 *   holds no endpoint, or of the first orbit if all do.
 * - `exact_limit` is the most free cells for which the network is analysed to find that orbit.
 *   Past it, or past the `memory` limit, the reset state is taken from a trajectory, and the
 *   module's comment says so.
 * - `self_start` makes a step from either endpoint go to the reset state, so that all 2^N states
 *   reach the GBPO. The GBPO is proved first, whatever `exact_limit` is.
 */
PBNN_API pbnn_status pbnn_core_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Prepare a core.
 *
 * @retval PBNN_EINVAL `self_start` is set for a network that is not a PBNN, or with an endpoint as
 *                     the reset state.
 * @retval PBNN_ELIMIT `self_start` is set for a network too large to analyse.
 */
PBNN_API pbnn_status pbnn_core_new(const pbnn_net *net, const pbnn_options *options,
                                   pbnn_core **core, pbnn_error *err);

/** Free a core and its job. */
PBNN_API void pbnn_core_free(pbnn_core *core);

/** The job of the analysis, for a caller that wants to drive it; NULL if none is needed. */
PBNN_API pbnn_job *pbnn_core_job(pbnn_core *core);

/**
 * Finish the job, if need be, and build the module. It holds test vectors from pbnn_net_step(),
 * and has been simulated against them.
 *
 * @retval PBNN_EINVAL `self_start` is set, and the network has no GBPO.
 * @retval PBNN_ESTATE The job was cancelled.
 */
PBNN_API pbnn_status pbnn_core_netlist(pbnn_core *core, pbnn_netlist **netlist, pbnn_error *err);

/** The reset state as text, once pbnn_core_netlist() has succeeded. */
PBNN_API const char *pbnn_core_reset_state(const pbnn_core *core);

/** Where the reset state comes from, as static text: "given", "analysis" or "trajectory". */
PBNN_API const char *pbnn_core_reset_origin(const pbnn_core *core);

/** The period of the orbit that the reset state is on; 0 if it is not known to be on one. */
PBNN_API uint64_t pbnn_core_period(const pbnn_core *core);

/** pbnn_core_new() and pbnn_core_netlist() in one call. */
PBNN_API pbnn_status pbnn_net_netlist(const pbnn_net *net, const pbnn_options *options,
                                      pbnn_netlist **netlist, pbnn_error *err);

/**
 * Add the gates of one update of @p net to a design of your own. Errors are sticky, as for any
 * gate.
 *
 * @param state     A signal for each cell.
 * @param[out] next A signal for each cell's next value. It may be @p state.
 */
PBNN_API void pbnn_net_gates(const pbnn_net *net, pbnn_netlist *netlist, const pbnn_signal *state,
                             pbnn_signal *next);

PBNN_END_DECLS

#endif
