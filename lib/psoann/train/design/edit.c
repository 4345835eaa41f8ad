#include "psoann/train/design/edit.h"

static void set_bias(struct line line, int32_t bias, int32_t most_bias)
{
    *line.bias = (int16_t)clamp(bias, -most_bias, most_bias);
}

/* The boundary stays half way between the sums -1 and 0. */
void psoanni_line_scale_up(struct line line, int32_t factor, int32_t range, int32_t most_bias,
                           int32_t most_mass)
{
    struct size size = line_size(line);
    if (!size.range || 2 * size.range > range)
        return;
    factor = MIN(MIN(factor, range / size.range), most_bias / (size.bias + 1));
    factor = MIN(factor, most_mass / (int32_t)size.mass);
    if (factor < 2)
        return;
    for (size_t i = 0; i < line.count; i++)
        *line_weight(line, i) = (int16_t)(*line_weight(line, i) * factor);
    *line.bias = (int16_t)(*line.bias * factor + factor / 2);
}

static int32_t divide_down(int32_t value, int32_t divisor)
{
    return (value < 0 ? value - divisor + 1 : value) / divisor;
}

/* The bias makes up for the rounding as it is with half of the inputs at 1. */
void psoanni_line_scale_down(struct line line, int32_t range, int32_t most_bias, struct rng *rng)
{
    int32_t from = line_size(line).range, rounded_off = 0;
    if (from <= MAX(range, 1))
        return;
    for (size_t i = 0; i < line.count; i++) {
        int32_t exact = *line_weight(line, i) * range;
        int32_t offset = from / 4 + (int32_t)pbnni_rng_below(rng, (uint32_t)from / 2 + 1);
        int32_t weight = divide_down(exact + offset, from);
        rounded_off += exact - weight * from;
        *line_weight(line, i) = (int16_t)weight;
    }
    set_bias(line, divide_down((2 * *line.bias + 1) * range + rounded_off, 2 * from), most_bias);
}

void psoanni_line_thin(struct line line, int32_t most_bias, struct rng *rng)
{
    enum { CANDIDATES = 3 };
    size_t start = pbnni_rng_below(rng, (uint32_t)MAX(line.count, 1));
    uint32_t left = 1 + pbnni_rng_below(rng, CANDIDATES);
    int16_t *smallest = NULL;
    for (size_t i = 0; i < line.count && left; i++) {
        int16_t *weight = line_weight(line, (start + i) % line.count);
        left -= *weight != 0;
        if (*weight && (!smallest || abs(*weight) < abs(*smallest)))
            smallest = weight;
    }
    if (!smallest)
        return;
    set_bias(line, *line.bias + (int32_t)pbnni_rng_below(rng, 2) * *smallest, most_bias);
    *smallest = 0;
}

void psoanni_line_randomise(struct line line, const psoann_table *table, struct limits limits,
                            struct rng *rng)
{
    enum { MOST_WEIGHTS = 32 }; /* more would drown the few inputs that may matter */
    size_t row = pbnni_rng_below(rng, (uint32_t)table->rows);
    uint32_t wanted = (uint32_t)MIN(limits.fan_in, MOST_WEIGHTS);
    int32_t range = (limits.range + 1) / 2, bias = 0;
    for (size_t input = 0; input < line.count; input++) {
        if (pbnni_rng_below(rng, (uint32_t)(line.count - input)) >= wanted)
            continue;
        wanted--;
        int32_t weight = (int32_t)pbnni_rng_below(rng, 2 * (uint32_t)range + 1) - range;
        *line_weight(line, input) = (int16_t)weight;
        bias -= weight * pbnni_bit(table_input(table, input), row);
    }
    set_bias(line, bias, limits.bias);
}
