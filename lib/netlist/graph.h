/*
 * The inside of a netlist.
 *
 * A signal is twice a node's number, plus 1 if inverted. Node 0 is the constant 0. A gate or cell
 * reads only earlier nodes, so their order is an order of evaluation. The lists hold plain 32-bit
 * fields and no pointers, so that modules are copied and compared as bytes.
 */
#ifndef NETLIST_GRAPH_H
#define NETLIST_GRAPH_H

#include "base/fail.h"
#include "base/memory.h"

#include <pbnn/netlist.h>

#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

enum {
    NETLIST_MOST_ITEMS = 1 << 28, /* in any list, which leaves spare bits in a 32-bit index */
    NETLIST_MOST_LEVELS = 32,     /* of submodules */
};

enum node_kind {
    NODE_CONSTANT,
    NODE_INPUT,
    NODE_STATE, /* a register's bit */
    NODE_PIN,   /* a cell's output */
    NODE_AND,
    NODE_XOR,
    NODE_MUX, /* in[0] ? in[1] : in[2] */
    NODE_MAJORITY,
};

struct node {
    uint32_t kind;
    union {
        pbnn_signal in[3]; /* of a gate; PBNN_LOW where unused */
        struct {
            uint32_t owner;   /* the port, register or cell */
            uint32_t bit;     /* within the owner */
            uint32_t initial; /* of a register's bit */
        };
    };
    uint32_t label; /* 0, or twice the wire's name, plus 1 if the name is for the inverse */
};

enum direction { PORT_CLOCK, PORT_INPUT, PORT_OUTPUT };

/* Names are offsets into `strings`. */
struct port {
    uint32_t name, direction, is_vector, width;
    uint32_t first; /* in `inputs` or `outputs` */
};

struct port_bit {
    pbnn_signal signal;
    uint32_t port;
};

struct flops {
    uint32_t name, width, first_node, is_driven;
    uint32_t next; /* in `wiring` */
    pbnn_signal enable, reset;
};

#define CELL_ADDER UINT32_MAX

/* An instance of a submodule, or an adder, whose inputs are a, b and the carry. */
struct cell {
    uint32_t name;
    uint32_t module;              /* in the top module's `library`, or CELL_ADDER */
    uint32_t first_input, inputs; /* in `wiring` */
    uint32_t first_node, outputs;
};

struct pbnn_netlist {
    pbnn_status status;
    const char *failure; /* static */
    uint32_t name;
    uint32_t levels; /* of submodules below */
    bool has_clock;

    LIST_OF(char) strings, comments;
    LIST_OF(struct node) nodes;
    LIST_OF(struct port) ports;
    LIST_OF(struct port_bit) inputs, outputs;
    LIST_OF(struct flops) registers;
    LIST_OF(struct cell) cells;
    LIST_OF(pbnn_signal) wiring;

    /* The rest is empty in a submodule. */
    LIST_OF(pbnn_netlist *) library; /* every submodule at any level, each after those it uses */
    uint32_t *shared;                /* hash table of the gates; 0 marks a free place */
    size_t shared_size, gate_count;
    LIST_OF(uint8_t) vectors; /* for each, its input bits and then its output bits */
    size_t vector_count;
    bool checks_power_up; /* the first vector has no edge */
    uint32_t vcd;
};

static inline uint32_t pbnni_node_of(pbnn_signal signal)
{
    return signal >> 1;
}

static inline pbnn_signal pbnni_signal_of(size_t node)
{
    return (pbnn_signal)node << 1;
}

static inline bool pbnni_is_inverted(pbnn_signal signal)
{
    return signal & 1;
}

static inline pbnn_signal pbnni_invert_if(pbnn_signal signal, bool invert)
{
    return signal ^ invert;
}

static inline pbnn_signal pbnni_invert(pbnn_signal signal)
{
    return signal ^ 1;
}

