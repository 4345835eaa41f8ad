/* Comparing a network with a table. */
#include "psoann/network/batch.h"

struct psoann_check {
    uint64_t wrong_bits, wrong_rows, pairs;
    size_t listed;
    uint8_t *inputs, *expected, *actual;
};

struct comparison {
    struct batch batch;
    const psoann_table *table;
    uint64_t *wrong;      /* a column that marks the wrong rows */
    uint64_t *wrong_bits; /* for each worker */
};

static void compare_chunk(void *context, size_t chunk, uint32_t worker)
{
    const struct comparison *job = context;
    const psoann_table *table = job->table;
    size_t first = chunk * CHUNK_WORDS, words = pbnni_words(batch_chunk_rows(&job->batch, chunk));
    const uint64_t *actual =
        psoanni_batch_eval(&job->batch, chunk, worker, table->input_bits + first, table->words);
    uint64_t count = 0;
    for (size_t output = 0; output < table->outputs; output++, actual += job->batch.stride) {
        const uint64_t *on = table_on(table, output) + first;
        const uint64_t *care = table_care(table, output) + first;
        for (size_t word = 0; word < words; word++) {
            uint64_t wrong = (actual[word] ^ on[word]) & care[word];
            if (wrong) {
                job->wrong[first + word] |= wrong;
                count += (uint64_t)__builtin_popcountll(wrong);
            }
        }
    }
    job->wrong_bits[worker] += count;
}

static pbnn_status list_rows(const struct comparison *job, psoann_check *check, pbnn_error *err)
{
    const psoann_table *table = job->table;
    uint64_t top = job->batch.top;
    check->listed = (size_t)(top ? MIN(top, check->wrong_rows) : check->wrong_rows);
    check->inputs = pbnni_array(check->listed, table->inputs);
    check->expected = pbnni_array(check->listed, table->outputs);
    check->actual = pbnni_array(check->listed, table->outputs);
    if (!check->inputs || !check->expected || !check->actual)
        return pbnni_no_memory(err);
    for (size_t row = 0, i = 0; i < check->listed; row++) {
        if (!pbnni_bit(job->wrong, row))
            continue;
        TRY(psoann_table_values(table, row, 1, check->inputs + i * table->inputs,
                                check->expected + i * table->outputs, err));
        i++;
    }
    return psoann_network_eval(job->batch.network, check->listed, check->inputs, check->actual,
                               NULL, err);
}

static pbnn_status compare(struct comparison *job, const psoann_network *aligned,
                           const pbnn_options *options, psoann_check *check, pbnn_error *err)
{
    const psoann_table *table = job->table;
    TRY(psoanni_batch_init(&job->batch, aligned, table->rows, options, err));
    if (table->complete)
        TRY(psoanni_batch_use_counter(&job->batch, err));
    job->wrong = pbnni_array(table->words, sizeof *job->wrong);
    job->wrong_bits = pbnni_array(job->batch.team.size, sizeof *job->wrong_bits);
    if (!job->wrong || !job->wrong_bits)
        return pbnni_no_memory(err);
    psoanni_batch_run(&job->batch, compare_chunk, job);
    check->pairs = (uint64_t)table->rows * table->outputs;
    for (uint32_t worker = 0; worker < job->batch.team.size; worker++)
        check->wrong_bits += job->wrong_bits[worker];
    for (size_t word = 0; check->wrong_bits && word < table->words; word++)
        check->wrong_rows += (uint64_t)__builtin_popcountll(job->wrong[word]);
    return list_rows(job, check, err);
}

pbnn_status psoann_network_check(const psoann_network *network, const psoann_table *table,
                                 const pbnn_options *options, psoann_check **check, pbnn_error *err)
{
    psoann_network *aligned;
    TRY(psoanni_network_align(network, table, &aligned, err));
    struct comparison job = {.table = table};
    psoann_check *made = pbnni_array(1, sizeof *made);
    pbnn_status status = made ? compare(&job, aligned, options, made, err) : pbnni_no_memory(err);
    psoanni_batch_free(&job.batch);
    free(job.wrong);
    free(job.wrong_bits);
    psoann_network_free(aligned);
    if (status == PBNN_OK)
        *check = made;
    else
        psoann_check_free(made);
    return status;
}

void psoann_check_free(psoann_check *check)
{
    if (!check)
        return;
    free(check->inputs);
    free(check->expected);
    free(check->actual);
    free(check);
}

int32_t psoann_check_is_exact(const psoann_check *check)
{
    return check->wrong_bits == 0;
}

uint64_t psoann_check_wrong_bits(const psoann_check *check)
{
    return check->wrong_bits;
}

uint64_t psoann_check_wrong_rows(const psoann_check *check)
{
    return check->wrong_rows;
}

double psoann_check_mse(const psoann_check *check)
{
    return (double)check->wrong_bits / (double)check->pairs;
}

size_t psoann_check_listed_count(const psoann_check *check)
{
    return check->listed;
}

const uint8_t *psoann_check_inputs(const psoann_check *check)
{
    return check->inputs;
}

const uint8_t *psoann_check_expected(const psoann_check *check)
{
    return check->expected;
}

const uint8_t *psoann_check_actual(const psoann_check *check)
{
    return check->actual;
}
