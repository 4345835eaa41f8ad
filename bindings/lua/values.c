/* Numbers, strings and lists, to and from Lua. Nothing is rounded, cut or coerced. */
#include "frame.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A double holds every integer up to here. */
#define MOST_EXACT (INT64_C(1) << 53)

enum { NAME_SIZE = 128, DIGITS_SIZE = 24 };

void *bind_buffer(lua_State *L, size_t count, size_t size)
{
    if (size && count > PTRDIFF_MAX / 2 / size)
        bind_fail(L, PBNN_ENOMEM, "not enough memory");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return lua_newuserdata(L, count * size);
}

bool bind_to_integer(lua_State *L, int index, int64_t *value)
{
    if (lua_type(L, index) != LUA_TNUMBER)
        return false;
    if (lua_isinteger(L, index)) {
        *value = lua_tointeger(L, index);
        return true;
    }
    double real = lua_tonumber(L, index);
    if (!(real >= -(double)MOST_EXACT && real <= (double)MOST_EXACT))
        return false;
    *value = (int64_t)real;
    return (double)*value == real;
}

void bind_fail_type(lua_State *L, int index, const char *what, const char *expected)
{
    const char *found = lua_isnoneornil(L, index) ? "missing" : luaL_typename(L, index);
    if (lua_type(L, index) == LUA_TNUMBER)
        found = lua_tostring(L, index);
    else if (lua_type(L, index) == LUA_TSTRING)
        found = lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    else if (!lua_isnoneornil(L, index))
        found = lua_pushfstring(L, "a %s", found);
    bind_fail(L, PBNN_EINVAL, "%s is %.80s, but it must be %s", what, found, expected);
}

int64_t bind_integer(lua_State *L, int index, const char *what, int64_t low, int64_t high)
{
    int64_t value;
    if (!bind_to_integer(L, index, &value))
        bind_fail_type(L, index, what, "an integer");
    if (value < low && low == 0)
        bind_fail(L, PBNN_ERANGE, "%s is %" PRId64 ", but it cannot be negative", what, value);
    if (value < low || value > high)
        bind_fail(L, PBNN_ERANGE, "%s is %" PRId64 ", but it must be from %" PRId64 " to %" PRId64,
                  what, value, low, high);
    return value;
}

uint32_t bind_uint32(lua_State *L, int index, const char *what)
{
    return (uint32_t)bind_integer(L, index, what, 0, UINT32_MAX);
}

uint64_t bind_count(lua_State *L, int index, const char *what)
{
    if (lua_type(L, index) != LUA_TSTRING)
        return (uint64_t)bind_integer(L, index, what, 0, INT64_MAX);
    const char *digits = bind_string(L, index, what);
    errno = 0;
    uint64_t count = strtoull(digits, NULL, 10);
    if (!*digits || digits[strspn(digits, "0123456789")] || errno)
        bind_fail_type(L, index, what, "an integer from 0 to 2^64 - 1");
    return count;
}

size_t bind_at_most(lua_State *L, int index, size_t all)
{
    uint64_t count = lua_isnoneornil(L, index) ? all : bind_count(L, index, "the count");
    return count < all ? (size_t)count : all;
}

size_t bind_position(lua_State *L, int index, const char *what, size_t count)
{
    if (count == 0)
        bind_fail(L, PBNN_ERANGE, "%s is out of range: there are none", what);
    return (size_t)bind_integer(L, index, what, 1, (int64_t)count) - 1;
}

const char *bind_bytes(lua_State *L, int index, const char *what, size_t *size)
{
    if (lua_type(L, index) != LUA_TSTRING)
        bind_fail_type(L, index, what, "a string");
    return lua_tolstring(L, index, size);
}

const char *bind_string(lua_State *L, int index, const char *what)
{
    size_t size;
    const char *text = bind_bytes(L, index, what, &size);
    if (strlen(text) != size)
        bind_fail(L, PBNN_EINVAL, "%s holds a zero byte", what);
    return text;
}

const char *bind_optional_string(lua_State *L, int index, const char *what)
{
    return !index || lua_isnoneornil(L, index) ? NULL : bind_string(L, index, what);
}

