/* Printing an exact analysis. Lists are streamed, as they can be very long. */
#include "cli/pbnn/network.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

struct report {
    struct cli *cli;
    const pbnn_analysis *analysis;
    struct cli_states room;
    uint64_t top, leaf_count;
    size_t shown;
    bool has_transients, has_leaves, lists_states;
};

struct row {
    uint64_t period, basin, transient;
    const char *state;
};

uint64_t cli_top(const struct cli *cli, const pbnn_options *options)
{
    if (!options || !pbnn_options_is_set(options, "top"))
        return cli->json ? CLI_JSON_TOP : CLI_TEXT_TOP;
    uint64_t top = pbnn_options_int(options, "top");
    return top ? top : UINT64_MAX;
}

/* Leaves the orbit's least state in the first place of the room. */
static pbnn_status read_row(struct report *report, size_t rank, struct row *row)
{
    CLI_TRY(pbnn_analysis_orbits(
        report->analysis, rank, 1, &row->period, &row->basin, report->room.states,
        report->has_transients ? &row->transient : NULL, report->cli->err));
    row->state = cli_state_text(&report->room, report->room.states);
    return PBNN_OK;
}

static pbnn_status print_leaves(struct report *report)
{
    uint64_t cursor = 0, *state = report->room.states;
    for (uint64_t i = 0; i < report->top && i < report->leaf_count && !ferror(stdout); i++) {
        size_t count;
        CLI_TRY(
            pbnn_analysis_leaves(report->analysis, &cursor, 1, state, &count, report->cli->err));
        if (report->cli->json)
            printf("%s\"%s\"", i ? ", " : "", cli_state_text(&report->room, state));
        else
            puts(cli_state_text(&report->room, state));
    }
    return PBNN_OK;
}

static json_t *json_head(const struct report *report)
{
    const pbnn_analysis *analysis = report->analysis;
    int32_t gbpo = pbnn_analysis_gbpo(analysis);
    uint64_t orbits = pbnn_analysis_orbit_count(analysis);
    return json_pack("{sbsIsosfsIsIsb}", "exact", (int)pbnn_analysis_is_complete(analysis),
                     "state_count", (json_int_t)pbnn_analysis_state_count(analysis), "gbpo",
                     gbpo < 0 ? json_null() : json_boolean(gbpo), "f1", pbnn_analysis_f1(analysis),
                     "max_transient", (json_int_t)pbnn_analysis_max_transient(analysis),
                     "orbit_count", (json_int_t)orbits, "truncated", (int)(report->shown < orbits));
}

static pbnn_status print_json(struct report *report)
{
    CLI_TRY(cli_open_json(report->cli, report->room.net, json_head(report)));
    fputs(", \"orbits\": [", stdout);
    for (size_t rank = 0; rank < report->shown && !ferror(stdout); rank++) {
        struct row row = {0};
        CLI_TRY(read_row(report, rank, &row));
        printf("%s{\"period\": %" PRIu64 ", \"basin\": %" PRIu64 ", \"state\": \"%s\"",
               rank ? ", " : "", row.period, row.basin, row.state);
        if (report->has_transients)
            printf(", \"transient\": %" PRIu64, row.transient);
        if (report->lists_states) {
            fputs(", \"states\": ", stdout);
            CLI_TRY(cli_print_trajectory(report->cli, &report->room, row.period, CLI_JSON_LIST));
        }
        putchar('}');
    }
    if (report->has_leaves) {
        printf("], \"leaf_count\": %" PRIu64 ", \"leaves\": [", report->leaf_count);
        CLI_TRY(print_leaves(report));
    }
    puts("]}");
    return PBNN_OK;
}

static void print_summary(const struct report *report, double all_states)
{
    const pbnn_analysis *analysis = report->analysis;
    cli_print_network(report->room.net);
    if (!pbnn_analysis_is_complete(analysis))
        printf("Partial result, from %" PRIu64 " of %.0f states: each figure but a period is a "
               "lower bound\n",
               pbnn_analysis_state_count(analysis), all_states);
    printf("Orbits: %" PRIu64 "   Longest transient: %" PRIu64 "   F1: %.10g",
           pbnn_analysis_orbit_count(analysis), pbnn_analysis_max_transient(analysis),
           pbnn_analysis_f1(analysis));
    if (pbnn_analysis_gbpo(analysis) >= 0)
        printf("   GBPO: %s", pbnn_analysis_gbpo(analysis) ? "yes" : "no");
    printf("\n\n%10s %15s %8s%s  least state\n", "period", "basin", "share",
           report->has_transients ? "  transient" : "");
}

static pbnn_status print_text(struct report *report)
{
    double all_states = ldexp(1, (int)pbnn_net_free_cells(report->room.net));
    uint64_t orbits = pbnn_analysis_orbit_count(report->analysis);
    struct row row = {0};
    print_summary(report, all_states);
    for (size_t rank = 0; rank < report->shown && !ferror(stdout); rank++) {
        CLI_TRY(read_row(report, rank, &row));
        printf("%10" PRIu64 " %15" PRIu64 " %7.3f%%", row.period, row.basin,
               100 * (double)row.basin / all_states);
        if (report->has_transients)
            printf(" %10" PRIu64, row.transient);
        printf("  %s\n", row.state);
    }
    if (report->shown < orbits)
        printf("... and %" PRIu64 " more; --top 0 lists all\n", orbits - report->shown);
    for (size_t rank = 0; report->lists_states && rank < report->shown; rank++) {
        CLI_TRY(read_row(report, rank, &row));
        printf("\nOrbit %zu\n", rank + 1);
        CLI_TRY(cli_print_trajectory(report->cli, &report->room, row.period, CLI_TABLE));
    }
    if (!report->has_leaves)
        return PBNN_OK;
    printf("\nStates with no predecessor: %" PRIu64 "%s\n", report->leaf_count,
           report->top < report->leaf_count ? ", of which the first are" : "");
    return print_leaves(report);
}

pbnn_status cli_print_analysis(struct cli *cli, const pbnn_analysis *analysis, uint64_t top)
{
    uint64_t unused;
    size_t kept = pbnn_analysis_kept_count(analysis);
    struct report report = {
        .cli = cli,
        .analysis = analysis,
        .top = top,
        .shown = top < kept ? (size_t)top : kept,
        .has_transients =
            pbnn_analysis_orbits(analysis, 0, 0, NULL, NULL, NULL, &unused, NULL) == PBNN_OK,
        .lists_states = cli_flag(cli, "states"),
    };
    report.has_leaves = pbnn_analysis_leaf_count(analysis, &report.leaf_count, NULL) == PBNN_OK;
    pbnn_status status = cli_states_init(cli, pbnn_analysis_net(analysis), &report.room);
    if (status == PBNN_OK)
        status = cli->json ? print_json(&report) : print_text(&report);
    cli_states_free(&report.room);
    return status;
}
