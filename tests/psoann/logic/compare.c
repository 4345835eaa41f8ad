#include "psoann/logic/compare.h"

#include "models.h"
#include "psoann/network/network.h"

#include <pbnn/extend.h>

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    TRY(psoanni_compare_step(state, job, err));
    if (psoanni_compare_progress(state) == 1)
        pbnn_job_finish(job, PBNN_STOP_DONE);
    return PBNN_OK;
}

/* Compares the network that is always 0 with gates that are 1 on `row` alone, if `faulty`. */
static pbnn_status compare(size_t inputs, uint64_t row, bool faulty, const char *threads)
{
    int32_t parameters[64] = {0};
    parameters[inputs] = -1;
    psoann_network *network;
    OK(psoann_network_new(inputs, 1, (size_t[]){1}, parameters, NULL, NULL, &network, test_err));
    struct wiring wiring;
    OK(psoanni_wiring_single(&wiring, "p", &(struct ports){inputs, 1, network->names.items},
                             test_err));

    pbnn_netlist *netlist;
    pbnn_signal x[64];
    OK(pbnn_netlist_new("suspect", &netlist, test_err));
    pbnn_netlist_input_vector(netlist, "x", inputs, x);
    for (size_t i = 0; i < inputs; i++)
        x[i] = row >> i & 1 ? x[i] : pbnn_netlist_not(netlist, x[i]);
    pbnn_netlist_output(netlist, "y", faulty ? pbnn_netlist_all(netlist, inputs, x) : PBNN_LOW);

    struct comparison comparison = {.netlist = netlist,
                                    .assembly = {&wiring, &network},
                                    .vectors = psoanni_vectors(inputs, 1 << 24, BLOCK_ROWS, 1)};
    pbnn_options *options = model_options(threads);
    pbnn_job *job;
    OK(pbnn_job_new(options, UINT64_MAX, step, &comparison, &job, test_err));
    pbnn_status status = pbnn_job_run(job, test_err);
    pbnn_job_free(job);
    pbnn_options_free(options);
    psoanni_compare_clear(&comparison);
    psoanni_wiring_clear(&wiring);
    pbnn_netlist_free(netlist);
    psoann_network_free(network);
    return status;
}

LOOP_TEST(one_wrong_row_of_sixteen_million_is_caught, 2)
{
    const char *threads = _i ? "threads=3" : "threads=1";
    static const uint64_t rows[] = {0, 0x5A3C71, 0xFFFFFF};
    OK(compare(24, 0, false, threads));
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        FAILS(compare(24, rows[i], true, threads), PBNN_EINTERNAL,
              "output \"y\" of suspect differs");
}

TEST(every_row_of_a_small_network_is_visited)
{
    for (uint64_t row = 0; row < 8; row++)
        FAILS(compare(3, row, true, "threads=1"), PBNN_EINTERNAL, "differs");
}

TEST(a_sample_holds_both_corners)
{
    OK(compare(60, 0, false, "threads=1"));
    FAILS(compare(60, 0, true, "threads=1"), PBNN_EINTERNAL, "differs");
    FAILS(compare(60, UINT64_MAX, true, "threads=1"), PBNN_EINTERNAL, "differs");
}
