/* A netlist's storage, description and ports. */
#include "netlist/graph.h"

#include <string.h>

bool pbnni_netlist_fail(pbnn_netlist *netlist, pbnn_status status, const char *message)
{
    if (netlist->status == PBNN_OK) {
        netlist->status = status;
        netlist->failure = message;
    }
    return false;
}

bool pbnni_netlist_grow(pbnn_netlist *netlist, void *items, size_t *capacity, size_t count,
                        size_t extra, size_t size)
{
    if (netlist->status != PBNN_OK)
        return false;
    if (extra > NETLIST_MOST_ITEMS - count)
        return pbnni_netlist_fail(netlist, PBNN_ELIMIT,
                                  "a netlist holds at most 2^28 gates, connections or vector bits");
    /* One spare item keeps `items` from being NULL. */
    return pbnni_reserve(items, capacity, count + extra + 1, size) ||
           pbnni_netlist_fail(netlist, PBNN_ENOMEM, "out of memory");
}

void *pbnni_netlist_array(pbnn_netlist *netlist, size_t count, size_t size)
{
    void *array = pbnni_array(count, size);
    if (!array)
        pbnni_netlist_fail(netlist, PBNN_ENOMEM, "out of memory");
    return array;
}

bool pbnni_netlist_accepts(pbnn_netlist *netlist, size_t count, const pbnn_signal *signals)
{
    if (netlist->status != PBNN_OK)
        return false;
    for (size_t i = 0; i < count; i++)
        if (pbnni_node_of(signals[i]) >= netlist->nodes.count)
            return pbnni_netlist_fail(netlist, PBNN_EINVAL,
                                      "a signal does not belong to this netlist");
    return true;
}

uint32_t pbnni_netlist_intern(pbnn_netlist *netlist, const char *name)
{
    size_t size = strlen(name) + 1;
    /* The name may be one of this netlist's own, which growing would move. */
    uintptr_t own = (uintptr_t)name - (uintptr_t)netlist->strings.items;
    if (own < netlist->strings.count)
        return size == 1 ? 0 : (uint32_t)own;
    if (size == 1 || !GROW(netlist, strings, size))
        return 0;
    size_t offset = netlist->strings.count;
    memcpy(netlist->strings.items + offset, name, size);
    netlist->strings.count += size;
    return (uint32_t)offset;
}

bool pbnni_netlist_sources(pbnn_netlist *netlist, enum node_kind kind, size_t owner, size_t width,
                           pbnn_signal *bits)
{
    bool grown = GROW(netlist, nodes, width);
    for (size_t i = 0; i < width; i++) {
        bits[i] = grown ? pbnni_signal_of(netlist->nodes.count) : PBNN_LOW;
        if (grown)
            PUSH(netlist, nodes) =
                (struct node){.kind = kind, .owner = (uint32_t)owner, .bit = (uint32_t)i};
    }
    return grown;
}

uint32_t pbnni_netlist_connect(pbnn_netlist *netlist, size_t count, const pbnn_signal *signals)
{
    size_t first = netlist->wiring.count;
    for (size_t i = 0; i < count; i++)
        PUSH(netlist, wiring) = signals[i];
    return (uint32_t)first;
}

pbnn_status pbnni_netlist_finish(pbnn_netlist *netlist, pbnn_netlist **out, pbnn_error *err)
{
    pbnn_status status = pbnn_netlist_status(netlist, err);
    if (status == PBNN_OK)
        *out = netlist;
    else
        pbnn_netlist_free(netlist);
    return status;
}

pbnn_status pbnn_netlist_new(const char *name, pbnn_netlist **out, pbnn_error *err)
{
    pbnn_netlist *netlist = pbnni_array(1, sizeof *netlist);
    if (!netlist)
        return pbnni_no_memory(err);
    if (GROW(netlist, strings, 1) && GROW(netlist, nodes, 1)) {
        PUSH(netlist, strings) = '\0';
        PUSH(netlist, nodes) = (struct node){.kind = NODE_CONSTANT};
        pbnn_netlist_set_name(netlist, name);
    }
    return pbnni_netlist_finish(netlist, out, err);
}

void pbnn_netlist_free(pbnn_netlist *netlist)
{
    if (!netlist)
        return;
    for (size_t i = 0; i < netlist->library.count; i++)
        pbnn_netlist_free(netlist->library.items[i]);
    free(netlist->strings.items);
    free(netlist->comments.items);
    free(netlist->nodes.items);
    free(netlist->ports.items);
    free(netlist->inputs.items);
    free(netlist->outputs.items);
    free(netlist->registers.items);
    free(netlist->cells.items);
    free(netlist->wiring.items);
    free(netlist->library.items);
    free(netlist->shared);
    free(netlist->vectors.items);
    free(netlist);
}

