/*
 * Each output takes the smallest of three forms: an OR of cubes, the negation of one, or stairs.
 * Equal neurons are shared. If that needs more neurons than there are rows, each row gets one.
 */
#include "psoann/train/design/construct.h"

#include "base/fail.h"
#include "base/random.h"
#include "psoann/train/design/cube.h"
#include "psoann/train/design/stairs.h"

#include <string.h>

enum {
    SURE_INPUTS = 16,
    SURE_ROWS = 4096,
    MOST_NEURONS = 1 << SURE_INPUTS,
    SLOT_COUNT = 4, /* for each neuron that there can be */
};

/* For tables that are not sure to succeed: word operations on cubes, and the weights times the rows
 * that the final check will take. */
#define MOST_WORK (UINT64_C(1) << 30)
#define MOST_CHECK (UINT64_C(1) << 36)

struct builder {
    const struct workshop *workshop;
    const psoann_table *table;
    size_t words, most_neurons;
    struct draft *draft;
    struct draft covers[2]; /* of one output: its zeros, and its ones */
    struct cube *cube;
    struct stairs *stairs; /* two */
    uint64_t *wanted, *forbidden;
    uint32_t *slots; /* a hash table of the draft's neurons, each as its index + 1 */
    size_t slot_count;
    bool too_large;
};

/* The index of the neuron with these weights and bias, which is added if it is new. */
static bool share_neuron(struct builder *builder, const int16_t *weights, size_t *neuron)
{
    struct draft *draft = builder->draft;
    size_t count = draft->inputs + 1;
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = (hash + (uint16_t)weights[i]) * GOLDEN_RATIO_64;
    size_t slot = pbnni_mix(hash) % builder->slot_count;
    for (; builder->slots[slot]; slot = (slot + 1) % builder->slot_count) {
        *neuron = builder->slots[slot] - 1;
        if (memcmp(draft_weights(draft, *neuron), weights, count * sizeof *weights) == 0)
            return true;
    }
    if (!psoanni_draft_reserve(draft, draft->neurons + 1))
        return false;
    *neuron = draft->neurons;
    memcpy(psoanni_draft_add(draft), weights, count * sizeof *weights);
    builder->slots[slot] = (uint32_t)draft->neurons;
    return true;
}

static void add_literal(int16_t *weights, size_t inputs, size_t input, bool value)
{
    weights[input] = value ? 1 : -1;
    weights[inputs] = (int16_t)(weights[inputs] - value);
}

static bool add_cube(struct builder *builder, size_t row, struct draft *cover)
{
    struct cube *cube = builder->cube;
    if (!psoanni_cube_grow(cube, row) || !psoanni_draft_reserve(cover, cover->neurons + 1))
        return false;
    int16_t *weights = psoanni_draft_add(cover);
    for (size_t i = 0; i < cube->literal_count; i++)
        add_literal(weights, cover->inputs, cube->literals[i] / 2, cube->literals[i] % 2);
    for (size_t i = 0; i < cube->member_count; i++)
        builder->wanted[cube->members[i].word] &= ~cube->members[i].rows;
    return true;
}

/* Covers the rows on which the output has `value`. Lowers `*least` if that takes fewer cubes, and
 * gives up as soon as it cannot. */
static bool find_cover(struct builder *builder, size_t output, bool value, size_t *least)
{
    const uint64_t *on = table_on(builder->table, output);
    const uint64_t *care = table_care(builder->table, output);
    struct draft *cover = &builder->covers[value];
    for (size_t word = 0; word < builder->words; word++) {
        builder->wanted[word] = value ? on[word] : care[word] & ~on[word];
        builder->forbidden[word] = care[word] & ~builder->wanted[word];
    }
    psoanni_cube_aim(builder->cube, builder->wanted, builder->forbidden);
    cover->neurons = 0;
    for (size_t word = 0; word < builder->words; word++)
        while (builder->wanted[word]) {
            size_t row = word * WORD_ROWS + (size_t)__builtin_ctzll(builder->wanted[word]);
            if (cover->neurons + 1 >= *least || builder->cube->work > MOST_WORK)
                return true;
            if (!add_cube(builder, row, cover))
                return false;
        }
    *least = MIN(*least, cover->neurons);
    return true;
}

static bool use_cover(struct builder *builder, size_t output, bool value)
{
    const struct draft *cover = &builder->covers[value];
    for (size_t cube = 0, neuron; cube < cover->neurons; cube++) {
        if (!share_neuron(builder, draft_weights(cover, cube), &neuron))
            return false;
        draft_taps(builder->draft, neuron)[output] = value ? 1 : -1;
    }
    builder->draft->cells[output] = value ? -1 : 0;
    return true;
}

