/* Covers a gate graph with three-input lookups, and gives each result a place. */
#include "netlist/program.h"

#include "netlist/graph.h"
#include "netlist/lookup.h"

enum { MOST_MERGES = 6 }; /* for one gate in one pass, which keeps the time linear */

#define NO_OPERAND UINT32_MAX

/* A gate as a function of earlier nodes. */
struct cut {
    uint32_t leaves[LOOKUP_INPUTS];
    uint8_t count, table;
};

struct value {
    struct cut cut;
    uint32_t operand;
    uint32_t readers; /* operations still to be emitted that read it */
    bool is_gate;
    bool inverted; /* stored as its inverse, to suit an output */
};

struct compiler {
    const pbnn_netlist *netlist;
    struct program *program;
    struct value *values;
    uint32_t *free_slots;
    size_t free_count;
};

static uint32_t operand_at(enum region region, size_t index)
{
    return (uint32_t)index * REGION_COUNT + region;
}

/* The table of `leaf` in `cut`, which gains it if need be; 0 if there is no room. */
static unsigned place_leaf(struct cut *cut, uint32_t leaf)
{
    unsigned at = 0;
    while (at < cut->count && cut->leaves[at] != leaf)
        at++;
    if (at == LOOKUP_INPUTS)
        return 0;
    if (at == cut->count)
        cut->leaves[cut->count++] = leaf;
    return pbnni_lookup_input(at);
}

static uint8_t compose(unsigned table, const unsigned inputs[LOOKUP_INPUTS])
{
    return (uint8_t)pbnni_lookup(table, inputs[0], inputs[1], inputs[2]);
}

static void drop_unread_leaves(struct cut *cut)
{
    struct cut kept = {0};
    unsigned inputs[LOOKUP_INPUTS] = {0};
    for (unsigned k = 0; k < cut->count; k++)
        if (pbnni_lookup_reads(cut->table, k))
            inputs[k] = place_leaf(&kept, cut->leaves[k]);
    if (kept.count == cut->count)
        return;
    kept.table = compose(cut->table, inputs);
    *cut = kept;
}

/* Replaces the leaves whose bits are set in `chosen` with their own cuts, if three leaves are
 * still enough. */
static bool merge(struct cut *cut, unsigned chosen, const struct value *values)
{
    struct cut merged = {0};
    unsigned inputs[LOOKUP_INPUTS] = {0};
    for (unsigned k = 0; k < cut->count; k++) {
        struct cut itself = {{cut->leaves[k]}, 1, TABLE_A};
        const struct cut *inner = (chosen >> k) & 1 ? &values[cut->leaves[k]].cut : &itself;
        unsigned inner_inputs[LOOKUP_INPUTS] = {0};
        for (unsigned j = 0; j < inner->count; j++) {
            inner_inputs[j] = place_leaf(&merged, inner->leaves[j]);
            if (!inner_inputs[j])
                return false;
        }
        inputs[k] = inner == &itself ? inner_inputs[0] : compose(inner->table, inner_inputs);
    }
    merged.table = compose(cut->table, inputs);
    drop_unread_leaves(&merged);
    *cut = merged;
    return true;
}

/* Merges into `cut` as many as fit of the gates that have at most `most_uses` uses. */
static bool widen(struct cut *cut, const struct value *values, const uint32_t *uses,
                  uint32_t most_uses)
{
    unsigned allowed = 0;
    for (unsigned k = 0; k < cut->count; k++)
        if (values[cut->leaves[k]].is_gate && uses[cut->leaves[k]] <= most_uses)
            allowed |= 1U << k;
    for (unsigned chosen = allowed; chosen; chosen = (chosen - 1) & allowed)
        if (merge(cut, chosen, values))
            return true;
    return false;
}

/* Merging a gate that has one use always saves an operation, so those go first. A shared gate is
 * then repeated wherever there is an input to spare, and vanishes if that is everywhere. */
