/* psoann.Table: a truth table from a file, from rows, or from a function. */
#include "modules.h"

#include <limits.h>

/* A function is called for each row before the library can refuse the size. */
enum { MOST_FUNCTION_INPUTS = 24 };
enum { SPEC = 1 };

BIND_DEFINE_FREE(psoann_table)

struct bind_columns bind_columns(lua_State *L, int table, const char *key, size_t count)
{
    struct bind_columns columns = {.count = count};
    int index = bind_field(L, table, key);
    if (index && lua_type(L, index) == LUA_TNUMBER)
        columns.count = bind_uint32(L, index, key);
    else if (index)
        columns.names = bind_strings(L, index, key, &columns.count);
    return columns;
}

static int return_table(lua_State *L, const psoann_table *table)
{
    size_t columns = psoann_table_input_count(table) + 2 * psoann_table_output_count(table);
    bind_add_pressure(L, (double)psoann_table_row_count(table) * (double)columns / CHAR_BIT);
    return 1;
}

static int load_table(lua_State *L)
{
    lua_settop(L, 2);
    const char *path = bind_string(L, 1, "the path");
    pbnn_options *options = bind_options(L, 2, psoann_table_options_new, NULL);
    return return_table(
        L, BIND_NEW(L, &bind_table_kind, psoann_table, psoann_table_load, path, options));
}

static int parse_table(lua_State *L)
{
    lua_settop(L, 2);
    size_t size;
    const char *text = bind_bytes(L, 1, "the text", &size);
    pbnn_options *options = bind_options(L, 2, psoann_table_options_new, NULL);
    return return_table(
        L, BIND_NEW(L, &bind_table_kind, psoann_table, psoann_table_parse, text, size, options));
}

/* Calls the function at `function` on a row's inputs, and leaves its results on the stack. */
static size_t call_on_row(lua_State *L, int function, size_t inputs, size_t row)
{
    int top = lua_gettop(L);
    luaL_checkstack(L, MOST_FUNCTION_INPUTS + LUA_MINSTACK, NULL);
    lua_pushvalue(L, function);
    for (size_t i = 0; i < inputs; i++)
        lua_pushinteger(L, (lua_Integer)(row >> i & 1));
    lua_call(L, (int)inputs, LUA_MULTRET);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return (size_t)(lua_gettop(L) - top);
}

static struct bind_rows *tabulate(lua_State *L, int function, size_t inputs, size_t outputs)
{
    if (inputs > MOST_FUNCTION_INPUTS)
        bind_fail(L, PBNN_ELIMIT, "a table from a function needs inputs, and at most %d of them",
                  MOST_FUNCTION_INPUTS);
    struct bind_rows *rows = bind_push_rows(L, (size_t)1 << inputs, outputs, BIND_BYTES);
    uint8_t *values = bind_row_bytes(rows);
    int top = lua_gettop(L);
    for (size_t row = 0; row < rows->count; row++) {
        size_t count = call_on_row(L, function, inputs, row);
        if (count != outputs)
            bind_fail(L, PBNN_EINVAL, "the function returned %zu values, but outputs asks for %zu",
                      count, outputs);
        for (int index = top + 1; index <= top + (int)count; index++) {
            int value = bind_to_value(L, index);
            if (value < 0)
                bind_fail_type(L, index, "a value of the function", "0, 1, a boolean or \"-\"");
            *values++ = (uint8_t)value;
        }
        lua_settop(L, top);
    }
    return rows;
}

/* With no `inputs`, as many as make `rows` rows. */
static size_t complete_inputs(lua_State *L, size_t inputs, size_t rows)
{
    size_t needed = 0;
    while (rows >> needed > 1)
        needed++;
    if (rows != (size_t)1 << needed || (inputs != BIND_ANY_WIDTH && inputs != needed))
        bind_fail(L, PBNN_EINVAL,
                  "output_values has %zu rows, but with no input_values it needs 2^inputs", rows);
    return needed;
}

/* The names are read again after the user's function has run, as it might have changed them. */
static const char *const *names_of(lua_State *L, const char *key, size_t count)
{
    struct bind_columns columns = bind_columns(L, SPEC, key, count);
    if (columns.count != count)
        bind_fail(L, PBNN_EINVAL, "%s changed while the table was made", key);
    return columns.names;
}

