#include "base/random.h"
#include "psoann/network/network.h"
#include "support/nets.h"

static int32_t random_within(struct rng *rng, int32_t range)
{
    switch (pbnni_rng_below(rng, 8)) {
    case 0:
        return 0;
    case 1:
        return pbnni_rng_below(rng, 2) ? range : -range;
    default:
        return (int32_t)((int64_t)pbnni_rng_below(rng, 2 * (uint32_t)range + 1) - range);
    }
}

/* Most biases put the threshold at, or next to, a sum that can occur. */
static psoann_network *random_network(struct rng *rng, size_t inputs, size_t layers, int32_t range)
{
    size_t sizes[4];
    psoann_network *network = NULL;
    for (size_t i = 0; i < layers; i++)
        sizes[i] = 1 + pbnni_rng_below(rng, 20);
    OK(psoanni_network_alloc(inputs, sizes, layers, &network, test_err));
    OK(psoanni_names_make(&network->names, inputs, NULL, network->outputs, NULL, test_err));
    for (const struct layer *layer = network->layers; layer < network->layers + layers; layer++) {
        for (size_t n = 0; n < layer->neurons; n++) {
            int64_t bias = random_within(rng, pbnni_rng_below(rng, 8) ? 1 : INT32_MAX);
            for (size_t k = 0; k < layer->fan_in; k++) {
                int32_t weight = layer->weights[n * layer->fan_in + k] = random_within(rng, range);
                bias -= pbnni_rng_below(rng, 2) ? weight : 0;
            }
            layer->biases[n] = (int32_t)MAX(MIN(bias, INT32_MAX), -INT32_MAX);
        }
    }
    return network;
}

static pbnn_options *eval_options(const char *settings)
{
    pbnn_options *options = NULL;
    OK(test_options(psoann_eval_options_new, settings, &options));
    return options;
}

static uint8_t *evaluate(const psoann_network *network, size_t rows, const uint8_t *inputs,
                         const pbnn_options *options)
{
    size_t size = rows * network->outputs;
    uint8_t *outputs = memset(pbnni_array(size + 1, 1), 9, size + 1);
    OK(psoann_network_eval(network, rows, inputs, outputs, options, test_err));
    REQUIRE(outputs[size] == 9, "wrote past %zu rows", rows);
    return outputs;
}

static const size_t row_counts[] = {0, 1, 9, 63, 64, 65, 1023, 1025, 4097};
static const int32_t ranges[] = {1, 3, 31, 1000, 1 << 28, INT32_MAX};

LOOP_TEST(every_instruction_set_equals_the_plain_evaluator, COUNT_OF(row_counts) * COUNT_OF(ranges))
{
    struct rng rng = pbnni_rng_stream(4, _i, 0);
    size_t rows = row_counts[_i / COUNT_OF(ranges)],
           inputs = 1 + pbnni_rng_below(&rng, _i % 5 ? 12 : 90);
    psoann_network *network =
        random_network(&rng, inputs, 1 + _i % 4, ranges[_i % COUNT_OF(ranges)]);
    uint8_t *values = pbnni_array(rows, inputs);
    for (size_t i = 0; i < rows * inputs; i++)
        values[i] = (uint8_t)pbnni_rng_below(&rng, 2);
    pbnn_options *plain = eval_options("plain=true"), *fast = eval_options("");
    uint8_t *expected = evaluate(network, rows, values, plain);
    for (size_t simd = 0; pbnn_simd_name(simd); simd++) {
        OK(pbnn_options_set(fast, "simd", pbnn_simd_name(simd), test_err));
        uint8_t *actual = evaluate(network, rows, values, fast);
        REQUIRE(!memcmp(actual, expected, rows * network->outputs), "seed %d, %s", _i,
                pbnn_simd_name(simd));
        free(actual);
    }
    pbnn_options_free(plain);
    pbnn_options_free(fast);
    psoann_network_free(network);
    free(expected);
    free(values);
}

/* The outputs are random, with more don't-cares from one seed to the next. */
LOOP_TEST(the_final_check_counts_as_the_plain_evaluator_does, 20 * COUNT_OF(ranges))
{
    struct rng rng = pbnni_rng_stream(6, _i, 0);
    size_t inputs = 1 + pbnni_rng_below(&rng, 10), rows = (size_t)1 << inputs;
    psoann_network *network =
        random_network(&rng, inputs, 1 + _i / 6 % 4, ranges[_i % COUNT_OF(ranges)]);
    uint8_t *values = pbnni_array(rows, network->outputs);
    for (size_t i = 0; i < rows * network->outputs; i++)
        values[i] = pbnni_rng_below(&rng, 1 + _i * _i / 40) ? 2 : (uint8_t)pbnni_rng_below(&rng, 2);
    values[0] = 1;
    psoann_table *table = NULL;
    psoann_check *check = NULL;
    pbnn_options *plain = eval_options("plain=true");
    uint64_t wrong_bits = 0;
    OK(psoann_table_new_complete(inputs, network->outputs, values, NULL, NULL, &table, test_err));
    OK(psoann_network_check(network, table, plain, &check, test_err));
    OK(psoanni_network_check_rows(network, table, &wrong_bits, test_err));
    ck_assert_uint_eq(wrong_bits, psoann_check_wrong_bits(check));
    psoann_check_free(check);
    pbnn_options_free(plain);
    psoann_table_free(table);
    psoann_network_free(network);
    free(values);
}

