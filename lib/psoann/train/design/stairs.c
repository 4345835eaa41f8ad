#include "psoann/train/design/stairs.h"

#include "psoann/train/design/threshold.h"

/* How an output responds to each input. Symmetric inputs get equal figures. */
struct profile {
    size_t inputs;
    bool binate; /* it both rises and falls with some input, so no single neuron computes it */
    uint32_t influence[TABLE_MAX_INPUTS]; /* rows on which flipping the input changes the output */
    bool falls[TABLE_MAX_INPUTS];         /* the input is 1 more often where the output is 0 */
};

/* A listed table has too few neighbouring rows to measure an influence, so it is taken as 1. */
static void measure(const psoann_table *table, size_t output, struct profile *profile)
{
    const uint64_t *on = table_on(table, output), *care = table_care(table, output);
    size_t words = pbnni_words(table->rows);
    uint64_t ons = 0, cares = 0;
    for (size_t word = 0; word < words; word++) {
        ons += count_bits(on[word]);
        cares += count_bits(care[word]);
    }
    profile->inputs = table->inputs;
    profile->binate = false;
    for (size_t input = 0; input < table->inputs; input++) {
        uint64_t high_ons = 0, high_cares = 0, rises = 0, falls = 0;
        uint32_t influence = !table->complete;
        for (size_t word = 0; word < words; word++) {
            high_ons += count_bits(on[word] & table_input(table, input)[word]);
            high_cares += count_bits(care[word] & table_input(table, input)[word]);
            if (!table->complete)
                continue;
            uint64_t changes = (on[word] ^ neighbours(table, on, word, input)) & care[word] &
                               neighbours(table, care, word, input) &
                               table_input(table, input)[word];
            influence += count_bits(changes);
            rises |= changes & on[word];
            falls |= changes & ~on[word];
        }
        profile->binate |= rises && falls;
        profile->influence[input] = influence;
        profile->falls[input] = high_ons * cares < high_cares * ons;
    }
}

/* The least influence above `floor`, or UINT32_MAX. */
static uint32_t next_influence(const struct profile *profile, uint32_t floor)
{
    uint32_t least = UINT32_MAX;
    for (size_t input = 0; input < profile->inputs; input++)
        if (profile->influence[input] > floor)
            least = MIN(least, profile->influence[input]);
    return least;
}

enum guess {
    EQUAL,        /* symmetric functions */
    EQUAL_SIGNED, /* the same, with some inputs negated */
    PROPORTIONAL, /* sums and comparisons of binary numbers */
    MIXED_RADIX,  /* functions that are symmetric within groups of inputs */
};

/* One more than all the inputs of less influence add up to. */
static uint64_t place_value(const struct profile *profile, uint32_t influence)
{
    uint64_t value = 1;
    for (uint32_t level = next_influence(profile, 0); level < influence;
         level = next_influence(profile, level)) {
        uint64_t members = 0;
        for (size_t input = 0; input < profile->inputs; input++)
            members += profile->influence[input] == level;
        value *= members + 1;
    }
    return value;
}

/* False if the direction does not fit in `range`. */
static bool aim(const struct profile *profile, enum guess guess, int32_t range,
                struct stairs *stairs)
{
    uint64_t least = next_influence(profile, 0);
    for (size_t input = 0; input < profile->inputs; input++) {
        uint32_t influence = profile->influence[input];
        uint64_t weight = influence > 0;
        if (influence && guess == PROPORTIONAL)
            weight = (influence + least / 2) / least;
        if (influence && guess == MIXED_RADIX)
            weight = place_value(profile, influence);
        if (weight > (uint64_t)range)
            return false;
        bool negative = guess != EQUAL && profile->falls[input];
        stairs->direction[input] = (int16_t)(negative ? -(int32_t)weight : (int32_t)weight);
    }
    return true;
}

static bool note_word(const psoann_table *table, size_t output, size_t word, struct stairs *stairs)
{
    uint64_t care = table_care(table, output)[word], on = table_on(table, output)[word];
    int32_t shared = -stairs->lowest, sums[WORD_ROWS] = {0};
    for (size_t input = 0; input < table->inputs; input++) {
        uint64_t rows = stairs->direction[input] ? table_input(table, input)[word] & care : 0;
        if (rows == care)
            shared += stairs->direction[input];
        else
            for (; rows; rows &= rows - 1)
                sums[__builtin_ctzll(rows)] += stairs->direction[input];
    }
    for (; care; care &= care - 1) {
        int row = __builtin_ctzll(care);
        uint8_t *level = &stairs->levels[shared + sums[row]];
        *level |= on >> row & 1 ? LEVEL_ON : LEVEL_OFF;
        if (*level == (LEVEL_ON | LEVEL_OFF))
            return false;
    }
    return true;
}

/* False if the output takes both values at one sum. */
static bool fill_levels(const psoann_table *table, size_t output, struct stairs *stairs)
{
    stairs->lowest = 0;
    stairs->level_count = 1;
    for (size_t input = 0; input < table->inputs; input++) {
        stairs->lowest += MIN(stairs->direction[input], 0);
        stairs->level_count += (size_t)abs(stairs->direction[input]);
    }
    for (size_t level = 0; level < stairs->level_count; level++)
        stairs->levels[level] = LEVEL_FREE;
    for (size_t word = 0; word < pbnni_words(table->rows); word++)
        if (!note_word(table, output, word, stairs))
            return false;
    return true;
}

/* Gives each free level the value below it, or the first value there is. */
static void count_steps(struct stairs *stairs)
{
    uint8_t value = LEVEL_OFF;
    for (size_t level = stairs->level_count; level-- > 0;)
        value = stairs->levels[level] == LEVEL_FREE ? value : stairs->levels[level];
    stairs->steps = 0;
    for (size_t level = 0; level < stairs->level_count; level++) {
        if (stairs->levels[level] == LEVEL_FREE)
            stairs->levels[level] = value;
        stairs->steps += stairs->levels[level] != value;
        value = stairs->levels[level];
    }
}

static void consider(const psoann_table *table, size_t output, struct stairs *stairs,
                     struct stairs *best)
{
    if (!fill_levels(table, output, stairs))
        return;
    count_steps(stairs);
    if (stairs->steps < best->steps)
        *best = *stairs;
}

bool psoanni_stairs_find(const struct workshop *workshop, size_t output, int32_t range,
                         struct stairs *best, struct stairs *scratch)
{
    const psoann_table *table = workshop->subject->table;
    enum guess last = table->complete ? MIXED_RADIX : EQUAL_SIGNED;
    struct profile profile;
    measure(table, output, &profile);
    best->steps = SIZE_MAX;
    for (enum guess guess = EQUAL; guess <= last && best->steps > 1; guess++)
        if (aim(&profile, guess, range, scratch))
            consider(table, output, scratch, best);
    if (best->steps <= 1 || profile.binate)
        return true;
    bool found;
    if (!psoanni_find_threshold(workshop, output, range, scratch->direction, &found))
        return false;
    if (found)
        consider(table, output, scratch, best);
    return true;
}
