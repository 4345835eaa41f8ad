/* psoann.Training: one run of the trainer, with or without a given topology. */
#include "modules.h"

BIND_DEFINE_FREE(psoann_trainer)

static const struct bind_kind kind;

static void describe(lua_State *L, void *trainer)
{
    bind_set_count(L, "iterations", psoann_trainer_iterations(trainer));
    bind_set_flag(L, "goal_met", psoann_trainer_goal_met(trainer));
    bind_set_text(L, "obstacle", psoann_trainer_obstacle(trainer));
    if (psoann_trainer_wrong_bits(trainer) != UINT64_MAX)
        bind_set_count(L, "best_wrong_bits", psoann_trainer_wrong_bits(trainer));
    if (psoann_trainer_finds_topology(trainer)) {
        bind_set_flag(L, "minimal", psoann_trainer_is_minimal(trainer));
        bind_set_count(L, "hidden_bound", psoann_trainer_hidden_bound(trainer));
    }
}

/* One plain check of every row gives all these fields. */
static int get_result(lua_State *L)
{
    const psoann_trainer *trainer = bind_object(L, BIND_SELF, &kind);
    struct bind_handle *handle = bind_push_handle(L, &bind_network_kind);
    psoann_network *network;
    uint64_t wrong_bits;
    double mse;
    BIND_CALL(L, psoann_trainer_result, trainer, &network, &wrong_bits, &mse);
    handle->object = network;
    lua_setfield(L, BIND_CACHE, "network");
    lua_pushvalue(L, BIND_CACHE);
    bind_set_flag(L, "exact", wrong_bits == 0);
    bind_set_count(L, "wrong_bits", wrong_bits);
    bind_set_real(L, "mse", mse);
    bind_set_size(L, network);
    return 0;
}

static int get_history(lua_State *L)
{
    const psoann_trainer *trainer = bind_object(L, BIND_SELF, &kind);
    uint64_t iterations = psoann_trainer_iterations(trainer);
    size_t count = iterations < SIZE_MAX ? (size_t)iterations : SIZE_MAX;
    double *errors = bind_buffer(L, count, sizeof *errors);
    count = psoann_trainer_history(trainer, 0, errors, count);
    bind_push_list(L, count);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(L, errors[i]);
        bind_store(L, i);
    }
    return 1;
}

static int get_trade_off(lua_State *L)
{
    const psoann_trainer *trainer = bind_object(L, BIND_SELF, &kind);
    if (!psoann_trainer_finds_topology(trainer))
        return 0;
    size_t count = psoann_trainer_trade_off(trainer, NULL, NULL, 0);
    uint32_t *hidden = bind_buffer(L, count, sizeof *hidden);
    int32_t *ranges = bind_buffer(L, count, sizeof *ranges);
    psoann_trainer_trade_off(trainer, hidden, ranges, count);
    bind_push_list(L, count);
    for (size_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 2);
        bind_set_count(L, "hidden", hidden[i]);
        bind_set_count(L, "range", (uint64_t)ranges[i]);
        bind_store(L, i);
    }
    return 1;
}

static int trade_off_network(lua_State *L)
{
    const psoann_trainer *trainer = bind_self(L, &kind, 2);
    size_t count = psoann_trainer_trade_off(trainer, NULL, NULL, 0);
    size_t index = bind_position(L, 2, "the position", count);
    BIND_NEW(L, &bind_network_kind, psoann_network, psoann_trainer_trade_off_network, trainer,
             index);
    return 1;
}

static const struct bind_kind kind = {
    .name = "psoann.Training",
    .free = free_psoann_trainer,
    .describe = describe,
    .lazy = (const luaL_Reg[]){{"network", get_result},
                               {"exact", get_result},
                               {"wrong_bits", get_result},
                               {"mse", get_result},
                               {"hidden", get_result},
                               {"hidden_count", get_result},
                               {"range", get_result},
                               {"bias_range", get_result},
                               {"history", get_history},
                               {"trade_off", get_trade_off},
                               {0}},
    .methods = (const luaL_Reg[]){{"trade_off_network", trade_off_network}, {0}},
    .more_methods = bind_job_methods,
    .shown = BIND_NAMES("exact", "hidden_count", "range", "stop"),
};

int bind_train(lua_State *L)
{
    enum { TABLE = 1, SETTINGS };
    const psoann_table *table = bind_self(L, &bind_table_kind, SETTINGS);
    pbnn_options *options =
        bind_options(L, SETTINGS, psoann_train_options_new, BIND_NAMES("start", BIND_JOB_KEYS));
    int given = bind_field(L, SETTINGS, "start");
    const psoann_network *start = given ? bind_object(L, given, &bind_network_kind) : NULL;
    psoann_trainer *trainer =
        BIND_NEW(L, &kind, psoann_trainer, psoann_trainer_new, table, start, options);
    lua_pushstring(L, pbnn_options_text(options, "algorithm"));
    bind_note(L, -2, "algorithm");
    return bind_start(L, psoann_trainer_job(trainer), SETTINGS);
}
