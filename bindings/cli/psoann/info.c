/* psoann info, and the loading of tables for every command. */
#include "cli/psoann/commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

pbnn_status cli_load_table(struct cli *cli, const char *path, psoann_table **table)
{
    const pbnn_options *options = NULL;
    for (size_t i = 0; i < MOST_OPTION_SETS; i++)
        if (cli->options[i] && !strcmp(pbnn_options_task(cli->options[i]), "table"))
            options = cli->options[i];
    return psoann_table_load(path, options, table, cli->err);
}

void cli_print_names(const char *label, const psoann_table *table, cli_column_name name)
{
    printf("%-10s", label);
    for (size_t i = 0; name(table, i); i++)
        printf("%s%s", i ? ", " : "", name(table, i));
    putchar('\n');
}

static json_t *names_json(const psoann_table *table, cli_column_name name)
{
    json_t *names = json_array();
    for (size_t i = 0; name(table, i); i++)
        cli_json_append(&names, json_string(name(table, i)));
    return names;
}

static pbnn_status describe(struct cli *cli, const psoann_table *table)
{
    size_t rows = psoann_table_row_count(table);
    uint64_t on = psoann_table_on_count(table), off = psoann_table_off_count(table);
    uint64_t dont_care = (uint64_t)rows * psoann_table_output_count(table) - on - off;
    bool complete = psoann_table_is_complete(table);
    if (cli->json)
        return cli_print_json(cli, json_pack("{so so sI sb sI sI sI}", "inputs",
                                             names_json(table, psoann_table_input_name), "outputs",
                                             names_json(table, psoann_table_output_name), "rows",
                                             (json_int_t)rows, "complete", complete, "on",
                                             (json_int_t)on, "off", (json_int_t)off, "dont_care",
                                             (json_int_t)dont_care));
    cli_print_names("Inputs", table, psoann_table_input_name);
    cli_print_names("Outputs", table, psoann_table_output_name);
    printf("Rows      %zu%s\n", rows, complete ? "" : " listed; any output will do on the rest");
    printf("Values    %" PRIu64 " on, %" PRIu64 " off, %" PRIu64 " don't-care\n", on, off,
           dont_care);
    return PBNN_OK;
}

static pbnn_status run(struct cli *cli)
{
    psoann_table *table;
    CLI_TRY(cli_load_table(cli, cli->operands[0], &table));
    pbnn_status status = describe(cli, table);
    psoann_table_free(table);
    return status;
}

const struct command cli_info_command = {
    .name = "info",
    .usage = "TABLE",
    .summary = "Show how a truth table is read.",
    .details = "TABLE is an Espresso PLA, delimited text such as CSV, or an IWLS .truth file.\n\n"
               "  psoann info adder.csv\n"
               "  psoann info hall.csv --outputs AH,AL,BH,BL,CH,CL --unlisted 0\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = {psoann_table_options_new},
    .run = run,
};
