#include "base/memory.h"
#include "pbnn/dynamics/stepper.h"
#include "support/nets.h"

enum { MOST_STATES = BLOCK_STATES + 65, MOST_WORDS = 4, GUARD = 0x5A };

static const unsigned sizes[] = {3, 4, 7, 8, 9, 31, 62, 63, 64, 65, 128, 129, 200};
static uint64_t states[MOST_STATES * MOST_WORDS], got[MOST_STATES * MOST_WORDS + 1];

static void expect_steps(const struct test_net *net, size_t count, unsigned steps, unsigned rule)
{
    size_t words = pbnni_words(net->cells);
    for (size_t i = 0; i < count; i += i < 3 || i + 40 > count ? 1 : 37) {
        uint64_t expected[2][MOST_WORDS];
        memcpy(expected[0], states + i * words, words * sizeof *states);
        for (unsigned step = 0; step < steps; step++)
            test_net_step(net, expected[step % 2], expected[!(step % 2)]);
        REQUIRE(!memcmp(expected[steps % 2], got + i * words, words * sizeof *got),
                "rule %u, %u cells, state %zu of %zu", rule, net->cells, i, count);
    }
    REQUIRE((uint8_t)got[count * words] == GUARD, "stray write with rule %u", rule);
}

TEST(blocks_match_the_plain_step_for_every_rule_and_instruction_set)
{
    static const size_t counts[] = {0, 1, 63, 64, 65, 300, BLOCK_STATES, MOST_STATES};
    for (unsigned rule = 0; rule <= RULE_FOR_EACH_CELL; rule++) {
        struct rng rng = {rule};
        struct test_net net = test_net_new(&rng, sizes[rule % COUNT_OF(sizes)], rule);
        for (size_t simd = 0; pbnn_simd_name(simd); simd++) {
            size_t count = counts[(rule + simd) % COUNT_OF(counts)];
            struct stepper stepper;
            struct block block;
            test_random_states(&rng, net.cells, count, states);
            memset(got, GUARD, sizeof got);
            OK(pbnni_stepper_init(&stepper, net.net, false, (enum simd)simd, test_err));
            REQUIRE(pbnni_block_init(&block, &stepper), "no memory");
            pbnni_stepper_map(&stepper, &block, count, states, 2, got);
            expect_steps(&net, count, 2, rule);
            pbnni_block_free(&block);
            pbnni_stepper_free(&stepper);
        }
        pbnn_net_free(net.net);
    }
}

TEST(few_and_many_states_step_alike_in_both_kinds_of_network)
{
    for (unsigned rule = 0; rule <= RULE_FOR_EACH_CELL; rule++) {
        struct rng rng = {rule};
        struct test_net net = test_net_new(&rng, sizes[rule % COUNT_OF(sizes)], rule);
        pbnn_net *kinds[] = {net.net, test_net_as_graph(&net)};
        for (size_t i = 0; i < 4; i++) {
            size_t count = i < 2 ? 5 : 1500;
            test_random_states(&rng, net.cells, count, states);
            memset(got, GUARD, sizeof got);
            OK(pbnn_net_step(kinds[i % 2], count, states, 3, got, test_err));
            expect_steps(&net, count, 3, rule);
        }
        pbnn_net_free(kinds[0]);
        pbnn_net_free(kinds[1]);
    }
}

LOOP_TEST(a_trajectory_is_the_hidden_states_permuted, COUNT_OF(sizes))
{
    enum { STEPS = 5 };
    struct rng rng = {7};
    struct test_net net = test_net_new(&rng, sizes[_i], RULE_FOR_EACH_CELL);
    size_t words = pbnni_words(net.cells);
    uint64_t hidden[STEPS * MOST_WORDS];
    test_random_states(&rng, net.cells, 1, states);
    OK(pbnn_net_trajectory(net.net, states, STEPS, states, test_err));
    OK(pbnn_net_hidden(net.net, STEPS, states, hidden, test_err));
    memset(got, GUARD, sizeof got);
    memcpy(got, states + words, STEPS * words * sizeof *got);
    expect_steps(&net, STEPS, 1, RULE_FOR_EACH_CELL);
    for (size_t step = 0; step < STEPS; step++)
        for (size_t i = 0; i < net.cells; i++)
            REQUIRE(pbnni_bit(got + step * words, i) ==
                        pbnni_bit(hidden + step * words, net.perm[i] - 1),
                    "cell %zu", i + 1);
    pbnn_net_free(net.net);
}

TEST(the_largest_ring_shifts_a_bit_round)
{
    enum { SHIFT_RULE = 240 };
    pbnn_net *net = NULL;
    size_t words = pbnn_state_words(pbnn_max_cells());
    OK(pbnn_net_new(pbnn_max_cells(), (uint32_t[]){SHIFT_RULE}, 1, NULL, &net, test_err));
    states[words - 1] = UINT64_C(1) << 63;
    OK(pbnn_net_step(net, 1, states, 66, got, test_err));
    ck_assert(got[0] == 0 && got[1] == 2 && got[words - 1] == 0);
    ck_assert_str_eq(pbnn_net_cell_name(net, pbnn_max_cells()), "x65536");
    pbnn_net_free(net);
}

TEST(a_bit_past_the_last_cell_is_refused)
{
    struct test_net net = test_net_new(NULL, 7, 30);
    FAILS(pbnn_net_step(net.net, 2, (uint64_t[]){1, 128}, 1, got, test_err), PBNN_ERANGE, "cell 7");
    pbnn_net_free(net.net);
}

static pbnn_status step_a_batch(void *net)
{
    return pbnn_net_step(net, MOST_STATES, states, 2, got, test_err);
}

TEST(any_allocation_may_fail)
{
    struct test_net net = test_net_new(NULL, 9, 30);
    test_every_failure(step_a_batch, net.net);
    pbnn_net_free(net.net);
}
