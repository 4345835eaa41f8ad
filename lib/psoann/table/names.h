/* The column names of a table, network or waveform. */
#ifndef PSOANN_TABLE_NAMES_H
#define PSOANN_TABLE_NAMES_H

#include "base/text.h"

/* Starts as {0}. Once finished, the names are distinct, non-empty UTF-8. */
struct names {
    size_t count;
    char **items;
};

/* Makes room for `count` names, none of them set. */
pbnn_status psoanni_names_init(struct names *names, size_t count, pbnn_error *err);
pbnn_status psoanni_names_set(struct names *names, size_t index, struct span name, pbnn_error *err);

/* Refuses a name that two columns share. */
pbnn_status psoanni_names_check(const struct names *names, pbnn_error *err);

/* Calls unset inputs x1... and unset outputs y1..., and tells equal names apart by a suffix. */
pbnn_status psoanni_names_complete(struct names *names, size_t inputs, pbnn_error *err);

/* Finished names from a caller's arrays, either of which may be NULL. Free them on failure too. */
pbnn_status psoanni_names_make(struct names *names, size_t inputs, const char *const *input_names,
                               size_t outputs, const char *const *output_names, pbnn_error *err);

/* Free the copy on failure too. */
pbnn_status psoanni_names_copy(struct names *copy, const struct names *names, pbnn_error *err);
void psoanni_names_free(struct names *names);

/* Whether `items` reads PREFIX1, PREFIX2... */
bool psoanni_names_are_default(char *const *items, size_t count, char prefix);

#endif
