#include "psoann/train/obstacle.h"

#include "base/random.h"
#include "base/text.h"

enum {
    MOST_WORD_PAIRS = 1 << 24, /* compared in a complete table */
    MOST_LOOKUPS = 1 << 20,    /* of neighbouring rows in a listed one */
    MOST_PATTERN_CELLS = 1 << 18,
    WORD_INPUTS = 6, /* these vary within a word */
    RISES = 1,
    FALLS = 2,
};

/* An output that both rises and falls with an input. */
struct witness {
    bool found;
    size_t output, input;
};

/* Compares rows that differ in `input` alone, in the first `words` words. */
static int trends_in_columns(const psoann_table *table, size_t output, size_t input, size_t words)
{
    const uint64_t *on = table_on(table, output), *care = table_care(table, output);
    size_t shift = input < WORD_INPUTS ? (size_t)1 << input : 0;
    size_t step = input < WORD_INPUTS ? 0 : (size_t)1 << (input - WORD_INPUTS);
    uint64_t rises = 0, falls = 0;
    for (size_t word = 0; word < words; word++) {
        uint64_t pairs = ~table_input(table, input)[word] & care[word] & care[word | step] >> shift;
        uint64_t raised = on[word | step] >> shift;
        rises |= pairs & ~on[word] & raised;
        falls |= pairs & on[word] & ~raised;
    }
    return (rises ? RISES : 0) | (falls ? FALLS : 0);
}

static struct witness search_complete(const psoann_table *table)
{
    size_t words =
        MIN(pbnni_words(table->rows), MOST_WORD_PAIRS / MAX(table->inputs * table->outputs, 1));
    for (size_t output = 0; output < table->outputs; output++)
        for (size_t input = 0; input < table->inputs; input++)
            if (trends_in_columns(table, output, input, words) == (RISES | FALLS))
                return (struct witness){true, output, input};
    return (struct witness){0};
}

/* The first rows of a listed table, by a hash to which each input adds its own key. */
struct row_index {
    const psoann_table *table;
    size_t rows, slot_mask;
    uint64_t *hashes;
    uint32_t *slots; /* a row + 1, or 0 */
};

static uint64_t input_key(size_t input)
{
    return pbnni_mix(input + 1);
}

static void index_row(struct row_index *index, size_t row)
{
    for (size_t input = 0; input < index->table->inputs; input++)
        if (pbnni_bit(table_input(index->table, input), row))
            index->hashes[row] ^= input_key(input);
    size_t slot = index->hashes[row] & index->slot_mask;
    while (index->slots[slot])
        slot = (slot + 1) & index->slot_mask;
    index->slots[slot] = (uint32_t)row + 1;
}

/* The row whose hash is that of `row` with `input` flipped, or `index->rows`. */
static size_t find_neighbour(const struct row_index *index, size_t row, size_t input)
{
    uint64_t hash = index->hashes[row] ^ input_key(input);
    for (size_t slot = hash & index->slot_mask; index->slots[slot];
         slot = (slot + 1) & index->slot_mask)
        if (index->hashes[index->slots[slot] - 1] == hash)
            return index->slots[slot] - 1;
    return index->rows;
}

/* A proof cannot rest on a hash. */
static bool differ_only_in(const psoann_table *table, size_t low, size_t high, size_t input)
{
    for (size_t i = 0; i < table->inputs; i++) {
        const uint64_t *column = table_input(table, i);
        if ((pbnni_bit(column, low) != pbnni_bit(column, high)) != (i == input))
            return false;
    }
    return true;
}

static int trend_between(const psoann_table *table, size_t output, size_t low, size_t high)
{
    const uint64_t *on = table_on(table, output), *care = table_care(table, output);
    if (!pbnni_bit(care, low) || !pbnni_bit(care, high) ||
        pbnni_bit(on, low) == pbnni_bit(on, high))
        return 0;
    return pbnni_bit(on, high) ? RISES : FALLS;
}

static struct witness search_input(const struct row_index *index, size_t input)
{
    const psoann_table *table = index->table;
    uint8_t trends[TABLE_MAX_OUTPUTS] = {0};
    for (size_t low = 0; low < index->rows; low++) {
        if (pbnni_bit(table_input(table, input), low))
            continue;
        size_t high = find_neighbour(index, low, input);
        for (size_t output = 0; high < index->rows && output < table->outputs; output++) {
            int trend = trend_between(table, output, low, high);
            if ((trend & ~trends[output]) && differ_only_in(table, low, high, input))
                trends[output] |= (uint8_t)trend;
            if (trends[output] == (RISES | FALLS))
                return (struct witness){true, output, input};
        }
    }
    return (struct witness){0};
}

