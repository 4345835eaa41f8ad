#include "psoann/train/design/plan.h"

#include "psoann/train/design/ledger.h"

enum {
    SHRINK_SHARE = 9,        /* times the work that goes into range and non-zero weights */
    HASTY_SHRINK_SHARE = 40, /* while neurons go several at a time */
    QUICK_SWEEPS = 24,
    SLOW_SWEEPS = 96,
    PATIENCE = 64, /* in sweeps, when several neurons are dropped */
    BASE_SWEEPS = 256,
    SWEEPS_PER_NEURON = 16,
    TIGHTEN_SWEEPS = 48,
    THIN_SWEEPS = 12,
    MOST_POLISH_MISSES = 512, /* in a row, once the number of neurons is proved minimal */
    SMALL_SHARE = 32,         /* of the default budget, for a long shot */
    WASTEFUL = 8,
    USUAL_ROWS = 4096, /* of a large table's working set */
};

/* 1, 1, 2, 1, 1, 2, 4, ...: equal time for runs of each length (Luby, Sinclair and Zuckerman). */
static uint64_t luby(uint64_t index)
{
    for (index++;;) {
        uint64_t half = UINT64_C(1) << (63 - __builtin_clzll(index));
        if (index == 2 * half - 1)
            return half;
        index -= half - 1;
    }
}

static bool is_power_of_two(uint64_t value)
{
    return value && !(value & (value - 1));
}

/* Starts afresh on whatever has changed since the track's last plan. */
static void follow(struct track *track, struct size best)
{
    if (best.hidden != track->best.hidden || !track->best.range) {
        track->misses = best.hidden == track->best.hidden ? track->misses : 0;
        track->neuron_cut =
            MIN(track->neuron_cut ? track->neuron_cut : best.hidden / 8 + 1, best.hidden / 4 + 1);
        track->range_cut = best.range / 2;
    }
    if (best.hidden != track->best.hidden || best.range != track->best.range) {
        track->polish_misses = 0;
        track->weight_cut = 0;
        track->thinning = false;
        track->range_cut = clamp(track->range_cut, 1, MAX(best.range / 2, 1));
    }
    track->best = best;
}

static void plan_fresh(struct plan *plan, size_t neurons, uint64_t round)
{
    plan->kind = ATTEMPT_FRESH;
    plan->base = NULL;
    plan->most_neurons = neurons;
    plan->first_neurons = neurons + neurons / 4;
    plan->sweeps = (BASE_SWEEPS + SWEEPS_PER_NEURON * (uint64_t)neurons) * luby(round);
}

static void plan_flat(const struct planner *planner, struct plan *plan, uint64_t round)
{
    plan->kind = ATTEMPT_FLAT;
    plan->base = NULL;
    plan->first_neurons = plan->most_neurons = planner->subject->table->outputs;
    plan->sweeps = BASE_SWEEPS * (round / 2 + 1);
    plan->work = planner->usual_work / SMALL_SHARE * (round / 2 + 1);
}

static void plan_grow(const struct planner *planner, struct plan *plan, size_t most, uint64_t round)
{
    plan->kind = ATTEMPT_GROW;
    plan->base = NULL;
    plan->most_neurons = most;
    plan->first_neurons = MIN(MAX(planner->subject->hidden_bound, 2), most);
    plan->sweeps = BASE_SWEEPS * luby(round);
    plan->work = planner->usual_work / SMALL_SHARE * luby(round);
}

/* A network can memorise about two bits with each weight. */
static size_t memorising_neurons(const struct subject *subject, const struct draft *draft)
{
    return (size_t)(subject->specified_bits / 2 / draft_stride(draft)) + 2;
}

static bool is_wasteful(const struct subject *subject, const struct draft *draft)
{
    return draft->neurons > WASTEFUL * memorising_neurons(subject, draft);
}

/* Cubes in many inputs are so wasteful that it is quicker to start anew than to drop them. */
static void plan_memorise(const struct planner *planner, struct plan *plan)
{
    size_t neurons = memorising_neurons(planner->subject, plan->base);
    plan_grow(planner, plan, plan->bar.hidden / 2, 0);
    plan->first_neurons = neurons;
    plan->work = planner->usual_work - planner->usual_work / 4;
    plan->all_rows = plan->calm = true;
}

/* Networks with no hidden layer and grown ones are tried early, and then ever more rarely. */
static void plan_shrink(const struct planner *planner, struct track *track, struct plan *plan)
{
    const struct subject *subject = planner->subject;
    uint64_t try = track->tries++;
    size_t hidden = track->best.hidden, least = MAX(subject->hidden_bound, 2);
    if (!subject->hidden_bound && (hidden <= least || is_power_of_two(try + 2))) {
        plan_flat(planner, plan, try);
    } else if (!plan->base) {
        plan_grow(planner, plan, MIN(hidden - 1, plan->most_neurons), try);
    } else if (try == 1 && is_wasteful(subject, plan->base)) {
        plan_memorise(planner, plan);
    } else if (try == 1 || (track->misses > 2 && is_power_of_two(try - 1))) {
        plan_grow(planner, plan, hidden - 1, 0);
    } else if (track->neuron_cut > 1) {
        plan->most_neurons = MAX(hidden - track->neuron_cut, least);
        plan->sweeps = BASE_SWEEPS;
        plan->patience = PATIENCE;
        track->calm = !track->calm;
        track->neuron_cut /= 2;
    } else {
        const struct draft *base = plan->base;
        plan_fresh(plan, hidden - 1, track->misses / 4);
        if (track->misses++ % 2 == 0) {
            track->calm = !track->calm;
            plan->kind = ATTEMPT_DROP;
            plan->base = base;
            plan->first_neurons = hidden;
        }
    }
}

