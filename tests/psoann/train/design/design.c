#include "psoann/train/runs.h"

/* The paper's hidden neurons and range; parts 2 and 4 must do with less range. */
static const struct {
    const char *name;
    size_t hidden;
    int32_t range;
} parts[] = {{"part2", 3, 2}, {"part3", 3, 7}, {"part4", 3, 15}, {"part5", 0, 31}, {"part6", 3, 3}};

LOOP_TEST(the_alu_parts_are_no_larger_than_the_papers, COUNT_OF(parts))
{
    psoann_table *table = run_part(parts[_i].name);
    struct run run = run_train(table, NULL, "seed=1");
    ck_assert_uint_eq(run.wrong_bits, 0);
    ck_assert_uint_le(psoann_network_hidden_count(run.network), parts[_i].hidden);
    ck_assert_int_le(psoann_network_range(run.network), parts[_i].range);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

static uint32_t multiplexer(uint32_t row)
{
    return (row >> (row & 1 ? 1 : 2) & 1) | (row >> 3 & row >> 4 & 1) << 1;
}

/* Two neurons choose and one is the AND: two weights each, and one tap. */
TEST(range_and_weights_shrink_after_the_neurons)
{
    psoann_table *table = run_table(5, 2, multiplexer);
    struct run run = run_train(table, NULL, "seed=1");
    ck_assert_uint_eq(psoann_network_hidden_count(run.network), 3);
    ck_assert_int_eq(psoann_network_range(run.network), 1);
    ck_assert_uint_eq(psoann_network_connection_count(run.network), 9);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

LOOP_TEST(a_given_range_is_kept, 3)
{
    psoann_table *table = run_part("part4");
    struct run run = run_train(table, NULL, "range=%d evaluations=100000", _i + 1);
    ck_assert_uint_eq(run.wrong_bits, 0);
    ck_assert_int_le(psoann_network_range(run.network), _i + 1);
    ck_assert_uint_eq(psoann_network_layer_count(run.network), 2);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

static void require_claim(psoann_table *table, size_t hidden, size_t bound)
{
    psoann_trainer *trainer;
    OK(run_new(table, NULL, &trainer, "evaluations=100000"));
    OK(pbnn_job_run(psoann_trainer_job(trainer), test_err));
    ck_assert_uint_eq(psoann_trainer_hidden_bound(trainer), bound);
    ck_assert_int_eq(psoann_trainer_is_minimal(trainer), hidden == bound);
    struct run run = run_finish(trainer, table);
    ck_assert_uint_eq(psoann_network_hidden_count(run.network), hidden);
    psoann_network_free(run.network);
    psoann_table_free(table);
}

TEST(minimal_is_claimed_only_with_a_proof)
{
    require_claim(run_part("part5"), 0, 0);
    require_claim(run_table(2, 1, run_parity), 2, 2);
    require_claim(run_table(4, 1, run_parity), 4, 2);
}

TEST(the_trade_off_gives_exact_networks_in_order)
{
    enum { ROOM = 16 };
    psoann_table *table = run_part("part4");
    psoann_trainer *trainer;
    psoann_network *network;
    uint32_t hidden[ROOM];
    int32_t ranges[ROOM];
    OK(run_new(table, NULL, &trainer, "trade_off=true evaluations=1000000"));
    OK(pbnn_job_run(psoann_trainer_job(trainer), test_err));
    size_t count = psoann_trainer_trade_off(trainer, hidden, ranges, ROOM);
    REQUIRE(count >= 3 && count <= ROOM && hidden[0] == 3 && ranges[count - 1] == 1, "%zu points",
            count);
    ck_assert_uint_eq(psoann_trainer_trade_off(trainer, NULL, NULL, 0), count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(!i || (hidden[i] > hidden[i - 1] && ranges[i] < ranges[i - 1]), "point %zu", i);
        OK(psoann_trainer_trade_off_network(trainer, i, &network, test_err));
        ck_assert_int_eq(psoann_network_mark(network), PSOANN_EXACT);
        ck_assert_uint_eq(psoann_network_hidden_count(network), hidden[i]);
        ck_assert_int_eq(psoann_network_range(network), ranges[i]);
        psoann_network_free(network);
    }
    FAILS(psoann_trainer_trade_off_network(trainer, count, &network, test_err), PBNN_ERANGE,
          "no point");
    psoann_trainer_free(trainer);
    psoann_table_free(table);
}

TEST(a_given_topology_claims_nothing)
{
    psoann_table *table = run_part("part5");
    psoann_trainer *trainer;
    OK(run_new(table, NULL, &trainer, "hidden=0"));
    ck_assert(!psoann_trainer_finds_topology(trainer) && !psoann_trainer_is_minimal(trainer));
    ck_assert_uint_eq(psoann_trainer_trade_off(trainer, NULL, NULL, 0), 0);
    psoann_trainer_free(trainer);
    psoann_table_free(table);
}

struct scenario {
    psoann_table *table;
    const char *settings;
};

static pbnn_status design(void *context)
{
    const struct scenario *scenario = context;
    psoann_trainer *trainer = NULL;
    psoann_network *best = NULL, *point = NULL;
    pbnn_status status = run_new(scenario->table, NULL, &trainer, "%s", scenario->settings);
    if (status == PBNN_OK)
        status = pbnn_job_run(psoann_trainer_job(trainer), test_err);
    if (status == PBNN_OK)
        status = psoann_trainer_result(trainer, &best, NULL, NULL, test_err);
    if (status == PBNN_OK && psoann_trainer_trade_off(trainer, NULL, NULL, 0))
        status = psoann_trainer_trade_off_network(trainer, 0, &point, test_err);
    psoann_network_free(best);
    psoann_network_free(point);
    psoann_trainer_free(trainer);
    return status;
}

static uint32_t with_unused_input(uint32_t row)
{
    return multiplexer(row >> 1) | (row >> 1 > 10) << 2;
}

LOOP_TEST(every_allocation_and_thread_may_fail, 3)
{
    static const char *const settings[] = {"evaluations=20000 threads=2 trade_off=true",
                                           "evaluations=500 fan_in=2", "evaluations=500"};
    struct rng rng = pbnni_rng_stream(6, 0, 0);
    struct scenario scenario = {_i < 2 ? run_table(6, 3, with_unused_input)
                                       : run_random_table(&rng, 9, 12, 10),
                                settings[_i]};
    test_every_failure(design, &scenario);
    psoann_table_free(scenario.table);
}
