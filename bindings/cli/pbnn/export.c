#include "cli/pbnn/commands.h"
#include "cli/pbnn/network.h"

#include <stdio.h>

const struct flag cli_export_flags[] = {
    {"output", "FILE", "the file to write; without it, standard output", true},
    {"format", "json|bnet|dot", "by default the file's extension, or else json", false},
    {0},
};

pbnn_status cli_export_net(struct cli *cli, const pbnn_net *net)
{
    const char *path = cli_flag(cli, "output"), *format = cli_flag(cli, "format");
    if (path) {
        CLI_TRY(pbnn_net_save(net, format, path, cli->err));
        return cli->json
                   ? cli_print_json(cli, json_pack("{sI}", "n", (json_int_t)pbnn_net_cells(net)))
                   : PBNN_OK;
    }
    char *text;
    CLI_TRY(pbnn_net_to_text(net, format ? format : "json", &text, cli->err));
    pbnn_status status = PBNN_OK;
    if (cli->json && text[0] != '{')
        status = cli_print_json(cli, json_pack("{ss}", "text", text));
    else
        fputs(text, stdout);
    pbnn_free(text);
    return status;
}

static pbnn_status run(struct cli *cli)
{
    return cli_with_network(cli, cli_export_net);
}

const struct command cli_export_command = {
    .name = "export",
    .usage = "NETWORK [-o FILE]",
    .summary = "Write a network as JSON or .bnet, or the graph of its states as DOT.",
    .details = CLI_NETWORK_HELP "\nExamples:\n"
                                "  pbnn export --cn 1 --perm P1526374 -o fig1b.bnet\n"
                                "  pbnn export fig1b.bnet --format dot | dot -Tsvg > basins.svg\n",
    .most_operands = 1,
    .flags = {cli_network_flags, cli_fix_flags, cli_export_flags},
    .run = run,
};
