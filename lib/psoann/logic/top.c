#include "psoann/logic/top.h"

#include "base/fail.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 128 };

/* Replaces `bits` with those of a register that follows them. `spare` is as long. */
static void add_register(pbnn_netlist *top, const char *name, size_t width, pbnn_signal *bits,
                         pbnn_signal *spare)
{
    memcpy(spare, bits, width * sizeof *bits);
    pbnn_netlist_register(top, name, width, NULL, bits);
    pbnn_netlist_drive(top, bits, spare, PBNN_HIGH, PBNN_LOW);
}

/* `signals` holds the netlist's signal for each of the wiring's, and `pins` for each of its pins.
 */
static void place_use(pbnn_netlist *top, const struct wiring *wiring, const struct use *use,
                      const pbnn_netlist *module, pbnn_signal *signals, pbnn_signal *pins)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.80s_%zu", psoanni_part_name(wiring, use->part),
             use->ordinal + 1);
    const size_t *wired = wiring->pins + use->first_pin;
    for (size_t i = 0; i < use->inputs; i++)
        pins[i] = signals[wired[i]];
    pbnn_netlist_instance(top, name, module, pins, signals + wired[use->inputs]);
    for (size_t i = use->inputs; i < use->inputs + use->outputs; i++)
        if (psoanni_signal_name(wiring, wired[i]))
            pbnn_netlist_wire(top, psoanni_signal_name(wiring, wired[i]), signals[wired[i]]);
}

static void wire(pbnn_netlist *top, const struct wiring *wiring, pbnn_netlist *const *modules,
                 bool registered, pbnn_signal *signals, pbnn_signal *pins)
{
    if (registered)
        pbnn_netlist_clock(top, "clk");
    signals[0] = PBNN_LOW;
    signals[1] = PBNN_HIGH;
    for (size_t i = FIRST_INPUT_SIGNAL; i < FIRST_INPUT_SIGNAL + wiring->inputs; i++)
        signals[i] = pbnn_netlist_input(top, psoanni_signal_name(wiring, i));
    if (registered)
        add_register(top, "inputs_held", wiring->inputs, signals + FIRST_INPUT_SIGNAL, pins);

    for (const struct use *use = wiring->uses; use < wiring->uses + wiring->use_count; use++)
        place_use(top, wiring, use, modules[use->part], signals, pins);

    for (size_t k = 0; k < wiring->outputs; k++)
        pins[k] = signals[wiring->pins[k]];
    if (registered)
        add_register(top, "outputs_held", wiring->outputs, pins, signals);
    for (size_t k = 0; k < wiring->outputs; k++)
        pbnn_netlist_output(top, psoanni_signal_name(wiring, wiring->pins[k]), pins[k]);
}

pbnn_status psoanni_wire_top(pbnn_netlist *top, const struct wiring *wiring,
                             pbnn_netlist *const *modules, bool registered, pbnn_error *err)
{
    pbnn_signal *signals = pbnni_array(psoanni_signal_count(wiring), sizeof *signals);
    pbnn_signal *pins = pbnni_array(MAX(wiring->pin_count, wiring->inputs), sizeof *pins);
    bool allocated = signals && pins;
    if (allocated)
        wire(top, wiring, modules, registered, signals, pins);
    free(signals);
    free(pins);
    return allocated ? pbnn_netlist_status(top, err) : pbnni_no_memory(err);
}
