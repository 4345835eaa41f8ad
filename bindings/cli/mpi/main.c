/*
 * pbnn-mpi: each rank runs one shard of an ordinary pbnn command. The first merges them, and then
 * carries on with the command as if it had done all the work itself.
 */
#include "cli/mpi/ranks.h"
#include "cli/pbnn/commands.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { COMMAND_COUNT = 3, SHARD_SIZE = 32 };

static const struct command *const plain_commands[COMMAND_COUNT] = {
    &cli_search_command, &cli_census_command, &cli_analyze_command};

static struct command commands[COMMAND_COUNT];
static struct ranks ranks;
static int kept_stderr = -1;
/* Set where a rank leaves its command early, with nothing to say. */
static bool retired;

/* Every rank would print the same help or complaint, so until one has its own, only the first may.
 */
static void hush(void)
{
    int nowhere = open("/dev/null", O_WRONLY);
    kept_stderr = dup(STDERR_FILENO);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

static pbnn_status retire(void)
{
    retired = true;
    return PBNN_ESTATE;
}

static pbnn_status follow_news(struct cli *cli, pbnn_job *job)
{
    (void)cli;
    ranks_poll(&ranks);
    if (!ranks.latest[NEWS_UNCANCELLED] || ranks.latest[NEWS_FAILED_RANK] != NO_NEWS)
        pbnn_job_cancel(job);
    if (ranks.latest[NEWS_ENOUGH] != NO_NEWS)
        pbnn_job_limit(job, (uint64_t)ranks.latest[NEWS_ENOUGH]);
    return PBNN_OK;
}

static pbnn_status join_shards(struct cli *cli, pbnn_job *job)
{
    if (pbnn_job_stop_reason(job) == PBNN_STOP_TARGET)
        ranks.own[NEWS_ENOUGH] = (int64_t)pbnn_job_evaluations(job);
    ranks.own[NEWS_UNCANCELLED] = !cli->interrupted;
    ranks_stop(&ranks);
    if (ranks.latest[NEWS_FAILED_RANK] != NO_NEWS)
        return retire();
    cli->interrupted = !ranks.latest[NEWS_UNCANCELLED];
    CLI_TRY(ranks_merge(&ranks, cli, job));
    if (ranks.rank != 0)
        return retire();
    cli->after_slice = cli->after_job = NULL;
    return pbnn_job_stop_reason(job) == PBNN_RUNNING ? cli_run_job(cli, job, NULL, NULL) : PBNN_OK;
}

static pbnn_status take_shard(struct cli *cli)
{
    pbnn_options *options = cli->options[0];
    char shard[SHARD_SIZE], checkpoint[PATH_MAX];
    if (pbnn_options_is_set(options, "shard"))
        return cli_fail(cli, "each rank is a shard, so --shard is not needed");
    if (pbnn_options_int(options, "list") || cli_flag(cli, "sample"))
        return cli_fail(cli, "--list and --sample need pbnn itself");
    if (pbnn_options_int(options, "threads") == 0)
        CLI_TRY(pbnn_options_set_int(options, "threads", 1, cli->err));
    snprintf(shard, sizeof shard, "%d/%d", ranks.rank + 1, ranks.count);
    CLI_TRY(pbnn_options_set(options, "shard", shard, cli->err));
    if (!pbnn_options_is_set(options, "checkpoint"))
        return PBNN_OK;
    if (snprintf(checkpoint, sizeof checkpoint, "%s.%d", pbnn_options_text(options, "checkpoint"),
                 ranks.rank + 1) >= (int)sizeof checkpoint)
        return cli_fail(cli, "the name of the checkpoint file is too long");
    return pbnn_options_set(options, "checkpoint", checkpoint, cli->err);
}

static void stop_failed(void)
{
    if (ranks.latest[NEWS_STOPPED])
        return;
    ranks.own[NEWS_FAILED_RANK] = ranks.rank;
    ranks_stop(&ranks);
}

static pbnn_status run(struct cli *cli)
{
    cli->after_slice = follow_news;
    cli->after_job = join_shards;
    pbnn_status status = take_shard(cli);
    if (status == PBNN_OK)
        status = plain_commands[cli->command - commands]->run(cli);
    stop_failed();
    /* Of the ranks that failed, the first gives the message and the exit status. */
    int64_t failed = ranks.latest[NEWS_FAILED_RANK];
    if (retired || (failed != NO_NEWS && failed != ranks.rank)) {
        cli->interrupted = false;
        return PBNN_OK;
    }
    if (kept_stderr >= 0)
        dup2(kept_stderr, STDERR_FILENO);
    return status;
}

int main(int argc, char **argv)
{
    const struct command *list[COMMAND_COUNT + 1] = {0};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        commands[i] = *plain_commands[i];
        commands[i].run = run;
        list[i] = &commands[i];
    }
    const struct program program = {
        .name = "pbnn-mpi",
        .summary = "Runs a command of pbnn under mpirun, with one shard for each rank.",
        .commands = list,
    };
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    ranks_init(&ranks);
    if (ranks.rank != 0)
        hush();
    int code = cli_main(&program, argc, argv);
    /* A rank that did not get past its arguments has yet to tell the others. */
    bool early = !ranks.latest[NEWS_STOPPED];
    stop_failed();
    if (early && ranks.rank != 0 && ranks.latest[NEWS_FAILED_RANK] == ranks.rank)
        dprintf(kept_stderr, "pbnn-mpi: rank %d cannot use the arguments or their files\n",
                ranks.rank);
    MPI_Finalize();
    return code;
}
