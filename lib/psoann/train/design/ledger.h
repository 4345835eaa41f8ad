/*
 * What a draft does on a working set of rows: how far each output is from right on each row, and
 * how much that matters at the moment.
 *
 * The loss is the sum of |penalty| x max(deficit, 0). Penalties rise where an output stays wrong,
 * which lifts the search out of local minima, and then fade.
 */
#ifndef DESIGN_LEDGER_H
#define DESIGN_LEDGER_H

#include "base/random.h"
#include "psoann/train/design/draft.h"
#include "psoann/train/design/subject.h"

enum {
    /* Inputs are tuned a group at a time, in the lanes after one that stands for the bias. */
    GROUP_LANES = 16,
    GROUP_INPUTS = GROUP_LANES - 1,
    MOST_REACH = 31, /* of one move, in units of a neuron's sum */
    CHANCES = 16,    /* the divisor of chances and shares */
    MOST_PENALTY = 16000,
};

/* Arrays over rows have `capacity` entries, and the penalty is 0 past the last row. */
struct ledger {
    size_t inputs, outputs, groups;
    size_t rows, capacity;
    uint64_t *present;  /* which rows of the table are here */
    uint64_t *columns;  /* for each input, a bit a row */
    uint16_t *features; /* for each group and row: bit 0 set, then the group's inputs */
    int16_t *penalties; /* for each output and row: below 0 for a wanted 0, and 0 for don't-care */
    int16_t *deficits;  /* likewise: what the sum lacks to be right by the margin */
    int16_t *sums;      /* of the neuron in hand */
    int16_t *fired;     /* -1 on the rows where the deficits count that neuron as firing */
    uint32_t *gains;    /* of its firing, modulo 2^32: for the even rows, then for the odd ones */
    int32_t *fan_in;    /* of each output */
    int32_t *mass;      /* of each output, its bias included */
};

/* What the search may do, and how boldly. */
struct temper {
    int32_t margin; /* an output is right when its deficit is below this */
    int32_t hidden_range, output_range, bias;
    const int32_t *allowance; /* the most non-zero weights of each output */
    int32_t caution;          /* the share of a loss that counts against a hidden neuron's move */
    int32_t thrift;           /* the chance that a move with nothing to gain shrinks a weight */
    int32_t wandering;        /* and otherwise, that it is made at all */
    int32_t rest_penalty, rise;
    bool frozen_outputs;
};

/* The loss of replacing a neuron with a constant. */
struct removal {
    int32_t loss;
    bool constant;
};

struct ledger_kernels {
    /* Sets the deficits as if there were no hidden neuron. */
    void (*clear)(struct ledger *ledger, const struct draft *draft, int32_t margin);
    /* Fills in `sums` for a neuron, and `fired` to match, or with 0 if it is not yet counted. */
    void (*take)(struct ledger *ledger, const int16_t *weights, bool counted);
    /* Brings the deficits into line with the sums. */
    void (*post)(struct ledger *ledger, const int16_t *taps);
    /* Moves each tap of the neuron in hand, and each output's bias, a step downhill. */
    void (*tune_taps)(struct ledger *ledger, int16_t *taps, int16_t *biases,
                      const struct temper *temper, bool thrifty);
    /* Fills in `gains`. */
    struct removal (*weigh)(struct ledger *ledger, const int16_t *taps, int32_t caution);
    /* Raises the penalties of the wrong bits, and counts them. */
    size_t (*punish)(struct ledger *ledger, const struct temper *temper, bool fade);
    /* The rows of one word of the table on which the draft is wrong. */
    uint64_t (*check)(const psoann_table *table, const struct draft *draft, size_t word);
};

DECLARE_KERNELS(const struct ledger_kernels, psoanni_ledger_kernels);

/* Moves the weights of the neuron in hand towards its gains, and keeps `sums` current. Returns the
 * number of scans that it made. */
typedef size_t climb_kernel(struct ledger *ledger, int16_t *weights, int32_t allowance,
                            const struct temper *temper, struct rng *rng);

DECLARE_KERNELS(climb_kernel, psoanni_climb);

static inline bool chance(struct rng *rng, int32_t odds)
{
    return odds >= CHANCES || (odds > 0 && (int32_t)pbnni_rng_below(rng, CHANCES) < odds);
}

/* The words of rows in use. */
static inline size_t ledger_words(const struct ledger *ledger)
{
    return pbnni_words(ledger->rows);
}

static inline uint64_t *ledger_column(const struct ledger *ledger, size_t input)
{
    return ledger->columns + input * (ledger->capacity / WORD_ROWS);
}

/* The groups are as even as they can be. */
static inline size_t group_start(const struct ledger *ledger, size_t group)
{
    return group * ledger->inputs / ledger->groups;
}

/* `ledger` starts as {0}, and is to be freed even after a failure. */
bool psoanni_ledger_init(struct ledger *ledger, const struct subject *subject);
void psoanni_ledger_free(struct ledger *ledger);

void psoanni_ledger_empty(struct ledger *ledger, const struct subject *subject);

/* Adds the `rows` of one word of the table, as far as there is room. Their deficits are not set. */
void psoanni_ledger_add(struct ledger *ledger, const psoann_table *table, size_t word,
                        uint64_t rows, int32_t penalty);

#endif
