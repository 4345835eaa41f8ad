#include "psoann/logic/models.h"

#include "base/text.h"

#include <sys/stat.h>
#include <unistd.h>

#define XOR_TABLE ".i 2\n.o 1\n.ilb a b\n.ob y\n01 1\n10 1\n"
#define XOR_PART "'name': 'xor', 'table': 'xor.pla', 'train': {'hidden': [2], 'range': 2}"
#define PARITY_USES "'uses': [{'a': 't', 'b': 'c', 'y': 'odd'}, {'y': 't'}]"
#define PORTS "'inputs': ['a', 'b', 'c'], 'outputs': ['odd']"
#define PARITY(keys) PORTS ", 'parts': [{" XOR_PART ", " keys "}]"

static void make_folder(void)
{
    mkdir(test_path("d"), S_IRWXU);
    test_write("d/xor.pla", XOR_TABLE);
}

/* Writes a circuit file, in which ' stands for ". */
static const char *write_circuit(const char *keys)
{
    struct text text = {0};
    char *document;
    pbnni_text_printf(&text, "{'format': 'psoann-circuit', 'version': 1, %s}", keys);
    OK(pbnni_text_finish(&text, &document, test_err));
    for (char *c = document; (c = strchr(c, '\''));)
        *c = '"';
    make_folder();
    const char *path = test_write("d/circuit.json", document);
    free(document);
    return path;
}

static psoann_circuit *load(const char *keys)
{
    psoann_circuit *circuit;
    OK(psoann_circuit_load(write_circuit(keys), &circuit, test_err));
    return circuit;
}

static int32_t train(psoann_circuit *circuit)
{
    pbnn_job *job;
    OK(psoann_circuit_train(circuit, NULL, &job, test_err));
    OK(pbnn_job_run(job, test_err));
    return pbnn_job_stop_reason(job);
}

TEST(parts_are_trained_once_and_wired_in_any_order)
{
    static const char keys[] = PARITY("'network': 'once.json', " PARITY_USES);
    static const uint8_t rows[] = {0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 1};
    uint8_t odd[5];
    pbnn_netlist *netlist;
    psoann_circuit *circuit = load(keys);
    ck_assert_int_eq(psoann_circuit_part_state(circuit, 0), PSOANN_PART_UNTRAINED);
    FAILS(psoann_circuit_eval(circuit, 5, rows, odd, test_err), PBNN_ESTATE,
          "\"xor\" has not been");
    FAILS(psoann_circuit_netlist(circuit, NULL, &netlist, test_err), PBNN_ESTATE, "\"xor\"");
    ck_assert_int_eq(train(circuit), PBNN_STOP_TARGET);
    ck_assert_int_eq(psoann_circuit_part_state(circuit, 0), PSOANN_PART_TRAINED);
    psoann_circuit_free(circuit);

    circuit = load(keys);
    ck_assert_int_eq(psoann_circuit_part_state(circuit, 0), PSOANN_PART_LOADED);
    OK(psoann_circuit_eval(circuit, 5, rows, odd, test_err));
    ck_assert_mem_eq(odd, ((uint8_t[]){0, 1, 0, 1, 1}), sizeof odd);
    FAILS(psoann_circuit_eval(circuit, 1, (uint8_t[]){0, 2, 0}, odd, test_err), PBNN_EINVAL, "2");
    psoann_circuit_free(circuit);
}

TEST(the_accessors_describe_the_file)
{
    psoann_circuit *circuit = load("'name': 'parity', " PARITY(PARITY_USES));
    ck_assert_str_eq(psoann_circuit_name(circuit), "parity");
    ck_assert_uint_eq(psoann_circuit_input_count(circuit), 3);
    ck_assert_uint_eq(psoann_circuit_output_count(circuit), 1);
    ck_assert_str_eq(psoann_circuit_input_name(circuit, 2), "c");
    ck_assert_str_eq(psoann_circuit_output_name(circuit, 0), "odd");
    ck_assert_uint_eq(psoann_circuit_part_count(circuit), 1);
    ck_assert_uint_eq(psoann_circuit_part_uses(circuit, 0), 2);
    ck_assert_str_eq(psoann_circuit_part_table_path(circuit, 0), test_path("d/xor.pla"));
    ck_assert_ptr_null(psoann_circuit_part_network_path(circuit, 0));
    ck_assert_ptr_null(psoann_circuit_input_name(circuit, 3));
    ck_assert_ptr_null(psoann_circuit_output_name(circuit, 1));
    ck_assert_ptr_null(psoann_circuit_part_name(circuit, 1));
    ck_assert_ptr_null(psoann_circuit_part_network(circuit, 1));
    ck_assert_int_eq(psoann_circuit_part_state(circuit, 1), -1);
    psoann_circuit_free(circuit);
}