/* The taps alternate, so that the output's sum is always 0 or -1. */
static bool use_stairs(struct builder *builder, size_t output)
{
    const struct stairs *stairs = builder->stairs;
    size_t inputs = builder->table->inputs;
    int16_t weights[TABLE_MAX_INPUTS + 1];
    memcpy(weights, stairs->direction, inputs * sizeof *weights);
    for (size_t level = 1, neuron; level < stairs->level_count; level++) {
        if (stairs->levels[level] == stairs->levels[level - 1])
            continue;
        weights[inputs] = (int16_t)(-stairs->lowest - (int32_t)level);
        if (!share_neuron(builder, weights, &neuron))
            return false;
        draft_taps(builder->draft, neuron)[output] = stairs->levels[level] == LEVEL_ON ? 1 : -1;
    }
    builder->draft->cells[output] = stairs->levels[0] == LEVEL_ON ? 0 : -1;
    return true;
}

static bool build_output(struct builder *builder, size_t output, int32_t range)
{
    size_t by_stairs = builder->most_neurons + 1;
    if (range) {
        if (!psoanni_stairs_find(builder->workshop, output, range, builder->stairs,
                                 builder->stairs + 1))
            return false;
        by_stairs = MIN(by_stairs, builder->stairs->steps);
    }
    size_t by_ones = by_stairs;
    if (!find_cover(builder, output, true, &by_ones))
        return false;
    size_t by_zeros = by_ones;
    if (!find_cover(builder, output, false, &by_zeros))
        return false;
    builder->too_large = by_zeros > builder->most_neurons;
    if (builder->too_large)
        return true;
    if (by_zeros == by_stairs)
        return use_stairs(builder, output);
    return use_cover(builder, output, by_zeros == by_ones);
}

static bool build_by_rows(const struct subject *subject, struct draft *draft)
{
    const psoann_table *table = subject->table;
    draft->neurons = 0;
    if (!psoanni_draft_reserve(draft, subject->needed_rows))
        return false;
    for (size_t output = 0; output < table->outputs; output++)
        draft->cells[output] = -1;
    for (size_t row = 0; row < table->rows; row++) {
        if (!pbnni_bit(subject->needed, row))
            continue;
        int16_t *weights = psoanni_draft_add(draft), *taps = draft_taps(draft, draft->neurons - 1);
        for (size_t input = 0; input < table->inputs; input++)
            add_literal(weights, table->inputs, input, pbnni_bit(table_input(table, input), row));
        for (size_t output = 0; output < table->outputs; output++)
            taps[output] = pbnni_bit(table_on(table, output), row);
    }
    return true;
}

static bool open_builder(struct builder *builder)
{
    const psoann_table *table = builder->table;
    builder->covers[0] = builder->covers[1] = (struct draft){.inputs = table->inputs};
    builder->cube = psoanni_cube_new(table);
    builder->stairs = pbnni_array(2, sizeof *builder->stairs);
    builder->wanted = pbnni_array(builder->words, sizeof *builder->wanted);
    builder->forbidden = pbnni_array(builder->words, sizeof *builder->forbidden);
    builder->slot_count = SLOT_COUNT * (builder->most_neurons + 1);
    builder->slots = pbnni_array(builder->slot_count, sizeof *builder->slots);
    return builder->cube && builder->stairs && builder->wanted && builder->forbidden &&
           builder->slots && psoanni_draft_reserve(builder->draft, 0);
}

static void close_builder(struct builder *builder)
{
    free(builder->covers[0].cells);
    free(builder->covers[1].cells);
    psoanni_cube_free(builder->cube);
    free(builder->stairs);
    free(builder->wanted);
    free(builder->forbidden);
    free(builder->slots);
}

pbnn_status psoanni_construct(const struct workshop *workshop, int32_t range, struct draft *draft,
                              pbnn_error *err)
{
    const struct subject *subject = workshop->subject;
    const psoann_table *table = subject->table;
    bool sure = table->inputs <= SURE_INPUTS || subject->needed_rows <= SURE_ROWS;
    uint64_t checkable = MOST_CHECK / MAX(subject->needed_rows, 1) / draft_stride(draft);
    struct builder builder = {
        .workshop = workshop,
        .table = table,
        .words = subject->words,
        .most_neurons = sure ? subject->needed_rows
                             : (size_t)MIN(subject->needed_rows, MIN(checkable, MOST_NEURONS)),
        .draft = draft,
    };
    bool allocated = open_builder(&builder);
    for (size_t output = 0; allocated && !builder.too_large && output < table->outputs; output++) {
        allocated = build_output(&builder, output, MIN(range, widest_range(table->inputs)));
        builder.too_large |= draft->neurons > builder.most_neurons;
    }
    close_builder(&builder);
    if (allocated && builder.too_large && builder.most_neurons < subject->needed_rows)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "no small network was found to start from for %zu inputs and %zu rows; "
                          "that is sure only up to %d inputs or %d rows, so give hidden",
                          table->inputs, subject->needed_rows, SURE_INPUTS, SURE_ROWS);
    if (!allocated || (builder.too_large && !build_by_rows(subject, draft)))
        return pbnni_no_memory(err);
    psoanni_draft_tidy(draft);
    return PBNN_OK;
}
