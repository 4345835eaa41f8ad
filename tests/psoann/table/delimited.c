#include "base/memory.h"
#include "base/text.h"
#include "psoann/table/reading.h"

#define ROWS "0,0,0\n1,0,1\n0,1,0\n1,1,0\n"
#define CLEAN "a b > y: 0 1 0 0"
#define HALL "a,b,c,y\n0,0,1,1\n0,1,0,0\n1,0,0,1\n"

/* One function, as it is saved and typed. */
static const char *const spellings[] = {
    "a,b,y\n" ROWS,
    "\xEF\xBB\xBF"
    "a,b,y\r\n0,0,0\r\n1,0,1\r\n0,1,0\r\n1,1,0",
    "a;b;y\r0;0;0\r1;0;1\r0;1;0\r1;1;0\r",
    "a\tb\ty\n0\t0\t0\n1\t0\t1\n0\t1\t0\n1\t1\t0\n",
    "  a   b\ty\n0 0 0\n 1  0  1 \n0\t1 0\n1 1 0\n",
    "\"a\", \"b\" ,\" y\"\n\"0\",\"0\",\"0\"\n1 ,\t0, 1\n0,1,0\n1,1,0\n",
    "a,b,y\nFALSE,false,False\nTRUE,0,true\n0.0,1.0,0.00\n1,1,0\n",
    "a;b;y\n0,0;0,0;0,0\n1,0;0,0;1,0\n0,0;1,0;0,0\n1,0;1,0;0,0\n",
    "Table 1,,\nExported 2024-01-01 10:00\n,,\n\na,b,y\n\n" ROWS ",,\n\n",
    "```csv\na,b,y\n0E+00,0,0\n1.00E+00,0,1\n0,1,0\n1,1,0\n```\n",
    "sep=;\na;b;y\n0;0;0\n1;0;1\n0;1;0\n1;1;0\n",
    "Inputs,,Output\na,b,y\n" ROWS,
    ",a,b,y,\n,0,0,0,\n,1,0,1,\n,0,1,0\n,1,1,0,,\n",
    ",a,b,y\n0,0,0,0\n1,1,0,1\n2,0,1,0\n3,1,1,0\n",
    "# a b y\n0 0 0\n1.000000000000000000e+00 0 1\n0 1 0\n1 1 0\n",
    "# Truth table\n# Exported today\n\na b | y\n~~~~~~~\n0 0 | 0\n1 0|1\n0 1 | 0\n1 1 | 0\n",
    "a,b,|,y\n0,0,|,0\n1,0,,1\n0,1,|,0\n1,1,|,0\n",
    "| a | b | y |\n|---|---|---|\n| 0 | 0 | 0 |\n| 1 | 0 | 1 |\n| 0 | 1 | 0 |\n| 1 | 1 | 0 |\n",
    "a,b,y\n1,1,0\n# again\n1,1,0\n" ROWS,
    "a,b,y\n0,x,0\nX,1,0\n1,0,1\n1,0,-\n",
};

static const struct reading accepted[] = {
    {"x,X,y\n0,0,x\n1,0,1\n0,1,0\n1,1,0\n", NULL, "x X > y: - 1 0 0"},
    {"a,y,z\n0,-,1\n1,-,0\n", NULL, "a > y z: -1 -0"},
    {"in 0,in 1,\"say \"\"y, z\"\"\"\n" ROWS, NULL, "in 0 in 1 > say \"y, z\": 0 1 0 0"},
    {"y,a,z\n0,0,1\n1,1,0\n", "outputs=z,y", "a > z y: 10 01"},
    {"a | y z\n0 | 0 1\n1 | 1 0\n", "outputs=z", "a > z: 1 0"},
    {"n,note,why,a,y\n7,ok,fine,0,1\n8,,,1,0\n", "columns=a,y", "a > y: 1 0"},
    {HALL, "outputs=y unlisted=0", "a b c > y: 0 1 0 0 1 0 0 0"},
    {HALL, "outputs=y unlisted=1", "a b c > y: 1 1 0 1 1 1 1 1"},
    {HALL "0,0,1,1\n", "outputs=y unlisted=dont-care", "a b c > y: 001>1 010>0 100>1"},
    {"a,b,y\n0,0,-\n", "outputs=y unlisted=1", "a b > y: - 1 1 1"},
};

