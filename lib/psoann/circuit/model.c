#include "psoann/circuit/model.h"

#include "base/fail.h"
#include "base/memory.h"
#include "psoann/network/evaluator.h"

#include <string.h>

#define COLUMN_BYTES (BLOCK_WORDS * sizeof(uint64_t))

struct model {
    const struct wiring *wiring;
    struct evaluator **evaluators; /* one for each part */
    uint64_t *signals;
    uint64_t *gathered; /* the inputs of one use, and in the end the circuit's outputs */
};

void psoanni_model_free(struct model *model)
{
    if (!model)
        return;
    for (size_t part = 0; model->evaluators && part < psoanni_part_count(model->wiring); part++)
        psoanni_evaluator_free(model->evaluators[part]);
    free(model->evaluators);
    free(model->signals);
    free(model->gathered);
    free(model);
}

static pbnn_status prepare(struct model *model, const struct assembly *assembly, enum simd simd,
                           pbnn_error *err)
{
    const struct wiring *wiring = model->wiring = assembly->wiring;
    size_t widest = wiring->outputs;
    for (size_t i = 0; i < wiring->use_count; i++)
        widest = MAX(widest, wiring->uses[i].inputs);
    model->evaluators = pbnni_array(psoanni_part_count(wiring), sizeof(struct evaluator *));
    model->signals = pbnni_aligned(psoanni_signal_count(wiring), COLUMN_BYTES);
    model->gathered = pbnni_aligned(widest, COLUMN_BYTES);
    if (!model->evaluators || !model->signals || !model->gathered)
        return pbnni_no_memory(err);
    memset(model->signals + BLOCK_WORDS, UINT8_MAX, COLUMN_BYTES);
    for (size_t part = 0; part < psoanni_part_count(wiring); part++)
        TRY(psoanni_evaluator_new(assembly->networks[part], simd, 1, &model->evaluators[part],
                                  err));
    return PBNN_OK;
}

pbnn_status psoanni_model_new(const struct assembly *assembly, enum simd simd, struct model **model,
                              pbnn_error *err)
{
    struct model *made = pbnni_array(1, sizeof *made);
    pbnn_status status = made ? prepare(made, assembly, simd, err) : pbnni_no_memory(err);
    if (status == PBNN_OK)
        *model = made;
    else
        psoanni_model_free(made);
    return status;
}

uint64_t *psoanni_model_inputs(struct model *model)
{
    return model->signals + FIRST_INPUT_SIGNAL * BLOCK_WORDS;
}

static const uint64_t *gather(struct model *model, const size_t *pins, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(model->gathered + i * BLOCK_WORDS, model->signals + pins[i] * BLOCK_WORDS,
               COLUMN_BYTES);
    return model->gathered;
}

const uint64_t *psoanni_model_run(struct model *model)
{
    const struct wiring *wiring = model->wiring;
    for (const struct use *use = wiring->uses; use < wiring->uses + wiring->use_count; use++) {
        const size_t *pins = wiring->pins + use->first_pin;
        psoanni_evaluator_run(model->evaluators[use->part], 0, BLOCK_WORDS,
                              gather(model, pins, use->inputs), BLOCK_WORDS,
                              model->signals + pins[use->inputs] * BLOCK_WORDS, BLOCK_WORDS);
    }
    return gather(model, wiring->pins, wiring->outputs);
}
