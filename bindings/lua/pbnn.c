/* The module `pbnn`. */
#include "modules.h"

static int options(lua_State *L)
{
    static bind_options_maker *const makers[] = {
        pbnn_analysis_options_new, pbnn_sample_options_new,
        pbnn_trace_options_new,    pbnn_robustness_options_new,
        pbnn_search_options_new,   pbnn_census_options_new,
        pbnn_core_options_new,     NULL,
    };
    return bind_list_options(L, makers);
}

static int format_of(lua_State *L)
{
    lua_pushstring(L, pbnn_netlist_format_of(bind_string(L, 1, "the path")));
    return 1;
}

#define SET_CONSTANT(L, name) bind_set_count(L, #name, PBNN_##name)

static void set_constants(lua_State *L)
{
    bind_set_text(L, "version", pbnn_version());
    bind_set_count(L, "max_cells", pbnn_max_cells());
    bind_set_count(L, "analysis_max_cells", pbnn_analysis_max_cells());
    bind_set_count(L, "search_max_cells", pbnn_search_max_cells());
    bind_set_count(L, "census_max_cells", pbnn_census_max_cells());
    lua_newtable(L);
    for (size_t i = 0; pbnn_simd_name(i); i++) {
        lua_pushstring(L, pbnn_simd_name(i));
        bind_store(L, i);
    }
    lua_setfield(L, -2, "simd");
    SET_CONSTANT(L, LOW);
    SET_CONSTANT(L, HIGH);
    SET_CONSTANT(L, EINVAL);
    SET_CONSTANT(L, ERANGE);
    SET_CONSTANT(L, ENOMEM);
    SET_CONSTANT(L, ELIMIT);
    SET_CONSTANT(L, EIO);
    SET_CONSTANT(L, EFORMAT);
    SET_CONSTANT(L, ESTATE);
    SET_CONSTANT(L, EIMPOSSIBLE);
    SET_CONSTANT(L, EINTERNAL);
}

int luaopen_pbnn(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"search", bind_search},
        {"census", bind_census},
        {"merge", bind_merge},
        {"netlist", bind_new_netlist},
        {"format_of", format_of},
        {"options", options},
        {0},
    };
    bind_open(L);
    lua_newtable(L);
    bind_set_functions(L, functions);
    bind_set_functions(L, bind_job_functions);
    bind_set_functions(L, bind_net_functions);
    bind_set_functions(L, bind_perm_functions);
    bind_set_functions(L, bind_rows_functions);
    set_constants(L);
    return 1;
}
