#include "pbnn/dynamics/stepper.h"

#include "base/memory.h"
#include "pbnn/dynamics/image.h"

#include <string.h>

/* About where a block costs less than its states do one by one. */
enum { FEW_UPDATES = 256 };

static pbnn_status compile(struct stepper *stepper, const pbnn_net *net, pbnn_error *err)
{
    pbnn_netlist *netlist;
    if (net->is_pbnn)
        TRY(pbnni_net_netlist(net, &netlist, err));
    else
        TRY(pbnni_netlist_restrict(net->graph.netlist, net->graph.ties, net->graph.ties, &netlist,
                                   err));
    pbnn_status status = pbnni_program_compile(&stepper->program, netlist, err);
    pbnn_netlist_free(netlist);
    stepper->owns_program = true;
    return status;
}

static bool use_ring_update(struct stepper *stepper)
{
    const pbnn_net *net = stepper->ring;
    int32_t cn = net && net->ring.rule_count == 1 ? pbnn_rule_cn(net->ring.rules[0]) : -1;
    if (cn < 0)
        return false;
    stepper->update = PICK_KERNEL(pbnni_ring_kernels, stepper->simd)->update[cn];
    for (size_t cell = 0; cell < net->cells; cell++)
        stepper->places[net->ring.perm[cell] - 1] = (uint8_t)cell;
    return true;
}

size_t pbnni_stepper_operations(const struct stepper *stepper)
{
    return stepper->update ? stepper->cells / 2 : stepper->program.count;
}

pbnn_status pbnni_stepper_init(struct stepper *stepper, const pbnn_net *net, bool free_only,
                               enum simd simd, pbnn_error *err)
{
    *stepper = (struct stepper){
        .cells = free_only ? net->free_cells : net->cells,
        .simd = simd,
        .run = PICK_KERNEL(pbnni_program_run, simd),
        .kernels = PICK_KERNEL(pbnni_block_kernels, simd),
        .ring = net->ring.windows ? net : NULL,
        .odd = net->is_pbnn,
    };
    for (size_t i = 0; i < net->ring.rule_count; i++)
        stepper->odd &= pbnni_rule_is_odd(net->ring.rules[i]);
    if (use_ring_update(stepper))
        return PBNN_OK;
    if (net->is_pbnn || stepper->cells < net->cells)
        return compile(stepper, net, err);
    stepper->program = net->graph.program;
    return PBNN_OK;
}

void pbnni_stepper_free(struct stepper *stepper)
{
    if (stepper->owns_program)
        pbnni_program_free(&stepper->program);
}

uint64_t *pbnni_planes_new(const struct stepper *stepper)
{
    return pbnni_aligned(pbnni_words(stepper->cells), BLOCK_STATES * sizeof(uint64_t));
}

bool pbnni_block_init(struct block *block, const struct stepper *stepper)
{
    block->planes = pbnni_planes_new(stepper);
    block->spare = pbnni_planes_new(stepper);
    size_t plane = PLANE_WORDS * sizeof(uint64_t);
    block->scratch = pbnni_aligned(stepper->program.scratch + THREAD_GAP / plane, plane);
    return block->planes && block->spare && block->scratch;
}

void pbnni_block_free(struct block *block)
{
    free(block->planes);
    free(block->spare);
    free(block->scratch);
    *block = (struct block){0};
}

void pbnni_block_step(const struct stepper *stepper, struct block *block, uint64_t steps)
{
    while (steps--) {
        uint64_t *next = block->spare;
        if (stepper->update)
            stepper->update(stepper->cells, stepper->places, block->planes, next);
        else
            stepper->run(&stepper->program, block->planes, next, block->scratch);
        block->spare = block->planes;
        block->planes = next;
    }
}

void pbnni_planes_load(const struct stepper *stepper, uint64_t *planes, size_t count,
                       const uint64_t *states)
{
    size_t words = pbnni_words(stepper->cells);
    for (size_t word = 0; word < words; word++, planes += BLOCK_STATES) {
        if (words == 1)
            memcpy(planes, states, count * sizeof *states);
        for (size_t i = 0; words > 1 && i < count; i++)
            planes[i] = states[i * words + word];
        stepper->kernels->transpose(planes);
    }
}

static void unslice_word(const struct stepper *stepper, uint64_t *planes, size_t cells)
{
    memset(planes + cells * PLANE_WORDS, 0, (64 - cells) * PLANE_WORDS * sizeof *planes);
    stepper->kernels->transpose(planes);
}

void pbnni_planes_unslice(const struct stepper *stepper, uint64_t *planes)
{
    unslice_word(stepper, planes, stepper->cells);
}

void pbnni_planes_store(const struct stepper *stepper, uint64_t *planes, size_t count,
                        uint64_t *states)
{
    size_t words = pbnni_words(stepper->cells);
    for (size_t word = 0; word < words; word++, planes += BLOCK_STATES) {
        unslice_word(stepper, planes, MIN(stepper->cells - 64 * word, 64));
        if (words == 1)
            memcpy(states, planes, count * sizeof *states);
        for (size_t i = 0; words > 1 && i < count; i++)
            states[i * words + word] = planes[i];
    }
}

void pbnni_stepper_map(const struct stepper *stepper, struct block *block, size_t count,
                       const uint64_t *states, uint64_t steps, uint64_t *next)
{
    if (stepper->ring && steps == 1 && count < FEW_UPDATES) {
        for (size_t i = 0; i < count; i++)
            next[i] = pbnni_ring_step(stepper->ring, states[i]);
        return;
    }
    size_t words = pbnni_words(stepper->cells);
    for (size_t first = 0; first < count; first += BLOCK_STATES) {
        size_t size = MIN(count - first, BLOCK_STATES);
        pbnni_planes_load(stepper, block->planes, size, states + first * words);
        pbnni_block_step(stepper, block, steps);
        pbnni_planes_store(stepper, block->planes, size, next + first * words);
    }
}
