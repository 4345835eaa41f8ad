/* The cells of one line of delimited text. */
#ifndef PSOANN_TABLE_CELLS_H
#define PSOANN_TABLE_CELLS_H

#include "base/text.h"

enum { BLANK_SEPARATOR = ' ', NOT_A_VALUE = -1 };

/* Starts as {line, separator}. A blank separator stands for any run of blanks. */
struct cells {
    struct span rest;
    char separator;
    bool finished;
};

/* Takes the next cell, without padding or quotes; a quote within stays doubled. A cell whose quote
 * is not closed keeps it. */
bool psoanni_cells_next(struct cells *cells, struct span *cell);

/* SYMBOL_0, SYMBOL_1, SYMBOL_DONT_CARE or NOT_A_VALUE. */
int psoanni_cell_value(struct span cell);

/* Whether a line holds only blanks, separators and quotes. */
bool psoanni_line_is_empty(struct span line);

/* Whether a line starts with "# ". A spreadsheet's #N/A starts a broken row, not a comment. */
bool psoanni_line_is_comment(struct span line);

/* Whether a line is drawn across the table, as Logisim's rule and Markdown's fences are. */
bool psoanni_line_is_rule(struct span line);

#endif
