/* The core's handle: options, analysis, and the order of the work. */
#include "pbnn/hardware/core.h"

#include "base/fail.h"
#include "base/option_table.h"

#include <inttypes.h>
#include <pbnn/extend.h>
#include <pbnn/state.h>

enum { ORBITS_NEEDED = 3 }; /* at most two hold an endpoint */

static const struct option_row rows[] = {
    TEXT_OPTION(reset, "", "BITS", "state at reset and power-up; by default, on the main orbit"),
    BOOL_OPTION(self_start, false, "leave the two endpoints too; needs a proved GBPO"),
    INT_OPTION(exact_limit, 32, 0, 48,
               "most cells to analyse for the reset state; past it, a trajectory is followed"),
    MEMORY_OPTION,
    MACHINE_OPTIONS,
};
static const struct option_table table = OPTION_TABLE("core", rows);

pbnn_status pbnn_core_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&table, options, err);
}

static pbnn_status read_reset(pbnn_core *core, const char *text, pbnn_error *err)
{
    pbnn_status status = pbnn_state_parse(core->net->cells, text, core->reset, err);
    if (status == PBNN_OK)
        status = pbnni_net_check_states(core->net, 1, core->reset, err);
    return pbnni_blame(err, status, "reset");
}

static pbnn_status check_self_start(const pbnn_core *core, pbnn_error *err)
{
    if (!core->net->is_pbnn)
        return pbnni_fail(err, PBNN_EINVAL, "self-start needs a GBPO, which only a PBNN can have");
    if (core->net->cells > pbnn_analysis_max_cells())
        return pbnni_fail(
            err, PBNN_ELIMIT,
            "self-start needs a proved GBPO, and a proof is possible up to %zu cells, "
            "not %zu",
            pbnn_analysis_max_cells(), core->net->cells);
    if (core->origin == RESET_GIVEN && pbnni_core_is_endpoint(core->net, core->reset))
        return pbnni_fail(err, PBNN_EINVAL,
                          "self-start leaves an endpoint for the reset state, so that state cannot "
                          "be an endpoint");
    return PBNN_OK;
}

/* A network that cannot be analysed in this much memory is treated like one past the limit. */
static pbnn_status analyse(void *state, pbnn_job *job, pbnn_error *err)
{
    pbnn_core *core = state;
    pbnn_job *inner = pbnn_analysis_job(core->analysis);
    pbnn_status status = pbnn_job_advance_inner(job, inner, err);
    if (status == PBNN_ELIMIT && !core->self_start) {
        core->origin = RESET_TRAJECTORY;
        status = PBNN_OK;
    }
    pbnn_job_set_progress(job, pbnn_job_progress(inner));
    if (status == PBNN_OK && pbnn_job_stop_reason(inner) != PBNN_RUNNING)
        pbnn_job_finish(job, PBNN_STOP_DONE);
    return status;
}

static pbnn_status start_analysis(pbnn_core *core, const pbnn_options *options, pbnn_error *err)
{
    pbnn_options *passed;
    TRY(pbnn_analysis_options_new(&passed, err));
    pbnn_status status = pbnni_options_pass(options, passed, err);
    if (status == PBNN_OK)
        status = pbnn_options_set_int(passed, "top", ORBITS_NEEDED, err);
    if (status == PBNN_OK)
        status = pbnn_analysis_new(core->net, passed, &core->analysis, err);
    pbnn_options_free(passed);
    TRY(status);
    return pbnn_job_new(options, UINT64_MAX, analyse, core, &core->job, err);
}

static pbnn_status prepare(pbnn_core *core, const pbnn_net *net, const pbnn_options *options,
                           pbnn_error *err)
{
    core->net = pbnni_net_retain(net);
    core->reset = pbnni_array(2 * net->words, sizeof *core->reset);
    core->reset_text = pbnni_array(net->cells + 1, 1);
    if (!core->reset || !core->reset_text)
        return pbnni_no_memory(err);
    core->spare = core->reset + net->words;
    core->self_start = pbnn_options_int(options, "self_start");
    bool exact = core->self_start || net->free_cells <= pbnn_options_int(options, "exact_limit");
    core->origin = exact ? RESET_ANALYSIS : RESET_TRAJECTORY;
    if (pbnn_options_is_set(options, "reset")) {
        core->origin = RESET_GIVEN;
        TRY(read_reset(core, pbnn_options_text(options, "reset"), err));
    }
    if (core->self_start)
        TRY(check_self_start(core, err));
    if (core->self_start || core->origin == RESET_ANALYSIS)
        return start_analysis(core, options, err);
    return PBNN_OK;
}

pbnn_status pbnn_core_new(const pbnn_net *net, const pbnn_options *options, pbnn_core **core,
                          pbnn_error *err)
{
    pbnn_options *adopted;
    TRY(pbnni_options_adopt(&table, options, &adopted, err));
    pbnn_core *made = pbnni_array(1, sizeof *made);
    pbnn_status status = made ? prepare(made, net, adopted, err) : pbnni_no_memory(err);
    pbnn_options_free(adopted);
    if (status == PBNN_OK)
        *core = made;
    else
        pbnn_core_free(made);
    return status;
}

void pbnn_core_free(pbnn_core *core)
{
    if (!core)
        return;
    pbnn_job_free(core->job);
    pbnn_analysis_free(core->analysis);
    pbnn_net_free(core->net);
    free(core->reset);
    free(core->reset_text);
    free(core);
}

pbnn_job *pbnn_core_job(pbnn_core *core)
{
    return core->job;
}

static pbnn_status finish_analysis(pbnn_core *core, pbnn_error *err)
{
    TRY(pbnn_job_run(pbnn_core_job(core), err));
    if (pbnn_job_stop_reason(core->job) != PBNN_STOP_DONE)
        return pbnni_fail(err, PBNN_ESTATE, "the analysis did not finish, so there is no module");
    if (core->self_start && pbnn_analysis_gbpo(core->analysis) != 1)
        return pbnni_fail(
            err, PBNN_EINVAL,
            "self-start needs a GBPO, and this network has none: its states fall into "
            "%" PRIu64 " orbits",
            pbnn_analysis_orbit_count(core->analysis));
    return PBNN_OK;
}

pbnn_status pbnn_core_netlist(pbnn_core *core, pbnn_netlist **netlist, pbnn_error *err)
{
    if (core->analysis)
        TRY(finish_analysis(core, err));
    TRY(pbnni_core_choose_reset(core, err));
    pbnn_state_format(core->net->cells, 1, core->reset, core->reset_text);
    pbnn_netlist *made;
    TRY(pbnni_core_module(core, &made, err));
    pbnn_status status = pbnni_core_exercise(core, made, err);
    if (status == PBNN_OK)
        status = pbnn_netlist_verify(made, err);
    if (status == PBNN_OK)
        *netlist = made;
    else
        pbnn_netlist_free(made);
    return status;
}

const char *pbnn_core_reset_state(const pbnn_core *core)
{
    return core->reset_text;
}

const char *pbnn_core_reset_origin(const pbnn_core *core)
{
    static const char *const words[] = {"given", "analysis", "trajectory"};
    return words[core->origin];
}

uint64_t pbnn_core_period(const pbnn_core *core)
{
    return core->period;
}

pbnn_status pbnn_net_netlist(const pbnn_net *net, const pbnn_options *options,
                             pbnn_netlist **netlist, pbnn_error *err)
{
    pbnn_core *core;
    TRY(pbnn_core_new(net, options, &core, err));
    pbnn_status status = pbnn_core_netlist(core, netlist, err);
    pbnn_core_free(core);
    return status;
}
