#include "psoann/network/batch.h"

#include "base/option_table.h"
#include "psoann/table/slice.h"

/* Compiling a network costs about as much as this many rows of the plain evaluator. */
enum { FEW_ROWS = 8 };

/* Rows times parameters that are worth starting a thread for. */
#define WORK_PER_THREAD (UINT64_C(1) << 25)

static const struct option_row option_rows[] = {
    INT_OPTION(top, 20, 0, ANY_COUNT, "wrong rows that a check lists; 0 means all"),
    BOOL_OPTION(plain, false,
                "use the plain evaluator, which defines the result, one row at a time"),
    MACHINE_OPTIONS,
};
static const struct option_table eval_options = OPTION_TABLE("evaluation", option_rows);

pbnn_status psoann_eval_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&eval_options, options, err);
}

static size_t chunk_count(const struct batch *batch)
{
    return batch->rows / CHUNK_ROWS + (batch->rows % CHUNK_ROWS != 0);
}

static uint64_t *input_buffer(const struct batch *batch, uint32_t worker)
{
    return batch->buffers +
           worker * (batch->network->inputs + batch->network->outputs) * batch->stride;
}

static pbnn_status prepare(struct batch *batch, const pbnn_options *options, pbnn_error *err)
{
    const psoann_network *network = batch->network;
    enum simd simd;
    TRY(pbnni_simd_choose(options, &simd, err));
    uint64_t useful = 1 + (uint64_t)batch->rows * network->parameter_count / WORK_PER_THREAD;
    uint32_t workers = useful > 1 ? pbnni_team_size(options) : 1;
    batch->team.size = workers = (uint32_t)MIN(workers, MIN(useful, MAX(chunk_count(batch), 1)));
    batch->top = pbnn_options_int(options, "top");
    batch->stride = MIN(pbnni_words(batch->rows), CHUNK_WORDS);
    batch->buffers = pbnni_array((uint64_t)workers * (network->inputs + network->outputs),
                                 MAX(batch->stride, 1) * sizeof *batch->buffers);
    batch->plain = pbnni_array(workers, sizeof *batch->plain);
    if (!batch->buffers || !batch->plain)
        return pbnni_no_memory(err);
    for (uint32_t worker = 0; worker < workers; worker++)
        TRY(psoanni_plain_init(&batch->plain[worker], network, err));
    if (pbnn_options_int(options, "plain") || batch->rows <= FEW_ROWS)
        return PBNN_OK;
    return psoanni_evaluator_new(network, simd, workers, &batch->fast, err);
}

pbnn_status psoanni_batch_init(struct batch *batch, const psoann_network *network, size_t rows,
                               const pbnn_options *options, pbnn_error *err)
{
    pbnn_options *adopted;
    TRY(pbnni_options_adopt(&eval_options, options, &adopted, err));
    batch->network = network;
    batch->rows = rows;
    pbnn_status status = prepare(batch, adopted, err);
    pbnn_options_free(adopted);
    return status;
}

pbnn_status psoanni_batch_use_counter(struct batch *batch, pbnn_error *err)
{
    const struct layer *first = &batch->network->layers[0];
    if (batch->fast && psoanni_counter_pays(first) && !psoanni_counter_init(&batch->counter, first))
        return pbnni_no_memory(err);
    return PBNN_OK;
}

void psoanni_batch_free(struct batch *batch)
{
    for (uint32_t worker = 0; batch->plain && worker < batch->team.size; worker++)
        psoanni_plain_free(&batch->plain[worker]);
    psoanni_evaluator_free(batch->fast);
    psoanni_counter_free(&batch->counter);
    free(batch->plain);
    free(batch->buffers);
}

void psoanni_batch_run(struct batch *batch, pbnn_job_task task, void *context)
{
    pbnni_team_run(&batch->team, chunk_count(batch), task, context);
    pbnni_team_join(&batch->team);
}

