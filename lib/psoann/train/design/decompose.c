#include "psoann/train/design/decompose.h"

#include "psoann/train/design/construct.h"

/* Work is in word operations. A bit of a table costs this much to copy, and to construct from. */
enum { MOST_INPUTS = 20, ALLOWANCE = 1 << 25, COPY_WORK = 2, CONSTRUCT_WORK = 256 };

struct decomposer {
    const struct workshop *workshop;
    struct gates *gates;
    int64_t allowance;
    psoann_table *table;     /* what is left to compute */
    wire wires[MOST_INPUTS]; /* its inputs */
};

static pbnn_status spend(struct decomposer *decomposer, size_t rows, size_t columns, int64_t work)
{
    decomposer->allowance -= work * (int64_t)rows * (int64_t)columns;
    return decomposer->allowance >= 0 ? PBNN_OK : PBNN_ELIMIT;
}

static pbnn_status add_table(struct decomposer *decomposer, const psoann_table *table,
                             const wire *sources, wire *results)
{
    TRY(spend(decomposer, table->rows, table->outputs, CONSTRUCT_WORK));
    struct subject subject = {.table = table};
    struct draft draft = {.inputs = table->inputs, .outputs = table->outputs};
    struct workshop workshop = *decomposer->workshop;
    workshop.subject = &subject;
    workshop.telling_rows = pbnni_array(table->words, sizeof *workshop.telling_rows);
    pbnn_status status =
        workshop.telling_rows ? psoanni_subject_count(&subject, NULL) : PBNN_ENOMEM;
    if (status == PBNN_OK)
        status = psoanni_construct(&workshop, decomposer->gates->limits.range, &draft, NULL);
    if (status == PBNN_OK)
        status = psoanni_gates_add(decomposer->gates, &draft, sources, results);
    free(workshop.telling_rows);
    free(draft.cells);
    psoanni_subject_free(&subject);
    return status;
}

/* Puts the bundle's code in the place of its inputs. */
static pbnn_status encode(struct decomposer *decomposer, const struct bundle *bundle)
{
    psoann_table *table = decomposer->table;
    TRY(spend(decomposer, table->rows, table->outputs, COPY_WORK));
    wire sources[MOST_BUNDLE];
    size_t taken = 0, kept = 0;
    for (size_t input = 0; input < table->inputs; input++)
        if (bundle->inputs >> input & 1)
            sources[taken++] = decomposer->wires[input];
        else
            decomposer->wires[kept++] = decomposer->wires[input];
    decomposer->table = psoanni_bundle_remainder(bundle, table);
    psoann_table_free(table);
    if (!decomposer->table)
        return PBNN_ENOMEM;
    if (!bundle->code_bits)
        return PBNN_OK;
    psoann_table *encoder = psoanni_bundle_encoder(bundle);
    pbnn_status status =
        encoder ? add_table(decomposer, encoder, sources, decomposer->wires + kept) : PBNN_ENOMEM;
    psoann_table_free(encoder);
    return status;
}

/* Starts from a complete table of `count` of the subject's outputs. */
static pbnn_status load(struct decomposer *decomposer, size_t first, size_t count)
{
    const psoann_table *whole = decomposer->workshop->subject->table;
    size_t rows = (size_t)1 << whole->inputs;
    TRY(spend(decomposer, rows, count, COPY_WORK));
    psoann_table_free(decomposer->table);
    decomposer->table = NULL;
    TRY(psoanni_table_alloc(whole->inputs, count, rows, true, &decomposer->table, NULL));
    for (size_t source = 0; source < whole->rows; source++) {
        size_t row = whole->complete ? source : 0;
        for (size_t input = 0; !whole->complete && input < whole->inputs; input++)
            row |= (size_t)pbnni_bit(table_input(whole, input), source) << input;
        table_merge_row(decomposer->table, row, whole, source, first);
    }
    for (size_t input = 0; input < whole->inputs; input++)
        decomposer->wires[input] = input_wire(input);
    return PBNN_OK;
}

static pbnn_status add_outputs(struct decomposer *decomposer, size_t first, size_t count,
                               uint32_t most)
{
    TRY(load(decomposer, first, count));
    for (;;) {
        uint32_t levels[MOST_INPUTS];
        for (size_t input = 0; input < decomposer->table->inputs; input++)
            levels[input] = decomposer->gates->nodes[decomposer->wires[input] / 2].level;
        struct bundle bundle =
            psoanni_bundle_find(decomposer->table, levels, most, &decomposer->allowance);
        if (!bundle.inputs)
            return add_table(decomposer, decomposer->table, decomposer->wires,
                             decomposer->gates->results + first);
        TRY(encode(decomposer, &bundle));
    }
}

pbnn_status psoanni_decompose(const struct workshop *workshop, struct recipe recipe,
                              struct gates *gates)
{
    const psoann_table *table = workshop->subject->table;
    if (table->inputs > MOST_INPUTS)
        return PBNN_ELIMIT;
    struct decomposer decomposer = {.workshop = workshop, .gates = gates, .allowance = ALLOWANCE};
    size_t count = recipe.jointly ? table->outputs : 1;
    pbnn_status status = psoanni_gates_init(gates, table->inputs, table->outputs);
    for (size_t first = 0; status == PBNN_OK && first < table->outputs; first += count)
        status = add_outputs(&decomposer, first, count, recipe.bundle);
    psoann_table_free(decomposer.table);
    return status;
}
