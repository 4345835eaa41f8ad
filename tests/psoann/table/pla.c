#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "psoann/table/reading.h"

/* Rows 00, 10 and 01 have a 1, a 0 and a dash; row 11 is not listed. */
#define OF_TYPE(type) ".i 2\n.o 1\n" type "\n00 1\n10 0\n01 -\n"

static const struct reading accepted[] = {
    {OF_TYPE(""), NULL, "x1 x2 > y1: 1 0 - 0"},
    {OF_TYPE(".type f"), NULL, "x1 x2 > y1: 1 0 0 0"},
    {OF_TYPE(".type r"), NULL, "x1 x2 > y1: 1 0 1 1"},
    {OF_TYPE(".type fd"), NULL, "x1 x2 > y1: 1 0 - 0"},
    {OF_TYPE(".type dr"), NULL, "x1 x2 > y1: 1 0 - 1"},
    {OF_TYPE(".type fr"), NULL, "x1 x2 > y1: 00>1 10>0 01>-"},
    {OF_TYPE(".type fdr"), NULL, "x1 x2 > y1: 00>1 10>0 01>-"},
    {".i 2\n.o 1\n.type fr\n1- 1\n00 0\n", NULL, "x1 x2 > y1: 0 1 - 1"},
    {".i 2\n.o 1\n-- 1\n11 -\n", NULL, "x1 x2 > y1: 1 1 1 -"},
    {".i 2\n.o 1\n.type fr\n-- 1\n11 -\n", NULL, "x1 x2 > y1: 1 1 1 1"},
    {".i 2\n.o 2\n.type fdr\n11 1~\n11 -0\n11 ~0\n", NULL, "x1 x2 > y1 y2: 11>-0"},
    {".i 2\n.o 3\n24 423\n", NULL, "x1 x2 > y1 y2 y3: 000 000 1-0 1-0"},
    {".i 1\n.o 1\n", NULL, "x1 > y1: 0 0"},
    {".i 2\n.o 1\n.p 99\n.phase 0\n11 1\n.end\nanything", NULL, "x1 x2 > y1: 0 0 0 1"},
    {"9sym, revised\n.i 2\n.o 2\n1|\n 1 |1\n\n0# ok\n", NULL, "x1 x2 > y1 y2: 00 00 00 10"},
    {"\xEF\xBB\xBF.i 1\r.o 1\r\n1\t1", NULL, "x1 > y1: 0 1"},
    {".i 2\n.ilb SRC1s<0> b # two\n.o 2\n.ob f\n11 11\n", NULL, "SRC1s<0> b > f y2: 00 00 00 11"},
    {".i 2\n.o 1\n.ilb a \\\n  b\n11 1\n", NULL, "a b > y1: 0 0 0 1"},
    {".i 2\n.o 1\n.ilb a a\n.ob a\n11 1\n", NULL, "a a_2 > a_3: 0 0 0 1"},
    {".i 26\n.o 1\n.type fr\n10000000000000000000000011 1\n", NULL,
     "x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21 x22 x23 x24 x25 "
     "x26 > y1: 10000000000000000000000011>1"},
};

