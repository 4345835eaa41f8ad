/* Networks and circuits as checked gates. Users see a psoann.Logic only in their progress function.
 */
#include "modules.h"

BIND_DEFINE_FREE(psoann_logic)

static const struct bind_kind kind = {
    .name = "psoann.Logic",
    .free = free_psoann_logic,
    .more_methods = bind_job_methods,
};

int bind_logic(lua_State *L)
{
    enum { SETTINGS = 2, OPTIONS, LOGIC };
    bool is_circuit = bind_is(L, BIND_SELF, &bind_circuit_kind);
    const void *model =
        bind_self(L, is_circuit ? &bind_circuit_kind : &bind_network_kind, SETTINGS);
    pbnn_options *options =
        bind_options(L, SETTINGS, psoann_logic_options_new, BIND_NAMES(BIND_MODULE_KEYS));
    psoann_logic *logic =
        is_circuit ? BIND_NEW(L, &kind, psoann_logic, psoann_logic_from_circuit, model, options)
                   : BIND_NEW(L, &kind, psoann_logic, psoann_logic_new, model, options);
    logic = bind_finish(L, psoann_logic_job(logic), SETTINGS);
    BIND_NEW(L, &bind_netlist_kind, pbnn_netlist, psoann_logic_take_netlist, logic);
    bind_push_notes(L, -1);
    bind_set_flag(L, "exhaustive", psoann_logic_is_exhaustive(logic));
    bind_set_count(L, "vectors", psoann_logic_vector_count(logic));
    bind_set_text(L, "report", psoann_logic_report(logic));
    lua_pop(L, 1);
    bind_release(L, LOGIC);
    return bind_name_module(L, SETTINGS);
}
