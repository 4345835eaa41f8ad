/* Building a pbnn.Netlist. A signal is an integer, and a word is a list of them, lowest bit first.
 */
#include "modules.h"

#include <limits.h>

static pbnn_signal signal_at(lua_State *L, int index)
{
    return bind_uint32(L, index, "a signal");
}

static pbnn_signal optional_signal(lua_State *L, int index, pbnn_signal absent)
{
    return lua_isnil(L, index) ? absent : signal_at(L, index);
}

static pbnn_signal *word_of_width(lua_State *L, int index, const char *what, size_t width)
{
    size_t count;
    pbnn_signal *word = bind_uint32s(L, index, what, &count);
    if (count != width)
        bind_fail(L, PBNN_EINVAL, "%s has %zu signals, but %zu are needed", what, count, width);
    return word;
}

static int return_signal(lua_State *L, const pbnn_netlist *netlist, pbnn_signal signal)
{
    bind_push_count(L, signal);
    return bind_edited(L, netlist, 1);
}

static int return_word(lua_State *L, const pbnn_netlist *netlist, const pbnn_signal *word,
                       size_t width)
{
    bind_edited(L, netlist, 0);
    bind_push_uint32s(L, word, width);
    return 1;
}

static size_t width_at(lua_State *L, int index)
{
    return (size_t)bind_integer(L, index, "the width", 1, INT_MAX);
}

static int add_clock(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 2);
    pbnn_netlist_clock(netlist, bind_string(L, 2, "the name"));
    return bind_edited(L, netlist, 0);
}

static int add_input(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 3);
    const char *name = bind_string(L, 2, "the name");
    if (lua_isnil(L, 3))
        return return_signal(L, netlist, pbnn_netlist_input(netlist, name));
    size_t width = width_at(L, 3);
    pbnn_signal *word = bind_buffer(L, width, sizeof *word);
    pbnn_netlist_input_vector(netlist, name, width, word);
    return return_word(L, netlist, word, width);
}

static int add_output(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 3);
    const char *name = bind_string(L, 2, "the name");
    if (lua_istable(L, 3)) {
        size_t width;
        const pbnn_signal *word = bind_uint32s(L, 3, "the word", &width);
        pbnn_netlist_output_vector(netlist, name, width, word);
    } else {
        pbnn_netlist_output(netlist, name, signal_at(L, 3));
    }
    return bind_edited(L, netlist, 0);
}

static int gate_not(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 2);
    return return_signal(L, netlist, pbnn_netlist_not(netlist, signal_at(L, 2)));
}

static int gate_of_two(lua_State *L, pbnn_signal (*gate)(pbnn_netlist *, pbnn_signal, pbnn_signal))
{
    if (lua_gettop(L) > 3)
        bind_fail(L, PBNN_EINVAL, "this gate takes two signals; all and any take a list");
    pbnn_netlist *netlist = bind_edit(L, 3);
    return return_signal(L, netlist, gate(netlist, signal_at(L, 2), signal_at(L, 3)));
}

static int gate_and(lua_State *L)
{
    return gate_of_two(L, pbnn_netlist_and);
}

static int gate_or(lua_State *L)
{
    return gate_of_two(L, pbnn_netlist_or);
}

static int gate_xor(lua_State *L)
{
    return gate_of_two(L, pbnn_netlist_xor);
}

static int gate_of_three(lua_State *L,
                         pbnn_signal (*gate)(pbnn_netlist *, pbnn_signal, pbnn_signal, pbnn_signal))
{
    pbnn_netlist *netlist = bind_edit(L, 4);
    pbnn_signal a = signal_at(L, 2), b = signal_at(L, 3), c = signal_at(L, 4);
    return return_signal(L, netlist, gate(netlist, a, b, c));
}

static int gate_mux(lua_State *L)
{
    return gate_of_three(L, pbnn_netlist_mux);
}

static int gate_majority(lua_State *L)
{
    return gate_of_three(L, pbnn_netlist_majority);
}

static int gate_lookup(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 5);
    uint8_t table = (uint8_t)bind_integer(L, 2, "the table", 0, UINT8_MAX);
    pbnn_signal a = signal_at(L, 3), b = signal_at(L, 4), c = signal_at(L, 5);
    return return_signal(L, netlist, pbnn_netlist_lookup(netlist, table, a, b, c));
}

static int gate_of_many(lua_State *L,
                        pbnn_signal (*gate)(pbnn_netlist *, size_t, const pbnn_signal *))
{
    pbnn_netlist *netlist = bind_edit(L, 2);
    size_t count;
    const pbnn_signal *word = bind_uint32s(L, 2, "the word", &count);
    return return_signal(L, netlist, gate(netlist, count, word));
}

