/* Tables of options. Names, defaults and ranges are those of the libraries. */
#include "frame.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DIGITS_SIZE = 24 };

BIND_DEFINE_FREE(pbnn_options)

static const struct bind_kind options_kind = {.name = "pbnn.Options", .free = free_pbnn_options};

static bool is_among(const char *key, const char *const *keys)
{
    for (; keys && *keys; keys++)
        if (strcmp(*keys, key) == 0)
            return true;
    return false;
}

/* The key that lua_next() has pushed. */
static const char *current_key(lua_State *L)
{
    if (lua_type(L, -2) != LUA_TSTRING)
        bind_fail(L, PBNN_EINVAL, "the table has a value with no name; write {name = value}");
    return bind_string(L, -2, "a name");
}

/* Replaces the integer or string on top with its text. */
static const char *to_word(lua_State *L, const char *name)
{
    int64_t integer;
    if (bind_to_integer(L, -1, &integer)) {
        char digits[DIGITS_SIZE];
        snprintf(digits, sizeof digits, "%" PRId64, integer);
        lua_pop(L, 1);
        lua_pushstring(L, digits);
    } else if (lua_type(L, -1) == LUA_TNUMBER) {
        bind_fail_type(L, -1, name, "an integer, and a string of digits if it is past 2^53");
    } else if (lua_type(L, -1) != LUA_TSTRING) {
        bind_fail_type(L, -1, name, "a number, a string, a boolean or a flat list");
    }
    return bind_string(L, -1, name);
}

/* Replaces the list on top with its entries, joined by commas. */
static void join_list(lua_State *L, const char *name)
{
    int list = lua_gettop(L);
    size_t length = bind_list(L, list, name);
    if (length == 0)
        bind_fail(L, PBNN_EINVAL, "%s is an empty list", name);
    luaL_Buffer joined;
    luaL_buffinit(L, &joined);
    for (size_t i = 0; i < length; i++) {
        if (i)
            luaL_addchar(&joined, ',');
        lua_rawgeti(L, list, (int)i + 1);
        if (strchr(to_word(L, name), ','))
            bind_fail(L, PBNN_EINVAL, "%s[%zu] holds a comma, which separates entries", name,
                      i + 1);
        luaL_addvalue(&joined);
    }
    luaL_pushresult(&joined);
    lua_replace(L, list);
}

/* From the value on top. The library refuses an unknown name, whatever the value. */
static void set_option(lua_State *L, pbnn_options *options, const char *name)
{
    int32_t kind = pbnn_options_kind(options, pbnn_options_find(options, name));
    if (kind < 0)
        BIND_CALL(L, pbnn_options_set, options, name, "");
    if (lua_isboolean(L, -1)) {
        BIND_CALL(L, pbnn_options_set, options, name, lua_toboolean(L, -1) ? "true" : "false");
    } else if (kind == PBNN_OPTION_REAL && lua_type(L, -1) == LUA_TNUMBER) {
        BIND_CALL(L, pbnn_options_set_real, options, name, lua_tonumber(L, -1));
    } else {
        if (lua_istable(L, -1))
            join_list(L, name);
        BIND_CALL(L, pbnn_options_set, options, name, to_word(L, name));
    }
}

static pbnn_options *push_defaults(lua_State *L, bind_options_maker *make)
{
    struct bind_handle *handle = bind_push_handle(L, &options_kind);
    pbnn_options *options;
    BIND_CALL(L, make, &options);
    handle->object = options;
    return options;
}

pbnn_options *bind_options(lua_State *L, int table, bind_options_maker *make,
                           const char *const *own)
{
    pbnn_options *options = push_defaults(L, make);
    if (lua_isnil(L, table))
        return options;
    if (!lua_istable(L, table))
        bind_fail_type(L, table, "the argument with the options", "a table");
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const char *name = current_key(L);
        if (!is_among(name, own))
            set_option(L, options, name);
    }
    return options;
}

void bind_allow_keys(lua_State *L, int table, const char *what, const char *const *keys)
{
    if (!lua_istable(L, table))
        bind_fail_type(L, table, what, "a table");
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const char *key = current_key(L);
        if (is_among(key, keys))
            continue;
        const char *known = keys[0];
        for (size_t i = 1; keys[i]; i++)
            known = lua_pushfstring(L, "%s, %s", known, keys[i]);
        bind_fail(L, PBNN_EINVAL, "unknown key \"%.80s\" in %s; the keys are %s", key, what, known);
    }
}

/* An option with no value is nil. */
static void push_value(lua_State *L, const pbnn_options *options, size_t index)
{
    const char *name = pbnn_options_name(options, index);
    int32_t kind = pbnn_options_kind(options, index);
    if (!pbnn_options_is_set(options, name) && !*pbnn_options_default(options, index))
        lua_pushnil(L);
    else if (kind == PBNN_OPTION_INT)
        bind_push_count(L, pbnn_options_int(options, name));
    else if (kind == PBNN_OPTION_REAL)
        lua_pushnumber(L, pbnn_options_real(options, name));
    else if (kind == PBNN_OPTION_BOOL)
        lua_pushboolean(L, pbnn_options_int(options, name) != 0);
    else
        lua_pushstring(L, pbnn_options_text(options, name));
}

void bind_push_option_values(lua_State *L, const pbnn_options *options)
{
    lua_newtable(L);
    for (size_t i = 0; i < pbnn_options_count(options); i++) {
        push_value(L, options, i);
        lua_setfield(L, -2, pbnn_options_name(options, i));
    }
}

static void push_descriptions(lua_State *L, const pbnn_options *options)
{
    static const char *const kinds[] = {
        [PBNN_OPTION_INT] = "int",       [PBNN_OPTION_REAL] = "real", [PBNN_OPTION_BOOL] = "bool",
        [PBNN_OPTION_CHOICE] = "choice", [PBNN_OPTION_TEXT] = "text",
    };
    lua_newtable(L);
    for (size_t i = 0; i < pbnn_options_count(options); i++) {
        size_t kind = (size_t)pbnn_options_kind(options, i);
        lua_newtable(L);
        bind_set_text(L, "name", pbnn_options_name(options, i));
        bind_set_text(L, "kind", kind < sizeof kinds / sizeof *kinds ? kinds[kind] : NULL);
        bind_set_text(L, "range", pbnn_options_range(options, i));
        bind_set_text(L, "help", pbnn_options_help(options, i));
        push_value(L, options, i);
        lua_setfield(L, -2, "default");
        bind_store(L, i);
    }
}

int bind_list_options(lua_State *L, bind_options_maker *const *makers)
{
    enum { TASK = 1, TASKS };
    lua_settop(L, TASK);
    const char *task = bind_optional_string(L, TASK, "the task");
    lua_newtable(L);
    for (size_t i = 0; makers[i]; i++) {
        const pbnn_options *options = push_defaults(L, makers[i]);
        if (task && strcmp(task, pbnn_options_task(options)) == 0) {
            push_descriptions(L, options);
            return 1;
        }
        lua_pushstring(L, pbnn_options_task(options));
        lua_rawseti(L, TASKS, (int)i + 1);
        lua_settop(L, TASKS);
    }
    if (task) {
        join_list(L, "tasks");
        bind_fail(L, PBNN_EINVAL, "unknown task \"%.80s\"; the tasks are %s", task,
                  lua_tostring(L, TASKS));
    }
    return 1;
}
