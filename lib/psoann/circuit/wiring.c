#include "psoann/circuit/wiring.h"

#include "base/json.h"
#include "base/memory.h"

#include <string.h>

enum { MOST_PINS = 1 << 20 };

void psoanni_wiring_clear(struct wiring *wiring)
{
    json_decref(wiring->part_names);
    json_decref(wiring->signal_names);
    free(wiring->uses);
    free(wiring->pins);
    *wiring = (struct wiring){0};
}

static pbnn_status check_allocated(const struct wiring *wiring, pbnn_error *err)
{
    bool complete = wiring->part_names && wiring->signal_names && wiring->uses && wiring->pins;
    return complete ? PBNN_OK : pbnni_no_memory(err);
}

pbnn_status psoanni_wiring_copy(const struct wiring *wiring, struct wiring *copy, pbnn_error *err)
{
    *copy = *wiring;
    copy->part_names = json_deep_copy(wiring->part_names);
    copy->signal_names = json_deep_copy(wiring->signal_names);
    copy->uses = pbnni_clone(wiring->uses, wiring->use_count, sizeof *wiring->uses);
    copy->pins = pbnni_clone(wiring->pins, wiring->pin_count, sizeof *wiring->pins);
    return check_allocated(copy, err);
}

static void allocate(struct wiring *wiring)
{
    wiring->signal_names = json_pack("[ss]", "0", "1");
    wiring->uses = pbnni_array(wiring->use_count, sizeof *wiring->uses);
    wiring->pins = pbnni_array(wiring->pin_count, sizeof *wiring->pins);
}

pbnn_status psoanni_wiring_single(struct wiring *wiring, const char *part,
                                  const struct ports *ports, pbnn_error *err)
{
    size_t inputs = ports->inputs, outputs = ports->outputs;
    *wiring = (struct wiring){.inputs = inputs,
                              .outputs = outputs,
                              .part_names = json_pack("[s]", part),
                              .use_count = 1,
                              .pin_count = inputs + 2 * outputs};
    allocate(wiring);
    for (size_t i = 0; i < inputs + outputs; i++)
        pbnni_json_append(&wiring->signal_names, json_string_nocheck(ports->names[i]));
    TRY(check_allocated(wiring, err));
    wiring->uses[0] = (struct use){.first_pin = outputs, .inputs = inputs, .outputs = outputs};
    for (size_t k = 0; k < outputs; k++)
        wiring->pins[k] = FIRST_INPUT_SIGNAL + inputs + k;
    for (size_t i = 0; i < inputs + outputs; i++)
        wiring->pins[outputs + i] = FIRST_INPUT_SIGNAL + i;
    return PBNN_OK;
}

struct reader {
    struct wiring *wiring;
    const json_t *parts;
    const struct ports *ports;
    json_t *numbers; /* of the signals, by name */
    size_t *drivers; /* for each signal, the use that drives it */
    pbnn_error *err;
};

static const char *nonempty_text(const json_t *value)
{
    return json_string_length(value) ? json_string_value(value) : NULL;
}

/* The signal called `name`, or 0 if there is none. */
static size_t find_signal(const struct reader *reader, const char *name)
{
    return (size_t)json_integer_value(json_object_get(reader->numbers, name));
}

/* A signal that is left open has no name, so nothing can refer to it. */
static pbnn_status add_signal(struct reader *reader, const char *name, size_t driver,
                              size_t *signal)
{
    struct wiring *wiring = reader->wiring;
    *signal = psoanni_signal_count(wiring);
    reader->drivers[*signal] = driver;
    if (json_array_append_new(wiring->signal_names, name ? json_string(name) : json_null()) != 0 ||
        (name && json_object_set_new(reader->numbers, name, json_integer((json_int_t)*signal))))
        return pbnni_no_memory(reader->err);
    return PBNN_OK;
}

static pbnn_status read_inputs(struct reader *reader, const json_t *names)
{
    for (size_t i = 0, signal; i < json_array_size(names); i++) {
        const char *name = nonempty_text(json_array_get(names, i));
        if (!name)
            return pbnni_fail(reader->err, PBNN_EFORMAT, "input %zu is not a name", i + 1);
        if (find_signal(reader, name))
            return pbnni_fail(reader->err, PBNN_EFORMAT, "input \"%.80s\" is listed twice", name);
        TRY(add_signal(reader, name, NO_DRIVER, &signal));
    }
    return PBNN_OK;
}

