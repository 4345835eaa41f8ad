/*
 * The paper's neuron, block by block. Numbers are a magnitude and a sign, which is 1 for negative.
 * AND gates multiply each weight by its input, a tree of adder/subtracters sums the products and
 * the bias, and the output is the inverted sign.
 */
#include "psoann/logic/neuron.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 48 };

struct number {
    struct word magnitude;
    pbnn_signal sign;
};

/* The bits on one side of an instance: at most two numbers. */
struct pins {
    size_t count;
    pbnn_signal bits[2 * (WORD_MOST_BITS + 1)];
};

static void add_pin(struct pins *pins, pbnn_signal signal)
{
    pins->bits[pins->count++] = signal;
}

static void add_pins(struct pins *pins, const pbnn_signal *bits, size_t width)
{
    memcpy(pins->bits + pins->count, bits, width * sizeof *bits);
    pins->count += width;
}

static void add_number(struct pins *pins, const struct number *number, size_t width)
{
    add_pin(pins, number->sign);
    add_pins(pins, number->magnitude.bits, width);
}

/* Blocks are NULL when memory is short. */
static pbnn_netlist *new_block(const char *kind, size_t width, const char *comment)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s%zu", kind, width);
    pbnn_netlist *block = NULL;
    if (pbnn_netlist_new(width ? name : kind, &block, NULL) == PBNN_OK)
        pbnn_netlist_comment(block, comment);
    return block;
}

static struct word input_word(pbnn_netlist *block, const char *name, size_t width)
{
    struct word word = {.width = width};
    pbnn_netlist_input_vector(block, name, width, word.bits);
    return word;
}

static struct number input_number(pbnn_netlist *block, const char *sign, const char *magnitude,
                                  size_t width)
{
    struct number number = {.sign = pbnn_netlist_input(block, sign)};
    number.magnitude = input_word(block, magnitude, width);
    return number;
}

static pbnn_netlist *new_product(size_t width)
{
    pbnn_netlist *block = new_block("product", width, "p = w * x, by one AND gate for each bit.");
    if (!block)
        return NULL;
    pbnn_signal x = pbnn_netlist_input(block, "x");
    struct number w = input_number(block, "w_sign", "w", width);
    pbnn_netlist_output(block, "p_sign", pbnn_netlist_and(block, w.sign, x));
    for (size_t i = 0; i < width; i++)
        w.magnitude.bits[i] = pbnn_netlist_and(block, w.magnitude.bits[i], x);
    pbnn_netlist_output_vector(block, "p", width, w.magnitude.bits);
    return block;
}

static pbnn_netlist *new_full_adder(void)
{
    pbnn_netlist *block = new_block("full_adder", 0, "{carry, sum} = a + b + c.");
    if (!block)
        return NULL;
    pbnn_signal a = pbnn_netlist_input(block, "a");
    pbnn_signal b = pbnn_netlist_input(block, "b");
    pbnn_signal c = pbnn_netlist_input(block, "c");
    pbnn_netlist_output(block, "sum", pbnn_netlist_xor(block, pbnn_netlist_xor(block, a, b), c));
    pbnn_netlist_output(block, "carry", pbnn_netlist_majority(block, a, b, c));
    return block;
}

static pbnn_netlist *new_comparator(size_t width)
{
    pbnn_netlist *block = new_block("comparator", width, "Magnitude comparator: a > b, and a < b.");
    if (!block)
        return NULL;
    struct word a = input_word(block, "a", width);
    struct word b = input_word(block, "b", width);
    pbnn_signal greater = PBNN_LOW, less = PBNN_LOW;
    for (size_t i = 0; i < width; i++) {
        pbnn_signal differ = pbnn_netlist_xor(block, a.bits[i], b.bits[i]);
        greater = pbnn_netlist_mux(block, differ, a.bits[i], greater);
        less = pbnn_netlist_mux(block, differ, b.bits[i], less);
    }
    pbnn_netlist_output(block, "greater", greater);
    pbnn_netlist_output(block, "less", less);
    return block;
}

static pbnn_netlist *new_maximum(size_t width)
{
    pbnn_netlist *block =
        new_block("maximum", width, "Maximum block: x is the larger of a and b, and y the other.");
    if (!block)
        return NULL;
    struct word a = input_word(block, "a", width);
    struct word b = input_word(block, "b", width);
    pbnn_signal less = pbnn_netlist_input(block, "less");
    pbnn_signal x[WORD_MOST_BITS], y[WORD_MOST_BITS];
    for (size_t i = 0; i < width; i++) {
        x[i] = pbnn_netlist_mux(block, less, b.bits[i], a.bits[i]);
        y[i] = pbnn_netlist_mux(block, less, a.bits[i], b.bits[i]);
    }
    pbnn_netlist_output_vector(block, "x", width, x);
    pbnn_netlist_output_vector(block, "y", width, y);
    return block;
}

