/* Handles: their lifetime, and their fields, which are read from C on demand and then cached. */
#include "frame.h"

#include <string.h>

/* In a handle's metatable: its methods. No other metatable has this key. */
#define METHODS_KEY "pbnn.methods"

/* Places in the notes of a handle, and in its cache. */
enum { NOTE_CACHE = 1, NOTE_OWNER = 2, CACHE_DESCRIBED = 1 };

struct bind_handle *bind_to_handle(lua_State *L, int index)
{
    if (lua_type(L, index) != LUA_TUSERDATA || !luaL_getmetafield(L, index, METHODS_KEY))
        return NULL;
    lua_pop(L, 1);
    return lua_touserdata(L, index);
}

static bool is_closed(const struct bind_handle *handle)
{
    return handle->closed || !handle->object || (handle->owner && is_closed(handle->owner));
}

static struct bind_handle *any_handle(lua_State *L, int index)
{
    struct bind_handle *handle = bind_to_handle(L, index);
    if (!handle)
        bind_fail_type(L, index, "self", "a handle (call methods with a colon)");
    return handle;
}

struct bind_handle *bind_open_handle(lua_State *L, int index)
{
    struct bind_handle *handle = any_handle(L, index);
    if (handle->owner && !handle->closed && is_closed(handle->owner))
        bind_fail(L, PBNN_ESTATE, "this %s belongs to a %s that is closed", handle->kind->name,
                  handle->owner->kind->name);
    if (is_closed(handle))
        bind_fail(L, PBNN_ESTATE, "this %s is closed", handle->kind->name);
    return handle;
}

bool bind_is(lua_State *L, int index, const struct bind_kind *kind)
{
    const struct bind_handle *handle = bind_to_handle(L, index);
    return handle && strcmp(handle->kind->name, kind->name) == 0;
}

void *bind_object(lua_State *L, int index, const struct bind_kind *kind)
{
    if (!bind_is(L, index, kind)) {
        const struct bind_handle *other = bind_to_handle(L, index);
        bind_fail(L, PBNN_EINVAL, "a %s was expected, not %s", kind->name,
                  other ? other->kind->name : luaL_typename(L, index));
    }
    return bind_open_handle(L, index)->object;
}

void *bind_self(lua_State *L, const struct bind_kind *kind, int arguments)
{
    lua_settop(L, arguments);
    return bind_object(L, BIND_SELF, kind);
}

void bind_push_notes(lua_State *L, int index)
{
    struct bind_handle *handle = lua_touserdata(L, index);
    index = bind_absolute(L, index);
    if (!handle->has_notes) {
        lua_newtable(L);
        lua_setuservalue(L, index);
        handle->has_notes = true;
    }
    lua_getuservalue(L, index);
}

void bind_note(lua_State *L, int index, const char *key)
{
    bind_push_notes(L, index);
    lua_insert(L, -2);
    lua_setfield(L, -2, key);
    lua_pop(L, 1);
}

size_t bind_noted_count(lua_State *L, const char *key)
{
    bind_push_notes(L, BIND_SELF);
    lua_getfield(L, -1, key);
    size_t count = (size_t)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return count;
}

void bind_forget(lua_State *L, int index)
{
    const struct bind_handle *handle = lua_touserdata(L, index);
    if (!handle->has_notes)
        return;
    lua_getuservalue(L, index);
    lua_pushnil(L);
    lua_rawseti(L, -2, NOTE_CACHE);
    lua_pop(L, 1);
}

void bind_release(lua_State *L, int index)
{
    struct bind_handle *handle = lua_touserdata(L, index);
    if (handle->object && !handle->owner)
        handle->kind->free(handle->object);
    handle->object = NULL;
    handle->job = NULL;
    handle->closed = true;
}

static int collect(lua_State *L)
{
    any_handle(L, BIND_SELF);
    bind_release(L, BIND_SELF);
    return 0;
}

/* The call that a finalizer has broken into may be using the object, so the collector frees it. */
static int close_handle(lua_State *L)
{
    any_handle(L, BIND_SELF)->closed = true;
    bind_forget(L, BIND_SELF);
    if (!bind_is_nested(L))
        bind_release(L, BIND_SELF);
    return 0;
}

/* Makes the stack the handle, its cache, the key that it had in second place, and its notes. */
enum { KEY = BIND_CACHE + 1, NOTES };

static void arrange_stack(lua_State *L)
{
    lua_settop(L, BIND_SELF + 1);
    bind_push_notes(L, BIND_SELF);
    lua_rawgeti(L, -1, NOTE_CACHE);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, NOTE_CACHE);
    }
    lua_insert(L, BIND_CACHE);
}

static bool push_if_present(lua_State *L, int table, const char *key)
{
    lua_getfield(L, table, key);
    if (!lua_isnil(L, -1))
        return true;
    lua_pop(L, 1);
    return false;
}

static void cache_job(lua_State *L, const struct bind_handle *handle)
{
    if (!handle->job)
        return;
    lua_pushvalue(L, BIND_CACHE);
    bind_describe_job(L, handle->job);
    lua_settop(L, NOTES);
}

static void cache_description(lua_State *L, const struct bind_handle *handle)
{
    lua_rawgeti(L, BIND_CACHE, CACHE_DESCRIBED);
    if (!lua_toboolean(L, -1) && handle->kind->describe) {
        lua_pushvalue(L, BIND_CACHE);
        handle->kind->describe(L, handle->object);
        lua_pushboolean(L, true);
        lua_rawseti(L, BIND_CACHE, CACHE_DESCRIBED);
    }
    lua_settop(L, NOTES);
}

