/* Waveforms and generators, as their files share them. */
#ifndef PSOANN_GENERATOR_GENERATOR_H
#define PSOANN_GENERATOR_GENERATOR_H

#include "psoann/network/network.h"

#include <psoann/generator.h>

/* Macros, as the option table quotes them. */
#define GENERATOR_MAX_CELLS 26
#define GENERATOR_MAX_DEAD_TIME 65534

enum { WAVEFORM_MAX_ROWS = 512, WAVEFORM_MAX_SIGNALS = 256 };

struct psoann_waveform {
    size_t signals, rows;
    uint8_t *values;
    struct names names;
};

/* The row at a tick, counting on past the end. */
static inline const uint8_t *waveform_row(const psoann_waveform *waveform, size_t tick)
{
    return waveform->values + tick % waveform->rows * waveform->signals;
}

/* A waveform of zeros, with no names yet. */
pbnn_status psoanni_waveform_alloc(size_t signals, size_t rows, psoann_waveform **waveform,
                                   pbnn_error *err);
pbnn_status psoanni_waveform_copy(const psoann_waveform *waveform, psoann_waveform **copy,
                                  pbnn_error *err);

/* When the outputs are in doubt. */
struct safety {
    char row[WAVEFORM_MAX_SIGNALS + 1]; /* as text */
    uint32_t dead_time;
};

/* `row` may be "" if the waveform has a row of zeros. */
pbnn_status psoanni_safety_init(struct safety *safety, const psoann_waveform *waveform,
                                const char *row, uint32_t dead_time, pbnn_error *err);

/* The facts of a GBPO, from a classification of every state. */
struct gbpo {
    uint64_t period, max_transient;
    uint64_t state; /* its least */
};

/* Fails with PBNN_EFORMAT unless `net` has a GBPO that suits the waveform. */
pbnn_status psoanni_prove_gbpo(const pbnn_net *net, const psoann_waveform *waveform,
                               struct gbpo *gbpo, pbnn_error *err);

/* The table that a readout must equal: the orbit's states from `start` on, and the rows in order.
 * Fails with PBNN_EFORMAT if `start` is not on the orbit. */
pbnn_status psoanni_readout_table(const pbnn_net *net, uint64_t start, size_t period,
                                  const psoann_waveform *waveform, psoann_table **table,
                                  pbnn_error *err);

struct psoann_generator {
    psoann_waveform *waveform;
    struct safety safety;
    pbnn_net *net;
    uint64_t start;
    psoann_network *readout;
    struct gbpo gbpo;
};

/* Proves a generator whose other parts are filled in, and sets `gbpo`; unless `status` is already a
 * failure. Then hands it over, or frees it. */
pbnn_status psoanni_generator_finish(psoann_generator *made, pbnn_status status,
                                     psoann_generator **generator, pbnn_error *err);

/* The width of the register that counts the dead time down, from `dead_time` + 1. */
static inline size_t wait_bits(const struct safety *safety)
{
    return 32 - (size_t)__builtin_clz(safety->dead_time + 1);
}

/* Gives the netlist of a generator its test vectors. */
void psoanni_generator_expect(const psoann_generator *generator, pbnn_netlist *netlist);

#endif
