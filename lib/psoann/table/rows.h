/* Rows as a file or a caller lists them, before they are made into a table. */
#ifndef PSOANN_TABLE_ROWS_H
#define PSOANN_TABLE_ROWS_H

#include "psoann/table/table.h"

enum symbol { SYMBOL_0, SYMBOL_1, SYMBOL_DONT_CARE, SYMBOL_NOTHING };

enum { MOST_COLUMNS = TABLE_MAX_INPUTS + TABLE_MAX_OUTPUTS };

/* One row's symbols. The spare bytes let readers work in whole words, and past the row's end are 0
 * when it is appended. */
typedef uint8_t symbol_row[MOST_COLUMNS + 8];

/* Rows from `first` on come from consecutive lines. */
struct line_run {
    size_t first, line;
};

/* Starts as {.columns = count}. A row has `pbnni_words(columns)` words in each plane. */
struct row_list {
    size_t columns, count;
    uint64_t *low;  /* bit 0 of each symbol */
    uint64_t *high; /* bit 1; NULL while every symbol is 0 or 1 */
    struct line_run *runs;
    size_t run_count, last_line, low_capacity, high_capacity, run_capacity;
};

pbnn_status psoanni_rows_append(struct row_list *list, const symbol_row symbols, size_t line,
                                pbnn_error *err);
void psoanni_rows_free(struct row_list *list);

/* The line that a row came from, for messages. */
size_t psoanni_rows_line(const struct row_list *list, size_t row);

static inline const uint64_t *rows_low(const struct row_list *list, size_t row)
{
    return list->low + row * pbnni_words(list->columns);
}

static inline const uint64_t *rows_high(const struct row_list *list, size_t row)
{
    return list->high + row * pbnni_words(list->columns);
}

static inline enum symbol rows_symbol(const struct row_list *list, size_t row, size_t column)
{
    bool high = list->high && pbnni_bit(rows_high(list, row), column);
    return (enum symbol)(2 * high + pbnni_bit(rows_low(list, row), column));
}

/* Whether any row has a don't-care in columns [first, end). */
bool psoanni_rows_have_dont_care(const struct row_list *list, size_t first, size_t end);

/* The table rows that a listed row stands for: `value`, with any of the bits of `open` added. */
struct cube {
    uint32_t value, open;
};

/* The cube of a row's first columns, of which there are at most TABLE_MAX_EXPANDED_INPUTS. */
static inline struct cube rows_cube(const struct row_list *list, size_t row, size_t inputs)
{
    uint64_t mask = pbnni_low_mask(inputs);
    return (struct cube){(uint32_t)(*rows_low(list, row) & mask),
                         list->high ? (uint32_t)(*rows_high(list, row) & mask) : 0};
}

/* Sets a cube's rows in a column. */
void psoanni_cube_paint(struct cube cube, uint64_t *column);

/* Refuses cubes over `inputs` columns that would take minutes to paint, into `planes` columns each
 * at most. */
pbnn_status psoanni_rows_check_work(const struct row_list *list, size_t inputs, size_t planes,
                                    pbnn_error *err);

#endif
