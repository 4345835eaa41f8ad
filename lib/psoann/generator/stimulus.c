/* A generator's test vectors. The model knows the waveform and the dead time, and no more. */
#include "psoann/generator/generator.h"

struct model {
    const psoann_generator *generator;
    pbnn_netlist *netlist;
    uint8_t safe[WAVEFORM_MAX_SIGNALS];
    size_t ticks; /* since the last reset */
};

static void clock_edge(struct model *model, bool rst, bool en)
{
    size_t dead_time = model->generator->safety.dead_time;
    model->ticks = rst ? 0 : model->ticks + en;
    const uint8_t inputs[] = {rst, en};
    const uint8_t *row = model->ticks > dead_time ? waveform_row(model->generator->waveform,
                                                                 model->ticks - dead_time - 1)
                                                  : model->safe;
    pbnn_netlist_expect(model->netlist, 1, inputs, row);
}

/* With `pausing`, an edge without `en` follows every tick. */
static void run_ticks(struct model *model, size_t count, bool pausing)
{
    for (size_t tick = 0; tick < count; tick++) {
        clock_edge(model, false, true);
        if (pausing)
            clock_edge(model, false, false);
    }
}

void psoanni_generator_expect(const psoann_generator *generator, pbnn_netlist *netlist)
{
    struct model model = {.generator = generator, .netlist = netlist};
    size_t dead_time = generator->safety.dead_time, period = (size_t)generator->gbpo.period;
    for (size_t i = 0; i < generator->waveform->signals; i++)
        model.safe[i] = generator->safety.row[i] == '1';
    pbnn_netlist_expect_power_up(netlist, model.safe);
    run_ticks(&model, dead_time + period + period / 2 + 1, false);
    clock_edge(&model, true, false);
    /* A reset at the last moment of the dead time starts it again. */
    run_ticks(&model, dead_time, false);
    clock_edge(&model, true, true);
    clock_edge(&model, true, true);
    run_ticks(&model, dead_time + period + 2, true);
}
