/* A network as hardware. Users see a pbnn.Core only in their progress function. */
#include "modules.h"

BIND_DEFINE_FREE(pbnn_core)

static const struct bind_kind kind = {
    .name = "pbnn.Core", .free = free_pbnn_core, .more_methods = bind_job_methods};

int bind_core(lua_State *L)
{
    enum { SETTINGS = 2, OPTIONS, CORE };
    const pbnn_net *net = bind_self(L, &bind_net_kind, SETTINGS);
    pbnn_options *options =
        bind_options(L, SETTINGS, pbnn_core_options_new, BIND_NAMES(BIND_MODULE_KEYS));
    pbnn_core *core = BIND_NEW(L, &kind, pbnn_core, pbnn_core_new, net, options);
    core = bind_finish(L, pbnn_core_job(core), SETTINGS);
    BIND_NEW(L, &bind_netlist_kind, pbnn_netlist, pbnn_core_netlist, core);
    bind_push_notes(L, -1);
    bind_set_text(L, "reset", pbnn_core_reset_state(core));
    bind_set_text(L, "reset_origin", pbnn_core_reset_origin(core));
    if (pbnn_core_period(core))
        bind_set_count(L, "period", pbnn_core_period(core));
    lua_pop(L, 1);
    bind_release(L, CORE);
    return bind_name_module(L, SETTINGS);
}
