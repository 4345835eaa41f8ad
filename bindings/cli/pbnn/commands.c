#include "cli/pbnn/commands.h"

static const struct command *const commands[] = {
    &cli_analyze_command,
    &cli_simulate_command,
    &cli_orbit_command,
    &cli_robustness_command,
    &cli_search_command,
    &cli_census_command,
    &cli_merge_command,
    &cli_canonical_command,
    &cli_export_command,
    &cli_netlist_command,
    NULL,
};

const struct program pbnn_program = {
    .name = "pbnn",
    .summary = "Exact dynamics, search and hardware for permutation binary neural networks.",
    .commands = commands,
};
