/* For kernel sources: LOOKUP(table, a, b, c) is bit 4a + 2b + c of a constant table, on vectors. */
#ifndef NETLIST_LOOKUP_VECTOR_H
#define NETLIST_LOOKUP_VECTOR_H

#include "base/vector.h"

#ifdef KERNEL_AVX512

#define LOOKUP(table, a, b, c)                                                                     \
    (vec_u64) _mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table)

#else

/* `select ? high : low`, given the tables of the two sides, in which `one` is the constant 1. */
ALWAYS_INLINE vec_u64 join(vec_u64 select, vec_u64 high, vec_u64 low, unsigned high_table,
                           unsigned low_table, unsigned one)
{
    if (high_table == low_table)
        return low;
    if (high_table == (low_table ^ one))
        return select ^ low;
    if (high_table == 0 || high_table == one)
        return high_table ? select | low : ~select & low;
    if (low_table == 0 || low_table == one)
        return low_table ? ~select | high : select & high;
    return low ^ (select & (high ^ low));
}

ALWAYS_INLINE vec_u64 lookup_one(unsigned table, vec_u64 c)
{
    uint64_t low = -(uint64_t)(table & 1), high = -(uint64_t)(table >> 1);
    return (c & (high ^ low)) ^ low;
}

ALWAYS_INLINE vec_u64 lookup_two(unsigned table, vec_u64 b, vec_u64 c)
{
    return join(b, lookup_one(table >> 2, c), lookup_one(table & 3, c), table >> 2, table & 3, 3);
}

#define LOOKUP(table, a, b, c)                                                                     \
    join(a, lookup_two((table) >> 4, b, c), lookup_two((table)&15, b, c), (table) >> 4,            \
         (table)&15, 15)

#endif

#endif
