#include "psoann/train/descent.h"
#include "psoann/train/neuron.h"

/* value * numerator / denominator, to the nearest. */
static int64_t scaled(int64_t value, int64_t numerator, int64_t denominator)
{
    int64_t size = (2 * llabs(value) * numerator + denominator) / (2 * denominator);
    return value < 0 ? -size : size;
}

static void shrink_neuron(int32_t *weights, size_t fan_in, int32_t *bias, int32_t range,
                          int32_t bias_range)
{
    int64_t norm = 0, largest = 0, total = 0;
    for (size_t i = 0; i < fan_in; i++) {
        norm += llabs(weights[i]);
        largest = MAX(largest, llabs(weights[i]));
        total += weights[i];
    }
    if (largest <= range && norm + llabs(*bias) <= MOST_NORM && llabs(*bias) <= bias_range)
        return;
    /* Half of the norm is left to the bias, and rounding adds at most a half for each weight. */
    int64_t room = (MOST_NORM - (int64_t)fan_in) / 2;
    int64_t numerator = MIN(range, largest), denominator = MAX(largest, 1);
    if (norm * numerator > room * denominator) {
        numerator = room;
        denominator = norm;
    }
    /* Twice the sum at the middle of the inputs' cube, counted from the threshold at -1/2. */
    int64_t middle = 2 * (int64_t)*bias + total + 1;
    middle = largest ? scaled(middle, numerator, denominator) : middle;
    for (size_t i = 0; i < fan_in; i++) {
        weights[i] = (int32_t)scaled(weights[i], numerator, denominator);
        middle -= weights[i];
    }
    int64_t most_bias = MIN(bias_range, MOST_NORM / 2), moved = (middle - (middle & 1)) / 2;
    *bias = (int32_t)MIN(MAX(moved, -most_bias), most_bias);
}

void psoanni_shrink_weights(psoann_network *network, int32_t range, int32_t bias_range)
{
    for (const struct layer *layer = network->layers;
         layer < network->layers + network->layer_count; layer++)
        for (size_t j = 0; j < layer->neurons; j++)
            shrink_neuron(layer->weights + j * layer->fan_in, layer->fan_in, layer->biases + j,
                          range, bias_range);
}
