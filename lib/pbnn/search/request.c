#include "pbnn/search/request.h"

#include "pbnn/dynamics/perm.h"

#include <inttypes.h>

#define MOST_PERIOD 281474976710656 /* 2^48 */
#define MOST_COUNT 1000000000000
#define ENDLESS ((uint64_t)INT64_MAX)

enum {
    MOST_EXHAUSTIVE_CELLS = 10,
    MOST_EXHAUSTIVE = 1 << 22,
    /* Generations in a lineage. Climbing needs more than gathering does. */
    SHORT_LINEAGE = 16,
    LONG_LINEAGE = 64,
    /* Default budgets are powers of two. Past the paper's size they halve every two cells. */
    PAPER_CELLS = 17,
    GATHERING_BITS = 20,
    CLIMBING_BITS = 24,
    SEEKING_BITS = 26,
    LEAST_BUDGET_BITS = 14
};

static const struct option_row option_rows[] = {
    CHOICE_OPTION(algorithm, "default", "default|paper",
                  "refute cheaply and prove what is left, or follow the paper"),
    CHOICE_OPTION(goal, "auto", "auto|count|longest|transient|first|smallest",
                  "most GBPOs, longest period, shortest transient, any one, or one with the fewest "
                  "cells; auto is first if a period is asked for, and else count"),
    INT_OPTION(period, , 1, MOST_PERIOD, "accept only this period"),
    INT_OPTION(min_period, , 1, MOST_PERIOD, "accept no shorter period"),
    INT_OPTION(max_period, , 1, MOST_PERIOD, "accept no longer period"),
    INT_OPTION(period_multiple, , 1, MOST_PERIOD, "accept only multiples of this period"),
    INT_OPTION(stop_after, , 1, MOST_COUNT, "stop when this many GBPOs are found"),
    CHOICE_OPTION(strategy, "auto", "auto|random|evolve|guided",
                  "sample at random, mutate the best GBPOs, or favour wirings with long orbits"),
    INT_OPTION(restart, , 1, 1000000000, "generations before starting afresh; by default 16 or 64"),
    INT_OPTION(size_evaluations, 1048576, 1, MOST_COUNT,
               "goal smallest: candidates to try at each size that is too large to try them all"),
    INT_OPTION(population, 50, 1, 16384, "paper: individuals, M"),
    INT_OPTION(recalled, 50, 0, 16384, "paper: most parents drawn from the archive, Me"),
    INT_OPTION(discovery_generations, 1000, 0, 1000000000, "paper: last generation of Part 1, gm1"),
    INT_OPTION(generations, 1000, 0, 1000000000, "paper: last generation of Part 2, gmax"),
    BUDGET_OPTIONS,
    INT_OPTION(memory, , 1, 1073741824, "limit in MiB on each proof of a large network"),
    MACHINE_OPTIONS,
    JOB_FILE_OPTIONS,
};
const struct option_table pbnni_search_option_table = OPTION_TABLE("search", option_rows);

static const char *const paper_only[] = {"population", "recalled", "discovery_generations",
                                         "generations", NULL};
static const char *const default_only[] = {
    "period", "min_period", "max_period", "period_multiple", "strategy", "restart", NULL};

static pbnn_status refuse_any(const pbnn_options *options, const char *const *names,
                              const char *owner, pbnn_error *err)
{
    for (; *names; names++)
        if (pbnn_options_is_set(options, *names))
            return pbnni_fail(err, PBNN_EINVAL, "the option %s belongs to %s", *names, owner);
    return PBNN_OK;
}

static uint64_t option_or(const pbnn_options *options, const char *name, uint64_t otherwise)
{
    return pbnn_options_is_set(options, name) ? pbnn_options_int(options, name) : otherwise;
}

static pbnn_status read_paper(struct request *request, const pbnn_options *options, pbnn_error *err)
{
    TRY(refuse_any(options, default_only, "the default algorithm, not the paper's", err));
    if (request->goal != GOAL_COUNT)
        return pbnni_fail(err, PBNN_EINVAL, "the paper's algorithm has only the goal count");
    if (request->family.choices != 1)
        return pbnni_fail(err, PBNN_EINVAL, "the paper's algorithm takes one CN or rule at a time");
    request->population = (size_t)pbnn_options_int(options, "population");
    request->recalled = (size_t)pbnn_options_int(options, "recalled");
    request->discovery_generations = pbnn_options_int(options, "discovery_generations");
    request->generations = pbnn_options_int(options, "generations");
    request->budget = UINT64_MAX;
    request->levels[request->level_count++] =
        (struct level){.cells = request->family.cells, .end = ENDLESS};
    return pbnni_family_check(&request->family, request->family.cells, err);
}

/* Narrows the filter to the periods that can be, and leaves `least` at the first of them. */
static pbnn_status read_periods(struct request *request, const pbnn_options *options,
                                pbnn_error *err)
{
    uint64_t least = MAX(option_or(options, "period", 1), option_or(options, "min_period", 1));
    uint64_t most =
        MIN(option_or(options, "period", UINT64_MAX), option_or(options, "max_period", UINT64_MAX));
    uint64_t multiple = option_or(options, "period_multiple", 1);
    least = (least + multiple - 1) / multiple * multiple;
    if (least > most)
        return pbnni_fail(err, PBNN_EINVAL,
                          "no period meets all of period, min_period, max_period and "
                          "period_multiple, as they are given");
    if (request->family.odd && least % 2) {
        if (least + multiple > most)
            return pbnni_fail(err, PBNN_EIMPOSSIBLE,
                              "no GBPO has the odd period %" PRIu64
                              ": the CNs and their like give -y for -x, so a GBPO is its own "
                              "negation and its period is even; try %" PRIu64,
                              least, 2 * least);
        least += multiple;
    }
    request->wanted = (struct period_filter){least, most, multiple};
    return PBNN_OK;
}

