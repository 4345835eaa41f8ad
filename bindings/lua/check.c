/* psoann.Check: a network compared with a table. */
#include "modules.h"

BIND_DEFINE_FREE(psoann_check)

static const struct bind_kind kind;

static void describe(lua_State *L, void *check)
{
    bind_set_flag(L, "exact", psoann_check_is_exact(check));
    bind_set_count(L, "wrong_bits", psoann_check_wrong_bits(check));
    bind_set_count(L, "wrong_rows", psoann_check_wrong_rows(check));
    bind_set_real(L, "mse", psoann_check_mse(check));
}

static void set_row(lua_State *L, const char *key, const uint8_t *values, size_t width, size_t row)
{
    bind_push_values(L, width, values + row * width);
    lua_setfield(L, -2, key);
}

static int get_listed(lua_State *L)
{
    const psoann_check *check = bind_object(L, BIND_SELF, &kind);
    size_t inputs = bind_noted_count(L, "input_count");
    size_t outputs = bind_noted_count(L, "output_count");
    bind_push_list(L, psoann_check_listed_count(check));
    for (size_t row = 0; row < psoann_check_listed_count(check); row++) {
        lua_createtable(L, 0, 3);
        set_row(L, "inputs", psoann_check_inputs(check), inputs, row);
        set_row(L, "expected", psoann_check_expected(check), outputs, row);
        set_row(L, "actual", psoann_check_actual(check), outputs, row);
        bind_store(L, row);
    }
    return 1;
}

static const struct bind_kind kind = {
    .name = "psoann.Check",
    .free = free_psoann_check,
    .describe = describe,
    .lazy = (const luaL_Reg[]){{"listed", get_listed}, {0}},
    .shown = BIND_NAMES("exact", "wrong_bits"),
};

int bind_check_network(lua_State *L)
{
    const psoann_network *network = bind_self(L, &bind_network_kind, 3);
    const psoann_table *table = bind_object(L, 2, &bind_table_kind);
    pbnn_options *options = bind_options(L, 3, psoann_eval_options_new, NULL);
    BIND_NEW(L, &kind, psoann_check, psoann_network_check, network, table, options);
    bind_push_notes(L, -1);
    bind_set_count(L, "input_count", psoann_table_input_count(table));
    bind_set_count(L, "output_count", psoann_table_output_count(table));
    lua_pop(L, 1);
    return 1;
}
