#include "psoann/train/scale.h"

#include "psoann/train/descent.h"

/* Magnifying leaves this fraction of the range free, and gains at least as much. */
enum { HEADROOM = 8 };

struct ratio {
    int64_t numerator, denominator;
};

struct extent {
    int64_t norm, largest, total; /* of the weights alone */
};

static struct extent measure(const int32_t *weights, size_t fan_in)
{
    struct extent extent = {0};
    for (size_t i = 0; i < fan_in; i++) {
        extent.norm += llabs(weights[i]);
        extent.largest = MAX(extent.largest, llabs(weights[i]));
        extent.total += weights[i];
    }
    return extent;
}

/* Lowers `ratio` as far as it takes to keep `size` within `room`. */
static void confine(struct ratio *ratio, int64_t size, int64_t room)
{
    if (size > 0 && size * ratio->numerator > room * ratio->denominator)
        *ratio = (struct ratio){room, size};
}

/* Half of the norm is left to the bias, and rounding adds at most a half for each weight. */
static int64_t room_for_weights(size_t fan_in)
{
    return (MOST_NORM - (int64_t)fan_in) / 2;
}

/* To the nearest. */
static int64_t scaled(int64_t value, struct ratio ratio)
{
    int64_t size =
        (2 * llabs(value) * ratio.numerator + ratio.denominator) / (2 * ratio.denominator);
    return value < 0 ? -size : size;
}

/* The bias is set by the middle of the inputs' cube, where the weights' rounding evens out. */
static void rescale(int32_t *weights, size_t fan_in, int32_t *bias, int32_t bias_range,
                    struct ratio ratio)
{
    /* Twice the sum there, counted from the threshold at -1/2. */
    int64_t middle = scaled(2 * (int64_t)*bias + measure(weights, fan_in).total + 1, ratio);
    for (size_t i = 0; i < fan_in; i++) {
        weights[i] = (int32_t)scaled(weights[i], ratio);
        middle -= weights[i];
    }
    int64_t most_bias = MIN(bias_range, MOST_NORM / 2), moved = (middle - (middle & 1)) / 2;
    *bias = (int32_t)MIN(MAX(moved, -most_bias), most_bias);
}

void psoanni_magnify_neuron(const struct neuron *neuron)
{
    struct extent extent = measure(neuron->weights, neuron->fan_in);
    struct ratio ratio = {2, 1};
    confine(&ratio, extent.largest, neuron->range - neuron->range / HEADROOM);
    confine(&ratio, extent.norm, room_for_weights(neuron->fan_in));
    confine(&ratio, llabs(*neuron->bias) + 1, neuron->bias_range);
    if (ratio.numerator * HEADROOM > ratio.denominator * (HEADROOM + 1))
        rescale(neuron->weights, neuron->fan_in, neuron->bias, neuron->bias_range, ratio);
}

static void shrink_neuron(int32_t *weights, size_t fan_in, int32_t *bias, int32_t range,
                          int32_t bias_range)
{
    struct extent extent = measure(weights, fan_in);
    if (extent.largest <= range && llabs(*bias) <= MIN(bias_range, MOST_NORM - extent.norm))
        return;
    struct ratio ratio = {1, 1};
    confine(&ratio, extent.largest, MIN(range, MOST_NORM));
    confine(&ratio, extent.norm, room_for_weights(fan_in));
    rescale(weights, fan_in, bias, bias_range, ratio);
}

void psoanni_shrink_weights(psoann_network *network, int32_t range, int32_t bias_range)
{
    for (const struct layer *layer = network->layers;
         layer < network->layers + network->layer_count; layer++)
        for (size_t j = 0; j < layer->neurons; j++)
            shrink_neuron(layer->weights + j * layer->fan_in, layer->fan_in, layer->biases + j,
                          range, bias_range);
}
