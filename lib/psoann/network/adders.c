#include "psoann/network/adders.h"

#include "base/vector.h"

enum { TILE_VECTORS = TILE_WORDS / VECTOR_WORDS };

#define UNROLLED _Pragma("GCC unroll 8")

typedef vec_u64 tile[TILE_VECTORS];

ALWAYS_INLINE const uint32_t *add_plane(const uint32_t *code, tile *slots)
{
    tile sum;
    const uint32_t first = *code++, pairs = *code++;
    UNROLLED
    for (int v = 0; v < TILE_VECTORS; v++)
        sum[v] = slots[first][v];
    for (uint32_t pair = 0; pair < pairs; pair++, code += 2) {
        const vec_u64 *a = slots[code[0]], *b = slots[code[1]];
        UNROLLED
        for (int v = 0; v < TILE_VECTORS; v++) {
            vec_u64 x = a[v], y = b[v];
            slots[SLOT_CARRIES + pair][v] = (x & y) | (sum[v] & (x | y));
            sum[v] ^= x ^ y;
        }
    }
    return code;
}

ALWAYS_INLINE const uint32_t *store_overflow(const uint32_t *code, tile *slots)
{
    tile any = {0};
    for (uint32_t count = *code++; count; count--, code++) {
        UNROLLED
        for (int v = 0; v < TILE_VECTORS; v++)
            any[v] |= slots[*code][v];
    }
    const uint32_t result = *code++, inverse = *code++;
    UNROLLED
    for (int v = 0; v < TILE_VECTORS; v++) {
        slots[result][v] = any[v];
        slots[inverse][v] = ~any[v];
    }
    return code;
}

static void run(const uint32_t *code, size_t neurons, uint64_t *slots)
{
    for (; neurons; neurons--) {
        for (uint32_t planes = *code++; planes; planes--)
            code = add_plane(code, (tile *)slots);
        code = store_overflow(code, (tile *)slots);
    }
}

static void compare(const uint64_t *sums, unsigned planes, const int64_t *thresholds, size_t count,
                    uint64_t *slots)
{
    const tile *plane = (const tile *)sums;
    for (tile *result = (tile *)slots; count--; result += 2) {
        tile below = {0};
        uint64_t bits = (uint64_t)*thresholds++;
        for (const tile *end = plane + planes; plane < end; plane++, bits >>= 1) {
            uint64_t bit = -(bits & 1);
            UNROLLED
            for (int v = 0; v < TILE_VECTORS; v++)
                below[v] = (below[v] & bit) | (~(*plane)[v] & (below[v] | bit));
        }
        UNROLLED
        for (int v = 0; v < TILE_VECTORS; v++) {
            result[0][v] = ~below[v];
            result[1][v] = below[v];
        }
    }
}

const struct adder_kernel KERNEL(psoanni_adders) = {run, compare};
