#include "psoann/network/evaluator.h"

#include "psoann/network/counter.h"

#include <string.h>

/* Layers take turns at two banks of slots, in which each signal is followed by its inverse. */
struct evaluator {
    const struct adder_kernel *kernel;
    size_t inputs, outputs, neurons;
    uint32_t banks[2], output_bank, slot_count;
    uint32_t *code;
    size_t length, capacity, second_layer; /* in words of code */
    uint64_t *slots;                       /* a workspace for each worker */
};

/*
 * A neuron as "the magnitudes of the weights whose literal is 1 reach `threshold`". A negative
 * weight has the inverse of its input as its literal. If `dual`, every literal is inverted, and
 * so is the result; that turns an AND into an OR, which needs no adder.
 */
struct rule {
    const int32_t *weights;
    size_t fan_in;
    int64_t threshold;
    bool dual;
};

static struct rule rule_of(const struct layer *layer, size_t neuron)
{
    struct rule rule = {layer->weights + neuron * layer->fan_in, layer->fan_in,
                        -(int64_t)layer->biases[neuron], false};
    int64_t total = 0;
    for (size_t k = 0; k < rule.fan_in; k++) {
        total += abs(rule.weights[k]);
        rule.threshold += MAX(-rule.weights[k], 0);
    }
    rule.dual = total + 1 - rule.threshold < rule.threshold;
    if (rule.dual)
        rule.threshold = total + 1 - rule.threshold;
    return rule;
}

/* Lists the last plane's carries, and the literals that have a bit of `mask` in their weight. A
 * weight that reaches the threshold alone counts as the overflow bit. */
static size_t list_operands(struct rule rule, uint32_t bank, uint64_t mask, uint64_t overflow,
                            size_t carries, uint32_t *operands)
{
    size_t count = 0;
    for (; count < carries; count++)
        operands[count] = (uint32_t)(SLOT_CARRIES + count);
    for (size_t k = 0; k < rule.fan_in; k++) {
        int64_t magnitude = abs(rule.weights[k]);
        operands[count] = bank + 2 * (uint32_t)k + ((rule.weights[k] < 0) != rule.dual);
        count += ((magnitude < rule.threshold ? (uint64_t)magnitude : overflow) & mask) != 0;
    }
    return count;
}

/* A plane has at most fan-in + 2 carries, fan-in literals, a constant and a padding. */
static size_t most_operands(size_t fan_in)
{
    return 2 * fan_in + 4;
}

static bool compile_neuron(struct evaluator *evaluator, struct rule rule, uint32_t bank,
                           uint32_t target)
{
    enum { WORDS_AROUND_OPERANDS = 4 };
    unsigned planes = rule.threshold > 1 ? 64 - __builtin_clzll((uint64_t)rule.threshold - 1) : 0;
    uint64_t overflow = UINT64_C(1) << planes, constant = overflow - (uint64_t)rule.threshold;
    size_t most = (planes + 1) * (most_operands(rule.fan_in) + WORDS_AROUND_OPERANDS), carries = 0;
    if (!RESERVE(evaluator->code, evaluator->capacity, evaluator->length + most))
        return false;
    uint32_t *code = evaluator->code + evaluator->length;
    *code++ = planes;
    for (uint64_t mask = 1; mask < overflow; mask *= 2) {
        uint32_t *operands = code + 2;
        size_t count = list_operands(rule, bank, mask, overflow, carries, operands);
        if (constant & mask)
            operands[count++] = SLOT_ONE;
        carries = count / 2;
        code[0] = count % 2 ? operands[count - 1] : SLOT_ZERO;
        code[1] = (uint32_t)carries;
        code = operands + 2 * carries;
    }
    if (rule.threshold > 0) {
        code[0] = (uint32_t)list_operands(rule, bank, overflow, overflow, carries, code + 1);
    } else {
        code[0] = 1;
        code[1] = SLOT_ONE;
    }
    code += 1 + code[0];
    *code++ = target + rule.dual;
    *code++ = target + !rule.dual;
    evaluator->length = (size_t)(code - evaluator->code);
    return true;
}

static void lay_out_slots(struct evaluator *evaluator, const psoann_network *network)
{
    size_t widths[2] = {network->inputs, 0}, carries = network->widest + 2;
    for (size_t i = 0; i < network->layer_count; i++)
        widths[(i + 1) % 2] = MAX(widths[(i + 1) % 2], network->layers[i].neurons);
    evaluator->banks[0] = (uint32_t)(SLOT_CARRIES + carries);
    evaluator->banks[1] = evaluator->banks[0] + 2 * (uint32_t)widths[0];
    evaluator->slot_count = evaluator->banks[1] + 2 * (uint32_t)widths[1];
    evaluator->output_bank = evaluator->banks[network->layer_count % 2];
}

