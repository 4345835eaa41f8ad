#include "cli/pbnn/commands.h"
#include "cli/pbnn/network.h"

#include <inttypes.h>
#include <stdio.h>

const struct flag cli_orbit_flags[] = {
    {"states", NULL, "list the orbit's states", false},
    {0},
};

static pbnn_status print(struct cli *cli, struct cli_states *room, const pbnn_trace *trace)
{
    uint64_t transient, period;
    CLI_TRY(pbnn_trace_result(trace, &transient, &period, room->states, cli->err));
    const char *least = cli_state_text(room, room->states);
    if (cli->json) {
        CLI_TRY(cli_open_json(cli, room->net,
                              json_pack("{sIsIss}", "transient", (json_int_t)transient, "period",
                                        (json_int_t)period, "state", least)));
    } else {
        cli_print_network(room->net);
        printf("The state is %s\nTransient: %" PRIu64 "   Period: %" PRIu64 "   Least state: %s\n",
               transient ? "eventually periodic" : "periodic", transient, period, least);
    }
    if (cli_flag(cli, "states")) {
        fputs(cli->json ? ", \"states\": " : "\n", stdout);
        CLI_TRY(cli_print_trajectory(cli, room, period, cli->json ? CLI_JSON_LIST : CLI_TABLE));
    }
    if (cli->json)
        puts("}");
    return PBNN_OK;
}

static pbnn_status follow(struct cli *cli, struct cli_states *room)
{
    pbnn_trace *trace;
    CLI_TRY(pbnn_trace_new(room->net, room->states, cli->options[0], &trace, cli->err));
    pbnn_status status = cli_run_job(cli, pbnn_trace_job(trace), NULL, NULL);
    if (status == PBNN_OK)
        status = print(cli, room, trace);
    pbnn_trace_free(trace);
    return status;
}

pbnn_status cli_orbit_net(struct cli *cli, const pbnn_net *net)
{
    return cli_with_state(cli, net, follow);
}

static pbnn_status run(struct cli *cli)
{
    return cli_with_network(cli, cli_orbit_net);
}

const struct command cli_orbit_command = {
    .name = "orbit",
    .usage = "NETWORK --state BITS",
    .summary = "Find the transient of one state, and the orbit that it reaches.",
    .details = CLI_NETWORK_HELP "\nExample:\n"
                                "  pbnn orbit --cn 1 --perm P1526374 --state 1000000 --states\n",
    .most_operands = 1,
    .flags = {cli_network_flags, cli_fix_flags, cli_state_flags, cli_orbit_flags},
    .options = {pbnn_trace_options_new},
    .run = run,
};
