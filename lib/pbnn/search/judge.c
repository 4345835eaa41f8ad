#include "pbnn/search/judge.h"

#include "base/fail.h"
#include "base/memory.h"

enum {
    /* Stage 2 ends when it has tried one state in 2^SAMPLED_SHARE_BITS. */
    SAMPLED_SHARE_BITS = 4,
    BLOCK_BITS = 9,
    /* Limits on the steps of a trace, as powers of two. */
    FEWEST_STEP_BITS = 4,
    MOST_STEP_BITS = 22,
    FIRST_TRACE_MARGIN_BITS = 6,
    RUN_STEPS = 1 << 16,
    /* Up to here, tracing the whole image refutes sooner than one block does. */
    MOST_UNSCREENED_BLOCKS = 3
};

pbnn_status pbnni_judge_init(struct judge *judge, const struct family *family, size_t cells,
                             bool small, const pbnn_job *job, pbnn_error *err)
{
    *judge = (struct judge){
        .family = family,
        .kernels = PICK_KERNEL(pbnni_screen, pbnn_job_simd(job)),
        .simd = (enum simd)pbnn_job_simd(job),
        .cells = cells,
        .small = small,
        .random_block = pbnni_aligned(cells, sizeof(struct row)),
        .workspaces = pbnni_array(pbnn_job_threads(job), sizeof(struct workspace)),
    };
    if (!judge->random_block || !judge->workspaces)
        return pbnni_no_memory(err);
    judge->workers = pbnn_job_threads(job);
    struct rng rng = {0};
    for (size_t cell = 0; cell < cells; cell++)
        for (size_t word = 0; word < BLOCK_WORDS; word++)
            judge->random_block[cell].words[word] = pbnni_rng_next(&rng);
    return PBNN_OK;
}

void pbnni_judge_free(struct judge *judge)
{
    for (size_t i = 0; i < MOST_FAMILY_RULES; i++)
        pbnni_landscape_free(&judge->landscapes[i]);
    for (size_t i = 0; i < judge->workers; i++)
        pbnni_workspace_free(&judge->workspaces[i]);
    free(judge->workspaces);
    free(judge->random_block);
    *judge = (struct judge){0};
}

pbnn_status pbnni_judge_prepare(struct judge *judge, pbnn_error *err)
{
    struct landscape *landscape = &judge->landscapes[judge->prepared];
    TRY(pbnni_landscape_init(landscape, judge->family, judge->cells,
                             judge->family->rules[judge->prepared], judge->simd, err));
    for (size_t i = 0; i < judge->workers; i++)
        if (!pbnni_workspace_reserve(&judge->workspaces[i], landscape))
            return pbnni_no_memory(err);
    judge->prepared++;
    return PBNN_OK;
}

/*
 * A trajectory of a CN rule closes after some 2^(0.42 N) steps, like one of a random map. A basin a
 * quarter the size needs four times the blocks to be hit, and half the steps to close. A trace's
 * windows end two steps short of a power of two.
 */
static uint64_t probe_steps(const struct judge *judge, uint64_t probe)
{
    int bits = (int)judge->cells * 42 / 100 - 1;
    if (probe == 0)
        bits += FIRST_TRACE_MARGIN_BITS;
    else
        bits -= 1 + (63 - __builtin_clzll(probe)) / 2;
    return (UINT64_C(1) << MIN(MAX(bits, FEWEST_STEP_BITS), MOST_STEP_BITS)) - 2;
}

uint64_t pbnni_judge_probe_count(const struct judge *judge)
{
    return MAX(UINT64_C(1) << judge->cells >> (BLOCK_BITS + SAMPLED_SHARE_BITS), 1);
}

uint64_t pbnni_judge_probe_end(const struct judge *judge, uint64_t first)
{
    uint64_t run = MAX(RUN_STEPS / probe_steps(judge, first), 1);
    return MIN(first + run, pbnni_judge_probe_count(judge));
}

static struct trace trace_of(const struct judge *judge, const struct question *question,
                             const struct candidate *candidate)
{
    struct trace trace = pbnni_trace_of(judge->family, &candidate->wiring);
    trace.wanted = &question->wanted;
    trace.period = candidate->orbit.period;
    return trace;
}

bool pbnni_judge_probe(const struct judge *judge, const struct question *question,
                       const struct candidate *candidate, uint64_t first, uint64_t end)
{
    struct trace trace = trace_of(judge, question, candidate);
    for (uint64_t probe = first; probe < end; probe++)
        if (!judge->kernels->sample(&trace, judge->random_block, pbnni_mix(probe),
                                    probe_steps(judge, probe)))
            return false;
    return true;
}

static const struct landscape *landscape_of(const struct judge *judge,
                                            const struct candidate *candidate)
{
    return &judge->landscapes[pbnni_family_choice(judge->family, candidate->wiring.rule)];
}

static bool is_tiny(const struct landscape *landscape)
{
    return landscape->blocks && landscape->blocks <= MOST_TRACED_BLOCKS &&
           landscape->blocks * landscape->cells <= MOST_TRACED_ROWS;
}

static void trace_image(const struct judge *judge, const struct question *question,
                        struct candidate *candidate)
{
    const struct landscape *landscape = landscape_of(judge, candidate);
    struct trace trace = trace_of(judge, question, candidate);
    bool proved =
        judge->kernels->prove(&trace, landscape->rows, landscape->inner, landscape->blocks);
    candidate->verdict = proved ? ACCEPTED : REJECTED;
    candidate->orbit.period = trace.period;
}

void pbnni_judge_screen(const struct judge *judge, const struct question *question,
                        struct candidate *candidate)
{
    size_t blocks = landscape_of(judge, candidate)->blocks;
    candidate->orbit = (struct main_orbit){0};
    candidate->verdict = UNPROVED;
    candidate->probes = pbnni_judge_probe_count(judge);
    if (question->basin)
        return;
    if (blocks && blocks <= MOST_UNSCREENED_BLOCKS) {
        trace_image(judge, question, candidate);
        if (candidate->verdict == ACCEPTED && question->transient)
            candidate->verdict = UNPROVED;
        return;
    }
    struct trace trace = trace_of(judge, question, candidate);
    if (!judge->kernels->sample(&trace, judge->random_block, 0, probe_steps(judge, 0)))
        candidate->verdict = REJECTED;
    candidate->orbit.period = trace.period;
    candidate->probes = 1;
}

void pbnni_judge_settle(const struct judge *judge, const struct question *question,
                        struct candidate *candidate, uint32_t worker)
{
    const struct landscape *landscape = landscape_of(judge, candidate);
    if (is_tiny(landscape) && !question->basin && !question->transient) {
        trace_image(judge, question, candidate);
        return;
    }
    uint64_t first = candidate->probes;
    candidate->probes =
        judge->small ? pbnni_judge_probe_count(judge) : pbnni_judge_probe_end(judge, first);
    if (!pbnni_judge_probe(judge, question, candidate, first, candidate->probes)) {
        candidate->verdict = REJECTED;
    } else if (judge->small) {
        candidate->orbit = pbnni_landscape_evaluate(
            landscape, &candidate->wiring, question->transient, &judge->workspaces[worker]);
        /* The endpoints keep to themselves, so a basin of this size is all the other states. */
        bool gbpo = candidate->orbit.basin == pbnni_low_mask(judge->cells) - 1;
        bool wanted = pbnni_period_passes(&question->wanted, candidate->orbit.period);
        candidate->verdict = gbpo && wanted ? ACCEPTED : REJECTED;
    }
}
