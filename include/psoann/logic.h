/**
 * @file
 * Threshold networks and circuits as gates that are checked against them.
 *
 * A module has one scalar port for each input and then each output, in order and under their
 * names. With the `registered` option, `clk` comes first. The module has the circuit's name, or is
 * called "network", until pbnn_netlist_set_name() gives it another.
 */
#ifndef PSOANN_LOGIC_H
#define PSOANN_LOGIC_H

#include <pbnn/net.h>
#include <psoann/circuit.h>
#include <psoann/network.h>

PBNN_BEGIN_DECLS

/** One run that builds a netlist and then simulates it against its model. */
typedef struct psoann_logic psoann_logic;

/** Make the options of logic, at their defaults. Free them with pbnn_options_free(). */
PSOANN_API pbnn_status psoann_logic_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Set up a run for @p network. Its job does the work.
 *
 * Building takes time and memory in proportion to the weights. So does the check, but for the
 * factor of 2^inputs that it has up to 24 inputs.
 *
 * @param options From psoann_logic_options_new(), or NULL.
 * @retval PBNN_EINVAL The network is marked as inexact, and the `approximate` option is not set.
 * @retval PBNN_ELIMIT The network has too many weights for the style.
 */
PSOANN_API pbnn_status psoann_logic_new(const psoann_network *network, const pbnn_options *options,
                                        psoann_logic **logic, pbnn_error *err);

/**
 * Like psoann_logic_new(), for a circuit. Each part becomes a submodule.
 *
 * @retval PBNN_ESTATE A part has no network yet.
 */
PSOANN_API pbnn_status psoann_logic_from_circuit(const psoann_circuit *circuit,
                                                 const pbnn_options *options, psoann_logic **logic,
                                                 pbnn_error *err);

/** Free a run and its job. */
PSOANN_API void psoann_logic_free(psoann_logic *logic);

/**
 * The job that builds and checks. It belongs to the run, and fails with ::PBNN_EINTERNAL if the
 * gates differ from the model.
 */
PSOANN_API pbnn_job *psoann_logic_job(psoann_logic *logic);

/**
 * Hand over the checked netlist, whose test vectors come from the model.
 *
 * @param[out] netlist Free it with pbnn_netlist_free().
 * @retval PBNN_ESTATE The job has not run to its end, or the netlist has been taken already.
 */
PSOANN_API pbnn_status psoann_logic_take_netlist(psoann_logic *logic, pbnn_netlist **netlist,
                                                 pbnn_error *err);

/** 1 if the check covers every input, and so is a proof; 0 if it covers a sample. */
PSOANN_API int32_t psoann_logic_is_exhaustive(const psoann_logic *logic);

/** The number of input vectors on which the whole netlist is checked. */
PSOANN_API uint64_t psoann_logic_vector_count(const psoann_logic *logic);

/** What was checked, in words, as the module's comment has it. "" until the job is done. */
PSOANN_API const char *psoann_logic_report(const psoann_logic *logic);

/** The checked netlist of @p network in one call. See psoann_logic_new(). */
PSOANN_API pbnn_status psoann_network_netlist(const psoann_network *network,
                                              const pbnn_options *options, pbnn_netlist **netlist,
                                              pbnn_error *err);

/** The checked netlist of @p circuit in one call. See psoann_logic_from_circuit(). */
PSOANN_API pbnn_status psoann_circuit_netlist(const psoann_circuit *circuit,
                                              const pbnn_options *options, pbnn_netlist **netlist,
                                              pbnn_error *err);

/**
 * Feed a network back on itself: output i is the next value of input i, all updated at once.
 *
 * @param[out] net A Boolean network whose nodes have the inputs' names. Free it with
 *                 pbnn_net_free().
 * @retval PBNN_EINVAL The network does not have as many outputs as inputs.
 * @retval PBNN_ELIMIT It has too many weights.
 */
PSOANN_API pbnn_status psoann_network_feedback(const psoann_network *network, pbnn_net **net,
                                               pbnn_error *err);

PBNN_END_DECLS

#endif
