/**
 * @file
 * Feed-forward networks of threshold neurons with integer weights.
 *
 * A neuron outputs 1 when `w.x + b >= 0`, on inputs 0 and 1. Each layer reads the one before, and
 * the last gives the outputs. Weights and biases lie within +-(2^31 - 1), and no sum overflows.
 * Layers, inputs and outputs are counted from 0.
 */
#ifndef PSOANN_NETWORK_H
#define PSOANN_NETWORK_H

#include <psoann/table.h>

PBNN_BEGIN_DECLS

/** A threshold network. */
typedef struct psoann_network psoann_network;

/** The result of comparing a network with a table. */
typedef struct psoann_check psoann_check;

/** What is known of a network against the table that it was made for: a ::psoann_mark_code. */
typedef int32_t psoann_mark;

/** The values of ::psoann_mark. */
enum psoann_mark_code {
    PSOANN_UNCHECKED = 0, /**< Nothing is claimed, as for weights that a user gave. */
    PSOANN_EXACT = 1,     /**< It was right on every row. */
    PSOANN_INEXACT = 2    /**< It was wrong on some row. */
};

/** @name Making, saving and reading networks
 * @{ */

/**
 * Make a network from its weights.
 *
 * @param sizes        The neurons of each layer, the output layer last.
 * @param parameters   For each layer in turn, a row of weights for each neuron, then its biases.
 * @param input_names  Distinct UTF-8 names, or NULL for x1, x2...
 * @param output_names Likewise, or NULL for y1, y2...
 * @retval PBNN_ERANGE A parameter is INT32_MIN.
 * @retval PBNN_ELIMIT More than 2^20 inputs and neurons, or 2^28 parameters.
 */
PSOANN_API pbnn_status psoann_network_new(size_t inputs, size_t layer_count, const size_t *sizes,
                                          const int32_t *parameters, const char *const *input_names,
                                          const char *const *output_names, psoann_network **network,
                                          pbnn_error *err);

/** Copy a network, with its mark. */
PSOANN_API pbnn_status psoann_network_copy(const psoann_network *network, psoann_network **copy,
                                           pbnn_error *err);

/** Free a network. */
PSOANN_API void psoann_network_free(psoann_network *network);

/** Read a "psoann-network" JSON file. */
PSOANN_API pbnn_status psoann_network_load(const char *path, psoann_network **network,
                                           pbnn_error *err);

/** Like psoann_network_load(), from @p length bytes of text. */
PSOANN_API pbnn_status psoann_network_parse(const char *text, size_t length,
                                            psoann_network **network, pbnn_error *err);

/** Write a network and its mark as JSON. The file is replaced atomically. */
PSOANN_API pbnn_status psoann_network_save(const psoann_network *network, const char *path,
                                           pbnn_error *err);

/** Like psoann_network_save(), to memory. */
PSOANN_API pbnn_status psoann_network_to_json(const psoann_network *network, char **text,
                                              pbnn_error *err);

/** The number of inputs. */
PSOANN_API size_t psoann_network_input_count(const psoann_network *network);

/** The number of outputs. */
PSOANN_API size_t psoann_network_output_count(const psoann_network *network);

/** The name of an input, or NULL past the last. */
PSOANN_API const char *psoann_network_input_name(const psoann_network *network, size_t index);

/** The name of an output, or NULL past the last. */
PSOANN_API const char *psoann_network_output_name(const psoann_network *network, size_t index);

/** The number of layers, the output layer included. */
PSOANN_API size_t psoann_network_layer_count(const psoann_network *network);

/** The neurons of a layer, or 0 past the last. */
PSOANN_API size_t psoann_network_layer_size(const psoann_network *network, size_t layer);

/** The neurons of all hidden layers together. */
PSOANN_API size_t psoann_network_hidden_count(const psoann_network *network);

/** A layer's weights, one row for each neuron over the layer before; NULL past the last layer. */
PSOANN_API const int32_t *psoann_network_weights(const psoann_network *network, size_t layer);

