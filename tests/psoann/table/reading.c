#include "psoann/table/reading.h"

#include "base/text.h"

#include <stdlib.h>

pbnn_status parse_table(const char *text, const char *settings, psoann_table **table)
{
    pbnn_options *options;
    TRY(test_options(psoann_table_options_new, settings ? settings : "", &options));
    pbnn_status status = psoann_table_parse(text, strlen(text), options, table, test_err);
    pbnn_options_free(options);
    return status;
}

static void put_values(struct text *text, const uint8_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pbnni_text_append(text, &"01-"[values[i]], 1);
}

void require_table(struct reading reading)
{
    psoann_table *table = NULL;
    struct text text = {0};
    OK(parse_table(reading.text, reading.options, &table));
    size_t inputs = psoann_table_input_count(table), outputs = psoann_table_output_count(table);
    for (size_t i = 0; i < inputs; i++)
        pbnni_text_printf(&text, "%s ", psoann_table_input_name(table, i));
    for (size_t i = 0; i < outputs; i++)
        pbnni_text_printf(&text, "%s %s", i ? "" : ">", psoann_table_output_name(table, i));
    pbnni_text_put(&text, ":");
    for (size_t row = 0; row < psoann_table_row_count(table); row++) {
        uint8_t input_values[64], output_values[64];
        OK(psoann_table_values(table, row, 1, input_values, output_values, test_err));
        pbnni_text_put(&text, " ");
        if (!psoann_table_is_complete(table)) {
            put_values(&text, input_values, inputs);
            pbnni_text_put(&text, ">");
        }
        put_values(&text, output_values, outputs);
    }
    ck_assert_str_eq(text.data, reading.expected);
    free(text.data);
    psoann_table_free(table);
}

void require_refusal(struct reading reading)
{
    psoann_table *table = NULL;
    ck_assert_msg(parse_table(reading.text, reading.options, &table) != PBNN_OK, "accepted %s",
                  reading.text);
    ck_assert_msg(strstr(pbnn_error_message(test_err), reading.expected), "\"%s\" lacks \"%s\"",
                  pbnn_error_message(test_err), reading.expected);
    ck_assert_ptr_null(table);
}

pbnn_status parse_and_free(void *reading)
{
    const struct reading *given = reading;
    psoann_table *table;
    TRY(parse_table(given->text, given->options, &table));
    psoann_table_free(table);
    return PBNN_OK;
}
