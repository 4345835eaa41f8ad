/* The truth table as the rest of the library reads it: one bit vector per column. */
#ifndef PSOANN_TABLE_TABLE_H
#define PSOANN_TABLE_TABLE_H

#include "base/memory.h"
#include "psoann/table/names.h"

#include <psoann/table.h>

enum {
    TABLE_MAX_INPUTS = 1024,
    TABLE_MAX_OUTPUTS = 1024,
    TABLE_MAX_EXPANDED_INPUTS = 24,
    TABLE_MAX_LISTED_ROWS = 1 << 22,
    TABLE_BLOCK_WORDS = 8, /* columns are whole blocks of 512 rows */
};

/* Row r of a column is pbnni_bit(column, r). Rows are distinct, and there is at least
 * one. Past the last row `on` and `care` are 0, and `input_bits` may hold anything. */
struct psoann_table {
    size_t inputs;
    size_t outputs;
    size_t rows;
    size_t words;         /* per column; a multiple of TABLE_BLOCK_WORDS */
    bool complete;        /* all 2^inputs rows, and input i of row r is bit i of r */
    struct names names;   /* the inputs, then the outputs */
    uint64_t *input_bits; /* the three arrays start on a block boundary */
    uint64_t *on;         /* must be 1; a subset of `care` */
    uint64_t *care;       /* must be 0 or must be 1 */
};

static inline uint64_t *table_input(const psoann_table *table, size_t input)
{
    return table->input_bits + input * table->words;
}

static inline uint64_t *table_on(const psoann_table *table, size_t output)
{
    return table->on + output * table->words;
}

static inline uint64_t *table_care(const psoann_table *table, size_t output)
{
    return table->care + output * table->words;
}

/* Refuses a number of columns that no table can have. */
pbnn_status psoanni_table_check_shape(uint64_t inputs, uint64_t outputs, pbnn_error *err);

/* A table of `rows` rows with no names yet, in which every output is a don't-care. If `complete`,
 * `rows` is 2^inputs and the input columns are filled in; otherwise they are 0. */
pbnn_status psoanni_table_alloc(size_t inputs, size_t outputs, size_t rows, bool complete,
                                psoann_table **table, pbnn_error *err);

/* Input `input` over word `word` of a complete table. */
static inline uint64_t complete_input_word(size_t input, size_t word)
{
    static const uint64_t within_word[] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC,
                                           0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00,
                                           0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
    return input < COUNT_OF(within_word)
               ? within_word[input]
               : -(uint64_t)((word >> (input - COUNT_OF(within_word))) & 1);
}

/* The rows that exist among the 64 of a column's word. */
static inline uint64_t table_row_mask(const psoann_table *table, size_t word)
{
    return word * 64 < table->rows ? pbnni_low_mask(table->rows - word * 64) : 0;
}

#endif