/* x + y, or x - y as x + ~y + 1, whose carry out is dropped. `xy` holds x and then y. */
static struct word ripple(pbnn_netlist *block, const pbnn_netlist *full_adder, size_t width,
                          const pbnn_signal *xy, pbnn_signal subtract)
{
    struct word sum = {.width = width + 1};
    pbnn_signal carry = subtract;
    for (size_t i = 0; i < width; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "bit%zu", i);
        pbnn_signal pins[] = {xy[i], pbnn_netlist_xor(block, xy[width + i], subtract), carry};
        pbnn_netlist_instance(block, name, full_adder, pins, pins);
        sum.bits[i] = pins[0];
        carry = pins[1];
    }
    sum.bits[width] = pbnn_netlist_and(block, carry, pbnn_netlist_not(block, subtract));
    return sum;
}

/* The sign of the larger magnitude. Equal ones give a negative sum only if it is not zero. */
static pbnn_signal sum_sign(pbnn_netlist *block, const struct number *a, const struct number *b,
                            pbnn_signal greater, pbnn_signal less)
{
    pbnn_signal nonzero = pbnn_netlist_any(block, a->magnitude.width, a->magnitude.bits);
    pbnn_signal tie = pbnn_netlist_and(block, pbnn_netlist_and(block, a->sign, b->sign), nonzero);
    return pbnn_netlist_mux(block, greater, a->sign, pbnn_netlist_mux(block, less, b->sign, tie));
}

static void wire_adder(pbnn_netlist *block, size_t width, const pbnn_netlist *comparator,
                       const pbnn_netlist *maximum, const pbnn_netlist *full_adder)
{
    struct number a = input_number(block, "a_sign", "a", width);
    struct number b = input_number(block, "b_sign", "b", width);
    struct pins pins = {0};
    add_pins(&pins, a.magnitude.bits, width);
    add_pins(&pins, b.magnitude.bits, width);
    pbnn_signal order[2];
    pbnn_netlist_instance(block, "compare", comparator, pins.bits, order);
    add_pin(&pins, order[1]);
    pbnn_netlist_instance(block, "sort", maximum, pins.bits, pins.bits);

    pbnn_signal subtract =
        pbnn_netlist_wire(block, "subtract", pbnn_netlist_xor(block, a.sign, b.sign));
    struct word sum = ripple(block, full_adder, width, pins.bits, subtract);
    pbnn_netlist_output(block, "s_sign", sum_sign(block, &a, &b, order[0], order[1]));
    pbnn_netlist_output_vector(block, "s", sum.width, sum.bits);
}

static pbnn_netlist *new_adder(size_t width)
{
    pbnn_netlist *comparator = new_comparator(width);
    pbnn_netlist *maximum = new_maximum(width);
    pbnn_netlist *full_adder = new_full_adder();
    pbnn_netlist *block = NULL;
    if (comparator && maximum && full_adder)
        block =
            new_block("add_subtract", width,
                      "Adder/subtracter with sign: s = a + b. A sum of zero is never negative.");
    if (block)
        wire_adder(block, width, comparator, maximum, full_adder);
    pbnn_netlist_free(comparator);
    pbnn_netlist_free(maximum);
    pbnn_netlist_free(full_adder);
    return block;
}

/* A neuron block in the making. Adders are made by width, when they are first needed. */
struct site {
    const struct paper_neuron *shape;
    pbnn_netlist *block, *product, *adders[WORD_MOST_BITS];
    const pbnn_signal *inputs;
    bool failed;
};

/* A port that holds a sign above its magnitude. */
static struct number input_parameter(pbnn_netlist *block, const char *name, size_t width)
{
    struct number number = {.magnitude = input_word(block, name, width + 1)};
    number.sign = number.magnitude.bits[width];
    number.magnitude.bits[width] = PBNN_LOW;
    number.magnitude.width = width;
    return number;
}

/* Places a block whose outputs are a number. */
static struct number place(struct site *site, const char *kind, size_t index,
                           const pbnn_netlist *block, struct pins *pins, size_t result_width)
{
    struct number result = {.magnitude.width = result_width};
    if (!block) {
        site->failed = true;
        return result;
    }
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s%zu", kind, index);
    pbnn_netlist_instance(site->block, name, block, pins->bits, pins->bits);
    result.sign = pins->bits[0];
    memcpy(result.magnitude.bits, pins->bits + 1, result_width * sizeof *pins->bits);
    return result;
}

