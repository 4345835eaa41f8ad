/* Choosing the state in which a core starts. */
#include "base/fail.h"
#include "base/memory.h"
#include "pbnn/hardware/core.h"

#include <pbnn/trace.h>

enum {
    TRAJECTORY_WORK = 1 << 22, /* cell updates, which keeps the search to a fraction of a second */
    MOST_STARTS = 8,
};

void pbnni_core_fill(const pbnn_net *net, bool value, struct rng *rng, uint64_t *state)
{
    for (size_t w = 0; w < net->words; w++) {
        state[w] = rng ? pbnni_rng_next(rng) : -(uint64_t)value;
        state[w] &= pbnni_low_mask(MIN(net->cells - 64 * w, 64));
        if (net->free_cells < net->cells)
            state[w] = (state[w] & ~net->graph.fixed_mask[w]) | net->graph.fixed_bits[w];
    }
}

bool pbnni_core_is_endpoint(const pbnn_net *net, const uint64_t *state)
{
    for (size_t i = 1; i < net->cells; i++)
        if (pbnni_bit(state, i) != pbnni_bit(state, 0))
            return false;
    return true;
}

static pbnn_status choose_from_analysis(pbnn_core *core, pbnn_error *err)
{
    size_t kept = pbnn_analysis_kept_count(core->analysis), rank = 0;
    size_t holders[2] = {kept, kept};
    for (unsigned value = 0; value < 2; value++) {
        uint64_t transient;
        pbnni_core_fill(core->net, value, NULL, core->spare);
        if (!pbnni_core_is_endpoint(core->net, core->spare))
            continue;
        TRY(pbnn_analysis_locate(core->analysis, core->spare, &holders[value], &transient, err));
        if (transient > 0)
            holders[value] = kept;
    }
    while (rank < kept && (rank == holders[0] || rank == holders[1]))
        rank++;
    return pbnn_analysis_orbits(core->analysis, rank < kept ? rank : 0, 1, &core->period, NULL,
                                core->reset, NULL, err);
}

static uint64_t most_steps(const pbnn_net *net)
{
    return TRAJECTORY_WORK / net->cells;
}

/* Sets `period` to that of the orbit that `start` reaches, or to 0 if that takes too long. */
static pbnn_status follow(pbnn_core *core, const uint64_t *start, uint64_t *transient,
                          uint64_t *least, pbnn_error *err)
{
    core->period = 0;
    pbnn_status status = pbnn_net_period(core->net, start, most_steps(core->net), transient,
                                         &core->period, least, NULL);
    return status == PBNN_OK || status == PBNN_ELIMIT ? PBNN_OK : pbnni_no_memory(err);
}

/* A random state is likeliest to fall into the largest basin. */
static pbnn_status choose_from_trajectory(pbnn_core *core, pbnn_error *err)
{
    struct rng rng = pbnni_rng_stream(0, 0, 0);
    for (unsigned start = 0; start < MOST_STARTS; start++) {
        pbnni_core_fill(core->net, false, &rng, core->spare);
        TRY(follow(core, core->spare, NULL, core->reset, err));
        if (core->period == 0)
            TRY(pbnn_net_step(core->net, 1, core->spare, most_steps(core->net), core->reset, err));
        if (!pbnni_core_is_endpoint(core->net, core->reset))
            break;
    }
    return PBNN_OK;
}

pbnn_status pbnni_core_choose_reset(pbnn_core *core, pbnn_error *err)
{
    if (core->origin == RESET_ANALYSIS)
        return choose_from_analysis(core, err);
    if (core->origin == RESET_TRAJECTORY)
        return choose_from_trajectory(core, err);
    uint64_t transient = 0;
    TRY(follow(core, core->reset, &transient, NULL, err));
    if (transient > 0)
        core->period = 0;
    return PBNN_OK;
}
