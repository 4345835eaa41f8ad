#include "pbnn/orbits/budget.h"

#include "base/capacity.h"
#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <pbnn/shards.h>

enum {
    LEAST_HOP_CELLS = 16,  /* with fewer, a walk is as quick */
    MOST_SMALL_CELLS = 24, /* given SMALL_MEMORY, since asking the system would take longer */
    HOP_CYCLES = 16,
    WORKER_CYCLES = 1 << 20, /* of work, to be worth a thread */
};

#define SMALL_MEMORY (UINT64_C(1) << 31)

uint64_t pbnni_budget_bytes(pbnn_analysis *analysis)
{
    if (analysis->memory == 0 && analysis->stepper.cells <= MOST_SMALL_CELLS)
        analysis->memory = SMALL_MEMORY;
    else if (analysis->memory == 0)
        analysis->memory = pbnni_memory_capacity() / 8 * 7;
    return analysis->memory;
}

uint64_t pbnni_budget_image_bytes(const pbnn_analysis *analysis)
{
    uint64_t states = UINT64_C(1) << (analysis->stepper.cells - analysis->stepper.odd);
    return analysis->wants_leaves ? (states + 63) / 64 * sizeof(uint64_t) : 0;
}

uint64_t pbnni_budget_working_bytes(pbnn_analysis *analysis)
{
    uint64_t bytes = pbnni_budget_bytes(analysis) / 8 * 7;
    return bytes - MIN(bytes, pbnni_budget_image_bytes(analysis));
}

uint64_t pbnni_budget_table_room(pbnn_analysis *analysis)
{
    return pbnni_budget_working_bytes(analysis) / 4 * 3 / CORE_BYTES_PER_STATE + 1;
}

static bool must_sweep(const pbnn_analysis *analysis)
{
    return analysis->method == METHOD_SWEEP || pbnn_job_shard_count(analysis->job) > 1;
}

bool pbnni_budget_allows_walk(pbnn_analysis *analysis)
{
    return !must_sweep(analysis) &&
           pbnni_walk_bytes(&analysis->stepper) <= pbnni_budget_working_bytes(analysis);
}

size_t pbnni_budget_workers(const pbnn_analysis *analysis, double cycles)
{
    return (size_t)fmin(1 + cycles / WORKER_CYCLES, pbnn_job_threads(analysis->job));
}

size_t pbnni_budget_hop_workers(const pbnn_analysis *analysis)
{
    return pbnni_budget_workers(analysis, ldexp(HOP_CYCLES, (int)analysis->stepper.cells));
}

unsigned pbnni_budget_hop_spacing(pbnn_analysis *analysis)
{
    if (must_sweep(analysis) || analysis->wants_transients ||
        (analysis->stepper.cells < LEAST_HOP_CELLS && analysis->method != METHOD_HOP))
        return 0;
    return pbnni_hop_spacing(&analysis->stepper, pbnni_budget_hop_workers(analysis),
                             pbnni_budget_working_bytes(analysis));
}

pbnn_status pbnni_budget_refuse(pbnn_analysis *analysis, pbnn_error *err)
{
    uint64_t walk = pbnni_walk_bytes(&analysis->stepper);
    uint64_t limit = pbnni_budget_bytes(analysis) >> MIB_BITS;
    if (walk == UINT64_MAX || walk <= pbnni_budget_working_bytes(analysis))
        return pbnni_fail(err, PBNN_ELIMIT,
                          "too few states merge for a sweep to fit in %" PRIu64 " MiB; %s", limit,
                          walk == UINT64_MAX ? "a sampled analysis is possible"
                                             : "a walk, which has no shards, would fit");
    return pbnni_fail(
        err, PBNN_ELIMIT,
        "too few states merge, and a walk through them all needs %" PRIu64
        " MiB, and the memory limit is %" PRIu64 " MiB; a sampled analysis is possible",
        (((walk + pbnni_budget_image_bytes(analysis)) / 7 * 8) >> MIB_BITS) + 1, limit);
}
