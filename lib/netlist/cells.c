/* Registers, adders and submodules. */
#include "netlist/graph.h"

#include <string.h>

void pbnn_netlist_register(pbnn_netlist *netlist, const char *name, size_t width,
                           const uint8_t *initial, pbnn_signal *bits)
{
    if (width == 0)
        pbnni_netlist_fail(netlist, PBNN_ERANGE, "a register needs at least one bit");
    if (!netlist->has_clock)
        pbnni_netlist_fail(netlist, PBNN_ESTATE, "a register was added before the clock");
    struct flops flops = {
        .name = pbnni_netlist_intern(netlist, name),
        .width = (uint32_t)width,
        .first_node = (uint32_t)netlist->nodes.count,
    };
    if (!pbnni_netlist_sources(netlist, NODE_STATE, netlist->registers.count, width, bits) ||
        !GROW(netlist, registers, 1) || !GROW(netlist, wiring, width))
        return;
    flops.next = pbnni_netlist_connect(netlist, width, bits);
    PUSH(netlist, registers) = flops;
    for (size_t i = 0; initial && i < width; i++) {
        if (initial[i] > 1)
            pbnni_netlist_fail(netlist, PBNN_ERANGE, "a register's initial bits must be 0 or 1");
        netlist->nodes.items[flops.first_node + i].initial = initial[i];
    }
}

void pbnn_netlist_drive(pbnn_netlist *netlist, const pbnn_signal *bits, const pbnn_signal *next,
                        pbnn_signal enable, pbnn_signal reset)
{
    if (!pbnni_netlist_accepts(netlist, 1, bits) ||
        !pbnni_netlist_accepts(netlist, 2, (pbnn_signal[]){enable, reset}))
        return;
    const struct node *first = &netlist->nodes.items[pbnni_node_of(bits[0])];
    if (first->kind != NODE_STATE || first->bit != 0 || pbnni_is_inverted(bits[0])) {
        pbnni_netlist_fail(netlist, PBNN_EINVAL, "only a whole register can be driven");
        return;
    }
    struct flops *flops = &netlist->registers.items[first->owner];
    if (flops->is_driven)
        pbnni_netlist_fail(netlist, PBNN_ESTATE, "a register was driven twice");
    if (!pbnni_netlist_accepts(netlist, flops->width, next))
        return;
    memcpy(netlist->wiring.items + flops->next, next, flops->width * sizeof *next);
    flops->is_driven = true;
    flops->enable = enable;
    flops->reset = reset;
}

/* Adds a cell that reads `wiring` from `first_input` to its end. */
static void add_cell(pbnn_netlist *netlist, const char *name, uint32_t module, size_t first_input,
                     size_t output_count, pbnn_signal *outputs)
{
    struct cell cell = {
        .name = pbnni_netlist_intern(netlist, name),
        .module = module,
        .first_input = (uint32_t)first_input,
        .inputs = (uint32_t)(netlist->wiring.count - first_input),
        .first_node = (uint32_t)netlist->nodes.count,
        .outputs = (uint32_t)output_count,
    };
    if (pbnni_netlist_sources(netlist, NODE_PIN, netlist->cells.count, output_count, outputs) &&
        GROW(netlist, cells, 1))
        PUSH(netlist, cells) = cell;
}

static void add_cell_inputs(pbnn_netlist *netlist, size_t count, const pbnn_signal *inputs)
{
    if (GROW(netlist, wiring, count) && pbnni_netlist_accepts(netlist, count, inputs))
        pbnni_netlist_connect(netlist, count, inputs);
}

void pbnn_netlist_add(pbnn_netlist *netlist, size_t width, const pbnn_signal *a,
                      const pbnn_signal *b, pbnn_signal carry, pbnn_signal *sum)
{
    size_t first_input = netlist->wiring.count;
    add_cell_inputs(netlist, width, a);
    add_cell_inputs(netlist, width, b);
    add_cell_inputs(netlist, 1, &carry);
    add_cell(netlist, "", CELL_ADDER, first_input, width + 1, sum);
}

/* The lists that make up a submodule, but for its cells. */
#define MODULE_LISTS(X)                                                                            \
    X(strings) X(comments) X(nodes) X(ports) X(inputs) X(outputs) X(registers) X(wiring)

static bool same_bytes(const void *a, size_t a_count, const void *b, size_t b_count, size_t size)
{
    return a_count == b_count && (a_count == 0 || memcmp(a, b, a_count * size) == 0);
}

