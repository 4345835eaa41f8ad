/* The phases of an exact analysis, and the choice between a sweep, a hop and a walk. */
#include "base/capacity.h"
#include "base/memory.h"
#include "pbnn/orbits/budget.h"

#include <inttypes.h>
#include <math.h>
#include <pbnn/shards.h>

enum {
    MOST_TINY_CELLS = 12,  /* walked at once, since planning would take longer */
    RING_WALK_CYCLES = 60, /* for each state */
    TABLE_WALK_CYCLES = 100,
    LEAST_TABLE_STATES = 4 * BLOCK_STATES,
    MOST_TABLE_STATES = 1 << 30,
    ORBITS_PER_STEP = 1 << 16,
};

#define EPOCH_STATES 2e9 /* between two points at which a sweep can be saved: a few seconds */

void pbnni_classify_release(pbnn_analysis *analysis)
{
    pbnni_planner_free(&analysis->planner);
    pbnni_sweep_free(&analysis->sweep);
    pbnni_hop_free(&analysis->hop);
    pbnni_walk_free(&analysis->walk);
    pbnni_source_free(&analysis->source);
    if (!analysis->saves)
        pbnni_tally_free(&analysis->total);
}

static void start_afresh(pbnn_analysis *analysis, enum analysis_phase phase)
{
    pbnni_classify_release(analysis);
    pbnni_tally_free(&analysis->total);
    analysis->swept = 0;
    analysis->phase = phase;
}

static pbnn_status start_walk(pbnn_analysis *analysis, pbnn_error *err)
{
    if (!pbnni_budget_allows_walk(analysis))
        return pbnni_budget_refuse(analysis, err);
    start_afresh(analysis, ANALYSIS_WALK);
    uint64_t spare = pbnni_budget_working_bytes(analysis) - pbnni_walk_bytes(&analysis->stepper);
    return pbnni_walk_init(&analysis->walk, &analysis->stepper, spare, err);
}

static pbnn_status start_hop_or_walk(pbnn_analysis *analysis, pbnn_error *err)
{
    unsigned spacing = pbnni_budget_hop_spacing(analysis);
    if (spacing == 0)
        return start_walk(analysis, err);
    start_afresh(analysis, ANALYSIS_HOP);
    return pbnni_hop_init(&analysis->hop, &analysis->stepper, spacing, analysis->job,
                          pbnni_budget_hop_workers(analysis), err);
}

static pbnn_status make_source(pbnn_analysis *analysis, pbnn_error *err)
{
    if (analysis->source.stepper)
        return PBNN_OK;
    return pbnni_source_init(&analysis->source, &analysis->stepper, err);
}

static pbnn_status start_classifying(pbnn_analysis *analysis, pbnn_error *err)
{
    if (analysis->all_swept) {
        analysis->phase = ANALYSIS_RANK;
        return PBNN_OK;
    }
    if (analysis->method == METHOD_HOP)
        return start_hop_or_walk(analysis, err);
    if (analysis->method == METHOD_WALK ||
        (analysis->stepper.cells <= MOST_TINY_CELLS && pbnni_budget_allows_walk(analysis)))
        return start_walk(analysis, err);
    TRY(make_source(analysis, err));
    analysis->phase = ANALYSIS_PLAN;
    return pbnni_planner_init(&analysis->planner, &analysis->source,
                              pbnni_budget_table_room(analysis), err);
}

