/* The header of delimited text: where it is, what separates its cells, and what each column is. */
#ifndef PSOANN_TABLE_HEADER_H
#define PSOANN_TABLE_HEADER_H

#include "psoann/table/readers.h"

/* What to do with a cell, other than storing it at a position from 0 up. */
enum column_use {
    COLUMN_IGNORED = -1, /* left out by the request */
    COLUMN_UNNAMED = -2, /* must be empty, or, if it is the first, number the rows */
    COLUMN_BAR = -3,     /* stands between the inputs and the outputs */
};

/* Starts as {0}. */
struct header {
    char separator;
    struct names cells; /* NULL where a cell is empty */
    int *uses;          /* for each cell, a position or an enum column_use */
};

/* Takes the lines up to the header, and fills in its separator and cells. `wanted` is the name of
 * a column that it is known to have, or empty. */
pbnn_status psoanni_header_read(struct source *source, struct span wanted, struct header *header,
                                pbnn_error *err);

/* Decides the use of each cell, and gives `result` its names and inputs. */
pbnn_status psoanni_header_assign(struct header *header, struct delimited_request request,
                                  struct delimited *result, pbnn_error *err);

#endif