static struct cell renumber(struct cell cell, const uint32_t *numbers)
{
    if (cell.module != CELL_ADDER)
        cell.module = numbers[cell.module];
    return cell;
}

/* `numbers` gives the place in the library of `known` of each submodule of `module`. */
static bool same_module(const pbnn_netlist *known, const pbnn_netlist *module,
                        const uint32_t *numbers)
{
#define SAME_LIST(list)                                                                            \
    &&same_bytes(known->list.items, known->list.count, module->list.items, module->list.count,     \
                 sizeof *known->list.items)
    bool same = known->name == module->name &&
                known->cells.count == module->cells.count MODULE_LISTS(SAME_LIST);
#undef SAME_LIST
    for (size_t i = 0; same && i < module->cells.count; i++) {
        struct cell cell = renumber(module->cells.items[i], numbers);
        same = memcmp(&cell, &known->cells.items[i], sizeof cell) == 0;
    }
    return same;
}

static void copy_module(pbnn_netlist *copy, const pbnn_netlist *module, const uint32_t *numbers)
{
#define COPY_LIST(list)                                                                            \
    if (module->list.count && GROW(copy, list, module->list.count)) {                              \
        copy->list.count = module->list.count;                                                     \
        memcpy(copy->list.items, module->list.items, copy->list.count * sizeof *copy->list.items); \
    }
    MODULE_LISTS(COPY_LIST)
#undef COPY_LIST
    if (copy->comments.count)
        copy->comments.items[copy->comments.count] = '\0';
    if (GROW(copy, cells, module->cells.count))
        for (size_t i = 0; i < module->cells.count; i++)
            PUSH(copy, cells) = renumber(module->cells.items[i], numbers);
    copy->name = module->name;
    copy->has_clock = module->has_clock;
}

/* The place of `module` in the library, where it is copied if it is new. */
static uint32_t define(pbnn_netlist *netlist, const pbnn_netlist *module, const uint32_t *numbers)
{
    if (!GROW(netlist, library, 1))
        return 0;
    uint32_t place = 0;
    for (; place < netlist->library.count; place++)
        if (same_module(netlist->library.items[place], module, numbers))
            return place;
    pbnn_netlist *copy = pbnni_netlist_array(netlist, 1, sizeof *copy);
    if (!copy)
        return 0;
    PUSH(netlist, library) = copy;
    copy_module(copy, module, numbers);
    if (copy->status != PBNN_OK)
        pbnni_netlist_fail(netlist, copy->status, copy->failure);
    return place;
}

static uint32_t define_with_submodules(pbnn_netlist *netlist, const pbnn_netlist *module)
{
    uint32_t *numbers = pbnni_netlist_array(netlist, module->library.count, sizeof *numbers);
    if (!numbers)
        return 0;
    for (size_t i = 0; i < module->library.count; i++)
        numbers[i] = define(netlist, module->library.items[i], numbers);
    uint32_t place = define(netlist, module, numbers);
    free(numbers);
    return place;
}

bool pbnni_netlist_admits(pbnn_netlist *netlist, const pbnn_netlist *module)
{
    if (module->status != PBNN_OK)
        return pbnni_netlist_fail(netlist, module->status, module->failure);
    if (module == netlist)
        return pbnni_netlist_fail(netlist, PBNN_EINVAL, "a module cannot be placed in itself");
    if (module->has_clock && !netlist->has_clock)
        return pbnni_netlist_fail(netlist, PBNN_ESTATE,
                                  "a clocked module was placed before the clock was added");
    return netlist->status == PBNN_OK;
}

void pbnn_netlist_instance(pbnn_netlist *netlist, const char *name, const pbnn_netlist *module,
                           const pbnn_signal *inputs, pbnn_signal *outputs)
{
    uint32_t place =
        pbnni_netlist_admits(netlist, module) ? define_with_submodules(netlist, module) : 0;
    if (module->levels >= NETLIST_MOST_LEVELS)
        pbnni_netlist_fail(netlist, PBNN_ELIMIT, "submodules nest at most 32 deep");
    if (module->outputs.count == 0)
        pbnni_netlist_fail(netlist, PBNN_EINVAL, "a submodule needs at least one output");
    netlist->levels = MAX(netlist->levels, module->levels + 1);
    size_t first_input = netlist->wiring.count;
    add_cell_inputs(netlist, module->inputs.count, inputs);
    add_cell(netlist, name, place, first_input, module->outputs.count, outputs);
}
