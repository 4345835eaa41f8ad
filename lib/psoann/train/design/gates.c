/*
 * A neuron that is too wide is split. An AND or an OR becomes a tree. Any other becomes a decision
 * diagram on its heaviest inputs, down to where the rest fits in one gate.
 */
#include "psoann/train/design/gates.h"

#include "base/random.h"

#include <string.h>

enum { MOST_GATES = 1 << 18, FIRST_SLOTS = 64, MOST_DIAGRAM_CELLS = 1 << 20, MOST_DEPTH = 1024 };

static wire fail(struct gates *gates, pbnn_status status)
{
    gates->status = gates->status == PBNN_OK ? status : gates->status;
    return WIRE_FALSE;
}

static bool same_gate(const struct gates *gates, const struct gate *a, const struct gate *b)
{
    return a->bias == b->bias && a->term_count == b->term_count &&
           memcmp(gates->terms + a->first_term, gates->terms + b->first_term,
                  a->term_count * sizeof *gates->terms) == 0;
}

/* The slot that holds the gate, or the empty one where it belongs. */
static uint32_t *find_slot(const struct gates *gates, const struct gate *gate)
{
    uint64_t hash = (uint32_t)gate->bias;
    for (size_t i = gate->first_term; i < gate->first_term + gate->term_count; i++)
        hash = pbnni_mix(hash + gates->terms[i].source) + (uint32_t)gates->terms[i].weight;
    size_t slot = pbnni_mix(hash) % gates->slot_count;
    while (gates->slots[slot] && !same_gate(gates, gate, &gates->nodes[gates->slots[slot]]))
        slot = (slot + 1) % gates->slot_count;
    return &gates->slots[slot];
}

static bool make_room(struct gates *gates, size_t terms)
{
    if (!RESERVE(gates->nodes, gates->node_capacity, gates->node_count + 1) ||
        !RESERVE(gates->terms, gates->term_capacity, gates->term_count + terms))
        return false;
    if (gates->slot_count > 2 * gates->node_count)
        return true;
    free(gates->slots);
    gates->slot_count = FIRST_SLOTS + 4 * gates->node_count;
    gates->slots = pbnni_array(gates->slot_count, sizeof *gates->slots);
    for (size_t node = gates->inputs + 1; gates->slots && node < gates->node_count; node++)
        *find_slot(gates, &gates->nodes[node]) = (uint32_t)node;
    return gates->slots != NULL;
}

/* The bias of the gate for "the terms add up to `threshold` or more", once it reads nodes. */
static int32_t bias_of(const struct term *terms, size_t count, int32_t threshold)
{
    int32_t bias = -threshold;
    for (size_t i = 0; i < count; i++)
        bias += terms[i].source % 2 ? terms[i].weight : 0;
    return bias;
}

/* A gate's negation has the bias -bias - 1, so the one with a bias of 0 or more is kept. */
static int32_t kept_bias(int32_t bias)
{
    return bias < 0 ? -bias - 1 : bias;
}

static wire add_gate(struct gates *gates, const struct term *terms, size_t count, int32_t threshold)
{
    if (gates->status != PBNN_OK || gates->node_count > MOST_GATES)
        return fail(gates, PBNN_ELIMIT);
    if (!make_room(gates, count))
        return fail(gates, PBNN_ENOMEM);
    int32_t bias = bias_of(terms, count, threshold);
    bool negated = bias < 0;
    struct gate gate = {gates->term_count, (uint32_t)count, 0, kept_bias(bias)};
    for (size_t i = 0; i < count; i++) {
        bool flip = terms[i].source % 2 != negated;
        gates->terms[gate.first_term + i] =
            (struct term){terms[i].source & ~1U, flip ? -terms[i].weight : terms[i].weight};
        gate.level = MAX(gate.level, gates->nodes[terms[i].source / 2].level + 1);
    }
    uint32_t *slot = find_slot(gates, &gate);
    if (!*slot) {
        *slot = (uint32_t)gates->node_count;
        gates->nodes[gates->node_count++] = gate;
        gates->term_count += count;
    }
    return 2 * *slot + negated;
}

