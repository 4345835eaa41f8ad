/* Turning rows of bytes into bit-sliced columns and back, eight cells at a time. */
#ifndef PSOANN_TABLE_SLICE_H
#define PSOANN_TABLE_SLICE_H

#include <pbnn/base.h>
#include <string.h>

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

static inline uint64_t little_endian(uint64_t word)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

/* Eight bytes as a word, the first lowest. */
static inline uint64_t load_bytes(const void *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return little_endian(word);
}

static inline void store_bytes(void *bytes, uint64_t word)
{
    word = little_endian(word);
    memcpy(bytes, &word, sizeof word);
}

/* Bit i of the result is the lowest bit of byte i. */
static inline uint64_t gather_low_bits(uint64_t bytes)
{
    return ((bytes & EACH_BYTE(1)) * UINT64_C(0x0102040810204080)) >> 56;
}

/* Whether all eight bytes are the characters 0 and 1. */
static inline int are_binary_digits(uint64_t bytes)
{
    return (bytes & ~EACH_BYTE(1)) == EACH_BYTE('0');
}

/* Refuses a value above `most`, which is 1 or PSOANN_DONT_CARE. `what` is the word for a column. */
pbnn_status psoanni_check_values(const uint8_t *values, size_t rows, size_t width, uint8_t most,
                                 const char *what, pbnn_error *err);

/* Reads a row written as `width` characters 0 and 1. */
pbnn_status psoanni_parse_bits(const char *text, size_t width, const char *what, uint8_t *values,
                               pbnn_error *err);

/* The reverse, with a terminator. `text` may be `values`. */
void psoanni_format_bits(const uint8_t *values, size_t width, char *text);

/* Writes bit `plane` of each value to its column; columns lie `stride` words apart. The last word
 * that the rows touch is padded with 0. */
void psoanni_slice(const uint8_t *values, size_t rows, size_t width, unsigned plane,
                   uint64_t *columns, size_t stride);

/* The reverse, giving values of 0 and 1. */
void psoanni_unslice(const uint64_t *columns, size_t stride, size_t rows, size_t width,
                     uint8_t *values);

/* Transposes a matrix of 64 by 64 bits. */
void psoanni_transpose_bits(uint64_t words[64]);

#endif