static struct number multiply(struct site *site, size_t input)
{
    size_t width = site->shape->weight_bits;
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "w%zu", input);
    struct number weight = input_parameter(site->block, name, width);
    struct pins pins = {0};
    add_pin(&pins, site->inputs[input]);
    add_number(&pins, &weight, width);
    return place(site, "times", input, site->product, &pins, width);
}

/* The sum of `count` operands from `first`: the products, then the bias. Adds their ports in order.
 */
static struct number sum_operands(struct site *site, size_t first, size_t count)
{
    if (count == 1 && first < site->shape->fan_in)
        return multiply(site, first);
    if (count == 1)
        return input_parameter(site->block, "bias", site->shape->bias_bits);
    size_t half = count - count / 2;
    struct number a = sum_operands(site, first, half);
    struct number b = sum_operands(site, first + half, count - half);
    size_t width = MAX(a.magnitude.width, b.magnitude.width);
    if (!site->adders[width])
        site->adders[width] = new_adder(width);
    struct pins pins = {0};
    add_number(&pins, &a, width);
    add_number(&pins, &b, width);
    return place(site, "plus", first + half, site->adders[width], &pins, width + 1);
}

static size_t magnitude_bits(const int32_t *values, size_t count)
{
    uint64_t used = 1;
    for (size_t i = 0; i < count; i++)
        used |= psoanni_magnitude(values[i]);
    return psoanni_bit_length(used);
}

static struct paper_neuron measure(const struct layer *layer)
{
    return (struct paper_neuron){
        .fan_in = layer->fan_in,
        .weight_bits = magnitude_bits(layer->weights, layer->neurons * layer->fan_in),
        .bias_bits = magnitude_bits(layer->biases, layer->neurons),
    };
}

static size_t count_pins(const struct paper_neuron *shape)
{
    return shape->fan_in * (shape->weight_bits + 2) + shape->bias_bits + 1;
}

uint64_t psoanni_paper_bits(const struct layer *layer)
{
    struct paper_neuron shape = measure(layer);
    return (uint64_t)layer->neurons * count_pins(&shape);
}

void psoanni_paper_clear(struct paper_neuron *paper)
{
    pbnn_netlist_free(paper->block);
    free(paper->pins);
    *paper = (struct paper_neuron){0};
}

bool psoanni_paper_prepare(struct paper_neuron *paper, const struct layer *layer)
{
    psoanni_paper_clear(paper);
    *paper = measure(layer);
    paper->pins = pbnni_array(count_pins(paper), sizeof *paper->pins);
    paper->block = new_block("neuron", layer->fan_in,
                             "fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a "
                             "weight or bias is its sign, and the rest its magnitude.");
    if (!paper->pins || !paper->block)
        return false;

    struct site site = {paper, paper->block, new_product(paper->weight_bits),
                        .inputs = paper->pins};
    pbnn_netlist_input_vector(site.block, "x", paper->fan_in, paper->pins);
    pbnn_signal sign = sum_operands(&site, 0, paper->fan_in + 1).sign;
    pbnn_netlist_output(site.block, "fires", pbnn_netlist_not(site.block, sign));
    pbnn_netlist_free(site.product);
    for (size_t width = 0; width < WORD_MOST_BITS; width++)
        pbnn_netlist_free(site.adders[width]);
    return !site.failed;
}

/* Weights and biases are wired to the supply and the ground. Returns the next pin. */
static pbnn_signal *tie_parameter(pbnn_signal *pin, int32_t value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        *pin++ = (psoanni_magnitude(value) >> i) & 1 ? PBNN_HIGH : PBNN_LOW;
    *pin++ = value < 0 ? PBNN_HIGH : PBNN_LOW;
    return pin;
}

pbnn_signal psoanni_paper_neuron(struct paper_neuron *paper, const struct neuron *neuron,
                                 const char *name, pbnn_netlist *netlist, const pbnn_signal *inputs)
{
    memcpy(paper->pins, inputs, neuron->fan_in * sizeof *inputs);
    pbnn_signal *pin = paper->pins + neuron->fan_in;
    for (size_t i = 0; i < neuron->fan_in; i++)
        pin = tie_parameter(pin, neuron->weights[i], paper->weight_bits);
    tie_parameter(pin, neuron->bias, paper->bias_bits);
    pbnn_signal fires;
    pbnn_netlist_instance(netlist, name, paper->block, paper->pins, &fires);
    return fires;
}
