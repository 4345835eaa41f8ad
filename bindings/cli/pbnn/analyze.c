#include "cli/pbnn/commands.h"
#include "cli/pbnn/network.h"

#include <string.h>

enum { EXACT_OPTIONS, SAMPLE_OPTIONS };

const struct flag cli_analyze_flags[] = {
    {"states", NULL, "list each orbit's states", false},
    {"sample", NULL, "estimate the basins from random states, for any N", false},
    {"output", "FILE", "save the job, as a shard for pbnn merge", true},
    {0},
};

/* Refuses an option that only the other kind of analysis has, which would be ignored. */
static pbnn_status check_options(struct cli *cli, bool sampled)
{
    const pbnn_options *used = cli->options[sampled], *other = cli->options[!sampled];
    for (size_t i = 0; i < pbnn_options_count(other); i++) {
        const char *name = pbnn_options_name(other, i);
        if (pbnn_options_is_set(other, name) && !pbnn_options_text(used, name) &&
            strcmp(name, "top") != 0)
            return cli_fail(cli, "the option %s %s --sample", name,
                            sampled ? "does not go with" : "needs");
    }
    if (sampled && cli_flag(cli, "output"))
        return cli_fail(cli, "--output does not go with --sample");
    return PBNN_OK;
}

static pbnn_status finish(struct cli *cli, pbnn_analysis *analysis, uint64_t top)
{
    pbnn_job *job = pbnn_analysis_job(analysis);
    CLI_TRY(cli_run_job(cli, job, NULL, NULL));
    if (cli_flag(cli, "output"))
        CLI_TRY(pbnn_job_save(job, cli_flag(cli, "output"), cli->err));
    cli->missed = pbnn_job_stop_reason(job) != PBNN_STOP_DONE;
    CLI_TRY(pbnn_analysis_cut_short(analysis, cli->err));
    return cli_print_analysis(cli, analysis, top);
}

pbnn_status cli_analyze_net(struct cli *cli, const pbnn_net *net)
{
    CLI_TRY(check_options(cli, cli_flag(cli, "sample")));
    if (cli_flag(cli, "sample"))
        return cli_sample_net(cli, net);
    pbnn_options *options = cli->options[EXACT_OPTIONS];
    uint64_t top = cli_top(cli, options);
    if (!pbnn_options_is_set(options, "top"))
        CLI_TRY(pbnn_options_set_int(options, "top", CLI_JSON_TOP, cli->err));
    if (cli_flag(cli, "output") && !pbnn_options_is_set(options, "shard"))
        CLI_TRY(pbnn_options_set(options, "shard", "1/1", cli->err));
    pbnn_analysis *analysis;
    CLI_TRY(pbnn_analysis_new(net, options, &analysis, cli->err));
    pbnn_status status = finish(cli, analysis, top);
    pbnn_analysis_free(analysis);
    return status;
}

static pbnn_status run(struct cli *cli)
{
    return cli_with_network(cli, cli_analyze_net);
}

const struct command cli_analyze_command = {
    .name = "analyze",
    .usage = "NETWORK [OPTIONS]",
    .summary = "Find every periodic orbit and its basin, exactly.",
    .details = CLI_NETWORK_HELP "An exact analysis takes up to 48 cells. Without --top, 20 orbits "
                                "are listed, or 1000 in JSON.\n"
                                "\nExamples:\n"
                                "  pbnn analyze --cn 1 --perm P1526374\n"
                                "  pbnn analyze model.bnet --fix p53=0 --states\n"
                                "  pbnn analyze --rule 30 --n 101 --sample\n",
    .most_operands = 1,
    .flags = {cli_network_flags, cli_fix_flags, cli_analyze_flags},
    .options =
        {[EXACT_OPTIONS] = pbnn_analysis_options_new, [SAMPLE_OPTIONS] = pbnn_sample_options_new},
    .run = run,
};
