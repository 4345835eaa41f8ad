#include "psoann/train/design/queue.h"

#include "base/fail.h"

#include <string.h>

/* In evaluations. A turn is short at first, when attempts are too. */
enum { SOLO_EVALUATIONS = 1 << 14, SHORTEST_TURN = 1 << 10, LONGEST_TURN = 1 << 13, TURNS = 256 };

static uint64_t evaluations_of(const struct attempt *attempt)
{
    /* Rounded so that a budget which ends within an attempt never covers its end. */
    return attempt->work / WORK_PER_EVALUATION + attempt_is_over(attempt);
}

static struct seat *seat_of(const struct queue *queue, uint64_t number)
{
    for (size_t i = 0; i < queue->seat_count; i++)
        if (queue->seats[i]->taken && queue->seats[i]->attempt.plan.number == number)
            return queue->seats[i];
    return NULL;
}

static bool success_is_waiting(const struct queue *queue)
{
    for (size_t i = 0; i < queue->seat_count; i++)
        if (queue->seats[i]->taken && queue->seats[i]->attempt.phase == SUCCEEDED)
            return true;
    return false;
}

static pbnn_status fill_seats(struct queue *queue, size_t seats, pbnn_error *err)
{
    for (; queue->seat_count < seats; queue->seat_count++)
        if (!(queue->seats[queue->seat_count] = pbnni_aligned(1, sizeof(struct seat))))
            return pbnni_no_memory(err);
    for (size_t i = 0; i < queue->seat_count && !success_is_waiting(queue); i++) {
        struct seat *seat = queue->seats[i];
        struct plan plan;
        if (seat->taken || queue->planner.number - queue->head == MOST_PENDING ||
            !psoanni_plan(&queue->planner, queue->archive, &plan))
            continue;
        if (!psoanni_attempt_begin(&seat->attempt, &queue->workshop, &plan))
            return pbnni_no_memory(err);
        seat->planner = queue->planner;
        seat->taken = true;
    }
    return PBNN_OK;
}

static void run_seat(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    struct seat *seat = ((struct queue *)context)->seats[index];
    if (seat->taken)
        psoanni_attempt_run(&seat->attempt, seat->until);
}

static void take_turn(struct queue *queue, pbnn_job *job)
{
    uint64_t turn = MAX(SHORTEST_TURN, MIN(pbnn_job_evaluations(job) / TURNS, LONGEST_TURN));
    turn = MIN(turn, pbnn_job_budget(job));
    for (size_t i = 0; i < queue->seat_count; i++)
        queue->seats[i]->until = queue->seats[i]->attempt.work + turn * WORK_PER_EVALUATION;
    pbnn_job_parallel(job, queue->seat_count, run_seat, queue);
    for (size_t i = 0; i < queue->seat_count; i++) {
        struct seat *seat = queue->seats[i];
        if (seat->taken && seat->attempt.phase == FAILED) {
            queue->failures[seat->attempt.plan.number % MOST_PENDING] =
                evaluations_of(&seat->attempt);
            seat->taken = false;
        }
    }
}

static pbnn_status accept(struct queue *queue, struct seat *seat, pbnn_error *err)
{
    struct attempt *attempt = &seat->attempt;
    if (!psoanni_archive_add(queue->archive, &attempt->draft))
        return pbnni_no_memory(err);
    memcpy(queue->workshop.telling_rows, attempt->ledger.present,
           queue->workshop.subject->words * sizeof *attempt->ledger.present);
    for (uint64_t number = queue->head; number < queue->planner.number; number++)
        queue->failures[number % MOST_PENDING] = 0;
    queue->planner = seat->planner;
    psoanni_plan_succeeded(&queue->planner, &attempt->plan, attempt->sweeps, attempt->work);
    for (size_t i = 0; i < queue->seat_count; i++)
        queue->seats[i]->taken = false;
    return PBNN_OK;
}

/* Charges the job for the attempts in order, as far as they have run and the budget reaches. */
static pbnn_status commit(struct queue *queue, pbnn_job *job, pbnn_error *err)
{
    while (queue->head < queue->planner.number) {
        struct seat *seat = seat_of(queue, queue->head);
        uint64_t *failure = &queue->failures[queue->head % MOST_PENDING];
        uint64_t due = (seat ? evaluations_of(&seat->attempt) : *failure) - queue->head_spent;
        uint64_t paid = MIN(due, pbnn_job_budget(job));
        pbnn_job_spend(job, paid);
        queue->head_spent += paid;
        if (paid < due || (seat && !attempt_is_over(&seat->attempt)))
            break;
        if (seat)
            TRY(accept(queue, seat, err));
        *failure = 0;
        queue->head++;
        queue->head_spent = 0;
    }
    return PBNN_OK;
}

pbnn_status psoanni_queue_step(struct queue *queue, pbnn_job *job, pbnn_error *err)
{
    bool solo = pbnn_job_evaluations(job) < SOLO_EVALUATIONS;
    TRY(fill_seats(queue, solo ? 1 : MIN(pbnn_job_threads(job), MOST_SEATS), err));
    if (queue->head == queue->planner.number) {
        pbnn_job_finish(job, PBNN_STOP_DONE);
        return PBNN_OK;
    }
    take_turn(queue, job);
    return commit(queue, job, err);
}

void psoanni_queue_free(struct queue *queue)
{
    for (size_t i = 0; i < queue->seat_count; i++) {
        psoanni_attempt_free(&queue->seats[i]->attempt);
        free(queue->seats[i]);
    }
    free(queue->workshop.telling_rows);
}
