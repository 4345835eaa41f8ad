/* Simulation on the caller's bit-sliced arrays. */
#include "netlist/graph.h"
#include "netlist/program.h"

#include <string.h>

enum { FEWEST_BLOCK_WORDS = 3 }; /* below this, running word by word is quicker */

struct pbnn_simulator {
    struct program program;
    program_kernel *run_block;
    size_t inputs, outputs, states;
    uint8_t *initial;
    uint64_t *memory; /* the program's inputs, outputs and scratch, for one block */
};

/* The arrays of one call. Results go to `outputs`, or to `next_state`. */
struct batch {
    size_t words;
    const uint64_t *inputs, *state;
    uint64_t *outputs, *next_state;
};

static pbnn_status prepare(pbnn_simulator *simulator, const pbnn_netlist *netlist,
                           const pbnn_netlist *flat, pbnn_error *err)
{
    struct program *program = &simulator->program;
    TRY(pbnni_program_compile_flat(program, flat, err));
    simulator->run_block = PICK_KERNEL(pbnni_program_run, pbnni_simd_best());
    simulator->inputs = netlist->inputs.count;
    simulator->outputs = netlist->outputs.count;
    simulator->states = flat->inputs.count - netlist->inputs.count;
    simulator->initial = pbnni_array(simulator->states, 1);
    simulator->memory = pbnni_aligned(program->inputs + program->outputs + program->scratch,
                                      PROGRAM_WORDS * sizeof(uint64_t));
    if (!simulator->initial || !simulator->memory)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < simulator->states; i++) {
        pbnn_signal bit = flat->inputs.items[simulator->inputs + i].signal;
        simulator->initial[i] = (uint8_t)flat->nodes.items[pbnni_node_of(bit)].initial;
    }
    return PBNN_OK;
}

pbnn_status pbnn_simulator_new(const pbnn_netlist *netlist, pbnn_simulator **out, pbnn_error *err)
{
    pbnn_netlist *flat;
    TRY(pbnni_netlist_unclock(netlist, &flat, err));
    pbnn_simulator *simulator = pbnni_array(1, sizeof *simulator);
    pbnn_status status = simulator ? prepare(simulator, netlist, flat, err) : pbnni_no_memory(err);
    pbnn_netlist_free(flat);
    if (status == PBNN_OK)
        *out = simulator;
    else
        pbnn_simulator_free(simulator);
    return status;
}

void pbnn_simulator_free(pbnn_simulator *simulator)
{
    if (!simulator)
        return;
    pbnni_program_free(&simulator->program);
    free(simulator->initial);
    free(simulator->memory);
    free(simulator);
}

size_t pbnn_simulator_state_count(const pbnn_simulator *simulator)
{
    return simulator->states;
}

void pbnn_simulator_power_up(const pbnn_simulator *simulator, size_t words, uint64_t *state)
{
    for (size_t i = 0; i < simulator->states; i++)
        for (size_t w = 0; w < words; w++)
            state[i * words + w] = simulator->initial[i] ? UINT64_MAX : 0;
}

/* Copies `words` words of each of `count` signals. */
static void copy_signals(uint64_t *to, size_t to_stride, const uint64_t *from, size_t from_stride,
                         size_t count, size_t words)
{
    for (size_t i = 0; i < count; i++, to += to_stride, from += from_stride) {
        if (words == 1)
            *to = *from;
        else
            memcpy(to, from, words * sizeof *to);
    }
}

/* Runs the words from `first` on, at most a block of them, and returns how many it ran. */
static size_t run_part(pbnn_simulator *simulator, const struct batch *batch, size_t first)
{
    const struct program *program = &simulator->program;
    size_t stride = batch->words - first < FEWEST_BLOCK_WORDS ? 1 : PROGRAM_WORDS;
    size_t words = MIN(stride, batch->words - first);
    uint64_t *inputs = simulator->memory, *state = inputs + simulator->inputs * stride;
    uint64_t *outputs = inputs + program->inputs * stride;

    if (simulator->inputs)
        copy_signals(inputs, stride, batch->inputs + first, batch->words, simulator->inputs, words);
    if (batch->state)
        copy_signals(state, stride, batch->state + first, batch->words, simulator->states, words);
    else
        pbnn_simulator_power_up(simulator, stride, state);
    program_kernel *run = stride == 1 ? pbnni_program_run_word : simulator->run_block;
    run(program, inputs, outputs, outputs + program->outputs * stride);
    if (batch->outputs)
        copy_signals(batch->outputs + first, batch->words, outputs, stride, simulator->outputs,
                     words);
    if (batch->next_state)
        copy_signals(batch->next_state + first, batch->words, outputs + simulator->outputs * stride,
                     stride, simulator->states, words);
    return words;
}

static void run_batch(pbnn_simulator *simulator, const struct batch *batch)
{
    for (size_t first = 0; first < batch->words;)
        first += run_part(simulator, batch, first);
}

void pbnn_simulator_eval(pbnn_simulator *simulator, size_t words, const uint64_t *inputs,
                         const uint64_t *state, uint64_t *outputs)
{
    run_batch(simulator, &(struct batch){words, inputs, state, outputs, NULL});
}

void pbnn_simulator_tick(pbnn_simulator *simulator, size_t words, const uint64_t *inputs,
                         uint64_t *state)
{
    run_batch(simulator, &(struct batch){words, inputs, state, NULL, state});
}
