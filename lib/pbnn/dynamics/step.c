/* Updating the caller's states. */
#include "base/memory.h"
#include "pbnn/dynamics/stepper.h"

#include <string.h>

/* Under this many states, or updates in all, setting up a block does not pay. */
enum { FEW_STATES = 16, FEW_WIDE_UPDATES = 256, FEW_RING_UPDATES = 4096 };

size_t pbnni_net_work_words(const pbnn_net *net)
{
    return net->is_pbnn ? net->words : pbnni_program_bytes(&net->graph.program) / sizeof(uint64_t);
}

void pbnni_net_advance(const pbnn_net *net, uint64_t *state, uint64_t *work)
{
    if (!net->is_pbnn) {
        pbnni_program_run_one(&net->graph.program, state, state, (uint8_t *)work);
    } else if (net->ring.windows) {
        *state = pbnni_ring_step(net, *state);
    } else {
        pbnni_ring_hidden(net, state, work);
        pbnni_ring_permute(net, work, state);
    }
}

static pbnn_status step_singly(const pbnn_net *net, size_t count, const uint64_t *states,
                               uint64_t steps, uint64_t *next, pbnn_error *err)
{
    uint64_t *work = pbnni_array(pbnni_net_work_words(net), sizeof *work);
    if (!work)
        return pbnni_no_memory(err);
    memmove(next, states, count * net->words * sizeof *next);
    for (uint64_t step = 0; step < steps; step++)
        for (size_t i = 0; i < count; i++)
            pbnni_net_advance(net, next + i * net->words, work);
    free(work);
    return PBNN_OK;
}

static pbnn_status step_in_blocks(const pbnn_net *net, size_t count, const uint64_t *states,
                                  uint64_t steps, uint64_t *next, pbnn_error *err)
{
    struct stepper stepper;
    struct block block = {0};
    pbnn_status status = pbnni_stepper_init(&stepper, net, false, pbnni_simd_best(), err);
    if (status == PBNN_OK && !pbnni_block_init(&block, &stepper))
        status = pbnni_no_memory(err);
    if (status == PBNN_OK)
        pbnni_stepper_map(&stepper, &block, count, states, steps, next);
    pbnni_block_free(&block);
    pbnni_stepper_free(&stepper);
    return status;
}

pbnn_status pbnn_net_step(const pbnn_net *net, size_t count, const uint64_t *states, uint64_t steps,
                          uint64_t *next, pbnn_error *err)
{
    if (count == 0)
        return PBNN_OK;
    TRY(pbnni_net_check_states(net, count, states, err));
    size_t few = net->ring.windows ? FEW_RING_UPDATES : FEW_WIDE_UPDATES;
    if (count < FEW_STATES || steps < few / count)
        return step_singly(net, count, states, steps, next, err);
    return step_in_blocks(net, count, states, steps, next, err);
}

pbnn_status pbnn_net_hidden(const pbnn_net *net, size_t count, const uint64_t *states,
                            uint64_t *hidden, pbnn_error *err)
{
    if (!net->is_pbnn)
        return pbnni_fail(err, PBNN_EINVAL, "only a PBNN has a hidden layer");
    TRY(pbnni_net_check_states(net, count, states, err));
    for (size_t i = 0; i < count; i++)
        pbnni_ring_hidden(net, states + i * net->words, hidden + i * net->words);
    return PBNN_OK;
}

pbnn_status pbnn_net_trajectory(const pbnn_net *net, const uint64_t *start, size_t steps,
                                uint64_t *states, pbnn_error *err)
{
    TRY(pbnni_net_check_states(net, 1, start, err));
    uint64_t *work = pbnni_array(pbnni_net_work_words(net), sizeof *work);
    if (!work)
        return pbnni_no_memory(err);
    size_t words = net->words;
    memmove(states, start, words * sizeof *states);
    for (; steps > 0; steps--, states += words) {
        if (words == 1)
            states[1] = states[0];
        else
            memcpy(states + words, states, words * sizeof *states);
        pbnni_net_advance(net, states + words, work);
    }
    free(work);
    return PBNN_OK;
}
