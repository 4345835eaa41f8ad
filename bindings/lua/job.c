/* The loop over a job, with progress and Ctrl-C, and the methods that all jobs have. */
#include "modules.h"

#define INTERRUPTED_KEY "pbnn.interrupted"

/* A job cannot say how much memory it holds, so the collector is paced by the time that it took. */
#define BYTES_PER_SECOND 2e7

void bind_describe_job(lua_State *L, const pbnn_job *job)
{
    bind_set_text(L, "stop", pbnn_stop_reason_text(pbnn_job_stop_reason(job)));
    bind_set_flag(L, "running", pbnn_job_stop_reason(job) == PBNN_RUNNING);
    bind_set_real(L, "progress", pbnn_job_progress(job));
    bind_set_real(L, "seconds", pbnn_job_seconds(job));
    if (pbnn_job_seconds_left(job) >= 0)
        bind_set_real(L, "seconds_left", pbnn_job_seconds_left(job));
    bind_set_count(L, "evaluations", pbnn_job_evaluations(job));
    bind_set_count(L, "threads", pbnn_job_threads(job));
    lua_pushfstring(L, "%d/%d", (int)pbnn_job_shard(job), (int)pbnn_job_shard_count(job));
    lua_setfield(L, -2, "shard");
}

struct bind_handle *bind_job_handle(lua_State *L, int index)
{
    struct bind_handle *handle = bind_open_handle(L, index);
    if (!handle->job)
        bind_fail(L, PBNN_ESTATE, "this %s has no job", handle->kind->name);
    return handle;
}

static bool is_running(const struct bind_handle *handle)
{
    return !handle->closed && handle->job && pbnn_job_stop_reason(handle->job) == PBNN_RUNNING;
}

void bind_advance(lua_State *L, int index)
{
    pbnn_job *job = bind_job_handle(L, index)->job;
    bind_forget(L, index);
    BIND_CALL(L, pbnn_job_advance, job);
}

int bind_rethrow(lua_State *L, int index)
{
    lua_pushvalue(L, index);
    lua_setfield(L, LUA_REGISTRYINDEX, INTERRUPTED_KEY);
    return lua_error(L);
}

/* Takes the hook from the start of the run, the progress function or nil, and the handle. */
static int call_progress(lua_State *L)
{
    bind_poll(L, *(lua_Hook *)lua_touserdata(L, 1));
    if (lua_isnil(L, 2))
        return 0;
    lua_call(L, 1, 1);
    return 1;
}

bool bind_report(lua_State *L, int index, int progress, lua_Hook before)
{
    struct bind_handle *handle = lua_touserdata(L, index);
    bind_push_gateway(L, call_progress);
    *(lua_Hook *)bind_buffer(L, 1, sizeof before) = before;
    if (progress)
        lua_pushvalue(L, progress);
    else
        lua_pushnil(L);
    lua_pushvalue(L, index);
    if (lua_pcall(L, 3, 1, 0) != 0) {
        /* A job writes its checkpoint as it stops. The error on top outranks any from that. */
        if (is_running(handle)) {
            pbnn_job_cancel(handle->job);
            pbnn_job_advance(handle->job, NULL);
            bind_forget(L, index);
        }
        bind_rethrow(L, index);
    }
    bool goes_on = !lua_isboolean(L, -1) || lua_toboolean(L, -1);
    lua_pop(L, 1);
    return goes_on;
}

static void run_job(lua_State *L, int index, int progress)
{
    const struct bind_handle *handle = lua_touserdata(L, index);
    lua_Hook before = bind_main_hook(L);
    while (is_running(handle)) {
        double seconds = pbnn_job_seconds(handle->job);
        bind_advance(L, index);
        bind_add_pressure(L, BYTES_PER_SECOND * (pbnn_job_seconds(handle->job) - seconds));
        if (!bind_report(L, index, progress, before) && is_running(handle))
            pbnn_job_cancel(handle->job);
    }
}

int bind_callback(lua_State *L, int index, const char *what)
{
    if (!index || lua_isnil(L, index))
        return 0;
    if (!lua_isfunction(L, index) && !luaL_getmetafield(L, index, "__call"))
        bind_fail_type(L, index, what, "a function");
    return index;
}

int bind_progress(lua_State *L, int settings)
{
    return bind_callback(L, bind_field(L, settings, "progress"), "progress");
}

int bind_start(lua_State *L, pbnn_job *job, int settings)
{
    int index = lua_gettop(L);
    struct bind_handle *handle = lua_touserdata(L, index);
    handle->job = job;
    int progress = bind_progress(L, settings), run = bind_field(L, settings, "run");
    if (run && !lua_isboolean(L, run))
        bind_fail_type(L, run, "run", "true or false");
    if (!run || lua_toboolean(L, run))
        run_job(L, index, progress);
    else if (progress)
        bind_fail(L, PBNN_EINVAL, "with run = false, give the progress function to :run()");
    lua_settop(L, index);
    return 1;
}

void *bind_finish(lua_State *L, pbnn_job *job, int settings)
{
    int index = lua_gettop(L);
    struct bind_handle *handle = lua_touserdata(L, index);
    handle->job = job;
    run_job(L, index, bind_progress(L, settings));
    lua_settop(L, index);
    return bind_open_handle(L, index)->object;
}

static pbnn_job *own_job(lua_State *L, int arguments)
{
    lua_settop(L, arguments);
    return bind_job_handle(L, BIND_SELF)->job;
}

static int run(lua_State *L)
{
    own_job(L, 2);
    run_job(L, BIND_SELF, bind_callback(L, 2, "progress"));
    lua_settop(L, BIND_SELF);
    return 1;
}

static int advance(lua_State *L)
{
    bind_advance(L, BIND_SELF);
    lua_pushboolean(L, is_running(lua_touserdata(L, BIND_SELF)));
    return 1;
}

static int cancel(lua_State *L)
{
    pbnn_job_cancel(own_job(L, 1));
    return 1;
}

static int limit(lua_State *L)
{
    pbnn_job *job = own_job(L, 2);
    pbnn_job_limit(job, bind_count(L, 2, "the budget"));
    bind_forget(L, BIND_SELF);
    return 0;
}

static int save(lua_State *L)
{
    const pbnn_job *job = own_job(L, 2);
    BIND_CALL(L, pbnn_job_save, job, bind_string(L, 2, "the path"));
    return 0;
}

static int to_json(lua_State *L)
{
    const pbnn_job *job = own_job(L, 1);
    return BIND_PUSH_TEXT(L, pbnn_job_to_json, job);
}

static int merge(lua_State *L)
{
    pbnn_job *job = own_job(L, 3);
    int progress = bind_callback(L, 3, "progress");
    const pbnn_shards *others = bind_shards(L, 2);
    bind_forget(L, BIND_SELF);
    BIND_CALL(L, pbnn_job_merge, job, others);
    bind_release(L, -1);
    run_job(L, BIND_SELF, progress);
    lua_settop(L, BIND_SELF);
    return 1;
}

const luaL_Reg bind_job_methods[] = {
    {"run", run},   {"advance", advance}, {"cancel", cancel}, {"limit", limit},
    {"save", save}, {"to_json", to_json}, {"merge", merge},   {0},
};

static int interrupted(lua_State *L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, INTERRUPTED_KEY);
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, INTERRUPTED_KEY);
    return 1;
}

const luaL_Reg bind_job_functions[] = {
    {"interrupted", interrupted},
    {"last_error", bind_last_error},
    {0},
};