static void choose_cuts(const pbnn_netlist *netlist, const uint32_t *uses, struct value *values)
{
    static const uint32_t most_uses[] = {1, UINT32_MAX};
    for (size_t i = 0; i < netlist->nodes.count; i++) {
        const struct node *node = &netlist->nodes.items[i];
        struct value *value = &values[i];
        value->operand = NO_OPERAND;
        value->is_gate = uses[i] && pbnni_fan_in(node);
        if (!value->is_gate)
            continue;
        value->cut.table = (uint8_t)pbnni_gate_table(node);
        for (unsigned k = 0; k < pbnni_fan_in(node); k++)
            value->cut.leaves[value->cut.count++] = pbnni_node_of(node->in[k]);
    }
    for (size_t pass = 0; pass < COUNT_OF(most_uses); pass++)
        for (size_t i = 0; i < netlist->nodes.count; i++)
            for (unsigned merges = 0; merges < MOST_MERGES; merges++)
                if (!widen(&values[i].cut, values, uses, most_uses[pass]))
                    break;
}

/* A gate that is an output is computed in place. */
static void place_ports(const pbnn_netlist *netlist, struct value *values)
{
    for (size_t i = 0; i < netlist->inputs.count; i++)
        values[pbnni_node_of(netlist->inputs.items[i].signal)].operand =
            operand_at(REGION_INPUT, i);
    for (size_t i = 0; i < netlist->outputs.count; i++) {
        pbnn_signal signal = netlist->outputs.items[i].signal;
        struct value *value = &values[pbnni_node_of(signal)];
        if (value->is_gate && value->operand == NO_OPERAND) {
            value->operand = operand_at(REGION_OUTPUT, i);
            value->inverted = pbnni_is_inverted(signal);
        }
    }
}

static bool is_computed(const struct value *value)
{
    return value->is_gate && (value->readers || value->operand != NO_OPERAND);
}

/* Returns the number of gates that take an operation. */
static size_t count_readers(struct value *values, size_t count)
{
    size_t computed = 0;
    for (size_t i = count; i-- > 0;) {
        if (!is_computed(&values[i]))
            continue;
        computed++;
        for (unsigned k = 0; k < values[i].cut.count; k++)
            values[values[i].cut.leaves[k]].readers++;
    }
    return computed;
}

static void emit(struct compiler *compiler, const struct cut *cut, bool invert, uint32_t target)
{
    uint32_t operands[LOOKUP_INPUTS] = {REGION_IGNORED, REGION_IGNORED, REGION_IGNORED};
    unsigned inputs[LOOKUP_INPUTS] = {0};
    for (unsigned k = 0; k < cut->count; k++) {
        const struct value *leaf = &compiler->values[cut->leaves[k]];
        operands[k] = leaf->operand;
        inputs[k] = pbnni_lookup_input(k) ^ (leaf->inverted ? TABLE_ONE : 0);
    }
    unsigned table = compose(cut->table, inputs) ^ (invert ? TABLE_ONE : 0);
    table = pbnni_lookup_arrange(table, operands);
    compiler->program->operations[compiler->program->count++] =
        (struct operation){table, target, operands[0], operands[1], operands[2]};
}

/* The result may take the slot of an operand that is read for the last time. */
static void emit_gate(struct compiler *compiler, struct value *gate)
{
    for (unsigned k = 0; k < gate->cut.count; k++) {
        struct value *leaf = &compiler->values[gate->cut.leaves[k]];
        if (--leaf->readers == 0 && leaf->operand % REGION_COUNT == REGION_SCRATCH)
            compiler->free_slots[compiler->free_count++] = leaf->operand;
    }
    if (gate->operand == NO_OPERAND)
        gate->operand = compiler->free_count
                            ? compiler->free_slots[--compiler->free_count]
                            : operand_at(REGION_SCRATCH, compiler->program->scratch++);
    emit(compiler, &gate->cut, gate->inverted, gate->operand);
}

static void emit_all(struct compiler *compiler)
{
    const pbnn_netlist *netlist = compiler->netlist;
    for (size_t i = 0; i < netlist->nodes.count; i++)
        if (is_computed(&compiler->values[i]))
            emit_gate(compiler, &compiler->values[i]);
    for (size_t i = 0; i < netlist->outputs.count; i++) {
        pbnn_signal signal = netlist->outputs.items[i].signal;
        uint32_t node = pbnni_node_of(signal), target = operand_at(REGION_OUTPUT, i);
        struct cut copy = node ? (struct cut){{node}, 1, TABLE_A} : (struct cut){0};
        if (compiler->values[node].operand != target)
            emit(compiler, &copy, pbnni_is_inverted(signal), target);
    }
    compiler->program->scratch = MAX(compiler->program->scratch, 1);
}

