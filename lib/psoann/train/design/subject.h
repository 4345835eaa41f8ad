/* The table that a design works on, and what can be told about it at once. */
#ifndef DESIGN_SUBJECT_H
#define DESIGN_SUBJECT_H

#include "psoann/train/problem.h"

enum { WORD_ROWS = 64, INPUTS_IN_WORD = 6 };

struct subject {
    const psoann_table *table; /* the user's, without the inputs that nothing depends on */
    psoann_table *owned;       /* `table`, if any input was left out */
    size_t *columns;           /* for each of its inputs, the user's */
    size_t words;              /* that hold rows */
    uint64_t *needed;          /* the rows on which some output is specified */
    size_t needed_rows;
    uint64_t specified_bits;
    size_t hidden_bound; /* no exact network has fewer hidden neurons; this is a proof */
};

/* `subject` starts as {0}, and is to be freed even after a failure. */
pbnn_status psoanni_subject_init(struct subject *subject, const psoann_table *table,
                                 pbnn_error *err);
void psoanni_subject_free(struct subject *subject);

/* Fills in no more than the needed rows and the counts, of a subject that starts as {table}. */
pbnn_status psoanni_subject_count(struct subject *subject, pbnn_error *err);

/* Adds to a row of `to` what row `source` of `from` specifies, from its output `first` on. */
static inline void table_merge_row(psoann_table *to, size_t row, const psoann_table *from,
                                   size_t source, size_t first)
{
    for (size_t output = 0; output < to->outputs; output++) {
        uint64_t on = pbnni_bit(table_on(from, first + output), source);
        uint64_t care = pbnni_bit(table_care(from, first + output), source);
        table_on(to, output)[row / WORD_ROWS] |= on << row % WORD_ROWS;
        table_care(to, output)[row / WORD_ROWS] |= care << row % WORD_ROWS;
    }
}

static inline uint32_t count_bits(uint64_t word)
{
    return (uint32_t)__builtin_popcountll(word);
}

/* In a complete table: a word of `column`, with each row's bit read from the row that differs from
 * it in `input` alone. */
static inline uint64_t neighbours(const psoann_table *table, const uint64_t *column, size_t word,
                                  size_t input)
{
    if (input >= INPUTS_IN_WORD)
        return column[word ^ (size_t)1 << (input - INPUTS_IN_WORD)];
    uint64_t high = table_input(table, input)[0], bits = column[word];
    return (bits & high) >> (1U << input) | (bits & ~high) << (1U << input);
}

#endif
