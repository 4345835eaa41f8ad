/* Reading the expression of one rule into gates. */
#ifndef DYNAMICS_BNET_RULE_H
#define DYNAMICS_BNET_RULE_H

#include "netlist/graph.h"
#include "netlist/names.h"
#include "pbnn/dynamics/bnet_token.h"

/* An open parenthesis, or the rule as a whole. */
struct group {
    pbnn_signal sum;     /* of the finished products */
    pbnn_signal product; /* of the factors since the last `|` */
    bool negated;
    enum function function;
    size_t first_argument;
};

/* Starts as {0}, with `netlist` and `err` set. Node i is name i and the netlist's input i. */
struct bnet_reader {
    pbnn_netlist *netlist;
    pbnn_error *err;
    struct name_set nodes;
    struct span line; /* what is left of it */
    /* Nesting takes heap, never the stack. */
    LIST_OF(struct group) groups;
    LIST_OF(pbnn_signal) arguments;
};

/* Adds a node whose name is new. */
pbnn_status pbnni_bnet_add_node(struct bnet_reader *reader, struct span name);

/* Reads the rest of the line. A name that is new becomes a node. */
pbnn_status pbnni_bnet_read_rule(struct bnet_reader *reader, pbnn_signal *value);

/* Fails, saying what was `expected` in place of `token`. */
pbnn_status pbnni_bnet_unexpected(const struct bnet_reader *reader, struct token token,
                                  const char *expected);

/* Fails on the third column of a probabilistic network. */
pbnn_status pbnni_bnet_refuse_probabilities(const struct bnet_reader *reader);

#endif
