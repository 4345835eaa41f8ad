#include "psoann/train/score.h"

#include "psoann/train/lanes.h"

#include <string.h>

/* The first layer looks up the sum of four inputs at a time. */
enum { GROUP_INPUTS = 4, GROUP_SUMS = 1 << GROUP_INPUTS, TILE_ROWS = 8 };

/* Up to 64 rows, which are one word of each column. */
struct strip {
    size_t rows; /* a multiple of TILE_ROWS */
    uint8_t codes[TABLE_MAX_INPUTS / GROUP_INPUTS][STRIP_ROWS];
};

/* Bit i of `byte` becomes the lowest bit of the i-th byte in memory. */
ALWAYS_INLINE uint64_t spread(uint64_t byte)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t picked = (byte * ones) & UINT64_C(0x8040201008040201);
    uint64_t bytes = ((picked + INT8_MAX * ones) >> 7) & ones;
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(bytes) : bytes;
}

static void read_strip(const psoann_table *table, size_t word, struct strip *strip)
{
    size_t rows = MIN(table->rows - word * STRIP_ROWS, STRIP_ROWS);
    strip->rows = (rows + TILE_ROWS - 1) / TILE_ROWS * TILE_ROWS;
    for (size_t first = 0; first < table->inputs; first += GROUP_INPUTS) {
        uint64_t codes[STRIP_ROWS / TILE_ROWS] = {0};
        for (size_t i = 0; i < MIN(table->inputs - first, GROUP_INPUTS); i++) {
            uint64_t bits = table_input(table, first + i)[word];
            for (size_t tile = 0; tile < strip->rows / TILE_ROWS; tile++, bits >>= TILE_ROWS)
                codes[tile] |= spread(bits & UINT8_MAX) << i;
        }
        memcpy(strip->codes[first / GROUP_INPUTS], codes, sizeof codes);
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
