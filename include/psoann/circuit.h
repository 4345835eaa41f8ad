/**
 * @file
 * Circuits: parts wired by signal name, each a table to train or a trained network.
 *
 *     {"format": "psoann-circuit", "version": 1, "name": "parity3",
 *      "inputs": ["a", "b", "c"], "outputs": ["odd"],
 *      "parts": [{"name": "xor", "table": "xor.pla", "network": "xor.json",
 *                 "train": {"hidden": 2},
 *                 "uses": [{"y": "t"}, {"a": "t", "b": "c", "y": "odd"}]}]}
 *
 * psoann_circuit_netlist() turns one into gates.
 */
#ifndef PSOANN_CIRCUIT_H
#define PSOANN_CIRCUIT_H

#include <psoann/network.h>

PBNN_BEGIN_DECLS

/** A circuit, with the tables and networks of its parts. */
typedef struct psoann_circuit psoann_circuit;

/** Where the network of a part came from. */
enum psoann_part_state {
    PSOANN_PART_UNTRAINED = 0, /**< It has none yet. */
    PSOANN_PART_LOADED = 1,    /**< From its file. */
    PSOANN_PART_TRAINED = 2    /**< From psoann_circuit_train(). */
};

/**
 * Read a circuit file and the files that it names, relative to its folder.
 *
 * A part's network is checked against its table, if it has both, and marked by the result.
 *
 * @retval PBNN_EFORMAT A file is malformed; or there is a loop, an undriven signal or a signal with
 *                      two drivers, which the message names.
 * @retval PBNN_ELIMIT  The circuit has too many parts or connections.
 */
PSOANN_API pbnn_status psoann_circuit_load(const char *path, psoann_circuit **circuit,
                                           pbnn_error *err);

/**
 * Like psoann_circuit_load(), from @p size bytes of memory.
 *
 * @param folder Where relative paths start, or NULL for the working directory.
 */
PSOANN_API pbnn_status psoann_circuit_parse(const char *text, size_t size, const char *folder,
                                            psoann_circuit **circuit, pbnn_error *err);

/** Free a circuit and its job. */
PSOANN_API void psoann_circuit_free(psoann_circuit *circuit);

/** The circuit's name, which is the default name of its module. */
PSOANN_API const char *psoann_circuit_name(const psoann_circuit *circuit);

/** The number of inputs. */
PSOANN_API size_t psoann_circuit_input_count(const psoann_circuit *circuit);

/** The number of outputs. */
PSOANN_API size_t psoann_circuit_output_count(const psoann_circuit *circuit);

/** The name of an input, counted from 0; NULL past the last. */
PSOANN_API const char *psoann_circuit_input_name(const psoann_circuit *circuit, size_t input);

/** The name of an output, counted from 0; NULL past the last. */
PSOANN_API const char *psoann_circuit_output_name(const psoann_circuit *circuit, size_t output);

/** The number of parts. The functions below count them from 0, in the order of the file. */
PSOANN_API size_t psoann_circuit_part_count(const psoann_circuit *circuit);

/** The name of a part; NULL past the last. */
PSOANN_API const char *psoann_circuit_part_name(const psoann_circuit *circuit, size_t part);

/** How many times a part is used; 0 past the last. */
PSOANN_API size_t psoann_circuit_part_uses(const psoann_circuit *circuit, size_t part);

/** The ::psoann_part_state of a part; -1 past the last. */
PSOANN_API int32_t psoann_circuit_part_state(const psoann_circuit *circuit, size_t part);

/** The path of a part's table; NULL if it has none. */
PSOANN_API const char *psoann_circuit_part_table_path(const psoann_circuit *circuit, size_t part);

/** The path of a part's network file, which may not exist yet; NULL if it has none. */
PSOANN_API const char *psoann_circuit_part_network_path(const psoann_circuit *circuit, size_t part);

/** The network of a part, valid until the circuit is freed; NULL if it has none yet. */
PSOANN_API const psoann_network *psoann_circuit_part_network(const psoann_circuit *circuit,
                                                             size_t part);

/** Make the options of psoann_circuit_train(). Free them with pbnn_options_free(). */
PSOANN_API pbnn_status psoann_circuit_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Set up the training of the parts that have no network, one after the other.
 *
 * An exact network is saved to the part's network file, if it names one. An inexact one is kept in
 * the circuit only. The job ends with ::PBNN_STOP_TARGET if all that it trained are exact, and
 * otherwise for the reason that ended the last of the others.
 *
 * @param options  From psoann_circuit_options_new(), or NULL. Budgets are for each part, and what a
 *                 part's `train` object sets comes first.
 * @param[out] job It belongs to the circuit, and lasts until the next call.
 */
PSOANN_API pbnn_status psoann_circuit_train(psoann_circuit *circuit, const pbnn_options *options,
                                            pbnn_job **job, pbnn_error *err);

/**
 * Evaluate the circuit's networks on @p rows inputs.
 *
 * @param inputs       A row for each, with a byte for each input: 0 or 1.
 * @param[out] outputs A row for each, with a byte for each output.
 * @retval PBNN_EINVAL An input is neither 0 nor 1.
 * @retval PBNN_ESTATE A part has no network yet.
 */
PSOANN_API pbnn_status psoann_circuit_eval(const psoann_circuit *circuit, size_t rows,
                                           const uint8_t *inputs, uint8_t *outputs,
                                           pbnn_error *err);

PBNN_END_DECLS

#endif
