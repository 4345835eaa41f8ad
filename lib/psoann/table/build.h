/* From listed rows to a table: expands cubes, merges repeats, and finds contradictions. */
#ifndef PSOANN_TABLE_BUILD_H
#define PSOANN_TABLE_BUILD_H

#include "psoann/table/rows.h"

/* The first three are in the order of the option's choices. */
enum unlisted { UNLISTED_0, UNLISTED_1, UNLISTED_DONT_CARE, UNLISTED_REFUSED };

struct build_rules {
    size_t inputs; /* the leading columns; the rest are outputs */
    enum unlisted unlisted;
    bool dont_care_wins; /* over a 0 or 1 that another row gives */
    bool from_file;      /* so that faults are PBNN_EFORMAT and name lines, not rows */
};

/* `names` are the finished names of the list's columns. */
pbnn_status psoanni_table_build(const struct row_list *list, const struct names *names,
                                struct build_rules rules, psoann_table **table, pbnn_error *err);

/* For a file that does not say which columns are inputs: takes the fewest leading ones that have
 * every combination and determine the rest. */
pbnn_status psoanni_table_infer(const struct row_list *list, const struct names *names,
                                psoann_table **table, pbnn_error *err);

/* Refuses to expand more inputs than the limit. `why` ends the sentence "they must be, ...". */
pbnn_status psoanni_table_check_expansion(size_t inputs, const char *why, pbnn_error *err);

#endif
