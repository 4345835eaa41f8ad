/* What the suites of the trainers share. */
#ifndef TESTS_PSOANN_TRAIN_RUNS_H
#define TESTS_PSOANN_TRAIN_RUNS_H

#include "base/memory.h"
#include "support/nets.h"

#include <psoann.h>

/* A finished run. Free its `network`. */
struct run {
    psoann_network *network;
    uint64_t wrong_bits, evaluations, iterations;
    int32_t stop;
};

/* A table of hdl/alu74181, such as "part2". */
psoann_table *run_part(const char *name);

/* The complete table whose output k on a row is bit k of `function(row)`. */
psoann_table *run_table(size_t inputs, size_t outputs, uint32_t (*function)(uint32_t row));

uint32_t run_parity(uint32_t row);

/* Distinct random rows with random outputs, a quarter of them don't-cares. */
psoann_table *run_random_table(struct rng *rng, size_t inputs, size_t outputs, size_t rows);

/* `settings` is a format for "name=value name=value". */
__attribute__((format(printf, 4, 5))) pbnn_status run_new(const psoann_table *table,
                                                          const psoann_network *start,
                                                          psoann_trainer **trainer,
                                                          const char *settings, ...);

/* Runs a trainer to its end, checks its result against the table, and frees it. */
struct run run_finish(psoann_trainer *trainer, const psoann_table *table);

__attribute__((format(printf, 3, 4))) struct run
run_train(const psoann_table *table, const psoann_network *start, const char *settings, ...);

/* The two runs have the same network and counts. Frees the second's network. */
void run_require_same(struct run first, struct run second);

#endif
