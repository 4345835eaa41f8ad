#include "netlist/lookup.h"

#include <limits.h>
#include <string.h>

enum { HALF_ONE = 0xF };

/* Gates for a function of two inputs: none for a constant, an input or its inverse. */
static unsigned half_cost(unsigned half)
{
    return pbnni_lookup_reads(half, 1) && pbnni_lookup_reads(half, 2);
}

static unsigned split_cost(unsigned table)
{
    enum { SIMPLE_JOIN = 1, MULTIPLEXER = 3 };
    unsigned high = table >> 4, low = table & HALF_ONE;
    if (high == low)
        return half_cost(low);
    if (high == (low ^ HALF_ONE))
        return SIMPLE_JOIN + half_cost(low);
    bool constant_half = high == 0 || high == HALF_ONE || low == 0 || low == HALF_ONE;
    return (constant_half ? SIMPLE_JOIN : MULTIPLEXER) + half_cost(high) + half_cost(low);
}

/* Exchanges the rows in `moved` with those `distance` above them. */
static unsigned swap_rows(unsigned table, unsigned moved, unsigned distance)
{
    unsigned differing = (table ^ (table >> distance)) & moved;
    return table ^ differing ^ (differing << distance);
}

unsigned pbnni_lookup_arrange(unsigned table, uint32_t operands[LOOKUP_INPUTS])
{
    enum { ORDERS = 6 };
    uint32_t order[LOOKUP_INPUTS];
    memcpy(order, operands, sizeof order);
    unsigned best = UINT_MAX;
    /* Exchanging a with b and b with c, in turn, visits every order. */
    for (unsigned step = 0; step < ORDERS; step++) {
        unsigned rank = split_cost(table) << CHAR_BIT | table;
        if (rank < best) {
            best = rank;
            memcpy(operands, order, sizeof order);
        }
        unsigned first = step % 2;
        table = first == 0 ? swap_rows(table, TABLE_B & ~TABLE_A, 2)
                           : swap_rows(table, TABLE_C & ~TABLE_B, 1);
        uint32_t kept = order[first];
        order[first] = order[first + 1];
        order[first + 1] = kept;
    }
    return best & TABLE_ONE;
}
