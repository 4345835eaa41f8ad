/* Gates, folded and brought to a normal form so that equal ones are shared. */
#include "base/random.h"
#include "netlist/graph.h"
#include "netlist/lookup.h"

#include <string.h>

enum { FIRST_TABLE_SIZE = 128 };

/* An entry of the hash table is a node's number, under a few bits of its hash. Those spare a large
 * netlist most of its cache misses. */
#define NODE_BITS ((uint32_t)NETLIST_MOST_ITEMS - 1)

/* The place of an equal gate in the hash table, or the free one where it belongs. */
static uint32_t *find_gate(const pbnn_netlist *netlist, const struct node *gate, uint32_t *tag)
{
    uint64_t hash = pbnni_mix(((uint64_t)gate->in[0] << 32 | gate->in[1]) * GOLDEN_RATIO_64 +
                              ((uint64_t)gate->in[2] << 32 | gate->kind));
    size_t mask = netlist->shared_size - 1;
    *tag = (uint32_t)(hash >> 32) & ~NODE_BITS;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        uint32_t entry = netlist->shared[at];
        const struct node *other = &netlist->nodes.items[entry & NODE_BITS];
        if (entry == 0 || ((entry & ~NODE_BITS) == *tag && other->kind == gate->kind &&
                           memcmp(other->in, gate->in, sizeof gate->in) == 0))
            return &netlist->shared[at];
    }
}

/* Keeps the hash table at most half full. */
static bool make_room_to_share(pbnn_netlist *netlist)
{
    if (netlist->gate_count < netlist->shared_size / 2)
        return true;
    size_t size = MAX(2 * netlist->shared_size, FIRST_TABLE_SIZE);
    uint32_t *table = pbnni_netlist_array(netlist, size, sizeof *table);
    if (!table)
        return false;
    free(netlist->shared);
    netlist->shared = table;
    netlist->shared_size = size;
    for (uint32_t i = 0, tag; i < netlist->nodes.count; i++) {
        if (!pbnni_fan_in(&netlist->nodes.items[i]))
            continue;
        uint32_t *place = find_gate(netlist, &netlist->nodes.items[i], &tag);
        *place = tag | i;
    }
    return true;
}

static pbnn_signal share(pbnn_netlist *netlist, enum node_kind kind, pbnn_signal a, pbnn_signal b,
                         pbnn_signal c)
{
    if (!make_room_to_share(netlist))
        return PBNN_LOW;
    struct node gate = {.kind = kind, .in = {a, b, c}};
    uint32_t tag, *place = find_gate(netlist, &gate, &tag);
    if (*place == 0 && GROW(netlist, nodes, 1)) {
        *place = tag | (uint32_t)netlist->nodes.count;
        PUSH(netlist, nodes) = gate;
        netlist->gate_count++;
    }
    return pbnni_signal_of(*place & NODE_BITS);
}

/* The greatest of some signals exists only if they all do. */
static bool accepts(pbnn_netlist *netlist, pbnn_signal greatest)
{
    return pbnni_netlist_accepts(netlist, 1, &greatest);
}

static void order(pbnn_signal *low, pbnn_signal *high)
{
    pbnn_signal least = MIN(*low, *high);
    *high = MAX(*low, *high);
    *low = least;
}

static bool is_constant(pbnn_signal signal)
{
    return signal <= PBNN_HIGH;
}

pbnn_signal pbnn_netlist_not(pbnn_netlist *netlist, pbnn_signal a)
{
    return accepts(netlist, a) ? pbnni_invert(a) : PBNN_LOW;
}

pbnn_signal pbnn_netlist_and(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b)
{
    order(&a, &b);
    if (!accepts(netlist, b) || a == PBNN_LOW || a == pbnni_invert(b))
        return PBNN_LOW;
    return a == PBNN_HIGH || a == b ? b : share(netlist, NODE_AND, a, b, PBNN_LOW);
}

pbnn_signal pbnn_netlist_or(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b)
{
    return pbnn_netlist_not(netlist, pbnn_netlist_and(netlist, pbnni_invert(a), pbnni_invert(b)));
}

pbnn_signal pbnn_netlist_xor(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b)
{
    order(&a, &b);
    if (!accepts(netlist, b))
        return PBNN_LOW;
    bool invert = pbnni_is_inverted(a) != pbnni_is_inverted(b);
    a = pbnni_signal_of(pbnni_node_of(a));
    b = pbnni_signal_of(pbnni_node_of(b));
    pbnn_signal plain = a == b          ? PBNN_LOW
                        : a == PBNN_LOW ? b
                                        : share(netlist, NODE_XOR, a, b, PBNN_LOW);
    return pbnni_invert_if(plain, invert);
}

/* `signal`, where `known` is 1. */
static pbnn_signal assuming(pbnn_signal known, pbnn_signal signal)
{
    return signal == known ? PBNN_HIGH : signal == pbnni_invert(known) ? PBNN_LOW : signal;
}

