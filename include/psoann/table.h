/**
 * @file
 * Truth tables with named columns and don't-cares. A table never changes once it is made.
 *
 * Arrays of values hold one row after another, with one byte for each column.
 *
 * A table is *complete* if it holds all 2^inputs rows; input `i` of row `r` is then bit `i` of `r`,
 * both counted from 0. Any other table holds its distinct listed rows in their first order, and
 * leaves the outputs free on the rest.
 */
#ifndef PSOANN_TABLE_H
#define PSOANN_TABLE_H

#include <psoann/base.h>

PBNN_BEGIN_DECLS

/** A truth table. */
typedef struct psoann_table psoann_table;

/** The value of an output that may be anything, or of an input that stands for both 0 and 1. */
#define PSOANN_DONT_CARE 2

/** The most inputs that a complete table can have: 24. */
PSOANN_API size_t psoann_table_max_complete_inputs(void);

/** Make the options for reading a table: `format`, `outputs`, `columns` and `unlisted`. */
PSOANN_API pbnn_status psoann_table_options_new(pbnn_options **options, pbnn_error *err);

/**
 * Make a table from listed rows, which may come in any order and may repeat.
 *
 * @param input_values  `rows * inputs` bytes: 0, 1 or ::PSOANN_DONT_CARE.
 * @param output_values `rows * outputs` bytes, likewise.
 * @param input_names   Distinct UTF-8 names, or NULL for x1, x2...
 * @param output_names  Likewise, or NULL for y1, y2...
 * @param options       NULL, or table options. `unlisted` must be set if rows are missing.
 * @retval PBNN_EINVAL  A value or name is not valid, rows contradict each other, or are missing.
 * @retval PBNN_ELIMIT  More than 1,024 inputs or outputs, or 4,194,304 rows; or more than 24 inputs
 *                      with a don't-care input, or with `unlisted` 0 or 1.
 */
PSOANN_API pbnn_status psoann_table_new(size_t inputs, size_t outputs, size_t rows,
                                        const uint8_t *input_values, const uint8_t *output_values,
                                        const char *const *input_names,
                                        const char *const *output_names,
                                        const pbnn_options *options, psoann_table **table,
                                        pbnn_error *err);

/**
 * Make a complete table of up to 24 inputs from its outputs alone.
 *
 * @param output_values `2^inputs * outputs` bytes. The rest is as for psoann_table_new().
 */
PSOANN_API pbnn_status psoann_table_new_complete(size_t inputs, size_t outputs,
                                                 const uint8_t *output_values,
                                                 const char *const *input_names,
                                                 const char *const *output_names,
                                                 psoann_table **table, pbnn_error *err);

/**
 * Read an Espresso PLA, delimited text (CSV and the like) or IWLS `.truth` file.
 *
 * The `format` option decides which, or else the extension, or else the first lines. The file is
 * read in pieces, so memory follows the table and not the text.
 *
 * @retval PBNN_EFORMAT The text is malformed or ambiguous. The message names the line and cause.
 * @retval PBNN_ELIMIT  As for psoann_table_new().
 */
PSOANN_API pbnn_status psoann_table_load(const char *path, const pbnn_options *options,
                                         psoann_table **table, pbnn_error *err);

/** Like psoann_table_load(), from @p length bytes of text. */
PSOANN_API pbnn_status psoann_table_parse(const char *text, size_t length,
                                          const pbnn_options *options, psoann_table **table,
                                          pbnn_error *err);

/** Copy a table. */
PSOANN_API pbnn_status psoann_table_copy(const psoann_table *table, psoann_table **copy,
                                         pbnn_error *err);

/** Free a table. */
PSOANN_API void psoann_table_free(psoann_table *table);

/** The number of inputs. */
PSOANN_API size_t psoann_table_input_count(const psoann_table *table);

/** The number of outputs. */
PSOANN_API size_t psoann_table_output_count(const psoann_table *table);

/** The number of rows that the table holds. */
PSOANN_API size_t psoann_table_row_count(const psoann_table *table);

/** 1 if the table is complete, and otherwise 0. */
PSOANN_API int32_t psoann_table_is_complete(const psoann_table *table);

/** The name of an input, counted from 0, or NULL past the last. */
PSOANN_API const char *psoann_table_input_name(const psoann_table *table, size_t index);

/** The name of an output, counted from 0, or NULL past the last. */
PSOANN_API const char *psoann_table_output_name(const psoann_table *table, size_t index);

/** The number of (row, output) pairs that must be 1. */
PSOANN_API uint64_t psoann_table_on_count(const psoann_table *table);

/** The number of (row, output) pairs that must be 0. */
PSOANN_API uint64_t psoann_table_off_count(const psoann_table *table);

/**
 * Copy out @p count rows, from row @p first on.
 *
 * @param[out] input_values  NULL, or room for `count * inputs` bytes: 0 or 1.
 * @param[out] output_values NULL, or room for `count * outputs` bytes: 0, 1 or ::PSOANN_DONT_CARE.
 * @retval PBNN_ERANGE The table has no such rows.
 */
PSOANN_API pbnn_status psoann_table_values(const psoann_table *table, size_t first, size_t count,
                                           uint8_t *input_values, uint8_t *output_values,
                                           pbnn_error *err);

PBNN_END_DECLS

#endif
