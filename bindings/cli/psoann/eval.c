/* psoann eval */
#include "cli/psoann/commands.h"

#include <stdio.h>

/* Every row is evaluated before any is printed, so that a bad one leaves no partial output. */
static pbnn_status evaluate(struct cli *cli, const psoann_network *network, json_t **results)
{
    for (size_t i = 1; i < cli->operand_count; i++) {
        char *outputs;
        CLI_TRY(psoann_network_eval_text(network, cli->operands[i], &outputs, cli->err));
        cli_json_append(results, json_string(outputs));
        pbnn_free(outputs);
    }
    return *results ? PBNN_OK : cli_no_memory(cli);
}

static pbnn_status run(struct cli *cli)
{
    psoann_network *network;
    CLI_TRY(psoann_network_load(cli->operands[0], &network, cli->err));
    json_t *results = json_array();
    pbnn_status status = evaluate(cli, network, &results);
    if (status == PBNN_OK && cli->json)
        status = cli_print_json(cli, json_pack("{sO}", "outputs", results));
    else if (status == PBNN_OK)
        for (size_t i = 0; i < json_array_size(results); i++)
            puts(json_string_value(json_array_get(results, i)));
    json_decref(results);
    psoann_network_free(network);
    return status;
}

const struct command cli_eval_command = {
    .name = "eval",
    .usage = "NET.json BITS...",
    .summary = "Give a network's outputs for rows of inputs.",
    .details =
        "Each BITS is one row, with the first input leftmost. Each gives a line of outputs.\n\n"
        "  psoann eval adder.json 011 111\n",
    .least_operands = 2,
    .most_operands = ANY_OPERANDS,
    .run = run,
};
