#include "psoann/train/design/draft.h"

#include "base/fail.h"

#include <string.h>

bool psoanni_size_is_less(struct size a, struct size b)
{
    if (a.hidden != b.hidden)
        return a.hidden < b.hidden;
    if (a.range != b.range)
        return a.range < b.range;
    return a.nonzero != b.nonzero ? a.nonzero < b.nonzero : a.mass < b.mass;
}

static size_t cell_count(const struct draft *draft, size_t neurons)
{
    return draft->outputs + neurons * draft_stride(draft);
}

bool psoanni_draft_reserve(struct draft *draft, size_t neurons)
{
    return RESERVE(draft->cells, draft->capacity, cell_count(draft, MAX(neurons, 1)));
}

void psoanni_draft_copy(struct draft *to, const struct draft *from)
{
    to->neurons = from->neurons;
    memcpy(to->cells, from->cells, cell_count(from, from->neurons) * sizeof *to->cells);
}

int16_t *psoanni_draft_add(struct draft *draft)
{
    int16_t *weights = draft_weights(draft, draft->neurons++);
    memset(weights, 0, draft_stride(draft) * sizeof *weights);
    return weights;
}

void psoanni_draft_remove(struct draft *draft, size_t neuron, bool constant)
{
    for (size_t output = 0; constant && output < draft->outputs; output++)
        draft->cells[output] = (int16_t)(draft->cells[output] + draft_taps(draft, neuron)[output]);
    draft->neurons--;
    memmove(draft_weights(draft, neuron), draft_weights(draft, draft->neurons),
            draft_stride(draft) * sizeof *draft->cells);
}

/* The least and the greatest sum of the weights. */
static void find_extremes(struct line line, int32_t *least, int32_t *greatest)
{
    *least = *greatest = 0;
    for (size_t i = 0; i < line.count; i++) {
        *least += MIN(*line_weight(line, i), 0);
        *greatest += MAX(*line_weight(line, i), 0);
    }
}

void psoanni_line_trim_bias(struct line line)
{
    int32_t least, greatest;
    find_extremes(line, &least, &greatest);
    *line.bias = (int16_t)clamp(*line.bias, -greatest - 1, -least);
}

static int32_t common_factor(struct line line)
{
    int32_t factor = 0;
    for (size_t i = 0; i < line.count && factor != 1; i++)
        for (int32_t rest = abs(*line_weight(line, i)); rest;) {
            int32_t remainder = factor % rest;
            factor = rest;
            rest = remainder;
        }
    return factor;
}

/* A constant neuron loses its weights. */
static void tidy_line(struct line line)
{
    int32_t least, greatest, bias = *line.bias, factor = common_factor(line);
    find_extremes(line, &least, &greatest);
    bool constant = bias + least >= 0 || bias + greatest < 0;
    for (size_t i = 0; i < line.count; i++)
        *line_weight(line, i) = (int16_t)(constant ? 0 : *line_weight(line, i) / MAX(factor, 1));
    if (constant)
        *line.bias = (int16_t)(bias + least >= 0 ? 0 : -1);
    else if (factor > 1)
        *line.bias = (int16_t)((bias < 0 ? bias - factor + 1 : bias) / factor);
}

static void tidy_outputs(struct draft *draft)
{
    for (size_t line = draft->neurons; line < draft_lines(draft); line++)
        tidy_line(draft_line(draft, line));
}

static bool is_read(const struct draft *draft, size_t neuron)
{
    return line_size((struct line){draft_taps(draft, neuron), draft->cells, draft->outputs, 1})
               .fan_in > 0;
}

void psoanni_draft_tidy(struct draft *draft)
{
    for (size_t neuron = draft->neurons; neuron-- > 0;) {
        struct line line = draft_line(draft, neuron);
        tidy_line(line);
        if (line_size(line).fan_in == 0)
            psoanni_draft_remove(draft, neuron, *line.bias >= 0);
    }
    tidy_outputs(draft);
    for (size_t neuron = draft->neurons; neuron-- > 0;)
        if (!is_read(draft, neuron))
            psoanni_draft_remove(draft, neuron, false);
}

static bool is_flat(const struct draft *draft)
{
    for (size_t line = draft->neurons; line < draft_lines(draft); line++)
        if (line_size(draft_line(draft, line)).fan_in > 1)
            return false;
    return true;
}

/* An output of a tidy flat draft is `sign` times the weights of `line`, with `bias`. */
struct flat_output {
    struct line line;
    int32_t sign, bias;
};

static struct flat_output flat_output(const struct draft *draft, size_t output)
{
    for (size_t neuron = 0; neuron < draft->neurons; neuron++) {
        struct line line = draft_line(draft, neuron);
        int32_t tap = draft_taps(draft, neuron)[output];
        if (tap)
            return (struct flat_output){line, tap, tap > 0 ? *line.bias : -*line.bias - 1};
    }
    return (struct flat_output){{.bias = draft->cells + output}, 0, draft->cells[output]};
}

static void add_size(struct size *total, struct size part)
{
    total->range = MAX(total->range, part.range);
    total->nonzero += part.nonzero;
    total->mass += part.mass;
    total->bias = MAX(total->bias, part.bias);
    total->fan_in = MAX(total->fan_in, part.fan_in);
}

struct size psoanni_draft_size(const struct draft *draft)
{
    struct size total = {.hidden = is_flat(draft) ? 0 : draft->neurons};
    for (size_t line = 0; total.hidden && line < draft_lines(draft); line++)
        add_size(&total, line_size(draft_line(draft, line)));
    for (size_t output = 0; !total.hidden && output < draft->outputs; output++) {
        struct flat_output flat = flat_output(draft, output);
        struct size part = line_size(flat.line);
        part.bias = abs(flat.bias);
        add_size(&total, part);
    }
    return total;
}

/* With `columns` NULL the weights keep their places. */
static void write_line(struct line line, int32_t sign, const size_t *columns, struct layer *layer,
                       size_t neuron)
{
    for (size_t i = 0; i < line.count; i++)
        layer->weights[neuron * layer->fan_in + (columns ? columns[i] : i)] =
            sign * *line_weight(line, i);
    layer->biases[neuron] = *line.bias;
}

pbnn_status psoanni_draft_network(const struct draft *draft, const psoann_table *table,
                                  const size_t *columns, psoann_network **network, pbnn_error *err)
{
    bool flat = is_flat(draft);
    size_t sizes[] = {draft->neurons, draft->outputs};
    TRY(psoanni_network_for_table(table, sizes + flat, COUNT_OF(sizes) - flat, NULL, network, err));
    struct layer *layers = (*network)->layers;
    for (size_t neuron = 0; !flat && neuron < draft->neurons; neuron++)
        write_line(draft_line(draft, neuron), 1, columns, &layers[0], neuron);
    for (size_t output = 0; output < draft->outputs; output++) {
        if (flat) {
            struct flat_output own = flat_output(draft, output);
            write_line(own.line, own.sign, columns, &layers[0], output);
            layers[0].biases[output] = own.bias;
        } else {
            write_line(draft_line(draft, draft->neurons + output), 1, NULL, &layers[1], output);
        }
    }
    return PBNN_OK;
}