size_t bind_list(lua_State *L, int index, const char *what)
{
    if (!lua_istable(L, index))
        bind_fail_type(L, index, what, "a list");
    size_t length = lua_rawlen(L, index);
    index = bind_absolute(L, index);
    lua_rawgeti(L, index, 0);
    if (!lua_isnil(L, -1))
        bind_fail(L, PBNN_EINVAL, "%s has an entry 0, but lists count from 1", what);
    if (length == 0 && lua_next(L, index))
        bind_fail(L, PBNN_EINVAL, "%s has keys, but it must be a list", what);
    lua_pop(L, length != 0);
    if (length > INT_MAX)
        bind_fail(L, PBNN_ELIMIT, "%s is too long", what);
    return length;
}

/* The name of an entry is made only once the entry is known to be wrong. */
static const char *name_entry(char *name, const char *what, size_t index)
{
    snprintf(name, NAME_SIZE, "%s[%zu]", what, index + 1);
    return name;
}

static void *read_integers(lua_State *L, int index, const char *what, int64_t low, int64_t high,
                           size_t *count)
{
    index = bind_absolute(L, index);
    *count = bind_list(L, index, what);
    uint32_t *values = bind_buffer(L, *count, sizeof *values);
    for (size_t i = 0; i < *count; i++) {
        char name[NAME_SIZE];
        int64_t value;
        lua_rawgeti(L, index, (int)i + 1);
        if (!bind_to_integer(L, -1, &value) || value < low || value > high)
            value = bind_integer(L, -1, name_entry(name, what, i), low, high);
        values[i] = (uint32_t)value;
        lua_pop(L, 1);
    }
    return values;
}

uint32_t *bind_uint32s(lua_State *L, int index, const char *what, size_t *count)
{
    return read_integers(L, index, what, 0, UINT32_MAX, count);
}

int32_t *bind_int32s(lua_State *L, int index, const char *what, size_t *count)
{
    return read_integers(L, index, what, INT32_MIN, INT32_MAX, count);
}

const char **bind_strings(lua_State *L, int index, const char *what, size_t *count)
{
    *count = bind_list(L, index, what);
    const char **strings = bind_buffer(L, *count, sizeof *strings);
    for (size_t i = 0; i < *count; i++) {
        char name[NAME_SIZE];
        lua_rawgeti(L, index, (int)i + 1);
        strings[i] = bind_string(L, -1, name_entry(name, what, i));
        lua_pop(L, 1);
    }
    return strings;
}

int bind_field(lua_State *L, int table, const char *key)
{
    if (lua_isnil(L, table))
        return 0;
    if (!lua_istable(L, table))
        bind_fail_type(L, table, "the argument with the options", "a table");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushstring(L, key);
    lua_rawget(L, table);
    return lua_isnil(L, -1) ? 0 : lua_gettop(L);
}

int bind_needed_field(lua_State *L, int table, const char *key)
{
    int index = bind_field(L, table, key);
    if (!index)
        bind_fail(L, PBNN_EINVAL, "%s is needed", key);
    return index;
}

void bind_push_count(lua_State *L, uint64_t count)
{
    if (count > MOST_EXACT) {
        char digits[DIGITS_SIZE];
        snprintf(digits, sizeof digits, "%" PRIu64, count);
        lua_pushstring(L, digits);
    } else if (count == (uint64_t)(lua_Integer)count) {
        lua_pushinteger(L, (lua_Integer)count);
    } else {
        lua_pushnumber(L, (lua_Number)count);
    }
}

void bind_push_list(lua_State *L, size_t length)
{
    if (length > INT_MAX)
        bind_fail(L, PBNN_ELIMIT, "%zu entries are too many for a Lua list", length);
    lua_createtable(L, (int)length, 0);
}

void bind_store(lua_State *L, size_t index)
{
    lua_rawseti(L, -2, (int)index + 1);
}

void bind_push_uint32s(lua_State *L, const uint32_t *values, size_t count)
{
    bind_push_list(L, count);
    for (size_t i = 0; i < count; i++) {
        bind_push_count(L, values[i]);
        bind_store(L, i);
    }
}

void bind_push_int32s(lua_State *L, const int32_t *values, size_t count)
{
    bind_push_list(L, count);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(L, values[i]);
        bind_store(L, i);
    }
}

void bind_set_count(lua_State *L, const char *key, uint64_t value)
{
    bind_push_count(L, value);
    lua_setfield(L, -2, key);
}

void bind_set_real(lua_State *L, const char *key, double value)
{
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

void bind_set_flag(lua_State *L, const char *key, bool value)
{
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

void bind_set_text(lua_State *L, const char *key, const char *value)
{
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}