static pbnn_status start_image(pbnn_analysis *analysis, pbnn_error *err)
{
    if (pbnni_budget_working_bytes(analysis) == 0)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "the states with no predecessor need %" PRIu64
                          " MiB, and the memory limit is %" PRIu64 " MiB",
                          pbnni_budget_image_bytes(analysis) >> MIB_BITS,
                          pbnni_budget_bytes(analysis) >> MIB_BITS);
    analysis->image = pbnni_array(pbnni_budget_image_bytes(analysis), 1);
    if (!analysis->image)
        return pbnni_no_memory(err);
    TRY(make_source(analysis, err));
    struct sweep_limits limits = {.workers = pbnni_budget_workers(analysis, analysis->source.size)};
    TRY(pbnni_sweep_init(&analysis->sweep, &analysis->source, (struct plan){0}, limits, err));
    analysis->sweep.image = analysis->image;
    pbnni_sweep_start(&analysis->sweep, SWEEP_IMAGE, 0, analysis->source.unit_count);
    analysis->phase = ANALYSIS_IMAGE;
    return PBNN_OK;
}

static pbnn_status begin(pbnn_analysis *analysis, pbnn_error *err)
{
    enum simd simd = (enum simd)pbnn_job_simd(analysis->job);
    TRY(pbnni_stepper_init(&analysis->stepper, analysis->net, true, simd, err));
    analysis->ranking.most = pbnni_budget_bytes(analysis) / 8 / (2 * sizeof(struct orbit));
    return analysis->wants_leaves ? start_image(analysis, err) : start_classifying(analysis, err);
}

static pbnn_status find_image(pbnn_analysis *analysis, pbnn_error *err)
{
    bool done;
    if (pbnni_sweep_advance(&analysis->sweep, analysis->job, &done) != PBNN_OK)
        return pbnni_no_memory(err);
    if (!done)
        return PBNN_OK;
    pbnni_sweep_free(&analysis->sweep);
    return start_classifying(analysis, err);
}

/* The first unit of a shard, counted from 0, or the end of the last. */
static uint64_t shard_start(const pbnn_analysis *analysis, uint32_t shard)
{
    return analysis->source.unit_count * shard / pbnn_job_shard_count(analysis->job);
}

static uint64_t first_unit(const pbnn_analysis *analysis)
{
    return shard_start(analysis, pbnn_job_shard(analysis->job) - 1);
}

static uint64_t own_units(const pbnn_analysis *analysis)
{
    return shard_start(analysis, pbnn_job_shard(analysis->job)) - first_unit(analysis);
}

static void start_pass(pbnn_analysis *analysis, enum sweep_goal goal)
{
    uint64_t first = first_unit(analysis);
    pbnni_sweep_start(&analysis->sweep, goal, first + analysis->swept, first + analysis->epoch_end);
}

static void start_epoch(pbnn_analysis *analysis)
{
    const struct source *source = &analysis->source;
    uint64_t units = own_units(analysis);
    double epoch =
        analysis->saves ? (double)source->unit_count * EPOCH_STATES / source->size : INFINITY;
    analysis->all_swept = analysis->swept >= units;
    analysis->phase = analysis->all_swept ? ANALYSIS_RANK : ANALYSIS_SWEEP;
    analysis->epoch_end = (uint64_t)fmin((double)analysis->swept + ceil(epoch), (double)units);
    start_pass(analysis, SWEEP_CLASSIFY);
}

/* Each worker ends up with most of the distinct states, so a tight limit means fewer workers. */
static pbnn_status start_sweep(pbnn_analysis *analysis, pbnn_error *err)
{
    struct plan plan = analysis->planner.plan;
    uint64_t room = pbnni_budget_table_room(analysis);
    bool contracts = plan.cost * analysis->source.size <
                     ldexp(analysis->stepper.ring ? RING_WALK_CYCLES : TABLE_WALK_CYCLES,
                           (int)analysis->stepper.cells);
    bool fits = analysis->planner.states_left <= (double)MIN(room, MOST_TABLE_STATES);
    pbnni_planner_free(&analysis->planner);
    if (pbnni_budget_allows_walk(analysis) ? !contracts || !fits
                                           : !fits && analysis->method != METHOD_SWEEP)
        return start_hop_or_walk(analysis, err);
    size_t workers = pbnni_budget_workers(analysis, plan.cost * analysis->source.size);
    workers = (size_t)fmax(
        1, fmin((double)workers, (double)room / (2 * plan.states + LEAST_TABLE_STATES)));
    struct sweep_limits limits = {
        workers, (size_t)MIN(room / workers, MOST_TABLE_STATES),
        (size_t)(pbnni_budget_working_bytes(analysis) / 4 / TALLY_BYTES_PER_ORBIT)};
    TRY(pbnni_sweep_init(&analysis->sweep, &analysis->source, plan, limits, err));
    analysis->sweep.wants_transients = analysis->wants_transients;
    start_epoch(analysis);
    return PBNN_OK;
}

