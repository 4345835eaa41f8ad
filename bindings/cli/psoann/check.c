/* psoann check */
#include "cli/psoann/commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* One listed row, as text. The three strings share one allocation. */
struct wrong_row {
    char *inputs, *expected, *actual;
};

static void spell(const uint8_t *rows, size_t row, size_t width, char *text)
{
    for (size_t i = 0; i < width; i++)
        text[i] = "01-"[rows[row * width + i]];
    text[width] = '\0';
}

static void spell_row(const psoann_check *check, const psoann_table *table, size_t index,
                      struct wrong_row row)
{
    size_t outputs = psoann_table_output_count(table);
    spell(psoann_check_inputs(check), index, psoann_table_input_count(table), row.inputs);
    spell(psoann_check_expected(check), index, outputs, row.expected);
    spell(psoann_check_actual(check), index, outputs, row.actual);
}

static pbnn_status print_json(struct cli *cli, const psoann_check *check, const psoann_table *table,
                              struct wrong_row row)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < psoann_check_listed_count(check); i++) {
        spell_row(check, table, i, row);
        cli_json_append(&rows, json_pack("{ss ss ss}", "inputs", row.inputs, "expected",
                                         row.expected, "actual", row.actual));
    }
    return cli_print_json(cli, json_pack("{sb sI sI sf so}", "exact", psoann_check_is_exact(check),
                                         "wrong_bits", (json_int_t)psoann_check_wrong_bits(check),
                                         "wrong_rows", (json_int_t)psoann_check_wrong_rows(check),
                                         "mse", psoann_check_mse(check), "listed", rows));
}

static void print_text(const psoann_check *check, const psoann_table *table, struct wrong_row row)
{
    uint64_t wrong_rows = psoann_check_wrong_rows(check);
    size_t rows = psoann_table_row_count(table), listed = psoann_check_listed_count(check);
    if (psoann_check_is_exact(check)) {
        printf("Exact on all %zu rows\n", rows);
        return;
    }
    printf("Wrong on %" PRIu64 " of %zu rows (wrong bits %" PRIu64 ", mean squared error %.4g)\n\n",
           wrong_rows, rows, psoann_check_wrong_bits(check), psoann_check_mse(check));
    cli_print_names("Inputs", table, psoann_table_input_name);
    cli_print_names("Outputs", table, psoann_table_output_name);
    for (size_t i = 0; i < listed; i++) {
        spell_row(check, table, i, row);
        printf("  %s gives %s, not %s\n", row.inputs, row.actual, row.expected);
    }
    if (listed < wrong_rows)
        printf("  and %" PRIu64 " more; --top 0 lists them all\n", wrong_rows - listed);
}

static pbnn_status report(struct cli *cli, const psoann_check *check, const psoann_table *table)
{
    size_t inputs = psoann_table_input_count(table) + 1;
    size_t outputs = psoann_table_output_count(table) + 1;
    char *text = malloc(inputs + 2 * outputs);
    if (!text)
        return cli_no_memory(cli);
    struct wrong_row row = {text, text + inputs, text + inputs + outputs};
    pbnn_status status = PBNN_OK;
    if (cli->json)
        status = print_json(cli, check, table, row);
    else
        print_text(check, table, row);
    cli->missed = !psoann_check_is_exact(check);
    free(text);
    return status;
}

static pbnn_status run(struct cli *cli)
{
    psoann_network *network;
    psoann_table *table = NULL;
    psoann_check *check = NULL;
    CLI_TRY(psoann_network_load(cli->operands[0], &network, cli->err));
    pbnn_status status = cli_load_table(cli, cli->operands[1], &table);
    if (status == PBNN_OK)
        status = psoann_network_check(network, table, cli->options[0], &check, cli->err);
    if (status == PBNN_OK)
        status = report(cli, check, table);
    psoann_check_free(check);
    psoann_table_free(table);
    psoann_network_free(network);
    return status;
}

const struct command cli_check_command = {
    .name = "check",
    .usage = "NET.json TABLE",
    .summary = "Compare a network with every row of a truth table.",
    .details = "Columns are matched by name, or by position if one side has no names. Exits 1 if\n"
               "any row is wrong, and lists the first of them.\n\n"
               "  psoann check adder.json adder.csv\n",
    .least_operands = 2,
    .most_operands = 2,
    .options = {psoann_eval_options_new, psoann_table_options_new},
    .run = run,
};
