#include "psoann/logic/compare.h"

#include "base/fail.h"
#include "base/memory.h"

#include <pbnn/extend.h>
#include <string.h>

enum {
    REGISTER_STAGES = 2,
    BLOCKS_PER_WORKER = 16, /* fewer do not pay for a simulator and a thread */
};

struct worker {
    struct model *model;
    pbnn_simulator *simulator;
    uint64_t *state, *outputs;
    size_t wrong_output; /* counted from 1; 0 while all is well */
};

struct shift {
    struct comparison *comparison;
    pbnn_job *job;
};

void psoanni_compare_clear(struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->worker_count; i++) {
        struct worker *worker = &comparison->workers[i];
        psoanni_model_free(worker->model);
        pbnn_simulator_free(worker->simulator);
        free(worker->state);
        free(worker->outputs);
    }
    free(comparison->workers);
    *comparison = (struct comparison){0};
}

static pbnn_status hire(struct comparison *comparison, pbnn_job *job, pbnn_error *err)
{
    uint64_t useful = psoanni_vector_blocks(&comparison->vectors) / BLOCKS_PER_WORKER;
    size_t count = (size_t)MIN(MAX(useful, 1), pbnn_job_threads(job));
    comparison->workers = pbnni_array(count, sizeof *comparison->workers);
    if (!comparison->workers)
        return pbnni_no_memory(err);
    comparison->worker_count = count;
    for (struct worker *worker = comparison->workers; count-- > 0; worker++) {
        TRY(psoanni_model_new(&comparison->assembly, pbnn_job_simd(job), &worker->model, err));
        TRY(pbnn_simulator_new(comparison->netlist, &worker->simulator, err));
        size_t column = BLOCK_WORDS * sizeof(uint64_t);
        worker->state = pbnni_aligned(pbnn_simulator_state_count(worker->simulator), column);
        worker->outputs = pbnni_aligned(comparison->assembly.wiring->outputs, column);
        if (!worker->state || !worker->outputs)
            return pbnni_no_memory(err);
    }
    return PBNN_OK;
}

static void compare_block(const struct comparison *comparison, struct worker *worker, size_t block)
{
    uint64_t *inputs = psoanni_model_inputs(worker->model);
    psoanni_vector_block(&comparison->vectors, block, inputs);
    for (int edge = 0; comparison->registered && edge < REGISTER_STAGES; edge++)
        pbnn_simulator_tick(worker->simulator, BLOCK_WORDS, inputs, worker->state);
    pbnn_simulator_eval(worker->simulator, BLOCK_WORDS, inputs, worker->state, worker->outputs);

    const uint64_t *expected = psoanni_model_run(worker->model);
    for (size_t k = 0; k < comparison->assembly.wiring->outputs; k++)
        if (memcmp(expected + k * BLOCK_WORDS, worker->outputs + k * BLOCK_WORDS,
                   BLOCK_WORDS * sizeof *expected) != 0)
            worker->wrong_output = k + 1;
}

static void work(void *context, size_t index, uint32_t thread)
{
    (void)thread;
    const struct shift *shift = context;
    struct comparison *comparison = shift->comparison;
    struct worker *worker = &comparison->workers[index];
    do {
        size_t block = atomic_fetch_add(&comparison->next_block, 1);
        if (block >= psoanni_vector_blocks(&comparison->vectors))
            return;
        compare_block(comparison, worker, block);
    } while (!worker->wrong_output && !pbnn_job_should_yield(shift->job));
}

pbnn_status psoanni_compare_step(struct comparison *comparison, pbnn_job *job, pbnn_error *err)
{
    if (!comparison->workers)
        return hire(comparison, job, err);
    pbnn_job_parallel(job, comparison->worker_count, work, &(struct shift){comparison, job});
    for (size_t i = 0; i < comparison->worker_count; i++) {
        size_t wrong = comparison->workers[i].wrong_output;
        if (wrong)
            return pbnni_fail(err, PBNN_EINTERNAL,
                              "output \"%.80s\" of %.80s differs from its model",
                              pbnn_netlist_output_name(comparison->netlist, wrong - 1),
                              pbnn_netlist_name(comparison->netlist));
    }
    return PBNN_OK;
}

double psoanni_compare_progress(const struct comparison *comparison)
{
    uint64_t blocks = psoanni_vector_blocks(&comparison->vectors);
    size_t passed = atomic_load(&comparison->next_block);
    return passed >= blocks ? 1 : (double)passed / (double)blocks;
}
