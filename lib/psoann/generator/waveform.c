#include "base/option_table.h"
#include "psoann/generator/generator.h"
#include "psoann/table/readers.h"
#include "psoann/table/slice.h"

static const struct option_row option_rows[] = {
    TEXT_OPTION(columns, "", "NAME,...",
                "the signals, in the order of their ports; by default, all"),
};
static const struct option_table waveform_options = OPTION_TABLE("waveform", option_rows);

pbnn_status psoann_waveform_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&waveform_options, options, err);
}

pbnn_status psoanni_waveform_alloc(size_t signals, size_t rows, psoann_waveform **waveform,
                                   pbnn_error *err)
{
    if (signals == 0 || rows == 0)
        return pbnni_fail(err, PBNN_EINVAL, "a waveform needs at least one signal and one row");
    if (rows > WAVEFORM_MAX_ROWS)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "%zu rows are more than a waveform's limit of %d; give just one period",
                          rows, WAVEFORM_MAX_ROWS);
    if (signals > WAVEFORM_MAX_SIGNALS)
        return pbnni_fail(err, PBNN_ELIMIT, "%zu signals are more than a waveform's limit of %d",
                          signals, WAVEFORM_MAX_SIGNALS);
    psoann_waveform *made = pbnni_array(1, sizeof *made);
    uint8_t *values = pbnni_array(rows, signals);
    if (!made || !values) {
        free(made);
        free(values);
        return pbnni_no_memory(err);
    }
    *made = (psoann_waveform){.signals = signals, .rows = rows, .values = values};
    *waveform = made;
    return PBNN_OK;
}

pbnn_status psoann_waveform_new(size_t signals, size_t rows, const uint8_t *values,
                                const char *const *names, psoann_waveform **waveform,
                                pbnn_error *err)
{
    psoann_waveform *made;
    TRY(psoanni_waveform_alloc(signals, rows, &made, err));
    memcpy(made->values, values, rows * signals);
    pbnn_status status = psoanni_check_values(values, rows, signals, 1, "signal", err);
    if (status == PBNN_OK)
        status = psoanni_names_make(&made->names, 0, NULL, signals, names, err);
    if (status == PBNN_OK)
        *waveform = made;
    else
        psoann_waveform_free(made);
    return status;
}

pbnn_status psoanni_waveform_copy(const psoann_waveform *waveform, psoann_waveform **copy,
                                  pbnn_error *err)
{
    return psoann_waveform_new(waveform->signals, waveform->rows, waveform->values,
                               (const char *const *)waveform->names.items, copy, err);
}

struct loading {
    pbnn_options *options;
    psoann_waveform **waveform;
};

static pbnn_status read_waveform(struct source *source, const char *path, void *context,
                                 pbnn_error *err)
{
    (void)path;
    const struct loading *loading = context;
    struct delimited_request request = {pbnn_options_text(loading->options, "columns"), "", true};
    struct delimited text = {0};
    pbnn_status status = psoanni_read_delimited(source, request, &text, err);
    if (status == PBNN_OK)
        status = psoanni_waveform_alloc(text.rows.columns, text.rows.count, loading->waveform, err);
    if (status == PBNN_OK) {
        psoann_waveform *made = *loading->waveform;
        for (size_t i = 0; i < made->rows * made->signals; i++)
            made->values[i] = rows_symbol(&text.rows, i / made->signals, i % made->signals);
        made->names = text.names;
        text.names = (struct names){0};
    }
    psoanni_delimited_free(&text);
    return status;
}

pbnn_status psoann_waveform_load(const char *path, const pbnn_options *options,
                                 psoann_waveform **waveform, pbnn_error *err)
{
    struct loading loading = {.waveform = waveform};
    TRY(pbnni_options_adopt(&waveform_options, options, &loading.options, err));
    pbnn_status status = psoanni_source_read_file(path, read_waveform, &loading, err);
    pbnn_options_free(loading.options);
    return status;
}

pbnn_status psoann_waveform_parse(const char *text, size_t length, const pbnn_options *options,
                                  psoann_waveform **waveform, pbnn_error *err)
{
    struct loading loading = {.waveform = waveform};
    TRY(pbnni_options_adopt(&waveform_options, options, &loading.options, err));
    pbnn_status status =
        psoanni_source_read_text((struct span){text, length}, read_waveform, &loading, err);
    pbnn_options_free(loading.options);
    return status;
}

void psoann_waveform_free(psoann_waveform *waveform)
{
    if (!waveform)
        return;
    psoanni_names_free(&waveform->names);
    free(waveform->values);
    free(waveform);
}

size_t psoann_waveform_signal_count(const psoann_waveform *waveform)
{
    return waveform->signals;
}

size_t psoann_waveform_row_count(const psoann_waveform *waveform)
{
    return waveform->rows;
}

const char *psoann_waveform_signal_name(const psoann_waveform *waveform, size_t index)
{
    return index < waveform->signals ? waveform->names.items[index] : NULL;
}

const uint8_t *psoann_waveform_values(const psoann_waveform *waveform)
{
    return waveform->values;
}
