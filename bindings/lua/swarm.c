/* psoann.Swarm: particle swarm optimisation of a Lua function over integers. */
#include "modules.h"

BIND_DEFINE_FREE(psoann_swarm)

static const struct bind_kind kind;

static void describe(lua_State *L, void *swarm)
{
    double cost;
    bind_set_count(L, "particles", psoann_swarm_particle_count(swarm));
    bind_set_count(L, "dimensions", psoann_swarm_dimension_count(swarm));
    bind_set_count(L, "iterations", psoann_swarm_iterations(swarm));
    bind_set_count(L, "evaluations",
                   psoann_swarm_iterations(swarm) * psoann_swarm_particle_count(swarm));
    bind_set_text(L, "stop", pbnn_stop_reason_text(psoann_swarm_stop_reason(swarm)));
    bind_set_flag(L, "running", psoann_swarm_stop_reason(swarm) == PBNN_RUNNING);
    if (psoann_swarm_best(swarm, NULL, &cost, NULL) == PBNN_OK)
        bind_set_real(L, "cost", cost);
}

static int get_position(lua_State *L)
{
    const psoann_swarm *swarm = bind_object(L, BIND_SELF, &kind);
    int32_t *position = bind_buffer(L, psoann_swarm_dimension_count(swarm), sizeof *position);
    if (psoann_swarm_best(swarm, position, NULL, NULL) != PBNN_OK)
        return 0;
    bind_push_int32s(L, position, psoann_swarm_dimension_count(swarm));
    return 1;
}

/* Pushes a buffer with the positions to evaluate next. */
static const int32_t *push_positions(lua_State *L, size_t count)
{
    int32_t *positions = bind_buffer(L, count, sizeof *positions);
    BIND_CALL(L, psoann_swarm_ask, bind_object(L, BIND_SELF, &kind), positions, count);
    return positions;
}

static double pop_cost(lua_State *L)
{
    if (lua_type(L, -1) != LUA_TNUMBER)
        bind_fail_type(L, lua_gettop(L), "a cost", "a number");
    double cost = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return cost;
}

static int give_costs(lua_State *L, const double *costs, size_t count)
{
    bind_forget(L, BIND_SELF);
    BIND_CALL(L, psoann_swarm_tell, bind_object(L, BIND_SELF, &kind), costs, count);
    return 0;
}

static int ask(lua_State *L)
{
    psoann_swarm *swarm = bind_self(L, &kind, 1);
    size_t dimensions = psoann_swarm_dimension_count(swarm);
    const int32_t *positions = push_positions(L, psoann_swarm_particle_count(swarm) * dimensions);
    bind_push_list(L, psoann_swarm_particle_count(swarm));
    for (size_t i = 0; i < psoann_swarm_particle_count(swarm); i++) {
        bind_push_int32s(L, positions + i * dimensions, dimensions);
        bind_store(L, i);
    }
    return 1;
}

static int tell(lua_State *L)
{
    bind_self(L, &kind, 2);
    size_t count = bind_list(L, 2, "the list of costs");
    double *costs = bind_buffer(L, count, sizeof *costs);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (int)i + 1);
        costs[i] = pop_cost(L);
    }
    return give_costs(L, costs, count);
}

/* One iteration, from the swarm and the objective. The objective may close the swarm. */
static int iterate(lua_State *L)
{
    const struct bind_handle *handle = lua_touserdata(L, BIND_SELF);
    psoann_swarm *swarm = bind_self(L, &kind, 2);
    size_t count = psoann_swarm_particle_count(swarm),
           dimensions = psoann_swarm_dimension_count(swarm);
    double *costs = bind_buffer(L, count, sizeof *costs);
    const int32_t *positions = push_positions(L, count * dimensions);
    for (size_t i = 0; i < count; i++) {
        lua_pushvalue(L, 2);
        bind_push_int32s(L, positions + i * dimensions, dimensions);
        lua_call(L, 1, 1);
        if (handle->closed)
            return 0;
        costs[i] = pop_cost(L);
    }
    return give_costs(L, costs, count);
}

static int run_swarm(lua_State *L, int index, int objective, int progress)
{
    const struct bind_handle *handle = lua_touserdata(L, index);
    lua_Hook before = bind_main_hook(L);
    if (!bind_callback(L, objective, "the objective"))
        bind_fail_type(L, objective, "the objective", "a function");
    bool goes_on = true;
    while (goes_on && !handle->closed && psoann_swarm_stop_reason(handle->object) == PBNN_RUNNING) {
        bind_push_gateway(L, iterate);
        lua_pushvalue(L, index);
        lua_pushvalue(L, objective);
        if (lua_pcall(L, 2, 0, 0) != 0)
            return bind_rethrow(L, index);
        goes_on = !handle->closed && bind_report(L, index, progress, before);
    }
    lua_pushvalue(L, index);
    return 1;
}

static int run(lua_State *L)
{
    bind_self(L, &kind, 3);
    return run_swarm(L, BIND_SELF, 2, bind_callback(L, 3, "progress"));
}

static const struct bind_kind kind = {
    .name = "psoann.Swarm",
    .free = free_psoann_swarm,
    .describe = describe,
    .lazy = (const luaL_Reg[]){{"position", get_position}, {0}},
    .methods = (const luaL_Reg[]){{"ask", ask}, {"tell", tell}, {"run", run}, {0}},
    .shown = BIND_NAMES("cost", "iterations", "stop"),
};

/* From the low bounds at `first`, the high bounds and the options, which follow them. */
static int push_swarm(lua_State *L, int first, const char *const *own)
{
    size_t dimensions, high_count;
    const int32_t *low = bind_int32s(L, first, "low", &dimensions);
    const int32_t *high = bind_int32s(L, first + 1, "high", &high_count);
    if (high_count != dimensions)
        bind_fail(L, PBNN_EINVAL, "low has %zu bounds, but high has %zu", dimensions, high_count);
    pbnn_options *options = bind_options(L, first + 2, psoann_swarm_options_new, own);
    BIND_NEW(L, &kind, psoann_swarm, psoann_swarm_new, dimensions, low, high, options);
    return 1;
}

static int new_swarm(lua_State *L)
{
    lua_settop(L, 3);
    return push_swarm(L, 1, NULL);
}

static int minimize(lua_State *L)
{
    enum { OBJECTIVE = 1, LOW, HIGH, SETTINGS };
    lua_settop(L, SETTINGS);
    push_swarm(L, LOW, BIND_NAMES("progress"));
    int index = lua_gettop(L);
    return run_swarm(L, index, OBJECTIVE, bind_progress(L, SETTINGS));
}

const luaL_Reg bind_swarm_functions[] = {{"swarm", new_swarm}, {"minimize", minimize}, {0}};
