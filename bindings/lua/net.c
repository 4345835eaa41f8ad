/* pbnn.Network: a PBNN, or any synchronous Boolean network. */
#include "modules.h"

/* Many steps are taken in pieces of about this many word operations, so that Ctrl-C is seen. */
enum { PIECE_WORK = 1 << 24, LEAST_PIECE_STEPS = 64, STATES_PER_WORD = 256 };

BIND_DEFINE_FREE(pbnn_net)

static int new_network(lua_State *L)
{
    bind_allow_keys(L, 1, "the network", BIND_NAMES("cn", "rule", "perm", "n"));
    size_t rule_count, cells = 0;
    const uint32_t *rules = bind_rules(L, 1, &rule_count), *perm = NULL;
    int given_perm = bind_field(L, 1, "perm"), n = bind_field(L, 1, "n");
    if (!rules)
        bind_fail(L, PBNN_EINVAL, "cn or rule is needed");
    if (given_perm)
        perm = bind_perm(L, given_perm, &cells);
    else if (n)
        cells = bind_uint32(L, n, "n");
    else
        bind_fail(L, PBNN_EINVAL, "perm is needed, or n for the identity");
    if (n && bind_uint32(L, n, "n") != cells)
        bind_fail(L, PBNN_EINVAL, "n is %s, but the permutation has %zu entries",
                  lua_tostring(L, n), cells);
    BIND_NEW(L, &bind_net_kind, pbnn_net, pbnn_net_new, cells, rules, rule_count, perm);
    return 1;
}

static int load_network(lua_State *L)
{
    const char *path = bind_string(L, 1, "the path");
    BIND_NEW(L, &bind_net_kind, pbnn_net, pbnn_net_load, path);
    return 1;
}

static int parse_network(lua_State *L)
{
    size_t size;
    const char *text = bind_bytes(L, 1, "the text", &size);
    BIND_NEW(L, &bind_net_kind, pbnn_net, pbnn_net_parse, text, size);
    bind_add_pressure(L, (double)size);
    return 1;
}

const luaL_Reg bind_net_functions[] = {
    {"network", new_network},
    {"load_network", load_network},
    {"parse_network", parse_network},
    {0},
};

static void describe(lua_State *L, void *net)
{
    bind_set_count(L, "n", pbnn_net_cells(net));
    bind_set_count(L, "free_cells", pbnn_net_free_cells(net));
    bind_set_flag(L, "is_pbnn", pbnn_net_is_pbnn(net));
    bind_set_rules(L, pbnn_net_rules(net), pbnn_net_rule_count(net));
}

static int get_perm(lua_State *L)
{
    const pbnn_net *net = bind_object(L, BIND_SELF, &bind_net_kind);
    if (!pbnn_net_perm(net))
        return 0;
    bind_push_uint32s(L, pbnn_net_perm(net), pbnn_net_cells(net));
    return 1;
}

static const char *node_name(const pbnn_net *net, size_t index)
{
    return pbnn_net_cell_name(net, index + 1);
}

static int get_nodes(lua_State *L)
{
    const pbnn_net *net = bind_object(L, BIND_SELF, &bind_net_kind);
    BIND_PUSH_NAMES(L, node_name, net);
    return 1;
}

static int get_fixed(lua_State *L)
{
    const pbnn_net *net = bind_object(L, BIND_SELF, &bind_net_kind);
    lua_newtable(L);
    for (size_t cell = 1; cell <= pbnn_net_cells(net); cell++) {
        int32_t value = pbnn_net_cell_fixed(net, cell);
        if (value >= 0)
            bind_set_count(L, pbnn_net_cell_name(net, cell), (uint64_t)value);
    }
    return 1;
}

