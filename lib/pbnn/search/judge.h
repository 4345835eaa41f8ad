/*
 * Deciding candidates: refute cheaply, and accept only on proof.
 *
 * The verdict is exact, so it depends on no choice made here; those only set its cost. The stages:
 * 1. One block of random states is traced to its cycles. Most candidates end here.
 * 2. More and more blocks are traced for fewer and fewer steps, to find ever smaller basins.
 * 3. The proof: a trace of the whole image if it is tiny, the peel if it is small, and otherwise an
 *    analysis job (proof.h).
 */
#ifndef SEARCH_JUDGE_H
#define SEARCH_JUDGE_H

#include "pbnn/search/landscape.h"

#include <pbnn/extend.h>

enum verdict {
    UNJUDGED,
    REJECTED, /* no GBPO, or none with a wanted period */
    ACCEPTED,
    UNPROVED /* not refuted, and too large for a worker to prove */
};

struct candidate {
    struct wiring wiring;
    uint8_t verdict;
    uint64_t probes;         /* blocks traced so far */
    struct main_orbit orbit; /* whatever is known of it */
};

/* What is asked of each candidate. */
struct question {
    struct period_filter wanted;
    bool basin;     /* the largest basin, GBPO or not */
    bool transient; /* the longest transient of a GBPO */
};

/* Read-only while candidates are judged, but for each worker's own workspace. */
struct judge {
    const struct family *family;
    const struct screen_kernels *kernels;
    enum simd simd;
    size_t cells;
    bool small; /* whether workers can prove */
    struct row *random_block;
    struct landscape landscapes[MOST_FAMILY_RULES];
    size_t prepared; /* of the landscapes */
    struct workspace *workspaces;
    uint32_t workers;
};

/*
 * For a size that passes pbnni_family_check(), and that has a landscape if `small`. After a failure
 * too, pbnni_judge_free() is due.
 */
pbnn_status pbnni_judge_init(struct judge *judge, const struct family *family, size_t cells,
                             bool small, const pbnn_job *job, pbnn_error *err);
void pbnni_judge_free(struct judge *judge);

static inline bool pbnni_judge_is_ready(const struct judge *judge)
{
    return !judge->small || judge->prepared == judge->family->choices;
}

/* Does a step's worth of set-up. */
pbnn_status pbnni_judge_prepare(struct judge *judge, pbnn_error *err);

/* Stage 1. It leaves the verdict at UNPROVED if there is more to do. */
void pbnni_judge_screen(const struct judge *judge, const struct question *question,
                        struct candidate *candidate);

/* As much of stages 2 and 3 as a worker can do. */
void pbnni_judge_settle(const struct judge *judge, const struct question *question,
                        struct candidate *candidate, uint32_t worker);

/* The blocks that stages 1 and 2 trace in all. */
uint64_t pbnni_judge_probe_count(const struct judge *judge);

/* The end of a run of blocks, from block `first` on, that is about a millisecond's work. */
uint64_t pbnni_judge_probe_end(const struct judge *judge, uint64_t first);

/* Traces blocks `first` to `end` - 1. False if they refute the candidate. */
bool pbnni_judge_probe(const struct judge *judge, const struct question *question,
                       const struct candidate *candidate, uint64_t first, uint64_t end);

#endif
