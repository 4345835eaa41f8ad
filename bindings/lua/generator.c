/* psoann.Waveform, psoann.Generator, and the search from one to the other. */
#include "modules.h"

#include <string.h>

BIND_DEFINE_FREE(psoann_waveform)
BIND_DEFINE_FREE(psoann_generator)
BIND_DEFINE_FREE(psoann_generator_search)

static void describe_waveform(lua_State *L, void *waveform)
{
    size_t count = psoann_waveform_row_count(waveform);
    size_t width = psoann_waveform_signal_count(waveform);
    bind_set_count(L, "rows", count);
    BIND_PUSH_NAMES(L, psoann_waveform_signal_name, waveform);
    lua_setfield(L, -2, "signals");
    struct bind_rows *values = bind_push_rows(L, count, width, BIND_BYTES);
    memcpy(values->words, psoann_waveform_values(waveform), count * width);
    lua_setfield(L, -2, "values");
}

static const struct bind_kind waveform_kind = {
    .name = "psoann.Waveform",
    .free = free_psoann_waveform,
    .describe = describe_waveform,
    .shown = BIND_NAMES("rows"),
};

static int new_waveform(lua_State *L)
{
    bind_allow_keys(L, 1, "the waveform", BIND_NAMES("signals", "values"));
    struct bind_columns signals = bind_columns(L, 1, "signals", BIND_ANY_WIDTH);
    struct bind_rows *values =
        bind_read_rows(L, bind_needed_field(L, 1, "values"), "values", signals.count, BIND_BYTES);
    BIND_NEW(L, &waveform_kind, psoann_waveform, psoann_waveform_new, values->width, values->count,
             bind_row_bytes(values), signals.names);
    return 1;
}

static int load_waveform(lua_State *L)
{
    lua_settop(L, 2);
    const char *path = bind_string(L, 1, "the path");
    pbnn_options *options = bind_options(L, 2, psoann_waveform_options_new, NULL);
    BIND_NEW(L, &waveform_kind, psoann_waveform, psoann_waveform_load, path, options);
    return 1;
}

static int parse_waveform(lua_State *L)
{
    lua_settop(L, 2);
    size_t size;
    const char *text = bind_bytes(L, 1, "the text", &size);
    pbnn_options *options = bind_options(L, 2, psoann_waveform_options_new, NULL);
    BIND_NEW(L, &waveform_kind, psoann_waveform, psoann_waveform_parse, text, size, options);
    return 1;
}

static const struct bind_kind generator_kind;

static void describe_generator(lua_State *L, void *generator)
{
    size_t cells = pbnn_net_cells(psoann_generator_net(generator));
    uint64_t start = psoann_generator_start(generator);
    bind_set_count(L, "n", cells);
    bind_set_count(L, "period", psoann_generator_period(generator));
    bind_set_count(L, "rows", psoann_waveform_row_count(psoann_generator_waveform(generator)));
    bind_set_size(L, psoann_generator_readout(generator));
    bind_push_state(L, cells, &start);
    lua_setfield(L, -2, "start");
    bind_set_count(L, "max_transient", psoann_generator_max_transient(generator));
    bind_set_text(L, "safe", psoann_generator_safe(generator));
    bind_set_count(L, "dead_time", psoann_generator_dead_time(generator));
    bind_set_count(L, "restart_ticks", psoann_generator_restart_ticks(generator));
    bind_set_count(L, "recovery_ticks", psoann_generator_recovery_ticks(generator));
}

static int get_waveform(lua_State *L)
{
    const psoann_generator *generator = bind_object(L, BIND_SELF, &generator_kind);
    bind_push_borrowed(L, &waveform_kind, psoann_generator_waveform(generator), BIND_SELF);
    return 1;
}

static int get_network(lua_State *L)
{
    const psoann_generator *generator = bind_object(L, BIND_SELF, &generator_kind);
    bind_push_borrowed(L, &bind_net_kind, psoann_generator_net(generator), BIND_SELF);
    return 1;
}

static int get_readout(lua_State *L)
{
    const psoann_generator *generator = bind_object(L, BIND_SELF, &generator_kind);
    return bind_push_network(L, psoann_generator_readout(generator));
}

