/* pbnn's commands, on a threshold network that is fed back on itself. */
#include "cli/pbnn/network.h"
#include "cli/psoann/commands.h"

#define FEEDBACK_HELP                                                                              \
    "The network needs as many outputs as inputs. Output i is the next value of input i, and\n"    \
    "all are updated at once. A state has the first input leftmost.\n"

static pbnn_status with_feedback(struct cli *cli, cli_net_action *action)
{
    psoann_network *network;
    pbnn_net *net;
    CLI_TRY(psoann_network_load(cli->operands[0], &network, cli->err));
    if (psoann_network_mark(network) == PSOANN_INEXACT)
        cli_note(cli, "the network is inexact, so these are its dynamics and not its table's");
    pbnn_status status = psoann_network_feedback(network, &net, cli->err);
    psoann_network_free(network);
    CLI_TRY(status);
    CLI_TRY(cli_fix_network(cli, &net));
    status = action(cli, net);
    pbnn_net_free(net);
    return status;
}

static pbnn_status run_analyze(struct cli *cli)
{
    return with_feedback(cli, cli_analyze_net);
}

static pbnn_status run_simulate(struct cli *cli)
{
    return with_feedback(cli, cli_simulate_net);
}

static pbnn_status run_export(struct cli *cli)
{
    return with_feedback(cli, cli_export_net);
}

const struct command cli_feedback_analyze_command = {
    .name = "analyze",
    .usage = "NET.json [OPTIONS]",
    .summary = "Feed a network back on itself, and find every periodic orbit and its basin.",
    .details = FEEDBACK_HELP "\nExample:\n  psoann analyze memory.json --states\n",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {cli_fix_flags, cli_analyze_flags},
    .options = {pbnn_analysis_options_new, pbnn_sample_options_new},
    .run = run_analyze,
};

const struct command cli_feedback_simulate_command = {
    .name = "simulate",
    .usage = "NET.json --state BITS [--steps T]",
    .summary = "Feed a network back on itself, and follow a state.",
    .details = FEEDBACK_HELP "\nExample:\n  psoann simulate memory.json --state 0110 --steps 5\n",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {cli_fix_flags, cli_state_flags, cli_simulate_flags},
    .run = run_simulate,
};

const struct command cli_feedback_export_command = {
    .name = "export",
    .usage = "NET.json [-o FILE]",
    .summary = "Feed a network back on itself, and write it as a Boolean network for pbnn.",
    .details = FEEDBACK_HELP "\nExample:\n  psoann export memory.json -o memory.bnet\n",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {cli_fix_flags, cli_export_flags},
    .run = run_export,
};
