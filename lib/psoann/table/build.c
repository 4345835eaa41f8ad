#include "psoann/table/build.h"

#include "psoann/table/slice.h"

/* While a table is built, its `care` columns hold the rows that must be 0. */
struct builder {
    const struct row_list *list;
    const struct names *names;
    struct build_rules rules;
    psoann_table *table;
    uint32_t *row_of;    /* the table row of each listed row; NULL when cubes are expanded */
    uint64_t *dont_care; /* a column for each output; NULL while the list has none */
};

static pbnn_status fault_status(const struct builder *builder)
{
    return builder->rules.from_file ? PBNN_EFORMAT : PBNN_EINVAL;
}

static struct cube cube_of(const struct builder *builder, size_t row)
{
    return builder->row_of ? (struct cube){builder->row_of[row], 0}
                           : rows_cube(builder->list, row, builder->rules.inputs);
}

pbnn_status psoanni_table_check_expansion(size_t inputs, const char *why, pbnn_error *err)
{
    if (inputs <= TABLE_MAX_EXPANDED_INPUTS)
        return PBNN_OK;
    return pbnni_fail(err, PBNN_ELIMIT,
                      "%zu inputs are more than the limit of %d for a table whose rows must all be "
                      "expanded, %s",
                      inputs, TABLE_MAX_EXPANDED_INPUTS, why);
}

static uint64_t input_word(const struct builder *builder, size_t row, size_t word)
{
    return rows_low(builder->list, row)[word] & pbnni_low_mask(builder->rules.inputs - word * 64);
}

static uint64_t hash_inputs(const struct builder *builder, size_t row)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = 0;
    for (size_t word = 0; word < pbnni_words(builder->rules.inputs); word++) {
        hash = (hash ^ input_word(builder, row, word)) * odd;
        hash ^= hash >> 32;
    }
    return (hash * odd) >> 32;
}

static bool same_inputs(const struct builder *builder, size_t a, size_t b)
{
    for (size_t word = 0; word < pbnni_words(builder->rules.inputs); word++)
        if (input_word(builder, a, word) != input_word(builder, b, word))
            return false;
    return true;
}

/* Numbers the distinct inputs in their first order. */
static pbnn_status number_rows(struct builder *builder, size_t *distinct, pbnn_error *err)
{
    enum { LOOK_AHEAD = 16 };
    size_t count = builder->list->count, size = 2;
    while (size < 2 * count)
        size *= 2;
    uint32_t *slots = pbnni_array(size, sizeof *slots); /* a listed row plus 1 */
    uint32_t *row_of = builder->row_of = pbnni_array(count, sizeof *row_of);
    if (!slots || !row_of) {
        free(slots);
        return pbnni_no_memory(err);
    }
    /* Hashing first lets the slots be fetched ahead of their use. */
    for (size_t row = 0; row < count; row++)
        row_of[row] = (uint32_t)(hash_inputs(builder, row) & (size - 1));
    *distinct = 0;
    for (size_t row = 0; row < count; row++) {
        if (row + LOOK_AHEAD < count)
            __builtin_prefetch(&slots[row_of[row + LOOK_AHEAD]]);
        size_t slot = row_of[row];
        while (slots[slot] && !same_inputs(builder, slots[slot] - 1, row))
            slot = (slot + 1) & (size - 1);
        row_of[row] = slots[slot] ? row_of[slots[slot] - 1] : (uint32_t)(*distinct)++;
        if (!slots[slot])
            slots[slot] = (uint32_t)row + 1;
    }
    free(slots);
    return PBNN_OK;
}

/* Fills word `word` of every input column from the listed rows in `sources`. */
static void slice_inputs(const struct builder *builder, const size_t *sources, size_t count,
                         size_t word)
{
    const psoann_table *table = builder->table;
    for (size_t first = 0; first < table->inputs; first += 64) {
        uint64_t square[64] = {0};
        for (size_t i = 0; i < count; i++)
            square[i] = rows_low(builder->list, sources[i])[first / 64];
        psoanni_transpose_bits(square);
        for (size_t i = 0; i < MIN(table->inputs - first, 64); i++)
            table_input(table, first + i)[word] = square[i];
    }
}

static pbnn_status start_listed(struct builder *builder, size_t outputs, pbnn_error *err)
{
    size_t distinct, sources[64], next = 0;
    TRY(number_rows(builder, &distinct, err));
    TRY(psoanni_table_alloc(builder->rules.inputs, outputs, distinct, false, &builder->table, err));
    for (size_t row = 0; next < distinct; row++) {
        if (builder->row_of[row] != next)
            continue;
        sources[next++ % 64] = row;
        if (next % 64 == 0 || next == distinct)
            slice_inputs(builder, sources, (next - 1) % 64 + 1, (next - 1) / 64);
    }
    return PBNN_OK;
}

static pbnn_status fail_missing(const struct builder *builder, const char *which, pbnn_error *err)
{
    return pbnni_fail(err, fault_status(builder),
                      "rows are missing (%s); say what their outputs are with --unlisted 0, "
                      "--unlisted 1 or --unlisted dont-care",
                      which);
}