static int fix(lua_State *L)
{
    enum { GIVEN = 2, NAMES, VALUES };
    const pbnn_net *net = bind_self(L, &bind_net_kind, GIVEN);
    if (!lua_istable(L, GIVEN))
        bind_fail_type(L, GIVEN, "the argument", "a table such as {p53 = 0}");
    lua_newtable(L);
    lua_newtable(L);
    int place = 0;
    for (lua_pushnil(L); lua_next(L, GIVEN);) {
        const char *name = bind_string(L, lua_gettop(L) - 1, "the name of a node");
        lua_pushinteger(L, lua_isboolean(L, -1) ? lua_toboolean(L, -1)
                                                : (lua_Integer)bind_integer(L, -1, name, 0, 1));
        lua_rawseti(L, VALUES, ++place);
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, NAMES, place);
    }
    size_t count;
    const char **names = bind_strings(L, NAMES, "the nodes", &count);
    const uint32_t *values = bind_uint32s(L, VALUES, "the values", &count);
    BIND_NEW(L, &bind_net_kind, pbnn_net, pbnn_net_fix, net, count, names, values);
    return 1;
}

static int text(lua_State *L)
{
    const pbnn_net *net = bind_self(L, &bind_net_kind, 2);
    const char *format = bind_string(L, 2, "the format");
    return BIND_PUSH_TEXT(L, pbnn_net_to_text, net, format);
}

static int save(lua_State *L)
{
    const pbnn_net *net = bind_self(L, &bind_net_kind, 3);
    const char *path = bind_string(L, 2, "the path");
    BIND_CALL(L, pbnn_net_save, net, bind_optional_string(L, 3, "the format"), path);
    return 0;
}

static int step(lua_State *L)
{
    const pbnn_net *net = bind_self(L, &bind_net_kind, 3);
    size_t cells = pbnn_net_cells(net);
    uint64_t steps = lua_isnil(L, 3) ? 1 : bind_count(L, 3, "the number of steps");
    const struct bind_rows *from = bind_read_rows(L, 2, "the state", cells, BIND_STATES);
    struct bind_rows *to = bind_push_answers(L, from, cells);
    uint64_t piece = LEAST_PIECE_STEPS + PIECE_WORK / cells / (from->count / STATES_PER_WORD + 1);
    lua_Hook before = bind_main_hook(L);
    for (; steps > piece; steps -= piece, from = to) {
        BIND_CALL(L, pbnn_net_step, net, to->count, from->words, piece, to->words);
        bind_poll(L, before);
        net = bind_object(L, BIND_SELF, &bind_net_kind);
    }
    BIND_CALL(L, pbnn_net_step, net, to->count, from->words, steps, to->words);
    return bind_return_rows(L);
}

static int hidden(lua_State *L)
{
    const pbnn_net *net = bind_self(L, &bind_net_kind, 2);
    size_t cells = pbnn_net_cells(net);
    const struct bind_rows *from = bind_read_rows(L, 2, "the state", cells, BIND_STATES);
    struct bind_rows *to = bind_push_answers(L, from, cells);
    BIND_CALL(L, pbnn_net_hidden, net, to->count, from->words, to->words);
    return bind_return_rows(L);
}

int bind_push_trajectory(lua_State *L, const pbnn_net *net, const uint64_t *start, uint64_t steps)
{
    size_t count = steps < SIZE_MAX ? (size_t)steps + 1 : SIZE_MAX;
    struct bind_rows *states = bind_push_rows(L, count, pbnn_net_cells(net), BIND_STATES);
    BIND_CALL(L, pbnn_net_trajectory, net, start, count - 1, states->words);
    return 1;
}

static int simulate(lua_State *L)
{
    const pbnn_net *net = bind_self(L, &bind_net_kind, 3);
    uint64_t steps = bind_count(L, 3, "the number of steps");
    struct bind_rows *start = bind_read_row(L, 2, "the state", pbnn_net_cells(net), BIND_STATES);
    return bind_push_trajectory(L, net, start->words, steps);
}

const struct bind_kind bind_net_kind = {
    .name = "pbnn.Network",
    .free = free_pbnn_net,
    .describe = describe,
    .lazy = (const luaL_Reg[]){{"perm", get_perm}, {"nodes", get_nodes}, {"fixed", get_fixed}, {0}},
    .methods = (const luaL_Reg[]){{"fix", fix},
                                  {"text", text},
                                  {"save", save},
                                  {"step", step},
                                  {"hidden", hidden},
                                  {"simulate", simulate},
                                  {"trace", bind_trace},
                                  {"analyze", bind_analyze},
                                  {"sample", bind_sample},
                                  {"robustness", bind_robustness},
                                  {"netlist", bind_core},
                                  {0}},
    .shown = BIND_NAMES("n", "cn", "is_pbnn"),
};
