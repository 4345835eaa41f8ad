#include "psoann/network/counter.h"

#include "psoann/table/slice.h"

enum { LOW_INPUTS = 10, TILE_ROWS = 1 << LOW_INPUTS, LEAST_INPUTS = 16, MOST_NEURONS = 4096 };

_Static_assert(TILE_ROWS == 64 * TILE_WORDS, "the low inputs count through one tile");

bool psoanni_counter_pays(const struct layer *layer)
{
    return layer->fan_in >= LEAST_INPUTS && layer->neurons <= MOST_NEURONS;
}

/* Enough for a threshold that no low sum reaches. */
static unsigned planes_for(const struct layer *layer)
{
    uint64_t widest = 0;
    for (size_t neuron = 0; neuron < layer->neurons; neuron++) {
        uint64_t span = 0;
        for (size_t k = 0; k < LOW_INPUTS; k++)
            span += (uint64_t)abs(layer->weights[neuron * layer->fan_in + k]);
        widest = MAX(widest, span);
    }
    return 64 - (unsigned)__builtin_clzll(widest + 1);
}

static void slice_sums(struct counter *counter, size_t neuron)
{
    const int32_t *weights = counter->layer->weights + neuron * counter->layer->fan_in;
    uint64_t sums[TILE_ROWS], *slots = counter->sums + neuron * counter->planes * TILE_WORDS;
    int64_t least = 0;
    for (size_t k = 0; k < LOW_INPUTS; k++)
        least += MIN(weights[k], 0);
    counter->thresholds[neuron] = -(least + counter->layer->biases[neuron]);
    sums[0] = (uint64_t)-least;
    for (size_t k = 0, rows = 1; k < LOW_INPUTS; k++, rows *= 2)
        for (size_t row = 0; row < rows; row++)
            sums[rows + row] = sums[row] + (uint64_t)weights[k];
    for (size_t word = 0; word < TILE_WORDS; word++) {
        psoanni_transpose_bits(sums + 64 * word);
        for (size_t plane = 0; plane < counter->planes; plane++)
            slots[plane * TILE_WORDS + word] = sums[64 * word + plane];
    }
}

bool psoanni_counter_init(struct counter *counter, const struct layer *layer)
{
    unsigned planes = planes_for(layer);
    *counter = (struct counter){
        .layer = layer,
        .planes = planes,
        .sums = pbnni_aligned((uint64_t)layer->neurons * planes, TILE_WORDS * sizeof(uint64_t)),
        .thresholds = pbnni_array(layer->neurons, sizeof(int64_t)),
    };
    if (!counter->sums || !counter->thresholds)
        return false;
    for (size_t neuron = 0; neuron < layer->neurons; neuron++)
        slice_sums(counter, neuron);
    return true;
}

void psoanni_counter_free(struct counter *counter)
{
    free(counter->sums);
    free(counter->thresholds);
}

void psoanni_counter_run(const struct counter *counter, const struct adder_kernel *kernel,
                         size_t tile, uint64_t *slots)
{
    const struct layer *layer = counter->layer;
    int64_t thresholds[MOST_NEURONS], never = (int64_t)pbnni_low_mask(counter->planes);
    memcpy(thresholds, counter->thresholds, layer->neurons * sizeof *thresholds);
    for (; tile; tile &= tile - 1) {
        const int32_t *weights = layer->weights + LOW_INPUTS + __builtin_ctzll(tile);
        for (size_t neuron = 0; neuron < layer->neurons; neuron++)
            thresholds[neuron] -= weights[neuron * layer->fan_in];
    }
    for (size_t neuron = 0; neuron < layer->neurons; neuron++)
        thresholds[neuron] = MIN(MAX(thresholds[neuron], 0), never);
    kernel->compare(counter->sums, counter->planes, thresholds, layer->neurons, slots);
}
