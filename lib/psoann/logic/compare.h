/* Simulating a netlist against the networks that it was made from. */
#ifndef LOGIC_COMPARE_H
#define LOGIC_COMPARE_H

#include "psoann/logic/vectors.h"

#include <stdatomic.h>

struct worker;

/* What it points to is borrowed. The caller sets the first four fields, and zeroes the rest. */
struct comparison {
    const pbnn_netlist *netlist;
    struct assembly assembly;
    struct vectors vectors;
    bool registered; /* outputs follow the inputs by two edges */

    struct worker *workers;
    size_t worker_count;
    atomic_size_t next_block;
};

/* From a step of `job`, works until its slice ends. A difference is PBNN_EINTERNAL. */
pbnn_status psoanni_compare_step(struct comparison *comparison, pbnn_job *job, pbnn_error *err);

/* Between steps: the share of the vectors that have passed, which is exactly 1 at the end. */
double psoanni_compare_progress(const struct comparison *comparison);

void psoanni_compare_clear(struct comparison *comparison);

#endif
