#include "psoann/train/design/stairs.h"

/* How an output responds to each input. Symmetric inputs get equal figures. */
struct profile {
    size_t inputs;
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
    for (size_t input = 0; input < table->inputs; input++) {
        uint64_t high_ons = 0, high_cares = 0;
        uint32_t influence = !table->complete;
        for (size_t word = 0; word < words; word++) {
            high_ons += count_bits(on[word] & table_input(table, input)[word]);
            high_cares += count_bits(care[word] & table_input(table, input)[word]);
            if (table->complete)
                influence += count_bits((on[word] ^ neighbours(table, on, word, input)) &
                                        care[word] & neighbours(table, care, word, input));
        }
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
    GUESS_COUNT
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
    stairs->lowest = 0;
    stairs->level_count = 1;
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
        stairs->lowest += MIN(stairs->direction[input], 0);
        stairs->level_count += weight;
    }
    return true;
}

/* False if the output takes both values at one sum. */
static bool fill_levels(const psoann_table *table, size_t output, struct stairs *stairs)
{
    for (size_t level = 0; level < stairs->level_count; level++)
        stairs->levels[level] = LEVEL_FREE;
    for (size_t row = 0; row < table->rows; row++) {
        if (!pbnni_bit(table_care(table, output), row))
            continue;
        int32_t level = -stairs->lowest;
        for (size_t input = 0; input < table->inputs; input++)
            level += pbnni_bit(table_input(table, input), row) * stairs->direction[input];
        stairs->levels[level] |= pbnni_bit(table_on(table, output), row) ? LEVEL_ON : LEVEL_OFF;
        if (stairs->levels[level] == (LEVEL_ON | LEVEL_OFF))
            return false;
    }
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

void psoanni_stairs_find(const psoann_table *table, size_t output, int32_t range,
                         struct stairs *best, struct stairs *scratch)
{
    struct profile profile;
    measure(table, output, &profile);
    best->steps = SIZE_MAX;
    for (enum guess guess = EQUAL; guess < (table->complete ? GUESS_COUNT : PROPORTIONAL);
         guess++) {
        if (!aim(&profile, guess, range, scratch) || !fill_levels(table, output, scratch))
            continue;
        count_steps(scratch);
        if (scratch->steps < best->steps)
            *best = *scratch;
    }
}
