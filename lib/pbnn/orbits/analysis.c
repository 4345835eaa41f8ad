/* The handle of an exact analysis: options, construction and merging. */
#include "pbnn/orbits/analysis.h"

#include "base/capacity.h"
#include "base/job_file.h"

enum { DEFAULT_TOP = 1000000 };

static const struct option_row rows[] = {
    INT_OPTION(top, , 0, ANY_COUNT,
               "orbits to keep, best first; 0 is all; by default, a bounded number"),
    BOOL_OPTION(transients, false, "find the longest transient of each orbit"),
    BOOL_OPTION(leaves, false, "find the states with no predecessor"),
    MEMORY_OPTION,
    CHOICE_OPTION(method, "auto", "auto|sweep|walk|hop",
                  "sweep suits a network whose states merge, hop a PBNN whose states do not, and "
                  "walk any other"),
    MACHINE_OPTIONS,
    REAL_OPTION(time, , 0, 1e9, "seconds to spend; by default, as many as it takes"),
    JOB_FILE_OPTIONS,
};
static const struct option_table table = OPTION_TABLE("analysis", rows);

size_t pbnn_analysis_max_cells(void)
{
    return MOST_EXACT_CELLS;
}

pbnn_status pbnn_analysis_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&table, options, err);
}

static pbnn_status set_up(pbnn_analysis *analysis, const pbnn_options *options, pbnn_error *err)
{
    analysis->method = (enum method)pbnn_options_int(options, "method");
    analysis->wants_transients = pbnn_options_int(options, "transients");
    analysis->wants_leaves = pbnn_options_int(options, "leaves");
    analysis->memory = pbnn_options_int(options, "memory") << MIB_BITS;
    analysis->ranking.top =
        pbnn_options_is_set(options, "top") ? pbnn_options_int(options, "top") : DEFAULT_TOP;
    analysis->total = EMPTY_TALLY;
    analysis->saves =
        pbnn_options_is_set(options, "shard") || pbnn_options_is_set(options, "checkpoint");
    TRY(pbnn_job_new(options, UINT64_MAX, pbnni_classify_step, analysis, &analysis->job, err));
    if (pbnn_job_shard_count(analysis->job) > 1 &&
        (analysis->wants_leaves || analysis->method == METHOD_WALK ||
         analysis->method == METHOD_HOP))
        return pbnni_fail(err, PBNN_EINVAL, "%s cannot be split into shards",
                          analysis->wants_leaves ? "the search for leaves" : "a walk or a hop");
    return analysis->saves ? pbnni_analysis_attach(analysis, options, err) : PBNN_OK;
}

pbnn_status pbnn_analysis_new(const pbnn_net *net, const pbnn_options *options,
                              pbnn_analysis **analysis, pbnn_error *err)
{
    if (net->free_cells > MOST_EXACT_CELLS)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "N is %zu, but an exact analysis takes up to %d free cells; a sampled "
                          "analysis takes any number",
                          net->free_cells, MOST_EXACT_CELLS);
    pbnn_options *own;
    TRY(pbnni_options_adopt(&table, options, &own, err));
    pbnn_analysis *made = pbnni_array(1, sizeof *made);
    if (made)
        made->net = pbnni_net_retain(net);
    pbnn_status status = made ? set_up(made, own, err) : pbnni_no_memory(err);
    pbnn_options_free(own);
    if (status == PBNN_OK)
        *analysis = made;
    else
        pbnn_analysis_free(made);
    return status;
}

pbnn_status pbnn_net_analyze(const pbnn_net *net, const pbnn_options *options,
                             pbnn_analysis **analysis, pbnn_error *err)
{
    pbnn_analysis *made;
    TRY(pbnn_analysis_new(net, options, &made, err));
    pbnn_status status = pbnn_job_run(made->job, err);
    if (status == PBNN_OK)
        *analysis = made;
    else
        pbnn_analysis_free(made);
    return status;
}

pbnn_status pbnn_analysis_merge(const pbnn_shards *shards, pbnn_analysis **analysis,
                                pbnn_error *err)
{
    pbnn_options *options;
    const json_t *subject;
    TRY(pbnni_shards_open(shards, &table, &options, &subject, err));
    pbnn_net *net = NULL;
    pbnn_analysis *made = NULL;
    pbnn_status status = pbnni_net_from_json(subject, &net, err);
    if (status == PBNN_OK)
        status = pbnn_analysis_new(net, options, &made, err);
    if (status == PBNN_OK)
        status = pbnni_shards_join(shards, made->job, err);
    pbnn_net_free(net);
    pbnn_options_free(options);
    if (status == PBNN_OK)
        *analysis = made;
    else
        pbnn_analysis_free(made);
    return status;
}

void pbnn_analysis_free(pbnn_analysis *analysis)
{
    if (!analysis)
        return;
    pbnni_classify_release(analysis);
    pbnni_tally_free(&analysis->total);
    pbnni_ranking_free(&analysis->ranking);
    pbnni_stepper_free(&analysis->stepper);
    free(analysis->image);
    json_decref(analysis->subject);
    pbnn_job_free(analysis->job);
    pbnn_net_free(analysis->net);
    free(analysis);
}

pbnn_job *pbnn_analysis_job(pbnn_analysis *analysis)
{
    return analysis->job;
}

const pbnn_net *pbnn_analysis_net(const pbnn_analysis *analysis)
{
    return analysis->net;
}
