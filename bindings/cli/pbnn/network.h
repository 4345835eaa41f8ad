/* NETWORK on a command line, and what the commands do with one. psoann shares the latter. */
#ifndef CLI_PBNN_NETWORK_H
#define CLI_PBNN_NETWORK_H

#include "cli/cli.h"

#define CLI_NETWORK_HELP                                                                           \
    "NETWORK is --cn K --perm P, or --rule R --perm P, or a .json or .bnet file. Cells count\n"    \
    "from 1. A state has cell 1 leftmost, with 1 for +1 and 0 for -1.\n"

/* network.c */

extern const struct flag cli_network_flags[], cli_fix_flags[];

/* From cli_network_flags or the first operand, and then cli_fix_flags. */
pbnn_status cli_load_network(struct cli *cli, pbnn_net **net);

/* Replaces `*net` as --fix says. On failure it is freed. */
pbnn_status cli_fix_network(struct cli *cli, pbnn_net **net);

typedef pbnn_status cli_net_action(struct cli *cli, const pbnn_net *net);

/* Runs `action` on the command's NETWORK. */
pbnn_status cli_with_network(struct cli *cli, cli_net_action *action);

/* Reads --perm into new memory. */
pbnn_status cli_read_perm(struct cli *cli, uint32_t **perm, size_t *cells);

/* Reads --rule, one number or a list, into new memory. */
pbnn_status cli_read_rules(struct cli *cli, uint32_t **rules, size_t *count);

/* states.c */

/* Room for states of `net`, and one of them as text. */
struct cli_states {
    const pbnn_net *net;
    size_t words, capacity;
    uint64_t *states;
    char *text;
    bool shows_hidden; /* trajectories are printed as their hidden states */
};

/* Holds as many states as suits one batch: two at least. A zeroed one may be freed too. */
pbnn_status cli_states_init(struct cli *cli, const pbnn_net *net, struct cli_states *room);
void cli_states_free(struct cli_states *room);

/* Valid until the next call. */
const char *cli_state_text(const struct cli_states *room, const uint64_t *state);

/* Runs `action` with --state, which must be given, in the first place. */
pbnn_status cli_with_state(struct cli *cli, const pbnn_net *net,
                           pbnn_status (*action)(struct cli *cli, struct cli_states *room));

enum cli_layout {
    CLI_JSON_LIST, /* ["0110", ...] */
    CLI_BITS,      /* a line of 0 and 1 for each state */
    CLI_PATTERN,   /* a line of blocks for each state */
    CLI_TABLE,     /* a column for each cell, under its name */
};

/* Prints `count` states of the trajectory from the first place of `room`. */
pbnn_status cli_print_trajectory(struct cli *cli, struct cli_states *room, uint64_t count,
                                 enum cli_layout layout);

/* One line that says what a network is, and for one with names, a second that lists them. */
void cli_print_network(const pbnn_net *net);

/* Prints `head`, and the network's "n" and "nodes", leaving the JSON object open for more keys. */
pbnn_status cli_open_json(struct cli *cli, const pbnn_net *net, json_t *head);

/* Each of these goes with the flags, and the options in the order, of its command. */

extern const struct flag cli_analyze_flags[], cli_simulate_flags[], cli_state_flags[],
    cli_orbit_flags[], cli_export_flags[];

cli_net_action cli_analyze_net, cli_sample_net, cli_simulate_net, cli_orbit_net, cli_robustness_net,
    cli_export_net;

/* analysis_report.c */

enum { CLI_JSON_TOP = 1000, CLI_TEXT_TOP = 20 };

/* How many orbits to print: the `top` of `options`, if that is not NULL and it is set. */
uint64_t cli_top(const struct cli *cli, const pbnn_options *options);

/* Prints an analysis that has its results, with up to `top` orbits. */
pbnn_status cli_print_analysis(struct cli *cli, const pbnn_analysis *analysis, uint64_t top);

#endif
