#include "psoann/logic/vectors.h"

#include "base/fail.h"
#include "base/memory.h"
#include "base/random.h"
#include "psoann/table/slice.h"
#include "psoann/table/table.h"

/* The words of a sample take these shares of ones in turn, to reach neurons that seldom change. */
static const int8_t density_exponents[] = {0, -1, 0, 1, 0, -3, 0, 3};

/* The first two vectors of a sample are all zeros and all ones. */
enum { CORNER_LANES = 3, ALL_ONES_LANE = 2 };

struct vectors psoanni_vectors(size_t inputs, uint64_t most, uint64_t sample, uint64_t seed)
{
    bool exhaustive = inputs < 64 && UINT64_C(1) << inputs <= most;
    return (struct vectors){inputs, exhaustive, exhaustive ? UINT64_C(1) << inputs : sample, seed};
}

/* Half of the bits are ones; each step of `exponent` halves the zeros, or below 0 the ones. */
static uint64_t random_word(struct rng *rng, int exponent)
{
    uint64_t word = pbnni_rng_next(rng);
    for (int i = abs(exponent); i > 0; i--)
        word &= pbnni_rng_next(rng);
    return exponent > 0 ? ~word : word;
}

void psoanni_vector_block(const struct vectors *vectors, uint64_t block, uint64_t *columns)
{
    for (size_t input = 0; input < vectors->inputs; input++) {
        uint64_t *column = columns + input * BLOCK_WORDS;
        if (vectors->exhaustive) {
            for (size_t word = 0; word < BLOCK_WORDS; word++)
                column[word] = complete_input_word(input, (size_t)block * BLOCK_WORDS + word);
            continue;
        }
        struct rng rng = pbnni_rng_stream(~vectors->seed, block, input);
        for (size_t word = 0; word < BLOCK_WORDS; word++)
            column[word] = random_word(&rng, density_exponents[word % COUNT_OF(density_exponents)]);
        if (block == 0)
            column[0] = (column[0] & ~(uint64_t)CORNER_LANES) | ALL_ONES_LANE;
    }
}

static void tabulate(struct model *model, const struct wiring *wiring,
                     const struct vectors *vectors, uint8_t *inputs, uint8_t *outputs)
{
    for (size_t first = 0; first < vectors->count; first += BLOCK_ROWS) {
        size_t rows = MIN((size_t)vectors->count - first, BLOCK_ROWS);
        uint64_t *columns = psoanni_model_inputs(model);
        psoanni_vector_block(vectors, first / BLOCK_ROWS, columns);
        psoanni_unslice(columns, BLOCK_WORDS, rows, wiring->inputs,
                        inputs + first * wiring->inputs);
        psoanni_unslice(psoanni_model_run(model), BLOCK_WORDS, rows, wiring->outputs,
                        outputs + first * wiring->outputs);
    }
}

/*
 * With registers, each edge shows the result of the vector before. The input register powers up as
 * zeros, which is also the first vector. Both arrays end with a spare row of zeros.
 */
static void expect_delayed(pbnn_netlist *netlist, const struct wiring *wiring, size_t count,
                           const uint8_t *inputs, const uint8_t *outputs)
{
    const uint8_t *zeros = outputs + count * wiring->outputs;
    pbnn_netlist_expect_power_up(netlist, zeros);
    pbnn_netlist_expect(netlist, 1, inputs, outputs);
    pbnn_netlist_expect(netlist, count, inputs + wiring->inputs, outputs);
}

pbnn_status psoanni_expect_vectors(pbnn_netlist *netlist, const struct assembly *assembly,
                                   const struct vectors *vectors, bool registered, pbnn_error *err)
{
    const struct wiring *wiring = assembly->wiring;
    struct model *model;
    TRY(psoanni_model_new(assembly, pbnni_simd_best(), &model, err));
    uint8_t *inputs = pbnni_array(vectors->count + 1, wiring->inputs);
    uint8_t *outputs = pbnni_array(vectors->count + 1, wiring->outputs);
    bool allocated = inputs && outputs;
    if (allocated) {
        tabulate(model, wiring, vectors, inputs, outputs);
        if (registered)
            expect_delayed(netlist, wiring, (size_t)vectors->count, inputs, outputs);
        else
            pbnn_netlist_expect(netlist, (size_t)vectors->count, inputs, outputs);
    }
    free(inputs);
    free(outputs);
    psoanni_model_free(model);
    return allocated ? pbnn_netlist_status(netlist, err) : pbnni_no_memory(err);
}
