#include "psoann/train/scan.h"

#include "base/fail.h"

enum {
    BLOCK_WORDS = 16,     /* what the evaluator takes at once */
    PIECE_WORK = 1 << 17, /* blocks x parameters */
    MOST_PIECE_BLOCKS = 64,
    ROWS_PER_WORD = 2, /* neighbouring rows teach much the same */
};

bool psoanni_scan_init(struct scan *scan, const struct problem *problem)
{
    uint64_t blocks =
        MIN(MAX(PIECE_WORK / psoanni_problem_parameters(problem), 1), MOST_PIECE_BLOCKS);
    scan->table = problem->table;
    scan->simd = problem->simd;
    scan->piece_words = MIN((size_t)blocks * BLOCK_WORDS, problem->table->words);
    scan->outputs = pbnni_aligned(scan->piece_words, problem->table->outputs * sizeof(uint64_t));
    return scan->outputs != NULL;
}

void psoanni_scan_release(struct scan *scan)
{
    psoanni_evaluator_free(scan->evaluator);
    free(scan->outputs);
}

/* Reservoir sampling, over a few rows of the word from a random place on. */
static void draw_rows(struct scan *scan, size_t word, uint64_t wrong, struct rng *rng)
{
    for (int i = 0; i < ROWS_PER_WORD && wrong; i++) {
        uint64_t later = wrong & ~pbnni_low_mask(pbnni_rng_below(rng, 64));
        int bit = __builtin_ctzll(later ? later : wrong);
        wrong ^= UINT64_C(1) << bit;
        uint32_t slot =
            scan->seen < scan->wanted ? scan->seen : pbnni_rng_below(rng, scan->seen + 1);
        if (slot < scan->wanted)
            scan->rows[slot] = (uint32_t)(word * 64) + (uint32_t)bit;
        scan->seen++;
    }
}

pbnn_status psoanni_scan_step(struct scan *scan, const psoann_network *network, struct rng *rng,
                              pbnn_error *err)
{
    const psoann_table *table = scan->table;
    size_t count = MIN(scan->piece_words, table->words - scan->word);
    if (scan->word == 0) {
        psoanni_evaluator_free(scan->evaluator);
        scan->evaluator = NULL;
        TRY(psoanni_evaluator_new(network, scan->simd, 1, &scan->evaluator, err));
    }
    psoanni_evaluator_run(scan->evaluator, 0, count, table->input_bits + scan->word, table->words,
                          scan->outputs, count);
    for (size_t i = 0; i < count; i++, scan->word++) {
        uint64_t wrong_rows = 0;
        for (size_t k = 0; k < table->outputs; k++) {
            uint64_t wrong = (scan->outputs[k * count + i] ^ table_on(table, k)[scan->word]) &
                             table_care(table, k)[scan->word];
            if (wrong)
                scan->wrong_bits += (uint64_t)__builtin_popcountll(wrong);
            wrong_rows |= wrong;
        }
        draw_rows(scan, scan->word, wrong_rows, rng);
    }
    return PBNN_OK;
}