pbnn_signal pbnn_netlist_mux(pbnn_netlist *netlist, pbnn_signal select, pbnn_signal high,
                             pbnn_signal low)
{
    if (!accepts(netlist, MAX(select, MAX(high, low))))
        return PBNN_LOW;
    if (pbnni_is_inverted(select))
        return pbnn_netlist_mux(netlist, pbnni_invert(select), low, high);
    if (select == PBNN_LOW)
        return low;
    high = assuming(select, high);
    low = assuming(pbnni_invert(select), low);
    if (high == low)
        return low;
    if (high == pbnni_invert(low))
        return pbnn_netlist_xor(netlist, select, low);
    if (is_constant(high))
        return high == PBNN_HIGH ? pbnn_netlist_or(netlist, select, low)
                                 : pbnn_netlist_and(netlist, pbnni_invert(select), low);
    if (is_constant(low))
        return low == PBNN_HIGH ? pbnn_netlist_or(netlist, pbnni_invert(select), high)
                                : pbnn_netlist_and(netlist, select, high);
    bool invert = pbnni_is_inverted(low);
    return pbnni_invert_if(share(netlist, NODE_MUX, select, pbnni_invert_if(high, invert),
                                 pbnni_invert_if(low, invert)),
                           invert);
}

pbnn_signal pbnn_netlist_majority(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b,
                                  pbnn_signal c)
{
    order(&a, &b);
    order(&b, &c);
    order(&a, &b);
    if (!accepts(netlist, c))
        return PBNN_LOW;
    if (a == b || b == c)
        return b;
    if (a == pbnni_invert(b))
        return c;
    if (b == pbnni_invert(c))
        return a;
    if (is_constant(a))
        return a == PBNN_HIGH ? pbnn_netlist_or(netlist, b, c) : pbnn_netlist_and(netlist, b, c);
    bool invert = pbnni_is_inverted(a) + pbnni_is_inverted(b) + pbnni_is_inverted(c) >= 2;
    return pbnni_invert_if(share(netlist, NODE_MAJORITY, pbnni_invert_if(a, invert),
                                 pbnni_invert_if(b, invert), pbnni_invert_if(c, invert)),
                           invert);
}

unsigned pbnni_gate_table(const struct node *gate)
{
    unsigned a = pbnni_is_inverted(gate->in[0]) ? TABLE_A ^ TABLE_ONE : TABLE_A;
    unsigned b = pbnni_is_inverted(gate->in[1]) ? TABLE_B ^ TABLE_ONE : TABLE_B;
    unsigned c = pbnni_is_inverted(gate->in[2]) ? TABLE_C ^ TABLE_ONE : TABLE_C;
    switch (gate->kind) {
    case NODE_AND:
        return a & b;
    case NODE_XOR:
        return a ^ b;
    case NODE_MUX:
        return (unsigned)pbnni_select(a, b, c);
    default:
        return (a & b) | (c & (a | b));
    }
}

/* The function of the last `count` of three operands that the low 2^count bits of `table` give. */
static pbnn_signal expand(pbnn_netlist *netlist, unsigned table, const pbnn_signal *operands,
                          unsigned count)
{
    if (count == 0)
        return table & 1 ? PBNN_HIGH : PBNN_LOW;
    pbnn_signal high = expand(netlist, table >> (1U << (count - 1)), operands, count - 1);
    pbnn_signal low = expand(netlist, table, operands, count - 1);
    return pbnn_netlist_mux(netlist, operands[LOOKUP_INPUTS - count], high, low);
}

pbnn_signal pbnn_netlist_lookup(pbnn_netlist *netlist, uint8_t table, pbnn_signal a, pbnn_signal b,
                                pbnn_signal c)
{
    for (unsigned flips = 0; flips < 1U << LOOKUP_INPUTS; flips++) {
        struct node vote = {.kind = NODE_MAJORITY, .in = {flips & 1, (flips >> 1) & 1, flips >> 2}};
        if (pbnni_gate_table(&vote) == table)
            return pbnn_netlist_majority(netlist, a ^ vote.in[0], b ^ vote.in[1], c ^ vote.in[2]);
    }
    pbnn_signal operands[LOOKUP_INPUTS] = {a, b, c};
    unsigned arranged = pbnni_lookup_arrange(table, operands);
    return expand(netlist, arranged, operands, LOOKUP_INPUTS);
}

static pbnn_signal conjunction(pbnn_netlist *netlist, size_t count, const pbnn_signal *bits,
                               bool of_inverses)
{
    if (count <= 1)
        return count ? pbnni_invert_if(bits[0], of_inverses) : PBNN_HIGH;
    size_t half = (count + 1) / 2;
    pbnn_signal first = conjunction(netlist, half, bits, of_inverses);
    return pbnn_netlist_and(netlist, first,
                            conjunction(netlist, count - half, bits + half, of_inverses));
}

pbnn_signal pbnn_netlist_all(pbnn_netlist *netlist, size_t count, const pbnn_signal *bits)
{
    pbnn_signal all = conjunction(netlist, count, bits, false);
    return accepts(netlist, all) ? all : PBNN_LOW;
}

pbnn_signal pbnn_netlist_any(pbnn_netlist *netlist, size_t count, const pbnn_signal *bits)
{
    return pbnn_netlist_not(netlist, conjunction(netlist, count, bits, true));
}

pbnn_signal pbnni_full_adder(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b,
                             pbnn_signal *carry)
{
    pbnn_signal sum = pbnn_netlist_xor(netlist, pbnn_netlist_xor(netlist, a, b), *carry);
    *carry = pbnn_netlist_majority(netlist, a, b, *carry);
    return sum;
}

pbnn_signal pbnn_netlist_wire(pbnn_netlist *netlist, const char *name, pbnn_signal signal)
{
    if (!accepts(netlist, signal))
        return PBNN_LOW;
    struct node *node = &netlist->nodes.items[pbnni_node_of(signal)];
    if (node->kind >= NODE_PIN && !node->label && *name)
        node->label = pbnni_netlist_intern(netlist, name) << 1 | pbnni_is_inverted(signal);
    return signal;
}
