#include "base/memory.h"
#include "support/nets.h"

static const uint32_t figure_1b[] = {1, 5, 2, 6, 3, 7, 4};

TEST(permutations_read_as_people_write_them)
{
    static const char *const texts[] = {
        "1 5 2 6 3 7 4",    "1,5,2,6,3,7,4", "[1, 5, 2, 6, 3, 7, 4]", "P(1526374)",
        "P(1 5 2 6 3 7 4)", "P1526374",      " 1526374\r\n",          "(1,\t5, 2,6 3 7 4,)"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        uint32_t perm[7];
        size_t cells = 0;
        OK(pbnn_perm_parse(texts[i], perm, 7, &cells, test_err));
        REQUIRE(cells == 7 && !memcmp(perm, figure_1b, sizeof perm), "misread %s", texts[i]);
    }
}

static pbnn_status parse(const char *text)
{
    uint32_t perm[8];
    size_t cells;
    return pbnn_perm_parse(text, perm, COUNT_OF(perm), &cells, test_err);
}

TEST(bad_permutations_are_explained)
{
    FAILS(parse("1 2 2 4"), PBNN_EINVAL, "repeats 2 (entries 2 and 3), and 3 is missing");
    FAILS(parse("0 1 2"), PBNN_ERANGE, "0-based");
    FAILS(parse("1 2 4"), PBNN_ERANGE, "missing");
    FAILS(parse("1 2"), PBNN_ERANGE, "from 3 to 65536");
    FAILS(parse(""), PBNN_ERANGE, "N is 0");
    FAILS(parse("1 2 x"), PBNN_EFORMAT, "entry 3 is \"x\"");
    FAILS(parse("1 -2 3"), PBNN_EFORMAT, "entry 2");
    FAILS(parse("P(1 2 3"), PBNN_EFORMAT, "entry 1");
    FAILS(parse("12345678910"), PBNN_EFORMAT, "blanks or commas");
    FAILS(parse("1 2 3 4 5 6 7 8 9"), PBNN_ERANGE, "more than 8");
}

TEST(shift_follows_the_definition)
{
    uint32_t shifted[7];
    OK(pbnn_perm_shift(7, figure_1b, 1, shifted, test_err));
    for (size_t i = 0; i < 7; i++)
        ck_assert_uint_eq(shifted[(i + 1) % 7], figure_1b[i] % 7 + 1);
    OK(pbnn_perm_shift(7, shifted, 13, shifted, test_err));
    ck_assert_mem_eq(shifted, figure_1b, sizeof shifted);
}

static void nth_permutation(size_t cells, size_t number, uint32_t *perm)
{
    for (size_t i = 0; i < cells; number /= ++i) {
        perm[i] = perm[number % (i + 1)];
        perm[number % (i + 1)] = (uint32_t)i + 1;
    }
}

static bool is_less(size_t cells, const uint32_t *a, const uint32_t *b)
{
    size_t i = 0;
    while (i < cells - 1 && a[i] == b[i])
        i++;
    return a[i] < b[i];
}

LOOP_TEST(canonical_identifiers_are_least_and_have_the_known_counts, 3)
{
    static const size_t classes[] = {28, 136, 726}, factorials[] = {120, 720, 5040};
    size_t cells = 5 + (size_t)_i, found = 0, covered = 0;
    for (size_t number = 0; number < factorials[_i]; number++) {
        uint32_t perm[7] = {0}, canonical[7], shifted[7];
        size_t size = 0;
        nth_permutation(cells, number, perm);
        OK(pbnn_perm_canonical(cells, perm, canonical, &size, test_err));
        for (size_t times = 0; times < cells; times++) {
            OK(pbnn_perm_shift(cells, perm, times, shifted, test_err));
            REQUIRE(!is_less(cells, shifted, canonical), "permutation %zu", number);
        }
        if (!memcmp(perm, canonical, cells * sizeof *perm)) {
            found++;
            covered += size;
        }
    }
    ck_assert_uint_eq(found, classes[_i]);
    ck_assert_uint_eq(covered, factorials[_i]);
}

TEST(a_swap_in_a_long_identity_moves_to_the_end)
{
    enum { CELLS = 2000 };
    uint32_t perm[CELLS];
    size_t size = 0;
    for (uint32_t i = 0; i < CELLS; i++)
        perm[i] = i == 700 ? 702 : i == 701 ? 701 : i + 1;
    OK(pbnn_perm_canonical(CELLS, perm, perm, &size, test_err));
    ck_assert_uint_eq(size, CELLS);
    ck_assert(perm[CELLS - 2] == CELLS && perm[CELLS - 1] == CELLS - 1);
}
