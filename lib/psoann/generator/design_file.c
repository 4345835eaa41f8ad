/* A generator's design file. */
#include "base/file.h"
#include "base/json.h"
#include "psoann/generator/generator.h"
#include "psoann/table/slice.h"

#define FORMAT "psoann-generator"
enum { FILE_VERSION = 1, LARGEST_FILE = 1 << 26 };

static json_t *rows_to_json(const psoann_waveform *waveform)
{
    char text[WAVEFORM_MAX_SIGNALS + 1];
    json_t *rows = json_array();
    for (size_t row = 0; rows && row < waveform->rows; row++) {
        psoanni_format_bits(waveform_row(waveform, row), waveform->signals, text);
        pbnni_json_append(&rows, json_string(text));
    }
    return rows;
}

static json_t *to_json(const psoann_generator *generator)
{
    const psoann_waveform *waveform = generator->waveform;
    size_t cells = pbnn_net_cells(generator->net);
    char start[GENERATOR_MAX_CELLS + 1];
    pbnn_state_format(cells, 1, &generator->start, start);
    json_t *perm = json_array();
    for (size_t i = 0; i < cells; i++)
        pbnni_json_append(&perm, json_integer(pbnn_net_perm(generator->net)[i]));
    return json_pack("{ss si so so ss si si so ss so}", "format", FORMAT, "version", FILE_VERSION,
                     "signals", psoanni_names_to_json(waveform->names.items, waveform->signals),
                     "rows", rows_to_json(waveform), "safe", generator->safety.row, "dead_time",
                     (int)generator->safety.dead_time, "rule",
                     (int)pbnn_net_rules(generator->net)[0], "perm", perm, "start", start,
                     "readout", psoanni_network_to_json(generator->readout));
}

pbnn_status psoann_generator_save(const psoann_generator *generator, const char *path,
                                  pbnn_error *err)
{
    return pbnni_json_save(to_json(generator), path, err);
}

pbnn_status psoann_generator_to_json(const psoann_generator *generator, char **text,
                                     pbnn_error *err)
{
    return pbnni_json_dump(to_json(generator), text, err);
}

static pbnn_status read_integer(const json_t *value, const char *key, int least, int most,
                                uint32_t *result, pbnn_error *err)
{
    json_int_t number = json_integer_value(value);
    if (!json_is_integer(value) || number < least || number > most)
        return pbnni_fail(err, PBNN_EFORMAT, "\"%s\" takes integers from %d to %d", key, least,
                          most);
    *result = (uint32_t)number;
    return PBNN_OK;
}

static pbnn_status read_bits(const json_t *value, const char *key, const char **text,
                             pbnn_error *err)
{
    *text = json_string_value(value);
    if (!*text || !**text)
        return pbnni_fail(err, PBNN_EFORMAT, "\"%s\" takes 0s and 1s in quotes", key);
    return PBNN_OK;
}

static pbnn_status read_waveform(const json_t *root, psoann_generator *made, pbnn_error *err)
{
    const json_t *signals = json_object_get(root, "signals"), *rows = json_object_get(root, "rows");
    TRY(psoanni_waveform_alloc(json_array_size(signals), json_array_size(rows), &made->waveform,
                               err));
    psoann_waveform *waveform = made->waveform;
    for (size_t row = 0; row < waveform->rows; row++) {
        const char *text;
        TRY(read_bits(json_array_get(rows, row), "rows", &text, err));
        TRY(psoanni_parse_bits(text, waveform->signals, "signal",
                               waveform->values + row * waveform->signals, err));
    }
    TRY(psoanni_names_init(&waveform->names, waveform->signals, err));
    TRY(psoanni_names_from_json(signals, "signals", &waveform->names, 0, err));
    return psoanni_names_check(&waveform->names, err);
}

static pbnn_status read_net(const json_t *root, psoann_generator *made, pbnn_error *err)
{
    const json_t *entries = json_object_get(root, "perm");
    size_t cells = json_array_size(entries);
    uint32_t rule, perm[GENERATOR_MAX_CELLS];
    const char *start;
    if (cells == 0 || cells > GENERATOR_MAX_CELLS)
        return pbnni_fail(err, PBNN_EFORMAT, "\"perm\" must list up to %d cells",
                          GENERATOR_MAX_CELLS);
    for (size_t i = 0; i < cells; i++)
        TRY(read_integer(json_array_get(entries, i), "perm", 1, (int)cells, &perm[i], err));
    TRY(read_integer(json_object_get(root, "rule"), "rule", 0, UINT8_MAX, &rule, err));
    TRY(pbnn_net_new(cells, &rule, 1, perm, &made->net, err));
    TRY(read_bits(json_object_get(root, "start"), "start", &start, err));
    return pbnn_state_parse(cells, start, &made->start, err);
}

static pbnn_status read_design(const json_t *root, psoann_generator *made, pbnn_error *err)
{
    const char *safe;
    uint32_t dead_time;
    TRY(read_waveform(root, made, err));
    TRY(read_bits(json_object_get(root, "safe"), "safe", &safe, err));
    TRY(read_integer(json_object_get(root, "dead_time"), "dead_time", 1, GENERATOR_MAX_DEAD_TIME,
                     &dead_time, err));
    TRY(psoanni_safety_init(&made->safety, made->waveform, safe, dead_time, err));
    TRY(read_net(root, made, err));
    const json_t *readout = json_object_get(root, "readout");
    return pbnni_blame(err, psoanni_network_from_json(readout, &made->readout, err), "\"readout\"");
}

pbnn_status psoann_generator_parse(const char *text, size_t length, psoann_generator **generator,
                                   pbnn_error *err)
{
    json_t *root;
    TRY(pbnni_json_parse((struct span){text, length}, FORMAT, FILE_VERSION, &root, err));
    psoann_generator *made = pbnni_array(1, sizeof *made);
    pbnn_status status = made ? read_design(root, made, err) : pbnni_no_memory(err);
    json_decref(root);
    return psoanni_generator_finish(made, status, generator, err);
}

pbnn_status psoann_generator_load(const char *path, psoann_generator **generator, pbnn_error *err)
{
    char *text;
    size_t length;
    TRY(pbnni_file_read(path, LARGEST_FILE, &text, &length, err));
    pbnn_status status = psoann_generator_parse(text, length, generator, err);
    free(text);
    return pbnni_blame(err, status, path);
}