static pbnn_status read_outputs(struct reader *reader, const json_t *names)
{
    struct wiring *wiring = reader->wiring;
    for (size_t k = 0; k < wiring->outputs; k++) {
        const char *name = nonempty_text(json_array_get(names, k));
        if (!name)
            return pbnni_fail(reader->err, PBNN_EFORMAT, "output %zu is not a name", k + 1);
        size_t signal = wiring->pins[k] = find_signal(reader, name);
        if (json_is_null(json_object_get(reader->numbers, name)))
            return pbnni_fail(reader->err, PBNN_EFORMAT, "output \"%.80s\" is listed twice", name);
        if (!signal)
            return pbnni_fail(reader->err, PBNN_EFORMAT, "nothing drives output \"%.80s\"", name);
        if (reader->drivers[signal] == NO_DRIVER)
            return pbnni_fail(reader->err, PBNN_EFORMAT, "output \"%.80s\" is an input too", name);
        /* Outputs are read last, so the map of numbers can double as the set of those seen. */
        if (json_object_set_new(reader->numbers, name, json_null()) != 0)
            return pbnni_no_memory(reader->err);
    }
    return PBNN_OK;
}

/* Names a use in a message. */
#define USE_FORMAT "use %zu of part \"%.80s\""
#define USE_SHOWN(reader, use) (use)->ordinal + 1, psoanni_part_name((reader)->wiring, (use)->part)

/* The object that maps a use's ports to signals. NULL, like {}, maps each to its own name. */
static json_t *connections(const struct reader *reader, const struct use *use)
{
    const json_t *uses = json_object_get(json_array_get(reader->parts, use->part), "uses");
    return json_array_get(uses, use->ordinal);
}

static bool has_port(const struct ports *ports, const char *name)
{
    for (size_t i = 0; i < ports->inputs + ports->outputs; i++)
        if (!strcmp(ports->names[i], name))
            return true;
    return false;
}

static pbnn_status check_port_names(const struct reader *reader, const struct use *use)
{
    json_t *map = connections(reader, use), *value;
    if (map && !json_is_object(map))
        return pbnni_fail(reader->err, PBNN_EFORMAT,
                          USE_FORMAT " must be an object that maps ports to signals",
                          USE_SHOWN(reader, use));
    const struct ports *ports = &reader->ports[use->part];
    size_t known = 0;
    for (size_t i = 0; i < ports->inputs + ports->outputs; i++)
        known += json_object_get(map, ports->names[i]) != NULL;
    const char *port;
    if (known < json_object_size(map))
        json_object_foreach (map, port, value)
            if (!has_port(ports, port))
                return pbnni_fail(reader->err, PBNN_EFORMAT,
                                  USE_FORMAT " connects \"%.80s\", which is not a port of the part",
                                  USE_SHOWN(reader, use), port);
    return PBNN_OK;
}

static pbnn_status refuse_second_driver(const struct reader *reader, const struct use *use,
                                        const char *name)
{
    size_t first = reader->drivers[find_signal(reader, name)];
    if (first == NO_DRIVER)
        return pbnni_fail(reader->err, PBNN_EFORMAT,
                          "signal \"%.80s\" has two drivers: the circuit's input, and " USE_FORMAT,
                          name, USE_SHOWN(reader, use));
    return pbnni_fail(reader->err, PBNN_EFORMAT,
                      "signal \"%.80s\" has two drivers: " USE_FORMAT ", and " USE_FORMAT, name,
                      USE_SHOWN(reader, &reader->wiring->uses[first]), USE_SHOWN(reader, use));
}

static pbnn_status connect_outputs(struct reader *reader, size_t index)
{
    const struct use *use = &reader->wiring->uses[index];
    TRY(check_port_names(reader, use));
    for (size_t pin = use->inputs; pin < use->inputs + use->outputs; pin++) {
        const char *port = reader->ports[use->part].names[pin];
        const json_t *value = json_object_get(connections(reader, use), port);
        const char *name = value ? nonempty_text(value) : port;
        if (!name && !json_is_null(value))
            return pbnni_fail(reader->err, PBNN_EFORMAT,
                              "output \"%.80s\" of " USE_FORMAT " needs a signal's name, or null",
                              port, USE_SHOWN(reader, use));
        if (name && find_signal(reader, name))
            return refuse_second_driver(reader, use, name);
        TRY(add_signal(reader, name, index, &reader->wiring->pins[use->first_pin + pin]));
    }
    return PBNN_OK;
}

