/* Counting ones. */
#ifndef NETLIST_COUNT_H
#define NETLIST_COUNT_H

#include <pbnn/netlist.h>

struct comparison {
    pbnn_signal below, above;
};

/* Compares the number of ones among `bits` with `bound`, in gates linear in `count`. `bits` is
 * overwritten. */
struct comparison pbnni_compare_count(pbnn_netlist *netlist, pbnn_signal *bits, size_t count,
                                      uint64_t bound);

#endif
