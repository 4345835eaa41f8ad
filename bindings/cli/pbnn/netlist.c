#include "cli/netlist_output.h"
#include "cli/pbnn/commands.h"
#include "cli/pbnn/network.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_STATE_SHOWN = 64 };

static pbnn_status write_core(struct cli *cli, const pbnn_net *net, pbnn_core *core)
{
    pbnn_netlist *netlist;
    CLI_TRY(pbnn_core_netlist(core, &netlist, cli->err));
    const char *state = pbnn_core_reset_state(core), *origin = pbnn_core_reset_origin(core);
    uint64_t period = pbnn_core_period(core);
    char orbit[64] = "not known to be periodic", remark[256];
    if (period)
        snprintf(orbit, sizeof orbit, "on an orbit of period %" PRIu64, period);
    snprintf(remark, sizeof remark, "reset state (%s): %.*s%s, %s", origin, LONGEST_STATE_SHOWN,
             state, pbnn_net_cells(net) > LONGEST_STATE_SHOWN ? "..." : "", orbit);
    json_t *report = json_pack("{sI ss ss so}", "n", (json_int_t)pbnn_net_cells(net), "reset",
                               state, "reset_origin", origin, "period",
                               period ? json_integer((json_int_t)period) : json_null());
    pbnn_status status = cli_write_netlist(cli, netlist, report, remark);
    pbnn_netlist_free(netlist);
    return status;
}

static pbnn_status make_core(struct cli *cli, const pbnn_net *net)
{
    pbnn_core *core;
    CLI_TRY(pbnn_core_new(net, cli->options[0], &core, cli->err));
    pbnn_job *job = pbnn_core_job(core);
    pbnn_status status = job ? cli_run_job(cli, job, NULL, NULL) : PBNN_OK;
    if (status == PBNN_OK)
        status = write_core(cli, net, core);
    pbnn_core_free(core);
    return status;
}

static pbnn_status run(struct cli *cli)
{
    CLI_TRY(cli_check_netlist_flags(cli));
    return cli_with_network(cli, make_core);
}

const struct command cli_netlist_command = {
    .name = "netlist",
    .usage = "NETWORK [--module NAME] -o FILE.v",
    .summary = "Write a network as hardware: Verilog, BLIF or a drawing.",
    .details = CLI_NETWORK_HELP
    "\nThe module has the ports clk, rst, en, load, init[N-1:0] and x[N-1:0], where cell i is\n"
    "bit i-1. On a rising edge, rst wins over load, which wins over en (one step).\n"
    "\nExample:\n"
    "  pbnn netlist --cn 1 --perm P1526374 --self-start -o core.v --testbench core_tb.v\n",
    .most_operands = 1,
    .flags = {cli_network_flags, cli_fix_flags, cli_netlist_flags},
    .options = {pbnn_core_options_new},
    .run = run,
};
