#include "psoann/network/plain.h"

pbnn_status psoanni_plain_init(struct plain *plain, const psoann_network *network, pbnn_error *err)
{
    plain->network = network;
    plain->values = pbnni_array(network->widest, sizeof *plain->values);
    plain->firing = pbnni_array(network->widest, sizeof *plain->firing);
    return plain->values && plain->firing ? PBNN_OK : pbnni_no_memory(err);
}

void psoanni_plain_free(struct plain *plain)
{
    free(plain->values);
    free(plain->firing);
}

static void run_layer(struct layer layer, uint8_t *values, uint32_t *firing)
{
    size_t count = 0;
    for (uint32_t k = 0; k < layer.fan_in; k++) {
        firing[count] = k;
        count += values[k];
    }
    for (size_t n = 0; n < layer.neurons; n++) {
        const int32_t *weights = layer.weights + n * layer.fan_in;
        int64_t sum = layer.biases[n];
        for (size_t i = 0; i < count; i++)
            sum += weights[firing[i]];
        values[n] = sum >= 0;
    }
}

void psoanni_plain_run(const struct plain *plain)
{
    for (size_t i = 0; i < plain->network->layer_count; i++)
        run_layer(plain->network->layers[i], plain->values, plain->firing);
}

void psoanni_plain_run_row(const struct plain *plain, const uint64_t *columns, size_t stride,
                           size_t row)
{
    for (size_t input = 0; input < plain->network->inputs; input++)
        plain->values[input] = pbnni_bit(columns + input * stride, row);
    psoanni_plain_run(plain);
}
