/* The writers. Each appends to a text, where a failed allocation shows when it is finished. */
#ifndef NETLIST_WRITE_H
#define NETLIST_WRITE_H

#include "base/text.h"
#include "netlist/graph.h"

enum { LINE_WIDTH = 100 };

pbnn_status pbnni_write_verilog(struct text *out, const pbnn_netlist *netlist, pbnn_error *err);
pbnn_status pbnni_write_testbench(struct text *out, const pbnn_netlist *netlist, pbnn_error *err);
pbnn_status pbnni_write_blif(struct text *out, const pbnn_netlist *netlist, pbnn_error *err);
pbnn_status pbnni_write_dot(struct text *out, const pbnn_netlist *netlist, pbnn_error *err);

/* Writes any text as whole comment lines, each starting with `marker`, that no tool obeys. */
void pbnni_write_comment(struct text *out, const char *marker, const char *text);

/* Writes any text for the inside of a quoted Graphviz label. A very long one is cut. */
void pbnni_dot_escape(struct text *out, const char *text);

/* The length of the last line so far. */
size_t pbnni_column(const struct text *out);

#endif
