#include "pbnn/dynamics/tracer.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

enum { CELL_UPDATES_PER_ADVANCE = 1 << 19 };

static void copy(const struct tracer *tracer, uint64_t *to, const uint64_t *from)
{
    memcpy(to, from, tracer->net->words * sizeof *to);
}

static int compare(const struct tracer *tracer, const uint64_t *a, const uint64_t *b)
{
    if (tracer->net->words == 1)
        return *a < *b ? -1 : *a != *b;
    return pbnni_state_compare(tracer->net->words, a, b);
}

pbnn_status pbnni_tracer_init(struct tracer *tracer, const pbnn_net *net, const uint64_t *start,
                              uint64_t max_steps, pbnn_error *err)
{
    *tracer = (struct tracer){.net = net, .max_steps = MIN(max_steps, MOST_STEPS)};
    TRY(pbnni_net_check_states(net, 1, start, err));
    tracer->start = pbnni_array(3 * net->words + pbnni_net_work_words(net), sizeof(uint64_t));
    if (!tracer->start)
        return pbnni_no_memory(err);
    tracer->runner = tracer->start + net->words;
    tracer->least = tracer->runner + net->words;
    tracer->work = tracer->least + net->words;
    copy(tracer, tracer->start, start);
    copy(tracer, tracer->runner, start);
    copy(tracer, tracer->least, start);
    return PBNN_OK;
}

void pbnni_tracer_free(struct tracer *tracer)
{
    free(tracer->start);
}

static void update(struct tracer *tracer, uint64_t *state)
{
    pbnni_net_advance(tracer->net, state, tracer->work);
    tracer->updates++;
}

static void enter(struct tracer *tracer, enum trace_phase phase)
{
    tracer->phase = phase;
    tracer->done = 0;
}

static void find_period(struct tracer *tracer)
{
    update(tracer, tracer->runner);
    tracer->done++;
    if (compare(tracer, tracer->runner, tracer->least) == 0) {
        tracer->period = tracer->done - tracer->saved_at;
        enter(tracer, FIND_LEAST);
    } else if (tracer->done == 2 * tracer->saved_at + 1) {
        copy(tracer, tracer->least, tracer->runner);
        tracer->saved_at = tracer->done;
    }
}

static void find_least(struct tracer *tracer)
{
    update(tracer, tracer->runner);
    if (compare(tracer, tracer->runner, tracer->least) < 0)
        copy(tracer, tracer->least, tracer->runner);
    if (++tracer->done == tracer->period) {
        copy(tracer, tracer->runner, tracer->start);
        enter(tracer, TAKE_LEAD);
    }
}

static void take_lead(struct tracer *tracer)
{
    update(tracer, tracer->runner);
    if (++tracer->done == tracer->period)
        enter(tracer, FIND_ENTRY);
}

/* Two states a period apart first meet where they enter the orbit. */
static void find_entry(struct tracer *tracer)
{
    if (compare(tracer, tracer->runner, tracer->start) == 0) {
        enter(tracer, TRACED);
        return;
    }
    update(tracer, tracer->runner);
    update(tracer, tracer->start);
    tracer->transient++;
}

pbnn_status pbnni_tracer_advance(struct tracer *tracer, pbnn_error *err)
{
    const pbnn_net *net = tracer->net;
    size_t effort = CELL_UPDATES_PER_ADVANCE / (net->cells + net->graph.program.count) + 1;
    for (; effort > 0 && tracer->phase != TRACED; effort--) {
        if (tracer->phase == FIND_PERIOD)
            find_period(tracer);
        else if (tracer->phase == FIND_LEAST)
            find_least(tracer);
        else if (tracer->phase == TAKE_LEAD)
            take_lead(tracer);
        else
            find_entry(tracer);
        if (tracer->done > BRENT_FACTOR * tracer->max_steps ||
            tracer->transient + tracer->period > tracer->max_steps)
            return pbnni_fail(err, PBNN_ELIMIT,
                              "the state does not repeat within %" PRIu64 " steps; raise max_steps",
                              tracer->max_steps);
    }
    return PBNN_OK;
}