TEST(ports_may_be_tied_or_left_open)
{
    psoann_circuit *circuit =
        load(PARITY("'uses': [{'b': 1, 'y': 'n'}, {'a': 'n', 'b': 0, 'y': 'odd'}, {'y': null}]"));
    train(circuit);
    pbnn_netlist *netlist;
    psoann_network *not_a;
    OK(psoann_circuit_netlist(circuit, NULL, &netlist, test_err));
    OK(psoann_network_new(3, 1, (size_t[]){1}, (int32_t[]){-1, 0, 0, 0}, NULL, NULL, &not_a,
                          test_err));
    model_require_equal(not_a, netlist, 0);
    psoann_network_free(not_a);
    pbnn_netlist_free(netlist);
    psoann_circuit_free(circuit);
}

static const char *const refusals[][2] = {
    {PARITY("'uses': [{'a': 'odd', 'y': 't'}, {'a': 't', 'y': 'odd'}]"),
     "loop: \"t\" -> \"odd\" -> \"t\""},
    {PARITY("'uses': [{'a': 'odd', 'y': 'odd'}]"), "loop: \"odd\" -> \"odd\""},
    {PARITY("'uses': [{'b': 'q', 'y': 'odd'}]"),
     "nothing drives signal \"q\", which use 1 of part \"xor\" reads"},
    {PARITY("'uses': [{}]"), "nothing drives output \"odd\""},
    {PARITY("'uses': [{'y': 'odd'}, {'y': 'odd'}]"),
     "\"odd\" has two drivers: use 1 of part \"xor\", and use 2 of part \"xor\""},
    {PARITY("'uses': [{'y': 'c'}]"), "\"c\" has two drivers: the circuit's input, and use 1"},
    {PARITY("'uses': [{'Y': 'odd'}]"), "connects \"Y\", which is not a port"},
    {PARITY("'uses': [{'a': 2, 'y': 'odd'}]"), "input \"a\" of use 1"},
    {PARITY("'uses': [{'y': 0}]"), "output \"y\" of use 1"},
    {PARITY("'uses': [['a']]"), "must be an object"},
    {PARITY("'uses': []"), "part \"xor\": \"uses\" is empty"},
    {PARITY("'uses': {}"), "\"uses\" must be an array"},
    {PARITY("'use': [{}]"), "unknown key \"use\""},
    {PARITY("'read': {'unlisted': null}"), "option \"unlisted\" must be"},
    {PORTS ", 'parts': [{" XOR_PART "}, {" XOR_PART "}]", "two parts have this name"},
    {PARITY("'network': 'n.json'}, {'name': 'p', 'table': 'xor.pla', 'network': 'n.json'"),
     "part \"xor\" is to be saved to"},
    {PORTS ", 'parts': [{'name': 'p'}]", "needs a \"table\", a \"network\" or both"},
    {PORTS ", 'parts': ['xor.pla']", "part 1 must be an object"},
    {PORTS, "\"parts\" is missing"},
    {"'inputs': ['a', 'a'], 'outputs': ['y'], 'parts': [{" XOR_PART "}]", "\"a\" is listed twice"},
    {"'inputs': ['a', 'b'], 'outputs': ['y', 'y'], 'parts': [{" XOR_PART "}]", "listed twice"},
    {"'inputs': ['a', 'b'], 'outputs': ['a'], 'parts': [{" XOR_PART "}]", "is an input too"},
    {"'inputs': ['a', 1], 'outputs': ['y'], 'parts': [{" XOR_PART "}]", "input 2 is not a name"},
};

LOOP_TEST(a_faulty_circuit_is_refused_by_name, COUNT_OF(refusals))
{
    psoann_circuit *circuit;
    FAILS(psoann_circuit_load(write_circuit(refusals[_i][0]), &circuit, test_err), PBNN_EFORMAT,
          refusals[_i][1]);
}

TEST(a_missing_file_or_a_bad_option_names_its_part)
{
    psoann_circuit *circuit;
    const char *path = write_circuit(PORTS ", 'parts': [{'name': 'p', 'network': 'absent.json'}]");
    FAILS(psoann_circuit_load(path, &circuit, test_err), PBNN_EIO, "part \"p\"");
    path = write_circuit(PORTS
                         ", 'parts': [{'name': 'p', 'table': 'xor.pla', 'train': {'hiden': 2}}]");
    FAILS(psoann_circuit_load(path, &circuit, test_err), PBNN_EINVAL, "hiden");
}

