/* Worker threads for parallel loops. Jobs use them through pbnn_job_parallel(). */
#ifndef BASE_TEAM_H
#define BASE_TEAM_H

#include <pbnn/extend.h>

enum { MOST_THREADS = 1024 };

/* Starts as {.size = threads}. Threads start with the first loop that can use them. */
struct team {
    uint32_t size;
    struct crew *crew;
};

/* The `threads` option: 0 is every CPU that the process may use, and no such option is 1. */
uint32_t pbnni_team_size(const pbnn_options *options);

/* Runs the units in order of index, and waits. The caller is worker 0. It cannot fail. */
void pbnni_team_run(struct team *team, size_t count, pbnn_job_task task, void *context);

/* Joins the threads. Due before any public call returns; the team can run again afterwards. */
void pbnni_team_join(struct team *team);

#endif
