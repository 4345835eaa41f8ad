#include "models.h"

#include "psoann/network/network.h"

static const size_t shapes[][5] = {
    {1, 1, 0},      {3, 4, 2, 0},   {9, 20, 3, 0}, {13, 4, 4, 2, 0},
    {17, 3, 20, 0}, {25, 14, 2, 0}, {70, 3, 1, 0},
};
static const char *const forms[] = {"vectors=70", "registered=true", "style=paper",
                                    "style=paper registered=true vectors=70"};
static const int32_t ranges[] = {0, 1, 7, INT32_MAX};

LOOP_TEST(netlists_equal_their_networks_in_every_form, COUNT_OF(shapes) * COUNT_OF(ranges))
{
    psoann_network *network =
        model_random(shapes[_i / COUNT_OF(ranges)], ranges[_i % COUNT_OF(ranges)], _i);
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        bool registered = form & 1;
        pbnn_netlist *netlist = model_netlist(network, model_options(forms[form]));
        model_require_equal(network, netlist, registered ? 2 : 0);
        OK(pbnn_netlist_verify(netlist, test_err));
        uint64_t registers;
        OK(pbnn_netlist_cost(netlist, NULL, &registers, NULL, test_err));
        ck_assert_uint_le(registers, registered ? network->inputs + network->outputs : 0);
        pbnn_netlist_free(netlist);
    }
    psoann_network_free(network);
}

LOOP_TEST(the_report_says_which_check_was_made, 2)
{
    bool proved = _i == 0;
    psoann_network *network = model_random((size_t[]){proved ? 24 : 25, 2, 1, 0}, 3, 1);
    psoann_logic *logic;
    pbnn_netlist *netlist;
    OK(psoann_logic_new(network, NULL, &logic, test_err));
    psoann_network_free(network);
    ck_assert_str_eq(psoann_logic_report(logic), "");
    FAILS(psoann_logic_take_netlist(logic, &netlist, test_err), PBNN_ESTATE, "not been checked");

    OK(pbnn_job_run(psoann_logic_job(logic), test_err));
    OK(psoann_logic_take_netlist(logic, &netlist, test_err));
    FAILS(psoann_logic_take_netlist(logic, &netlist, test_err), PBNN_ESTATE, "taken already");
    const char *report = psoann_logic_report(logic);
    ck_assert_int_eq(psoann_logic_is_exhaustive(logic), proved);
    ck_assert_uint_eq(psoann_logic_vector_count(logic), proved ? 1 << 24 : 16384);
    ck_assert_ptr_nonnull(strstr(report, proved ? "all 16777216 inputs" : "not a proof"));
    ck_assert_int_eq(strstr(report, "random inputs each: 3.") != NULL, !proved);
    ck_assert_ptr_nonnull(strstr(pbnn_netlist_comments(netlist), report));
    pbnn_netlist_free(netlist);
    psoann_logic_free(logic);
}

TEST(a_cancelled_run_gives_no_netlist)
{
    psoann_network *network = model_random((size_t[]){24, 8, 1, 0}, 7, 1);
    psoann_logic *logic;
    pbnn_netlist *netlist;
    OK(psoann_logic_new(network, NULL, &logic, test_err));
    pbnn_job_cancel(psoann_logic_job(logic));
    OK(pbnn_job_run(psoann_logic_job(logic), test_err));
    FAILS(psoann_logic_take_netlist(logic, &netlist, test_err), PBNN_ESTATE, "not been checked");
    psoann_logic_free(logic);
    psoann_network_free(network);
}

TEST(an_inexact_network_needs_consent_and_is_labelled)
{
    psoann_network *network = model_random((size_t[]){4, 2, 1, 0}, 3, 1);
    network->mark = PSOANN_INEXACT;
    pbnn_netlist *netlist;
    FAILS(psoann_network_netlist(network, NULL, &netlist, test_err), PBNN_EINVAL, "approximate");
    netlist = model_netlist(network, model_options("approximate=true"));
    ck_assert(model_says(netlist, "APPROXIMATION"));
    pbnn_netlist_free(netlist);
    psoann_network_free(network);
}

