#include "cli/pbnn/commands.h"
#include "cli/pbnn/family.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 256, MOST_CELLS = 32 };

static const struct flag flags[] = {
    {"n", "N", "number of cells", false},
    {"cn", "K", "connection number, from 0 to 7", false},
    {"rule", "R", "Wolfram rule, or one for each cell with commas between", false},
    {"output", "FILE", "save the job, as a shard for pbnn merge", true},
    {0},
};

static void print_json(pbnn_census *census, const struct cli_periods *distribution)
{
    const pbnn_job *job = pbnn_census_job(census);
    bool complete = pbnn_job_stop_reason(job) == PBNN_STOP_DONE && pbnn_job_shard_count(job) == 1;
    uint32_t perm[MOST_CELLS];
    uint64_t longest = pbnn_census_longest(census, perm);
    printf("{\"n\": %zu, \"complete\": %s, ", pbnn_census_cells(census),
           complete ? "true" : "false");
    cli_print_job_keys(job);
    printf("\"classes\": %" PRIu64 ", \"gbpo_count\": %" PRIu64 ", \"periods\": ",
           pbnn_census_classes(census), pbnn_census_count(census));
    cli_print_periods(distribution);
    if (!longest) {
        puts(", \"longest\": null}");
        return;
    }
    printf(", \"longest\": {\"period\": %" PRIu64 ", \"perm\": [", longest);
    cli_print_numbers(perm, pbnn_census_cells(census), ", ");
    puts("]}}");
}

static void print_text(pbnn_census *census, const struct cli_periods *distribution)
{
    const pbnn_job *job = pbnn_census_job(census);
    uint32_t perm[MOST_CELLS];
    uint64_t longest = pbnn_census_longest(census, perm);
    printf("N = %zu: %" PRIu64 " of %" PRIu64 " classes have a GBPO", pbnn_census_cells(census),
           pbnn_census_count(census), pbnn_census_classes(census));
    if (pbnn_job_shard_count(job) > 1)
        printf(" (shard %" PRIu32 "/%" PRIu32 ")", pbnn_job_shard(job), pbnn_job_shard_count(job));
    puts(pbnn_job_stop_reason(job) == PBNN_STOP_DONE ? "" : " (unfinished)");
    if (!longest)
        return;
    printf("longest period %" PRIu64 ": P(", longest);
    cli_print_numbers(perm, pbnn_census_cells(census), " ");
    puts(")\n\n  period         GBPOs");
    for (size_t i = 0; i < distribution->size; i++)
        printf("%8" PRIu64 "  %12" PRIu64 "\n", distribution->periods[i], distribution->counts[i]);
}

pbnn_status cli_print_census(struct cli *cli, pbnn_census *census)
{
    struct cli_periods distribution;
    CLI_TRY(cli_periods_init(cli, pbnn_census_period_count(census), &distribution));
    pbnn_census_periods(census, distribution.periods, distribution.counts);
    cli->missed = pbnn_job_stop_reason(pbnn_census_job(census)) != PBNN_STOP_DONE;
    (cli->json ? print_json : print_text)(census, &distribution);
    free(distribution.periods);
    return PBNN_OK;
}

/* A line is the period and then the permutation. Entries have two digits at most. */
static void print_line(uint64_t period, const uint32_t *perm, size_t cells)
{
    char line[3 * MOST_CELLS + 1], *end = line;
    for (size_t i = 0; i < cells; i++) {
        *end++ = i ? ' ' : '\t';
        if (perm[i] >= 10)
            *end++ = (char)('0' + perm[i] / 10);
        *end++ = (char)('0' + perm[i] % 10);
    }
    printf("%" PRIu64 "%.*s\n", period, (int)(end - line), line);
}

static pbnn_status print_found(struct cli *cli, pbnn_job *job)
{
    uint32_t perms[BATCH * MOST_CELLS];
    uint64_t periods[BATCH];
    size_t cells = pbnn_census_cells(cli->watcher), count;
    (void)job;
    while ((count = pbnn_census_take(cli->watcher, BATCH, perms, periods)) > 0)
        for (size_t i = 0; i < count; i++)
            print_line(periods[i], perms + i * cells, cells);
    return fflush(stdout) == 0 ? PBNN_OK : cli_fail(cli, "the list cannot be written");
}

static void describe(const void *census, char *text, size_t size)
{
    snprintf(text, size, "%" PRIu64 " GBPOs in %" PRIu64 " classes", pbnn_census_count(census),
             pbnn_census_classes(census));
}

static pbnn_status take_census(struct cli *cli, pbnn_census *census, bool listing)
{
    pbnn_job *job = pbnn_census_job(census);
    if (listing) {
        cli->watcher = census;
        cli->after_slice = print_found;
    }
    CLI_TRY(cli_run_and_save(cli, job, describe, census));
    if (!listing)
        return cli_print_census(cli, census);
    cli->missed = pbnn_job_stop_reason(job) != PBNN_STOP_DONE;
    cli_note(cli, "%" PRIu64 " GBPOs in %" PRIu64 " classes%s", pbnn_census_count(census),
             pbnn_census_classes(census), cli->missed ? " (unfinished)" : "");
    return PBNN_OK;
}

static pbnn_status run(struct cli *cli)
{
    struct cli_family family;
    pbnn_census *census = NULL;
    bool listing = pbnn_options_int(cli->options[0], "list");
    if (listing && cli->json)
        return cli_fail(cli, "--list writes lines, so it does not go with --json; -o saves the "
                             "counts as JSON");
    /* A resumed list would repeat or miss the lines around the checkpoint. */
    if (listing && pbnn_options_is_set(cli->options[0], "checkpoint"))
        return cli_fail(cli,
                        "--list cannot be resumed from a checkpoint; list one --shard at a time");
    CLI_TRY(cli_read_family(cli, &family));
    pbnn_status status = pbnn_census_new(family.cells, family.rules, family.rule_count,
                                         cli->options[0], &census, cli->err);
    if (status == PBNN_OK)
        status = take_census(cli, census, listing);
    pbnn_census_free(census);
    free(family.rules);
    return status;
}

const struct command cli_census_command = {
    .name = "census",
    .usage = "--n N --cn K [OPTIONS]",
    .summary = "Count the GBPOs among all canonical identifiers.",
    .details =
        "There are about (N - 1)! identifiers. With --list, each GBPO is one line: its period,\n"
        "a tab, and its identifier.\n"
        "\nExamples:\n"
        "  pbnn census --n 11 --cn 1\n"
        "  pbnn census --n 7 --cn 1 --list\n"
        "  pbnn census --n 15 --cn 1 --shard 3/64 --checkpoint part3.json\n",
    .flags = {flags},
    .options = {pbnn_census_options_new},
    .run = run,
};