static pbnn_status check_size(const struct request *request, size_t cells, pbnn_error *err)
{
    TRY(pbnni_family_check(&request->family, cells, err));
    uint64_t inner_states = pbnni_low_mask(cells) - 1;
    if (request->wanted.least > inner_states)
        return pbnni_fail(err, PBNN_EIMPOSSIBLE,
                          "no GBPO of %zu cells has a period of %" PRIu64
                          " or more: there are only %" PRIu64 " states besides the endpoints",
                          cells, request->wanted.least, inner_states);
    return PBNN_OK;
}

static uint64_t parts(uint64_t total, uint64_t part)
{
    return (total + part - 1) / part;
}

static void add_level(struct request *request, size_t cells, uint64_t size_evaluations)
{
    struct level level = {.cells = cells};
    if (request->level_count) {
        const struct level *last = &request->levels[request->level_count - 1];
        level.start = last->end;
        level.generation = last->generation + parts(last->end - last->start, GENERATION_SIZE);
        level.lineage = last->lineage + parts(last->end - last->start, request->lineage_size);
    }
    uint64_t all = cells <= MOST_EXHAUSTIVE_CELLS
                       ? pbnni_arrangements(cells, cells) * request->family.choices
                       : UINT64_MAX;
    level.exhaustive = request->strategy == STRATEGY_AUTO && all <= MOST_EXHAUSTIVE;
    level.end = level.start + (level.exhaustive ? all : size_evaluations);
    request->levels[request->level_count++] = level;
}

static uint64_t default_budget(enum goal goal, size_t cells)
{
    size_t bits = goal == GOAL_LONGEST ? CLIMBING_BITS
                  : goal >= GOAL_FIRST ? SEEKING_BITS
                                       : GATHERING_BITS;
    size_t halvings = cells > PAPER_CELLS ? (cells - PAPER_CELLS) / 2 : 0;
    return UINT64_C(1) << MAX(bits - halvings, LEAST_BUDGET_BITS);
}

static pbnn_status lay_levels(struct request *request, const pbnn_options *options, pbnn_error *err)
{
    size_t most = request->family.cells;
    for (size_t cells = request->goal == GOAL_SMALLEST ? LEAST_CELLS : most; cells <= most; cells++)
        if (check_size(request, cells, NULL) == PBNN_OK)
            add_level(request, cells, pbnn_options_int(options, "size_evaluations"));
    if (!request->level_count)
        return check_size(request, most, err);
    struct level *last = &request->levels[request->level_count - 1];
    request->budget = UINT64_MAX;
    if (!last->exhaustive) {
        last->end = ENDLESS;
        request->budget = last->start + default_budget(request->goal, last->cells);
    }
    return PBNN_OK;
}

static pbnn_status read_default(struct request *request, const pbnn_options *options,
                                pbnn_error *err)
{
    TRY(refuse_any(options, paper_only, "the paper's algorithm", err));
    if (request->goal == GOAL_SMALLEST && request->family.mixed)
        return pbnni_fail(err, PBNN_EINVAL,
                          "a rule for each cell fixes N, so the goal cannot be smallest");
    if (request->goal >= GOAL_FIRST) {
        if (option_or(options, "stop_after", 1) != 1)
            return pbnni_fail(err, PBNN_EINVAL,
                              "the goals first and smallest stop at one GBPO; to stop after more, "
                              "use the goal count");
        request->stop_after = 1;
    }
    bool climbs = request->goal == GOAL_LONGEST || request->goal == GOAL_TRANSIENT;
    request->lineage_size =
        GENERATION_SIZE * option_or(options, "restart", climbs ? LONG_LINEAGE : SHORT_LINEAGE);
    TRY(read_periods(request, options, err));
    return lay_levels(request, options, err);
}

static enum goal goal_of(const pbnn_options *options)
{
    enum goal goal = (enum goal)pbnn_options_int(options, "goal");
    if (goal != GOAL_AUTO)
        return goal;
    bool names_period = pbnn_options_is_set(options, "period") ||
                        pbnn_options_is_set(options, "min_period") ||
                        pbnn_options_is_set(options, "max_period") ||
                        pbnn_options_is_set(options, "period_multiple");
    return names_period && !pbnn_options_is_set(options, "stop_after") ? GOAL_FIRST : GOAL_COUNT;
}

pbnn_status pbnni_request_init(struct request *request, const struct family *family,
                               const pbnn_options *options, pbnn_error *err)
{
    *request = (struct request){
        .family = *family,
        .paper = pbnn_options_int(options, "algorithm") != 0,
        .goal = goal_of(options),
        .strategy = (enum strategy)pbnn_options_int(options, "strategy"),
        .wanted = ANY_PERIOD,
        .seed = pbnn_options_int(options, "seed"),
        .stop_after = option_or(options, "stop_after", UINT64_MAX),
    };
    if (request->goal != GOAL_SMALLEST && pbnn_options_is_set(options, "size_evaluations"))
        return pbnni_fail(err, PBNN_EINVAL,
                          "the option size_evaluations belongs to the goal smallest");
    return request->paper ? read_paper(request, options, err) : read_default(request, options, err);
}

const struct level *pbnni_request_level(const struct request *request, uint64_t evaluation)
{
    const struct level *level = request->levels;
    while (level + 1 < request->levels + request->level_count && evaluation >= level->end)
        level++;
    return level;
}
