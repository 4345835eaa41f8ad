#include "psoann/train/design/reduce.h"

/* The rows in which a bundle's inputs are all 0. Adding a pattern gives those of that pattern. */
struct slice {
    const psoann_table *table;
    size_t free_words; /* the bits of a word's index that the bundle leaves alone */
    uint64_t lanes;
    int64_t *allowance;
};

/* Counts through the numbers that have no bit outside `mask`, and wraps to 0. */
static size_t next_within(size_t value, size_t mask)
{
    return (value - mask) & mask;
}

static uint64_t slice_word(const uint64_t *column, size_t word, size_t pattern)
{
    return column[word | pattern / WORD_ROWS] >> pattern % WORD_ROWS;
}

/* Whether an output is specified under both patterns, and differs if `differently` is set. */
static bool both_specify(const struct slice *slice, size_t a, size_t b, bool differently)
{
    for (size_t output = 0; output < slice->table->outputs; output++) {
        const uint64_t *on = table_on(slice->table, output);
        const uint64_t *care = table_care(slice->table, output);
        size_t word = 0;
        do {
            uint64_t rows = slice->lanes & slice_word(care, word, a) & slice_word(care, word, b);
            --*slice->allowance;
            if (differently ? rows & (slice_word(on, word, a) ^ slice_word(on, word, b)) : rows)
                return true;
        } while ((word = next_within(word, slice->free_words)));
    }
    return false;
}

/* The first class with no member that an output tells from this pattern. */
static uint8_t first_fit(const struct slice *slice, const struct bundle *bundle, size_t index,
                         size_t pattern)
{
    uint64_t barred = 0;
    for (size_t i = 0, other = 0; i < index; i++, other = next_within(other, bundle->inputs))
        if (bundle->classes[i] != NO_CLASS && !pbnni_bit(&barred, bundle->classes[i]) &&
            both_specify(slice, pattern, other, true))
            pbnni_set_bit(&barred, bundle->classes[i]);
    return (uint8_t)__builtin_ctzll(~barred);
}

static uint32_t bits_for(uint32_t class_count)
{
    uint32_t bits = 0;
    while (1U << bits < class_count)
        bits++;
    return bits;
}

/* False if there are more than `most_classes`. */
static bool classify(struct slice slice, struct bundle *bundle, uint32_t most_classes)
{
    slice.free_words = (pbnni_words(slice.table->rows) - 1) & ~(bundle->inputs / WORD_ROWS);
    slice.lanes = table_row_mask(slice.table, 0);
    for (size_t input = 0; input < INPUTS_IN_WORD; input++)
        if (bundle->inputs >> input & 1)
            slice.lanes &= ~complete_input_word(input, 0);
    size_t index = 0, pattern = 0;
    do {
        bundle->classes[index] = NO_CLASS;
        if (both_specify(&slice, pattern, pattern, false)) {
            bundle->classes[index] = first_fit(&slice, bundle, index, pattern);
            bundle->class_count = MAX(bundle->class_count, bundle->classes[index] + 1U);
        }
        index++;
    } while (bundle->class_count <= most_classes &&
             (pattern = next_within(pattern, bundle->inputs)));
    bundle->code_bits = bits_for(bundle->class_count);
    return bundle->class_count <= most_classes;
}

/* Orders bundles by code bits for each input, then by classes, then by level. */
static uint64_t cost_of(uint32_t size, uint32_t class_count, uint32_t level)
{
    enum { COMMON_MULTIPLE = 60, LEVEL_BITS = 32 };
    uint64_t share = bits_for(class_count) * COMMON_MULTIPLE / size;
    return (share << MOST_BUNDLE | class_count) << LEVEL_BITS | level;
}

static uint32_t level_of(const uint32_t *levels, uint32_t inputs)
{
    uint32_t level = 0;
    for (; inputs; inputs &= inputs - 1)
        level = MAX(level, levels[__builtin_ctz(inputs)]);
    return level;
}

/* The next larger number with as many bits set. */
static uint32_t next_choice(uint32_t set)
{
    uint32_t carried = set + (set & -set);
    return carried | (set ^ carried) >> 2 >> __builtin_ctz(set);
}

struct bundle psoanni_bundle_find(const psoann_table *table, const uint32_t *levels, uint32_t most,
                                  int64_t *allowance)
{
    struct slice slice = {.table = table};
    slice.allowance = allowance;
    for (size_t input = 0; table->inputs > 1 && input < table->inputs; input++) {
        struct bundle unused = {.inputs = 1U << input, .size = 1};
        if (classify(slice, &unused, 1))
            return unused;
    }
    struct bundle best = {0};
    uint64_t least = UINT64_MAX;
    for (uint32_t size = table->inputs > most ? most : 0; size > 1; size--)
        for (uint32_t set = (1U << size) - 1; set < table->rows && *allowance >= 0;
             set = next_choice(set)) {
            struct bundle bundle = {.inputs = set, .size = size};
            uint32_t level = level_of(levels, set), most_classes = 1U << (size - 1);
            while (most_classes > 1 && cost_of(size, most_classes, level) >= least)
                most_classes--;
            if (most_classes > 1 && classify(slice, &bundle, most_classes)) {
                best = bundle;
                least = cost_of(size, bundle.class_count, level);
            }
        }
    return best;
}

static psoann_table *blank_table(size_t inputs, size_t outputs)
{
    psoann_table *table;
    pbnn_status status =
        psoanni_table_alloc(inputs, outputs, (size_t)1 << inputs, true, &table, NULL);
    return status == PBNN_OK ? table : NULL;
}

psoann_table *psoanni_bundle_encoder(const struct bundle *bundle)
{
    psoann_table *encoder = blank_table(bundle->size, bundle->code_bits);
    for (size_t row = 0; encoder && row < encoder->rows; row++)
        for (size_t bit = 0; bundle->classes[row] != NO_CLASS && bit < bundle->code_bits; bit++) {
            pbnni_set_bit(table_care(encoder, bit), row);
            if (bundle->classes[row] >> bit & 1)
                pbnni_set_bit(table_on(encoder, bit), row);
        }
    return encoder;
}

psoann_table *psoanni_bundle_remainder(const struct bundle *bundle, const psoann_table *table)
{
    size_t kept = table->inputs - bundle->size, others = (table->rows - 1) & ~bundle->inputs;
    psoann_table *remainder = blank_table(kept + bundle->code_bits, table->outputs);
    for (size_t index = 0, pattern = 0; remainder && index < (size_t)1 << bundle->size;
         index++, pattern = next_within(pattern, bundle->inputs)) {
        if (bundle->classes[index] == NO_CLASS)
            continue;
        size_t row = (size_t)bundle->classes[index] << kept, source = 0;
        do
            table_merge_row(remainder, row++, table, source | pattern, 0);
        while ((source = next_within(source, others)));
    }
    return remainder;
}