LOOP_TEST(a_large_complete_table_equals_the_network_that_gave_it, 3 * COUNT_OF(ranges))
{
    struct rng rng = pbnni_rng_stream(7, _i, 0);
    size_t inputs = 16 + _i % 2, rows = (size_t)1 << inputs;
    psoann_network *network =
        random_network(&rng, inputs, 1 + _i / 6, ranges[_i % COUNT_OF(ranges)]);
    uint8_t *values = pbnni_array(rows, inputs);
    for (size_t i = 0; i < rows * inputs; i++)
        values[i] = i / inputs >> i % inputs & 1;
    uint8_t *outputs = evaluate(network, rows, values, NULL);
    outputs[pbnni_rng_below(&rng, (uint32_t)(rows * network->outputs))] ^= 1;
    psoann_table *table = NULL;
    pbnn_options *options = eval_options("");
    OK(psoann_table_new_complete(inputs, network->outputs, outputs, NULL, NULL, &table, test_err));
    for (size_t simd = 0; pbnn_simd_name(simd); simd++) {
        psoann_check *check = NULL;
        OK(pbnn_options_set(options, "simd", pbnn_simd_name(simd), test_err));
        OK(psoann_network_check(network, table, options, &check, test_err));
        ck_assert_uint_eq(psoann_check_wrong_bits(check), 1);
        psoann_check_free(check);
    }
    pbnn_options_free(options);
    psoann_table_free(table);
    psoann_network_free(network);
    free(outputs);
    free(values);
}

/* With weights of 2^31 - 1, two inputs already overflow 32 bits. */
TEST(sums_do_not_overflow_at_the_largest_weights)
{
    enum { INPUTS = 4, ROWS = 16 };
    const int32_t most = INT32_MAX,
                  parameters[] = {most, most, most, most, -most, -most, -most, -most, -most, most};
    uint8_t values[ROWS * INPUTS];
    for (size_t i = 0; i < sizeof values; i++)
        values[i] = (i / INPUTS >> i % INPUTS) & 1;
    psoann_network *network = NULL;
    OK(psoann_network_new(INPUTS, 1, (size_t[]){2}, parameters, NULL, NULL, &network, test_err));
    for (int plain = 0; plain < 2; plain++) {
        pbnn_options *options = eval_options(plain ? "plain=true" : "");
        uint8_t *outputs = evaluate(network, ROWS, values, options);
        for (unsigned row = 0; row < ROWS; row++)
            ck_assert(outputs[2 * row] == (row != 0) &&
                      outputs[2 * row + 1] == (__builtin_popcount(row) <= 1));
        free(outputs);
        pbnn_options_free(options);
    }
    psoann_network_free(network);
}

struct large_check {
    psoann_network *network;
    psoann_table *table;
    pbnn_options *options;
    uint64_t wrong_bits;
};

static pbnn_status run_check(void *context)
{
    const struct large_check *job = context;
    psoann_check *check;
    TRY(psoann_network_check(job->network, job->table, job->options, &check, test_err));
    REQUIRE(psoann_check_wrong_bits(check) == job->wrong_bits, "the count of wrong bits differs");
    psoann_check_free(check);
    return PBNN_OK;
}

TEST(a_check_counts_alike_on_any_threads_and_any_of_them_may_fail)
{
    enum { INPUTS = 17, HIDDEN = 32 };
    struct rng rng = pbnni_rng_stream(5, 0, 0);
    struct large_check job = {0};
    int32_t parameters[HIDDEN * (INPUTS + 2) + 1];
    uint8_t *values = pbnni_array(1 << INPUTS, 1);
    for (size_t i = 0; i < COUNT_OF(parameters); i++)
        parameters[i] = random_within(&rng, 7);
    for (size_t i = 0; i < 1 << INPUTS; i++)
        values[i] = (uint8_t)pbnni_rng_below(&rng, 3);
    OK(psoann_network_new(INPUTS, 2, (size_t[]){HIDDEN, 1}, parameters, NULL, NULL, &job.network,
                          test_err));
    OK(psoann_table_new_complete(INPUTS, 1, values, NULL, NULL, &job.table, test_err));
    OK(psoanni_network_check_rows(job.network, job.table, &job.wrong_bits, test_err));
    ck_assert_uint_gt(job.wrong_bits, 0);
    job.options = eval_options("threads=1");
    OK(run_check(&job));
    OK(pbnn_options_set_int(job.options, "threads", 7, test_err));
    test_every_failure(run_check, &job);
    pbnn_options_free(job.options);
    psoann_table_free(job.table);
    psoann_network_free(job.network);
    free(values);
}

TEST(inputs_other_than_0_and_1_are_refused)
{
    psoann_network *network = NULL;
    uint8_t output = 9;
    char *text = NULL;
    OK(psoann_network_new(2, 1, (size_t[]){1}, (int32_t[]){1, -1, -1}, NULL, NULL, &network,
                          test_err));
    FAILS(psoann_network_eval(network, 1, (uint8_t[]){1, 2}, &output, NULL, test_err), PBNN_EINVAL,
          "input 2 of row 1 is 2");
    ck_assert_int_eq(output, 9);
    FAILS(psoann_network_eval_text(network, "1", &text, test_err), PBNN_EINVAL, "2 digits");
    FAILS(psoann_network_eval_text(network, "10x", &text, test_err), PBNN_EINVAL, "2 digits");
    OK(psoann_network_eval_text(network, "10", &text, test_err));
    ck_assert_str_eq(text, "1");
    pbnn_free(text);
    psoann_network_free(network);
}
