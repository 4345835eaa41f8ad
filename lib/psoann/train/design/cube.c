#include "psoann/train/design/cube.h"

enum { SHARE_BITS = 20, LITERAL_BITS = 32 };

struct cube *psoanni_cube_new(const psoann_table *table)
{
    struct cube *cube = pbnni_array(1, sizeof *cube);
    if (!cube)
        return NULL;
    cube->table = table;
    cube->words = pbnni_words(table->rows);
    cube->members = pbnni_array(cube->words, sizeof *cube->members);
    if (cube->members)
        return cube;
    free(cube);
    return NULL;
}

void psoanni_cube_free(struct cube *cube)
{
    if (!cube)
        return;
    free(cube->members);
    free(cube->suffixes);
    free(cube);
}

static uint64_t literal_rows(const struct cube *cube, uint32_t literal, size_t word)
{
    return table_input(cube->table, literal / 2)[word] ^ (literal % 2 ? 0 : UINT64_MAX);
}

/* The share of `rows` in which the input is 1, in fixed point. */
static int64_t share_of_ones(const struct cube *cube, const uint64_t *rows, size_t input)
{
    uint64_t ones = 0, all = 0;
    for (size_t word = 0; word < cube->words; word++) {
        ones += count_bits(rows[word] & table_input(cube->table, input)[word]);
        all += count_bits(rows[word]);
    }
    return (int64_t)((ones << SHARE_BITS) / MAX(all, 1));
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static uint64_t sort_key(int64_t merit, size_t literal)
{
    return (uint64_t)((1 << SHARE_BITS) - merit) << LITERAL_BITS | literal;
}

void psoanni_cube_aim(struct cube *cube, const uint64_t *wanted, const uint64_t *forbidden)
{
    size_t inputs = cube->table->inputs;
    cube->forbidden = forbidden;
    for (size_t input = 0; input < inputs; input++) {
        int64_t merit = share_of_ones(cube, wanted, input) - share_of_ones(cube, forbidden, input);
        cube->ranking[2 * input] = sort_key(-merit, 2 * input);
        cube->ranking[2 * input + 1] = sort_key(merit, 2 * input + 1);
    }
    qsort(cube->ranking, 2 * inputs, sizeof *cube->ranking, compare_keys);
    cube->work += 4 * inputs * cube->words;
}

static bool row_has(const struct cube *cube, size_t row, uint32_t literal)
{
    return pbnni_bit(table_input(cube->table, literal / 2), row) == literal % 2;
}

/* In a complete table the cube doubles, if the half that it would gain is allowed. */
static bool free_input(struct cube *cube, size_t input)
{
    size_t count = cube->member_count;
    for (const struct cube_word *member = cube->members; member < cube->members + count; member++)
        if (member->rows & neighbours(cube->table, cube->forbidden, member->word, input))
            return false;
    for (size_t i = 0; i < count; i++) {
        struct cube_word *member = &cube->members[i];
        if (input < INPUTS_IN_WORD)
            member->rows |= neighbours(cube->table, &member->rows, 0, input);
        else
            cube->members[cube->member_count++] = (struct cube_word){
                member->word ^ (size_t)1 << (input - INPUTS_IN_WORD), member->rows};
    }
    return true;
}

static void grow_complete(struct cube *cube, size_t row)
{
    cube->members[0] = (struct cube_word){row / WORD_ROWS, UINT64_C(1) << row % WORD_ROWS};
    cube->member_count = 1;
    for (size_t rank = 2 * cube->table->inputs; rank-- > 0;) {
        uint32_t literal = (uint32_t)cube->ranking[rank];
        if (row_has(cube, row, literal) && !free_input(cube, literal / 2))
            cube->literals[cube->literal_count++] = literal;
        cube->work += cube->member_count;
    }
}

/* Keeps the members that satisfy `literal`, and tells whether any was lost. */
static bool narrow(struct cube *cube, uint32_t literal)
{
    size_t kept = 0;
    uint64_t lost = 0;
    for (size_t i = 0; i < cube->member_count; i++) {
        struct cube_word member = cube->members[i];
        uint64_t rows = member.rows & literal_rows(cube, literal, member.word);
        lost |= member.rows ^ rows;
        cube->members[kept] = (struct cube_word){member.word, rows};
        kept += rows != 0;
    }
    cube->work += cube->member_count;
    cube->member_count = kept;
    return lost != 0;
}

/* With `rows` NULL, all rows become members. */
static void set_members(struct cube *cube, const uint64_t *rows)
{
    for (size_t word = 0; word < cube->words; word++)
        cube->members[word] = (struct cube_word){word, rows ? rows[word] : UINT64_MAX};
    cube->member_count = cube->words;
}

/* Takes out each literal that the others make needless, and leaves the cube's rows as members.
 * Suffix i holds the forbidden rows that satisfy the literals after i. */
static bool prune(struct cube *cube)
{
    size_t count = cube->literal_count, words = cube->words;
    if (!RESERVE(cube->suffixes, cube->suffix_capacity, MAX(count, 1) * words))
        return false;
    for (size_t i = count; i-- > 0;)
        for (size_t word = 0; word < words; word++)
            cube->suffixes[i * words + word] =
                i + 1 == count ? cube->forbidden[word]
                               : cube->suffixes[(i + 1) * words + word] &
                                     literal_rows(cube, cube->literals[i + 1], word);
    cube->work += count * words;
    set_members(cube, NULL);
    cube->literal_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t let_in = 0;
        for (size_t k = 0; k < cube->member_count && !let_in; k++)
            let_in = cube->members[k].rows & cube->suffixes[i * words + cube->members[k].word];
        if (let_in) {
            cube->literals[cube->literal_count++] = cube->literals[i];
            narrow(cube, cube->literals[i]);
        }
    }
    return true;
}

/* Rows are distinct, so the row's own literals shut out every other in the end. */
static bool grow_listed(struct cube *cube, size_t row)
{
    set_members(cube, cube->forbidden);
    for (size_t rank = 0; rank < 2 * cube->table->inputs && cube->member_count; rank++) {
        uint32_t literal = (uint32_t)cube->ranking[rank];
        if (row_has(cube, row, literal) && narrow(cube, literal))
            cube->literals[cube->literal_count++] = literal;
    }
    return prune(cube);
}

bool psoanni_cube_grow(struct cube *cube, size_t row)
{
    cube->literal_count = 0;
    if (!cube->table->complete)
        return grow_listed(cube, row);
    grow_complete(cube, row);
    return true;
}
