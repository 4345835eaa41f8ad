/* Functions of three inputs as 8-bit tables: the value on (a, b, c) is bit 4a + 2b + c. */
#ifndef NETLIST_LOOKUP_H
#define NETLIST_LOOKUP_H

#include <stdbool.h>
#include <stdint.h>

/* The tables of the three inputs themselves, and of the constant 1. */
enum { TABLE_A = 0xF0, TABLE_B = 0xCC, TABLE_C = 0xAA, TABLE_ONE = 0xFF, LOOKUP_INPUTS = 3 };

/* Every table that pbnni_lookup_arrange() can return: one for each class under reordering. */
/* clang-format off */
#define ARRANGED_TABLES(X) \
    X(0x00) X(0x01) X(0x02) X(0x03) X(0x06) X(0x07) X(0x08) X(0x09) X(0x0A) X(0x0B) \
    X(0x0E) X(0x16) X(0x17) X(0x18) X(0x1A) X(0x1E) X(0x1F) X(0x25) X(0x29) X(0x2B) \
    X(0x2C) X(0x2D) X(0x2F) X(0x33) X(0x35) X(0x3A) X(0x3C) X(0x3D) X(0x3E) X(0x3F) \
    X(0x60) X(0x68) X(0x69) X(0x6B) X(0x6F) X(0x70) X(0x78) X(0x7A) X(0x7E) X(0x7F) \
    X(0x80) X(0x81) X(0x83) X(0x86) X(0x87) X(0x88) X(0x8E) X(0x8F) X(0x90) X(0x96) \
    X(0x97) X(0x99) X(0x9E) X(0x9F) X(0xA1) X(0xA3) X(0xA4) X(0xA7) X(0xAA) X(0xAC) \
    X(0xAD) X(0xAF) X(0xB0) X(0xB4) X(0xBC) X(0xBD) X(0xBF) X(0xE0) X(0xE1) X(0xE8) \
    X(0xE9) X(0xEE) X(0xEF) X(0xF1) X(0xF2) X(0xF6) X(0xF8) X(0xF9) X(0xFE) X(0xFF)
/* clang-format on */

static inline uint64_t pbnni_select(uint64_t select, uint64_t high, uint64_t low)
{
    return low ^ (select & (high ^ low));
}

/* Applies the two lowest bits of `table` to each bit of `c`. */
static inline uint64_t pbnni_lookup_one(uint64_t table, uint64_t c)
{
    return pbnni_select(c, -((table >> 1) & 1), -(table & 1));
}

/* Applies `table` to each bit position. On tables, this composes functions. */
static inline uint64_t pbnni_lookup(unsigned table, uint64_t a, uint64_t b, uint64_t c)
{
    return pbnni_select(
        a, pbnni_select(b, pbnni_lookup_one(table >> 6, c), pbnni_lookup_one(table >> 4, c)),
        pbnni_select(b, pbnni_lookup_one(table >> 2, c), pbnni_lookup_one(table, c)));
}

/* The table of input 0 (a), 1 (b) or 2 (c). */
static inline unsigned pbnni_lookup_input(unsigned input)
{
    return input == 0 ? TABLE_A : input == 1 ? TABLE_B : TABLE_C;
}

static inline bool pbnni_lookup_reads(unsigned table, unsigned input)
{
    unsigned distance = 4U >> input;
    return (table ^ (table << distance)) & pbnni_lookup_input(input);
}

/* Reorders `operands` so that splitting on the first takes the fewest two-input gates, and returns
 * the table of the same function in the new order. */
unsigned pbnni_lookup_arrange(unsigned table, uint32_t operands[LOOKUP_INPUTS]);

#endif