static bool compile(struct program *program, const pbnn_netlist *flat, uint32_t *uses,
                    struct value *values)
{
    choose_cuts(flat, uses, values);
    place_ports(flat, values);
    size_t most = count_readers(values, flat->nodes.count) + flat->outputs.count;
    program->operations = pbnni_array(most, sizeof *program->operations);
    if (!program->operations)
        return false;
    program->inputs = flat->inputs.count;
    program->outputs = flat->outputs.count;
    /* `uses` has served, and is long enough for every slot. */
    emit_all(&(struct compiler){flat, program, values, uses, 0});
    return true;
}

pbnn_status pbnni_program_compile_flat(struct program *program, const pbnn_netlist *flat,
                                       pbnn_error *err)
{
    *program = (struct program){0};
    uint32_t *uses = pbnni_netlist_uses(flat);
    struct value *values = pbnni_array(flat->nodes.count, sizeof *values);
    bool compiled = uses && values && compile(program, flat, uses, values);
    free(uses);
    free(values);
    return compiled ? PBNN_OK : pbnni_no_memory(err);
}

pbnn_status pbnni_program_compile(struct program *program, const pbnn_netlist *netlist,
                                  pbnn_error *err)
{
    *program = (struct program){0};
    TRY(pbnn_netlist_status(netlist, err));
    if (netlist->cells.count == 0 && netlist->registers.count == 0)
        return pbnni_program_compile_flat(program, netlist, err);
    pbnn_netlist *flat;
    TRY(pbnni_netlist_unclock(netlist, &flat, err));
    pbnn_status status = pbnni_program_compile_flat(program, flat, err);
    pbnn_netlist_free(flat);
    return status;
}

void pbnni_program_free(struct program *program)
{
    free(program->operations);
    *program = (struct program){0};
}

void pbnni_program_run_word(const struct program *program, const uint64_t *inputs,
                            uint64_t *outputs, uint64_t *scratch)
{
    /* No target is an input. */
    uint64_t *const regions[REGION_COUNT] = {(uint64_t *)inputs, outputs, scratch, scratch};
    for (size_t i = 0; i < program->count; i++) {
        const struct operation *operation = &program->operations[i];
        uint64_t a = *pbnni_operand(regions, operation->a, 1);
        uint64_t b = *pbnni_operand(regions, operation->b, 1);
        uint64_t c = *pbnni_operand(regions, operation->c, 1);
        *pbnni_operand(regions, operation->target, 1) = pbnni_lookup(operation->table, a, b, c);
    }
}

size_t pbnni_program_bytes(const struct program *program)
{
    size_t words = pbnni_words(MAX(MAX(program->inputs, program->outputs), program->scratch));
    return words * 64 * REGION_COUNT;
}

/* Each signal is the byte that its operand numbers, so the regions lie interleaved. */
void pbnni_program_run_one(const struct program *program, const uint64_t *inputs, uint64_t *outputs,
                           uint8_t *restrict bytes)
{
    for (size_t word = 0; word < pbnni_words(program->inputs); word++) {
        uint8_t *first = bytes + word * 64 * REGION_COUNT + REGION_INPUT;
        for (size_t bit = 0; bit < MIN(program->inputs - word * 64, 64); bit += 8)
#pragma GCC unroll 8
            for (size_t k = 0; k < 8; k++)
                first[(bit + k) * REGION_COUNT] = inputs[word] >> bit >> k & 1;
    }
    const struct operation *end = program->operations + program->count;
    for (const struct operation *at = program->operations; at < end; at++)
        bytes[at->target] = at->table >> (4 * bytes[at->a] + 2 * bytes[at->b] + bytes[at->c]) & 1;
    for (size_t word = 0; word < pbnni_words(program->outputs); word++) {
        const uint8_t *first = bytes + word * 64 * REGION_COUNT + REGION_OUTPUT;
        uint64_t bits = 0;
        for (size_t bit = 0; bit < MIN(program->outputs - word * 64, 64); bit += 8) {
            uint64_t eight = 0;
#pragma GCC unroll 8
            for (size_t k = 0; k < 8; k++)
                eight |= (uint64_t)first[(bit + k) * REGION_COUNT] << k;
            bits |= eight << bit;
        }
        outputs[word] = bits;
    }
}