const uint64_t *psoanni_batch_eval(const struct batch *batch, size_t chunk, uint32_t worker,
                                   const uint64_t *inputs, size_t stride)
{
    const psoann_network *network = batch->network;
    uint64_t *outputs = input_buffer(batch, worker) + network->inputs * batch->stride;
    size_t rows = batch_chunk_rows(batch, chunk);
    if (batch->counter.layer) {
        psoanni_evaluator_run_counted(batch->fast, &batch->counter, worker, chunk * CHUNK_WORDS,
                                      CHUNK_WORDS, outputs, batch->stride);
        return outputs;
    }
    if (batch->fast) {
        psoanni_evaluator_run(batch->fast, worker, pbnni_words(rows), inputs, stride, outputs,
                              batch->stride);
        return outputs;
    }
    const struct plain *plain = &batch->plain[worker];
    memset(outputs, 0, network->outputs * batch->stride * sizeof *outputs);
    for (size_t row = 0; row < rows; row++) {
        psoanni_plain_run_row(plain, inputs, stride, row);
        for (size_t output = 0; output < network->outputs; output++)
            if (plain->values[output])
                pbnni_set_bit(outputs + output * batch->stride, row);
    }
    return outputs;
}

struct byte_rows {
    struct batch batch;
    const uint8_t *inputs;
    uint8_t *outputs;
};

static void eval_chunk(void *context, size_t chunk, uint32_t worker)
{
    const struct byte_rows *job = context;
    const struct batch *batch = &job->batch;
    size_t inputs = batch->network->inputs, outputs = batch->network->outputs;
    size_t first = chunk * CHUNK_ROWS, rows = batch_chunk_rows(batch, chunk);
    uint64_t *columns = input_buffer(batch, worker);
    psoanni_slice(job->inputs + first * inputs, rows, inputs, 0, columns, batch->stride);
    const uint64_t *results = psoanni_batch_eval(batch, chunk, worker, columns, batch->stride);
    psoanni_unslice(results, batch->stride, rows, outputs, job->outputs + first * outputs);
}

static pbnn_status eval_plainly(const psoann_network *network, size_t rows, const uint8_t *inputs,
                                uint8_t *outputs, pbnn_error *err)
{
    struct plain plain = {0};
    pbnn_status status = psoanni_plain_init(&plain, network, err);
    for (size_t row = 0; status == PBNN_OK && row < rows; row++) {
        memcpy(plain.values, inputs + row * network->inputs, network->inputs);
        psoanni_plain_run(&plain);
        memcpy(outputs + row * network->outputs, plain.values, network->outputs);
    }
    psoanni_plain_free(&plain);
    return status;
}

pbnn_status psoann_network_eval(const psoann_network *network, size_t rows,
                                const uint8_t *input_values, uint8_t *output_values,
                                const pbnn_options *options, pbnn_error *err)
{
    TRY(psoanni_check_values(input_values, rows, network->inputs, 1, "input", err));
    if (!options && rows <= FEW_ROWS)
        return eval_plainly(network, rows, input_values, output_values, err);
    struct byte_rows job = {.inputs = input_values, .outputs = output_values};
    pbnn_status status = psoanni_batch_init(&job.batch, network, rows, options, err);
    if (status == PBNN_OK)
        psoanni_batch_run(&job.batch, eval_chunk, &job);
    psoanni_batch_free(&job.batch);
    return status;
}

pbnn_status psoann_network_eval_text(const psoann_network *network, const char *bits,
                                     char **outputs, pbnn_error *err)
{
    uint8_t *row = pbnni_array(network->widest + 1, 1);
    if (!row)
        return pbnni_no_memory(err);
    pbnn_status status = psoanni_parse_bits(bits, network->inputs, "input", row, err);
    if (status == PBNN_OK)
        status = eval_plainly(network, 1, row, row, err);
    if (status != PBNN_OK) {
        free(row);
        return status;
    }
    psoanni_format_bits(row, network->outputs, (char *)row);
    *outputs = (char *)row;
    return PBNN_OK;
}
