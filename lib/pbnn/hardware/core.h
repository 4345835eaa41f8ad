/* The inside of a core. */
#ifndef HARDWARE_CORE_H
#define HARDWARE_CORE_H

#include "base/random.h"
#include "pbnn/dynamics/net.h"

#include <pbnn/analysis.h>
#include <pbnn/core.h>

enum reset_origin { RESET_GIVEN, RESET_ANALYSIS, RESET_TRAJECTORY };

struct pbnn_core {
    pbnn_net *net;
    pbnn_job *job;           /* runs the analysis */
    pbnn_analysis *analysis; /* or NULL */
    bool self_start;
    enum reset_origin origin;
    uint64_t *reset;
    uint64_t *spare; /* room for one more state */
    char *reset_text;
    uint64_t period; /* of the reset state; 0 if it is not known to be periodic */
};

/* reset.c */

/* Sets every free cell of `state` to `value`, or at random if there is an `rng`. */
void pbnni_core_fill(const pbnn_net *net, bool value, struct rng *rng, uint64_t *state);

/* Whether all cells are equal. */
bool pbnni_core_is_endpoint(const pbnn_net *net, const uint64_t *state);

/* Sets `reset`, unless it was given, and `period`. The analysis is complete. */
pbnn_status pbnni_core_choose_reset(pbnn_core *core, pbnn_error *err);

/* module.c */

pbnn_status pbnni_core_module(const pbnn_core *core, pbnn_netlist **out, pbnn_error *err);

/* exercise.c */

/* Gives the module its test vectors. */
pbnn_status pbnni_core_exercise(const pbnn_core *core, pbnn_netlist *netlist, pbnn_error *err);

#endif
