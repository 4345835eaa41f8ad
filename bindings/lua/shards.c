/* Merging shards, which may be files, handles or JSON texts. */
#include "modules.h"

#include <string.h>

BIND_DEFINE_FREE(pbnn_shards)

static const struct bind_kind kind = {.name = "pbnn.Shards", .free = free_pbnn_shards};

/* Leaves its working values on the stack. */
static void add_shard(lua_State *L, pbnn_shards *shards, int entry, int position)
{
    const char *name = lua_pushfstring(L, "entry %d of the shards", position);
    if (lua_type(L, entry) == LUA_TSTRING) {
        BIND_CALL(L, pbnn_shards_add_file, shards, bind_string(L, entry, name));
        return;
    }
    if (bind_to_handle(L, entry)) {
        const pbnn_job *job = bind_job_handle(L, entry)->job;
        BIND_PUSH_TEXT(L, pbnn_job_to_json, job);
    } else if (lua_istable(L, entry)) {
        bind_needed_field(L, entry, "json");
    } else {
        bind_fail_type(L, entry, name, "a path, a handle or {json = text}");
    }
    size_t size;
    const char *text = bind_bytes(L, -1, "json", &size);
    BIND_CALL(L, pbnn_shards_add_json, shards, text, size, name);
}

const pbnn_shards *bind_shards(lua_State *L, int list)
{
    size_t count = bind_list(L, list, "the list of shards");
    struct bind_handle *handle = bind_push_handle(L, &kind);
    pbnn_shards *shards;
    BIND_CALL(L, pbnn_shards_new, &shards);
    handle->object = shards;
    int top = lua_gettop(L);
    for (int position = 1; position <= (int)count; position++) {
        lua_rawgeti(L, list, position);
        add_shard(L, shards, top + 1, position);
        lua_settop(L, top);
    }
    return shards;
}

int bind_merge(lua_State *L)
{
    enum { LIST = 1, SETTINGS, SHARDS };
    lua_settop(L, SETTINGS);
    if (!lua_isnil(L, SETTINGS))
        bind_allow_keys(L, SETTINGS, "the settings", BIND_NAMES(BIND_JOB_KEYS));
    const pbnn_shards *shards = bind_shards(L, LIST);
    const char *task = pbnn_shards_task(shards);
    pbnn_job *job = strcmp(task, "analysis") == 0 ? bind_merge_analysis(L, shards)
                    : strcmp(task, "census") == 0 ? bind_merge_census(L, shards)
                                                  : bind_merge_search(L, shards);
    bind_release(L, SHARDS);
    return bind_start(L, job, SETTINGS);
}
