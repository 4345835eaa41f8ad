#include "base/json.h"
#include "base/memory.h"
#include "base/random.h"
#include "psoann/table/reading.h"

static pbnn_status parse_waveform(const char *text, const char *settings,
                                  psoann_waveform **waveform)
{
    pbnn_options *options;
    TRY(test_options(psoann_waveform_options_new, settings ? settings : "", &options));
    pbnn_status status = psoann_waveform_parse(text, strlen(text), options, waveform, test_err);
    pbnn_options_free(options);
    return status;
}

TEST(a_waveform_keeps_its_order_and_repeats)
{
    psoann_waveform *waveform = NULL;
    OK(parse_waveform("Scope\nt;note;b;a\n\n0,5;go;1;0\n1,5;;1;0\n2,5;;0;1\n\n", "columns=a,b",
                      &waveform));
    ck_assert_uint_eq(psoann_waveform_row_count(waveform), 3);
    ck_assert_str_eq(psoann_waveform_signal_name(waveform, 0), "a");
    ck_assert_mem_eq(psoann_waveform_values(waveform), "\0\1\0\1\1\0", 6);
    psoann_waveform_free(waveform);
}

static const struct reading refused[] = {
    {"a,b\n0,1\nx,1\n", NULL, "line 3: \"a\" is a don't-care"},
    {"a,b\n0,1\n,\n1,1\n", NULL, "line 3 is empty"},
    {"y\nx\n0\n1\n", NULL, "line 2 is not a row of values"},
    {"gate drive\n0\n\n1\n", NULL, "line 3 is empty"},
    {"t,a\n0,1\n1,0\n2,1\n", NULL, "pick the others with --columns"},
};

LOOP_TEST(a_waveform_with_a_tick_in_doubt_is_refused, COUNT_OF(refused))
{
    psoann_waveform *waveform = NULL;
    FAILS(parse_waveform(refused[_i].text, NULL, &waveform), PBNN_EFORMAT, refused[_i].expected);
}

static pbnn_status design(const psoann_waveform *waveform, const char *settings,
                          psoann_generator **generator)
{
    pbnn_options *options;
    TRY(test_options(psoann_generator_options_new, settings, &options));
    pbnn_status status = psoann_generator_new(waveform, options, generator, test_err);
    pbnn_options_free(options);
    return status;
}

TEST(the_safe_row_is_never_guessed)
{
    static const uint8_t too_long[513];
    psoann_waveform *waveform = NULL;
    psoann_generator *generator = NULL;
    FAILS(psoann_waveform_new(1, 513, too_long, NULL, &waveform, test_err), PBNN_ELIMIT,
          "limit of 512");
    OK(parse_waveform("a,b\n0,1\n1,0\n", NULL, &waveform));
    FAILS(design(waveform, "", &generator), PBNN_EINVAL, "--safe");
    FAILS(design(waveform, "safe=0x", &generator), PBNN_EINVAL, "the safe row");
    FAILS(design(waveform, "safe=11 evaluations=0", &generator), PBNN_ESTATE, "found no GBPO");
    psoann_waveform_free(waveform);
}

static psoann_waveform *random_waveform(size_t rows)
{
    enum { SIGNALS = 3 };
    struct rng rng = pbnni_rng_stream(6, rows, 0);
    uint8_t values[SIGNALS * 32] = {0};
    psoann_waveform *waveform = NULL;
    for (size_t i = SIGNALS; i < rows * SIGNALS; i++)
        values[i] = (uint8_t)pbnni_rng_below(&rng, 2);
    OK(psoann_waveform_new(SIGNALS, rows, values, NULL, &waveform, test_err));
    return waveform;
}

LOOP_TEST(the_readout_gives_the_rows_along_the_orbit, 12)
{
    size_t rows = (size_t)_i + 1;
    psoann_waveform *waveform = random_waveform(rows);
    psoann_generator *generator = NULL;
    pbnn_netlist *netlist = NULL;
    OK(design(waveform, "evaluations=300000", &generator));
    const pbnn_net *net = psoann_generator_net(generator);
    uint64_t state = psoann_generator_start(generator);
    for (size_t tick = 0; tick < 2 * psoann_generator_period(generator); tick++) {
        uint8_t cells[32], row[3];
        pbnn_state_unpack(pbnn_net_cells(net), 1, &state, 0, (int8_t *)cells);
        OK(psoann_network_eval(psoann_generator_readout(generator), 1, cells, row, NULL, test_err));
        REQUIRE(!memcmp(row, psoann_waveform_values(waveform) + tick % rows * 3, 3), "tick %zu",
                tick);
        OK(pbnn_net_step(net, 1, &state, 1, &state, test_err));
    }
    OK(psoann_generator_netlist(generator, &netlist, test_err));
    pbnn_netlist_free(netlist);
    psoann_generator_free(generator);
    psoann_waveform_free(waveform);
}

