/*
 * Decides what each attempt tries.
 *
 * A plan depends only on the archive and on the plans before it, and takes those since the last
 * success to have failed. So attempts can be planned ahead, and run side by side.
 */
#ifndef DESIGN_PLAN_H
#define DESIGN_PLAN_H

#include "psoann/train/design/archive.h"
#include "psoann/train/design/subject.h"

enum attempt_kind {
    ATTEMPT_DROP,    /* remove the least useful neurons of the best network */
    ATTEMPT_FRESH,   /* start at random with a few neurons too many, and remove them one by one */
    ATTEMPT_GROW,    /* start at random with few neurons, and add more whenever it is stuck */
    ATTEMPT_FLAT,    /* one neuron for each output, and no hidden layer */
    ATTEMPT_TIGHTEN, /* scale the best network down to a smaller range */
    ATTEMPT_THIN,    /* set some of its weights to 0 */
};

struct plan {
    enum attempt_kind kind;
    uint64_t number;
    const struct draft *base; /* NULL for a random start */
    struct size bar;          /* a success is less than this... */
    struct limits limits;     /* ...and within these */
    size_t first_neurons, most_neurons;
    size_t cut;        /* weights to set to 0 */
    uint64_t sweeps;   /* over all neurons, before it gives up */
    uint64_t patience; /* likewise, with no fall in the wrong bits */
    uint64_t work;     /* likewise */
    size_t track;
    bool calm;       /* the settings for large problems are used, if this is one */
    bool all_rows;   /* the table seems to have no pattern that some of its rows could show */
    bool polishes;   /* it keeps the number of neurons */
    uint64_t charge; /* the work that a failure is expected to take */
};

/* The search under one set of limits. */
struct track {
    struct limits limits;
    struct size best;
    uint64_t shrink_work, polish_work;
    uint64_t tries, misses, polish_misses;
    size_t neuron_cut, weight_cut;
    int32_t range_cut;
    bool calm;     /* changes after each failure to drop neurons */
    bool thinning; /* that paid last time */
};

enum { MOST_TRACKS = 8 };

/* Plain data, so that it can be rolled back. */
struct planner {
    const struct subject *subject;
    uint64_t number;     /* of the next plan */
    uint64_t usual_work; /* the default budget, which sizes the attempts that may not end */
    size_t track_count;
    struct track tracks[MOST_TRACKS];
};

/* False if there is nothing left to try. */
bool psoanni_plan(struct planner *planner, const struct archive *archive, struct plan *plan);

/* Notes that `plan`, the last one made, succeeded. */
void psoanni_plan_succeeded(struct planner *planner, const struct plan *plan, uint64_t sweeps,
                            uint64_t work);

/* Work is counted in rough vector operations, by these formulas, so it is the same everywhere. */
enum { WORK_PER_EVALUATION = 1024, USUAL_SCANS = 2 };

static inline uint64_t pass_work(const psoann_table *table, size_t rows)
{
    enum { PER_INPUT = 3, PER_OUTPUT = 8 };
    return pbnni_words(rows) * (PER_INPUT * table->inputs + PER_OUTPUT * table->outputs);
}

static inline uint64_t visit_work(const psoann_table *table, size_t rows, size_t scans)
{
    enum { PER_OUTPUT_WORD = 50, PER_OUTPUT = 80, PER_SCAN_ROW = 5, PER_SCAN = 1400 };
    return pass_work(table, rows) +
           table->outputs * ((uint64_t)PER_OUTPUT_WORD * pbnni_words(rows) + PER_OUTPUT) +
           scans * ((uint64_t)PER_SCAN_ROW * rows + PER_SCAN);
}

#endif
