/* Reading an option's value from text. */
#ifndef BASE_OPTION_VALUE_H
#define BASE_OPTION_VALUE_H

#include "base/option_table.h"

struct option_value {
    uint64_t integer;
    double real;
};

enum { REAL_TEXT_SIZE = 32 };

/* Checks `text` against the kind and range of `row`. */
pbnn_status pbnni_option_parse(const struct option_row *row, const char *text,
                               struct option_value *value, pbnn_error *err);

/* Writes a text that reads back as exactly `value`. */
pbnn_status pbnni_option_format_real(double value, char text[REAL_TEXT_SIZE], pbnn_error *err);

#endif