static int save(lua_State *L)
{
    const psoann_generator *generator = bind_self(L, &generator_kind, 2);
    BIND_CALL(L, psoann_generator_save, generator, bind_string(L, 2, "the path"));
    return 0;
}

static int to_json(lua_State *L)
{
    const psoann_generator *generator = bind_self(L, &generator_kind, 1);
    return BIND_PUSH_TEXT(L, psoann_generator_to_json, generator);
}

static int netlist(lua_State *L)
{
    const psoann_generator *generator = bind_self(L, &generator_kind, 2);
    if (!lua_isnil(L, 2))
        bind_allow_keys(L, 2, "the settings", BIND_NAMES("module"));
    BIND_NEW(L, &bind_netlist_kind, pbnn_netlist, psoann_generator_netlist, generator);
    return bind_name_module(L, 2);
}

static const struct bind_kind generator_kind = {
    .name = "psoann.Generator",
    .free = free_psoann_generator,
    .describe = describe_generator,
    .lazy =
        (const luaL_Reg[]){
            {"waveform", get_waveform}, {"network", get_network}, {"readout", get_readout}, {0}},
    .methods = (const luaL_Reg[]){{"save", save}, {"to_json", to_json}, {"netlist", netlist}, {0}},
    .shown = BIND_NAMES("n", "period", "hidden_count"),
};

static int load_generator(lua_State *L)
{
    const char *path = bind_string(L, 1, "the path");
    BIND_NEW(L, &generator_kind, psoann_generator, psoann_generator_load, path);
    return 1;
}

static int parse_generator(lua_State *L)
{
    size_t size;
    const char *text = bind_bytes(L, 1, "the text", &size);
    BIND_NEW(L, &generator_kind, psoann_generator, psoann_generator_parse, text, size);
    return 1;
}

static const struct bind_kind search_kind;

static void describe_search(lua_State *L, void *search)
{
    bind_set_flag(L, "found", psoann_generator_search_found(search));
}

/* The generator keeps what the search spent. */
static int push_result(lua_State *L, psoann_generator_search *search)
{
    const pbnn_job *job = psoann_generator_search_job(search);
    BIND_NEW(L, &generator_kind, psoann_generator, psoann_generator_search_result, search);
    bind_push_notes(L, -1);
    bind_set_count(L, "evaluations", pbnn_job_evaluations(job));
    bind_set_real(L, "seconds", pbnn_job_seconds(job));
    bind_set_text(L, "stop", pbnn_stop_reason_text(pbnn_job_stop_reason(job)));
    lua_pop(L, 1);
    return 1;
}

static int result(lua_State *L)
{
    return push_result(L, bind_self(L, &search_kind, 1));
}

static const struct bind_kind search_kind = {
    .name = "psoann.GeneratorSearch",
    .free = free_psoann_generator_search,
    .describe = describe_search,
    .methods = (const luaL_Reg[]){{"result", result}, {0}},
    .more_methods = bind_job_methods,
    .shown = BIND_NAMES("found", "stop"),
};

/* From a waveform and a table of settings. */
static pbnn_job *push_search(lua_State *L, const char *const *own)
{
    const psoann_waveform *waveform = bind_self(L, &waveform_kind, 2);
    pbnn_options *options = bind_options(L, 2, psoann_generator_options_new, own);
    return psoann_generator_search_job(BIND_NEW(L, &search_kind, psoann_generator_search,
                                                psoann_generator_search_new, waveform, options));
}

static int generator_search(lua_State *L)
{
    return bind_start(L, push_search(L, BIND_NAMES(BIND_JOB_KEYS)), 2);
}

static int new_generator(lua_State *L)
{
    push_result(L, bind_finish(L, push_search(L, BIND_NAMES("progress")), 2));
    bind_release(L, -2);
    return 1;
}

const luaL_Reg bind_generator_functions[] = {
    {"waveform", new_waveform},
    {"load_waveform", load_waveform},
    {"parse_waveform", parse_waveform},
    {"generator", new_generator},
    {"generator_search", generator_search},
    {"load_generator", load_generator},
    {"parse_generator", parse_generator},
    {0},
};
