/* psoann.Network: layers of threshold neurons. */
#include "modules.h"

#include <string.h>

enum { SPEC = 1 };

BIND_DEFINE_FREE(psoann_network)

/* Appends the list on top to `parameters`, unless that is NULL, and gives the new length. */
static size_t append_numbers(lua_State *L, const char *what, size_t expected, int32_t *parameters,
                             size_t length)
{
    size_t count = bind_list(L, -1, what);
    if (count != expected)
        bind_fail(L, PBNN_EINVAL, "%s has %zu entries, but %zu are needed", what, count, expected);
    if (parameters)
        memcpy(parameters + length, bind_int32s(L, -1, what, &count), expected * sizeof(int32_t));
    return length + count;
}

struct shape {
    struct bind_columns inputs;
    size_t layer_count, *sizes, length;
    int32_t *parameters; /* NULL on the first pass, which finds the rest */
};

static void read_layer(lua_State *L, int layer, size_t index, struct shape *shape)
{
    const char *name = lua_pushfstring(L, "layers[%d]", (int)index + 1);
    bind_allow_keys(L, layer, name, BIND_NAMES("weights", "biases"));
    int weights = bind_needed_field(L, layer, "weights");
    size_t size = shape->sizes[index] = bind_list(L, weights, "weights");
    for (int neuron = 1; neuron <= (int)size; neuron++) {
        const char *what = lua_pushfstring(L, "%s.weights[%d]", name, neuron);
        lua_rawgeti(L, weights, neuron);
        if (shape->inputs.count == BIND_ANY_WIDTH)
            shape->inputs.count = bind_list(L, -1, what);
        size_t fan_in = index ? shape->sizes[index - 1] : shape->inputs.count;
        shape->length = append_numbers(L, what, fan_in, shape->parameters, shape->length);
        lua_settop(L, weights);
    }
    const char *what = lua_pushfstring(L, "%s.biases", name);
    bind_needed_field(L, layer, "biases");
    shape->length = append_numbers(L, what, size, shape->parameters, shape->length);
}

static void read_layers(lua_State *L, int layers, struct shape *shape)
{
    int top = lua_gettop(L);
    shape->length = 0;
    for (size_t i = 0; i < shape->layer_count; i++) {
        lua_rawgeti(L, layers, (int)i + 1);
        read_layer(L, top + 1, i, shape);
        lua_settop(L, top);
    }
}

static int new_network(lua_State *L)
{
    lua_settop(L, SPEC);
    bind_allow_keys(L, SPEC, "the network", BIND_NAMES("layers", "inputs", "outputs"));
    int layers = bind_needed_field(L, SPEC, "layers");
    struct shape shape = {.layer_count = bind_list(L, layers, "layers")};
    shape.inputs = bind_columns(L, SPEC, "inputs", BIND_ANY_WIDTH);
    shape.sizes = bind_buffer(L, shape.layer_count, sizeof *shape.sizes);
    read_layers(L, layers, &shape);
    if (shape.length == 0)
        bind_fail(L, PBNN_EINVAL, "the network has no neuron");
    shape.parameters = bind_buffer(L, shape.length, sizeof *shape.parameters);
    read_layers(L, layers, &shape);
    size_t last = shape.sizes[shape.layer_count - 1];
    struct bind_columns outputs = bind_columns(L, SPEC, "outputs", last);
    if (outputs.count != last)
        bind_fail(L, PBNN_EINVAL, "there are %zu outputs, but the last layer has %zu neurons",
                  outputs.count, last);
    BIND_NEW(L, &bind_network_kind, psoann_network, psoann_network_new, shape.inputs.count,
             shape.layer_count, shape.sizes, shape.parameters, shape.inputs.names, outputs.names);
    return 1;
}

static int load_network(lua_State *L)
{
    const char *path = bind_string(L, 1, "the path");
    BIND_NEW(L, &bind_network_kind, psoann_network, psoann_network_load, path);
    return 1;
}

static int parse_network(lua_State *L)
{
    size_t size;
    const char *text = bind_bytes(L, 1, "the text", &size);
    BIND_NEW(L, &bind_network_kind, psoann_network, psoann_network_parse, text, size);
    return 1;
}

const luaL_Reg bind_network_functions[] = {
    {"network", new_network},
    {"load_network", load_network},
    {"parse_network", parse_network},
    {0},
};

int bind_push_network(lua_State *L, const psoann_network *network)
{
    BIND_NEW(L, &bind_network_kind, psoann_network, psoann_network_copy, network);
    return 1;
}