/** A layer's biases, or NULL past the last layer. */
PSOANN_API const int32_t *psoann_network_biases(const psoann_network *network, size_t layer);

/** The largest magnitude of a weight. */
PSOANN_API int32_t psoann_network_range(const psoann_network *network);

/** The largest magnitude of a bias. */
PSOANN_API int32_t psoann_network_bias_range(const psoann_network *network);

/** The number of weights that are not 0. */
PSOANN_API size_t psoann_network_connection_count(const psoann_network *network);

/** The network's mark. Trainers set it, and files keep it. */
PSOANN_API psoann_mark psoann_network_mark(const psoann_network *network);

/**
 * Check every row of @p table apart from the fast evaluator, and mark the network exact or inexact.
 * Columns are matched as in psoann_network_check().
 */
PSOANN_API pbnn_status psoann_network_certify(psoann_network *network, const psoann_table *table,
                                              pbnn_error *err);

/** @}
 * @name Evaluation
 * @{ */

/** Make the options for evaluating and checking: `threads`, `simd`, `plain` and `top`. */
PSOANN_API pbnn_status psoann_eval_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Evaluate a batch of rows, or one.
 *
 * @param input_values       `rows * inputs` bytes, row after row, each 0 or 1.
 * @param[out] output_values Room for `rows * outputs` bytes, apart from @p input_values.
 * @retval PBNN_EINVAL An input is neither 0 nor 1.
 *
 * A batch costs about one full adder for each set bit of the weights, on 128 to 512 rows at once.
 */
PSOANN_API pbnn_status psoann_network_eval(const psoann_network *network, size_t rows,
                                           const uint8_t *input_values, uint8_t *output_values,
                                           const pbnn_options *options, pbnn_error *err);

/** Evaluate one row written as `0`s and `1`s, the first input leftmost. The result reads alike. */
PSOANN_API pbnn_status psoann_network_eval_text(const psoann_network *network, const char *bits,
                                                char **outputs, pbnn_error *err);

/** @}
 * @name Checking against a table
 * @{ */

/**
 * Compare a network with every row of a table.
 *
 * Inputs are matched by name, and so are outputs. Where that fails and one side has only the
 * default names (x1, x2... or y1, y2...), they are matched by position.
 *
 * @retval PBNN_EINVAL The columns do not match. The message names one that is missing.
 */
PSOANN_API pbnn_status psoann_network_check(const psoann_network *network,
                                            const psoann_table *table, const pbnn_options *options,
                                            psoann_check **check, pbnn_error *err);

/** Free a result. */
PSOANN_API void psoann_check_free(psoann_check *check);

/** 1 if no output is wrong on any row, and otherwise 0. */
PSOANN_API int32_t psoann_check_is_exact(const psoann_check *check);

/** The number of (row, output) pairs that are wrong. */
PSOANN_API uint64_t psoann_check_wrong_bits(const psoann_check *check);

/** The number of rows with a wrong output. */
PSOANN_API uint64_t psoann_check_wrong_rows(const psoann_check *check);

/** The paper's Eq. (4): the wrong pairs, divided by rows times outputs. */
PSOANN_API double psoann_check_mse(const psoann_check *check);

/** How many wrong rows are listed: the first ones of the table, up to the `top` option. */
PSOANN_API size_t psoann_check_listed_count(const psoann_check *check);

/** The inputs of the listed rows: a byte for each, in the table's column order. */
PSOANN_API const uint8_t *psoann_check_inputs(const psoann_check *check);

/** The table's outputs on the listed rows: 0, 1 or ::PSOANN_DONT_CARE. */
PSOANN_API const uint8_t *psoann_check_expected(const psoann_check *check);

/** The network's outputs on the listed rows, in the table's column order. */
PSOANN_API const uint8_t *psoann_check_actual(const psoann_check *check);

/** @} */

PBNN_END_DECLS

#endif
