/* Deciding a candidate that is too large for one worker, in slices and on all of a job's threads.
 */
#ifndef SEARCH_PROOF_H
#define SEARCH_PROOF_H

#include "pbnn/search/judge.h"

#include <pbnn/analysis.h>

/* Starts as {.options = the job's}, from which the analysis takes threads, simd and memory. */
struct proof {
    const pbnn_options *options;
    pbnn_analysis *analysis; /* of the candidate in hand, once stage 2 is over */
};

/* Works on an UNPROVED candidate for a step. Call it with the same one until the verdict changes.
 */
pbnn_status pbnni_proof_advance(struct proof *proof, const struct judge *judge,
                                const struct question *question, struct candidate *candidate,
                                pbnn_job *job, pbnn_error *err);

void pbnni_proof_free(struct proof *proof);

#endif
