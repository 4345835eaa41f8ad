/*
 * What the ranks tell each other. While they work they pool their news, in rounds that never block.
 * Every rank takes part until a round shows that all have stopped, so none is left waiting.
 */
#ifndef CLI_MPI_RANKS_H
#define CLI_MPI_RANKS_H

#include "cli/cli.h"

#include <mpi.h>

/* A round gives the least of each over all ranks. */
enum news {
    NEWS_STOPPED,     /* 1 once the rank has stopped */
    NEWS_UNCANCELLED, /* 0 if it was interrupted */
    NEWS_FAILED_RANK, /* its number if it failed, and else NO_NEWS */
    NEWS_ENOUGH,      /* the evaluations at which it reached its target, and else NO_NEWS */
    NEWS_COUNT
};

#define NO_NEWS INT64_MAX

struct ranks {
    int rank, count;
    int64_t own[NEWS_COUNT];    /* to send in the next round */
    int64_t latest[NEWS_COUNT]; /* from the last round that ended */
    int64_t sent[NEWS_COUNT], arriving[NEWS_COUNT];
    MPI_Request round;
};

void ranks_init(struct ranks *ranks);

/* Updates `latest` if a round has ended, and keeps one going. */
void ranks_poll(struct ranks *ranks);

/* Says that this rank has stopped, and waits for the others. Later calls do nothing. */
void ranks_stop(struct ranks *ranks);

/* Called by all ranks: sends each one's job to the first, which merges them into its own. */
pbnn_status ranks_merge(const struct ranks *ranks, struct cli *cli, pbnn_job *job);

#endif
