/* Follows one state to its orbit by Brent's method, a bounded amount at a time. */
#ifndef DYNAMICS_TRACER_H
#define DYNAMICS_TRACER_H

#include "pbnn/dynamics/net.h"

/* Brent's method sees a repeat within this many times transient + period updates. */
enum { BRENT_FACTOR = 3 };

#define MOST_STEPS 1000000000000000000

enum trace_phase { FIND_PERIOD, FIND_LEAST, TAKE_LEAD, FIND_ENTRY, TRACED };

struct tracer {
    const pbnn_net *net;
    enum trace_phase phase;
    uint64_t max_steps, updates;
    uint64_t done, saved_at; /* updates within the phase */
    uint64_t transient, period;
    /* One allocation. `least` holds the saved state until the period is known. */
    uint64_t *start, *runner, *least, *work;
};

pbnn_status pbnni_tracer_init(struct tracer *tracer, const pbnn_net *net, const uint64_t *start,
                              uint64_t max_steps, pbnn_error *err);
void pbnni_tracer_free(struct tracer *tracer);

/* Works for about a millisecond, or until the phase is TRACED. */
pbnn_status pbnni_tracer_advance(struct tracer *tracer, pbnn_error *err);

#endif
