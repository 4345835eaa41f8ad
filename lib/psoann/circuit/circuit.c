#include "psoann/circuit/circuit.h"

#include "base/fail.h"
#include "base/memory.h"
#include "psoann/table/slice.h"

#include <stdio.h>

void psoann_circuit_free(psoann_circuit *circuit)
{
    if (!circuit)
        return;
    psoanni_training_clear(&circuit->training);
    for (size_t i = 0; i < circuit->part_count; i++) {
        struct part *part = &circuit->parts[i];
        free(part->table_path);
        free(part->network_path);
        psoann_table_free(part->table);
        pbnn_options_free(part->training);
        psoann_network_free(circuit->networks[i]);
    }
    psoanni_wiring_clear(&circuit->wiring);
    free(circuit->name);
    free(circuit->comment);
    free(circuit->parts);
    free(circuit->networks);
    free(circuit);
}

pbnn_status psoanni_blame_part(pbnn_error *err, pbnn_status status, const char *name)
{
    if (status == PBNN_OK)
        return status;
    char context[MESSAGE_SIZE];
    snprintf(context, sizeof context, "part \"%.80s\"", name);
    return pbnni_blame(err, status, context);
}

const char *psoann_circuit_name(const psoann_circuit *circuit)
{
    return circuit->name;
}

size_t psoann_circuit_input_count(const psoann_circuit *circuit)
{
    return circuit->wiring.inputs;
}

size_t psoann_circuit_output_count(const psoann_circuit *circuit)
{
    return circuit->wiring.outputs;
}

const char *psoann_circuit_input_name(const psoann_circuit *circuit, size_t input)
{
    const struct wiring *wiring = &circuit->wiring;
    return input < wiring->inputs ? psoanni_signal_name(wiring, FIRST_INPUT_SIGNAL + input) : NULL;
}

const char *psoann_circuit_output_name(const psoann_circuit *circuit, size_t output)
{
    const struct wiring *wiring = &circuit->wiring;
    return output < wiring->outputs ? psoanni_signal_name(wiring, wiring->pins[output]) : NULL;
}

size_t psoann_circuit_part_count(const psoann_circuit *circuit)
{
    return circuit->part_count;
}

const char *psoann_circuit_part_name(const psoann_circuit *circuit, size_t part)
{
    return psoanni_part_name(&circuit->wiring, part);
}

static const struct part *part_at(const psoann_circuit *circuit, size_t part)
{
    static const struct part none = {.state = -1};
    return part < circuit->part_count ? &circuit->parts[part] : &none;
}

size_t psoann_circuit_part_uses(const psoann_circuit *circuit, size_t part)
{
    return part_at(circuit, part)->uses;
}

int32_t psoann_circuit_part_state(const psoann_circuit *circuit, size_t part)
{
    return part_at(circuit, part)->state;
}

const char *psoann_circuit_part_table_path(const psoann_circuit *circuit, size_t part)
{
    return part_at(circuit, part)->table_path;
}

const char *psoann_circuit_part_network_path(const psoann_circuit *circuit, size_t part)
{
    return part_at(circuit, part)->network_path;
}

const psoann_network *psoann_circuit_part_network(const psoann_circuit *circuit, size_t part)
{
    return part < circuit->part_count ? circuit->networks[part] : NULL;
}

pbnn_status psoanni_circuit_assembly(const psoann_circuit *circuit, struct assembly *assembly,
                                     pbnn_error *err)
{
    for (size_t part = 0; part < circuit->part_count; part++)
        if (!circuit->networks[part])
            return pbnni_fail(err, PBNN_ESTATE, "part \"%.80s\" has not been trained",
                              psoann_circuit_part_name(circuit, part));
    *assembly = (struct assembly){&circuit->wiring, circuit->networks};
    return PBNN_OK;
}

pbnn_status psoann_circuit_eval(const psoann_circuit *circuit, size_t rows, const uint8_t *inputs,
                                uint8_t *outputs, pbnn_error *err)
{
    const struct wiring *wiring = &circuit->wiring;
    struct assembly assembly;
    struct model *model;
    TRY(psoanni_circuit_assembly(circuit, &assembly, err));
    TRY(psoanni_check_values(inputs, rows, wiring->inputs, 1, "input", err));
    TRY(psoanni_model_new(&assembly, pbnni_simd_best(), &model, err));
    for (size_t first = 0; first < rows; first += BLOCK_ROWS) {
        size_t count = MIN(rows - first, BLOCK_ROWS);
        psoanni_slice(inputs + first * wiring->inputs, count, wiring->inputs, 0,
                      psoanni_model_inputs(model), BLOCK_WORDS);
        psoanni_unslice(psoanni_model_run(model), BLOCK_WORDS, count, wiring->outputs,
                        outputs + first * wiring->outputs);
    }
    psoanni_model_free(model);
    return PBNN_OK;
}
