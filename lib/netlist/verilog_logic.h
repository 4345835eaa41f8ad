/* The signals of one module as Verilog expressions. */
#ifndef NETLIST_VERILOG_LOGIC_H
#define NETLIST_VERILOG_LOGIC_H

#include "netlist/verilog_names.h"

/* How a node is written. */
struct net {
    uint32_t name;  /* NO_NAME for a gate that is written inside its reader's expression */
    uint32_t bit;   /* of the vector `name` */
    uint32_t width; /* of that vector, or 0 for a scalar */
    uint8_t terms;  /* operands in the gate's expression */
    bool inverted;  /* the wire holds the gate's inverse */
    bool pinned;    /* a reader writes it more than once, so it needs a wire */
};

struct logic {
    struct text *out;
    const struct design *design;
    const pbnn_netlist *module;
    struct scope *scope;
    uint32_t *uses;
    struct net *nets;
};

/* Fills `uses` and `nets`, which the caller frees whether or not this succeeds. */
bool pbnni_logic_plan(struct logic *logic);

/* Writes a name of the module's scope. */
void pbnni_logic_name(const struct logic *logic, uint32_t name);

/* Writes `separator` and a blank, or a new line if this one is long. */
void pbnni_logic_break(const struct logic *logic, const char *separator);

/* Writes the value of a signal. */
void pbnni_logic_signal(const struct logic *logic, pbnn_signal signal);

/* Writes the expression for a gate's own wire. */
void pbnni_logic_gate(const struct logic *logic, uint32_t node);

/* How many of `bits`, from the highest down, are written as one literal or part of a vector. */
size_t pbnni_logic_run(const struct logic *logic, size_t width, const pbnn_signal *bits);

/* Writes `bits`, highest first, with commas between them and no braces. */
void pbnni_logic_list(const struct logic *logic, size_t width, const pbnn_signal *bits);

#endif
