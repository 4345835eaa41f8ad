/* How the parts of a circuit are connected. */
#ifndef CIRCUIT_WIRING_H
#define CIRCUIT_WIRING_H

#include <jansson.h>
#include <psoann/network.h>

/* Signals 0 and 1 are the constants, and the circuit's inputs follow. */
enum { FIRST_INPUT_SIGNAL = 2 };

/* One use of a part. Its pins hold the signal of each input, then of each output. The outputs of
 * a use are consecutive signals. */
struct use {
    size_t part, ordinal;
    size_t first_pin, inputs, outputs;
};

/* Starts as {0}. */
struct wiring {
    size_t inputs, outputs;
    json_t *part_names;
    json_t *signal_names;
    struct use *uses; /* each after those that drive it */
    size_t use_count;
    size_t *pins; /* the signals of the circuit's outputs, then the pins of the uses */
    size_t pin_count;
};

/* The names of a part's inputs, then of its outputs. */
struct ports {
    size_t inputs, outputs;
    char *const *names;
};

/* Reads the connections of a circuit document whose parts have names. Clear it even on failure. */
pbnn_status psoanni_wiring_read(struct wiring *wiring, const json_t *root,
                                const struct ports *ports, pbnn_error *err);

/* A circuit that is one use of one part. Clear it even on failure. */
pbnn_status psoanni_wiring_single(struct wiring *wiring, const char *part,
                                  const struct ports *ports, pbnn_error *err);

/* Clear `copy` even on failure. */
pbnn_status psoanni_wiring_copy(const struct wiring *wiring, struct wiring *copy, pbnn_error *err);

void psoanni_wiring_clear(struct wiring *wiring);

/* Puts each use after those that drive it, or refuses a loop. `drivers[signal]` indexes the uses.
 */
#define NO_DRIVER SIZE_MAX
pbnn_status psoanni_wiring_sort(struct wiring *wiring, const size_t *drivers, pbnn_error *err);

static inline size_t psoanni_signal_count(const struct wiring *wiring)
{
    return json_array_size(wiring->signal_names);
}

static inline const char *psoanni_signal_name(const struct wiring *wiring, size_t signal)
{
    return json_string_value(json_array_get(wiring->signal_names, signal));
}

static inline size_t psoanni_part_count(const struct wiring *wiring)
{
    return json_array_size(wiring->part_names);
}

static inline const char *psoanni_part_name(const struct wiring *wiring, size_t part)
{
    return json_string_value(json_array_get(wiring->part_names, part));
}

#endif