static int gate_all(lua_State *L)
{
    return gate_of_many(L, pbnn_netlist_all);
}

static int gate_any(lua_State *L)
{
    return gate_of_many(L, pbnn_netlist_any);
}

static int add_adder(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 4);
    size_t width;
    const pbnn_signal *a = bind_uint32s(L, 2, "the first word", &width);
    const pbnn_signal *b = word_of_width(L, 3, "the second word", width);
    pbnn_signal *sum = bind_buffer(L, width + 1, sizeof *sum);
    pbnn_netlist_add(netlist, width, a, b, optional_signal(L, 4, PBNN_LOW), sum);
    return return_word(L, netlist, sum, width + 1);
}

static int name_wire(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 3);
    const char *name = bind_string(L, 2, "the name");
    return return_signal(L, netlist, pbnn_netlist_wire(netlist, name, signal_at(L, 3)));
}

/*
 * pbnn_netlist_drive() reads as many signals as the register has, so the notes keep each register's
 * width under its first signal, negated.
 */
static void push_width_key(lua_State *L, const pbnn_signal *word)
{
    bind_push_notes(L, BIND_SELF);
    lua_pushnumber(L, -(lua_Number)word[0]);
}

static int add_register(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 4);
    const char *name = bind_string(L, 2, "the name");
    size_t width = width_at(L, 3);
    const uint8_t *initial =
        lua_isnil(L, 4)
            ? NULL
            : bind_row_bytes(bind_read_row(L, 4, "the initial value", width, BIND_BYTES));
    pbnn_signal *word = bind_buffer(L, width, sizeof *word);
    pbnn_netlist_register(netlist, name, width, initial, word);
    bind_edited(L, netlist, 0);
    push_width_key(L, word);
    bind_push_count(L, width);
    lua_rawset(L, -3);
    return return_word(L, netlist, word, width);
}

static int drive(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 5);
    size_t width;
    const pbnn_signal *word = bind_uint32s(L, 2, "the register", &width);
    if (width) {
        push_width_key(L, word);
        lua_rawget(L, -2);
    }
    if (!width || (size_t)lua_tointeger(L, -1) != width)
        bind_fail(L, PBNN_EINVAL, "only a whole register can be driven");
    const pbnn_signal *next = word_of_width(L, 3, "the next value", width);
    pbnn_signal enable = optional_signal(L, 4, PBNN_HIGH), reset = optional_signal(L, 5, PBNN_LOW);
    pbnn_netlist_drive(netlist, word, next, enable, reset);
    return bind_edited(L, netlist, 0);
}

/* The module is at `index`, and its inputs follow it. With no name, it is inlined. */
static int place(lua_State *L, pbnn_netlist *netlist, const char *name, int index)
{
    const pbnn_netlist *module = bind_object(L, index, &bind_netlist_kind);
    if (module == netlist)
        bind_fail(L, PBNN_EINVAL, "a module cannot be placed in itself");
    size_t width = pbnn_netlist_output_count(module);
    const pbnn_signal *inputs =
        word_of_width(L, index + 1, "the list of inputs", pbnn_netlist_input_count(module));
    pbnn_signal *outputs = bind_buffer(L, width, sizeof *outputs);
    if (name)
        pbnn_netlist_instance(netlist, name, module, inputs, outputs);
    else
        pbnn_netlist_inline(netlist, module, inputs, outputs);
    return return_word(L, netlist, outputs, width);
}

static int add_instance(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 4);
    return place(L, netlist, bind_string(L, 2, "the name"), 3);
}

static int add_inline(lua_State *L)
{
    return place(L, bind_edit(L, 3), NULL, 2);
}

static int add_update(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 3);
    const pbnn_net *net = bind_object(L, 2, &bind_net_kind);
    pbnn_signal *state = word_of_width(L, 3, "the state", pbnn_net_cells(net));
    pbnn_net_gates(net, netlist, state, state);
    return return_word(L, netlist, state, pbnn_net_cells(net));
}

const luaL_Reg bind_gate_methods[] = {
    {"clock", add_clock},        {"input", add_input},
    {"output", add_output},      {"not_", gate_not},
    {"and_", gate_and},          {"or_", gate_or},
    {"xor", gate_xor},           {"mux", gate_mux},
    {"majority", gate_majority}, {"lookup", gate_lookup},
    {"all", gate_all},           {"any", gate_any},
    {"add", add_adder},          {"wire", name_wire},
    {"register", add_register},  {"drive", drive},
    {"instance", add_instance},  {"inline", add_inline},
    {"update", add_update},      {0},
};