static void cache_lazy(lua_State *L, const luaL_Reg *field)
{
    if (!push_if_present(L, BIND_CACHE, field->name) && field->func(L))
        lua_setfield(L, BIND_CACHE, field->name);
    lua_settop(L, NOTES);
}

/* The job's fields come first, so that watching progress never computes a result. */
static void push_field(lua_State *L, const struct bind_handle *handle, const char *key)
{
    if (push_if_present(L, NOTES, key) || push_if_present(L, BIND_CACHE, key))
        return;
    cache_job(L, handle);
    if (push_if_present(L, BIND_CACHE, key))
        return;
    cache_description(L, handle);
    for (const luaL_Reg *field = handle->kind->lazy; field && field->name; field++)
        if (strcmp(field->name, key) == 0)
            cache_lazy(L, field);
    lua_getfield(L, BIND_CACHE, key);
}

static int get_field(lua_State *L)
{
    const struct bind_handle *handle = any_handle(L, BIND_SELF);
    if (lua_type(L, 2) != LUA_TSTRING)
        return 0;
    const char *key = lua_tostring(L, 2);
    luaL_getmetafield(L, BIND_SELF, METHODS_KEY);
    if (push_if_present(L, -1, key))
        return 1;
    if (strcmp(key, "closed") == 0) {
        lua_pushboolean(L, is_closed(handle));
        return 1;
    }
    bind_open_handle(L, BIND_SELF);
    arrange_stack(L);
    push_field(L, handle, key);
    return 1;
}

static int refuse_field(lua_State *L)
{
    bind_fail(L, PBNN_EINVAL, "the fields of a %s are read-only",
              any_handle(L, BIND_SELF)->kind->name);
}

static void copy_fields(lua_State *L, int from)
{
    for (lua_pushnil(L); lua_next(L, from);) {
        if (lua_type(L, -2) == LUA_TSTRING)
            lua_setfield(L, -3, lua_tostring(L, -2));
        else
            lua_pop(L, 1);
    }
}

static int to_table(lua_State *L)
{
    const struct bind_handle *handle = bind_open_handle(L, BIND_SELF);
    arrange_stack(L);
    cache_job(L, handle);
    cache_description(L, handle);
    for (const luaL_Reg *field = handle->kind->lazy; field && field->name; field++)
        cache_lazy(L, field);
    lua_newtable(L);
    copy_fields(L, BIND_CACHE);
    copy_fields(L, NOTES);
    return 1;
}

/* Replaces the value on top with its text. */
static void show_value(lua_State *L)
{
    if (lua_isboolean(L, -1))
        lua_pushstring(L, lua_toboolean(L, -1) ? "true" : "false");
    else if (lua_type(L, -1) == LUA_TSTRING)
        lua_pushfstring(L, "\"%s\"", lua_tostring(L, -1));
    else
        return;
    lua_replace(L, -2);
}

static int to_string(lua_State *L)
{
    const struct bind_handle *handle = any_handle(L, BIND_SELF);
    if (is_closed(handle)) {
        lua_pushfstring(L, "%s (closed)", handle->kind->name);
        return 1;
    }
    arrange_stack(L);
    lua_pushfstring(L, "%s{", handle->kind->name);
    lua_replace(L, KEY);
    const char *separator = "";
    for (const char *const *key = handle->kind->shown; key && *key; key++) {
        push_field(L, handle, *key);
        if (!lua_isnil(L, -1)) {
            show_value(L);
            lua_pushfstring(L, "%s%s%s = %s", lua_tostring(L, KEY), separator, *key,
                            lua_tostring(L, -1));
            lua_replace(L, KEY);
            separator = ", ";
        }
        lua_settop(L, NOTES);
    }
    lua_pushfstring(L, "%s}", lua_tostring(L, KEY));
    return 1;
}

/* It is registered only when whole, since memory may run out on the way. */
static void push_metatable(lua_State *L, const struct bind_kind *kind)
{
    static const luaL_Reg events[] = {
        {"__gc", collect},         {"__close", close_handle},    {"__index", get_field},
        {"__tostring", to_string}, {"__newindex", refuse_field}, {0},
    };
    static const luaL_Reg methods[] = {{"close", close_handle}, {"to_table", to_table}, {0}};
    if (push_if_present(L, LUA_REGISTRYINDEX, kind->name))
        return;
    lua_newtable(L);
    bind_set_functions(L, events);
    bind_set_text(L, "__name", kind->name);
    bind_set_text(L, "__metatable", kind->name);
    lua_newtable(L);
    bind_set_functions(L, methods);
    bind_set_functions(L, kind->more_methods);
    bind_set_functions(L, kind->methods);
    lua_setfield(L, -2, METHODS_KEY);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, kind->name);
}

struct bind_handle *bind_push_handle(lua_State *L, const struct bind_kind *kind)
{
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    struct bind_handle *handle = lua_newuserdata(L, sizeof *handle);
    *handle = (struct bind_handle){.kind = kind};
    push_metatable(L, kind);
    lua_setmetatable(L, -2);
    return handle;
}

void bind_push_borrowed(lua_State *L, const struct bind_kind *kind, const void *object, int owner)
{
    struct bind_handle *handle = bind_push_handle(L, kind);
    bind_push_notes(L, -1);
    lua_pushvalue(L, owner);
    lua_rawseti(L, -2, NOTE_OWNER);
    lua_pop(L, 1);
    handle->owner = lua_touserdata(L, owner);
    handle->object = (void *)object;
}

const struct bind_kind bind_text_kind = {.name = "pbnn.Text", .free = pbnn_free};

int bind_take_text(lua_State *L, const char *text)
{
    lua_pushstring(L, text);
    bind_release(L, -2);
    lua_remove(L, -2);
    return 1;
}
