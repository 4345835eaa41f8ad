/* Berkeley Logic Interchange Format: one flat model of `.names` and `.latch` lines. */
#include "netlist/lookup.h"
#include "netlist/names.h"
#include "netlist/write.h"

#include <string.h>

struct blif {
    struct text *out;
    const pbnn_netlist *flat;
    struct name_set names;
    uint32_t *nodes, *outputs; /* their names */
    uint32_t clock;
};

static bool allows(const char *name, size_t at)
{
    return !strchr("#\\=", name[at]) && (at > 0 || !strchr(".$", name[at]));
}

static const struct dialect dialect = {allows, NULL};

static void write_name(const struct blif *blif, uint32_t name)
{
    pbnni_text_put(blif->out, " ");
    pbnni_text_put(blif->out, pbnni_name_text(&blif->names, name));
}

static uint32_t *port_name(struct blif *blif, const struct port *port, size_t bit)
{
    if (port->direction == PORT_CLOCK)
        return &blif->clock;
    if (port->direction == PORT_OUTPUT)
        return &blif->outputs[port->first + bit];
    return &blif->nodes[pbnni_node_of(blif->flat->inputs.items[port->first + bit].signal)];
}

static uint32_t claim_bit(struct blif *blif, const char *name, bool is_vector, size_t bit)
{
    return is_vector ? pbnni_name_claimf(&blif->names, &dialect, "%s[%zu]", name, bit)
                     : pbnni_name_claim(&blif->names, &dialect, name);
}

static void name_ports(struct blif *blif)
{
    const pbnn_netlist *flat = blif->flat;
    for (size_t i = 0; i < flat->ports.count; i++) {
        const struct port *port = &flat->ports.items[i];
        if (!port->is_vector)
            *port_name(blif, port, 0) =
                pbnni_name_keep(&blif->names, &dialect, pbnni_string(flat, port->name));
    }
    for (size_t i = 0; i < flat->ports.count; i++) {
        const struct port *port = &flat->ports.items[i];
        for (size_t bit = 0; bit < port->width; bit++)
            if (port->is_vector || *port_name(blif, port, bit) == NO_NAME)
                *port_name(blif, port, bit) =
                    claim_bit(blif, pbnni_string(flat, port->name), port->is_vector, bit);
    }
}

static void write_ports(struct blif *blif, const char *keyword, bool outputs)
{
    pbnni_text_put(blif->out, keyword);
    for (size_t i = 0; i < blif->flat->ports.count; i++) {
        const struct port *port = &blif->flat->ports.items[i];
        for (size_t bit = 0; (port->direction == PORT_OUTPUT) == outputs && bit < port->width;
             bit++) {
            if (pbnni_column(blif->out) > LINE_WIDTH - 20)
                pbnni_text_put(blif->out, " \\\n");
            write_name(blif, *port_name(blif, port, bit));
        }
    }
    pbnni_text_put(blif->out, "\n");
}

/* Register bits follow the port bits in both `inputs` and `outputs`. */
static void write_latch(struct blif *blif, size_t input, size_t output)
{
    uint32_t index = pbnni_node_of(blif->flat->inputs.items[input].signal);
    const struct node *node = &blif->flat->nodes.items[index];
    const struct flops *flops = &blif->flat->registers.items[node->owner];
    uint32_t name =
        claim_bit(blif, pbnni_string(blif->flat, flops->name), flops->width > 1, node->bit);
    blif->nodes[index] = name;
    blif->outputs[output] =
        pbnni_name_claimf(&blif->names, &dialect, "next_%s", pbnni_name_text(&blif->names, name));
    pbnni_text_put(blif->out, ".latch");
    write_name(blif, blif->outputs[output]);
    write_name(blif, name);
    pbnni_text_put(blif->out, " re");
    write_name(blif, blif->clock);
    pbnni_text_put(blif->out, node->initial ? " 1\n" : " 0\n");
}

static void write_gate(struct blif *blif, size_t index)
{
    const struct node *gate = &blif->flat->nodes.items[index];
    unsigned fan_in = pbnni_fan_in(gate), table = pbnni_gate_table(gate);
    blif->nodes[index] = pbnni_name_claimf(&blif->names, &dialect, "n%zu", index);
    pbnni_text_put(blif->out, ".names");
    for (unsigned k = 0; k < fan_in; k++)
        write_name(blif, blif->nodes[pbnni_node_of(gate->in[k])]);
    write_name(blif, blif->nodes[index]);
    pbnni_text_put(blif->out, "\n");
    for (unsigned row = 0; row < 1U << LOOKUP_INPUTS; row += 1U << (LOOKUP_INPUTS - fan_in)) {
        if (!((table >> row) & 1))
            continue;
        for (unsigned k = 0; k < fan_in; k++)
            pbnni_text_put(blif->out, (pbnni_lookup_input(k) >> row) & 1 ? "1" : "0");
        pbnni_text_put(blif->out, " 1\n");
    }
}

static void write_output(const struct blif *blif, size_t output)
{
    pbnn_signal signal = blif->flat->outputs.items[output].signal;
    pbnni_text_put(blif->out, ".names");
    if (pbnni_node_of(signal))
        write_name(blif, blif->nodes[pbnni_node_of(signal)]);
    write_name(blif, blif->outputs[output]);
    if (pbnni_node_of(signal))
        pbnni_text_put(blif->out, pbnni_is_inverted(signal) ? "\n0 1\n" : "\n1 1\n");
    else
        pbnni_text_put(blif->out, signal == PBNN_HIGH ? "\n1\n" : "\n");
}

static void write_model(struct blif *blif, const pbnn_netlist *netlist, const uint32_t *uses)
{
    const pbnn_netlist *flat = blif->flat;
    struct name_set models = {0};
    uint32_t model = pbnni_name_claim(&models, &dialect, pbnn_netlist_name(netlist));
    pbnni_write_comment(blif->out, "#", pbnn_netlist_comments(netlist));
    pbnni_text_printf(blif->out, ".model %s\n", pbnni_name_text(&models, model));
    blif->out->failed |= models.failed;
    pbnni_name_set_free(&models);

    name_ports(blif);
    write_ports(blif, ".inputs", false);
    write_ports(blif, ".outputs", true);
    for (size_t i = 0; netlist->inputs.count + i < flat->inputs.count; i++)
        write_latch(blif, netlist->inputs.count + i, netlist->outputs.count + i);
    for (size_t i = 0; i < flat->nodes.count; i++)
        if (uses[i] && pbnni_fan_in(&flat->nodes.items[i]))
            write_gate(blif, i);
    for (size_t i = 0; i < flat->outputs.count; i++)
        write_output(blif, i);
    pbnni_text_put(blif->out, ".end\n");
}

pbnn_status pbnni_write_blif(struct text *out, const pbnn_netlist *netlist, pbnn_error *err)
{
    pbnn_netlist *flat;
    TRY(pbnni_netlist_unclock(netlist, &flat, err));
    struct blif blif = {
        .out = out,
        .flat = flat,
        .nodes = pbnni_array(flat->nodes.count, sizeof *blif.nodes),
        .outputs = pbnni_array(flat->outputs.count, sizeof *blif.outputs),
    };
    uint32_t *uses = pbnni_netlist_uses(flat);
    bool ready = uses && blif.nodes && blif.outputs;
    if (ready)
        write_model(&blif, netlist, uses);
    pbnn_status status = ready && !blif.names.failed ? PBNN_OK : pbnni_no_memory(err);
    free(uses);
    free(blif.nodes);
    free(blif.outputs);
    pbnni_name_set_free(&blif.names);
    pbnn_netlist_free(flat);
    return status;
}
