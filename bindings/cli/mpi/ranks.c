#include "cli/mpi/ranks.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NAP_NANOSECONDS = 1000000, NAME_SIZE = 32, SHARD_TAG = 1 };

void ranks_init(struct ranks *ranks)
{
    *ranks = (struct ranks){
        .own = {[NEWS_UNCANCELLED] = 1, [NEWS_FAILED_RANK] = NO_NEWS, [NEWS_ENOUGH] = NO_NEWS},
        .round = MPI_REQUEST_NULL,
    };
    memcpy(ranks->latest, ranks->own, sizeof ranks->own);
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks->count);
}

void ranks_poll(struct ranks *ranks)
{
    if (ranks->round != MPI_REQUEST_NULL) {
        int ended;
        MPI_Test(&ranks->round, &ended, MPI_STATUS_IGNORE);
        if (!ended)
            return;
        memcpy(ranks->latest, ranks->arriving, sizeof ranks->latest);
    }
    if (ranks->latest[NEWS_STOPPED])
        return;
    memcpy(ranks->sent, ranks->own, sizeof ranks->sent);
    MPI_Iallreduce(ranks->sent, ranks->arriving, NEWS_COUNT, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD,
                   &ranks->round);
}

/* It naps, since a blocking call would spin on a CPU that a working rank may share. */
void ranks_stop(struct ranks *ranks)
{
    ranks->own[NEWS_STOPPED] = 1;
    for (ranks_poll(ranks); !ranks->latest[NEWS_STOPPED]; ranks_poll(ranks))
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
}

/* An empty message stands for a shard that cannot be sent. */
static pbnn_status send_shard(struct cli *cli, const pbnn_job *job)
{
    char *text = NULL;
    pbnn_status status = pbnn_job_to_json(job, &text, cli->err);
    size_t size = text ? strlen(text) : 0;
    MPI_Send(text, size <= INT_MAX ? (int)size : 0, MPI_CHAR, 0, SHARD_TAG, MPI_COMM_WORLD);
    pbnn_free(text);
    return status;
}

/* `status` is that of the merge so far. After a failure, a message is received and dropped. */
static pbnn_status receive_shard(struct cli *cli, int rank, pbnn_shards *shards, pbnn_status status)
{
    MPI_Status envelope;
    int size;
    char name[NAME_SIZE];
    MPI_Probe(rank, SHARD_TAG, MPI_COMM_WORLD, &envelope);
    MPI_Get_count(&envelope, MPI_CHAR, &size);
    char *text = malloc((size_t)size + 1);
    if (!text) {
        fputs("pbnn-mpi: out of memory\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, EXIT_BAD);
    }
    MPI_Recv(text, size, MPI_CHAR, rank, SHARD_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    snprintf(name, sizeof name, "rank %d", rank);
    if (status == PBNN_OK && size == 0)
        status =
            cli_fail(cli, "%s has too many results to send; merge its checkpoint instead", name);
    if (status == PBNN_OK)
        status = pbnn_shards_add_json(shards, text, (size_t)size, name, cli->err);
    free(text);
    return status;
}

pbnn_status ranks_merge(const struct ranks *ranks, struct cli *cli, pbnn_job *job)
{
    if (ranks->rank != 0)
        return send_shard(cli, job);
    pbnn_shards *shards = NULL;
    pbnn_status status = pbnn_shards_new(&shards, cli->err);
    for (int rank = 1; rank < ranks->count; rank++)
        status = receive_shard(cli, rank, shards, status);
    if (status == PBNN_OK)
        status = pbnn_job_merge(job, shards, cli->err);
    pbnn_shards_free(shards);
    return status;
}
