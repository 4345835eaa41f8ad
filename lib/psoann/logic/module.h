/* A threshold network as a combinational module, with a scalar port for each of its columns. */
#ifndef LOGIC_MODULE_H
#define LOGIC_MODULE_H

#include "psoann/logic/neuron.h"

#define NETWORK_NAME "network"

/* In the order of the `style` option. */
enum style { STYLE_COMPACT, STYLE_PAPER };

struct recipe {
    enum style style;
    bool collapse; /* a small compact network may become one decision diagram */
    bool probe;    /* simulate each neuron on its own before it joins the module */
    uint64_t seed; /* of the probes */
};

/* Builds a module a neuron at a time. */
struct builder {
    const psoann_network *network;
    struct recipe recipe;
    pbnn_netlist *module;
    bool done;
    size_t layer, neuron;      /* the next to build */
    pbnn_signal *below, *made; /* the layer before, and this one */
    int32_t *weights;          /* of the neuron being built, and its inputs */
    pbnn_signal *inputs, *ports;
    struct price *prices; /* of the neurons so far, if the network may be collapsed */
    size_t priced;
    struct compact compact;
    struct paper_neuron paper;
};

/* The measure of size that time and memory are in proportion to, and that has a limit. */
uint64_t psoanni_module_bits(const psoann_network *network, enum style style);
pbnn_status psoanni_module_check_bits(uint64_t bits, enum style style, pbnn_error *err);

/* `network` must outlive the builder. Clear the builder even on failure. */
pbnn_status psoanni_builder_start(struct builder *builder, const psoann_network *network,
                                  const char *name, const struct recipe *recipe, pbnn_error *err);

/* Call it until `done`. The caller may then take `module`, leaving NULL. */
pbnn_status psoanni_builder_step(struct builder *builder, pbnn_error *err);

void psoanni_builder_clear(struct builder *builder);

/* A compact module in one call, with each neuron probed. */
pbnn_status psoanni_network_module(const psoann_network *network, pbnn_netlist **module,
                                   pbnn_error *err);

/* Adds those gates to `netlist`, given a signal for each input, and stores one for each output. */
pbnn_status psoanni_network_gates(const psoann_network *network, pbnn_netlist *netlist,
                                  const pbnn_signal *inputs, pbnn_signal *outputs, pbnn_error *err);

#endif
