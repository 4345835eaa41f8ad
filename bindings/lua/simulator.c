/* pbnn.Simulator: a netlist compiled for simulation, on one run or a batch of them. */
#include "modules.h"

#include <string.h>

BIND_DEFINE_FREE(pbnn_simulator)

enum { INPUTS = 2, STATE };

static const struct bind_kind kind;

static struct bind_rows *read_inputs(lua_State *L)
{
    return bind_read_rows(L, INPUTS, "the inputs", bind_noted_count(L, "input_count"), BIND_SLICES);
}

/* Pushes a copy of the state that was given, or else the state at power-up. */
static struct bind_rows *copy_state(lua_State *L, const pbnn_simulator *simulator,
                                    const struct bind_rows *inputs)
{
    size_t width = pbnn_simulator_state_count(simulator), words = bind_slice_words(inputs->count);
    const struct bind_rows *given =
        lua_isnil(L, STATE) ? NULL : bind_read_rows(L, STATE, "the state", width, BIND_SLICES);
    struct bind_rows *state = bind_push_answers(L, inputs, width);
    if (given) {
        bind_match_rows(L, inputs, given, "state");
        memcpy(state->words, given->words, width * words * sizeof *state->words);
    } else {
        pbnn_simulator_power_up(simulator, words, state->words);
    }
    return state;
}

static int eval(lua_State *L)
{
    pbnn_simulator *simulator = bind_self(L, &kind, STATE);
    const struct bind_rows *inputs = read_inputs(L);
    const uint64_t *state = lua_isnil(L, STATE) ? NULL : copy_state(L, simulator, inputs)->words;
    struct bind_rows *outputs = bind_push_answers(L, inputs, bind_noted_count(L, "output_count"));
    pbnn_simulator_eval(simulator, bind_slice_words(inputs->count), inputs->words, state,
                        outputs->words);
    return bind_return_rows(L);
}

static int tick(lua_State *L)
{
    pbnn_simulator *simulator = bind_self(L, &kind, STATE);
    const struct bind_rows *inputs = read_inputs(L);
    struct bind_rows *state = copy_state(L, simulator, inputs);
    pbnn_simulator_tick(simulator, bind_slice_words(inputs->count), inputs->words, state->words);
    return bind_return_rows(L);
}

static int power_up(lua_State *L)
{
    const pbnn_simulator *simulator = bind_self(L, &kind, 2);
    size_t runs = lua_isnil(L, 2) ? 1 : bind_uint32(L, 2, "the number of runs");
    struct bind_rows *state =
        bind_push_rows(L, runs, pbnn_simulator_state_count(simulator), BIND_SLICES);
    state->is_single = lua_isnil(L, 2);
    pbnn_simulator_power_up(simulator, bind_slice_words(runs), state->words);
    return bind_return_rows(L);
}

static const struct bind_kind kind = {
    .name = "pbnn.Simulator",
    .free = free_pbnn_simulator,
    .methods = (const luaL_Reg[]){{"eval", eval}, {"tick", tick}, {"power_up", power_up}, {0}},
    .shown = BIND_NAMES("input_count", "output_count", "state_count"),
};

int bind_simulator(lua_State *L)
{
    const pbnn_netlist *netlist = bind_self(L, &bind_netlist_kind, 1);
    pbnn_simulator *simulator = BIND_NEW(L, &kind, pbnn_simulator, pbnn_simulator_new, netlist);
    bind_push_notes(L, -1);
    bind_set_count(L, "input_count", pbnn_netlist_input_count(netlist));
    bind_set_count(L, "output_count", pbnn_netlist_output_count(netlist));
    bind_set_count(L, "state_count", pbnn_simulator_state_count(simulator));
    lua_pop(L, 1);
    return 1;
}