static void plan_polish(struct track *track, struct plan *plan)
{
    enum { TURNS = 4, FRESH_TURN = 3 };
    uint64_t miss = track->polish_misses++, round = miss / TURNS;
    bool halving = track->range_cut > 1;
    plan->polishes = true;
    if (track->best.range <= 1 || track->thinning || (!halving && miss % 2 == 0 && miss > 0)) {
        plan->kind = ATTEMPT_THIN;
        plan->limits.range = track->best.range;
        plan->cut = track->weight_cut;
        plan->sweeps = THIN_SWEEPS * luby(round);
        track->thinning = track->weight_cut > 1;
        track->weight_cut = MAX(track->weight_cut / 2, 1);
        return;
    }
    plan->kind = ATTEMPT_TIGHTEN;
    plan->limits.range = track->best.range - track->range_cut;
    plan->sweeps = TIGHTEN_SWEEPS * luby(round);
    track->range_cut = MAX(track->range_cut / 2, 1);
    if (miss % TURNS == FRESH_TURN && round % 2 && track->best.hidden)
        plan_fresh(plan, track->best.hidden, round / 2);
}

static uint64_t sweep_work(const struct subject *subject, size_t neurons)
{
    const psoann_table *table = subject->table;
    size_t scans = MAX(USUAL_SCANS, table->inputs / GROUP_INPUTS);
    return neurons * visit_work(table, MIN(subject->needed_rows, USUAL_ROWS), scans);
}

static bool can_polish(const struct entry *best)
{
    return best && (best->size.range > 1 || best->size.fan_in > 1);
}

/* Whether the sums of the draft's outputs fit in 16 bits. */
static bool is_workable(const struct entry *entry)
{
    return !entry || entry->size.fan_in + entry->size.bias < MOST_OUTPUT_MASS;
}

static bool plan_track(const struct planner *planner, struct track *track,
                       const struct archive *archive, struct plan *plan)
{
    enum { LEEWAY = 3, SPARE_NEURONS = 8 };
    const struct entry *best = psoanni_archive_best(archive, track->limits);
    if (!is_workable(best))
        return false;
    /* With nothing yet within the limits, any network of a plausible size will do. */
    size_t plausible =
        (size_t)MIN(LEEWAY * archive->entries[0].size.hidden + SPARE_NEURONS,
                    (uint64_t)track->limits.fan_in * planner->subject->table->outputs);
    follow(track, best ? best->size : (struct size){.hidden = SIZE_MAX});
    size_t neurons = best ? best->draft.neurons : plausible;
    *plan = (struct plan){.number = planner->number,
                          .base = best ? &best->draft : NULL,
                          .bar = track->best,
                          .limits = track->limits,
                          .first_neurons = neurons,
                          .most_neurons = neurons,
                          .calm = track->calm,
                          .patience = UINT64_MAX,
                          .work = UINT64_MAX};
    bool can_shrink = track->best.hidden > planner->subject->hidden_bound;
    uint64_t share = track->neuron_cut > 1 ? HASTY_SHRINK_SHARE : SHRINK_SHARE;
    bool due = can_shrink ? (track->polish_work + sweep_work(planner->subject, neurons)) * share <
                                track->shrink_work
                          : track->polish_misses < MOST_POLISH_MISSES;
    if (due && can_polish(best))
        plan_polish(track, plan);
    else if (can_shrink)
        plan_shrink(planner, track, plan);
    else
        return false;
    return true;
}

static uint64_t *account(struct planner *planner, const struct plan *plan)
{
    struct track *track = &planner->tracks[plan->track];
    return plan->polishes ? &track->polish_work : &track->shrink_work;
}

/* The track that has had the least work, among those not in the set `passed`. */
static size_t neediest_track(const struct planner *planner, uint32_t passed)
{
    size_t neediest = 0;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < planner->track_count; i++) {
        uint64_t work = planner->tracks[i].shrink_work + planner->tracks[i].polish_work;
        if (!(passed >> i & 1) && work <= least) {
            neediest = i;
            least = work;
        }
    }
    return neediest;
}

bool psoanni_plan(struct planner *planner, const struct archive *archive, struct plan *plan)
{
    for (uint32_t passed = 0, count = 0; count < planner->track_count; count++) {
        size_t track = neediest_track(planner, passed);
        passed |= 1U << track;
        if (!plan_track(planner, &planner->tracks[track], archive, plan))
            continue;
        plan->track = track;
        plan->charge =
            MIN(plan->work, plan->sweeps * sweep_work(planner->subject, plan->most_neurons));
        *account(planner, plan) += plan->charge;
        planner->number++;
        return true;
    }
    return false;
}

void psoanni_plan_succeeded(struct planner *planner, const struct plan *plan, uint64_t sweeps,
                            uint64_t work)
{
    struct track *track = &planner->tracks[plan->track];
    *account(planner, plan) += work - plan->charge;
    if (plan->kind == ATTEMPT_DROP) {
        size_t cut = plan->first_neurons - plan->most_neurons;
        track->neuron_cut = sweeps < QUICK_SWEEPS ? 2 * cut : sweeps < SLOW_SWEEPS ? cut : cut / 2;
        track->neuron_cut = MAX(track->neuron_cut, 1);
        track->calm = plan->calm;
    } else if (plan->kind == ATTEMPT_TIGHTEN) {
        track->range_cut = plan->bar.range - plan->limits.range;
    } else if (plan->kind == ATTEMPT_THIN) {
        track->thinning = true;
        track->weight_cut = 2 * plan->cut + 1;
    } else if (!plan->polishes) {
        track->neuron_cut = plan->kind == ATTEMPT_GROW ? 0 : 1;
    }
}
