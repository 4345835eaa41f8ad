#include "cli/pbnn/commands.h"
#include "cli/pbnn/network.h"

#include <inttypes.h>
#include <stdio.h>

static pbnn_status print_json(struct cli *cli, const pbnn_net *net, const pbnn_robustness *result)
{
    double low, high, share = pbnn_robustness_share(result, &low, &high);
    int exact = pbnn_robustness_is_exact(result);
    CLI_TRY(cli_open_json(cli, net,
                          json_pack("{sbsbsIsIsIsIsIsfsfsfsfsI}", "exact", exact, "estimate",
                                    !exact, "period", (json_int_t)pbnn_robustness_period(result),
                                    "bits", (json_int_t)pbnn_options_int(cli->options[0], "bits"),
                                    "evaluations", (json_int_t)pbnn_robustness_upsets(result),
                                    "returned", (json_int_t)pbnn_robustness_returned(result),
                                    "undecided", (json_int_t)pbnn_robustness_undecided(result),
                                    "share", share, "low", low, "high", high, "mean_recovery",
                                    pbnn_robustness_mean_recovery(result), "max_recovery",
                                    (json_int_t)pbnn_robustness_max_recovery(result))));
    puts("}");
    return PBNN_OK;
}

static void print_text(const struct cli *cli, const pbnn_net *net, const pbnn_robustness *result)
{
    double low, high, share = pbnn_robustness_share(result, &low, &high);
    bool exact = pbnn_robustness_is_exact(result);
    cli_print_network(net);
    printf("Orbit of period %" PRIu64 ": %s %" PRIu64 " %" PRIu64 "-bit upsets\nReturned: %" PRIu64
           " (%.3f%%",
           pbnn_robustness_period(result), exact ? "all" : "estimate from",
           pbnn_robustness_upsets(result), pbnn_options_int(cli->options[0], "bits"),
           pbnn_robustness_returned(result), 100 * share);
    if (!exact)
        printf("; %g%% interval %.3f to %.3f%%; %" PRIu64 " undecided",
               100 * pbnn_options_real(cli->options[0], "confidence"), 100 * low, 100 * high,
               pbnn_robustness_undecided(result));
    printf(")\nSteps to recover: mean %.2f, most %" PRIu64 "\n",
           pbnn_robustness_mean_recovery(result), pbnn_robustness_max_recovery(result));
}

static pbnn_status upset(struct cli *cli, struct cli_states *room)
{
    pbnn_robustness *result;
    CLI_TRY(pbnn_robustness_new(room->net, room->states, cli->options[0], &result, cli->err));
    pbnn_status status = cli_run_job(cli, pbnn_robustness_job(result), NULL, NULL);
    if (status == PBNN_OK && cli->json)
        status = print_json(cli, room->net, result);
    else if (status == PBNN_OK)
        print_text(cli, room->net, result);
    pbnn_robustness_free(result);
    return status;
}

pbnn_status cli_robustness_net(struct cli *cli, const pbnn_net *net)
{
    return cli_with_state(cli, net, upset);
}

static pbnn_status run(struct cli *cli)
{
    return cli_with_network(cli, cli_robustness_net);
}

const struct command cli_robustness_command = {
    .name = "robustness",
    .usage = "NETWORK --state BITS [--bits K]",
    .summary = "Flip bits of an orbit's states, and see how many return, and how soon.",
    .details = CLI_NETWORK_HELP
    "The orbit is the one that --state reaches; pbnn analyze gives a state of each. The result is\n"
    "exact if the budget covers every upset, and is marked as an estimate if not.\n"
    "\nExample:\n"
    "  pbnn robustness --cn 1 --perm P1526374 --state 1000000 --bits 2\n",
    .most_operands = 1,
    .flags = {cli_network_flags, cli_fix_flags, cli_state_flags},
    .options = {pbnn_robustness_options_new},
    .run = run,
};
