/* One network's pass over the whole table, in pieces: counts its wrong bits, and draws wrong rows.
 */
#ifndef PSOANNI_SCAN_H
#define PSOANNI_SCAN_H

#include "psoann/network/evaluator.h"
#include "psoann/train/sample.h"

struct scan {
    const psoann_table *table;
    enum simd simd;
    struct evaluator *evaluator;
    size_t piece_words, word;
    uint64_t *outputs;
    uint64_t wrong_bits;
    uint32_t wanted, seen; /* wrong rows to keep, and those met so far */
    uint32_t rows[SAMPLE_MAX_GROWTH];
};

bool psoanni_scan_init(struct scan *scan, const struct problem *problem);
void psoanni_scan_release(struct scan *scan);

static inline void scan_begin(struct scan *scan, size_t wanted)
{
    scan->word = 0;
    scan->wrong_bits = 0;
    scan->wanted = (uint32_t)MIN(wanted, SAMPLE_MAX_GROWTH);
    scan->seen = 0;
}

/* Does the next piece. The network must not change between the pieces of a scan. */
pbnn_status psoanni_scan_step(struct scan *scan, const psoann_network *network, struct rng *rng,
                              pbnn_error *err);

static inline bool scan_is_done(const struct scan *scan)
{
    return scan->word == scan->table->words;
}

#endif