TEST(many_neurons_on_few_inputs_collapse_unless_forbidden)
{
    psoann_network *network = model_random((size_t[]){7, 40, 1, 0}, 7, 1);
    pbnn_netlist *collapsed = model_netlist(network, NULL);
    pbnn_netlist *layered = model_netlist(network, model_options("collapse=false"));
    ck_assert_uint_lt(10 * model_gates(collapsed), model_gates(layered));
    ck_assert(model_says(collapsed, "one decision diagram"));
    ck_assert(model_says(layered, "wire layer1_neuron"));
    pbnn_netlist_free(collapsed);
    pbnn_netlist_free(layered);
    psoann_network_free(network);
}

TEST(neurons_that_reach_no_output_do_not_count_towards_a_collapse)
{
    enum { HIDDEN = 20 };
    psoann_network *network = model_random((size_t[]){14, HIDDEN, 1, 0}, 31, 1);
    struct layer *last = &network->layers[1];
    for (size_t j = 0; j < HIDDEN; j++)
        last->weights[j] = j == 0 ? 2 * HIDDEN : 1;
    last->biases[0] = -HIDDEN;
    pbnn_netlist *netlist = model_netlist(network, NULL);
    ck_assert(model_says(netlist, "in compact style"));
    pbnn_netlist_free(netlist);
    psoann_network_free(network);
}

TEST(the_testbench_has_every_input_if_they_fit)
{
    psoann_network *network = model_random((size_t[]){13, 2, 0}, 3, 1);
    pbnn_netlist *sampled = model_netlist(network, NULL);
    pbnn_netlist *complete = model_netlist(network, model_options("vectors=10000"));
    ck_assert_uint_eq(pbnn_netlist_vector_count(sampled), 1024);
    ck_assert_uint_eq(pbnn_netlist_vector_count(complete), 8192);
    OK(pbnn_netlist_verify(complete, test_err));
    pbnn_netlist_free(sampled);
    pbnn_netlist_free(complete);
    psoann_network_free(network);
}

TEST(too_many_weights_are_refused_before_any_work)
{
    enum { INPUTS = 1024, NEURONS = 600, PARAMETERS = (INPUTS + 1) * NEURONS };
    static int32_t parameters[PARAMETERS];
    for (size_t i = 0; i < PARAMETERS; i++)
        parameters[i] = INT32_MAX;
    psoann_network *network;
    psoann_logic *logic;
    OK(psoann_network_new(INPUTS, 1, (size_t[]){NEURONS}, parameters, NULL, NULL, &network,
                          test_err));
    FAILS(psoann_logic_new(network, NULL, &logic, test_err), PBNN_ELIMIT, "limit is 16777216");
    pbnn_options *options = model_options("style=paper");
    FAILS(psoann_logic_new(network, options, &logic, test_err), PBNN_ELIMIT, "at most 4194304");
    pbnn_options_free(options);
    psoann_network_free(network);
}

struct request {
    psoann_network *network;
    pbnn_options *options;
};

static pbnn_status make_netlist(void *context)
{
    const struct request *request = context;
    pbnn_netlist *netlist;
    TRY(psoann_network_netlist(request->network, request->options, &netlist, test_err));
    pbnn_netlist_free(netlist);
    return PBNN_OK;
}

LOOP_TEST(every_allocation_may_fail, 4)
{
    static const size_t inputs[] = {3, 2, 25, 17};
    static const char *const settings[] = {"registered=true", "style=paper", "vectors=1",
                                           "threads=2"};
    struct request request = {model_random((size_t[]){inputs[_i], 1, 0}, 3, 1),
                              model_options(settings[_i])};
    test_every_failure(make_netlist, &request);
    psoann_network_free(request.network);
    pbnn_options_free(request.options);
}
