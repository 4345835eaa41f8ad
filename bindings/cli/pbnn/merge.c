#include "cli/pbnn/commands.h"
#include "cli/pbnn/family.h"
#include "cli/pbnn/network.h"

#include <string.h>

static const struct flag flags[] = {
    {"output", "FILE", "save the merged job", true},
    {0},
};

static pbnn_status merge_search(struct cli *cli, const pbnn_shards *shards)
{
    pbnn_search *search;
    CLI_TRY(pbnn_search_merge(shards, &search, cli->err));
    pbnn_status status = cli_run_and_save(cli, pbnn_search_job(search), NULL, NULL);
    if (status == PBNN_OK)
        status = cli_print_search(cli, search);
    pbnn_search_free(search);
    return status;
}

static pbnn_status merge_census(struct cli *cli, const pbnn_shards *shards)
{
    pbnn_census *census;
    CLI_TRY(pbnn_census_merge(shards, &census, cli->err));
    pbnn_status status = cli_run_and_save(cli, pbnn_census_job(census), NULL, NULL);
    if (status == PBNN_OK)
        status = cli_print_census(cli, census);
    pbnn_census_free(census);
    return status;
}

static pbnn_status merge_analysis(struct cli *cli, const pbnn_shards *shards)
{
    pbnn_analysis *analysis;
    uint64_t top;
    CLI_TRY(cli_read_top(cli, &top));
    CLI_TRY(pbnn_analysis_merge(shards, &analysis, cli->err));
    pbnn_status status = cli_run_and_save(cli, pbnn_analysis_job(analysis), NULL, NULL);
    if (status == PBNN_OK)
        status = pbnn_analysis_cut_short(analysis, cli->err);
    if (status == PBNN_OK)
        status = cli_print_analysis(cli, analysis, top);
    pbnn_analysis_free(analysis);
    return status;
}

static pbnn_status merge(struct cli *cli, pbnn_shards *shards)
{
    for (size_t i = 0; i < cli->operand_count; i++)
        CLI_TRY(pbnn_shards_add_file(shards, cli->operands[i], cli->err));
    const char *task = pbnn_shards_task(shards);
    if (!strcmp(task, "search"))
        return merge_search(cli, shards);
    if (cli_flag(cli, "at"))
        return cli_fail(cli, "--at is for the shards of a search");
    return !strcmp(task, "census") ? merge_census(cli, shards) : merge_analysis(cli, shards);
}

static pbnn_status run(struct cli *cli)
{
    pbnn_shards *shards;
    CLI_TRY(cli_check_search_report(cli));
    CLI_TRY(pbnn_shards_new(&shards, cli->err));
    pbnn_status status = merge(cli, shards);
    pbnn_shards_free(shards);
    return status;
}

const struct command cli_merge_command = {
    .name = "merge",
    .usage = "FILE... [OPTIONS]",
    .summary = "Join the shards of a search, census or analysis.",
    .details =
        "Each FILE is what -o or --checkpoint saved for one --shard. The result is printed as\n"
        "by the command itself. Given one whole job, it prints that.\n"
        "\nExample:\n"
        "  for i in 1 2 3; do pbnn census --n 11 --cn 1 --shard $i/3 -o part$i.json; done\n"
        "  pbnn merge part1.json part2.json part3.json\n",
    .least_operands = 1,
    .most_operands = ANY_OPERANDS,
    .flags = {flags, cli_search_report_flags},
    .run = run,
};
