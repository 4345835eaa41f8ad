#include "base/memory.h"
#include "base/text.h"

#include <endian.h>
#include <pbnn/state.h>
#include <string.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

size_t pbnn_state_words(size_t cells)
{
    return pbnni_words(cells);
}

pbnn_status pbnn_state_parse(size_t cells, const char *text, uint64_t *state, pbnn_error *err)
{
    size_t count = 0;
    for (const char *c = text; *c; c++) {
        if (*c == '0' || *c == '1')
            count++;
        else if (!pbnni_is_blank(*c) && *c != ',' && *c != '_')
            return pbnni_fail(err, PBNN_EFORMAT,
                              "the state has \"%.12s\" at cell %zu; write 1 for +1 and 0 for -1", c,
                              count + 1);
    }
    if (count != cells)
        return pbnni_fail(err, PBNN_EFORMAT, "the state has %zu cells, but the network has %zu",
                          count, cells);
    memset(state, 0, pbnni_words(cells) * sizeof *state);
    for (count = 0; *text; text++) {
        if (*text == '1')
            pbnni_set_bit(state, count);
        count += pbnni_is_digit(*text);
    }
    return PBNN_OK;
}

/* Eight cells at a time: bit i becomes byte i. */
static void write_row(size_t cells, const uint64_t *state, uint8_t low, uint8_t high, uint8_t *row)
{
    size_t cell = 0;
    for (; cell + 8 <= cells; cell += 8) {
        uint64_t copies = (state[cell / 64] >> cell % 64 & 0xFF) * EACH_BYTE;
        uint64_t chosen = copies & UINT64_C(0x8040201008040201);
        uint64_t bits = (chosen + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
        uint64_t bytes = htole64(low * EACH_BYTE ^ bits * (uint8_t)(low ^ high));
        memcpy(row + cell, &bytes, sizeof bytes);
    }
    for (; cell < cells; cell++)
        row[cell] = (uint8_t)(low ^ (pbnni_bit(state, cell) * (low ^ high)));
}

void pbnn_state_format(size_t cells, size_t count, const uint64_t *states, char *text)
{
    for (size_t i = 0; i < count; i++, text += cells + 1) {
        write_row(cells, states + i * pbnni_words(cells), '0', '1', (uint8_t *)text);
        text[cells] = '\0';
    }
}

void pbnn_state_unpack(size_t cells, size_t count, const uint64_t *states, int8_t low,
                       int8_t *values)
{
    for (size_t i = 0; i < count; i++)
        write_row(cells, states + i * pbnni_words(cells), (uint8_t)low, 1,
                  (uint8_t *)values + i * cells);
}

static pbnn_status check_values(size_t cells, size_t total, const int8_t *values, pbnn_error *err)
{
    uint8_t zero = 0, minus = 0, other = 0;
    for (size_t i = 0; i < total; i++) {
        zero |= values[i] == 0;
        minus |= values[i] == -1;
        other |= (uint8_t)(values[i] + 1) > 2;
    }
    for (size_t i = 0; other && i < total; i++)
        if (values[i] < -1 || values[i] > 1)
            return pbnni_fail(err, PBNN_ERANGE,
                              "cell %zu of state %zu is %d, but cells are 0/1 or -1/+1",
                              i % cells + 1, i / cells + 1, values[i]);
    if (zero && minus)
        return pbnni_fail(err, PBNN_ERANGE, "both 0 and -1 occur, but cells are 0/1 or -1/+1");
    return PBNN_OK;
}

/* Of -1, 0 and 1, only 1 has its lowest bit set and its next bit clear. */
static uint64_t read_word(size_t cells, const int8_t *row)
{
    uint64_t word = 0;
    size_t cell = 0;
    for (; cell + 8 <= cells; cell += 8) {
        uint64_t bytes;
        memcpy(&bytes, row + cell, sizeof bytes);
        bytes = le64toh(bytes);
        word |= ((bytes & ~(bytes >> 1) & EACH_BYTE) * UINT64_C(0x0102040810204080)) >> 56 << cell;
    }
    for (; cell < cells; cell++)
        word |= (uint64_t)(row[cell] == 1) << cell;
    return word;
}

pbnn_status pbnn_state_pack(size_t cells, size_t count, const int8_t *values, uint64_t *states,
                            pbnn_error *err)
{
    if (cells == 0)
        return pbnni_fail(err, PBNN_ERANGE, "a state has at least one cell");
    TRY(check_values(cells, cells * count, values, err));
    for (size_t i = 0; i < count; i++, values += cells)
        for (size_t cell = 0; cell < cells; cell += 64)
            *states++ = read_word(MIN(cells - cell, 64), values + cell);
    return PBNN_OK;
}
