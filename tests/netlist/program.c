#include "netlist/program.h"
#include "base/memory.h"
#include "base/random.h"
#include "netlist/designs.h"
#include "netlist/lookup.h"
#include "support/test.h"

#include <inttypes.h>

#define CANARY UINT64_C(0x5A5A5A5A5A5A5A5A)

static uint64_t rotate(uint64_t word, size_t count)
{
    return count ? word << count | word >> (64 - count) : word;
}

static uint64_t *canaries(size_t signals, size_t words)
{
    uint64_t *array = pbnni_aligned(signals * words + 1, sizeof *array);
    for (size_t i = 0; i <= signals * words; i++)
        array[i] = CANARY;
    return array;
}

/* Word w of each signal holds the 64 rows rotated by w. */
static void check_kernel(program_kernel *run, size_t words, const struct program *program,
                         const uint64_t *expected, uint64_t seed)
{
    uint64_t *inputs = canaries(program->inputs, words),
             *scratch = canaries(program->scratch, words);
    uint64_t *outputs = canaries(program->outputs, words);
    for (size_t i = 0; i < program->inputs * words; i++)
        inputs[i] = rotate(design_columns[i / words], i % words);
    run(program, inputs, outputs, scratch);
    for (size_t i = 0; i < program->outputs * words; i++)
        REQUIRE(outputs[i] == rotate(expected[i / words], i % words),
                "seed %" PRIu64 ", output %zu of %zu words", seed, i / words, words);
    for (size_t i = 0; i < program->inputs * words; i++)
        REQUIRE(inputs[i] == rotate(design_columns[i / words], i % words), "an input changed");
    REQUIRE(outputs[program->outputs * words] == CANARY &&
                scratch[program->scratch * words] == CANARY,
            "seed %" PRIu64 " wrote past an array", seed);
    free(inputs);
    free(outputs);
    free(scratch);
}

static void check_single_states(const struct program *program, const uint64_t *expected,
                                uint64_t seed)
{
    uint8_t *bytes = pbnni_array(pbnni_program_bytes(program), 1);
    uint64_t *outputs = pbnni_array(pbnni_words(program->outputs), sizeof *outputs);
    for (unsigned row = 0; row < 64; row++) {
        uint64_t inputs = 0;
        for (size_t i = 0; i < program->inputs; i++)
            inputs |= (design_columns[i] >> row & 1) << i;
        pbnni_program_run_one(program, &inputs, outputs, bytes);
        for (size_t i = 0; i < 64 * pbnni_words(program->outputs); i++)
            REQUIRE(pbnni_bit(outputs, i) == (i < program->outputs && expected[i] >> row & 1),
                    "seed %" PRIu64 ", output %zu of row %u", seed, i, row);
    }
    free(outputs);
    free(bytes);
}

static void check_every_kernel(pbnn_netlist *netlist, const uint64_t *expected, uint64_t seed)
{
    struct program program;
    OK(pbnni_program_compile(&program, netlist, test_err));
    check_single_states(&program, expected, seed);
    check_kernel(pbnni_program_run_word, 1, &program, expected, seed);
    for (enum simd simd = SIMD_BASELINE; simd <= pbnni_simd_best(); simd++)
        check_kernel(PICK_KERNEL(pbnni_program_run, simd), PROGRAM_WORDS, &program, expected, seed);
    pbnni_program_free(&program);
    pbnn_netlist_free(netlist);
}

TEST(every_kernel_computes_random_designs)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        uint64_t expected[DESIGN_OUTPUTS];
        check_every_kernel(design_random(seed, seed % 200, expected), expected, seed);
    }
}

static pbnn_netlist *with_inputs(size_t count, pbnn_signal *x)
{
    pbnn_netlist *netlist;
    OK(pbnn_netlist_new("design", &netlist, test_err));
    pbnn_netlist_input_vector(netlist, "x", count, x);
    return netlist;
}

TEST(each_function_of_three_inputs_is_one_operation_on_every_kernel)
{
    for (unsigned table = 0; table <= TABLE_ONE; table++) {
        pbnn_signal x[3];
        pbnn_netlist *netlist = with_inputs(3, x);
        pbnn_netlist_output(netlist, "y",
                            pbnn_netlist_lookup(netlist, (uint8_t)table, x[2], x[1], x[0]));
        struct program program;
        OK(pbnni_program_compile(&program, netlist, test_err));
        REQUIRE(program.count == 1, "table %u takes %zu operations", table, program.count);
        pbnni_program_free(&program);
        check_every_kernel(netlist,
                           (uint64_t[DESIGN_OUTPUTS]){table * UINT64_C(0x0101010101010101)}, table);
    }
}

TEST(a_chain_takes_half_as_many_operations_and_one_slot)
{
    pbnn_signal x[101], chain = PBNN_LOW;
    pbnn_netlist *netlist = with_inputs(COUNT_OF(x), x);
    for (size_t i = 0; i < COUNT_OF(x); i++)
        chain =
            i % 3 ? pbnn_netlist_xor(netlist, chain, x[i]) : pbnn_netlist_or(netlist, chain, x[i]);
    pbnn_netlist_output(netlist, "y", chain);
    struct program program;
    OK(pbnni_program_compile(&program, netlist, test_err));
    ck_assert_uint_eq(program.count, 50);
    ck_assert_uint_eq(program.scratch, 1);
    pbnni_program_free(&program);
    pbnn_netlist_free(netlist);
}

TEST(tied_inputs_fold_and_leave_the_others_in_order)
{
    pbnn_signal x[3];
    pbnn_netlist *netlist = with_inputs(3, x), *tied;
    pbnn_netlist_output(netlist, "p", pbnn_netlist_and(netlist, x[1], x[2]));
    pbnn_netlist_output(netlist, "q", x[0]);
    pbnn_netlist_output(netlist, "r", pbnn_netlist_or(netlist, x[0], x[1]));
    const uint8_t ties[] = {TIE_NONE, TIE_HIGH, TIE_NONE};
    OK(pbnni_netlist_restrict(netlist, ties, ties, &tied, test_err));
    ck_assert(pbnn_netlist_input_count(tied) == 2 && pbnn_netlist_output_count(tied) == 2);
    ck_assert_str_eq(pbnn_netlist_output_name(tied, 1), "r");
    ck_assert(pbnni_netlist_output_is_input(tied, 0, 1));
    ck_assert(!pbnni_netlist_output_is_input(tied, 0, 0));
    ck_assert_int_eq(pbnni_netlist_output_constant(tied, 0), TIE_NONE);
    ck_assert_int_eq(pbnni_netlist_output_constant(tied, 1), TIE_HIGH);
    pbnn_netlist_free(tied);
    pbnn_netlist_free(netlist);
}
