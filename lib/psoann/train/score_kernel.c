#include "psoann/train/score.h"

#include "psoann/table/slice.h"
#include "psoann/train/lanes.h"

#include <string.h>

/* The first layer looks up the sum of four inputs at a time, by half of a byte of a row. */
enum {
    GROUP_INPUTS = 4,
    GROUP_SUMS = 1 << GROUP_INPUTS,
    CODE_INPUTS = 2 * GROUP_INPUTS,
    TILE_ROWS = 8
};

/* Up to 64 rows, which are one word of each column. */
struct strip {
    size_t rows; /* a multiple of TILE_ROWS */
    uint8_t codes[TABLE_MAX_INPUTS / CODE_INPUTS][STRIP_ROWS];
};

/* Swaps the bits of `x` under `mask` with those `distance` above them. */
ALWAYS_INLINE uint64_t swap_bits(uint64_t x, uint64_t mask, int distance)
{
    uint64_t differ = (x ^ (x >> distance)) & mask;
    return x ^ differ ^ (differ << distance);
}

/* Bit r of byte i becomes bit i of byte r. */
ALWAYS_INLINE uint64_t transpose_tile(uint64_t x)
{
    x = swap_bits(x, UINT64_C(0x00AA00AA00AA00AA), 7);
    x = swap_bits(x, UINT64_C(0x0000CCCC0000CCCC), 14);
    return swap_bits(x, UINT64_C(0x00000000F0F0F0F0), 28);
}

static void read_strip(const psoann_table *table, size_t word, struct strip *strip)
{
    size_t rows = MIN(table->rows - word * STRIP_ROWS, STRIP_ROWS);
    strip->rows = (rows + TILE_ROWS - 1) / TILE_ROWS * TILE_ROWS;
    for (size_t first = 0; first < table->inputs; first += CODE_INPUTS) {
        uint64_t columns[CODE_INPUTS] = {0};
        for (size_t i = 0; i < MIN(table->inputs - first, CODE_INPUTS); i++)
            columns[i] = table_input(table, first + i)[word];
        for (size_t row = 0; row < strip->rows; row += TILE_ROWS) {
            uint64_t tile = 0;
#pragma GCC unroll 8
            for (size_t i = 0; i < CODE_INPUTS; i++)
                tile |= ((columns[i] >> row) & UINT8_MAX) << (TILE_ROWS * i);
            store_bytes(&strip->codes[first / CODE_INPUTS][row], transpose_tile(tile));
        }
    }
}

#define SUMS vec_i16
#define SUM_LANES LANES_16
#define FOR_WIDTH(name) name##_16
#include "psoann/train/score_lanes.h"
#undef SUMS
#undef SUM_LANES
#undef FOR_WIDTH

#define SUMS vec_i32
#define SUM_LANES LANES_32
#define FOR_WIDTH(name) name##_32
#include "psoann/train/score_lanes.h"

const struct score_kernels KERNEL(psoanni_score_kernels) = {score_16, score_32};
