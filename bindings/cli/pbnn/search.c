#include "cli/pbnn/commands.h"
#include "cli/pbnn/family.h"

#include <stdio.h>
#include <stdlib.h>

static const struct flag flags[] = {
    {"n", "N", "number of cells; with --goal smallest, the most to try", false},
    {"cn", "K", "connection number, from 1 to 6, or \"all\"", false},
    {"rule", "R", "Wolfram rule, or one for each cell with commas between", false},
    {"output", "FILE", "save the job with its whole archive; it is also a shard for merge", true},
    {0},
};

static void describe(const void *search, char *text, size_t size)
{
    snprintf(text, size, "N = %zu, %zu GBPOs, longest period %llu", pbnn_search_cells(search),
             pbnn_search_count(search), (unsigned long long)pbnn_search_longest(search));
}

static pbnn_status run(struct cli *cli)
{
    struct cli_family family;
    pbnn_search *search = NULL;
    CLI_TRY(cli_check_search_report(cli));
    CLI_TRY(cli_read_family(cli, &family));
    pbnn_status status = pbnn_search_new(family.cells, family.rules, family.rule_count,
                                         cli->options[0], &search, cli->err);
    if (status == PBNN_OK)
        status = cli_run_and_save(cli, pbnn_search_job(search), describe, search);
    if (status == PBNN_OK)
        status = cli_print_search(cli, search);
    pbnn_search_free(search);
    free(family.rules);
    return status;
}

const struct command cli_search_command = {
    .name = "search",
    .usage = "--n N --cn K [OPTIONS]",
    .summary = "Search permutations for globally stable periodic orbits (GBPOs).",
    .details = "Every GBPO listed is proved over all 2^N states. The exit status is 1 if none is\n"
               "found. Ctrl-C keeps the results so far.\n"
               "\nExamples:\n"
               "  pbnn search --n 17 --cn 1 --algorithm paper --at 100,500,1000\n"
               "  pbnn search --n 17 --cn 1 --goal longest --time 20\n"
               "  pbnn search --n 20 --cn all --goal smallest --period 100\n"
               "  pbnn search --n 23 --cn 1 --time 3600 --checkpoint run.json\n",
    .flags = {flags, cli_search_report_flags},
    .options = {pbnn_search_options_new},
    .run = run,
};
