/* The public ways to make a table. */
#include "base/file.h"
#include "base/option_table.h"
#include "psoann/table/readers.h"
#include "psoann/table/slice.h"

enum format { FORMAT_AUTO, FORMAT_PLA, FORMAT_CSV, FORMAT_TRUTH };

static const struct option_row option_rows[] = {
    CHOICE_OPTION(format, "auto", "auto|pla|csv|truth",
                  "the table's format; auto goes by the extension, or else by the first lines"),
    TEXT_OPTION(outputs, "", "NAME,...", "the output columns of delimited text"),
    TEXT_OPTION(columns, "", "NAME,...", "the columns of delimited text to read; by default, all"),
    CHOICE_OPTION(unlisted, "refuse", "0|1|dont-care|refuse",
                  "the outputs on rows that delimited text does not list"),
};
static const struct option_table table_options = OPTION_TABLE("table", option_rows);

pbnn_status psoann_table_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&table_options, options, err);
}

static enum unlisted unlisted_option(const pbnn_options *options)
{
    return (enum unlisted)pbnn_options_int(options, "unlisted");
}

static enum format choose_format(const pbnn_options *options, const char *path, struct span start)
{
    enum format format = (enum format)pbnn_options_int(options, "format");
    if (format != FORMAT_AUTO)
        return format;
    struct span extension = pbnni_file_extension(path ? path : "");
    if (pbnni_span_is(extension, "pla"))
        return FORMAT_PLA;
    if (pbnni_span_is(extension, "truth"))
        return FORMAT_TRUTH;
    if (pbnni_span_is(extension, "csv") || pbnni_span_is(extension, "tsv"))
        return FORMAT_CSV;
    if (psoanni_looks_like_pla(start))
        return FORMAT_PLA;
    return psoanni_looks_like_truth(start) ? FORMAT_TRUTH : FORMAT_CSV;
}

static pbnn_status read_delimited_table(struct source *source, const pbnn_options *options,
                                        psoann_table **table, pbnn_error *err)
{
    struct delimited_request request = {.columns = pbnn_options_text(options, "columns"),
                                        .outputs = pbnn_options_text(options, "outputs")};
    struct delimited text = {0};
    pbnn_status status = psoanni_read_delimited(source, request, &text, err);
    struct build_rules rules = {
        .inputs = text.inputs, .unlisted = unlisted_option(options), .from_file = true};
    if (status == PBNN_OK)
        status = text.inputs ? psoanni_table_build(&text.rows, &text.names, rules, table, err)
                             : psoanni_table_infer(&text.rows, &text.names, table, err);
    psoanni_delimited_free(&text);
    return status;
}

/* An option that would have no effect is refused. */
static pbnn_status refuse_picking(const pbnn_options *options, const char *what, pbnn_error *err)
{
    if (pbnn_options_text(options, "outputs")[0] || pbnn_options_text(options, "columns")[0])
        return pbnni_fail(err, PBNN_EINVAL,
                          "--outputs and --columns apply to delimited text, not to %s", what);
    return PBNN_OK;
}

struct loading {
    pbnn_options *options;
    psoann_table **table;
};

static pbnn_status read_table(struct source *source, const char *path, void *context,
                              pbnn_error *err)
{
    const struct loading *loading = context;
    enum format format = choose_format(loading->options, path, source->piece);
    if (format == FORMAT_CSV)
        return read_delimited_table(source, loading->options, loading->table, err);
    TRY(refuse_picking(loading->options, "a PLA or .truth file", err));
    if (format == FORMAT_TRUTH)
        return psoanni_read_truth(source, loading->table, err);
    if (unlisted_option(loading->options) != UNLISTED_REFUSED)
        return pbnni_fail(err, PBNN_EINVAL,
                          "--unlisted does not apply to a PLA file, where .type decides: unlisted "
                          "rows are 0 in fd, 1 in dr, and don't-cares in fr");
    return psoanni_read_pla(source, loading->table, err);
}

pbnn_status psoann_table_load(const char *path, const pbnn_options *options, psoann_table **table,
                              pbnn_error *err)
{
    struct loading loading = {.table = table};
    TRY(pbnni_options_adopt(&table_options, options, &loading.options, err));
    pbnn_status status = psoanni_source_read_file(path, read_table, &loading, err);
    pbnn_options_free(loading.options);
    return status;
}