static const struct reading refused[] = {
    {".i 2\n.o 1\n.type fr\n1- 1\n00 0\n11 0\n", NULL, "lines 4 and 6 contradict"},
    {".i 3\n.o 1\n.type fr\n101 1\n101 0\n", NULL, "lines 4 and 5 contradict"},
    {".mv 3 1 2 4\n", NULL, "line 1: .mv marks a multiple-valued"},
    {".i 2\n.o 1\n.kiss\n", NULL, "line 3: .kiss marks a multiple-valued"},
    {".i 2\n.o 1\n1 1\n01 1\n", NULL, "line 3: the row is too short"},
    {".i 2\n.o 1\n1 1\n.e\n", NULL, "line 3: the row is too short"},
    {".i 2\n.o 1\n11 1\n11", NULL, "line 4: the row is too short"},
    {".i 2\n.o 1\n11 11\n", NULL, "line 3: the row is too long"},
    {".i 2\n.o 1\n1\xE2\x80\x93 1\n", NULL,
     "line 3: a row holds 0, 1, - and ~, but not \"\xE2\x80\x93\""},
    {".i 2\n.o 1\n1~ 1\n", NULL, "line 3: an input must be"},
    {".i 2\n11 1\n", NULL, "line 2: .o must give"},
    {"\n11 1\n.i 2\n.o 1\n", NULL, "line 2: .i must give"},
    {"11 1\n.i 2\n.o 1\n", NULL, "line 1: .i must give"},
    {".i two\n", NULL, "line 1: .i must be followed by one number"},
    {".i 2\n.i 3\n", NULL, ".i is given twice"},
    {".i 2\n.o 1\n.type esop\n", NULL, "the type \"esop\""},
    {".i 2\n.o 1\n11 1\n.type fr\n", NULL, "line 4: .type must come before"},
    {".i 2\n.o 1\n.tpye fr\n", NULL, "line 3: the keyword .tpye"},
    {".i 2\n.o 1\n.ilb a b c\n", NULL, "\"c\" is one name more"},
    {".i 2\n.o 1\n.ilb a\n11 1\n", NULL, ".ilb names fewer"},
    {".i 2\n.o 1\n.type fr\n", NULL, "no rows"},
    {".i 25\n.o 1\n", NULL, "limit of 24"},
    {".i 25\n.o 1\n.type fr\n-000000000000000000000000 1\n", NULL, "limit of 24"},
    {".i 1025\n", NULL, "limit of 1024"},
    {".i 2\n.o 99999999999\n", NULL, "limit of 1024"},
    {".i 24\n.o 257\n", NULL, "limit of 2^32 pairs"},
    {".i 1\n.o 1\n# caf\xE9\n", NULL, "save it as UTF-8"},
    {OF_TYPE(""), "unlisted=1", ".type decides"},
    {OF_TYPE(""), "outputs=y1", "apply to delimited text"},
};

LOOP_TEST(reads_as_espresso_does, COUNT_OF(accepted))
{
    require_table(accepted[_i]);
}

LOOP_TEST(faults_are_named_with_their_line, COUNT_OF(refused))
{
    require_refusal(refused[_i]);
}

enum { CUBES = 12, MOST_INPUTS = 13 };

static bool covers(const char *cube, size_t row)
{
    for (size_t i = 0; cube[i]; i++)
        if (cube[i] != '-' && cube[i] - '0' != (int)((row >> i) & 1))
            return false;
    return true;
}

LOOP_TEST(random_cubes_cover_just_their_rows, MOST_INPUTS)
{
    struct rng rng = pbnni_rng_stream(1, _i, 0);
    size_t inputs = (size_t)_i + 1;
    char cubes[CUBES][MOST_INPUTS + 1] = {{0}};
    struct text text = {0};
    pbnni_text_printf(&text, ".i %zu\n.o %d\n", inputs, CUBES);
    for (size_t c = 0; c < CUBES; c++) {
        for (size_t i = 0; i < inputs; i++)
            cubes[c][i] = "01----"[pbnni_rng_below(&rng, 2 + c % 5)];
        pbnni_text_printf(&text, "%s %.*s\n", cubes[c], CUBES,
                          &"00000000000100000000000"[CUBES - 1 - c]);
    }
    psoann_table *table = NULL;
    OK(parse_table(text.data, NULL, &table));
    for (size_t row = 0; row < (size_t)1 << inputs; row++) {
        uint8_t values[CUBES];
        OK(psoann_table_values(table, row, 1, NULL, values, test_err));
        for (size_t c = 0; c < CUBES; c++)
            REQUIRE(values[c] == covers(cubes[c], row), "cube %s, row %zu", cubes[c], row);
    }
    psoann_table_free(table);
    free(text.data);
}

TEST(endless_expansion_is_refused_at_once)
{
    struct text text = {0};
    pbnni_text_put(&text, ".i 24\n.o 16\n");
    for (int i = 0; i < 9000; i++)
        pbnni_text_put(&text, "------------------------ 1111111111111111\n");
    require_refusal((struct reading){text.data, NULL, "counting overlaps"});
    free(text.data);
}

TEST(any_allocation_may_fail)
{
    test_every_failure(parse_and_free, &(struct reading){.text = ".i 2\n.o 1\n.ilb a a\n1- -\n"});
    test_every_failure(parse_and_free, &(struct reading){.text = OF_TYPE(".type fdr")});
}
