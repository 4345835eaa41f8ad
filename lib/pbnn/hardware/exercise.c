/* A core's test vectors, from a model made of pbnn_net_step() and the meaning of the ports. */
#include "base/fail.h"
#include "base/memory.h"
#include "pbnn/hardware/core.h"

#include <pbnn/state.h>
#include <string.h>

/* In the order of the ports. */
enum control { RST = 1, EN = 2, LOAD = 4, CONTROL_PORTS = 3, CONTROL_VALUES = 8 };

enum {
    MOST_ORBIT_STEPS = 4096,
    UNKNOWN_ORBIT_STEPS = 64,
    /* A round shows each cell one of 8 neighbourhoods, so 128 miss one with odds of 4 in 10^8. */
    MOST_ROUNDS = 128,
    MOST_BITS = 1 << 19, /* of state in each part, which shortens the test of a large network */
};

struct model {
    const pbnn_core *core;
    pbnn_netlist *netlist;
    pbnn_error *err;
    struct rng rng;
    uint64_t *state, *init;
    int8_t *row; /* the controls, init, and then x */
};

static const uint8_t *expected_outputs(const struct model *model)
{
    size_t cells = model->core->net->cells;
    int8_t *outputs = model->row + CONTROL_PORTS + cells;
    pbnn_state_unpack(cells, 1, model->state, 0, outputs);
    return (const uint8_t *)outputs;
}

/* One rising edge. Afterwards `init` is random again, to show that only `load` reads it. */
static pbnn_status edge(struct model *model, unsigned controls)
{
    const pbnn_core *core = model->core;
    const pbnn_net *net = core->net;
    bool restarts = controls == EN && core->self_start && pbnni_core_is_endpoint(net, model->state);
    if (controls & RST || restarts)
        memcpy(model->state, core->reset, net->words * sizeof *model->state);
    else if (controls & LOAD)
        memcpy(model->state, model->init, net->words * sizeof *model->state);
    else if (controls & EN)
        TRY(pbnn_net_step(net, 1, model->state, 1, model->state, model->err));
    for (unsigned port = 0; port < CONTROL_PORTS; port++)
        model->row[port] = (int8_t)((controls >> port) & 1);
    pbnn_state_unpack(net->cells, 1, model->init, 0, model->row + CONTROL_PORTS);
    pbnn_netlist_expect(model->netlist, 1, (const uint8_t *)model->row, expected_outputs(model));
    pbnni_core_fill(net, false, &model->rng, model->init);
    return PBNN_OK;
}

/* Once round the orbit, then both endpoints, then steps from random states among every
 * combination of the controls. */
static pbnn_status run(struct model *model)
{
    static const unsigned from_endpoint[] = {LOAD, 0, EN, EN};
    const pbnn_core *core = model->core;
    uint64_t most = MOST_BITS / core->net->cells;
    uint64_t steps = core->period ? MIN(core->period, MOST_ORBIT_STEPS) : UNKNOWN_ORBIT_STEPS;
    memcpy(model->state, core->reset, core->net->words * sizeof *model->state);
    pbnn_netlist_expect_power_up(model->netlist, expected_outputs(model));
    for (uint64_t step = 0; step < MIN(steps, most); step++)
        TRY(edge(model, EN));
    for (unsigned value = 0; value < 2; value++) {
        pbnni_core_fill(core->net, value, NULL, model->init);
        for (size_t i = 0; i < COUNT_OF(from_endpoint); i++)
            TRY(edge(model, from_endpoint[i]));
    }
    for (unsigned round = 0; round < MIN(MOST_ROUNDS, most); round++) {
        TRY(edge(model, LOAD));
        TRY(edge(model, EN));
        TRY(edge(model, round % CONTROL_VALUES));
    }
    return PBNN_OK;
}

pbnn_status pbnni_core_exercise(const pbnn_core *core, pbnn_netlist *netlist, pbnn_error *err)
{
    struct model model = {
        .core = core,
        .netlist = netlist,
        .err = err,
        .rng = pbnni_rng_stream(0, 1, 0),
        .state = pbnni_array(core->net->words, sizeof *model.state),
        .init = pbnni_array(core->net->words, sizeof *model.init),
        .row = pbnni_array(CONTROL_PORTS + 2 * core->net->cells, 1),
    };
    pbnn_status status =
        model.state && model.init && model.row ? run(&model) : pbnni_no_memory(err);
    free(model.state);
    free(model.init);
    free(model.row);
    return status;
}
