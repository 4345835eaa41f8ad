/* What a search is asked to do: its options, checked, and the numbering of its candidates. */
#ifndef SEARCH_REQUEST_H
#define SEARCH_REQUEST_H

#include "pbnn/search/family.h"

/* Both are in the order of their option's choices. */
enum goal { GOAL_AUTO, GOAL_COUNT, GOAL_LONGEST, GOAL_TRANSIENT, GOAL_FIRST, GOAL_SMALLEST };
enum strategy { STRATEGY_AUTO, STRATEGY_RANDOM, STRATEGY_EVOLVE, STRATEGY_GUIDED };

/* Candidates in a generation of the default algorithm. */
enum { GENERATION_SIZE = 4096 };

/* The candidates of one size. Only the goal `smallest` has more than one level. */
struct level {
    size_t cells;
    uint64_t start, end;          /* in evaluations */
    uint64_t generation, lineage; /* the numbers of its first */
    bool exhaustive;              /* it holds every permutation with every rule */
};

struct request {
    struct family family;
    bool paper;
    enum goal goal;
    enum strategy strategy; /* may be left at auto, since that depends on the level */
    struct period_filter wanted;
    uint64_t seed, stop_after, budget;
    /* The default algorithm */
    uint64_t lineage_size; /* in evaluations: a whole number of generations */
    struct level levels[MOST_WIRED_CELLS];
    size_t level_count;
    /* The paper's M, Me, gm1 and gmax */
    size_t population, recalled;
    uint64_t discovery_generations, generations;
};

extern const struct option_table pbnni_search_option_table;

pbnn_status pbnni_request_init(struct request *request, const struct family *family,
                               const pbnn_options *options, pbnn_error *err);

/* The level that holds an evaluation; the last level if it lies past them all. */
const struct level *pbnni_request_level(const struct request *request, uint64_t evaluation);

#endif
