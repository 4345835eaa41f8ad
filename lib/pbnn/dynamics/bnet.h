/*
 * BoolNet's .bnet text, to and from next-state netlists.
 *
 * A next-state netlist has no clock. Its input i is node i, under the node's name, and its output i
 * is that node's next value.
 */
#ifndef DYNAMICS_BNET_H
#define DYNAMICS_BNET_H

#include <pbnn/netlist.h>

enum {
    BNET_MOST_NODES = 65536,
    BNET_MOST_NESTING = 10000, /* of parentheses */
    BNET_MOST_EXPORT_MIB = 16,
};

/* Linear in `size`. Messages start with `origin`, unless it is NULL, and the line. */
pbnn_status pbnni_bnet_read(const char *text, size_t size, const char *origin,
                            pbnn_netlist **netlist, pbnn_error *err);

/* Names that BoolNet refuses are changed, and a comment says so. */
pbnn_status pbnni_bnet_write(const pbnn_netlist *netlist, char **text, pbnn_error *err);

#endif
