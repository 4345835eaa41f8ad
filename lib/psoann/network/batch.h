/* Many rows through the evaluator that the options ask for, in chunks shared among threads. */
#ifndef PSOANN_NETWORK_BATCH_H
#define PSOANN_NETWORK_BATCH_H

#include "base/team.h"
#include "psoann/network/counter.h"
#include "psoann/network/evaluator.h"
#include "psoann/network/plain.h"

enum { CHUNK_WORDS = 64, CHUNK_ROWS = 64 * CHUNK_WORDS };

/* Starts as {0}. */
struct batch {
    const psoann_network *network;
    size_t rows;
    size_t stride; /* between the columns of a worker's buffers */
    uint64_t top;
    struct team team;
    struct evaluator *fast; /* NULL if the plain evaluator is used */
    struct counter counter; /* in use if it has a layer */
    struct plain *plain;    /* one for each worker */
    uint64_t *buffers;
};

/* Free it on failure too. `options` are the caller's. */
pbnn_status psoanni_batch_init(struct batch *batch, const psoann_network *network, size_t rows,
                               const pbnn_options *options, pbnn_error *err);
void psoanni_batch_free(struct batch *batch);

/* Promises that the rows are those of a complete table, which is quicker to evaluate. */
pbnn_status psoanni_batch_use_counter(struct batch *batch, pbnn_error *err);

/* Calls `task` with the number of each chunk. */
void psoanni_batch_run(struct batch *batch, pbnn_job_task task, void *context);

/* Evaluates a chunk whose input columns lie `stride` words apart. The output columns last until the
 * worker's next chunk. */
const uint64_t *psoanni_batch_eval(const struct batch *batch, size_t chunk, uint32_t worker,
                                   const uint64_t *inputs, size_t stride);

static inline size_t batch_chunk_rows(const struct batch *batch, size_t chunk)
{
    return MIN(batch->rows - chunk * CHUNK_ROWS, CHUNK_ROWS);
}

#endif
