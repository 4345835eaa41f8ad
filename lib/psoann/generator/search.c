/* Finding a generator: a search for a GBPO, and then the training of its readout. */
#include "base/option_table.h"
#include "psoann/generator/generator.h"

#include <pbnn/extend.h>
#include <psoann/train.h>

enum { USUAL_CELLS = 20, USUAL_ROWS = 256, CELLS_FOR_MORE_ROWS = 24 };

static const struct option_row option_rows[] = {
    TEXT_OPTION(safe, "", "BITS",
                "the row held in reset and after a fault; all zeros if the waveform has that row"),
    INT_OPTION(dead_time, 1, 1, GENERATOR_MAX_DEAD_TIME, "whole ticks for which it is held"),
    INT_OPTION(max_cells, , 3, GENERATOR_MAX_CELLS,
               "the most cells to try: 20, or 24 for more than 256 rows"),
    INT_OPTION(range, , 1, 1000000,
               "the readout's weights lie within +-this; by default it is found"),
    INT_OPTION(fan_in, , 2, 1000000, "the most non-zero weights of a neuron of the readout"),
    BUDGET_OPTIONS,
    MACHINE_OPTIONS,
};
static const struct option_table generator_options = OPTION_TABLE("generator", option_rows);

struct psoann_generator_search {
    psoann_waveform *waveform;
    pbnn_options *options;
    struct safety safety;
    size_t max_cells;
    pbnn_job *job;
    pbnn_search *orbits;
    /* Set once `orbits` has found a GBPO. */
    pbnn_net *net;
    uint64_t start;
    psoann_trainer *trainer;
};

pbnn_status psoann_generator_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&generator_options, options, err);
}

/* A stage keeps its own default budget unless the caller gave one. Then it may spend what is left,
 * and only the outer job watches the clock. */
static pbnn_status pass_options(const psoann_generator_search *search, pbnn_options *stage,
                                pbnn_error *err)
{
    static const char *const passed[] = {"seed", "threads", "simd", "range", "fan_in"};
    const pbnn_options *options = search->options;
    for (size_t i = 0; i < COUNT_OF(passed); i++)
        if (pbnn_options_is_set(options, passed[i]) && pbnn_options_text(stage, passed[i]))
            TRY(pbnn_options_set(stage, passed[i], pbnn_options_text(options, passed[i]), err));
    if (!pbnn_options_is_set(options, "evaluations") && !pbnn_options_is_set(options, "time"))
        return PBNN_OK;
    return pbnn_options_set_int(stage, "evaluations", pbnn_job_budget(search->job), err);
}

static pbnn_status start_orbit_search(psoann_generator_search *search, pbnn_error *err)
{
    pbnn_options *options;
    TRY(pbnn_search_options_new(&options, err));
    pbnn_status status = pass_options(search, options, err);
    if (status == PBNN_OK)
        status = pbnn_options_set(options, "goal", "smallest", err);
    if (status == PBNN_OK)
        status = pbnn_options_set_int(options, "period_multiple", search->waveform->rows, err);
    if (status == PBNN_OK)
        status = pbnn_search_new(search->max_cells, NULL, 0, options, &search->orbits, err);
    pbnn_options_free(options);
    return status;
}

static pbnn_status start_training(psoann_generator_search *search, pbnn_error *err)
{
    struct gbpo gbpo;
    psoann_table *table;
    pbnn_options *options = NULL;
    /* The last has the shortest period, and so the fewest states to read out. */
    TRY(pbnn_search_net(search->orbits, pbnn_search_count(search->orbits) - 1, &search->net, err));
    TRY(psoanni_prove_gbpo(search->net, search->waveform, &gbpo, err));
    search->start = gbpo.state;
    TRY(psoanni_readout_table(search->net, search->start, (size_t)gbpo.period, search->waveform,
                              &table, err));
    pbnn_status status = psoann_train_options_new(&options, err);
    if (status == PBNN_OK)
        status = pass_options(search, options, err);
    if (status == PBNN_OK)
        status = psoann_trainer_new(table, NULL, options, &search->trainer, err);
    pbnn_options_free(options);
    psoann_table_free(table);
    return status;
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    psoann_generator_search *search = state;
    bool training = search->trainer;
    pbnn_job *stage =
        training ? psoann_trainer_job(search->trainer) : pbnn_search_job(search->orbits);
    uint64_t before = pbnn_job_evaluations(stage);
    TRY(pbnn_job_advance_inner(job, stage, err));
    pbnn_job_spend(job, pbnn_job_evaluations(stage) - before);
    pbnn_job_set_progress(job, (training + pbnn_job_progress(stage)) / 2);
    int32_t reason = pbnn_job_stop_reason(stage);
    if (reason == PBNN_RUNNING)
        return PBNN_OK;
    if (!training && pbnn_search_count(search->orbits))
        return start_training(search, err);
    pbnn_job_finish(job, reason);
    return PBNN_OK;
}

