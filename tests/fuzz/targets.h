/* One target for each parser. It parses any bytes, and then uses what it got. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include <psoann.h>

struct fuzz_target {
    const char *name; /* also the folder of its seeds */
    /* Gives the parser's status. Aborts if what was parsed does not survive a round trip. */
    pbnn_status (*run)(const char *name, const char *text, size_t size, pbnn_error *err);
};

/* Ends with {0}. */
extern const struct fuzz_target fuzz_targets[];

#endif
