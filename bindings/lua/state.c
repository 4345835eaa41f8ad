/* What the modules keep for each Lua state: the error object, and the way to see Ctrl-C. */
#include "modules.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define SHARED_KEY "pbnn.shared"

/* The first upvalue of each of our functions, by which bind_is_nested() knows it on the stack. */
#define CALL_MARK "pbnn.call"
#define GATEWAY_MARK "pbnn.gateway"

enum { MESSAGE_SIZE = 1024, KIB = 1024, LEAST_PRESSURE_KIB = 16, MOST_PRESSURE_KIB = 1 << 20 };

struct shared {
    pbnn_error *err; /* NULL once the state is closing, which the libraries accept */
    lua_State *main_thread;
};

static struct shared *shared_of(lua_State *L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, SHARED_KEY);
    struct shared *shared = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return shared;
}

static int free_shared(lua_State *L)
{
    struct shared *shared = lua_touserdata(L, 1);
    pbnn_error_free(shared->err);
    shared->err = NULL;
    return 0;
}

void bind_open(lua_State *L)
{
    if (shared_of(L))
        return;
    struct shared *shared = lua_newuserdata(L, sizeof *shared);
    *shared = (struct shared){.main_thread = bind_main_thread(L)};
    lua_newtable(L);
    lua_pushcfunction(L, free_shared);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    shared->err = pbnn_error_new();
    lua_setfield(L, LUA_REGISTRYINDEX, SHARED_KEY);
}

pbnn_error *bind_error(lua_State *L)
{
    return shared_of(L)->err;
}

static _Noreturn void raise_message(lua_State *L, const char *message)
{
    luaL_error(L, "%s", message);
    __builtin_unreachable();
}

void bind_check(lua_State *L, pbnn_status status)
{
    if (status == PBNN_OK)
        return;
    pbnn_error *err = bind_error(L);
    raise_message(L, err ? pbnn_error_message(err) : pbnn_status_text(status));
}

void bind_fail(lua_State *L, pbnn_status status, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    pbnn_error_set(bind_error(L), status, message);
    raise_message(L, message);
}

int bind_last_error(lua_State *L)
{
    const pbnn_error *err = bind_error(L);
    if (!err || pbnn_error_status(err) == PBNN_OK)
        return 0;
    lua_pushinteger(L, pbnn_error_status(err));
    lua_pushstring(L, pbnn_error_message(err));
    lua_pushstring(L, pbnn_status_text(pbnn_error_status(err)));
    return 3;
}

static void push_marked(lua_State *L, lua_CFunction function, const char *mark)
{
    lua_pushstring(L, mark);
    lua_pushcclosure(L, function, 1);
}

void bind_push_function(lua_State *L, lua_CFunction function)
{
    push_marked(L, function, CALL_MARK);
}

void bind_set_functions(lua_State *L, const luaL_Reg *functions)
{
    for (; functions && functions->name; functions++) {
        bind_push_function(L, functions->func);
        lua_setfield(L, -2, functions->name);
    }
}

void bind_push_gateway(lua_State *L, lua_CFunction gateway)
{
    push_marked(L, gateway, GATEWAY_MARK);
}

bool bind_is_nested(lua_State *L)
{
    int top = lua_gettop(L);
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "f", &frame);
        bool marked =
            lua_iscfunction(L, -1) && lua_getupvalue(L, -1, 1) && lua_type(L, -1) == LUA_TSTRING;
        bool is_call = marked && strcmp(lua_tostring(L, -1), CALL_MARK) == 0;
        bool is_gateway = marked && strcmp(lua_tostring(L, -1), GATEWAY_MARK) == 0;
        lua_settop(L, top);
        if (is_call || is_gateway)
            return is_call;
    }
    return false;
}

lua_Hook bind_main_hook(lua_State *L)
{
    lua_State *main_thread = shared_of(L)->main_thread;
    return main_thread ? lua_gethook(main_thread) : NULL;
}

/*
 * On Ctrl-C the stand-alone interpreter gives the main thread a hook that raises an error. It needs
 * Lua code to fire on, and never fires in a coroutine, where we see it appear and do its work.
 */
void bind_poll(lua_State *L, lua_Hook before)
{
    if (lua_gethook(L)) {
        if (luaL_loadstring(L, "") != 0)
            lua_error(L);
        lua_call(L, 0, 0);
    }
    lua_Hook now = bind_main_hook(L);
    lua_State *main_thread = shared_of(L)->main_thread;
    if (now && now != before && now != lua_gethook(L) && lua_gethookcount(main_thread) == 1) {
        lua_sethook(main_thread, NULL, 0, 0);
        raise_message(L, "interrupted!");
    }
}

void bind_add_pressure(lua_State *L, double bytes)
{
    double kib = bytes / KIB;
    if (kib >= LEAST_PRESSURE_KIB && bind_collector_runs(L))
        lua_gc(L, LUA_GCSTEP, kib < MOST_PRESSURE_KIB ? (int)kib : MOST_PRESSURE_KIB);
}
