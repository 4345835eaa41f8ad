/* Random netlists whose values are worked out beside them, in plain C. */
#ifndef TESTS_NETLIST_DESIGNS_H
#define TESTS_NETLIST_DESIGNS_H

#include <pbnn/netlist.h>

enum { DESIGN_INPUTS = 6, DESIGN_OUTPUTS = 12 };

/* The six inputs on all 64 rows. */
extern const uint64_t design_columns[DESIGN_INPUTS];

/* A combinational design with `size` gates and adders. `expected` gets each output's 64 rows. */
pbnn_netlist *design_random(uint64_t seed, size_t size, uint64_t expected[DESIGN_OUTPUTS]);

/* A counter: ports clk, rst, en and count[2:0], which starts at 5. */
pbnn_status design_counter(pbnn_netlist **counter);

#endif
