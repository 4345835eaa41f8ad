#include "base/fail.h"
#include "support/nets.h"

#define HEAD "{\"format\": \"pbnn-network\", \"version\": 1, "

static const char *const version_1_files[] = {
    "{\n  \"format\": \"pbnn-network\",\n  \"version\": 1,\n  \"rule\": 43,\n"
    "  \"perm\": [1, 3, 2]\n}\n",
    "{\n  \"format\": \"pbnn-network\",\n  \"version\": 1,\n  \"rule\": [30, 90, 150],\n"
    "  \"perm\": [2, 3, 1]\n}\n",
    "{\n  \"format\": \"pbnn-network\",\n  \"version\": 1,\n"
    "  \"bnet\": \"targets, factors\\na, 1\\nb, !b\\n\",\n  \"fixed\": [\n    [1, 1]\n  ]\n}\n",
};

static pbnn_status load_and_write(void *original)
{
    pbnn_net *net;
    char *text = NULL;
    TRY(pbnn_net_parse(original, strlen(original), &net, test_err));
    pbnn_status status = pbnn_net_to_text(net, "json", &text, test_err);
    REQUIRE(!text || !strcmp(text, original), "wrote %s", text);
    pbnn_free(text);
    pbnn_net_free(net);
    return status;
}

LOOP_TEST(version_1_files_round_trip_and_any_allocation_may_fail, 3)
{
    test_every_failure(load_and_write, (void *)version_1_files[_i]);
}

TEST(files_go_by_extension_and_may_use_cn_and_a_byte_order_mark)
{
    pbnn_net *net = NULL, *again = NULL;
    OK(pbnn_net_load(test_write("typed", "\xEF\xBB\xBF\r\n" HEAD "\"cn\": 1, \"perm\": [1,3,2]}"),
                     &net, test_err));
    ck_assert_uint_eq(pbnn_net_rules(net)[0], 43);
    OK(pbnn_net_save(net, NULL, test_path("net.BNET"), test_err));
    OK(pbnn_net_load(test_path("net.BNET"), &again, test_err));
    ck_assert(!pbnn_net_is_pbnn(again) && pbnn_net_cells(again) == 3);
    FAILS(pbnn_net_save(net, NULL, test_path("net.txt"), test_err), PBNN_EINVAL,
          "json, bnet or dot");
    FAILS(pbnn_net_save(net, NULL, test_path("net"), test_err), PBNN_EINVAL, "must end in");
    pbnn_net_free(net);
    pbnn_net_free(again);
}

static pbnn_status load(const char *text)
{
    pbnn_net *net;
    return pbnn_net_load(test_write("bad.json", text), &net, test_err);
}

TEST(bad_files_name_the_file_and_the_key)
{
    FAILS(load("// a note\n" HEAD "}"), PBNN_EFORMAT, "line 1: invalid token");
    FAILS(load(HEAD "\"rule\": 30}"), PBNN_EFORMAT, "bad.json: \"perm\" is missing");
    FAILS(load(HEAD "\"rule\": 3.5, \"perm\": [1,2,3]}"), PBNN_EFORMAT, "\"rule\" must");
    FAILS(load(HEAD "\"rule\": 30, \"cn\": 1, \"perm\": [1,2,3]}"), PBNN_EFORMAT, "keep one");
    FAILS(load(HEAD "\"rule\": 30, \"perm\": [0,1,2]}"), PBNN_ERANGE, "0-based");
    FAILS(load(HEAD "\"bnet\": \"a, b\", \"fixed\": [[3, 1]]}"), PBNN_EFORMAT, "not there");
}

TEST(the_state_graph_fills_periodic_states_and_has_a_limit)
{
    pbnn_net *net = test_net_from_text("a, 1\nb, a");
    struct test_net large = test_net_new(NULL, 17, 30);
    char *text = NULL;
    OK(pbnn_net_to_text(net, "dot", &text, test_err));
    ck_assert(strstr(text, "s2 [label=\"01\"]; s2 -> s1;"));
    ck_assert(strstr(text, "s3 [label=\"11\", style=filled]; s3 -> s3;"));
    FAILS(pbnn_net_to_text(large.net, "dot", &text, test_err), PBNN_ELIMIT, "16 free cells");
    pbnn_free(text);
    pbnn_net_free(net);
    pbnn_net_free(large.net);
}
