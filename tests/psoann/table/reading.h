/* What the suites of the table readers share. */
#ifndef TESTS_PSOANN_TABLE_READING_H
#define TESTS_PSOANN_TABLE_READING_H

#include "support/nets.h"

#include <psoann.h>

/* A text, options as "name=value name=value", and what must come of them. */
struct reading {
    const char *text, *options, *expected;
};

pbnn_status parse_table(const char *text, const char *settings, psoann_table **table);

/* The table must read "INPUTS > OUTPUTS: ROWS". A complete table's rows are just their outputs. */
void require_table(struct reading reading);

/* The text must be refused with a message that holds `expected`. */
void require_refusal(struct reading reading);

/* A scenario for test_every_failure(), whose context is a struct reading. */
pbnn_status parse_and_free(void *reading);

#endif
