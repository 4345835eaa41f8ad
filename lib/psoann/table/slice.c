#include "psoann/table/slice.h"

#include "base/fail.h"
#include "base/memory.h"

static size_t first_above(const uint8_t *values, size_t count, uint8_t most)
{
    enum { STRIDE = 256 };
    size_t i = 0;
    for (; i + STRIDE <= count; i += STRIDE) {
        uint8_t largest = 0;
        for (size_t k = 0; k < STRIDE; k++)
            largest = MAX(largest, values[i + k]);
        if (largest > most)
            break;
    }
    while (i < count && values[i] <= most)
        i++;
    return i;
}

pbnn_status psoanni_check_values(const uint8_t *values, size_t rows, size_t width, uint8_t most,
                                 const char *what, pbnn_error *err)
{
    size_t bad = first_above(values, rows * width, most);
    if (bad == rows * width)
        return PBNN_OK;
    return pbnni_fail(err, PBNN_EINVAL, "%s %zu of row %zu is %d, but must be %s", what,
                      bad % width + 1, bad / width + 1, values[bad],
                      most == 1 ? "0 or 1" : "0, 1 or 2 (don't-care)");
}

pbnn_status psoanni_parse_bits(const char *text, size_t width, const char *what, uint8_t *values,
                               pbnn_error *err)
{
    if (strspn(text, "01") != width || text[width])
        return pbnni_fail(err, PBNN_EINVAL, "\"%.80s\" must be %zu digit%s, 0 or 1 for each %s",
                          text, width, width == 1 ? "" : "s", what);
    for (size_t i = 0; i < width; i++)
        values[i] = text[i] == '1';
    return PBNN_OK;
}

void psoanni_format_bits(const uint8_t *values, size_t width, char *text)
{
    for (size_t i = 0; i < width; i++)
        text[i] = values[i] ? '1' : '0';
    text[width] = '\0';
}

/* Transposes a square of `count` words by `count` fields, swapping ever smaller corners. */
static inline void transpose(uint64_t *words, unsigned count)
{
    uint64_t mask = UINT32_MAX;
    unsigned shift = 32;
#pragma GCC unroll 6
    for (unsigned half = count / 2; half; half /= 2, shift /= 2, mask ^= mask << shift) {
#pragma GCC unroll 4
        for (unsigned pair = 0; pair < count / 2; pair++) {
            unsigned i = pair + (pair & -half);
            uint64_t moved = ((words[i] >> shift) ^ words[i + half]) & mask;
            words[i] ^= moved << shift;
            words[i + half] ^= moved;
        }
    }
}

void psoanni_transpose_bits(uint64_t words[64])
{
    transpose(words, 64);
}

/* A patch is 64 rows of 8 columns. Its whole words may reach past the columns that are wanted, so
 * a patch at the end of the array goes through a buffer. */
enum { PATCH_ROWS = 64, PATCH_COLUMNS = 8 };

static inline void slice_patch(const uint8_t *values, size_t width, unsigned plane,
                               uint64_t words[PATCH_COLUMNS])
{
    for (unsigned group = 0; group < 8; group++) {
        uint64_t bytes = 0;
#pragma GCC unroll 8
        for (unsigned row = 0; row < 8; row++, values += width)
            bytes |= ((load_bytes(values) >> plane) & EACH_BYTE(1)) << row;
        words[group] = bytes;
    }
    transpose(words, PATCH_COLUMNS);
}

static inline void unslice_patch(uint64_t words[PATCH_COLUMNS], size_t width, uint8_t *values)
{
    transpose(words, PATCH_COLUMNS);
    for (unsigned group = 0; group < 8; group++) {
        uint64_t bytes = words[group];
#pragma GCC unroll 8
        for (unsigned row = 0; row < 8; row++, values += width)
            store_bytes(values, (bytes >> row) & EACH_BYTE(1));
    }
}

static bool patch_fits(size_t rows_left, size_t width, size_t column)
{
    return rows_left * width >= (PATCH_ROWS - 1) * width + column + PATCH_COLUMNS;
}

void psoanni_slice(const uint8_t *values, size_t rows, size_t width, unsigned plane,
                   uint64_t *columns, size_t stride)
{
    for (size_t row = 0; row < rows; row += PATCH_ROWS) {
        for (size_t column = 0; column < width; column += PATCH_COLUMNS) {
            const uint8_t *corner = values + row * width + column;
            size_t wanted = MIN(width - column, PATCH_COLUMNS);
            uint64_t words[PATCH_COLUMNS];
            if (patch_fits(rows - row, width, column)) {
                slice_patch(corner, width, plane, words);
            } else {
                uint8_t buffer[PATCH_ROWS * PATCH_COLUMNS] = {0};
                for (size_t r = 0; r < MIN(rows - row, PATCH_ROWS); r++)
                    memcpy(buffer + r * PATCH_COLUMNS, corner + r * width, wanted);
                slice_patch(buffer, PATCH_COLUMNS, plane, words);
            }
            for (size_t c = 0; c < wanted; c++)
                columns[(column + c) * stride + row / PATCH_ROWS] = words[c];
        }
    }
}

void psoanni_unslice(const uint64_t *columns, size_t stride, size_t rows, size_t width,
                     uint8_t *values)
{
    for (size_t row = 0; row < rows; row += PATCH_ROWS) {
        /* Last patch first: it spills into cells that are yet to be written. */
        for (size_t patch = (width + PATCH_COLUMNS - 1) / PATCH_COLUMNS; patch--;) {
            size_t column = patch * PATCH_COLUMNS;
            uint8_t *corner = values + row * width + column;
            size_t wanted = MIN(width - column, PATCH_COLUMNS);
            uint64_t words[PATCH_COLUMNS] = {0};
            for (size_t c = 0; c < wanted; c++)
                words[c] = columns[(column + c) * stride + row / PATCH_ROWS];
            if (patch_fits(rows - row, width, column)) {
                unslice_patch(words, width, corner);
                continue;
            }
            uint8_t buffer[PATCH_ROWS * PATCH_COLUMNS];
            unslice_patch(words, PATCH_COLUMNS, buffer);
            for (size_t r = 0; r < MIN(rows - row, PATCH_ROWS); r++)
                memcpy(corner + r * width, buffer + r * PATCH_COLUMNS, wanted);
        }
    }
}