/* The AND of the terms' sources, or the OR. It overwrites the terms. */
static wire add_tree(struct gates *gates, struct term *terms, size_t count, bool all)
{
    size_t arity = (size_t)MIN(gates->limits.fan_in, gates->limits.bias + 1);
    for (size_t i = 0; i < count; i++)
        terms[i].weight = 1;
    while (count > 1) {
        size_t made = 0;
        for (size_t first = 0; first < count; first += arity) {
            size_t taken = MIN(arity, count - first);
            terms[made++].source =
                taken == 1 ? terms[first].source
                           : add_gate(gates, terms + first, taken, all ? (int32_t)taken : 1);
        }
        count = made;
    }
    return terms[0].source;
}

static wire add_pair(struct gates *gates, wire a, wire b, bool all)
{
    wire neutral = all ? WIRE_TRUE : WIRE_FALSE;
    if (a == neutral || a == b || b == (neutral ^ 1))
        return b;
    if (b == neutral || a == (neutral ^ 1))
        return a;
    return add_tree(gates, (struct term[]){{MIN(a, b), 1}, {MAX(a, b), 1}}, 2, all);
}

/* `low`, or else `choice` and `high`. */
static wire add_choice(struct gates *gates, wire choice, wire low, wire high)
{
    const struct limits *limits = &gates->limits;
    if (low == high)
        return low;
    struct term terms[] = {{low, 2}, {high, 1}, {choice, 1}};
    if (low > WIRE_TRUE && high > WIRE_TRUE && limits->fan_in > 2 && limits->range > 1 &&
        kept_bias(bias_of(terms, COUNT_OF(terms), 2)) <= limits->bias)
        return add_gate(gates, terms, COUNT_OF(terms), 2);
    return add_pair(gates, low, add_pair(gates, choice, high, true), false);
}

/* One neuron, with positive weights in descending order. */
struct splitter {
    struct gates *gates;
    struct term *terms, *scratch;
    size_t count;
    int32_t total;
    wire *known; /* for each first term and threshold, the wire + 1, or 0 */
};

static int compare_sources(const void *a, const void *b)
{
    const struct term *left = a, *right = b;
    return (left->source > right->source) - (left->source < right->source);
}

static int compare_weights(const void *a, const void *b)
{
    const struct term *left = a, *right = b;
    return left->weight != right->weight ? right->weight - left->weight : compare_sources(a, b);
}

static wire split(struct splitter *splitter, size_t first, int32_t total, int32_t threshold);

static wire decide(struct splitter *splitter, size_t first, int32_t total, int32_t threshold)
{
    struct term term = splitter->terms[first];
    wire low = split(splitter, first + 1, total - term.weight, threshold);
    wire high = split(splitter, first + 1, total - term.weight, threshold - term.weight);
    return add_choice(splitter->gates, term.source, low, high);
}

static wire split_once(struct splitter *splitter, size_t first, int32_t total, int32_t threshold)
{
    struct gates *gates = splitter->gates;
    const struct term *terms = splitter->terms + first;
    size_t count = splitter->count - first;
    int32_t lightest = terms[count - 1].weight;
    bool any = threshold <= lightest, all = threshold > total - lightest;
    bool fits = count <= (size_t)gates->limits.fan_in &&
                kept_bias(bias_of(terms, count, threshold)) <= gates->limits.bias;
    if (fits && !any && !all)
        return add_gate(gates, terms, count, threshold);
    if (any || all) {
        memcpy(splitter->scratch, terms, count * sizeof *terms);
        qsort(splitter->scratch, count, sizeof *terms, compare_sources);
        return add_tree(gates, splitter->scratch, count, all);
    }
    uint64_t cells = (uint64_t)splitter->count * (uint64_t)(splitter->total + 1);
    if (cells > MOST_DIAGRAM_CELLS || splitter->count > MOST_DEPTH)
        return fail(gates, PBNN_ELIMIT);
    if (!splitter->known && !(splitter->known = pbnni_array(cells, sizeof *splitter->known)))
        return fail(gates, PBNN_ENOMEM);
    return decide(splitter, first, total, threshold);
}

