/**
 * @file
 * Self-correcting generators of periodic control signals.
 *
 * A generator is a PBNN whose GBPO has the period of a waveform, or a multiple of it; a threshold
 * network that reads the waveform's rows from the orbit's states; and a guard that lets the outputs
 * make only the waveform's own transitions, or go to a safe row.
 */
#ifndef PSOANN_GENERATOR_H
#define PSOANN_GENERATOR_H

#include <psoann/network.h>

PBNN_BEGIN_DECLS

/** Rows of signals, one for each tick, that repeat for ever. */
typedef struct psoann_waveform psoann_waveform;

/** A proved design for one waveform. It never changes. */
typedef struct psoann_generator psoann_generator;

/** The work of finding a generator. */
typedef struct psoann_generator_search psoann_generator_search;

/** @name Waveforms
 * @{ */

/** Make the options for reading a waveform: `columns`. */
PSOANN_API pbnn_status psoann_waveform_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Make a waveform.
 *
 * @param values `rows * signals` bytes, row after row, each 0 or 1.
 * @param names  Distinct UTF-8 names, or NULL for y1, y2...
 * @retval PBNN_ELIMIT More than 512 rows or 256 signals.
 */
PSOANN_API pbnn_status psoann_waveform_new(size_t signals, size_t rows, const uint8_t *values,
                                           const char *const *names, psoann_waveform **waveform,
                                           pbnn_error *err);

/** Read a waveform from delimited text, such as CSV, keeping the order and repeats of its rows. */
PSOANN_API pbnn_status psoann_waveform_load(const char *path, const pbnn_options *options,
                                            psoann_waveform **waveform, pbnn_error *err);

/** Like psoann_waveform_load(), from @p length bytes of text. */
PSOANN_API pbnn_status psoann_waveform_parse(const char *text, size_t length,
                                             const pbnn_options *options,
                                             psoann_waveform **waveform, pbnn_error *err);

/** Free a waveform. */
PSOANN_API void psoann_waveform_free(psoann_waveform *waveform);

/** The number of signals. */
PSOANN_API size_t psoann_waveform_signal_count(const psoann_waveform *waveform);

/** The number of rows. */
PSOANN_API size_t psoann_waveform_row_count(const psoann_waveform *waveform);

/** The name of a signal, counted from 0, or NULL past the last. */
PSOANN_API const char *psoann_waveform_signal_name(const psoann_waveform *waveform, size_t index);

/** The values, as psoann_waveform_new() takes them. */
PSOANN_API const uint8_t *psoann_waveform_values(const psoann_waveform *waveform);

/** @}
 * @name Finding a generator
 * @{ */

/** Make the options of a generator: `safe`, `dead_time`, `max_cells`, and the usual budgets. */
PSOANN_API pbnn_status psoann_generator_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Prepare a search. Its job first finds a GBPO, and then shrinks the readout.
 *
 * @retval PBNN_EINVAL `safe` is malformed, or is missing although no row is all zeros.
 */
PSOANN_API pbnn_status psoann_generator_search_new(const psoann_waveform *waveform,
                                                   const pbnn_options *options,
                                                   psoann_generator_search **search,
                                                   pbnn_error *err);

/** Free a search and its job. */
PSOANN_API void psoann_generator_search_free(psoann_generator_search *search);

/** The job of a search. Its evaluations are candidate PBNNs, and then candidate readouts. */
PSOANN_API pbnn_job *psoann_generator_search_job(psoann_generator_search *search);

/** 1 once a GBPO has been found. From then on there is a result, however the job ends. */
PSOANN_API int32_t psoann_generator_search_found(const psoann_generator_search *search);

/**
 * Make the best generator so far, and prove it as psoann_generator_load() does.
 *
 * @retval PBNN_ESTATE No GBPO has been found.
 */
PSOANN_API pbnn_status psoann_generator_search_result(const psoann_generator_search *search,
                                                      psoann_generator **generator,
                                                      pbnn_error *err);

/** Run a whole search in one call, and give its result. */
PSOANN_API pbnn_status psoann_generator_new(const psoann_waveform *waveform,
                                            const pbnn_options *options,
                                            psoann_generator **generator, pbnn_error *err);

/** @}
 * @name Generators
 * @{ */

/** Free a generator. */
PSOANN_API void psoann_generator_free(psoann_generator *generator);

/**
 * Read a "psoann-generator" design file. Nothing in it is trusted: all 2^N states are classified
 * again, and the readout is checked on the whole orbit.
 *
 * @retval PBNN_EFORMAT The file is malformed, or the design fails that proof.
 */
PSOANN_API pbnn_status psoann_generator_load(const char *path, psoann_generator **generator,
                                             pbnn_error *err);

/** Like psoann_generator_load(), from @p length bytes of text. */
PSOANN_API pbnn_status psoann_generator_parse(const char *text, size_t length,
                                              psoann_generator **generator, pbnn_error *err);

/** Write the design file, which is replaced atomically. */
PSOANN_API pbnn_status psoann_generator_save(const psoann_generator *generator, const char *path,
                                             pbnn_error *err);

/** Like psoann_generator_save(), to memory. */
PSOANN_API pbnn_status psoann_generator_to_json(const psoann_generator *generator, char **text,
                                                pbnn_error *err);

/**
 * Make the module, with the ports `clk`, `rst`, `en` and one for each signal.
 *
 * It carries test vectors that come from the waveform alone, and has been simulated on them.
 */
PSOANN_API pbnn_status psoann_generator_netlist(const psoann_generator *generator,
                                                pbnn_netlist **netlist, pbnn_error *err);

/** The waveform. */
PSOANN_API const psoann_waveform *psoann_generator_waveform(const psoann_generator *generator);

/** The PBNN. */
PSOANN_API const pbnn_net *psoann_generator_net(const psoann_generator *generator);

/** The readout, from the PBNN's cells to the signals. */
PSOANN_API const psoann_network *psoann_generator_readout(const psoann_generator *generator);

/** The state of the orbit that the readout turns into the first row. */
PSOANN_API uint64_t psoann_generator_start(const psoann_generator *generator);

/** The period of the GBPO: the waveform's rows, or a multiple. */
PSOANN_API uint64_t psoann_generator_period(const psoann_generator *generator);

/** The most updates that a state other than the endpoints takes to reach the GBPO. */
PSOANN_API uint64_t psoann_generator_max_transient(const psoann_generator *generator);

/** The safe row, as `0`s and `1`s with the first signal leftmost. */
PSOANN_API const char *psoann_generator_safe(const psoann_generator *generator);

/** The whole ticks for which the safe row is held. The tick after them gives the first row. */
PSOANN_API uint64_t psoann_generator_dead_time(const psoann_generator *generator);

/** The most ticks to the first row after an upset that leaves the two register banks unequal. */
PSOANN_API uint64_t psoann_generator_restart_ticks(const psoann_generator *generator);

/** The most ticks until the outputs follow the waveform again, from any value of all registers. */
PSOANN_API uint64_t psoann_generator_recovery_ticks(const psoann_generator *generator);

/** @} */

PBNN_END_DECLS

#endif