static int new_complete(lua_State *L, int values, size_t inputs, size_t outputs)
{
    struct bind_rows *rows =
        lua_isfunction(L, values)
            ? tabulate(L, values, inputs, outputs == BIND_ANY_WIDTH ? 1 : outputs)
            : bind_read_rows(L, values, "output_values", outputs, BIND_BYTES);
    inputs = complete_inputs(L, inputs, rows->count);
    const char *const *input_names = names_of(L, "inputs", inputs);
    const char *const *output_names = names_of(L, "outputs", rows->width);
    return return_table(L, BIND_NEW(L, &bind_table_kind, psoann_table, psoann_table_new_complete,
                                    inputs, rows->width, bind_row_bytes(rows), input_names,
                                    output_names));
}

static int new_table(lua_State *L)
{
    lua_settop(L, SPEC);
    pbnn_options *options =
        bind_options(L, SPEC, psoann_table_options_new,
                     BIND_NAMES("inputs", "outputs", "input_values", "output_values"));
    struct bind_columns inputs = bind_columns(L, SPEC, "inputs", BIND_ANY_WIDTH);
    struct bind_columns outputs = bind_columns(L, SPEC, "outputs", BIND_ANY_WIDTH);
    int listed = bind_field(L, SPEC, "input_values");
    int values = bind_needed_field(L, SPEC, "output_values");
    if (!listed)
        return new_complete(L, values, inputs.count, outputs.count);
    struct bind_rows *x = bind_read_rows(L, listed, "input_values", inputs.count, BIND_BYTES);
    struct bind_rows *y = bind_read_rows(L, values, "output_values", outputs.count, BIND_BYTES);
    bind_match_rows(L, x, y, "outputs");
    return return_table(L, BIND_NEW(L, &bind_table_kind, psoann_table, psoann_table_new, x->width,
                                    y->width, x->count, bind_row_bytes(x), bind_row_bytes(y),
                                    inputs.names, outputs.names, options));
}

const luaL_Reg bind_table_functions[] = {
    {"table", new_table},
    {"load_table", load_table},
    {"parse_table", parse_table},
    {0},
};

static void describe(lua_State *L, void *table)
{
    uint64_t on = psoann_table_on_count(table), off = psoann_table_off_count(table);
    uint64_t rows = psoann_table_row_count(table);
    BIND_PUSH_NAMES(L, psoann_table_input_name, table);
    lua_setfield(L, -2, "inputs");
    BIND_PUSH_NAMES(L, psoann_table_output_name, table);
    lua_setfield(L, -2, "outputs");
    bind_set_count(L, "rows", rows);
    bind_set_flag(L, "complete", psoann_table_is_complete(table));
    bind_set_count(L, "on", on);
    bind_set_count(L, "off", off);
    bind_set_count(L, "dont_care", rows * psoann_table_output_count(table) - on - off);
}

static int values(lua_State *L)
{
    const psoann_table *table = bind_self(L, &bind_table_kind, 3);
    size_t rows = psoann_table_row_count(table);
    size_t first = lua_isnil(L, 2) ? 0 : bind_position(L, 2, "the first row", rows);
    size_t count = bind_at_most(L, 3, rows - first);
    struct bind_rows *x = bind_push_rows(L, count, psoann_table_input_count(table), BIND_BYTES);
    struct bind_rows *y = bind_push_rows(L, count, psoann_table_output_count(table), BIND_BYTES);
    BIND_CALL(L, psoann_table_values, table, first, count, bind_row_bytes(x), bind_row_bytes(y));
    return 2;
}

static int copy(lua_State *L)
{
    const psoann_table *table = bind_self(L, &bind_table_kind, 1);
    return return_table(L, BIND_NEW(L, &bind_table_kind, psoann_table, psoann_table_copy, table));
}

const struct bind_kind bind_table_kind = {
    .name = "psoann.Table",
    .free = free_psoann_table,
    .describe = describe,
    .methods = (const luaL_Reg[]){{"values", values}, {"copy", copy}, {0}},
    .shown = BIND_NAMES("rows", "on", "off"),
};