pbnn_status pbnn_netlist_status(const pbnn_netlist *netlist, pbnn_error *err)
{
    if (netlist->status == PBNN_OK)
        return PBNN_OK;
    return pbnni_fail(err, netlist->status, "%s", netlist->failure);
}

void pbnn_netlist_set_name(pbnn_netlist *netlist, const char *name)
{
    netlist->name = pbnni_netlist_intern(netlist, name);
}

const char *pbnn_netlist_name(const pbnn_netlist *netlist)
{
    return pbnni_string(netlist, netlist->name);
}

void pbnn_netlist_comment(pbnn_netlist *netlist, const char *text)
{
    size_t length = strlen(text);
    if (!GROW(netlist, comments, length + 1))
        return;
    memcpy(netlist->comments.items + netlist->comments.count, text, length);
    netlist->comments.count += length;
    PUSH(netlist, comments) = '\n';
    netlist->comments.items[netlist->comments.count] = '\0';
}

const char *pbnn_netlist_comments(const pbnn_netlist *netlist)
{
    return netlist->comments.count ? netlist->comments.items : "";
}

static bool add_port(pbnn_netlist *netlist, const char *name, enum direction direction,
                     bool is_vector, size_t width)
{
    if (width == 0)
        return pbnni_netlist_fail(netlist, PBNN_ERANGE, "a port needs at least one bit");
    if (netlist->vector_count)
        return pbnni_netlist_fail(netlist, PBNN_ESTATE, "a port was added after test vectors");
    uint32_t stored = pbnni_netlist_intern(netlist, name);
    if (!GROW(netlist, ports, 1))
        return false;
    size_t first = direction == PORT_OUTPUT ? netlist->outputs.count : netlist->inputs.count;
    PUSH(netlist, ports) =
        (struct port){stored, direction, is_vector, (uint32_t)width, (uint32_t)first};
    return true;
}

static void add_input(pbnn_netlist *netlist, const char *name, bool is_vector, size_t width,
                      pbnn_signal *bits)
{
    size_t port = netlist->ports.count;
    if (pbnni_netlist_sources(netlist, NODE_INPUT, port, width, bits) &&
        GROW(netlist, inputs, width) && add_port(netlist, name, PORT_INPUT, is_vector, width))
        for (size_t i = 0; i < width; i++)
            PUSH(netlist, inputs) = (struct port_bit){bits[i], (uint32_t)port};
}

static void add_output(pbnn_netlist *netlist, const char *name, bool is_vector, size_t width,
                       const pbnn_signal *bits)
{
    size_t port = netlist->ports.count;
    if (pbnni_netlist_accepts(netlist, width, bits) && GROW(netlist, outputs, width) &&
        add_port(netlist, name, PORT_OUTPUT, is_vector, width))
        for (size_t i = 0; i < width; i++)
            PUSH(netlist, outputs) = (struct port_bit){bits[i], (uint32_t)port};
}

void pbnn_netlist_clock(pbnn_netlist *netlist, const char *name)
{
    if (netlist->has_clock)
        pbnni_netlist_fail(netlist, PBNN_ESTATE, "a netlist has only one clock");
    netlist->has_clock = add_port(netlist, name, PORT_CLOCK, false, 1);
}

pbnn_signal pbnn_netlist_input(pbnn_netlist *netlist, const char *name)
{
    pbnn_signal bit;
    add_input(netlist, name, false, 1, &bit);
    return bit;
}

void pbnn_netlist_input_vector(pbnn_netlist *netlist, const char *name, size_t width,
                               pbnn_signal *bits)
{
    add_input(netlist, name, true, width, bits);
}

void pbnn_netlist_output(pbnn_netlist *netlist, const char *name, pbnn_signal value)
{
    add_output(netlist, name, false, 1, &value);
}

void pbnn_netlist_output_vector(pbnn_netlist *netlist, const char *name, size_t width,
                                const pbnn_signal *bits)
{
    add_output(netlist, name, true, width, bits);
}

size_t pbnn_netlist_input_count(const pbnn_netlist *netlist)
{
    return netlist->inputs.count;
}

size_t pbnn_netlist_output_count(const pbnn_netlist *netlist)
{
    return netlist->outputs.count;
}

const char *pbnn_netlist_input_name(const pbnn_netlist *netlist, size_t bit)
{
    if (bit >= netlist->inputs.count)
        return NULL;
    return pbnni_string(netlist, netlist->ports.items[netlist->inputs.items[bit].port].name);
}

const char *pbnn_netlist_output_name(const pbnn_netlist *netlist, size_t bit)
{
    if (bit >= netlist->outputs.count)
        return NULL;
    return pbnni_string(netlist, netlist->ports.items[netlist->outputs.items[bit].port].name);
}
