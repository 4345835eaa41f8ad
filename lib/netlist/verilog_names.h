/* Identifiers and literals, for the Verilog and testbench writers. */
#ifndef NETLIST_VERILOG_NAMES_H
#define NETLIST_VERILOG_NAMES_H

#include "netlist/names.h"
#include "netlist/write.h"

extern const struct dialect pbnni_verilog;

/* The names in one module. */
struct scope {
    struct name_set names;
    uint32_t *ports;
    uint32_t module; /* in the design's `modules` */
};

/* The names of a netlist's modules and their ports. */
struct design {
    const pbnn_netlist *top;
    struct name_set modules;
    uint32_t testbench;
    struct scope *scopes; /* for each module of the library, then for the top */
};

/* Free the design whether or not this succeeds. */
bool pbnni_design_name(struct design *design, const pbnn_netlist *top);
void pbnni_design_free(struct design *design);

/* Writes a name, escaped if it is a keyword or no simple identifier. */
void pbnni_verilog_name(struct text *out, const struct name_set *names, uint32_t number);

/* Writes a sized literal whose bit i is set where `bytes[i] & mask` is not 0. */
void pbnni_verilog_literal(struct text *out, size_t width, const uint8_t *bytes, uint8_t mask);

#endif
