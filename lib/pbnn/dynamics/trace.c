/* The public face of the tracer. */
#include "base/option_table.h"
#include "pbnn/dynamics/tracer.h"

#include <pbnn/extend.h>
#include <pbnn/trace.h>
#include <string.h>

/* The default limit spends a few seconds, whatever the size. */
#define DEFAULT_CELL_UPDATES (UINT64_C(1) << 31)

struct pbnn_trace {
    pbnn_net *net;
    pbnn_job *job;
    struct tracer tracer;
};

static const struct option_row rows[] = {
    INT_OPTION(max_steps, , 1, MOST_STEPS,
               "most transient + period to look for; by default 2^31/N"),
};
static const struct option_table table = OPTION_TABLE("trace", rows);

pbnn_status pbnn_trace_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&table, options, err);
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    struct tracer *tracer = state;
    uint64_t before = tracer->updates;
    TRY(pbnni_tracer_advance(tracer, err));
    pbnn_job_spend(job, tracer->updates - before);
    if (tracer->phase == FIND_PERIOD)
        pbnn_job_set_progress(job, (double)tracer->done / BRENT_FACTOR / (double)tracer->max_steps);
    if (tracer->phase == TRACED)
        pbnn_job_finish(job, PBNN_STOP_DONE);
    return PBNN_OK;
}

static pbnn_status set_up(pbnn_trace *trace, const uint64_t *start, const pbnn_options *options,
                          pbnn_error *err)
{
    uint64_t max_steps = pbnn_options_is_set(options, "max_steps")
                             ? pbnn_options_int(options, "max_steps")
                             : DEFAULT_CELL_UPDATES / trace->net->cells;
    TRY(pbnni_tracer_init(&trace->tracer, trace->net, start, max_steps, err));
    return pbnn_job_new(options, UINT64_MAX, step, &trace->tracer, &trace->job, err);
}

pbnn_status pbnn_trace_new(const pbnn_net *net, const uint64_t *start, const pbnn_options *options,
                           pbnn_trace **trace, pbnn_error *err)
{
    pbnn_options *own;
    TRY(pbnni_options_adopt(&table, options, &own, err));
    pbnn_trace *made = pbnni_array(1, sizeof *made);
    if (made)
        made->net = pbnni_net_retain(net);
    pbnn_status status = made ? set_up(made, start, own, err) : pbnni_no_memory(err);
    pbnn_options_free(own);
    if (status == PBNN_OK)
        *trace = made;
    else
        pbnn_trace_free(made);
    return status;
}

void pbnn_trace_free(pbnn_trace *trace)
{
    if (!trace)
        return;
    pbnn_job_free(trace->job);
    pbnni_tracer_free(&trace->tracer);
    pbnn_net_free(trace->net);
    free(trace);
}

pbnn_job *pbnn_trace_job(pbnn_trace *trace)
{
    return trace->job;
}

static void read_result(const struct tracer *tracer, uint64_t *transient, uint64_t *period,
                        uint64_t *state)
{
    if (transient)
        *transient = tracer->transient;
    if (period)
        *period = tracer->period;
    if (state)
        memcpy(state, tracer->least, tracer->net->words * sizeof *state);
}

pbnn_status pbnn_trace_result(const pbnn_trace *trace, uint64_t *transient, uint64_t *period,
                              uint64_t *state, pbnn_error *err)
{
    if (trace->tracer.phase != TRACED)
        return pbnni_fail(err, PBNN_ESTATE, "the trace has not reached its orbit");
    read_result(&trace->tracer, transient, period, state);
    return PBNN_OK;
}

pbnn_status pbnn_net_period(const pbnn_net *net, const uint64_t *start, uint64_t max_steps,
                            uint64_t *transient, uint64_t *period, uint64_t *state, pbnn_error *err)
{
    struct tracer tracer;
    pbnn_status status = pbnni_tracer_init(&tracer, net, start, max_steps, err);
    while (status == PBNN_OK && tracer.phase != TRACED)
        status = pbnni_tracer_advance(&tracer, err);
    if (status == PBNN_OK)
        read_result(&tracer, transient, period, state);
    pbnni_tracer_free(&tracer);
    return status;
}
