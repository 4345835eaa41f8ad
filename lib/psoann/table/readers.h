/* The readers of the three table formats. */
#ifndef PSOANN_TABLE_READERS_H
#define PSOANN_TABLE_READERS_H

#include "psoann/table/build.h"
#include "psoann/table/source.h"

/* Whether a text that begins with `start` is in the format. */
bool psoanni_looks_like_pla(struct span start);
bool psoanni_looks_like_truth(struct span start);

pbnn_status psoanni_read_pla(struct source *source, psoann_table **table, pbnn_error *err);
pbnn_status psoanni_read_truth(struct source *source, psoann_table **table, pbnn_error *err);

/* What a caller asks of delimited text. The lists of names are "" when not given. */
struct delimited_request {
    const char *columns, *outputs;
    bool waveform; /* refuses don't-cares, and empty rows between others */
};

/* Starts as {0}. The columns are in the order asked for, with the outputs last. */
struct delimited {
    struct names names;
    struct row_list rows;
    size_t inputs; /* 0 if neither the text nor the request marks the outputs */
};

/* Free `result` on failure too. */
pbnn_status psoanni_read_delimited(struct source *source, struct delimited_request request,
                                   struct delimited *result, pbnn_error *err);
void psoanni_delimited_free(struct delimited *result);

#endif
