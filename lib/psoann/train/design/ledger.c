#include "psoann/train/design/ledger.h"

#include <string.h>

/* The first keeps a sum of penalties within 32 bits; the second bounds the memory. */
enum { MOST_ROWS = 1 << 17, MOST_CELLS = 1 << 22 };

bool psoanni_ledger_init(struct ledger *ledger, const struct subject *subject)
{
    size_t inputs = subject->table->inputs, outputs = subject->table->outputs;
    size_t groups = (inputs + GROUP_INPUTS - 1) / GROUP_INPUTS;
    size_t rows = MIN(subject->needed_rows, MIN(MOST_ROWS, MOST_CELLS / MAX(outputs, groups)));
    /* An odd number of words, so that the outputs do not compete for the same cache sets. */
    size_t capacity = (pbnni_words(rows) | 1) * WORD_ROWS;
    *ledger = (struct ledger){
        .inputs = inputs,
        .outputs = outputs,
        .groups = groups,
        .capacity = capacity,
        .present = pbnni_array(subject->words, sizeof *ledger->present),
        .columns = pbnni_aligned(inputs * (capacity / WORD_ROWS), sizeof *ledger->columns),
        .features = pbnni_aligned(groups * capacity, sizeof *ledger->features),
        .penalties = pbnni_aligned(outputs * capacity, sizeof *ledger->penalties),
        .deficits = pbnni_aligned(outputs * capacity, sizeof *ledger->deficits),
        .sums = pbnni_aligned(capacity, sizeof *ledger->sums),
        .fired = pbnni_aligned(capacity, sizeof *ledger->fired),
        .gains = pbnni_aligned(capacity, sizeof *ledger->gains),
        .fan_in = pbnni_aligned(outputs, sizeof *ledger->fan_in),
        .mass = pbnni_aligned(outputs, sizeof *ledger->mass),
    };
    return ledger->present && ledger->columns && ledger->features && ledger->penalties &&
           ledger->deficits && ledger->sums && ledger->fired && ledger->gains && ledger->fan_in &&
           ledger->mass;
}

void psoanni_ledger_free(struct ledger *ledger)
{
    free(ledger->present);
    free(ledger->columns);
    free(ledger->features);
    free(ledger->penalties);
    free(ledger->deficits);
    free(ledger->sums);
    free(ledger->fired);
    free(ledger->gains);
    free(ledger->fan_in);
    free(ledger->mass);
}

void psoanni_ledger_empty(struct ledger *ledger, const struct subject *subject)
{
    memset(ledger->present, 0, subject->words * sizeof *ledger->present);
    for (size_t input = 0; input < ledger->inputs; input++)
        memset(ledger_column(ledger, input), 0, ledger_words(ledger) * sizeof *ledger->columns);
    for (size_t output = 0; output < ledger->outputs; output++)
        memset(ledger->penalties + output * ledger->capacity, 0,
               ledger->rows * sizeof *ledger->penalties);
    ledger->rows = 0;
}

static void add_row(struct ledger *ledger, const psoann_table *table, size_t source,
                    int32_t penalty)
{
    size_t row = ledger->rows++;
    pbnni_set_bit(ledger->present, source);
    for (size_t group = 0; group < ledger->groups; group++) {
        size_t first = group_start(ledger, group), end = group_start(ledger, group + 1);
        uint64_t features = 1;
        for (size_t input = first; input < end; input++) {
            uint64_t bit = pbnni_bit(table_input(table, input), source);
            ledger_column(ledger, input)[row / WORD_ROWS] |= bit << row % WORD_ROWS;
            features |= bit << (input - first + 1);
        }
        ledger->features[group * ledger->capacity + row] = (uint16_t)features;
    }
    for (size_t output = 0; output < ledger->outputs; output++) {
        int32_t side = 2 * pbnni_bit(table_on(table, output), source) -
                       pbnni_bit(table_care(table, output), source);
        ledger->penalties[output * ledger->capacity + row] = (int16_t)(side * penalty);
    }
}

void psoanni_ledger_add(struct ledger *ledger, const psoann_table *table, size_t word,
                        uint64_t rows, int32_t penalty)
{
    for (; rows && ledger->rows < ledger->capacity; rows &= rows - 1)
        add_row(ledger, table, word * WORD_ROWS + (size_t)__builtin_ctzll(rows), penalty);
}
