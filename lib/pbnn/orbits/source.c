#include "pbnn/orbits/source.h"

#include "base/memory.h"
#include "base/random.h"
#include "netlist/lookup.h"

enum {
    WORD_BITS = 5, /* of a state's number within a block */
    BLOCK_BITS = 11,
    MOST_UNITS = 1 << 20,
    LEAST_BLOCKS_PER_UNIT = 8,
};

static uint64_t cells_read(const struct program *program)
{
    uint64_t read = 0;
    for (size_t i = 0; i < program->count; i++) {
        const struct operation *operation = &program->operations[i];
        const uint32_t operands[] = {operation->a, operation->b, operation->c};
        for (unsigned k = 0; k < COUNT_OF(operands); k++)
            if (pbnni_lookup_reads(operation->table, k) &&
                operands[k] % REGION_COUNT == REGION_INPUT)
                read |= UINT64_C(1) << operands[k] / REGION_COUNT;
    }
    return read;
}

/* The states, of a random block, that still differ a few steps after one cell is flipped. */
static uint64_t memory_of(const struct stepper *stepper, struct block *block, size_t cell)
{
    enum { STEPS = 3, HALF = PLANE_WORDS / 2 };
    struct rng rng = {0};
    for (size_t i = 0; i < stepper->cells; i++)
        for (uint64_t *word = block->planes + i * PLANE_WORDS, *end = word + HALF; word < end;
             word++) {
            *word = pbnni_rng_next(&rng);
            word[HALF] = i == cell ? ~*word : *word;
        }
    pbnni_block_step(stepper, block, STEPS);
    uint64_t differing = 0;
    for (size_t word = 0; word < HALF; word++) {
        uint64_t differs = 0;
        for (size_t i = 0; i < stepper->cells; i++)
            differs |= block->planes[i * PLANE_WORDS + word] ^
                       block->planes[i * PLANE_WORDS + word + HALF];
        differing += (uint64_t)__builtin_popcountll(differs);
    }
    return differing;
}

/* The cells that are soonest forgotten vary within a block, whose states then merge into a few. */
static pbnn_status order_cells(struct source *source, pbnn_error *err)
{
    const struct stepper *stepper = source->stepper;
    struct block block;
    uint64_t read = cells_read(&stepper->program), memory[IMAGE_MOST_CELLS];
    bool made = pbnni_block_init(&block, stepper);
    for (size_t cell = 0; made && cell < stepper->cells; cell++) {
        if (!(read >> cell & 1))
            continue;
        size_t at = source->counted_cells++;
        memory[cell] = memory_of(stepper, &block, cell);
        for (; at > 0 && memory[source->counted[at - 1]] > memory[cell]; at--)
            source->counted[at] = source->counted[at - 1];
        source->counted[at] = (uint8_t)cell;
    }
    pbnni_block_free(&block);
    return made ? PBNN_OK : pbnni_no_memory(err);
}

static void divide(struct source *source, uint64_t total, uint64_t least_per_unit)
{
    source->unit_size = MIN(total, MAX(least_per_unit, total / MOST_UNITS));
    source->unit_count = total / source->unit_size;
}

pbnn_status pbnni_source_init(struct source *source, const struct stepper *stepper, pbnn_error *err)
{
    *source =
        (struct source){.stepper = stepper, .add = PICK_KERNEL(pbnni_table_add, stepper->simd)};
    size_t cells = stepper->cells;
    if (stepper->ring) {
        const struct ring *ring = &stepper->ring->ring;
        TRY(pbnni_image_init(&source->image, cells, ring->rules, ring->perm, stepper->odd, err));
        source->image.simd = stepper->simd;
        source->fold = (uint64_t)stepper->odd << (cells - 1);
        source->size = source->image.size;
        divide(source, source->image.high_count, LEAST_BLOCKS_PER_UNIT);
        return PBNN_OK;
    }
    TRY(order_cells(source, err));
    uint64_t states = UINT64_C(1) << source->counted_cells;
    source->weight = UINT64_C(1) << (cells - source->counted_cells);
    source->size = (double)states;
    divide(source, MAX(states / BLOCK_STATES, 1), LEAST_BLOCKS_PER_UNIT);
    return PBNN_OK;
}

void pbnni_source_free(struct source *source)
{
    pbnni_image_free(&source->image);
}

struct image_cursor pbnni_source_unit(const struct source *source, uint64_t unit)
{
    uint64_t stride = (GOLDEN_RATIO_64 >> 32) * source->unit_count >> 32 | 1;
    uint64_t first = unit * stride % source->unit_count * source->unit_size;
    return (struct image_cursor){.high = first, .end = first + source->unit_size};
}

/* Bit `bit` of the counter, for each state of block `number`. */
static void count_plane(uint64_t *plane, size_t bit, uint64_t number)
{
    if (bit < WORD_BITS) {
        for (uint64_t word = 0; word < PLANE_WORDS; word++)
            plane[word] = -(word >> bit & 1);
        return;
    }
    uint64_t pattern = bit < BLOCK_BITS
                           ? ~(UINT64_MAX / ((UINT64_C(1) << (1U << (bit - WORD_BITS))) + 1))
                           : -(number >> (bit - BLOCK_BITS) & 1);
    for (size_t word = 0; word < PLANE_WORDS; word++)
        plane[word] = pattern;
}

size_t pbnni_source_fill(const struct source *source, struct image_cursor *cursor,
                         struct block *block, uint64_t *weights)
{
    if (cursor->high >= cursor->end)
        return 0;
    if (!source->weight) {
        size_t count =
            pbnni_image_fill(&source->image, cursor, block->planes, weights, BLOCK_STATES);
        source->stepper->kernels->transpose(block->planes);
        return count;
    }
    for (size_t bit = 0; bit < source->counted_cells; bit++)
        count_plane(block->planes + source->counted[bit] * PLANE_WORDS, bit, cursor->high);
    cursor->high++;
    pbnni_block_step(source->stepper, block, 1);
    return (size_t)1 << MIN(source->counted_cells, BLOCK_BITS);
}
