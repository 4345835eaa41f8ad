/*
 * A generator's module.
 *
 * The whole state is kept twice, in banks that must stay each other's inverse, since no test of one
 * PBNN state can notice an upset that lands elsewhere on the orbit. Inverse storage keeps synthesis
 * from merging the banks, and exposes an upset that clears or sets both.
 *
 * Whatever the registers hold, an edge leaves the outputs as they are, sets them to the safe row,
 * takes them from the safe row to the first, or makes a transition that `allowed` has passed.
 */
#include "psoann/generator/generator.h"
#include "psoann/logic/module.h"
#include "psoann/table/slice.h"

#include <inttypes.h>

enum { WIDEST = WAVEFORM_MAX_SIGNALS, BANKS = 2 };

/* A register and its inverted copy. `value` reads the same in both banks while they agree. */
struct twin {
    size_t width;
    pbnn_signal stored[BANKS][WIDEST], value[BANKS][WIDEST], next[BANKS][WIDEST];
};

struct module {
    const psoann_generator *generator;
    pbnn_netlist *netlist;
    uint8_t safe[WIDEST];
    struct twin x;    /* the PBNN, at the state that gives the next row */
    struct twin row;  /* the outputs */
    struct twin wait; /* ticks to the first row; 0 while running */
    pbnn_signal readout[WIDEST];
};

static pbnn_signal in_bank(pbnn_netlist *netlist, size_t bank, pbnn_signal signal)
{
    return bank ? pbnn_netlist_not(netlist, signal) : signal;
}

static void declare_twin(pbnn_netlist *netlist, struct twin *twin, const char *const names[BANKS],
                         size_t width, const uint8_t *initial)
{
    twin->width = width;
    for (size_t bank = 0; bank < BANKS; bank++) {
        uint8_t stored[WIDEST];
        for (size_t i = 0; i < width; i++)
            stored[i] = initial[i] != bank;
        pbnn_netlist_register(netlist, names[bank], width, stored, twin->stored[bank]);
        for (size_t i = 0; i < width; i++)
            twin->value[bank][i] = in_bank(netlist, bank, twin->stored[bank][i]);
    }
}

static void drive_twin(pbnn_netlist *netlist, struct twin *twin, pbnn_signal enable,
                       pbnn_signal reset)
{
    for (size_t bank = 0; bank < BANKS; bank++) {
        pbnn_signal next[WIDEST];
        for (size_t i = 0; i < twin->width; i++)
            next[i] = in_bank(netlist, bank, twin->next[bank][i]);
        pbnn_netlist_drive(netlist, twin->stored[bank], next, enable, reset);
    }
}

static pbnn_signal differs(pbnn_netlist *netlist, const struct twin *twin)
{
    pbnn_signal bits[WIDEST];
    for (size_t i = 0; i < twin->width; i++)
        bits[i] = pbnn_netlist_xor(netlist, twin->value[0][i], twin->value[1][i]);
    return pbnn_netlist_any(netlist, twin->width, bits);
}

static pbnn_signal equals(pbnn_netlist *netlist, const pbnn_signal *bits, const uint8_t *values,
                          size_t width)
{
    pbnn_signal literals[WIDEST];
    for (size_t i = 0; i < width; i++)
        literals[i] = values[i] ? bits[i] : pbnn_netlist_not(netlist, bits[i]);
    return pbnn_netlist_all(netlist, width, literals);
}

