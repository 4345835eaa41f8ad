/*
 * Following many states of one candidate at once, bit-sliced, until they show a second orbit.
 *
 * Each lane is compared with a snapshot of itself. One that comes back was on a cycle, whose length
 * is then known. A second length refutes a GBPO. So, under an odd rule, does a cycle that does not
 * pass through its own negation, since the negation is another cycle. Short cycles are common, so
 * most candidates fall within a few steps.
 *
 * The lanes hold hidden states, and no state but an endpoint may lead to an endpoint.
 */
#ifndef SEARCH_SCREEN_H
#define SEARCH_SCREEN_H

#include "base/simd.h"
#include "pbnn/search/family.h"

enum {
    BLOCK_LANES = 512,
    BLOCK_WORDS = BLOCK_LANES / 64,
    WORD_CELLS = 32,
    MOST_TRACED_BLOCKS = 10,
    MOST_TRACED_ROWS = 160
};

/* One cell in every lane of a block. A block is one row for each cell. */
struct row {
    _Alignas(64) uint64_t words[BLOCK_WORDS];
};

/* A block of up to 32 cells, as rows or, once transposed, with a word for each state. */
union block_states {
    struct row rows[WORD_CELLS];
    uint32_t words[BLOCK_LANES];
};

struct trace {
    const struct wiring *wiring;
    const uint8_t *cell_rules; /* NULL if the wiring's rule is in every cell */
    bool odd;                  /* F(-x) = -F(x) */
    const struct period_filter *wanted;
    uint64_t period; /* the only one that a GBPO could have; 0 until a cycle has been seen */
};

/* The first two return false if there is no GBPO with a wanted period. */
struct screen_kernels {
    /* Follows the states of `block`, each XORed with `offset`, for at most `steps` steps. */
    bool (*sample)(struct trace *trace, const struct row *block, uint64_t offset, uint64_t steps);
    /*
     * Follows the local layer's whole image, so that true is a proof. `image` has each state once
     * (or each pair, if odd), and `used` has one row a block that marks all but the endpoints.
     */
    bool (*prove)(struct trace *trace, const struct row *image, const struct row *used,
                  size_t blocks);
    /* Turns words into rows, or back. */
    void (*transpose)(struct row rows[WORD_CELLS]);
    /* Gives the states of `block` after `steps` steps, as words. If odd, the last cell is made 0.
     */
    void (*advance)(const struct trace *trace, const struct row *block, unsigned steps,
                    union block_states *states);
};

static inline struct trace pbnni_trace_of(const struct family *family, const struct wiring *wiring)
{
    return (struct trace){
        .wiring = wiring, .cell_rules = family->mixed ? family->rules : NULL, .odd = family->odd};
}

DECLARE_KERNELS(const struct screen_kernels, pbnni_screen);

#endif
