/* Test vectors, and checking a netlist against them. */
#include "netlist/graph.h"

#include <string.h>

/* Appends a row, or zeros for NULL. There is room. */
static void append_row(pbnn_netlist *netlist, const uint8_t *rows, size_t row, size_t width,
                       uint8_t greatest)
{
    for (size_t i = 0; i < width; i++) {
        uint8_t value = rows ? rows[row * width + i] : 0;
        if (value > greatest)
            pbnni_netlist_fail(netlist, PBNN_ERANGE,
                               "a test vector holds a value that is neither 0 nor 1");
        PUSH(netlist, vectors) = value;
    }
}

static void append_vectors(pbnn_netlist *netlist, size_t count, const uint8_t *inputs,
                           const uint8_t *outputs)
{
    if (netlist->outputs.count == 0)
        pbnni_netlist_fail(netlist, PBNN_ESTATE, "test vectors were given before any output port");
    size_t size;
    if (__builtin_mul_overflow(count, netlist->inputs.count + netlist->outputs.count, &size))
        size = SIZE_MAX;
    if (!GROW(netlist, vectors, size))
        return;
    for (size_t row = 0; row < count; row++) {
        append_row(netlist, inputs, row, netlist->inputs.count, 1);
        append_row(netlist, outputs, row, netlist->outputs.count, PBNN_DONT_CARE);
    }
    netlist->vector_count += count;
}

void pbnn_netlist_expect(pbnn_netlist *netlist, size_t count, const uint8_t *inputs,
                         const uint8_t *outputs)
{
    append_vectors(netlist, count, inputs, outputs);
}

void pbnn_netlist_expect_power_up(pbnn_netlist *netlist, const uint8_t *outputs)
{
    if (netlist->vector_count)
        pbnni_netlist_fail(netlist, PBNN_ESTATE, "the test vector for power-up must come first");
    append_vectors(netlist, 1, NULL, outputs);
    netlist->checks_power_up = true;
}

size_t pbnn_netlist_vector_count(const pbnn_netlist *netlist)
{
    return netlist->vector_count;
}

void pbnn_netlist_set_vcd(pbnn_netlist *netlist, const char *path)
{
    netlist->vcd = path ? pbnni_netlist_intern(netlist, path) : 0;
}

pbnn_status pbnni_netlist_need_vectors(const pbnn_netlist *netlist, pbnn_error *err)
{
    TRY(pbnn_netlist_status(netlist, err));
    if (netlist->vector_count == 0)
        return pbnni_fail(err, PBNN_ESTATE, "the netlist has no test vectors");
    return PBNN_OK;
}

/* Puts the inputs of `count` vectors side by side in one word. */
static void slice_inputs(const pbnn_netlist *netlist, size_t first, size_t count, uint64_t *inputs)
{
    memset(inputs, 0, netlist->inputs.count * sizeof *inputs);
    for (size_t lane = 0; lane < count; lane++) {
        const uint8_t *row = pbnni_vector(netlist, first + lane);
        for (size_t i = 0; i < netlist->inputs.count; i++)
            inputs[i] |= (uint64_t)row[i] << lane;
    }
}

static pbnn_status compare_outputs(const pbnn_netlist *netlist, size_t first, size_t count,
                                   const uint64_t *outputs, pbnn_error *err)
{
    for (size_t lane = 0; lane < count; lane++) {
        const uint8_t *expected = pbnni_vector(netlist, first + lane) + netlist->inputs.count;
        for (size_t i = 0; i < netlist->outputs.count; i++)
            if (expected[i] == !pbnni_bit(&outputs[i], lane))
                return pbnni_fail(err, PBNN_EINTERNAL,
                                  "the netlist differs from its model: on test vector %zu, output "
                                  "bit %zu (port %s) should be %d",
                                  first + lane + 1, i, pbnn_netlist_output_name(netlist, i),
                                  expected[i]);
    }
    return PBNN_OK;
}

static pbnn_status run_vectors(const pbnn_netlist *netlist, pbnn_simulator *simulator,
                               uint64_t *inputs, pbnn_error *err)
{
    uint64_t *outputs = inputs + netlist->inputs.count, *state = outputs + netlist->outputs.count;
    bool has_state = pbnn_simulator_state_count(simulator) > 0;
    size_t lanes = has_state ? 1 : 64;
    pbnn_simulator_power_up(simulator, 1, state);
    for (size_t first = 0; first < netlist->vector_count; first += lanes) {
        size_t count = MIN(lanes, netlist->vector_count - first);
        slice_inputs(netlist, first, count, inputs);
        if (has_state && (first > 0 || !netlist->checks_power_up))
            pbnn_simulator_tick(simulator, 1, inputs, state);
        pbnn_simulator_eval(simulator, 1, inputs, state, outputs);
        TRY(compare_outputs(netlist, first, count, outputs, err));
    }
    return PBNN_OK;
}

pbnn_status pbnn_netlist_verify(const pbnn_netlist *netlist, pbnn_error *err)
{
    TRY(pbnni_netlist_need_vectors(netlist, err));
    pbnn_simulator *simulator;
    TRY(pbnn_simulator_new(netlist, &simulator, err));
    uint64_t *words = pbnni_array(netlist->inputs.count + netlist->outputs.count +
                                      pbnn_simulator_state_count(simulator),
                                  sizeof *words);
    pbnn_status status = words ? run_vectors(netlist, simulator, words, err) : pbnni_no_memory(err);
    free(words);
    pbnn_simulator_free(simulator);
    return status;
}