static pbnn_status declare_registers(struct module *module, pbnn_error *err)
{
    const psoann_generator *generator = module->generator;
    size_t cells = pbnn_net_cells(generator->net), signals = generator->waveform->signals;
    size_t wait_width = wait_bits(&generator->safety);
    uint8_t initial[WIDEST];
    /* The first row is a constant, so the PBNN waits at the state of the second. */
    uint64_t second, wait = generator->safety.dead_time + 1;
    TRY(pbnn_net_step(generator->net, 1, &generator->start, 1, &second, err));
    TRY(psoanni_parse_bits(generator->safety.row, signals, "signal", module->safe, err));
    pbnn_state_unpack(cells, 1, &second, 0, (int8_t *)initial);
    declare_twin(module->netlist, &module->x, (const char *[]){"x", "x_n"}, cells, initial);
    declare_twin(module->netlist, &module->row, (const char *[]){"row", "row_n"}, signals,
                 module->safe);
    pbnn_state_unpack(wait_width, 1, &wait, 0, (int8_t *)initial);
    declare_twin(module->netlist, &module->wait, (const char *[]){"count", "count_n"}, wait_width,
                 initial);
    return PBNN_OK;
}

static void count_down(pbnn_netlist *netlist, const pbnn_signal *count, size_t width,
                       pbnn_signal *next)
{
    pbnn_signal borrow = PBNN_HIGH;
    for (size_t i = 0; i < width; i++) {
        next[i] = pbnn_netlist_xor(netlist, count[i], borrow);
        borrow = pbnn_netlist_and(netlist, borrow, pbnn_netlist_not(netlist, count[i]));
    }
}

/* Each bank steps from its own state. They share the readout, which `allowed` watches. */
static void compute_next(struct module *module, pbnn_signal waiting)
{
    pbnn_netlist *netlist = module->netlist;
    const uint8_t *first_row = waveform_row(module->generator->waveform, 0);
    for (size_t bank = 0; bank < BANKS; bank++) {
        pbnn_net_gates(module->generator->net, netlist, module->x.value[bank],
                       module->x.next[bank]);
        count_down(netlist, module->wait.value[bank], module->wait.width, module->wait.next[bank]);
        for (size_t i = 0; i < module->row.width; i++)
            module->row.next[bank][i] = pbnn_netlist_mux(
                netlist, waiting, first_row[i] ? PBNN_HIGH : PBNN_LOW, module->readout[i]);
    }
}

/* Whether the outputs and the readout are, in that order, two neighbouring rows of the waveform. */
static pbnn_signal is_transition(const struct module *module)
{
    pbnn_netlist *netlist = module->netlist;
    const psoann_waveform *waveform = module->generator->waveform;
    pbnn_signal terms[WAVEFORM_MAX_ROWS];
    size_t count = 0;
    for (size_t tick = 0; tick < waveform->rows; tick++) {
        pbnn_signal from =
            equals(netlist, module->row.value[0], waveform_row(waveform, tick), waveform->signals);
        pbnn_signal to =
            equals(netlist, module->readout, waveform_row(waveform, tick + 1), waveform->signals);
        size_t same = 0;
        terms[count] = pbnn_netlist_and(netlist, from, to);
        while (terms[same] != terms[count])
            same++;
        count += same == count;
    }
    return pbnn_netlist_any(netlist, count, terms);
}

static pbnn_signal find_fault(const struct module *module, pbnn_signal waiting)
{
    pbnn_netlist *netlist = module->netlist;
    const struct twin *x = &module->x, *row = &module->row;
    pbnn_signal unequal[] = {differs(netlist, x), differs(netlist, row),
                             differs(netlist, &module->wait)};
    pbnn_signal all_set = pbnn_netlist_all(netlist, x->width, x->value[0]);
    pbnn_signal none_set =
        pbnn_netlist_not(netlist, pbnn_netlist_any(netlist, x->width, x->value[0]));
    pbnn_signal is_safe = equals(netlist, row->value[0], module->safe, row->width);
    pbnn_signal allowed = pbnn_netlist_mux(netlist, waiting, is_safe, is_transition(module));
    pbnn_signal faults[3];
    faults[0] = pbnn_netlist_wire(netlist, "banks_differ",
                                  pbnn_netlist_any(netlist, COUNT_OF(unequal), unequal));
    faults[1] =
        pbnn_netlist_wire(netlist, "at_endpoint", pbnn_netlist_or(netlist, all_set, none_set));
    faults[2] = pbnn_netlist_not(netlist, pbnn_netlist_wire(netlist, "allowed", allowed));
    return pbnn_netlist_wire(netlist, "fault", pbnn_netlist_any(netlist, COUNT_OF(faults), faults));
}

