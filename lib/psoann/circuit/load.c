/* Circuit files, and the tables and networks that they name. */
#include "psoann/circuit/circuit.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "psoann/network/network.h"
#include "psoann/table/table.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { CIRCUIT_VERSION = 1, MOST_FILE_BYTES = 1 << 24, MOST_PARTS = 1024 };

struct key {
    const char *name;
    json_type type;
    bool required;
};

static const struct key circuit_keys[] = {
    {"format", JSON_STRING, true}, {"version", JSON_INTEGER, true},
    {"name", JSON_STRING, false},  {"comment", JSON_STRING, false},
    {"inputs", JSON_ARRAY, true},  {"outputs", JSON_ARRAY, true},
    {"parts", JSON_ARRAY, true},   {0},
};

static const struct key part_keys[] = {
    {"name", JSON_STRING, true},   {"comment", JSON_STRING, false},
    {"table", JSON_STRING, false}, {"network", JSON_STRING, false},
    {"read", JSON_OBJECT, false},  {"train", JSON_OBJECT, false},
    {"uses", JSON_ARRAY, false},   {0},
};

static pbnn_status check_key(const struct key *key, const json_t *value, pbnn_error *err)
{
    if (!value)
        return key->required ? pbnni_fail(err, PBNN_EFORMAT, "\"%s\" is missing", key->name)
                             : PBNN_OK;
    if (json_typeof(value) != key->type)
        return pbnni_fail(err, PBNN_EFORMAT, "\"%s\" must be %s", key->name,
                          key->type == JSON_STRING  ? "a string"
                          : key->type == JSON_ARRAY ? "an array"
                                                    : "an object");
    if ((key->type == JSON_ARRAY && !json_array_size(value)) ||
        (key->type == JSON_STRING && !json_string_length(value)))
        return pbnni_fail(err, PBNN_EFORMAT, "\"%s\" is empty", key->name);
    return PBNN_OK;
}

/* A misspelt key is refused, since it would otherwise change the circuit in silence. */
static pbnn_status check_keys(json_t *object, const struct key *keys, pbnn_error *err)
{
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        const struct key *key = keys;
        while (key->name && strcmp(key->name, name) != 0)
            key++;
        if (!key->name)
            return pbnni_fail(err, PBNN_EFORMAT, "unknown key \"%.80s\"", name);
    }
    for (const struct key *key = keys; key->name; key++)
        TRY(check_key(key, json_object_get(object, key->name), err));
    return PBNN_OK;
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static char *copy_text(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = text_of(object, key) ? text_of(object, key) : otherwise;
    return pbnni_clone_text(text, strlen(text));
}

/* False if `value` is of no kind that an option takes. */
static bool put_scalar(struct text *text, const json_t *value)
{
    if (json_is_integer(value))
        pbnni_text_printf(text, "%lld", (long long)json_integer_value(value));
    else if (json_is_boolean(value))
        pbnni_text_put(text, json_is_true(value) ? "true" : "false");
    else if (json_is_string(value))
        pbnni_text_put(text, json_string_value(value));
    else
        return false;
    return true;
}

static pbnn_status set_option(pbnn_options *options, const char *name, const json_t *value,
                              pbnn_error *err)
{
    if (json_is_real(value))
        return pbnn_options_set_real(options, name, json_real_value(value), err);
    struct text text = {0};
    bool valid = json_array_size(value) > 0 || put_scalar(&text, value);
    for (size_t i = 0; valid && i < json_array_size(value); i++) {
        pbnni_text_put(&text, i ? "," : "");
        valid = put_scalar(&text, json_array_get(value, i));
    }
    char *written;
    TRY(pbnni_text_finish(&text, &written, err));
    pbnn_status status =
        valid ? pbnn_options_set(options, name, written, err)
              : pbnni_fail(err, PBNN_EFORMAT,
                           "option \"%.80s\" must be a number, a string, true, false or a list",
                           name);
    free(written);
    return status;
}

static pbnn_status set_options(pbnn_options *options, json_t *settings, pbnn_error *err)
{
    const char *name;
    json_t *value;
    json_object_foreach (settings, name, value)
        TRY(set_option(options, name, value, err));
    return PBNN_OK;
}

/* `folder` is empty for the working directory. `*path` is left alone if there is no `name`. */
static pbnn_status resolve(struct span folder, const char *name, char **path, pbnn_error *err)
{
    if (!name)
        return PBNN_OK;
    struct text text = {0};
    if (name[0] != '/' && folder.length > 0) {
        pbnni_text_append(&text, folder.data, folder.length);
        pbnni_text_put(&text, folder.data[folder.length - 1] == '/' ? "" : "/");
    }
    pbnni_text_put(&text, name);
    return pbnni_text_finish(&text, path, err);
}

static pbnn_status load_table(struct part *part, json_t *settings, pbnn_error *err)
{
    pbnn_options *options;
    TRY(psoann_table_options_new(&options, err));
    pbnn_status status = set_options(options, settings, err);
    if (status == PBNN_OK && part->table_path)
        status = psoann_table_load(part->table_path, options, &part->table, err);
    pbnn_options_free(options);
    return status;
}

static pbnn_status load_network(struct part *part, psoann_network **network, pbnn_error *err)
{
    if (!part->network_path ||
        (part->table && access(part->network_path, F_OK) != 0 && errno == ENOENT))
        return PBNN_OK;
    TRY(psoann_network_load(part->network_path, network, err));
    if (part->table)
        TRY(psoann_network_certify(*network, part->table, err));
    psoann_table_free(part->table);
    part->table = NULL;
    part->state = PSOANN_PART_LOADED;
    return PBNN_OK;
}