pbnn_status psoann_table_parse(const char *text, size_t length, const pbnn_options *options,
                               psoann_table **table, pbnn_error *err)
{
    struct loading loading = {.table = table};
    TRY(pbnni_options_adopt(&table_options, options, &loading.options, err));
    pbnn_status status =
        psoanni_source_read_text((struct span){text, length}, read_table, &loading, err);
    pbnn_options_free(loading.options);
    return status;
}

static pbnn_status list_rows(struct row_list *list, size_t inputs, size_t rows,
                             const uint8_t *input_values, const uint8_t *output_values,
                             pbnn_error *err)
{
    size_t outputs = list->columns - inputs;
    symbol_row symbols = {0};
    if (rows > TABLE_MAX_LISTED_ROWS)
        return pbnni_fail(err, PBNN_ELIMIT, "%zu rows are more than the limit of %d", rows,
                          TABLE_MAX_LISTED_ROWS);
    TRY(psoanni_check_values(input_values, rows, inputs, PSOANN_DONT_CARE, "input", err));
    TRY(psoanni_check_values(output_values, rows, outputs, PSOANN_DONT_CARE, "output", err));
    for (size_t row = 0; row < rows; row++) {
        memcpy(symbols, input_values + row * inputs, inputs);
        memcpy(symbols + inputs, output_values + row * outputs, outputs);
        TRY(psoanni_rows_append(list, symbols, row + 1, err));
    }
    return PBNN_OK;
}

pbnn_status psoann_table_new(size_t inputs, size_t outputs, size_t rows,
                             const uint8_t *input_values, const uint8_t *output_values,
                             const char *const *input_names, const char *const *output_names,
                             const pbnn_options *options, psoann_table **table, pbnn_error *err)
{
    pbnn_options *adopted;
    TRY(psoanni_table_check_shape(inputs, outputs, err));
    TRY(pbnni_options_adopt(&table_options, options, &adopted, err));
    struct build_rules rules = {.inputs = inputs, .unlisted = unlisted_option(adopted)};
    struct row_list list = {.columns = inputs + outputs};
    struct names names = {0};
    pbnn_status status = refuse_picking(adopted, "arrays", err);
    if (status == PBNN_OK)
        status = psoanni_names_make(&names, inputs, input_names, outputs, output_names, err);
    if (status == PBNN_OK)
        status = list_rows(&list, inputs, rows, input_values, output_values, err);
    if (status == PBNN_OK)
        status = psoanni_table_build(&list, &names, rules, table, err);
    pbnn_options_free(adopted);
    psoanni_names_free(&names);
    psoanni_rows_free(&list);
    return status;
}

static pbnn_status fill_outputs(psoann_table *table, const uint8_t *values, pbnn_error *err)
{
    TRY(psoanni_check_values(values, table->rows, table->outputs, PSOANN_DONT_CARE, "output", err));
    psoanni_slice(values, table->rows, table->outputs, 0, table->on, table->words);
    psoanni_slice(values, table->rows, table->outputs, 1, table->care, table->words);
    for (size_t output = 0; output < table->outputs; output++)
        for (size_t word = 0; word < table->words; word++)
            table_care(table, output)[word] ^= table_row_mask(table, word);
    return PBNN_OK;
}

pbnn_status psoann_table_new_complete(size_t inputs, size_t outputs, const uint8_t *output_values,
                                      const char *const *input_names,
                                      const char *const *output_names, psoann_table **table,
                                      pbnn_error *err)
{
    psoann_table *made;
    TRY(psoanni_table_check_shape(inputs, outputs, err));
    TRY(psoanni_table_check_expansion(inputs, "as a complete table has them", err));
    TRY(psoanni_table_alloc(inputs, outputs, (size_t)1 << inputs, true, &made, err));
    pbnn_status status =
        psoanni_names_make(&made->names, inputs, input_names, outputs, output_names, err);
    if (status == PBNN_OK)
        status = fill_outputs(made, output_values, err);
    if (status == PBNN_OK)
        *table = made;
    else
        psoann_table_free(made);
    return status;
}