static void drive_registers(struct module *module, pbnn_signal rst, pbnn_signal en)
{
    pbnn_netlist *netlist = module->netlist;
    const pbnn_signal *count = module->wait.value[0];
    pbnn_signal dead = pbnn_netlist_any(netlist, module->wait.width - 1, count + 1);
    pbnn_signal waiting =
        pbnn_netlist_wire(netlist, "waiting", pbnn_netlist_or(netlist, dead, count[0]));
    compute_next(module, waiting);
    pbnn_signal restart = pbnn_netlist_wire(
        netlist, "restart", pbnn_netlist_or(netlist, rst, find_fault(module, waiting)));
    drive_twin(netlist, &module->x, en, pbnn_netlist_or(netlist, restart, waiting));
    drive_twin(netlist, &module->row, en, pbnn_netlist_or(netlist, restart, dead));
    drive_twin(netlist, &module->wait, pbnn_netlist_and(netlist, en, waiting), restart);
}

static pbnn_status describe(const psoann_generator *generator, pbnn_netlist *netlist,
                            pbnn_error *err)
{
    size_t cells = pbnn_net_cells(generator->net);
    struct text text = {0};
    pbnni_text_printf(&text,
                      "Waveform generator: %zu rows, one for each tick of en, read by a threshold "
                      "network from the GBPO of period %" PRIu64 " of the PBNN with rule %u and P(",
                      generator->waveform->rows, generator->gbpo.period,
                      (unsigned)pbnn_net_rules(generator->net)[0]);
    for (size_t i = 0; i < cells; i++)
        pbnni_text_printf(&text, "%s%u", i ? " " : "", (unsigned)pbnn_net_perm(generator->net)[i]);
    pbnni_text_printf(
        &text,
        ").\nAt power-up, in reset and after a fault the outputs hold the safe row, %s, for a dead "
        "time of %u; the tick after that gives the first row. From any value of the registers they "
        "follow the waveform again within %" PRIu64 " ticks.\nEach register has an inverted copy "
        "(_n) that detects upsets. Synthesis must keep both.",
        generator->safety.row, (unsigned)generator->safety.dead_time,
        psoann_generator_recovery_ticks(generator));
    char *comment;
    TRY(pbnni_text_finish(&text, &comment, err));
    pbnn_netlist_comment(netlist, comment);
    free(comment);
    return PBNN_OK;
}

static pbnn_status build(struct module *module, pbnn_error *err)
{
    const psoann_generator *generator = module->generator;
    TRY(pbnn_netlist_new("generator", &module->netlist, err));
    pbnn_netlist *netlist = module->netlist;
    TRY(describe(generator, netlist, err));
    pbnn_netlist_clock(netlist, "clk");
    pbnn_signal rst = pbnn_netlist_input(netlist, "rst");
    pbnn_signal en = pbnn_netlist_input(netlist, "en");
    TRY(declare_registers(module, err));
    for (size_t i = 0; i < module->row.width; i++)
        pbnn_netlist_output(netlist, generator->waveform->names.items[i], module->row.value[0][i]);
    TRY(psoanni_network_gates(generator->readout, netlist, module->x.value[0], module->readout,
                              err));
    drive_registers(module, rst, en);
    psoanni_generator_expect(generator, netlist);
    return pbnn_netlist_verify(netlist, err);
}

pbnn_status psoann_generator_netlist(const psoann_generator *generator, pbnn_netlist **netlist,
                                     pbnn_error *err)
{
    struct module *module = pbnni_array(1, sizeof *module);
    if (!module)
        return pbnni_no_memory(err);
    module->generator = generator;
    pbnn_status status = build(module, err);
    if (status == PBNN_OK)
        *netlist = module->netlist;
    else
        pbnn_netlist_free(module->netlist);
    free(module);
    return status;
}
