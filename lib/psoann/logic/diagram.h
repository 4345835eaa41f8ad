/* Truth tables as shared decision diagrams, and those as multiplexers. */
#ifndef LOGIC_DIAGRAM_H
#define LOGIC_DIAGRAM_H

#include <pbnn/netlist.h>
#include <stdbool.h>

enum { DIAGRAM_MOST_INPUTS = 16 };

/* Sizes are estimated for lookup tables of six inputs, in units of which each takes LUT_COST. */
enum { LUT_INPUTS = 6, LUT_COST = 4 };

struct diagram_node;

/* Starts as {0}, and keeps its memory from one table to the next. */
struct diagram {
    size_t inputs, outputs;
    uint8_t *table; /* output k on row r is `table[(k << inputs) + r]`; input i is bit i of r */
    uint32_t *cells, *slots;
    struct diagram_node *nodes;
    size_t node_count, capacity;
};

/* Makes room for a table, which the caller fills with 0 and 1. False if memory is short. */
bool psoanni_diagram_shape(struct diagram *diagram, size_t inputs, size_t outputs);

/* Builds the diagram with input 0 at the leaves, and returns its cost. */
uint64_t psoanni_diagram_build(struct diagram *diagram);

/* Like psoanni_diagram_build(), in the best order of inputs that a bounded search finds. */
uint64_t psoanni_diagram_minimise(struct diagram *diagram);

/* The inputs that an output of the diagram last built depends on, as a set. */
unsigned psoanni_diagram_support(const struct diagram *diagram, size_t output);

/* Adds the diagram last built to `netlist`. */
void psoanni_diagram_gates(struct diagram *diagram, pbnn_netlist *netlist,
                           const pbnn_signal *inputs, pbnn_signal *outputs);

void psoanni_diagram_clear(struct diagram *diagram);

#endif