/* Two parts that were trained into one file would overwrite each other. */
static pbnn_status check_distinct(const psoann_circuit *circuit, const json_t *parts, size_t index,
                                  pbnn_error *err)
{
    const struct part *part = &circuit->parts[index];
    const char *name = text_of(json_array_get(parts, index), "name");
    for (size_t i = 0; i < index; i++) {
        const char *other = text_of(json_array_get(parts, i), "name");
        const char *path = circuit->parts[i].network_path;
        if (!strcmp(name, other))
            return pbnni_fail(err, PBNN_EFORMAT, "two parts have this name");
        if (part->table && part->network_path && path && !strcmp(part->network_path, path))
            return pbnni_fail(err, PBNN_EFORMAT, "part \"%.80s\" is to be saved to %s too", other,
                              path);
    }
    return PBNN_OK;
}

static pbnn_status read_part(psoann_circuit *circuit, const json_t *parts, size_t index,
                             struct span folder, pbnn_error *err)
{
    struct part *part = &circuit->parts[index];
    json_t *object = json_array_get(parts, index);
    TRY(check_keys(object, part_keys, err));
    TRY(resolve(folder, text_of(object, "table"), &part->table_path, err));
    TRY(resolve(folder, text_of(object, "network"), &part->network_path, err));
    if (!part->table_path && !part->network_path)
        return pbnni_fail(err, PBNN_EFORMAT, "it needs a \"table\", a \"network\" or both");
    TRY(psoann_train_options_new(&part->training, err));
    TRY(set_options(part->training, json_object_get(object, "train"), err));
    TRY(load_table(part, json_object_get(object, "read"), err));
    TRY(load_network(part, &circuit->networks[index], err));
    return check_distinct(circuit, parts, index, err);
}

static pbnn_status read_parts(psoann_circuit *circuit, const json_t *parts, struct span folder,
                              pbnn_error *err)
{
    size_t count = json_array_size(parts);
    if (count > MOST_PARTS)
        return pbnni_fail(err, PBNN_ELIMIT, "there are %zu parts, but the limit is %d", count,
                          MOST_PARTS);
    circuit->parts = pbnni_array(count, sizeof *circuit->parts);
    circuit->networks = pbnni_array(count, sizeof(psoann_network *));
    if (!circuit->parts || !circuit->networks)
        return pbnni_no_memory(err);
    circuit->part_count = count;
    for (size_t i = 0; i < count; i++) {
        const char *name = text_of(json_array_get(parts, i), "name");
        if (!name)
            return pbnni_fail(err, PBNN_EFORMAT, "part %zu must be an object with a \"name\"",
                              i + 1);
        TRY(psoanni_blame_part(err, read_part(circuit, parts, i, folder, err), name));
    }
    return PBNN_OK;
}

/* A trained network has the columns of its table, so the ports stay as they are here. */
static pbnn_status read_wiring(psoann_circuit *circuit, const json_t *root, pbnn_error *err)
{
    struct ports *ports = pbnni_array(circuit->part_count, sizeof *ports);
    if (!ports)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < circuit->part_count; i++) {
        const psoann_network *network = circuit->networks[i];
        const psoann_table *table = circuit->parts[i].table;
        ports[i] = network ? (struct ports){network->inputs, network->outputs, network->names.items}
                           : (struct ports){table->inputs, table->outputs, table->names.items};
    }
    pbnn_status status = psoanni_wiring_read(&circuit->wiring, root, ports, err);
    free(ports);
    for (size_t i = 0; status == PBNN_OK && i < circuit->wiring.use_count; i++)
        circuit->parts[circuit->wiring.uses[i].part].uses++;
    return status;
}

static pbnn_status read_document(psoann_circuit *circuit, json_t *root, struct span folder,
                                 pbnn_error *err)
{
    TRY(check_keys(root, circuit_keys, err));
    circuit->name = copy_text(root, "name", "circuit");
    circuit->comment = copy_text(root, "comment", "A circuit of threshold networks.");
    if (!circuit->name || !circuit->comment)
        return pbnni_no_memory(err);
    TRY(read_parts(circuit, json_object_get(root, "parts"), folder, err));
    return read_wiring(circuit, root, err);
}

static pbnn_status parse(struct span content, struct span folder, psoann_circuit **circuit,
                         pbnn_error *err)
{
    json_t *root;
    TRY(pbnni_json_parse(content, "psoann-circuit", CIRCUIT_VERSION, &root, err));
    psoann_circuit *made = pbnni_array(1, sizeof *made);
    pbnn_status status = made ? read_document(made, root, folder, err) : pbnni_no_memory(err);
    json_decref(root);
    if (status == PBNN_OK)
        *circuit = made;
    else
        psoann_circuit_free(made);
    return status;
}

pbnn_status psoann_circuit_parse(const char *text, size_t size, const char *folder,
                                 psoann_circuit **circuit, pbnn_error *err)
{
    if (size > MOST_FILE_BYTES)
        return pbnni_fail(err, PBNN_ELIMIT, "the circuit has %zu bytes, but the limit is %d", size,
                          MOST_FILE_BYTES);
    return parse((struct span){text, size}, (struct span){folder, folder ? strlen(folder) : 0},
                 circuit, err);
}

pbnn_status psoann_circuit_load(const char *path, psoann_circuit **circuit, pbnn_error *err)
{
    char *text;
    size_t size;
    TRY(pbnni_file_read(path, MOST_FILE_BYTES, &text, &size, err));
    const char *slash = strrchr(path, '/');
    struct span folder = {path, slash ? (size_t)(slash - path) + 1 : 0};
    pbnn_status status = parse((struct span){text, size}, folder, circuit, err);
    free(text);
    return pbnni_blame(err, status, path);
}
