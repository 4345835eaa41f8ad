/* psoann.Circuit: parts wired by name. While it trains them, it is a job. */
#include "modules.h"

BIND_DEFINE_FREE(psoann_circuit)

static int load_circuit(lua_State *L)
{
    const char *path = bind_string(L, 1, "the path");
    BIND_NEW(L, &bind_circuit_kind, psoann_circuit, psoann_circuit_load, path);
    return 1;
}

static int parse_circuit(lua_State *L)
{
    size_t size;
    const char *text = bind_bytes(L, 1, "the text", &size);
    const char *folder = bind_optional_string(L, 2, "the folder");
    BIND_NEW(L, &bind_circuit_kind, psoann_circuit, psoann_circuit_parse, text, size, folder);
    return 1;
}

const luaL_Reg bind_circuit_functions[] = {
    {"load_circuit", load_circuit},
    {"parse_circuit", parse_circuit},
    {0},
};

static void describe(lua_State *L, void *circuit)
{
    bind_set_text(L, "name", psoann_circuit_name(circuit));
    BIND_PUSH_NAMES(L, psoann_circuit_input_name, circuit);
    lua_setfield(L, -2, "inputs");
    BIND_PUSH_NAMES(L, psoann_circuit_output_name, circuit);
    lua_setfield(L, -2, "outputs");
}

static void push_part(lua_State *L, const psoann_circuit *circuit, size_t part)
{
    const psoann_network *network = psoann_circuit_part_network(circuit, part);
    lua_newtable(L);
    bind_set_text(L, "name", psoann_circuit_part_name(circuit, part));
    bind_set_count(L, "uses", psoann_circuit_part_uses(circuit, part));
    bind_set_flag(L, "trained", psoann_circuit_part_state(circuit, part) == PSOANN_PART_TRAINED);
    bind_set_text(L, "table_path", psoann_circuit_part_table_path(circuit, part));
    bind_set_text(L, "network_path", psoann_circuit_part_network_path(circuit, part));
    if (!network)
        return;
    bind_set_count(L, "hidden", psoann_network_hidden_count(network));
    bind_set_mark(L, network);
    bind_push_network(L, network);
    lua_setfield(L, -2, "network");
}

static int get_parts(lua_State *L)
{
    const psoann_circuit *circuit = bind_object(L, BIND_SELF, &bind_circuit_kind);
    bind_push_list(L, psoann_circuit_part_count(circuit));
    for (size_t part = 0; part < psoann_circuit_part_count(circuit); part++) {
        push_part(L, circuit, part);
        bind_store(L, part);
    }
    return 1;
}

static int train(lua_State *L)
{
    psoann_circuit *circuit = bind_self(L, &bind_circuit_kind, 2);
    pbnn_options *options =
        bind_options(L, 2, psoann_circuit_options_new, BIND_NAMES(BIND_JOB_KEYS));
    struct bind_handle *handle = lua_touserdata(L, BIND_SELF);
    bind_forget(L, BIND_SELF);
    handle->job = NULL; /* an earlier job ends here, even if the call fails */
    BIND_CALL(L, psoann_circuit_train, circuit, options, &handle->job);
    lua_pushvalue(L, BIND_SELF);
    return bind_start(L, handle->job, 2);
}

static int eval(lua_State *L)
{
    const psoann_circuit *circuit = bind_self(L, &bind_circuit_kind, 2);
    struct bind_rows *inputs =
        bind_read_rows(L, 2, "the inputs", psoann_circuit_input_count(circuit), BIND_BYTES);
    struct bind_rows *outputs = bind_push_answers(L, inputs, psoann_circuit_output_count(circuit));
    BIND_CALL(L, psoann_circuit_eval, circuit, inputs->count, bind_row_bytes(inputs),
              bind_row_bytes(outputs));
    return bind_return_rows(L);
}

const struct bind_kind bind_circuit_kind = {
    .name = "psoann.Circuit",
    .free = free_psoann_circuit,
    .describe = describe,
    .lazy = (const luaL_Reg[]){{"parts", get_parts}, {0}},
    .methods = (const luaL_Reg[]){{"train", train}, {"eval", eval}, {"netlist", bind_logic}, {0}},
    .more_methods = bind_job_methods,
    .shown = BIND_NAMES("name", "stop"),
};