static char *design_text(const psoann_waveform *waveform, const char *settings)
{
    psoann_generator *generator = NULL;
    char *text = NULL;
    OK(design(waveform, settings, &generator));
    OK(psoann_generator_to_json(generator, &text, test_err));
    psoann_generator_free(generator);
    return text;
}

TEST(the_design_does_not_depend_on_threads_or_instruction_set)
{
    psoann_waveform *waveform = random_waveform(22);
    char *one = design_text(waveform, "evaluations=500000");
    char *other = design_text(waveform, "evaluations=500000 threads=3 simd=baseline");
    ck_assert_str_eq(one, other);
    pbnn_free(one);
    pbnn_free(other);
    psoann_waveform_free(waveform);
}

/* The 7-cell PBNN of the paper, with its GBPO of period 42, and a readout that is always 0. */
static const char by_hand[] =
    "{\"format\": \"psoann-generator\", \"version\": 1, \"signals\": [\"y\"], \"rows\": [\"0\", "
    "\"0\"],"
    "\"safe\": \"1\", \"dead_time\": 4, \"rule\": 43, \"perm\": [1, 5, 2, 6, 3, 7, 4], \"start\": "
    "\"0001111\","
    "\"readout\": {\"inputs\": [\"a\", \"b\", \"c\", \"d\", \"e\", \"f\", \"g\"], \"outputs\": "
    "[\"y\"],"
    "\"layers\": [{\"weights\": [[0, 0, 0, 0, 0, 0, 0]], \"biases\": [-1]}]}}";

static pbnn_status parse_edited(const char *key, const char *value, psoann_generator **generator)
{
    json_t *root = json_loads(by_hand, 0, NULL);
    json_object_set_new(root, key, json_loads(value, JSON_DECODE_ANY, NULL));
    char *text = NULL;
    OK(pbnni_json_dump(root, &text, test_err));
    pbnn_status status = psoann_generator_parse(text, strlen(text), generator, test_err);
    pbnn_free(text);
    return status;
}

TEST(the_bounds_follow_from_the_transient_and_the_dead_time)
{
    psoann_generator *generator = NULL;
    OK(parse_edited("dead_time", "4", &generator));
    ck_assert_uint_eq(psoann_generator_period(generator), 42);
    ck_assert_uint_eq(psoann_generator_max_transient(generator), 3);
    ck_assert_uint_eq(psoann_generator_restart_ticks(generator), 6);
    ck_assert_uint_eq(psoann_generator_recovery_ticks(generator), 9);
    psoann_generator_free(generator);
    OK(parse_edited("dead_time", "16", &generator));
    ck_assert_uint_eq(psoann_generator_recovery_ticks(generator), 31);
    psoann_generator_free(generator);
}

static const char *const damage[][3] = {
    {"rows", "[\"0\", \"1\"]", "the readout does not give the waveform"},
    {"rows", "[\"0\", \"0\", \"0\", \"0\"]", "42, is no multiple of the 4 rows"},
    {"rows", "[\"00\"]", "must be 1 digit"},
    {"rows", "[0]", "\"rows\" takes 0s and 1s in quotes"},
    {"perm", "[1, 2, 3, 4, 5, 6, 7]", "no GBPO"},
    {"perm", "[1, 2, 3, 4, 5, 6, 8]", "\"perm\" takes integers from 1 to 7"},
    {"start", "\"0000000\"", "not on the GBPO"},
    {"start", "\"1000000\"", "not on the GBPO"},
    {"safe", "\"\"", "\"safe\" takes"},
    {"dead_time", "0", "\"dead_time\" takes integers from 1"},
    {"readout", "null", "\"readout\": "},
};

LOOP_TEST(a_design_file_is_proved_again, COUNT_OF(damage))
{
    psoann_generator *generator = NULL;
    ck_assert(parse_edited(damage[_i][0], damage[_i][1], &generator) != PBNN_OK);
    ck_assert_msg(strstr(pbnn_error_message(test_err), damage[_i][2]), "%s",
                  pbnn_error_message(test_err));
}

static pbnn_status go_all_the_way(void *context)
{
    (void)context;
    psoann_waveform *waveform;
    psoann_generator *generator = NULL, *reloaded = NULL;
    pbnn_netlist *netlist = NULL;
    char *text = NULL;
    TRY(parse_waveform("y\n0\n1\n", NULL, &waveform));
    pbnn_status status = design(waveform, "evaluations=20000", &generator);
    if (status == PBNN_OK)
        status = psoann_generator_to_json(generator, &text, test_err);
    if (status == PBNN_OK)
        status = psoann_generator_parse(text, strlen(text), &reloaded, test_err);
    if (status == PBNN_OK)
        status = psoann_generator_netlist(reloaded, &netlist, test_err);
    pbnn_netlist_free(netlist);
    pbnn_free(text);
    psoann_generator_free(reloaded);
    psoann_generator_free(generator);
    psoann_waveform_free(waveform);
    return status;
}

TEST(any_allocation_may_fail)
{
    test_every_failure(go_all_the_way, NULL);
}
