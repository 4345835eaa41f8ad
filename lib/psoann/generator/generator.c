/* A generator, and the proof that it has to pass however it was made. */
#include "psoann/generator/generator.h"

#include "psoann/table/build.h"
#include "psoann/table/slice.h"

#include <inttypes.h>

pbnn_status psoanni_safety_init(struct safety *safety, const psoann_waveform *waveform,
                                const char *row, uint32_t dead_time, pbnn_error *err)
{
    uint8_t values[WAVEFORM_MAX_SIGNALS] = {0};
    bool known = row[0];
    if (known)
        TRY(pbnni_blame(err, psoanni_parse_bits(row, waveform->signals, "signal", values, err),
                        "the safe row"));
    for (size_t tick = 0; !known && tick < waveform->rows; tick++)
        known = memcmp(waveform_row(waveform, tick), values, waveform->signals) == 0;
    if (!known)
        return pbnni_fail(err, PBNN_EINVAL,
                          "no row of the waveform is all zeros, so give the row that is safe to "
                          "hold in reset and after a fault with --safe, as %zu digit%s",
                          waveform->signals, waveform->signals == 1 ? "" : "s");
    psoanni_format_bits(values, waveform->signals, safety->row);
    safety->dead_time = dead_time;
    return PBNN_OK;
}

pbnn_status psoanni_prove_gbpo(const pbnn_net *net, const psoann_waveform *waveform,
                               struct gbpo *gbpo, pbnn_error *err)
{
    pbnn_analysis *analysis;
    TRY(pbnn_net_analyze(net, NULL, &analysis, err));
    pbnn_status status =
        pbnn_analysis_gbpo(analysis) == 1
            ? pbnn_analysis_orbits(analysis, 0, 1, &gbpo->period, NULL, &gbpo->state, NULL, err)
            : pbnni_fail(err, PBNN_EFORMAT, "the PBNN has no GBPO");
    gbpo->max_transient = pbnn_analysis_max_transient(analysis);
    pbnn_analysis_free(analysis);
    TRY(status);
    if (gbpo->period % waveform->rows)
        return pbnni_fail(err, PBNN_EFORMAT,
                          "the GBPO's period, %" PRIu64 ", is no multiple of the %zu rows",
                          gbpo->period, waveform->rows);
    return PBNN_OK;
}

static pbnn_status list_orbit(const pbnn_net *net, uint64_t start, size_t period,
                              const psoann_waveform *waveform, struct row_list *list,
                              pbnn_error *err)
{
    size_t cells = pbnn_net_cells(net);
    uint64_t state = start;
    symbol_row symbols = {0};
    for (size_t tick = 0; tick < period; tick++) {
        pbnn_state_unpack(cells, 1, &state, 0, (int8_t *)symbols);
        memcpy(symbols + cells, waveform_row(waveform, tick), waveform->signals);
        TRY(psoanni_rows_append(list, symbols, tick + 1, err));
        TRY(pbnn_net_step(net, 1, &state, 1, &state, err));
    }
    /* Only the GBPO and the endpoints are periodic. */
    if (state != start || start == 0 || start == pbnni_low_mask(cells))
        return pbnni_fail(err, PBNN_EFORMAT, "the start state is not on the GBPO");
    return PBNN_OK;
}

pbnn_status psoanni_readout_table(const pbnn_net *net, uint64_t start, size_t period,
                                  const psoann_waveform *waveform, psoann_table **table,
                                  pbnn_error *err)
{
    struct build_rules rules = {.inputs = pbnn_net_cells(net), .unlisted = UNLISTED_DONT_CARE};
    struct row_list list = {.columns = rules.inputs + waveform->signals};
    struct names names = {0};
    pbnn_status status = psoanni_names_make(&names, rules.inputs, NULL, waveform->signals,
                                            (const char *const *)waveform->names.items, err);
    if (status == PBNN_OK)
        status = list_orbit(net, start, period, waveform, &list, err);
    if (status == PBNN_OK)
        status = psoanni_table_build(&list, &names, rules, table, err);
    psoanni_rows_free(&list);
    psoanni_names_free(&names);
    return status;
}

/* The readout's columns count by position, as they do in the hardware. */
static pbnn_status prove(psoann_generator *generator, pbnn_error *err)
{
    psoann_network *readout = generator->readout;
    if (readout->inputs != pbnn_net_cells(generator->net) ||
        readout->outputs != generator->waveform->signals)
        return pbnni_fail(err, PBNN_EFORMAT,
                          "the readout needs an input for each cell and an output for each signal");
    psoann_table *table;
    uint64_t wrong_bits = 0;
    TRY(psoanni_prove_gbpo(generator->net, generator->waveform, &generator->gbpo, err));
    TRY(psoanni_readout_table(generator->net, generator->start, (size_t)generator->gbpo.period,
                              generator->waveform, &table, err));
    pbnn_status status = psoanni_network_check_rows(readout, table, &wrong_bits, err);
    psoann_table_free(table);
    TRY(status);
    if (wrong_bits)
        return pbnni_fail(err, PBNN_EFORMAT,
                          "the readout does not give the waveform (wrong bits: %" PRIu64
                          "); a changed waveform needs a new design",
                          wrong_bits);
    readout->mark = PSOANN_EXACT;
    return PBNN_OK;
}

pbnn_status psoanni_generator_finish(psoann_generator *made, pbnn_status status,
                                     psoann_generator **generator, pbnn_error *err)
{
    if (status == PBNN_OK)
        status = prove(made, err);
    if (status == PBNN_OK)
        *generator = made;
    else
        psoann_generator_free(made);
    return status;
}

void psoann_generator_free(psoann_generator *generator)
{
    if (!generator)
        return;
    psoann_waveform_free(generator->waveform);
    pbnn_net_free(generator->net);
    psoann_network_free(generator->readout);
    free(generator);
}

const psoann_waveform *psoann_generator_waveform(const psoann_generator *generator)
{
    return generator->waveform;
}

const pbnn_net *psoann_generator_net(const psoann_generator *generator)
{
    return generator->net;
}

const psoann_network *psoann_generator_readout(const psoann_generator *generator)
{
    return generator->readout;
}

uint64_t psoann_generator_start(const psoann_generator *generator)
{
    return generator->start;
}

uint64_t psoann_generator_period(const psoann_generator *generator)
{
    return generator->gbpo.period;
}

uint64_t psoann_generator_max_transient(const psoann_generator *generator)
{
    return generator->gbpo.max_transient;
}

const char *psoann_generator_safe(const psoann_generator *generator)
{
    return generator->safety.row;
}

uint64_t psoann_generator_dead_time(const psoann_generator *generator)
{
    return generator->safety.dead_time;
}

/* The edge that finds the fault, the dead time, and the tick that gives the first row. */
uint64_t psoann_generator_restart_ticks(const psoann_generator *generator)
{
    return 1 + (uint64_t)generator->safety.dead_time + 1;
}

/* With equal banks, either the wait counts down from any value, or the PBNN runs. It is on its
 * orbit after its transient, and the next tick follows the waveform or starts a restart. */
uint64_t psoann_generator_recovery_ticks(const psoann_generator *generator)
{
    uint64_t running = generator->gbpo.max_transient + psoann_generator_restart_ticks(generator);
    return MAX(running, pbnni_low_mask(wait_bits(&generator->safety)));
}
