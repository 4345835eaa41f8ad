/* A netlist compiled to three-input lookups on bit-sliced data. */
#ifndef NETLIST_PROGRAM_H
#define NETLIST_PROGRAM_H

#include "base/simd.h"

#include <pbnn/netlist.h>

#include <stdbool.h>

enum { PROGRAM_WORDS = 32 }; /* of each signal in a block: 2,048 states */

/* An operand is `index * REGION_COUNT + region`: a signal of one of the caller's three arrays.
 * One that its table ignores has a region of its own, so that it never waits for a store. */
enum region { REGION_INPUT, REGION_OUTPUT, REGION_SCRATCH, REGION_IGNORED, REGION_COUNT };

static inline uint64_t *pbnni_operand(uint64_t *const regions[REGION_COUNT], uint32_t operand,
                                      size_t words)
{
    return regions[operand % REGION_COUNT] + operand / REGION_COUNT * words;
}

/* target = bit `4a + 2b + c` of table, where the table is one of those in lookup.h. */
struct operation {
    uint32_t table;
    uint32_t target;
    uint32_t a, b, c;
};

struct program;

/* Reads `inputs` and writes every signal of `outputs`. The three arrays must not overlap. */
typedef void program_kernel(const struct program *program, const uint64_t *inputs,
                            uint64_t *outputs, uint64_t *scratch);

/* Read-only once compiled, so threads share it and each brings its own scratch. */
struct program {
    size_t inputs;  /* the netlist's input bits, then its register bits */
    size_t outputs; /* its output bits, then the registers' next values */
    size_t scratch; /* signals of working space, at least 1 */
    size_t count;
    struct operation *operations;
};

/* Linear time. On failure `program` is zeroed, and a zeroed program may be freed. */
pbnn_status pbnni_program_compile(struct program *program, const pbnn_netlist *netlist,
                                  pbnn_error *err);
/* The same, for a result of pbnni_netlist_unclock(). */
pbnn_status pbnni_program_compile_flat(struct program *program, const pbnn_netlist *flat,
                                       pbnn_error *err);
void pbnni_program_free(struct program *program);

/* The kernels for blocks: signal i is the PROGRAM_WORDS words from i * PROGRAM_WORDS on,
 * and each array should start on a cache line. */
DECLARE_KERNELS(program_kernel, pbnni_program_run);

/* The plain kernel, on 64 states: signal i is word i. */
program_kernel pbnni_program_run_word;

/* Runs on one state, whose signal i is bit i. `outputs` may be `inputs`. The working space of
 * pbnni_program_bytes() must start as zeros. */
void pbnni_program_run_one(const struct program *program, const uint64_t *inputs, uint64_t *outputs,
                           uint8_t *restrict bytes);
size_t pbnni_program_bytes(const struct program *program);

/* What an input is tied to, or what an output is known to be. */
enum tie { TIE_LOW, TIE_HIGH, TIE_NONE };

/* Make a flat, folded copy of a combinational netlist, with scalar ports. Input bits whose entry
 * in `input_ties` is not TIE_NONE become that constant and are left out; so are the output bits
 * whose entry in `output_ties` is not TIE_NONE. The others keep their order and names. Either
 * array may be NULL. To fix nodes of a next-state netlist, pass the same array twice. */
pbnn_status pbnni_netlist_restrict(const pbnn_netlist *netlist, const uint8_t *input_ties,
                                   const uint8_t *output_ties, pbnn_netlist **out, pbnn_error *err);

/* What folding has shown about an output bit. Neither looks into submodules, which
 * pbnni_netlist_restrict() removes. */
enum tie pbnni_netlist_output_constant(const pbnn_netlist *netlist, size_t output);
bool pbnni_netlist_output_is_input(const pbnn_netlist *netlist, size_t output, size_t input);

#endif
