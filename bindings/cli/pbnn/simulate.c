#include "cli/pbnn/commands.h"
#include "cli/pbnn/network.h"

#include <stdio.h>
#include <unistd.h>

enum { DEFAULT_STEPS = 20 };

const struct flag cli_state_flags[] = {
    {"state", "BITS", "the state to start from, cell 1 first", false},
    {0},
};

const struct flag cli_simulate_flags[] = {
    {"steps", "T", "updates to make (default 20)", false},
    {"hidden", NULL, "show the hidden layer's states instead", false},
    {"draw", NULL, "draw the space-time pattern, as on a terminal", false},
    {"bits", NULL, "print 0 and 1, as away from a terminal", false},
    {"table", NULL, "print a column for each cell, under its name", false},
    {0},
};

static enum cli_layout choose_layout(const struct cli *cli, const pbnn_net *net)
{
    if (cli->json)
        return CLI_JSON_LIST;
    if (cli_flag(cli, "table"))
        return CLI_TABLE;
    if (cli_flag(cli, "draw"))
        return CLI_PATTERN;
    if (cli_flag(cli, "bits") || !isatty(STDOUT_FILENO))
        return CLI_BITS;
    return pbnn_net_is_pbnn(net) ? CLI_PATTERN : CLI_TABLE;
}

static pbnn_status simulate(struct cli *cli, struct cli_states *room)
{
    uint64_t steps = DEFAULT_STEPS;
    CLI_TRY(cli_flag_number(cli, "steps", 0, INT64_MAX, &steps));
    room->shows_hidden = cli_flag(cli, "hidden");
    if (room->shows_hidden)
        CLI_TRY(pbnn_net_hidden(room->net, 0, room->states, room->states, cli->err));
    if (cli->json) {
        CLI_TRY(cli_open_json(cli, room->net, json_object()));
        printf(", \"%s\": ", room->shows_hidden ? "hidden" : "states");
    }
    CLI_TRY(cli_print_trajectory(cli, room, steps + 1, choose_layout(cli, room->net)));
    if (cli->json)
        puts("}");
    return PBNN_OK;
}

pbnn_status cli_simulate_net(struct cli *cli, const pbnn_net *net)
{
    return cli_with_state(cli, net, simulate);
}

static pbnn_status run(struct cli *cli)
{
    return cli_with_network(cli, cli_simulate_net);
}

const struct command cli_simulate_command = {
    .name = "simulate",
    .usage = "NETWORK --state BITS [--steps T]",
    .summary = "Follow a state, and draw its space-time pattern.",
    .details =
        CLI_NETWORK_HELP "\nExample:\n"
                         "  pbnn simulate --cn 1 --perm P1526374 --state 1000000 --steps 42\n",
    .most_operands = 1,
    .flags = {cli_network_flags, cli_fix_flags, cli_state_flags, cli_simulate_flags},
    .run = run,
};
