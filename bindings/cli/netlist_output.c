#include "cli/netlist_output.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const struct flag cli_netlist_flags[] = {
    {"output", "FILE", "write the design here (.v, .blif or .dot), not to stdout", true},
    {"format", "FORMAT", "verilog, blif or dot, whatever the file is called", false},
    {"module", "NAME", "name of the top module", false},
    {"testbench", "FILE", "also write a self-checking Verilog testbench", true},
    {"vcd", "FILE", "make the testbench dump its waveforms here when it runs", true},
    {0},
};

struct cost {
    uint64_t gates, registers, depth;
};

/* NULL if the file's name does not tell. */
static const char *chosen_format(const struct cli *cli)
{
    const char *format = cli_flag(cli, "format"), *path = cli_flag(cli, "output");
    if (format)
        return format;
    return path && strcmp(path, "/dev/stdout") != 0 ? pbnn_netlist_format_of(path) : "verilog";
}

pbnn_status cli_check_netlist_flags(struct cli *cli)
{
    const char *format = chosen_format(cli), *module = cli_flag(cli, "module");
    if (!format)
        return cli_fail(cli, "%s: end the name in .v, .sv, .blif, .dot or .gv, or give --format",
                        cli_flag(cli, "output"));
    if (strcmp(format, "verilog") != 0 && strcmp(format, "blif") != 0 && strcmp(format, "dot") != 0)
        return cli_fail(cli, "--format is \"%s\", but it must be verilog, blif or dot", format);
    if (module && !*module)
        return cli_fail(cli, "--module is empty");
    if (cli_flag(cli, "vcd") && !cli_flag(cli, "testbench"))
        return cli_fail(cli, "--vcd needs --testbench, since the testbench dumps the waveforms");
    return PBNN_OK;
}

static pbnn_status print_design(struct cli *cli, const pbnn_netlist *netlist, json_t **report)
{
    char *text;
    CLI_TRY(pbnn_netlist_to_text(netlist, chosen_format(cli), &text, cli->err));
    if (cli->json)
        cli_json_set(report, "text", json_string(text));
    else
        fputs(text, stdout);
    pbnn_free(text);
    return PBNN_OK;
}

static pbnn_status write_files(struct cli *cli, pbnn_netlist *netlist, json_t **report)
{
    const char *module = cli_flag(cli, "module"), *path = cli_flag(cli, "output");
    const char *testbench = cli_flag(cli, "testbench");
    CLI_TRY(cli_check_netlist_flags(cli));
    if (module)
        pbnn_netlist_set_name(netlist, module);
    if (cli_flag(cli, "vcd"))
        pbnn_netlist_set_vcd(netlist, cli_flag(cli, "vcd"));
    if (testbench)
        CLI_TRY(pbnn_netlist_save(netlist, "testbench", testbench, cli->err));
    return path ? pbnn_netlist_save(netlist, chosen_format(cli), path, cli->err)
                : print_design(cli, netlist, report);
}

static void report_in_words(const struct cli *cli, const pbnn_netlist *netlist, struct cost cost,
                            const char *remark)
{
    const char *path = cli_flag(cli, "output"), *testbench = cli_flag(cli, "testbench");
    bool stdout_is_free = path && strcmp(path, "/dev/stdout") != 0;
    if (!stdout_is_free && cli->quiet)
        return;
    FILE *out = stdout_is_free ? stdout : stderr;
    fprintf(out, "%s%smodule %s, %" PRIu64 " gates, %" PRIu64 " registers, depth %" PRIu64 "\n",
            path ? path : "", path ? ": " : "", pbnn_netlist_name(netlist), cost.gates,
            cost.registers, cost.depth);
    if (testbench)
        fprintf(out, "%s: testbench of %zu vectors\n", testbench,
                pbnn_netlist_vector_count(netlist));
    if (remark)
        fprintf(out, "%s\n", remark);
}

pbnn_status cli_write_netlist(struct cli *cli, pbnn_netlist *netlist, json_t *report,
                              const char *remark)
{
    struct cost cost;
    pbnn_status status =
        pbnn_netlist_cost(netlist, &cost.gates, &cost.registers, &cost.depth, cli->err);
    if (status == PBNN_OK)
        status = write_files(cli, netlist, &report);
    if (status == PBNN_OK && cli->json) {
        cli_json_set(&report, "module", json_string(pbnn_netlist_name(netlist)));
        cli_json_set(&report, "gates", json_integer((json_int_t)cost.gates));
        cli_json_set(&report, "registers", json_integer((json_int_t)cost.registers));
        cli_json_set(&report, "depth", json_integer((json_int_t)cost.depth));
        return cli_print_json(cli, report);
    }
    json_decref(report);
    if (status == PBNN_OK)
        report_in_words(cli, netlist, cost, remark);
    return status;
}
