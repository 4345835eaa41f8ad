/* The weights of the PSO paper, as printed and as repaired, against the parts of the 74181. */
#include "base/memory.h"
#include "support/test.h"

#include <psoann.h>
#include <stdio.h>

struct printed {
    const char *table;
    size_t sizes[2];
    int32_t parameters[40];
    uint64_t wrong_rows;
};

/* clang-format off */
#define PART1(sign) {2}, {-4, -3, 0, 0, -1, -2,  -5, -7, (sign) * 2, -2, 1, 0,  7, 5}
#define PART3(sign) {3, 1}, {4, 0, 7, -4, 1, (sign) * 4,  (sign) * 6, -1, -3, -3, -1, 7, \
                             2, 1, -5, 5, 1, -3,  -2, 4, -2,  -5, -5, -3,  7}
#define PART4(weight, bias) {3, 1}, {-2, -1, -5, -3, weight, 28, -1, 13, \
                                     -4, -1, -9, -6, -30, 30, -2, 15,  2, 1, 12, 3, 25, -31, 1, -19, \
                                     bias, 8, 26,  -23, 23, 14,  -9}
#define PART6(sign) {3, 1}, {(sign) * 2, 1, -2,  0, 2, 1,  -2, -2, -2,  1, -2, 3,  -1, 1, 1,  -1}

static const struct printed networks[] = {
    {"part1_paper", PART1(-1), 0},
    {"part1", PART1(-1), 24},
    {"part1", {4, 2}, {1, 1, 0, 0, 0, 1,  -1, 1, 0, 0, 1, 0,  1, 2, 1, 0, 0, 0,  -1, 0, 0, 1, 0, 0,
                       -3, -2, -2, -1,  -1, -1, 0, 0,  0, 0, -1, -1,  0, 0}, 0},
    {"part2", {3, 1}, {2, 2, 1, -1,  2, 1, -1, 0,  -1, 1, 2, -1,  -3, -1, -2,  2, -2, -2,  1}, 0},
    {"part3", PART3(1), 24},
    {"part3", PART3(-1), 0},
    {"part4", PART4(-8, 18), 18},
    {"part4_dc", PART4(-8, 18), 0},
    {"part4", PART4(-8, 12), 0},
    {"part4", PART4(-14, 18), 0},
    {"part5", {1}, {-2, -1, -5, -3, -14, -9, -1, 26,  13}, 0},
    {"part6", PART6(1), 2},
    {"part6", PART6(-1), 0},
};
/* clang-format on */

static psoann_check *check_printed(const struct printed *printed)
{
    char name[64];
    psoann_table *table = NULL;
    psoann_network *network = NULL;
    psoann_check *check = NULL;
    snprintf(name, sizeof name, "hdl/alu74181/%s.pla", printed->table);
    OK(psoann_table_load(test_source(name), NULL, &table, test_err));
    OK(psoann_network_new(psoann_table_input_count(table), printed->sizes[1] ? 2 : 1,
                          printed->sizes, printed->parameters, NULL, NULL, &network, test_err));
    OK(psoann_network_check(network, table, NULL, &check, test_err));
    OK(psoann_network_certify(network, table, test_err));
    ck_assert_int_eq(psoann_network_mark(network),
                     psoann_check_is_exact(check) ? PSOANN_EXACT : PSOANN_INEXACT);
    psoann_network_free(network);
    psoann_table_free(table);
    return check;
}

LOOP_TEST(each_network_is_wrong_on_the_known_number_of_rows, COUNT_OF(networks))
{
    psoann_check *check = check_printed(&networks[_i]);
    ck_assert_uint_eq(psoann_check_wrong_rows(check), networks[_i].wrong_rows);
    psoann_check_free(check);
}

TEST(part_1_needs_its_lost_sign_even_for_the_papers_own_function)
{
    psoann_check *check = check_printed(&(struct printed){"part1_paper", PART1(1), 0});
    ck_assert(!psoann_check_is_exact(check));
    psoann_check_free(check);
}

TEST(part_4_is_wrong_only_on_rows_that_cannot_occur)
{
    enum { D2 = 4, E2 = 5, M = 7, INPUTS = 8 };
    psoann_check *check = check_printed(&(struct printed){"part4", PART4(-8, 18), 0});
    ck_assert_uint_eq(psoann_check_listed_count(check), 18);
    ck_assert_double_eq(psoann_check_mse(check), 18.0 / 256);
    for (size_t i = 0; i < 18; i++) {
        const uint8_t *row = psoann_check_inputs(check) + i * INPUTS;
        ck_assert(row[D2] == 1 && row[E2] == 0 && row[M] == 0);
        ck_assert_int_ne(psoann_check_actual(check)[i], psoann_check_expected(check)[i]);
    }
    psoann_check_free(check);
}
