#include "pbnn/orbits/upset.h"

#include "base/memory.h"
#include "base/random.h"

#define MOST_LISTED (UINT64_C(1) << 40)

enum { SHUFFLE_ROUNDS = 4 };

/* period x C(cells, bits), or UINT64_MAX past MOST_LISTED. */
static uint64_t count_upsets(uint64_t period, size_t cells, size_t bits)
{
    uint64_t count = period;
    for (size_t k = 1; k <= MIN(bits, cells - bits) && count <= MOST_LISTED; k++)
        count = count * (cells - k + 1) / k;
    return count <= MOST_LISTED ? count : UINT64_MAX;
}

pbnn_status pbnni_upsets_init(struct upsets *upsets, const pbnn_net *net, size_t bits,
                              uint64_t period, uint64_t seed, pbnn_error *err)
{
    uint64_t count = count_upsets(period, net->free_cells, bits);
    size_t rows = count == UINT64_MAX ? 0 : net->free_cells + 1, width = bits + 1;
    *upsets = (struct upsets){
        .seed = seed,
        .period = period,
        .bits = bits,
        .cells = pbnni_array(net->free_cells, sizeof(uint32_t)),
        .count = count,
        .binomials = pbnni_array(rows * width, sizeof(uint64_t)),
    };
    if (!upsets->cells || !upsets->binomials)
        return pbnni_no_memory(err);
    for (uint32_t cell = 0; cell < net->cells; cell++)
        if (pbnn_net_cell_fixed(net, cell + 1) < 0)
            upsets->cells[upsets->cell_count++] = cell;
    for (size_t n = 0; n < rows; n++) {
        uint64_t *row = upsets->binomials + n * width;
        row[0] = 1;
        for (size_t k = 1; n > 0 && k < width; k++)
            row[k] = MIN(*(row - width + k - 1) + *(row - width + k), MOST_LISTED);
    }
    return PBNN_OK;
}

void pbnni_upsets_free(struct upsets *upsets)
{
    free(upsets->cells);
    free(upsets->binomials);
}

/* A random bijection of [0, count): a Feistel network, repeated until it lands in range. */
static uint64_t shuffle(uint64_t number, uint64_t count, uint64_t seed)
{
    unsigned half = (unsigned)(65 - __builtin_clzll(count)) / 2;
    uint64_t mask = pbnni_low_mask(half), key = pbnni_mix(seed);
    do {
        for (uint64_t round = 0; round < SHUFFLE_ROUNDS; round++) {
            uint64_t low = number & mask;
            number = low << half | ((number >> half ^ pbnni_mix(key + (low << 2 | round))) & mask);
        }
    } while (number >= count);
    return number;
}

/* The combinatorial number system. */
static void choose_by_rank(const struct upsets *upsets, uint64_t rank, uint64_t *flips)
{
    size_t cell = upsets->cell_count, width = upsets->bits + 1;
    for (size_t k = upsets->bits; k > 0; k--) {
        do
            cell--;
        while (upsets->binomials[cell * width + k] > rank);
        rank -= upsets->binomials[cell * width + k];
        pbnni_set_bit(flips, upsets->cells[cell]);
    }
}

/* Floyd's method. */
static void choose_at_random(const struct upsets *upsets, struct rng *rng, uint64_t *flips)
{
    for (size_t last = upsets->cell_count - upsets->bits; last < upsets->cell_count; last++) {
        uint32_t cell = upsets->cells[pbnni_rng_below(rng, (uint32_t)last + 1)];
        pbnni_set_bit(flips, pbnni_bit(flips, cell) ? upsets->cells[last] : cell);
    }
}

uint64_t pbnni_upset(const struct upsets *upsets, uint64_t number, uint64_t *flips)
{
    if (upsets->count == UINT64_MAX) {
        struct rng rng = pbnni_rng_stream(upsets->seed, number, 0);
        choose_at_random(upsets, &rng, flips);
        return pbnni_rng_next(&rng) % upsets->period;
    }
    uint64_t shuffled = shuffle(number, upsets->count, upsets->seed);
    choose_by_rank(upsets, shuffled / upsets->period, flips);
    return shuffled % upsets->period;
}