static const struct reading refused[] = {
    {HALL, NULL, "name the outputs with --outputs"},
    {HALL, "unlisted=0", "name the outputs with --outputs"},
    {"a,b,y\n1,1,1\n", NULL, "name the outputs with --outputs"},
    {HALL, "outputs=y",
     "rows are missing (such as 000); say what their outputs are with --unlisted"},
    {"a,b,y\n" ROWS "1,0,0\n", NULL, "lines 3 and 6 contradict"},
    {"a,b,y\n" ROWS "\n1,-,0\n", "outputs=y", "lines 3 and 7 contradict"},
    {"a,b,y\n0,,0\n" ROWS, NULL, "line 2: the cell under \"b\" is empty"},
    {"a\tb\ty\n0\t\t0\n", NULL, "line 2: the cell under \"b\" is empty"},
    {"a,b,y\n" ROWS "1,1\n", NULL, "line 6: there are 2 cells, but the header has 3"},
    {"a,b,y\n" ROWS "1,1,0,1\n", NULL, "line 6: there are more cells"},
    {"a,b,y\n" ROWS "1,2,0\n", NULL, "line 6: \"2\" under \"b\""},
    {"a,b,y\n" ROWS "#N/A,1,0\n", NULL, "line 6: \"#N/A\" under \"a\""},
    {"a,b,y\n" ROWS "1,\"1,0\n", NULL, "line 6: \"\"1\" under \"b\""},
    {"a,b,y\nO,O,l\n" ROWS, NULL, "line 1 looks like the header, but line 2 is not a row"},
    {"a b y\nO l l\n0 0 0\n", NULL, "line 1 looks like the header"},
    {"a b y\n\nO l 0\n0 0 0\n", NULL, "line 3: this is neither a row"},
    {"a,b,y\nL,H,L\nH,H,L\n", NULL, "found no row of values"},
    {ROWS, NULL, "line 1: a header of column names must come first"},
    {"a,a,y\n" ROWS, NULL, "two columns are named \"a\""},
    {"a,,y\n" ROWS, NULL, "line 2: column 2 holds \"0\" but has no name"},
    {",b,y\n" ROWS, NULL, "line 4: column 1 holds \"0\" but has no name"},
    {"a,b,y\n" ROWS, "outputs=Y", "--outputs names \"Y\", but the columns are \"a\", \"b\", \"y\""},
    {"a,b,y\n" ROWS, "outputs=y,y", "names \"y\" twice"},
    {"a,b,y\n" ROWS, "outputs=a,b,y", "at least one input"},
    {"a\n0\n1\n", NULL, "at least one input and one output"},
    {"a,b,y\n", NULL, "found no row of values"},
    {" \n\n", NULL, "empty"},
    {"PK\3\4...", NULL, "export the sheet as CSV"},
    {"a,b,\xE9\n" ROWS, NULL, "save it as UTF-8"},
};

LOOP_TEST(every_spelling_gives_the_same_table, COUNT_OF(spellings))
{
    require_table((struct reading){spellings[_i], NULL, CLEAN});
}

LOOP_TEST(columns_and_missing_rows_follow_the_options, COUNT_OF(accepted))
{
    require_table(accepted[_i]);
}

LOOP_TEST(faults_are_named_with_their_line, COUNT_OF(refused))
{
    require_refusal(refused[_i]);
}

/* The parity of 17 inputs is several pieces long. A last row contradicts the first. */
LOOP_TEST(lines_are_counted_across_pieces_of_a_file, 3)
{
    enum { INPUTS = 17 };
    const char *end = (const char *[]){"\n", "\r\n", "\r"}[_i];
    struct text text = {0};
    for (int i = 0; i < INPUTS; i++)
        pbnni_text_printf(&text, "in%d,", i);
    pbnni_text_printf(&text, "odd%s", end);
    for (unsigned row = 0; row < 1 << INPUTS; row++) {
        for (int i = 0; i < INPUTS; i++)
            pbnni_text_put(&text, (row >> i) & 1 ? "1," : "0,");
        pbnni_text_printf(&text, "%d%s", __builtin_parity(row), end);
    }
    psoann_table *table = NULL;
    OK(psoann_table_load(test_write("parity.csv", text.data), NULL, &table, test_err));
    ck_assert_uint_eq(psoann_table_input_count(table), INPUTS);
    ck_assert_uint_eq(psoann_table_on_count(table), 1 << (INPUTS - 1));
    psoann_table_free(table);
    pbnni_text_put(&text, "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1");
    FAILS(psoann_table_load(test_write("parity.csv", text.data), NULL, &table, test_err),
          PBNN_EFORMAT, "lines 2 and 131074 contradict");
    free(text.data);
}

LOOP_TEST(any_allocation_may_fail, COUNT_OF(accepted))
{
    test_every_failure(parse_and_free, (void *)&accepted[_i]);
}
