#include "psoann/table/table.h"
#include "base/random.h"
#include "psoann/table/reading.h"

static uint8_t *random_values(struct rng *rng, size_t count, uint32_t bound)
{
    uint8_t *values = pbnni_array(count, 1);
    for (size_t i = 0; i < count; i++)
        values[i] = (uint8_t)pbnni_rng_below(rng, bound);
    return values;
}

/* Reads back every tail of the rows, into a buffer with a guard byte. */
static void require_values(const psoann_table *table, bool of_inputs, const uint8_t *expected)
{
    size_t width = of_inputs ? table->inputs : table->outputs;
    uint8_t *values = pbnni_array(table->rows * width + 1, 1);
    for (size_t first = 0; first <= table->rows; first += 1 + first / 2) {
        size_t count = table->rows - first;
        memset(values, 9, count * width + 1);
        OK(psoann_table_values(table, first, count, of_inputs ? values : NULL,
                               of_inputs ? NULL : values, test_err));
        REQUIRE(!memcmp(values, expected + first * width, count * width), "from row %zu", first);
        REQUIRE(values[count * width] == 9, "wrote past %zu rows", count);
    }
    free(values);
}

static const size_t shapes[][3] = {{40, 1, 1},  {63, 7, 63},    {64, 8, 64},
                                   {65, 9, 65}, {130, 70, 600}, {1024, 3, 129}};

LOOP_TEST(listed_rows_come_back_in_order, COUNT_OF(shapes))
{
    struct rng rng = pbnni_rng_stream(2, _i, 0);
    size_t inputs = shapes[_i][0], outputs = shapes[_i][1], rows = shapes[_i][2];
    uint8_t *in = random_values(&rng, rows * inputs, 2),
            *out = random_values(&rng, rows * outputs, 3);
    pbnn_options *options;
    psoann_table *table = NULL, *copy = NULL;
    OK(psoann_table_options_new(&options, test_err));
    FAILS(psoann_table_new(inputs, outputs, rows, in, out, NULL, NULL, options, &table, test_err),
          PBNN_EINVAL, "rows are missing");
    OK(pbnn_options_set(options, "unlisted", "dont-care", test_err));
    OK(psoann_table_new(inputs, outputs, rows, in, out, NULL, NULL, options, &table, test_err));
    OK(psoann_table_copy(table, &copy, test_err));
    psoann_table_free(table);
    ck_assert(!psoann_table_is_complete(copy) && psoann_table_row_count(copy) == rows);
    require_values(copy, true, in);
    require_values(copy, false, out);
    FAILS(psoann_table_values(copy, rows, 1, in, out, test_err), PBNN_ERANGE, "pass the table");
    psoann_table_free(copy);
    pbnn_options_free(options);
    free(in);
    free(out);
}

LOOP_TEST(a_complete_table_numbers_its_rows_from_the_first_input, 10)
{
    struct rng rng = pbnni_rng_stream(3, _i, 0);
    size_t inputs = (size_t)_i + 1, outputs = 11 - inputs, rows = (size_t)1 << inputs,
           counts[3] = {0};
    uint8_t *in = pbnni_array(rows, inputs), *out = random_values(&rng, rows * outputs, 3);
    for (size_t i = 0; i < rows * inputs; i++)
        in[i] = (i / inputs >> i % inputs) & 1;
    for (size_t i = 0; i < rows * outputs; i++)
        counts[out[i]]++;
    psoann_table *table = NULL;
    OK(psoann_table_new_complete(inputs, outputs, out, NULL, NULL, &table, test_err));
    require_values(table, true, in);
    require_values(table, false, out);
    ck_assert_uint_eq(psoann_table_off_count(table), counts[0]);
    ck_assert_uint_eq(psoann_table_on_count(table), counts[1]);
    psoann_table_free(table);
    free(in);
    free(out);
}

TEST(bad_arrays_are_refused)
{
    const uint8_t in[] = {0, 1, 1}, out[] = {1, 0, 1}, bad[] = {0, 3};
    const char *const same[] = {"a"}, *const empty[] = {""}, *const latin1[] = {"\xE9"};
    psoann_table *table = NULL;
    FAILS(psoann_table_new(1, 1, 3, in, out, NULL, NULL, NULL, &table, test_err), PBNN_EINVAL,
          "rows 2 and 3 contradict");
    FAILS(psoann_table_new(1, 1, 2, bad, out, NULL, NULL, NULL, &table, test_err), PBNN_EINVAL,
          "input 1 of row 2 is 3");
    FAILS(psoann_table_new(1, 1, 2, in, out, same, same, NULL, &table, test_err), PBNN_EINVAL,
          "two columns are named \"a\"");
    FAILS(psoann_table_new_complete(1, 1, out, empty, NULL, &table, test_err), PBNN_EINVAL,
          "empty");
    FAILS(psoann_table_new_complete(1, 1, out, NULL, latin1, &table, test_err), PBNN_EINVAL,
          "UTF-8");
    FAILS(psoann_table_new(1, 1, (1 << 22) + 1, in, out, NULL, NULL, NULL, &table, test_err),
          PBNN_ELIMIT, "limit of 4194304");
    FAILS(psoann_table_new_complete(25, 1, out, NULL, NULL, &table, test_err), PBNN_ELIMIT,
          "limit of 24");
    FAILS(psoann_table_load(test_path("absent.pla"), NULL, &table, test_err), PBNN_EIO,
          "absent.pla");
    ck_assert_ptr_null(table);
}

static pbnn_status make_in_every_way(void *path)
{
    const uint8_t in[] = {0, 1}, out[] = {1, 2};
    const char *const names[] = {"y1"};
    psoann_table *tables[4] = {0};
    pbnn_status status =
        psoann_table_new(1, 1, 2, in, out, names, NULL, NULL, &tables[0], test_err);
    if (status == PBNN_OK)
        status = psoann_table_new_complete(1, 1, out, NULL, names, &tables[1], test_err);
    if (status == PBNN_OK)
        status = psoann_table_load(path, NULL, &tables[2], test_err);
    if (status == PBNN_OK)
        status = psoann_table_copy(tables[2], &tables[3], test_err);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        psoann_table_free(tables[i]);
    return status;
}

TEST(any_allocation_may_fail)
{
    test_every_failure(make_in_every_way, (void *)test_source("hdl/alu74181/part6.pla"));
}