static pbnn_status plan(pbnn_analysis *analysis, pbnn_error *err)
{
    pbnni_planner_advance(&analysis->planner);
    return analysis->planner.done ? start_sweep(analysis, err) : PBNN_OK;
}

/* Whether an orbit may have a transient that the blind steps hid. */
static bool needs_settling(const pbnn_analysis *analysis)
{
    const struct sweep *sweep = &analysis->sweep;
    bool whole = analysis->epoch_end - analysis->swept == analysis->source.unit_count;
    for (size_t i = 0; sweep->unsettled.count > 0 && i < sweep->tally.count; i++) {
        const struct orbit *orbit = &sweep->tally.orbits[i];
        if (orbit->transient == 0 && (!whole || orbit->basin > orbit->period))
            return true;
    }
    return false;
}

static void report_sweep(pbnn_analysis *analysis)
{
    const struct sweep *sweep = &analysis->sweep;
    double epoch_start = (double)analysis->swept, size = (double)analysis->epoch_end - epoch_start;
    double done = (double)(pbnni_sweep_position(sweep) - first_unit(analysis)) - epoch_start;
    if (analysis->wants_transients)
        done = (done + (sweep->goal == SWEEP_SETTLE ? size : 0)) / 2;
    pbnn_job_set_progress(analysis->job, (epoch_start + done) / (double)own_units(analysis));
}

static pbnn_status sweep(pbnn_analysis *analysis, pbnn_error *err)
{
    bool done;
    pbnn_status status = pbnni_sweep_advance(&analysis->sweep, analysis->job, &done);
    if (status != PBNN_OK)
        return status == PBNN_ELIMIT ? start_walk(analysis, err) : pbnni_no_memory(err);
    report_sweep(analysis);
    if (!done)
        return PBNN_OK;
    if (analysis->sweep.goal == SWEEP_CLASSIFY && needs_settling(analysis)) {
        start_pass(analysis, SWEEP_SETTLE);
        return PBNN_OK;
    }
    TRY(pbnni_tally_absorb(&analysis->total, &analysis->sweep.tally, err));
    if (analysis->total.count > analysis->sweep.limits.orbits)
        return start_walk(analysis, err);
    analysis->swept = analysis->epoch_end;
    start_epoch(analysis);
    return PBNN_OK;
}

static pbnn_status hop(pbnn_analysis *analysis, pbnn_error *err)
{
    pbnn_status status = pbnni_hop_advance(&analysis->hop);
    if (status != PBNN_OK)
        return status == PBNN_ELIMIT ? start_walk(analysis, err) : pbnni_no_memory(err);
    pbnn_job_set_progress(analysis->job, pbnni_hop_progress(&analysis->hop));
    if (analysis->hop.phase == HOP_DONE) {
        analysis->ranking.max_transient = analysis->hop.beacons.transient;
        analysis->phase = ANALYSIS_RANK;
    }
    return PBNN_OK;
}

static pbnn_status walk(pbnn_analysis *analysis, pbnn_error *err)
{
    bool tidy;
    TRY(pbnni_ranking_tidy(&analysis->ranking, false, &tidy, err));
    if (tidy)
        TRY(pbnni_walk_advance(&analysis->walk, &analysis->ranking, err));
    pbnn_job_set_progress(analysis->job, pbnni_walk_progress(&analysis->walk));
    if (analysis->walk.phase == WALK_DONE)
        analysis->phase = ANALYSIS_RANK;
    return PBNN_OK;
}

