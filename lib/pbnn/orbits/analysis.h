/* The inside of an exact analysis. */
#ifndef ORBITS_ANALYSIS_H
#define ORBITS_ANALYSIS_H

#include "pbnn/orbits/hop.h"
#include "pbnn/orbits/sweep.h"
#include "pbnn/orbits/walk.h"

#include <pbnn/analysis.h>

enum { MOST_EXACT_CELLS = IMAGE_MOST_CELLS };

enum method { METHOD_AUTO, METHOD_SWEEP, METHOD_WALK, METHOD_HOP };

enum analysis_phase {
    ANALYSIS_BEGIN,
    ANALYSIS_IMAGE,
    ANALYSIS_PLAN,
    ANALYSIS_SWEEP,
    ANALYSIS_HOP,
    ANALYSIS_WALK,
    ANALYSIS_RANK,
    ANALYSIS_DONE,
};

struct pbnn_analysis {
    pbnn_net *net;
    pbnn_job *job;
    enum method method;
    bool wants_transients, wants_leaves;
    bool saves;      /* it is a shard, or has a checkpoint */
    json_t *subject; /* then, the network */
    uint64_t memory; /* the limit in bytes, or 0 until it is needed */
    enum analysis_phase phase;
    bool cut_short;

    struct stepper stepper;
    struct source source;
    struct planner planner;
    struct sweep sweep;
    struct hop hop;
    struct walk walk;

    /* The shard's units are swept in epochs. `total` holds the first `swept`, and can be saved. */
    uint64_t swept, epoch_end;
    bool all_swept;
    struct tally total;

    size_t ranked; /* orbits of `total`, or of the hop, that are in the ranking */
    struct ranking ranking;
    _Atomic uint64_t *image; /* a bit for each folded state that has a predecessor */
};

/* classify.c */

pbnn_status pbnni_classify_step(void *state, pbnn_job *job, pbnn_error *err);

/* Frees all that the results do not need. */
void pbnni_classify_release(pbnn_analysis *analysis);

/* analysis_file.c */

/* Lets the job be saved, resumed and merged. */
pbnn_status pbnni_analysis_attach(pbnn_analysis *analysis, const pbnn_options *options,
                                  pbnn_error *err);

#endif
