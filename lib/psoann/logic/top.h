/* The module that joins the parts of a circuit, and holds the registers. */
#ifndef LOGIC_TOP_H
#define LOGIC_TOP_H

#include "psoann/circuit/wiring.h"

#include <stdbool.h>

/* Fills the empty netlist `top` with an instance of `modules[part]` for each use of a part. */
pbnn_status psoanni_wire_top(pbnn_netlist *top, const struct wiring *wiring,
                             pbnn_netlist *const *modules, bool registered, pbnn_error *err);

#endif
