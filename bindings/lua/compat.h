/* The little that differs between Lua 5.1 to 5.4 and LuaJIT. */
#ifndef BIND_COMPAT_H
#define BIND_COMPAT_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

#if LUA_VERSION_NUM < 503
#define lua_isinteger(L, index) 0
#endif

static inline int bind_absolute(lua_State *L, int index)
{
    return index < 0 ? lua_gettop(L) + index + 1 : index;
}

/* NULL in Lua 5.1, unless `L` is the main thread. */
static inline lua_State *bind_main_thread(lua_State *L)
{
#if LUA_VERSION_NUM == 501
    lua_State *thread = lua_pushthread(L) ? L : NULL;
#else
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    lua_State *thread = lua_tothread(L, -1);
#endif
    lua_pop(L, 1);
    return thread;
}

static inline bool bind_collector_runs(lua_State *L)
{
#ifdef LUA_GCISRUNNING
    return lua_gc(L, LUA_GCISRUNNING, 0) > 0;
#else
    (void)L;
    return true;
#endif
}

#endif
