/* Runs a program on a block. Each table is a case of its own, so that it is a constant there. */
#include "base/vector.h"
#include "netlist/lookup.h"
#include "netlist/program.h"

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

enum { VECTORS = PROGRAM_WORDS / VECTOR_WORDS };

/* An operand that the table ignores is not loaded. */
#define OPERAND(table, input, signal) (pbnni_lookup_reads(table, input) ? (signal)[i] : zero)

#define RUN_TABLE(table)                                                                           \
    case table:                                                                                    \
        _Pragma("GCC unroll 4") for (unsigned i = 0; i < VECTORS; i++) target[i] =                 \
            LOOKUP(table, OPERAND(table, 0, a), OPERAND(table, 1, b), OPERAND(table, 2, c));       \
        break;

void KERNEL(pbnni_program_run)(const struct program *program, const uint64_t *inputs,
                               uint64_t *outputs, uint64_t *scratch)
{
    /* No target is an input. */
    uint64_t *const regions[REGION_COUNT] = {(uint64_t *)inputs, outputs, scratch, scratch};
    const vec_u64 zero = {0};
    const struct operation *end = program->operations + program->count;
    for (const struct operation *operation = program->operations; operation < end; operation++) {
        const vec_u64 *a = (vec_u64 *)pbnni_operand(regions, operation->a, PROGRAM_WORDS);
        const vec_u64 *b = (vec_u64 *)pbnni_operand(regions, operation->b, PROGRAM_WORDS);
        const vec_u64 *c = (vec_u64 *)pbnni_operand(regions, operation->c, PROGRAM_WORDS);
        vec_u64 *target = (vec_u64 *)pbnni_operand(regions, operation->target, PROGRAM_WORDS);
        switch (operation->table) {
            ARRANGED_TABLES(RUN_TABLE)
        default:
            break;
        }
    }
}
