/* pbnn analyze --sample. */
#include "cli/pbnn/network.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct report {
    struct cli *cli;
    const pbnn_sample *sample;
    struct cli_states room;
    size_t shown;
    double count, confidence;
    uint64_t *periods, *hits, *states;
    double *lows, *highs;
};

static const char *state_of(const struct report *report, size_t rank)
{
    return cli_state_text(&report->room, report->states + rank * report->room.words);
}

static pbnn_status print_orbit(struct report *report, size_t rank, enum cli_layout layout)
{
    size_t words = report->room.words;
    memcpy(report->room.states, report->states + rank * words, words * sizeof(uint64_t));
    return cli_print_trajectory(report->cli, &report->room, report->periods[rank], layout);
}

static pbnn_status print_json(struct report *report)
{
    const pbnn_sample *sample = report->sample;
    size_t found = pbnn_sample_orbit_count(sample);
    json_t *head =
        json_pack("{sbsbsnsIsIsfsIsIsb}", "exact", 0, "estimate", 1, "gbpo", "evaluations",
                  (json_int_t)pbnn_sample_count(sample), "undecided",
                  (json_int_t)pbnn_sample_undecided(sample), "confidence", report->confidence,
                  "max_transient_seen", (json_int_t)pbnn_sample_max_transient(sample),
                  "orbits_found", (json_int_t)found, "truncated", (int)(report->shown < found));
    CLI_TRY(cli_open_json(report->cli, report->room.net, head));
    fputs(", \"orbits\": [", stdout);
    for (size_t i = 0; i < report->shown; i++) {
        printf("%s{\"period\": %" PRIu64 ", \"hits\": %" PRIu64 ", \"share\": %.9g, \"low\": %.9g, "
               "\"high\": %.9g, \"state\": \"%s\"",
               i ? ", " : "", report->periods[i], report->hits[i],
               (double)report->hits[i] / report->count, report->lows[i], report->highs[i],
               state_of(report, i));
        if (cli_flag(report->cli, "states")) {
            fputs(", \"states\": ", stdout);
            CLI_TRY(print_orbit(report, i, CLI_JSON_LIST));
        }
        putchar('}');
    }
    puts("]}");
    return PBNN_OK;
}

static pbnn_status print_text(struct report *report)
{
    const pbnn_sample *sample = report->sample;
    size_t found = pbnn_sample_orbit_count(sample);
    cli_print_network(report->room.net);
    printf("Estimate from %" PRIu64 " random states, with %g%% intervals; it proves no GBPO\n"
           "Orbits found: %zu   Longest transient seen: %" PRIu64 "   Undecided states: %" PRIu64
           "%s\n\n%10s %10s %8s %19s  least state\n",
           pbnn_sample_count(sample), 100 * report->confidence, found,
           pbnn_sample_max_transient(sample), pbnn_sample_undecided(sample),
           pbnn_sample_undecided(sample) ? " (raise --max-steps)" : "", "period", "hits", "share",
           "interval");
    for (size_t i = 0; i < report->shown; i++)
        printf("%10" PRIu64 " %10" PRIu64 " %7.3f%% %7.3f to %7.3f%%  %s\n", report->periods[i],
               report->hits[i], 100 * (double)report->hits[i] / report->count,
               100 * report->lows[i], 100 * report->highs[i], state_of(report, i));
    if (report->shown < found)
        printf("... and %zu more; --top 0 lists all\n", found - report->shown);
    for (size_t i = 0; cli_flag(report->cli, "states") && i < report->shown; i++) {
        printf("\nOrbit %zu\n", i + 1);
        CLI_TRY(print_orbit(report, i, CLI_TABLE));
    }
    return PBNN_OK;
}

static pbnn_status read_and_print(struct report *report, const pbnn_net *net)
{
    struct cli *cli = report->cli;
    size_t shown = report->shown;
    CLI_TRY(cli_states_init(cli, net, &report->room));
    report->periods = calloc(shown + 1, (2 + report->room.words) * sizeof(uint64_t));
    report->lows = calloc(shown + 1, 2 * sizeof(double));
    if (!report->periods || !report->lows)
        return cli_no_memory(cli);
    report->hits = report->periods + shown;
    report->states = report->hits + shown;
    report->highs = report->lows + shown;
    CLI_TRY(pbnn_sample_orbits(report->sample, shown, report->periods, report->hits, report->states,
                               report->lows, report->highs, cli->err));
    return cli->json ? print_json(report) : print_text(report);
}

pbnn_status cli_sample_net(struct cli *cli, const pbnn_net *net)
{
    pbnn_sample *sample;
    CLI_TRY(pbnn_sample_new(net, cli->options[1], &sample, cli->err));
    pbnn_status status = cli_run_job(cli, pbnn_sample_job(sample), NULL, NULL);
    uint64_t top = cli_top(cli, cli->options[0]);
    size_t found = pbnn_sample_orbit_count(sample);
    struct report report = {.cli = cli,
                            .sample = sample,
                            .shown = top < found ? (size_t)top : found,
                            .count = (double)pbnn_sample_count(sample),
                            .confidence = pbnn_options_real(cli->options[1], "confidence")};
    if (status == PBNN_OK)
        status = read_and_print(&report, net);
    cli_states_free(&report.room);
    free(report.periods);
    free(report.lows);
    pbnn_sample_free(sample);
    return status;
}
