/* The module `psoann`. */
#include "modules.h"

static int options(lua_State *L)
{
    static bind_options_maker *const makers[] = {
        psoann_table_options_new,    psoann_eval_options_new,      psoann_train_options_new,
        psoann_swarm_options_new,    psoann_logic_options_new,     psoann_circuit_options_new,
        psoann_waveform_options_new, psoann_generator_options_new, NULL,
    };
    return bind_list_options(L, makers);
}

int luaopen_psoann(lua_State *L)
{
    static const luaL_Reg functions[] = {{"train", bind_train}, {"options", options}, {0}};
    bind_open(L);
    lua_newtable(L);
    bind_set_functions(L, functions);
    bind_set_functions(L, bind_job_functions);
    bind_set_functions(L, bind_table_functions);
    bind_set_functions(L, bind_network_functions);
    bind_set_functions(L, bind_swarm_functions);
    bind_set_functions(L, bind_circuit_functions);
    bind_set_functions(L, bind_generator_functions);
    bind_set_text(L, "version", psoann_version());
    bind_set_count(L, "DONT_CARE", PSOANN_DONT_CARE);
    bind_set_count(L, "max_complete_inputs", psoann_table_max_complete_inputs());
    return 1;
}