TEST(an_inexact_part_is_not_saved_and_needs_consent)
{
    psoann_circuit *circuit =
        load(PORTS ", 'parts': [{'name': 'xor', 'table': 'xor.pla', 'network': 'flat.json', "
                   "'train': {'hidden': 0, 'range': 1, 'evaluations': 500}, " PARITY_USES "}]");
    ck_assert_int_ne(train(circuit), PBNN_STOP_TARGET);
    ck_assert_int_ne(access(test_path("d/flat.json"), F_OK), 0);
    pbnn_netlist *netlist;
    FAILS(psoann_circuit_netlist(circuit, NULL, &netlist, test_err), PBNN_EINVAL,
          "part \"xor\": the network is inexact");
    pbnn_options *options = model_options("approximate=true");
    OK(psoann_circuit_netlist(circuit, options, &netlist, test_err));
    pbnn_options_free(options);
    pbnn_netlist_free(netlist);
    psoann_circuit_free(circuit);
}

TEST(a_network_whose_table_has_changed_is_refused)
{
    make_folder();
    test_write("d/stale.json", "{\"format\": \"psoann-network\", \"version\": 1, \"exact\": true, "
                               "\"inputs\": [\"a\", \"b\"], \"outputs\": [\"y\"], "
                               "\"layers\": [{\"weights\": [[1, 1]], \"biases\": [-1]}]}");
    psoann_circuit *circuit = load(PARITY("'network': 'stale.json', " PARITY_USES));
    pbnn_netlist *netlist;
    FAILS(psoann_circuit_netlist(circuit, NULL, &netlist, test_err), PBNN_EINVAL,
          "Delete its file");
    psoann_circuit_free(circuit);
}

/* Stage i makes t(i) from t(i - 1) and x(i mod inputs). The last is listed first. */
static const char *write_chain(size_t inputs, size_t stages, const char *start)
{
    struct text text = {0};
    pbnni_text_put(&text, "'inputs': ['x0'");
    for (size_t i = 1; i < inputs; i++)
        pbnni_text_printf(&text, ", 'x%zu'", i);
    pbnni_text_printf(&text, "], 'outputs': ['t%zu'], 'parts': [{" XOR_PART ", 'uses': [", stages);
    for (size_t i = stages; i > 1; i--)
        pbnni_text_printf(&text, "{'a': 't%zu', 'b': 'x%zu', 'y': 't%zu'}, ", i - 1, i % inputs, i);
    pbnni_text_printf(&text, "{'a': '%s', 'b': 'x1', 'y': 't1'}]}]", start);
    ck_assert(!text.failed);
    const char *path = write_circuit(text.data);
    free(text.data);
    return path;
}

TEST(the_parts_of_a_wide_circuit_are_proved_alone)
{
    enum { INPUTS = 40 };
    psoann_circuit *circuit;
    psoann_logic *logic;
    OK(psoann_circuit_load(write_chain(INPUTS, INPUTS - 1, "x0"), &circuit, test_err));
    train(circuit);
    OK(psoann_logic_from_circuit(circuit, NULL, &logic, test_err));
    psoann_circuit_free(circuit);
    OK(pbnn_job_run(psoann_logic_job(logic), test_err));
    ck_assert(!psoann_logic_is_exhaustive(logic));
    ck_assert_ptr_nonnull(strstr(psoann_logic_report(logic), "all of their inputs: 1 of 1."));
    pbnn_netlist *netlist;
    OK(psoann_logic_take_netlist(logic, &netlist, test_err));
    ck_assert_uint_eq(model_gates(netlist), INPUTS - 1);
    pbnn_netlist_free(netlist);
    psoann_logic_free(logic);
}

TEST(a_long_loop_is_found_without_recursion)
{
    psoann_circuit *circuit;
    FAILS(psoann_circuit_load(write_chain(2, 100000, "t100000"), &circuit, test_err), PBNN_EFORMAT,
          "\"t9\" -> ... -> \"t100000\"");
}

static pbnn_status parse_train_and_build(void *context)
{
    static const char text[] =
        "{\"format\": \"psoann-circuit\", \"version\": 1, \"inputs\": [\"a\", \"b\"], "
        "\"outputs\": [\"y\"], \"parts\": [{\"name\": \"p\", \"table\": \"xor.pla\", "
        "\"train\": {\"hidden\": 2, \"range\": 2}}]}";
    psoann_circuit *circuit;
    pbnn_job *job;
    pbnn_netlist *netlist = NULL;
    TRY(psoann_circuit_parse(text, sizeof text - 1, context, &circuit, test_err));
    pbnn_status status = psoann_circuit_train(circuit, NULL, &job, test_err);
    if (status == PBNN_OK)
        status = pbnn_job_run(job, test_err);
    if (status == PBNN_OK)
        status = psoann_circuit_netlist(circuit, NULL, &netlist, test_err);
    pbnn_netlist_free(netlist);
    psoann_circuit_free(circuit);
    return status;
}

TEST(every_allocation_may_fail)
{
    make_folder();
    test_every_failure(parse_train_and_build, (void *)test_path("d"));
}