/* The wire for "the terms from `first` on, whose weights make `total`, reach `threshold`". */
static wire split(struct splitter *splitter, size_t first, int32_t total, int32_t threshold)
{
    if (threshold <= 0 || threshold > total || splitter->gates->status != PBNN_OK)
        return threshold <= 0 ? WIRE_TRUE : WIRE_FALSE;
    size_t cell = first * (size_t)(splitter->total + 1) + (size_t)threshold;
    if (splitter->known && splitter->known[cell])
        return splitter->known[cell] - 1;
    wire result = split_once(splitter, first, total, threshold);
    if (splitter->known)
        splitter->known[cell] = result + 1;
    return result;
}

/* Weight i of the line reads `sources[i]`. `terms` has room for twice the weights. */
static wire add_line(struct gates *gates, struct line line, const wire *sources, struct term *terms)
{
    struct splitter splitter = {.gates = gates, .terms = terms, .scratch = terms + line.count};
    int32_t threshold = -*line.bias;
    for (size_t i = 0; i < line.count; i++) {
        int32_t weight = *line_weight(line, i);
        struct term term = {sources[i] ^ (weight < 0), abs(weight)};
        threshold -= MIN(weight, 0) + (term.source == WIRE_TRUE ? term.weight : 0);
        if (weight && term.source > WIRE_TRUE) {
            terms[splitter.count++] = term;
            splitter.total += term.weight;
        }
    }
    qsort(terms, splitter.count, sizeof *terms, compare_weights);
    wire result = split(&splitter, 0, splitter.total, threshold);
    free(splitter.known);
    return result;
}

pbnn_status psoanni_gates_init(struct gates *gates, size_t inputs, size_t outputs)
{
    gates->inputs = inputs;
    gates->outputs = outputs;
    gates->node_count = gates->node_capacity = inputs + 1;
    gates->nodes = pbnni_array(gates->node_count, sizeof *gates->nodes);
    gates->results = pbnni_array(outputs, sizeof *gates->results);
    return gates->nodes && gates->results ? PBNN_OK : PBNN_ENOMEM;
}

pbnn_status psoanni_gates_add(struct gates *gates, const struct draft *draft, const wire *sources,
                              wire *results)
{
    wire *hidden = pbnni_array(draft->neurons, sizeof *hidden);
    struct term *terms = pbnni_array(2 * MAX(draft->inputs, draft->neurons), sizeof *terms);
    if (hidden && terms) {
        for (size_t neuron = 0; neuron < draft->neurons; neuron++)
            hidden[neuron] = add_line(gates, draft_line(draft, neuron), sources, terms);
        for (size_t output = 0; output < draft->outputs; output++)
            results[output] =
                add_line(gates, draft_line(draft, draft->neurons + output), hidden, terms);
    } else {
        fail(gates, PBNN_ENOMEM);
    }
    free(hidden);
    free(terms);
    return gates->status;
}

pbnn_status psoanni_gates_build(struct gates *gates, const struct draft *draft)
{
    wire sources[TABLE_MAX_INPUTS];
    for (size_t input = 0; input < draft->inputs; input++)
        sources[input] = input_wire(input);
    TRY(psoanni_gates_init(gates, draft->inputs, draft->outputs));
    return psoanni_gates_add(gates, draft, sources, gates->results);
}

void psoanni_gates_free(struct gates *gates)
{
    free(gates->results);
    free(gates->nodes);
    free(gates->terms);
    free(gates->slots);
}