/* The number of signals that a node reads: 0 unless it is a gate. */
static inline unsigned pbnni_fan_in(const struct node *node)
{
    return node->kind < NODE_AND ? 0 : node->kind < NODE_MUX ? 2 : 3;
}

static inline const char *pbnni_string(const pbnn_netlist *netlist, uint32_t name)
{
    return netlist->strings.items + name;
}

static inline const pbnn_signal *pbnni_cell_inputs(const pbnn_netlist *netlist,
                                                   const struct cell *cell)
{
    return netlist->wiring.items + cell->first_input;
}

static inline const uint8_t *pbnni_vector(const pbnn_netlist *netlist, size_t index)
{
    return netlist->vectors.items + index * (netlist->inputs.count + netlist->outputs.count);
}

/* Keeps the first failure. `message` is static. Returns false. */
bool pbnni_netlist_fail(pbnn_netlist *netlist, pbnn_status status, const char *message);

/* Makes room for `extra` more items. False if that fails, or anything has before. */
bool pbnni_netlist_grow(pbnn_netlist *netlist, void *items, size_t *capacity, size_t count,
                        size_t extra, size_t size);
#define GROW(netlist, list, extra)                                                                 \
    pbnni_netlist_grow(netlist, &(netlist)->list.items, &(netlist)->list.capacity,                 \
                       (netlist)->list.count, extra, sizeof(__typeof__(*(netlist)->list.items)))
#define PUSH(netlist, list) ((netlist)->list.items[(netlist)->list.count++])

/* A zeroed array for the caller to free, or NULL with the failure kept. */
void *pbnni_netlist_array(pbnn_netlist *netlist, size_t count, size_t size);

/* Whether nothing has failed and all these signals exist. */
bool pbnni_netlist_accepts(pbnn_netlist *netlist, size_t count, const pbnn_signal *signals);

/* Whether nothing has failed and `module` can be placed in `netlist`. */
bool pbnni_netlist_admits(pbnn_netlist *netlist, const pbnn_netlist *module);

/* Stores a name and gives its offset, which is 0 for "" and on failure. */
uint32_t pbnni_netlist_intern(pbnn_netlist *netlist, const char *name);

/* Adds the `width` nodes of a port, register or cell. On failure `bits` are all PBNN_LOW. */
bool pbnni_netlist_sources(pbnn_netlist *netlist, enum node_kind kind, size_t owner, size_t width,
                           pbnn_signal *bits);

/* Appends to `wiring`, which has room, and gives the position. */
uint32_t pbnni_netlist_connect(pbnn_netlist *netlist, size_t count, const pbnn_signal *signals);

/* Hands a new netlist to `*out`, or frees it and reports its failure. */
pbnn_status pbnni_netlist_finish(pbnn_netlist *netlist, pbnn_netlist **out, pbnn_error *err);

/* Fails unless the netlist is sound and has test vectors. */
pbnn_status pbnni_netlist_need_vectors(const pbnn_netlist *netlist, pbnn_error *err);

/* A gate's function of the nodes that it reads, as in lookup.h. */
unsigned pbnni_gate_table(const struct node *gate);

/* Returns the sum of three bits, and replaces `*carry` with their carry. */
pbnn_signal pbnni_full_adder(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b,
                             pbnn_signal *carry);

/* For each node, how often the live part of the module reads it. NULL if memory is short. */
uint32_t *pbnni_netlist_uses(const pbnn_netlist *netlist);

/* Whether a cell is live: an instance always is, and an adder if a bit of its sum is read. */
bool pbnni_cell_is_live(const struct cell *cell, const uint32_t *uses);

/* A folded copy with the same ports and no cells. */
pbnn_status pbnni_netlist_flatten(const pbnn_netlist *netlist, pbnn_netlist **flat,
                                  pbnn_error *err);

/* The same, with each register bit appended to `inputs`, and its value after an edge to `outputs`.
 * The `port` of such a bit is its register. */
pbnn_status pbnni_netlist_unclock(const pbnn_netlist *netlist, pbnn_netlist **flat,
                                  pbnn_error *err);

#endif
