#include "pbnn/search/proof.h"

#include "base/fail.h"
#include "base/memory.h"

#include <stdatomic.h>

enum { RUNS_PER_THREAD = 2, MOST_RUNS = 256 };

struct probing {
    const struct judge *judge;
    const struct question *question;
    const struct candidate *candidate;
    uint64_t bounds[MOST_RUNS + 1];
    atomic_bool refuted;
};

static void probe_run(void *context, size_t run, uint32_t worker)
{
    struct probing *probing = context;
    (void)worker;
    if (!atomic_load(&probing->refuted) &&
        !pbnni_judge_probe(probing->judge, probing->question, probing->candidate,
                           probing->bounds[run], probing->bounds[run + 1]))
        atomic_store(&probing->refuted, true);
}

static void probe(const struct judge *judge, const struct question *question,
                  struct candidate *candidate, pbnn_job *job)
{
    struct probing probing = {judge, question, candidate, {candidate->probes}, false};
    size_t runs = MIN(RUNS_PER_THREAD * pbnn_job_threads(job), MOST_RUNS);
    for (size_t run = 0; run < runs; run++)
        probing.bounds[run + 1] = pbnni_judge_probe_end(judge, probing.bounds[run]);
    pbnn_job_parallel(job, runs, probe_run, &probing);
    candidate->probes = probing.bounds[runs];
    if (atomic_load(&probing.refuted))
        candidate->verdict = REJECTED;
}

static pbnn_status set_options(const pbnn_options *from, pbnn_options *to, pbnn_error *err)
{
    static const char *const passed[] = {"threads", "simd", "memory"};
    for (size_t i = 0; i < COUNT_OF(passed); i++)
        if (pbnn_options_is_set(from, passed[i]))
            TRY(pbnn_options_set(to, passed[i], pbnn_options_text(from, passed[i]), err));
    return pbnn_options_set_int(to, "top", 1, err);
}

static pbnn_status start_analysis(struct proof *proof, const struct family *family,
                                  const struct wiring *wiring, pbnn_error *err)
{
    pbnn_options *options;
    pbnn_net *net = NULL;
    TRY(pbnn_analysis_options_new(&options, err));
    pbnn_status status = set_options(proof->options, options, err);
    if (status == PBNN_OK)
        status = pbnni_family_net(family, wiring, &net, err);
    if (status == PBNN_OK)
        status = pbnn_analysis_new(net, options, &proof->analysis, err);
    pbnn_net_free(net);
    pbnn_options_free(options);
    return status;
}

static pbnn_status read_verdict(const pbnn_analysis *analysis, const struct question *question,
                                struct candidate *candidate, pbnn_error *err)
{
    struct main_orbit *orbit = &candidate->orbit;
    TRY(pbnn_analysis_orbits(analysis, 0, 1, &orbit->period, &orbit->basin, NULL, NULL, err));
    if (question->transient)
        orbit->transient = pbnn_analysis_max_transient(analysis);
    bool wanted = pbnni_period_passes(&question->wanted, orbit->period);
    candidate->verdict = pbnn_analysis_gbpo(analysis) == 1 && wanted ? ACCEPTED : REJECTED;
    return PBNN_OK;
}

pbnn_status pbnni_proof_advance(struct proof *proof, const struct judge *judge,
                                const struct question *question, struct candidate *candidate,
                                pbnn_job *job, pbnn_error *err)
{
    if (candidate->probes < pbnni_judge_probe_count(judge)) {
        probe(judge, question, candidate, job);
        return PBNN_OK;
    }
    if (!proof->analysis)
        return start_analysis(proof, judge->family, &candidate->wiring, err);
    pbnn_job *inner = pbnn_analysis_job(proof->analysis);
    TRY(pbnn_job_advance_inner(job, inner, err));
    if (pbnn_job_stop_reason(inner) == PBNN_RUNNING)
        return PBNN_OK;
    pbnn_status status = read_verdict(proof->analysis, question, candidate, err);
    pbnni_proof_free(proof);
    return status;
}

void pbnni_proof_free(struct proof *proof)
{
    pbnn_analysis_free(proof->analysis);
    proof->analysis = NULL;
}
