#include "psoann/table/table.h"

#include "psoann/table/slice.h"

#include <inttypes.h>

/* The outputs of a table take a quarter of a byte for each (row, output) pair. */
#define MOST_PAIRS (UINT64_C(1) << 32)

pbnn_status psoanni_table_check_shape(uint64_t inputs, uint64_t outputs, pbnn_error *err)
{
    if (inputs == 0 || outputs == 0)
        return pbnni_fail(err, PBNN_EINVAL, "a table needs at least one input and one output");
    if (inputs > TABLE_MAX_INPUTS)
        return pbnni_fail(err, PBNN_ELIMIT, "%" PRIu64 " inputs are more than the limit of %d",
                          inputs, TABLE_MAX_INPUTS);
    if (outputs > TABLE_MAX_OUTPUTS)
        return pbnni_fail(err, PBNN_ELIMIT, "%" PRIu64 " outputs are more than the limit of %d",
                          outputs, TABLE_MAX_OUTPUTS);
    return PBNN_OK;
}

static size_t column_count(const psoann_table *table)
{
    return table->inputs + 2 * table->outputs;
}

pbnn_status psoanni_table_alloc(size_t inputs, size_t outputs, size_t rows, bool complete,
                                psoann_table **table, pbnn_error *err)
{
    if ((uint64_t)rows * outputs > MOST_PAIRS)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "%zu rows of %zu outputs are more than the limit of 2^32 pairs", rows,
                          outputs);
    psoann_table *made = pbnni_array(1, sizeof *made);
    if (!made)
        return pbnni_no_memory(err);
    size_t blocks = (pbnni_words(rows) + TABLE_BLOCK_WORDS - 1) / TABLE_BLOCK_WORDS;
    size_t words = blocks * TABLE_BLOCK_WORDS;
    *made = (psoann_table){
        .inputs = inputs, .outputs = outputs, .rows = rows, .words = words, .complete = complete};
    made->input_bits = pbnni_aligned((uint64_t)column_count(made) * words, sizeof(uint64_t));
    if (!made->input_bits) {
        free(made);
        return pbnni_no_memory(err);
    }
    made->on = made->input_bits + inputs * words;
    made->care = made->on + outputs * words;
    for (size_t input = 0; complete && input < inputs; input++)
        for (size_t word = 0; word < words; word++)
            made->input_bits[input * words + word] = complete_input_word(input, word);
    *table = made;
    return PBNN_OK;
}

pbnn_status psoann_table_copy(const psoann_table *table, psoann_table **copy, pbnn_error *err)
{
    psoann_table *made;
    TRY(psoanni_table_alloc(table->inputs, table->outputs, table->rows, false, &made, err));
    made->complete = table->complete;
    memcpy(made->input_bits, table->input_bits,
           column_count(table) * table->words * sizeof(uint64_t));
    pbnn_status status = psoanni_names_copy(&made->names, &table->names, err);
    if (status == PBNN_OK)
        *copy = made;
    else
        psoann_table_free(made);
    return status;
}

void psoann_table_free(psoann_table *table)
{
    if (!table)
        return;
    psoanni_names_free(&table->names);
    free(table->input_bits);
    free(table);
}

size_t psoann_table_max_complete_inputs(void)
{
    return TABLE_MAX_EXPANDED_INPUTS;
}

size_t psoann_table_input_count(const psoann_table *table)
{
    return table->inputs;
}

size_t psoann_table_output_count(const psoann_table *table)
{
    return table->outputs;
}

size_t psoann_table_row_count(const psoann_table *table)
{
    return table->rows;
}

int32_t psoann_table_is_complete(const psoann_table *table)
{
    return table->complete;
}

const char *psoann_table_input_name(const psoann_table *table, size_t index)
{
    return index < table->inputs ? table->names.items[index] : NULL;
}

const char *psoann_table_output_name(const psoann_table *table, size_t index)
{
    return index < table->outputs ? table->names.items[table->inputs + index] : NULL;
}

static uint64_t count_ones(const psoann_table *table, const uint64_t *outputs)
{
    uint64_t count = 0;
    for (size_t word = 0; word < table->outputs * table->words; word++)
        count += (uint64_t)__builtin_popcountll(outputs[word]);
    return count;
}

uint64_t psoann_table_on_count(const psoann_table *table)
{
    return count_ones(table, table->on);
}

uint64_t psoann_table_off_count(const psoann_table *table)
{
    return count_ones(table, table->care) - count_ones(table, table->on);
}

static void copy_out(const psoann_table *table, const uint64_t *columns, size_t width, size_t first,
                     size_t count, uint8_t *values)
{
    for (; count && first % 64; first++, count--)
        for (size_t column = 0; column < width; column++)
            *values++ = pbnni_bit(columns + column * table->words, first);
    psoanni_unslice(columns + first / 64, table->words, count, width, values);
}

static void mark_dont_cares(const psoann_table *table, size_t first, size_t count, uint8_t *values)
{
    for (size_t word = first / 64; word < pbnni_words(first + count); word++) {
        for (size_t output = 0; output < table->outputs; output++) {
            for (uint64_t rest = ~table_care(table, output)[word]; rest; rest &= rest - 1) {
                size_t row = word * 64 + (size_t)__builtin_ctzll(rest);
                if (row >= first && row - first < count)
                    values[(row - first) * table->outputs + output] = PSOANN_DONT_CARE;
            }
        }
    }
}

pbnn_status psoann_table_values(const psoann_table *table, size_t first, size_t count,
                                uint8_t *input_values, uint8_t *output_values, pbnn_error *err)
{
    if (first > table->rows || count > table->rows - first)
        return pbnni_fail(err, PBNN_ERANGE, "%zu rows from row %zu pass the table's %zu rows",
                          count, first, table->rows);
    if (input_values)
        copy_out(table, table->input_bits, table->inputs, first, count, input_values);
    if (output_values) {
        copy_out(table, table->on, table->outputs, first, count, output_values);
        mark_dont_cares(table, first, count, output_values);
    }
    return PBNN_OK;
}