static pbnn_status start_table(struct builder *builder, pbnn_error *err)
{
    const struct row_list *list = builder->list;
    size_t inputs = builder->rules.inputs, outputs = list->columns - inputs;
    enum unlisted unlisted = builder->rules.unlisted;
    TRY(psoanni_table_check_shape(inputs, outputs, err));
    bool too_few = inputs > TABLE_MAX_EXPANDED_INPUTS || list->count < (size_t)1 << inputs;
    if (psoanni_rows_have_dont_care(list, 0, inputs))
        TRY(psoanni_table_check_expansion(inputs, "as don't-care inputs require", err));
    else if (unlisted == UNLISTED_0 || unlisted == UNLISTED_1)
        TRY(psoanni_table_check_expansion(inputs, "as --unlisted 0 or 1 requires", err));
    else if (too_few && unlisted == UNLISTED_DONT_CARE)
        return start_listed(builder, outputs, err);
    else if (inputs > TABLE_MAX_EXPANDED_INPUTS)
        return fail_missing(builder, "most combinations of the inputs", err);
    TRY(psoanni_rows_check_work(list, inputs, outputs, err));
    return psoanni_table_alloc(inputs, outputs, (size_t)1 << inputs, true, &builder->table, err);
}

static pbnn_status paint_outputs(struct builder *builder, pbnn_error *err)
{
    const struct row_list *list = builder->list;
    const psoann_table *table = builder->table;
    if (list->high) {
        builder->dont_care = pbnni_array(table->outputs * table->words, sizeof(uint64_t));
        if (!builder->dont_care)
            return pbnni_no_memory(err);
    }
    uint64_t *const planes[] = {table->care, table->on, builder->dont_care, table->care};
    for (size_t row = 0; row < list->count; row++) {
        struct cube cube = cube_of(builder, row);
        for (size_t output = 0; output < table->outputs; output++) {
            enum symbol symbol = rows_symbol(list, row, table->inputs + output);
            uint64_t *column = planes[symbol] + output * table->words;
            /* A branch on the symbol of a single row could not be predicted. */
            if (!cube.open)
                column[cube.value / 64] |= (uint64_t)(symbol != SYMBOL_NOTHING) << cube.value % 64;
            else if (symbol != SYMBOL_NOTHING)
                psoanni_cube_paint(cube, column);
        }
    }
    return PBNN_OK;
}

/* The line of the first listed row that gives `symbol` to an output on a table row. */
static size_t line_giving(const struct builder *builder, size_t table_row, size_t column,
                          enum symbol symbol)
{
    const struct row_list *list = builder->list;
    for (size_t row = 0; row < list->count; row++) {
        struct cube cube = cube_of(builder, row);
        if ((table_row & ~cube.open) == cube.value && rows_symbol(list, row, column) == symbol)
            return psoanni_rows_line(list, row);
    }
    return 0;
}

static pbnn_status fail_contradiction(const struct builder *builder, size_t row, size_t output,
                                      pbnn_error *err)
{
    size_t column = builder->rules.inputs + output;
    size_t zero = line_giving(builder, row, column, SYMBOL_0);
    size_t one = line_giving(builder, row, column, SYMBOL_1);
    return pbnni_fail(err, fault_status(builder),
                      "%s %zu and %zu contradict each other: for the same inputs, \"%s\" is both 0 "
                      "and 1",
                      builder->rules.from_file ? "lines" : "rows", MIN(zero, one), MAX(zero, one),
                      builder->names->items[column]);
}

static pbnn_status fail_missing_row(const struct builder *builder, size_t row, pbnn_error *err)
{
    char which[sizeof "such as " + TABLE_MAX_EXPANDED_INPUTS] = "such as ";
    char *bits = which + strlen(which);
    for (size_t input = 0; input < builder->rules.inputs; input++)
        bits[input] = (char)('0' + ((row >> input) & 1));
    return fail_missing(builder, which, err);
}

static pbnn_status settle_output(const struct builder *builder, size_t output, pbnn_error *err)
{
    const psoann_table *table = builder->table;
    uint64_t *on = table_on(table, output), *care = table_care(table, output);
    enum unlisted unlisted = builder->rules.unlisted;
    for (size_t word = 0; word < pbnni_words(table->rows); word++) {
        uint64_t both = on[word] & care[word], given = on[word] | care[word];
        uint64_t dont_care =
            builder->dont_care ? builder->dont_care[output * table->words + word] : 0;
        uint64_t missing = table_row_mask(table, word) & ~(given | dont_care);
        if (both)
            return fail_contradiction(builder, word * 64 + __builtin_ctzll(both), output, err);
        if (missing && unlisted == UNLISTED_REFUSED)
            return fail_missing_row(builder, word * 64 + __builtin_ctzll(missing), err);
        care[word] = builder->rules.dont_care_wins ? given & ~dont_care : given;
        on[word] &= care[word];
        if (unlisted != UNLISTED_DONT_CARE)
            care[word] |= missing;
        if (unlisted == UNLISTED_1)
            on[word] |= missing;
    }
    return PBNN_OK;
}

static pbnn_status fill_table(struct builder *builder, pbnn_error *err)
{
    bool all_given = builder->rules.unlisted == UNLISTED_0 || builder->rules.unlisted == UNLISTED_1;
    if (builder->list->count == 0 && !all_given)
        return pbnni_fail(err, fault_status(builder), "the table has no rows");
    TRY(start_table(builder, err));
    TRY(paint_outputs(builder, err));
    for (size_t output = 0; output < builder->table->outputs; output++)
        TRY(settle_output(builder, output, err));
    return psoanni_names_copy(&builder->table->names, builder->names, err);
}

pbnn_status psoanni_table_build(const struct row_list *list, const struct names *names,
                                struct build_rules rules, psoann_table **table, pbnn_error *err)
{
    struct builder builder = {.list = list, .names = names, .rules = rules};
    pbnn_status status = fill_table(&builder, err);
    free(builder.row_of);
    free(builder.dont_care);
    if (status == PBNN_OK)
        *table = builder.table;
    else
        psoann_table_free(builder.table);
    return status;
}
