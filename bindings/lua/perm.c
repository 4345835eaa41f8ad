/* Rules and permutations. */
#include "modules.h"

#include <string.h>

const uint32_t *bind_rules(lua_State *L, int table, size_t *count)
{
    int cn = bind_field(L, table, "cn"), rule = bind_field(L, table, "rule");
    if (cn && rule)
        bind_fail(L, PBNN_EINVAL, "give cn or rule, not both");
    *count = cn || rule;
    if (!cn && !rule)
        return NULL;
    if (rule && lua_istable(L, rule)) {
        const uint32_t *rules = bind_uint32s(L, rule, "rule", count);
        if (*count == 0)
            bind_fail(L, PBNN_EINVAL, "rule is an empty list");
        return rules;
    }
    uint32_t *only = bind_buffer(L, 1, sizeof *only);
    if (cn)
        BIND_CALL(L, pbnn_cn_rule, bind_uint32(L, cn, "cn"), only);
    else
        *only = bind_uint32(L, rule, "rule");
    return only;
}

void bind_set_rules(lua_State *L, const uint32_t *rules, size_t count)
{
    if (count > 1) {
        bind_push_uint32s(L, rules, count);
        lua_setfield(L, -2, "rule");
    } else if (count == 1) {
        bind_set_count(L, "rule", *rules);
        if (pbnn_rule_cn(*rules) >= 0)
            bind_set_count(L, "cn", (uint64_t)pbnn_rule_cn(*rules));
    }
}

uint32_t *bind_perm(lua_State *L, int index, size_t *cells)
{
    if (lua_type(L, index) != LUA_TSTRING)
        return bind_uint32s(L, index, "perm", cells);
    const char *text = bind_string(L, index, "perm");
    uint32_t *perm = bind_buffer(L, strlen(text), sizeof *perm);
    BIND_CALL(L, pbnn_perm_parse, text, perm, strlen(text), cells);
    return perm;
}

static int shift(lua_State *L)
{
    lua_settop(L, 2);
    size_t cells, times = lua_isnil(L, 2) ? 1 : bind_uint32(L, 2, "the number of shifts");
    uint32_t *perm = bind_perm(L, 1, &cells);
    BIND_CALL(L, pbnn_perm_shift, cells, perm, times, perm);
    bind_push_uint32s(L, perm, cells);
    return 1;
}

static int canonical(lua_State *L)
{
    size_t cells, class_size;
    uint32_t *perm = bind_perm(L, 1, &cells);
    BIND_CALL(L, pbnn_perm_canonical, cells, perm, perm, &class_size);
    bind_push_uint32s(L, perm, cells);
    bind_push_count(L, class_size);
    return 2;
}

static int equivalent(lua_State *L)
{
    size_t cells, class_size;
    uint32_t *perm = bind_perm(L, 1, &cells);
    BIND_CALL(L, pbnn_perm_canonical, cells, perm, perm, &class_size);
    bind_push_list(L, class_size);
    for (size_t i = 0; i < class_size; i++) {
        bind_push_uint32s(L, perm, cells);
        bind_store(L, i);
        BIND_CALL(L, pbnn_perm_shift, cells, perm, 1, perm);
    }
    return 1;
}

static int cn_rule(lua_State *L)
{
    uint32_t rule;
    BIND_CALL(L, pbnn_cn_rule, bind_uint32(L, 1, "cn"), &rule);
    bind_push_count(L, rule);
    return 1;
}

static int rule_cn(lua_State *L)
{
    int32_t cn = pbnn_rule_cn(bind_uint32(L, 1, "rule"));
    if (cn < 0)
        lua_pushnil(L);
    else
        lua_pushinteger(L, cn);
    return 1;
}

const luaL_Reg bind_perm_functions[] = {
    {"shift", shift},     {"canonical", canonical}, {"equivalent", equivalent},
    {"cn_rule", cn_rule}, {"rule_cn", rule_cn},     {0},
};
