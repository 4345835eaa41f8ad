/* pbnn.Netlist: its description, test vectors, cost and output. gates.c builds it. */
#include "modules.h"

BIND_DEFINE_FREE(pbnn_netlist)

int bind_new_netlist(lua_State *L)
{
    const char *name = bind_string(L, 1, "the name");
    BIND_NEW(L, &bind_netlist_kind, pbnn_netlist, pbnn_netlist_new, name);
    return 1;
}

int bind_name_module(lua_State *L, int settings)
{
    int index = lua_gettop(L);
    pbnn_netlist *netlist = bind_object(L, index, &bind_netlist_kind);
    const char *name = bind_optional_string(L, bind_field(L, settings, "module"), "module");
    if (name)
        pbnn_netlist_set_name(netlist, name);
    lua_settop(L, index);
    return bind_edited(L, netlist, 1);
}

pbnn_netlist *bind_edit(lua_State *L, int arguments)
{
    pbnn_netlist *netlist = bind_self(L, &bind_netlist_kind, arguments);
    bind_forget(L, BIND_SELF);
    return netlist;
}

int bind_edited(lua_State *L, const pbnn_netlist *netlist, int results)
{
    BIND_CALL(L, pbnn_netlist_status, netlist);
    return results;
}

static void describe(lua_State *L, void *netlist)
{
    bind_set_text(L, "module", pbnn_netlist_name(netlist));
    bind_set_text(L, "comments", pbnn_netlist_comments(netlist));
    bind_set_count(L, "input_count", pbnn_netlist_input_count(netlist));
    bind_set_count(L, "output_count", pbnn_netlist_output_count(netlist));
    bind_set_count(L, "vector_count", pbnn_netlist_vector_count(netlist));
}

static int get_inputs(lua_State *L)
{
    const pbnn_netlist *netlist = bind_object(L, BIND_SELF, &bind_netlist_kind);
    BIND_PUSH_NAMES(L, pbnn_netlist_input_name, netlist);
    return 1;
}

static int get_outputs(lua_State *L)
{
    const pbnn_netlist *netlist = bind_object(L, BIND_SELF, &bind_netlist_kind);
    BIND_PUSH_NAMES(L, pbnn_netlist_output_name, netlist);
    return 1;
}

static int get_cost(lua_State *L)
{
    const pbnn_netlist *netlist = bind_object(L, BIND_SELF, &bind_netlist_kind);
    uint64_t gates, registers, depth;
    BIND_CALL(L, pbnn_netlist_cost, netlist, &gates, &registers, &depth);
    lua_pushvalue(L, BIND_CACHE);
    bind_set_count(L, "gates", gates);
    bind_set_count(L, "registers", registers);
    bind_set_count(L, "depth", depth);
    return 0;
}

static int rename_module(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 2);
    pbnn_netlist_set_name(netlist, bind_string(L, 2, "the name"));
    return bind_edited(L, netlist, 0);
}

static int comment(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 2);
    pbnn_netlist_comment(netlist, bind_string(L, 2, "the comment"));
    return bind_edited(L, netlist, 0);
}

static int set_vcd(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 2);
    pbnn_netlist_set_vcd(netlist, bind_optional_string(L, 2, "the path"));
    return bind_edited(L, netlist, 0);
}

static int expect(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 3);
    struct bind_rows *inputs =
        bind_read_rows(L, 2, "the inputs", pbnn_netlist_input_count(netlist), BIND_BYTES);
    struct bind_rows *outputs =
        bind_read_rows(L, 3, "the outputs", pbnn_netlist_output_count(netlist), BIND_BYTES);
    bind_match_rows(L, inputs, outputs, "outputs");
    pbnn_netlist_expect(netlist, inputs->count, bind_row_bytes(inputs), bind_row_bytes(outputs));
    return bind_edited(L, netlist, 0);
}

static int expect_power_up(lua_State *L)
{
    pbnn_netlist *netlist = bind_edit(L, 2);
    struct bind_rows *outputs =
        bind_read_row(L, 2, "the outputs", pbnn_netlist_output_count(netlist), BIND_BYTES);
    pbnn_netlist_expect_power_up(netlist, bind_row_bytes(outputs));
    return bind_edited(L, netlist, 0);
}

static int verify(lua_State *L)
{
    BIND_CALL(L, pbnn_netlist_verify, bind_self(L, &bind_netlist_kind, 1));
    lua_pushboolean(L, true);
    return 1;
}

static int text(lua_State *L)
{
    const pbnn_netlist *netlist = bind_self(L, &bind_netlist_kind, 2);
    const char *format = bind_optional_string(L, 2, "the format");
    return BIND_PUSH_TEXT(L, pbnn_netlist_to_text, netlist, format ? format : "verilog");
}

static int save(lua_State *L)
{
    const pbnn_netlist *netlist = bind_self(L, &bind_netlist_kind, 3);
    const char *path = bind_string(L, 2, "the path");
    BIND_CALL(L, pbnn_netlist_save, netlist, bind_optional_string(L, 3, "the format"), path);
    return 0;
}

static int to_network(lua_State *L)
{
    const pbnn_netlist *netlist = bind_self(L, &bind_netlist_kind, 1);
    BIND_NEW(L, &bind_net_kind, pbnn_net, pbnn_net_from_netlist, netlist);
    return 1;
}

const struct bind_kind bind_netlist_kind = {
    .name = "pbnn.Netlist",
    .free = free_pbnn_netlist,
    .describe = describe,
    .lazy = (const luaL_Reg[]){{"inputs", get_inputs},
                               {"outputs", get_outputs},
                               {"gates", get_cost},
                               {"registers", get_cost},
                               {"depth", get_cost},
                               {0}},
    .methods = (const luaL_Reg[]){{"rename", rename_module},
                                  {"comment", comment},
                                  {"set_vcd", set_vcd},
                                  {"expect", expect},
                                  {"expect_power_up", expect_power_up},
                                  {"verify", verify},
                                  {"text", text},
                                  {"save", save},
                                  {"simulator", bind_simulator},
                                  {"to_network", to_network},
                                  {0}},
    .more_methods = bind_gate_methods,
    .shown = BIND_NAMES("module", "input_count", "output_count"),
};