static uint64_t *slot_of(const struct evaluator *evaluator, uint32_t worker, size_t slot)
{
    return evaluator->slots + ((size_t)worker * evaluator->slot_count + slot) * TILE_WORDS;
}

static bool compile(struct evaluator *evaluator, const psoann_network *network, uint32_t workers)
{
    lay_out_slots(evaluator, network);
    for (size_t i = 0; i < network->layer_count; i++) {
        const struct layer *layer = &network->layers[i];
        for (uint32_t n = 0; n < layer->neurons; n++, evaluator->neurons++)
            if (!compile_neuron(evaluator, rule_of(layer, n), evaluator->banks[i % 2],
                                evaluator->banks[(i + 1) % 2] + 2 * n))
                return false;
        if (i == 0)
            evaluator->second_layer = evaluator->length;
    }
    evaluator->slots =
        pbnni_aligned((uint64_t)workers * evaluator->slot_count, TILE_WORDS * sizeof(uint64_t));
    for (uint32_t worker = 0; evaluator->slots && worker < workers; worker++)
        memset(slot_of(evaluator, worker, SLOT_ONE), UINT8_MAX, TILE_WORDS * sizeof(uint64_t));
    return evaluator->slots != NULL;
}

pbnn_status psoanni_evaluator_new(const psoann_network *network, enum simd simd, uint32_t workers,
                                  struct evaluator **evaluator, pbnn_error *err)
{
    struct evaluator shape = {.kernel = PICK_KERNEL(psoanni_adders, simd),
                              .inputs = network->inputs,
                              .outputs = network->outputs};
    struct evaluator *made = pbnni_clone(&shape, 1, sizeof shape);
    if (!made || !compile(made, network, workers)) {
        psoanni_evaluator_free(made);
        return pbnni_no_memory(err);
    }
    *evaluator = made;
    return PBNN_OK;
}

void psoanni_evaluator_free(struct evaluator *evaluator)
{
    if (!evaluator)
        return;
    free(evaluator->code);
    free(evaluator->slots);
    free(evaluator);
}

static inline void copy_outputs(const struct evaluator *evaluator, uint32_t worker, size_t words,
                                uint64_t *outputs, size_t output_stride)
{
    for (size_t k = 0; k < evaluator->outputs; k++)
        memcpy(outputs + k * output_stride,
               slot_of(evaluator, worker, evaluator->output_bank + 2 * k), words * sizeof *outputs);
}

static inline void run_tile(const struct evaluator *evaluator, uint32_t worker, size_t words,
                            const uint64_t *inputs, size_t input_stride, uint64_t *outputs,
                            size_t output_stride)
{
    for (size_t i = 0; i < evaluator->inputs; i++) {
        uint64_t *slot = slot_of(evaluator, worker, evaluator->banks[0] + 2 * i);
        memcpy(slot, inputs + i * input_stride, words * sizeof *slot);
        for (size_t word = 0; word < TILE_WORDS; word++)
            slot[TILE_WORDS + word] = ~slot[word];
    }
    evaluator->kernel->run(evaluator->code, evaluator->neurons, slot_of(evaluator, worker, 0));
    copy_outputs(evaluator, worker, words, outputs, output_stride);
}

void psoanni_evaluator_run(const struct evaluator *evaluator, uint32_t worker, size_t words,
                           const uint64_t *inputs, size_t input_stride, uint64_t *outputs,
                           size_t output_stride)
{
    for (size_t word = 0; word < words; word += TILE_WORDS)
        run_tile(evaluator, worker, MIN(words - word, TILE_WORDS), inputs + word, input_stride,
                 outputs + word, output_stride);
}

void psoanni_evaluator_run_counted(const struct evaluator *evaluator, const struct counter *counter,
                                   uint32_t worker, size_t first_word, size_t words,
                                   uint64_t *outputs, size_t output_stride)
{
    for (size_t word = 0; word < words; word += TILE_WORDS) {
        psoanni_counter_run(counter, evaluator->kernel, (first_word + word) / TILE_WORDS,
                            slot_of(evaluator, worker, evaluator->banks[1]));
        evaluator->kernel->run(evaluator->code + evaluator->second_layer,
                               evaluator->neurons - counter->layer->neurons,
                               slot_of(evaluator, worker, 0));
        copy_outputs(evaluator, worker, TILE_WORDS, outputs + word, output_stride);
    }
}
