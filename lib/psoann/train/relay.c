#include "psoann/train/relay.h"

#include "base/fail.h"

#include <string.h>

/* A job starts no thread before it has spent this much. */
enum { LONE_EVALUATIONS = 50000 };

struct runner {
    struct descent *descent; /* made when it is first needed */
    struct entry *entry;     /* NULL while idle */
    bool begun;
    pbnn_status status;
};

pbnn_status psoanni_relay_init(struct relay *relay, const struct problem *problem, size_t capacity,
                               uint32_t threads, pbnn_error *err)
{
    size_t parameters = (size_t)psoanni_problem_parameters(problem);
    relay->problem = problem;
    relay->parameters = parameters;
    relay->entries = pbnni_array(capacity, sizeof *relay->entries);
    relay->storage = pbnni_array(2 * capacity + 1, parameters * sizeof(int32_t));
    relay->runners = pbnni_array(MIN(threads, capacity), sizeof *relay->runners);
    if (!relay->entries || !relay->storage || !relay->runners)
        return pbnni_no_memory(err);
    relay->runner_count = MIN(threads, capacity);
    relay->best = relay->storage;
    for (size_t i = 0; i < capacity; i++) {
        relay->entries[i].start = relay->storage + (2 * i + 1) * parameters;
        relay->entries[i].end = relay->entries[i].start + parameters;
    }
    return PBNN_OK;
}

void psoanni_relay_release(struct relay *relay)
{
    for (size_t i = 0; i < relay->runner_count; i++)
        psoanni_descent_free(relay->runners[i].descent);
    free(relay->runners);
    free(relay->storage);
    free(relay->entries);
}

/* Forgets all the work from the head on. */
static void rewind_to_head(struct relay *relay)
{
    relay->next = relay->head;
    relay->head_counted = 0;
    for (size_t i = 0; i < relay->runner_count; i++)
        relay->runners[i].entry = NULL;
}

void psoanni_relay_begin(struct relay *relay, size_t count, uint64_t quota)
{
    relay->count = count;
    relay->quota_left = quota;
    relay->head = 0;
    relay->wrong_bits = UNKNOWN_WRONG_BITS;
    relay->done = false;
    rewind_to_head(relay);
}

static uint64_t allowance(const struct relay *relay)
{
    return MIN(pbnn_job_budget(relay->job), relay->quota_left);
}

/* While the job is alone, only the first runner ever has work. */
static size_t hand_out(struct relay *relay)
{
    size_t busy = 0;
    for (size_t i = 0; i < (relay->alone ? 1 : relay->runner_count); i++) {
        struct runner *runner = &relay->runners[i];
        if (!runner->entry && relay->next < relay->count) {
            runner->entry = &relay->entries[relay->next++];
            runner->entry->plan.quota = allowance(relay);
            runner->begun = false;
        }
        if (runner->entry)
            busy = i + 1;
    }
    return busy;
}

static pbnn_status run(struct relay *relay, struct runner *runner)
{
    if (!runner->descent)
        TRY(psoanni_descent_new(relay->problem, &runner->descent, NULL));
    if (!runner->begun)
        psoanni_descent_begin(runner->descent, &runner->entry->plan);
    runner->begun = true;
    if (runner->entry == &relay->entries[relay->head])
        psoanni_descent_limit(runner->descent, relay->head_counted + allowance(relay));
    const struct descent_result *result = psoanni_descent_result(runner->descent);
    do
        TRY(psoanni_descent_step(runner->descent, NULL));
    while (!result->done && !relay->alone && !atomic_load(&relay->pausing) &&
           !pbnn_job_should_yield(relay->job));
    atomic_store(&relay->pausing, true);
    return PBNN_OK;
}

static void run_task(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    struct relay *relay = context;
    struct runner *runner = &relay->runners[index];
    runner->status = runner->entry ? run(relay, runner) : PBNN_OK;
}

/* Copies a runner's progress to its entry. */
static void collect(struct relay *relay, struct runner *runner)
{
    struct entry *entry = runner->entry;
    entry->result = *psoanni_descent_result(runner->descent);
    if (!entry->result.done)
        return;
    memcpy(entry->end, entry->result.best, relay->parameters * sizeof(int32_t));
    entry->result.best = entry->end;
    runner->entry = NULL;
}

static void count_in_order(struct relay *relay)
{
    while (!relay->done && relay->head < relay->next) {
        const struct descent_result *result = &relay->entries[relay->head].result;
        if (result->spent - relay->head_counted > allowance(relay)) {
            rewind_to_head(relay); /* it ran ahead past the budget, and must stop sooner */
            return;
        }
        pbnn_job_spend(relay->job, result->spent - relay->head_counted);
        relay->quota_left -= result->spent - relay->head_counted;
        relay->head_counted = result->spent;
        if (result->wrong_bits < relay->wrong_bits) {
            relay->wrong_bits = result->wrong_bits;
            memcpy(relay->best, result->best, relay->parameters * sizeof(int32_t));
        }
        if (!result->done && relay->quota_left > 0)
            return;
        relay->head++;
        relay->head_counted = 0;
        relay->done = relay->head == relay->count || relay->quota_left == 0 ||
                      relay->wrong_bits <= relay->problem->goal;
    }
}

pbnn_status psoanni_relay_step(struct relay *relay, pbnn_job *job, pbnn_error *err)
{
    relay->job = job;
    relay->alone = pbnn_job_evaluations(job) < LONE_EVALUATIONS;
    atomic_store(&relay->pausing, false);
    size_t busy = hand_out(relay);
    pbnn_job_parallel(job, busy, run_task, relay);
    for (struct runner *runner = relay->runners; runner < relay->runners + busy; runner++) {
        if (runner->status != PBNN_OK)
            return pbnni_no_memory(err); /* a descent has no other way to fail */
        if (runner->entry)
            collect(relay, runner);
    }
    count_in_order(relay);
    return PBNN_OK;
}
