#include "base/fail.h"
#include "base/memory.h"
#include "psoann/table/reading.h"

#define HEADING "{\"format\": \"psoann-network\", \"version\": 1, "
#define NAMED(inputs, outputs) HEADING "\"inputs\": " inputs ", \"outputs\": " outputs
#define LAYER(weights, biases) ", \"layers\": [{\"weights\": " weights ", \"biases\": " biases "}]}"
#define AB_Y NAMED("[\"a\", \"b\"]", "[\"y\"]")

/* y = a & ~b, and z = b. */
static const char sample[] =
    NAMED("[\"a\", \"b\"]", "[\"y\", \"z\"]") LAYER("[[1, -3.0], [0, 2]]", "[-1, -2]");

static psoann_network *parse(const char *text)
{
    psoann_network *network = NULL;
    OK(psoann_network_parse(text, strlen(text), &network, test_err));
    return network;
}

TEST(a_saved_network_keeps_its_names_weights_and_mark)
{
    psoann_network *network = parse(sample), *loaded = NULL;
    psoann_table *table = NULL;
    ck_assert_int_eq(psoann_network_mark(network), PSOANN_UNCHECKED);
    OK(parse_table("a,b,y,z\n0,-,0,0\n1,-,1,1\n", "outputs=y,z", &table));
    OK(psoann_network_certify(network, table, test_err));
    OK(psoann_network_save(network, test_path("net.json"), test_err));
    OK(psoann_network_load(test_path("net.json"), &loaded, test_err));
    ck_assert_int_eq(psoann_network_mark(loaded), PSOANN_INEXACT);
    ck_assert_str_eq(psoann_network_output_name(loaded, 1), "z");
    ck_assert(!memcmp(psoann_network_weights(loaded, 0), ((int32_t[]){1, -3, 0, 2}), 16));
    ck_assert(!memcmp(psoann_network_biases(loaded, 0), ((int32_t[]){-1, -2}), 8));
    ck_assert(psoann_network_range(loaded) == 3 && psoann_network_bias_range(loaded) == 2);
    ck_assert(psoann_network_connection_count(loaded) == 3 && !psoann_network_hidden_count(loaded));
    psoann_network_free(network);
    psoann_network_free(loaded);
    psoann_table_free(table);
}

static const char *const malformed[][2] = {
    {HEADING "\"outputs\": [\"y\"]}", "\"inputs\" must be a list"},
    {AB_Y ", \"layers\": []}", "\"layers\" must be a list"},
    {AB_Y LAYER("[[1]]", "[0]"), "layer 1: row 1 of \"weights\" must be a list of 2"},
    {AB_Y LAYER("[[1, 1]]", "[0, 0]"), "1 rows of weights, but 2 biases"},
    {AB_Y LAYER("[[1, 1], [1, 1]]", "[0, 0]"), "the last layer has 2 neurons"},
    {AB_Y LAYER("[[1, 0.5]]", "[0]"), "must be integers"},
    {AB_Y LAYER("[[1, \"1\"]]", "[0]"), "must be integers"},
    {AB_Y LAYER("[[1, 1]]", "[-2147483648]"), "from -2147483647 to 2147483647"},
    {AB_Y ", \"exact\": \"no\"" LAYER("[[1, 1]]", "[0]"), "true or false"},
    {NAMED("[\"a\", 2]", "[\"y\"]") LAYER("[[1, 1]]", "[0]"), "entry 2 of \"inputs\""},
    {NAMED("[\"a\", \"a\"]", "[\"y\"]") LAYER("[[1, 1]]", "[0]"), "two columns are named \"a\""},
};

LOOP_TEST(a_malformed_file_is_refused_with_the_cause, COUNT_OF(malformed))
{
    psoann_network *network = NULL;
    ck_assert(psoann_network_load(test_write("bad.json", malformed[_i][0]), &network, test_err));
    const char *message = pbnn_error_message(test_err);
    ck_assert_msg(strstr(message, "bad.json: ") && strstr(message, malformed[_i][1]), "%s",
                  message);
}

TEST(impossible_shapes_are_refused)
{
    const int32_t least[] = {INT32_MIN, 0};
    psoann_network *network = NULL;
    FAILS(psoann_network_new(1, 1, (size_t[]){1}, least, NULL, NULL, &network, test_err),
          PBNN_ERANGE, "parameter 1");
    FAILS(psoann_network_new(1, 2, (size_t[]){0, 1}, least, NULL, NULL, &network, test_err),
          PBNN_EINVAL, "no neurons");
    FAILS(psoann_network_new(SIZE_MAX, 1, (size_t[]){2}, least, NULL, NULL, &network, test_err),
          PBNN_ELIMIT, "neurons");
    FAILS(
        psoann_network_new(1 << 15, 1, (size_t[]){1 << 15}, least, NULL, NULL, &network, test_err),
        PBNN_ELIMIT, "weights");
}

/* `expected` is "" for an exact match. */
static const struct reading matches[] = {
    {"b,a,z,y\n0,0,0,0\n0,1,0,1\n1,-,1,0\n", "outputs=z,y", ""},
    {".i 2\n.o 2\n10 10\n-1 01\n", NULL, ""},
    {".i 2\n.o 2\n.ilb b a\n01 10\n1- 01\n", NULL, ""},
    {"a,c,y,z\n-,-,0,0\n", "outputs=y,z", "an input \"c\", but the network has none"},
    {"a,b,y\n-,-,0\n", "outputs=y", "the network has 2 outputs, but the table has 1"},
};

LOOP_TEST(columns_match_by_name_where_both_sides_have_names, COUNT_OF(matches))
{
    psoann_network *network = parse(sample);
    psoann_table *table = NULL;
    psoann_check *check = NULL;
    OK(parse_table(matches[_i].text, matches[_i].options, &table));
    if (matches[_i].expected[0]) {
        FAILS(psoann_network_check(network, table, NULL, &check, test_err), PBNN_EINVAL,
              matches[_i].expected);
    } else {
        OK(psoann_network_check(network, table, NULL, &check, test_err));
        ck_assert(psoann_check_is_exact(check));
    }
    psoann_check_free(check);
    psoann_table_free(table);
    psoann_network_free(network);
}

static pbnn_status use_in_every_way(void *table)
{
    psoann_network *network, *copy = NULL, *made = NULL;
    char *json = NULL, *outputs = NULL;
    TRY(psoann_network_parse(sample, strlen(sample), &network, test_err));
    pbnn_status status = psoann_network_certify(network, table, test_err);
    if (status == PBNN_OK)
        status = psoann_network_copy(network, &copy, test_err);
    if (status == PBNN_OK)
        status = psoann_network_to_json(copy, &json, test_err);
    if (status == PBNN_OK)
        status =
            psoann_network_new(1, 1, (size_t[]){1}, (int32_t[]){1, 1}, NULL, NULL, &made, test_err);
    if (status == PBNN_OK)
        status = psoann_network_eval_text(made, "1", &outputs, test_err);
    pbnn_free(json);
    pbnn_free(outputs);
    psoann_network_free(made);
    psoann_network_free(copy);
    psoann_network_free(network);
    return status;
}

TEST(any_allocation_may_fail)
{
    psoann_table *table = NULL;
    OK(parse_table(matches[1].text, NULL, &table));
    test_every_failure(use_in_every_way, table);
    psoann_table_free(table);
}
