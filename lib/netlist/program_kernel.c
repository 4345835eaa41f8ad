/* Runs a program on a block. Each table is a case of its own, so that it is a constant there. */
#include "netlist/lookup.h"
#include "netlist/lookup_vector.h"
#include "netlist/program.h"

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
