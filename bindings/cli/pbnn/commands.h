/* The commands of pbnn. */
#ifndef CLI_PBNN_COMMANDS_H
#define CLI_PBNN_COMMANDS_H

#include "cli/cli.h"

extern const struct program pbnn_program;

extern const struct command cli_analyze_command;
extern const struct command cli_simulate_command;
extern const struct command cli_orbit_command;
extern const struct command cli_robustness_command;
extern const struct command cli_search_command;
extern const struct command cli_census_command;
extern const struct command cli_merge_command;
extern const struct command cli_canonical_command;
extern const struct command cli_export_command;
extern const struct command cli_netlist_command;

#endif
