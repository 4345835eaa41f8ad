#include "base/team.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* Loops often follow each other within microseconds, far sooner than a sleeping thread wakes. */
enum { YIELDS_BEFORE_SLEEP = 400 };

struct worker {
    struct crew *crew;
    pthread_t thread;
    uint32_t number;
};

struct crew {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    /* The current loop. Set while no worker is busy; a NULL task tells them to leave. */
    pbnn_job_task task;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_uint round, busy;
    uint32_t started;
    struct worker workers[];
};

static uint32_t usable_cpus(void)
{
#ifdef CPU_COUNT
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0)
        return (uint32_t)CPU_COUNT(&set);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (uint32_t)MAX(online, 1);
}

uint32_t pbnni_team_size(const pbnn_options *options)
{
    if (!pbnn_options_text(options, "threads"))
        return 1;
    uint64_t threads = pbnn_options_int(options, "threads");
    if (threads == 0)
        threads = usable_cpus();
    return (uint32_t)MIN(threads, MOST_THREADS);
}

static void await(struct crew *crew, atomic_uint *counter, unsigned value)
{
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (atomic_load(counter) == value)
            return;
        sched_yield();
    }
    pthread_mutex_lock(&crew->lock);
    while (atomic_load(counter) != value)
        pthread_cond_wait(&crew->changed, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

static void announce(struct crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

static void take_units(struct crew *crew, uint32_t worker)
{
    for (size_t unit; (unit = atomic_fetch_add(&crew->next, 1)) < crew->count;)
        crew->task(crew->context, unit, worker);
}

static void *serve(void *argument)
{
    struct worker *worker = argument;
    struct crew *crew = worker->crew;
    for (unsigned round = 1;; round++) {
        await(crew, &crew->round, round);
        if (!crew->task)
            return NULL;
        take_units(crew, worker->number);
        if (atomic_fetch_sub(&crew->busy, 1) == 1)
            announce(crew);
    }
}

static struct crew *start_crew(uint32_t helpers)
{
    struct crew *crew = pbnni_array(1, sizeof *crew + helpers * sizeof(struct worker));
    if (!crew)
        return NULL;
    crew->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    crew->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    /* Workers inherit a full mask, so the host's signals go to the host's threads. */
    sigset_t all, saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    for (; crew->started < helpers; crew->started++) {
        struct worker *worker = &crew->workers[crew->started];
        *worker = (struct worker){.crew = crew, .number = crew->started + 1};
        if (pthread_create(&worker->thread, NULL, serve, worker) != 0)
            break;
    }
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    return crew;
}

static void begin_round(struct crew *crew, size_t count, pbnn_job_task task, void *context)
{
    crew->task = task;
    crew->context = context;
    crew->count = count;
    atomic_store(&crew->next, 0);
    atomic_store(&crew->busy, crew->started);
    atomic_fetch_add(&crew->round, 1);
    announce(crew);
}

void pbnni_team_run(struct team *team, size_t count, pbnn_job_task task, void *context)
{
    if (count > 1 && team->size > 1 && !team->crew)
        team->crew = start_crew(team->size - 1);
    if (count <= 1 || !team->crew) {
        for (size_t unit = 0; unit < count; unit++)
            task(context, unit, 0);
        return;
    }
    begin_round(team->crew, count, task, context);
    take_units(team->crew, 0);
    await(team->crew, &team->crew->busy, 0);
}

void pbnni_team_join(struct team *team)
{
    struct crew *crew = team->crew;
    if (!crew)
        return;
    begin_round(crew, 0, NULL, NULL);
    for (uint32_t i = 0; i < crew->started; i++)
        pthread_join(crew->workers[i].thread, NULL);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
    team->crew = NULL;
}