static pbnn_status connect_inputs(struct reader *reader, const struct use *use)
{
    for (size_t pin = 0; pin < use->inputs; pin++) {
        size_t *signal = &reader->wiring->pins[use->first_pin + pin];
        const char *port = reader->ports[use->part].names[pin];
        const json_t *value = json_object_get(connections(reader, use), port);
        const char *name = value ? nonempty_text(value) : port;
        json_int_t level = json_is_integer(value) ? json_integer_value(value) : -1;
        if (!name && level != 0 && level != 1)
            return pbnni_fail(reader->err, PBNN_EFORMAT,
                              "input \"%.80s\" of " USE_FORMAT " needs a signal's name, 0 or 1",
                              port, USE_SHOWN(reader, use));
        *signal = name ? find_signal(reader, name) : (size_t)level;
        if (name && !*signal)
            return pbnni_fail(reader->err, PBNN_EFORMAT,
                              "nothing drives signal \"%.80s\", which " USE_FORMAT " reads", name,
                              USE_SHOWN(reader, use));
    }
    return PBNN_OK;
}

static size_t count_uses(const json_t *part)
{
    const json_t *uses = json_object_get(part, "uses");
    return uses ? json_array_size(uses) : 1;
}

static pbnn_status measure(struct reader *reader)
{
    struct wiring *wiring = reader->wiring;
    uint64_t pins = wiring->outputs;
    for (size_t part = 0; part < json_array_size(reader->parts); part++) {
        size_t uses = count_uses(json_array_get(reader->parts, part));
        wiring->use_count += uses;
        pins += (uint64_t)uses * (reader->ports[part].inputs + reader->ports[part].outputs);
    }
    if (pins + wiring->inputs > MOST_PINS)
        return pbnni_fail(reader->err, PBNN_ELIMIT,
                          "the circuit has %llu connections, but the limit is %d",
                          (unsigned long long)(pins + wiring->inputs), MOST_PINS);
    wiring->pin_count = (size_t)pins;
    return PBNN_OK;
}

static void list_uses(struct reader *reader)
{
    struct use *use = reader->wiring->uses;
    size_t pin = reader->wiring->outputs;
    for (size_t part = 0; part < json_array_size(reader->parts); part++) {
        const struct ports *ports = &reader->ports[part];
        for (size_t i = 0; i < count_uses(json_array_get(reader->parts, part)); i++) {
            *use++ = (struct use){part, i, pin, ports->inputs, ports->outputs};
            pin += ports->inputs + ports->outputs;
        }
    }
}

static pbnn_status connect(struct reader *reader, const json_t *inputs, const json_t *outputs)
{
    struct wiring *wiring = reader->wiring;
    TRY(measure(reader));
    allocate(wiring);
    TRY(check_allocated(wiring, reader->err));
    reader->numbers = json_object();
    reader->drivers = pbnni_array(FIRST_INPUT_SIGNAL + wiring->inputs + wiring->pin_count,
                                  sizeof *reader->drivers);
    if (!reader->numbers || !reader->drivers)
        return pbnni_no_memory(reader->err);
    reader->drivers[0] = reader->drivers[1] = NO_DRIVER;

    list_uses(reader);
    TRY(read_inputs(reader, inputs));
    for (size_t i = 0; i < wiring->use_count; i++)
        TRY(connect_outputs(reader, i));
    for (size_t i = 0; i < wiring->use_count; i++)
        TRY(connect_inputs(reader, &wiring->uses[i]));
    TRY(read_outputs(reader, outputs));
    return psoanni_wiring_sort(wiring, reader->drivers, reader->err);
}

pbnn_status psoanni_wiring_read(struct wiring *wiring, const json_t *root,
                                const struct ports *ports, pbnn_error *err)
{
    const json_t *inputs = json_object_get(root, "inputs");
    const json_t *outputs = json_object_get(root, "outputs");
    wiring->inputs = json_array_size(inputs);
    wiring->outputs = json_array_size(outputs);
    if (!wiring->inputs || !wiring->outputs)
        return pbnni_fail(err, PBNN_EFORMAT, "\"%s\" must list at least one name",
                          wiring->inputs ? "outputs" : "inputs");
    struct reader reader = {wiring, json_object_get(root, "parts"), ports, .err = err};
    wiring->part_names = json_array();
    for (size_t part = 0; part < json_array_size(reader.parts); part++)
        pbnni_json_append(&wiring->part_names,
                          json_incref(json_object_get(json_array_get(reader.parts, part), "name")));
    pbnn_status status = connect(&reader, inputs, outputs);
    json_decref(reader.numbers);
    free(reader.drivers);
    return status;
}