static const struct tally *unranked(const pbnn_analysis *analysis)
{
    return analysis->hop.stepper ? &analysis->hop.beacons.tally : &analysis->total;
}

static pbnn_status rank(pbnn_analysis *analysis, const struct tally *tally, pbnn_error *err)
{
    bool last = analysis->ranked == tally->count, tidy;
    TRY(pbnni_ranking_tidy(&analysis->ranking, last, &tidy, err));
    size_t end = tidy ? MIN(analysis->ranked + ORBITS_PER_STEP, tally->count) : 0;
    for (; analysis->ranked < end; analysis->ranked++) {
        /* A sweep starts one step in, so it cannot see a transient of 1. */
        struct orbit orbit = tally->orbits[analysis->ranked];
        orbit.transient = MAX(orbit.transient, (uint64_t)(orbit.basin > orbit.period));
        /* A hop that is cut short knows orbits for which it has counted no state. */
        if (orbit.basin > 0)
            TRY(pbnni_ranking_add(&analysis->ranking, &orbit, err));
    }
    if (last && tidy) {
        pbnni_classify_release(analysis);
        analysis->phase = ANALYSIS_DONE;
        pbnn_job_finish(analysis->job, PBNN_STOP_DONE);
    }
    return PBNN_OK;
}

pbnn_status pbnni_classify_step(void *state, pbnn_job *job, pbnn_error *err)
{
    (void)job;
    pbnn_analysis *analysis = state;
    switch (analysis->phase) {
    case ANALYSIS_BEGIN:
        return begin(analysis, err);
    case ANALYSIS_IMAGE:
        return find_image(analysis, err);
    case ANALYSIS_PLAN:
        return plan(analysis, err);
    case ANALYSIS_SWEEP:
        return sweep(analysis, err);
    case ANALYSIS_HOP:
        return hop(analysis, err);
    case ANALYSIS_WALK:
        return walk(analysis, err);
    default:
        return rank(analysis, unranked(analysis), err);
    }
}

/* The unfinished epoch goes with a copy of `total`, which stays fit to be saved. */
static pbnn_status resolve_the_rest(pbnn_analysis *analysis, pbnn_error *err)
{
    struct sweep *sweep = &analysis->sweep;
    bool done;
    pbnni_sweep_abandon(sweep);
    pbnn_status status = pbnni_sweep_advance(sweep, NULL, &done);
    if (status != PBNN_OK)
        return status == PBNN_ELIMIT ? pbnni_budget_refuse(analysis, err) : pbnni_no_memory(err);
    for (size_t i = 0; i < analysis->total.count; i++)
        TRY(pbnni_tally_add(&sweep->tally, &analysis->total.orbits[i], err));
    return PBNN_OK;
}

pbnn_status pbnn_analysis_cut_short(pbnn_analysis *analysis, pbnn_error *err)
{
    if (analysis->phase == ANALYSIS_DONE)
        return PBNN_OK;
    if (analysis->cut_short || pbnn_job_stop_reason(analysis->job) == PBNN_STOP_FAILED)
        return pbnni_fail(err, PBNN_ESTATE, "the analysis has failed, and has no results");
    bool sweeping = analysis->phase == ANALYSIS_SWEEP;
    analysis->cut_short = analysis->phase != ANALYSIS_RANK;
    if (analysis->phase == ANALYSIS_BEGIN)
        analysis->ranking.most = UINT64_MAX;
    pbnn_job_finish(analysis->job, PBNN_STOP_CANCELLED);
    if (sweeping)
        TRY(resolve_the_rest(analysis, err));
    if (analysis->phase == ANALYSIS_HOP)
        pbnni_hop_collect(&analysis->hop);
    while (analysis->phase != ANALYSIS_DONE)
        TRY(rank(analysis, sweeping ? &analysis->sweep.tally : unranked(analysis), err));
    return PBNN_OK;
}