void bind_set_size(lua_State *L, const psoann_network *network)
{
    lua_newtable(L);
    for (size_t layer = 0; layer + 1 < psoann_network_layer_count(network); layer++) {
        bind_push_count(L, psoann_network_layer_size(network, layer));
        bind_store(L, layer);
    }
    lua_setfield(L, -2, "hidden");
    bind_set_count(L, "hidden_count", psoann_network_hidden_count(network));
    bind_set_count(L, "range", (uint64_t)psoann_network_range(network));
    bind_set_count(L, "bias_range", (uint64_t)psoann_network_bias_range(network));
}

void bind_set_mark(lua_State *L, const psoann_network *network)
{
    if (psoann_network_mark(network) != PSOANN_UNCHECKED)
        bind_set_flag(L, "exact", psoann_network_mark(network) == PSOANN_EXACT);
}

static void describe(lua_State *L, void *network)
{
    BIND_PUSH_NAMES(L, psoann_network_input_name, network);
    lua_setfield(L, -2, "inputs");
    BIND_PUSH_NAMES(L, psoann_network_output_name, network);
    lua_setfield(L, -2, "outputs");
    bind_set_size(L, network);
    bind_set_mark(L, network);
    bind_set_count(L, "connections", psoann_network_connection_count(network));
}

static int get_layers(lua_State *L)
{
    const psoann_network *network = bind_object(L, BIND_SELF, &bind_network_kind);
    size_t fan_in = psoann_network_input_count(network);
    lua_newtable(L);
    for (size_t layer = 0; layer < psoann_network_layer_count(network); layer++) {
        size_t size = psoann_network_layer_size(network, layer);
        lua_newtable(L);
        bind_push_list(L, size);
        for (size_t neuron = 0; neuron < size; neuron++) {
            bind_push_int32s(L, psoann_network_weights(network, layer) + neuron * fan_in, fan_in);
            bind_store(L, neuron);
        }
        lua_setfield(L, -2, "weights");
        bind_push_int32s(L, psoann_network_biases(network, layer), size);
        lua_setfield(L, -2, "biases");
        bind_store(L, layer);
        fan_in = size;
    }
    return 1;
}

static int eval(lua_State *L)
{
    const psoann_network *network = bind_self(L, &bind_network_kind, 3);
    const pbnn_options *options =
        lua_isnil(L, 3) ? NULL : bind_options(L, 3, psoann_eval_options_new, NULL);
    struct bind_rows *inputs =
        bind_read_rows(L, 2, "the inputs", psoann_network_input_count(network), BIND_BYTES);
    struct bind_rows *outputs = bind_push_answers(L, inputs, psoann_network_output_count(network));
    BIND_CALL(L, psoann_network_eval, network, inputs->count, bind_row_bytes(inputs),
              bind_row_bytes(outputs), options);
    return bind_return_rows(L);
}

static int certify(lua_State *L)
{
    psoann_network *network = bind_self(L, &bind_network_kind, 2);
    BIND_CALL(L, psoann_network_certify, network, bind_object(L, 2, &bind_table_kind));
    bind_forget(L, BIND_SELF);
    lua_pushboolean(L, psoann_network_mark(network) == PSOANN_EXACT);
    return 1;
}

static int copy(lua_State *L)
{
    return bind_push_network(L, bind_self(L, &bind_network_kind, 1));
}

static int save(lua_State *L)
{
    const psoann_network *network = bind_self(L, &bind_network_kind, 2);
    BIND_CALL(L, psoann_network_save, network, bind_string(L, 2, "the path"));
    return 0;
}

static int to_json(lua_State *L)
{
    const psoann_network *network = bind_self(L, &bind_network_kind, 1);
    return BIND_PUSH_TEXT(L, psoann_network_to_json, network);
}

static int feedback(lua_State *L)
{
    const psoann_network *network = bind_self(L, &bind_network_kind, 1);
    BIND_NEW(L, &bind_net_kind, pbnn_net, psoann_network_feedback, network);
    return 1;
}

const struct bind_kind bind_network_kind = {
    .name = "psoann.Network",
    .free = free_psoann_network,
    .describe = describe,
    .lazy = (const luaL_Reg[]){{"layers", get_layers}, {0}},
    .methods = (const luaL_Reg[]){{"eval", eval},
                                  {"check", bind_check_network},
                                  {"certify", certify},
                                  {"copy", copy},
                                  {"save", save},
                                  {"to_json", to_json},
                                  {"netlist", bind_logic},
                                  {"feedback", feedback},
                                  {0}},
    .shown = BIND_NAMES("hidden_count", "range", "exact"),
};
