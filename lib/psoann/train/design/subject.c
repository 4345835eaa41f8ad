#include "psoann/train/design/subject.h"

#include "base/fail.h"
#include "psoann/train/obstacle.h"

static bool varies(const psoann_table *table, size_t input)
{
    const uint64_t *column = table_input(table, input);
    uint64_t first = pbnni_bit(column, 0) ? UINT64_MAX : 0;
    for (size_t row = 0; row < table->rows; row += WORD_ROWS)
        if ((column[row / WORD_ROWS] ^ first) & pbnni_low_mask(table->rows - row))
            return true;
    return false;
}

/* An input that only the don't-cares would make redundant stays: without it the function may be
 * harder, and the search drops it if it is not. */
static bool is_used(const psoann_table *table, size_t input)
{
    if (!table->complete)
        return varies(table, input);
    for (size_t output = 0; output < table->outputs; output++) {
        const uint64_t *on = table_on(table, output), *care = table_care(table, output);
        for (size_t word = 0; word < pbnni_words(table->rows); word++)
            if (on[word] != neighbours(table, on, word, input) ||
                care[word] != neighbours(table, care, word, input))
                return true;
    }
    return false;
}

static pbnn_status keep_inputs(struct subject *subject, size_t inputs, pbnn_error *err)
{
    const psoann_table *table = subject->table;
    size_t rows = table->complete ? (size_t)1 << inputs : table->rows, used = SIZE_MAX;
    TRY(psoanni_table_alloc(inputs, table->outputs, rows, table->complete, &subject->owned, err));
    if (table->complete)
        used = 0;
    for (size_t input = 0; input < inputs; input++) {
        size_t column = subject->columns[input];
        if (table->complete)
            used |= (size_t)1 << column;
        for (size_t word = 0; !table->complete && word < table->words; word++)
            table_input(subject->owned, input)[word] = table_input(table, column)[word];
    }
    /* `source` counts through the rows in which every unused input is 0. */
    for (size_t row = 0, source = 0; row < rows; row++, source = (source - used) & used)
        table_merge_row(subject->owned, row, table, source, 0);
    subject->table = subject->owned;
    return PBNN_OK;
}

static pbnn_status drop_unused_inputs(struct subject *subject, pbnn_error *err)
{
    const psoann_table *table = subject->table;
    size_t inputs = 0;
    subject->columns = pbnni_array(table->inputs, sizeof *subject->columns);
    if (!subject->columns)
        return pbnni_no_memory(err);
    for (size_t input = 0; input < table->inputs; input++)
        if (is_used(table, input))
            subject->columns[inputs++] = input;
    inputs = MAX(inputs, 1); /* with none used, the first stands in */
    return inputs < table->inputs ? keep_inputs(subject, inputs, err) : PBNN_OK;
}

pbnn_status psoanni_subject_count(struct subject *subject, pbnn_error *err)
{
    const psoann_table *table = subject->table;
    subject->words = pbnni_words(table->rows);
    subject->needed = pbnni_array(subject->words, sizeof *subject->needed);
    if (!subject->needed)
        return pbnni_no_memory(err);
    for (size_t word = 0; word < subject->words; word++) {
        for (size_t output = 0; output < table->outputs; output++) {
            subject->needed[word] |= table_care(table, output)[word];
            subject->specified_bits += count_bits(table_care(table, output)[word]);
        }
        subject->needed_rows += count_bits(subject->needed[word]);
    }
    return PBNN_OK;
}

static pbnn_status refute(const psoann_table *table, size_t hidden, bool *refuted, pbnn_error *err)
{
    struct problem problem = {.table = table, .range = INT32_MAX, .bias_range = FREE_BIAS};
    char *reason = NULL;
    if (hidden)
        problem.sizes[problem.layer_count++] = hidden;
    problem.sizes[problem.layer_count++] = table->outputs;
    TRY(psoanni_find_obstacle(&problem, &reason, err));
    *refuted = reason != NULL;
    free(reason);
    return PBNN_OK;
}

/* One hidden neuron can do no more than none. The bound holds for a first hidden layer, and so for
 * networks of any depth. */
static pbnn_status find_bound(const psoann_table *table, size_t *bound, pbnn_error *err)
{
    for (*bound = 0;; *bound = *bound ? *bound + 1 : 2) {
        bool refuted;
        TRY(refute(table, *bound, &refuted, err));
        if (!refuted)
            return PBNN_OK;
    }
}

pbnn_status psoanni_subject_init(struct subject *subject, const psoann_table *table,
                                 pbnn_error *err)
{
    subject->table = table;
    TRY(find_bound(table, &subject->hidden_bound, err));
    TRY(drop_unused_inputs(subject, err));
    return psoanni_subject_count(subject, err);
}

void psoanni_subject_free(struct subject *subject)
{
    psoann_table_free(subject->owned);
    free(subject->columns);
    free(subject->needed);
}
