/* The body of score_kernel.c, which includes it once for each type of vector, SUMS. */

/* One int32_t for each lane of SUMS. */
typedef int32_t FOR_WIDTH(wide)
    __attribute__((vector_size(SUM_LANES * sizeof(int32_t)), may_alias, aligned(1)));

/* One parameter of the networks from `particle` on. */
ALWAYS_INLINE SUMS FOR_WIDTH(parameter)(const psoann_swarm *swarm, size_t particle, size_t index)
{
    const int32_t *position = swarm->position + index * swarm->stride + particle;
    return __builtin_convertvector(*(const FOR_WIDTH(wide) *)position + swarm->low[index], SUMS);
}

/* The sums of each subset of the group of inputs from `first` on, whose weights start at `index`.
 */
ALWAYS_INLINE void FOR_WIDTH(tabulate)(const psoann_swarm *swarm, size_t particle, size_t index,
                                       size_t first, size_t inputs, SUMS base, SUMS *lookup)
{
    lookup[0] = base;
#pragma GCC unroll 4
    for (size_t i = 0; i < GROUP_INPUTS; i++) {
        if (first + i >= inputs)
            break;
        SUMS weight = FOR_WIDTH(parameter)(swarm, particle, index + first + i);
        size_t bit = (size_t)1 << i;
#pragma GCC unroll 8
        for (size_t code = 0; code < bit; code++)
            lookup[code | bit] = lookup[code] + weight;
    }
}

ALWAYS_INLINE void FOR_WIDTH(look_up)(const SUMS *low, const SUMS *high, const uint8_t *codes,
                                      size_t rows, bool adds, SUMS *sums)
{
    for (size_t tile = 0; tile < rows; tile += TILE_ROWS, codes += TILE_ROWS, sums += TILE_ROWS)
#pragma GCC unroll 8
        for (size_t row = 0; row < TILE_ROWS; row++)
            sums[row] = low[codes[row] % GROUP_SUMS] + high[codes[row] / GROUP_SUMS] +
                        (adds ? sums[row] : (SUMS){0});
}

static void FOR_WIDTH(first_layer)(const struct problem *problem, const psoann_swarm *swarm,
                                   size_t particle, const struct strip *strip, SUMS *sums)
{
    size_t inputs = problem->table->inputs, neurons = problem->sizes[0];
    _Alignas(VECTOR_BYTES) SUMS low[GROUP_SUMS], high[GROUP_SUMS];
    for (size_t neuron = 0; neuron < neurons; neuron++, sums += STRIP_ROWS) {
        SUMS bias = FOR_WIDTH(parameter)(swarm, particle, neurons * inputs + neuron), zero = {0};
        for (size_t first = 0; first < inputs; first += CODE_INPUTS, bias = zero) {
            const uint8_t *codes = strip->codes[first / CODE_INPUTS];
            size_t index = neuron * inputs, second = first + GROUP_INPUTS;
            FOR_WIDTH(tabulate)(swarm, particle, index, first, inputs, bias, low);
            FOR_WIDTH(tabulate)(swarm, particle, index, second, inputs, zero, high);
            if (first)
                FOR_WIDTH(look_up)(low, high, codes, strip->rows, true, sums);
            else
                FOR_WIDTH(look_up)(low, high, codes, strip->rows, false, sums);
        }
    }
}

ALWAYS_INLINE void FOR_WIDTH(later_neuron)(const SUMS *weights, size_t fan_in, SUMS bias,
                                           size_t rows, const SUMS *before, SUMS *sums)
{
    for (size_t tile = 0; tile < rows; tile += TILE_ROWS) {
        SUMS total[TILE_ROWS] = {bias, bias, bias, bias, bias, bias, bias, bias};
        for (size_t i = 0; i < fan_in; i++) {
#pragma GCC unroll 8
            for (size_t row = 0; row < TILE_ROWS; row++)
                total[row] += weights[i] & ~(before[i * STRIP_ROWS + tile + row] < 0);
        }
#pragma GCC unroll 8
        for (size_t row = 0; row < TILE_ROWS; row++)
            sums[tile + row] = total[row];
    }
}

/* Gives the sums of the output layer, which lie in `scratch`. */
static const SUMS *FOR_WIDTH(run_layers)(const struct problem *problem, const psoann_swarm *swarm,
                                         size_t particle, const struct strip *strip, SUMS *scratch)
{
    size_t widest = score_widest(problem);
    size_t index = (problem->table->inputs + 1) * problem->sizes[0];
    SUMS *weights = scratch, *before = weights + widest, *after = before + widest * STRIP_ROWS;
    FOR_WIDTH(first_layer)(problem, swarm, particle, strip, before);
    for (size_t layer = 1; layer < problem->layer_count; layer++) {
        size_t fan_in = problem->sizes[layer - 1], neurons = problem->sizes[layer];
        for (size_t neuron = 0; neuron < neurons; neuron++) {
            for (size_t i = 0; i < fan_in; i++)
                weights[i] = FOR_WIDTH(parameter)(swarm, particle, index + neuron * fan_in + i);
            SUMS bias = FOR_WIDTH(parameter)(swarm, particle, index + neurons * fan_in + neuron);
            SUMS *sums = after + neuron * STRIP_ROWS;
            FOR_WIDTH(later_neuron)(weights, fan_in, bias, strip->rows, before, sums);
        }
        index += (fan_in + 1) * neurons;
        SUMS *spare = before;
        before = after;
        after = spare;
    }
    return before;
}

ALWAYS_INLINE SUMS FOR_WIDTH(count_wrong)(const SUMS *sums, uint64_t on, uint64_t off)
{
    SUMS wrong = {0};
    for (; on; on &= on - 1)
        wrong -= sums[__builtin_ctzll(on)] < 0;
    for (; off; off &= off - 1)
        wrong -= sums[__builtin_ctzll(off)] >= 0;
    return wrong;
}

static void FOR_WIDTH(score)(const struct problem *problem, const psoann_swarm *swarm,
                             struct score_tile *tile, void *scratch)
{
    const psoann_table *table = problem->table;
    struct strip strip;
    memset(tile->wrong_bits, 0, sizeof tile->wrong_bits);
    for (size_t word = tile->word; word < tile->word + tile->words; word++) {
        read_strip(table, word, &strip);
        for (size_t lane = 0; lane < SWARM_BLOCK; lane += SUM_LANES) {
            const SUMS *sums =
                FOR_WIDTH(run_layers)(problem, swarm, tile->particle + lane, &strip, scratch);
            for (size_t output = 0; output < table->outputs; output++, sums += STRIP_ROWS) {
                uint64_t on = table_on(table, output)[word], care = table_care(table, output)[word];
                SUMS wrong = FOR_WIDTH(count_wrong)(sums, on, care & ~on);
                *(FOR_WIDTH(wide) *)(tile->wrong_bits + lane) +=
                    __builtin_convertvector(wrong, FOR_WIDTH(wide));
            }
        }
    }
}
