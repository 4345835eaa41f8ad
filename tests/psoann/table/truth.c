#include "base/memory.h"
#include "psoann/table/reading.h"

static const struct reading accepted[] = {
    {"1000\n0010\n", NULL, "x1 x2 > y1 y2: 00 01 00 10"},
    {"\n 10 \r\n\r\n", NULL, "x1 > y1: 0 1"},
    {"1100000000000100", NULL, "x1 x2 x3 x4 > y1: 0 0 1 0 0 0 0 0 0 0 0 0 0 0 1 1"},
    {"# and\n1000\n", "format=truth", "x1 x2 > y1: 0 0 0 1"},
};

static const struct reading refused[] = {
    {"100\n", NULL, "line 1: it has 3 characters, but needs 2^n"},
    {"1000\n10\n", NULL, "line 2: it has 2 characters, but the lines before have 4"},
    {"1000\n10-0\n", NULL, "line 2: character 3 is \"-\""},
    {"# nothing\n", "format=truth", "no rows"},
};

LOOP_TEST(the_leftmost_character_is_the_last_row, COUNT_OF(accepted))
{
    require_table(accepted[_i]);
}

LOOP_TEST(faults_are_named_with_their_line, COUNT_OF(refused))
{
    require_refusal(refused[_i]);
}

TEST(a_line_may_be_longer_than_a_piece_of_the_file)
{
    enum { INPUTS = 21, LENGTH = 1 << INPUTS };
    char *text = pbnni_array(LENGTH + 1, 1);
    memset(text, '0', LENGTH);
    text[1] = '1';
    psoann_table *table = NULL;
    uint8_t value = 0;
    OK(psoann_table_load(test_write("long.truth", text), NULL, &table, test_err));
    OK(psoann_table_values(table, LENGTH - 2, 1, NULL, &value, test_err));
    ck_assert(value == 1 && psoann_table_on_count(table) == 1);
    ck_assert_uint_eq(psoann_table_input_count(table), INPUTS);
    psoann_table_free(table);
    free(text);
}

TEST(any_allocation_may_fail)
{
    test_every_failure(parse_and_free, &(struct reading){.text = "1000\n0110\n"});
}