static pbnn_status set_up(psoann_generator_search *search, const psoann_waveform *waveform,
                          const pbnn_options *given, pbnn_error *err)
{
    TRY(pbnni_options_adopt(&generator_options, given, &search->options, err));
    const pbnn_options *options = search->options;
    TRY(psoanni_safety_init(&search->safety, waveform, pbnn_options_text(options, "safe"),
                            (uint32_t)pbnn_options_int(options, "dead_time"), err));
    TRY(psoanni_waveform_copy(waveform, &search->waveform, err));
    search->max_cells = (size_t)pbnn_options_int(options, "max_cells");
    if (search->max_cells == 0)
        search->max_cells = waveform->rows <= USUAL_ROWS ? USUAL_CELLS : CELLS_FOR_MORE_ROWS;
    TRY(pbnn_job_new(options, UINT64_MAX, step, search, &search->job, err));
    return start_orbit_search(search, err);
}

pbnn_status psoann_generator_search_new(const psoann_waveform *waveform,
                                        const pbnn_options *options,
                                        psoann_generator_search **search, pbnn_error *err)
{
    psoann_generator_search *made = pbnni_array(1, sizeof *made);
    pbnn_status status = made ? set_up(made, waveform, options, err) : pbnni_no_memory(err);
    if (status == PBNN_OK)
        *search = made;
    else
        psoann_generator_search_free(made);
    return status;
}

void psoann_generator_search_free(psoann_generator_search *search)
{
    if (!search)
        return;
    psoann_trainer_free(search->trainer);
    pbnn_net_free(search->net);
    pbnn_search_free(search->orbits);
    pbnn_job_free(search->job);
    pbnn_options_free(search->options);
    psoann_waveform_free(search->waveform);
    free(search);
}

pbnn_job *psoann_generator_search_job(psoann_generator_search *search)
{
    return search->job;
}

int32_t psoann_generator_search_found(const psoann_generator_search *search)
{
    return search->trainer != NULL;
}

static pbnn_status gather(const psoann_generator_search *search, psoann_generator *made,
                          pbnn_error *err)
{
    const pbnn_net *net = search->net;
    made->safety = search->safety;
    made->start = search->start;
    TRY(psoanni_waveform_copy(search->waveform, &made->waveform, err));
    TRY(pbnn_net_new(pbnn_net_cells(net), pbnn_net_rules(net), 1, pbnn_net_perm(net), &made->net,
                     err));
    return psoann_trainer_result(search->trainer, &made->readout, NULL, NULL, err);
}

pbnn_status psoann_generator_search_result(const psoann_generator_search *search,
                                           psoann_generator **generator, pbnn_error *err)
{
    if (!search->trainer)
        return pbnni_fail(err, PBNN_ESTATE,
                          "found no GBPO of up to %zu cells whose period is a multiple of %zu; "
                          "allow more cells, time or evaluations",
                          search->max_cells, search->waveform->rows);
    psoann_generator *made = pbnni_array(1, sizeof *made);
    pbnn_status status = made ? gather(search, made, err) : pbnni_no_memory(err);
    return psoanni_generator_finish(made, status, generator, err);
}

pbnn_status psoann_generator_new(const psoann_waveform *waveform, const pbnn_options *options,
                                 psoann_generator **generator, pbnn_error *err)
{
    psoann_generator_search *search;
    TRY(psoann_generator_search_new(waveform, options, &search, err));
    pbnn_status status = pbnn_job_run(search->job, err);
    if (status == PBNN_OK)
        status = psoann_generator_search_result(search, generator, err);
    psoann_generator_search_free(search);
    return status;
}
