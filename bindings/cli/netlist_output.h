/* The flags and the report of every command that writes a netlist. */
#ifndef CLI_NETLIST_OUTPUT_H
#define CLI_NETLIST_OUTPUT_H

#include "cli/cli.h"

/* --output, --format, --module, --testbench and --vcd. */
extern const struct flag cli_netlist_flags[];

/* Refuses flags that make no sense together. Call it before long work. */
pbnn_status cli_check_netlist_flags(struct cli *cli);

/*
 * Names the module, writes it and its testbench as the flags say, and reports what it costs.
 * Without --output the design goes to stdout, or under --json into the key "text".
 *
 * `report` holds the command's own keys for --json, and is taken over. `remark`, unless NULL, is
 * one more line for the report in words.
 */
pbnn_status cli_write_netlist(struct cli *cli, pbnn_netlist *netlist, json_t *report,
                              const char *remark);

#endif