static pbnn_status search_listed(const psoann_table *table, struct witness *witness,
                                 pbnn_error *err)
{
    struct row_index index = {.table = table, .slot_mask = 1};
    index.rows = MIN(table->rows, MOST_LOOKUPS / MAX(table->inputs, 1));
    while (index.slot_mask < 2 * index.rows)
        index.slot_mask = 2 * index.slot_mask + 1;
    index.hashes = pbnni_array(index.rows, sizeof *index.hashes);
    index.slots = pbnni_array(index.slot_mask + 1, sizeof *index.slots);
    bool allocated = index.hashes && index.slots;
    for (size_t row = 0; allocated && row < index.rows; row++)
        index_row(&index, row);
    for (size_t input = 0; allocated && input < table->inputs && !witness->found; input++)
        *witness = search_input(&index, input);
    free(index.hashes);
    free(index.slots);
    return allocated ? PBNN_OK : pbnni_no_memory(err);
}

/* Behind a first layer of one neuron, an output is that neuron, its negation or a constant. */
static pbnn_status explain_trends(const struct problem *problem, struct text *text, pbnn_error *err)
{
    const psoann_table *table = problem->table;
    struct witness witness = {0};
    if (problem->layer_count > 1 && problem->sizes[0] > 1)
        return PBNN_OK;
    if (table->complete)
        witness = search_complete(table);
    else
        TRY(search_listed(table, &witness, err));
    if (witness.found)
        pbnni_text_printf(text,
                          "output %s both rises and falls with input %s, which is impossible for "
                          "a single neuron; it needs a hidden layer of 2 or more",
                          table->names.items[table->inputs + witness.output],
                          table->names.items[witness.input]);
    return PBNN_OK;
}

static int compare_words(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* False if the row has a don't-care. */
static bool hash_outputs(const psoann_table *table, size_t row, uint64_t *hash)
{
    *hash = 0;
    for (size_t output = 0; output < table->outputs; output++) {
        if (!pbnni_bit(table_care(table, output), row))
            return false;
        *hash ^= pbnni_bit(table_on(table, output), row) ? input_key(output) : 0;
    }
    return true;
}

/* A layer of k neurons passes on at most 2^k patterns. Equal hashes can only lower the count. */
static pbnn_status explain_patterns(const struct problem *problem, struct text *text,
                                    pbnn_error *err)
{
    const psoann_table *table = problem->table;
    size_t narrowest = table->outputs, count = 0, distinct = 0;
    size_t rows = MIN(table->rows, MOST_PATTERN_CELLS / table->outputs);
    for (size_t layer = 0; layer < problem->layer_count; layer++)
        narrowest = MIN(narrowest, problem->sizes[layer]);
    if (narrowest == table->outputs || pbnni_low_mask(narrowest) >= rows)
        return PBNN_OK;
    uint64_t *hashes = pbnni_array(rows, sizeof *hashes);
    if (!hashes)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < rows; i++)
        count += hash_outputs(table, rows < table->rows ? pbnni_mix(i) % table->rows : i,
                              &hashes[count]);
    qsort(hashes, count, sizeof *hashes, compare_words);
    for (size_t i = 0; i < count; i++)
        distinct += i == 0 || hashes[i] != hashes[i - 1];
    free(hashes);
    if (distinct > (size_t)1 << narrowest)
        pbnni_text_printf(text,
                          "the outputs take at least %zu patterns, which is impossible behind a "
                          "hidden layer of %zu, with its %zu",
                          distinct, narrowest, (size_t)1 << narrowest);
    return PBNN_OK;
}

pbnn_status psoanni_find_obstacle(const struct problem *problem, char **reason, pbnn_error *err)
{
    struct text text = {0};
    TRY(explain_trends(problem, &text, err));
    if (!text.length && !text.failed)
        TRY(explain_patterns(problem, &text, err));
    return text.length || text.failed ? pbnni_text_finish(&text, reason, err) : PBNN_OK;
}
