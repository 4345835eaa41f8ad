/* A network as JSON: a PBNN by its rules and permutation, and any other by its .bnet text. */
#include "base/memory.h"
#include "pbnn/dynamics/net.h"

#define FORMAT "pbnn-network"

enum { FORMAT_VERSION = 1 };

static json_t *list_of(size_t count, const uint32_t *values)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        pbnni_json_append(&list, json_integer(values[i]));
    return list;
}

static bool put(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0;
}

static pbnn_status put_ring(json_t *root, const pbnn_net *net, pbnn_error *err)
{
    const struct ring *ring = &net->ring;
    bool done = put(root, "rule",
                    ring->rule_count == 1 ? json_integer(ring->rules[0])
                                          : list_of(net->cells, ring->rules)) &&
                put(root, "perm", list_of(net->cells, ring->perm));
    return done ? PBNN_OK : pbnni_no_memory(err);
}

/* Fixed nodes go by number, since .bnet cannot spell every name. */
static pbnn_status put_graph(json_t *root, const pbnn_net *net, pbnn_error *err)
{
    char *text;
    TRY(pbnn_net_to_text(net, "bnet", &text, err));
    bool done = put(root, "bnet", json_string(text));
    free(text);
    json_t *fixed = json_array();
    for (size_t cell = 1; cell <= net->cells; cell++)
        if (pbnn_net_cell_fixed(net, cell) >= 0)
            pbnni_json_append(
                &fixed,
                list_of(2, (uint32_t[]){(uint32_t)cell, (uint32_t)pbnn_net_cell_fixed(net, cell)}));
    return put(root, "fixed", fixed) && done ? PBNN_OK : pbnni_no_memory(err);
}

pbnn_status pbnni_net_to_json(const pbnn_net *net, json_t **root, pbnn_error *err)
{
    json_t *made = json_pack("{sssi}", "format", FORMAT, "version", FORMAT_VERSION);
    pbnn_status status = net->is_pbnn ? put_ring(made, net, err) : put_graph(made, net, err);
    if (status == PBNN_OK)
        *root = made;
    else
        json_decref(made);
    return status;
}

static pbnn_status read_number(const json_t *value, const char *key, uint32_t *number,
                               pbnn_error *err)
{
    json_int_t integer = json_integer_value(value);
    if (!json_is_integer(value) || integer < 0 || integer > UINT32_MAX)
        return pbnni_fail(err, PBNN_EFORMAT, "\"%s\" must hold whole numbers, from 0 up", key);
    *number = (uint32_t)integer;
    return PBNN_OK;
}

/* One number counts as a list of one. `*numbers` is the caller's to free, even on failure. */
static pbnn_status read_numbers(const json_t *root, const char *key, uint32_t **numbers,
                                size_t *count, pbnn_error *err)
{
    const json_t *value = json_object_get(root, key);
    if (!value)
        return pbnni_fail(err, PBNN_EFORMAT, "\"%s\" is missing", key);
    *count = json_is_array(value) ? json_array_size(value) : 1;
    *numbers = pbnni_array(*count, sizeof **numbers);
    if (!*numbers)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < *count; i++)
        TRY(read_number(json_is_array(value) ? json_array_get(value, i) : value, key, *numbers + i,
                        err));
    return PBNN_OK;
}

static pbnn_status read_ring(const json_t *root, pbnn_net **net, pbnn_error *err)
{
    bool by_cn = json_object_get(root, "cn");
    if (by_cn && json_object_get(root, "rule"))
        return pbnni_fail(err, PBNN_EFORMAT, "there are both \"cn\" and \"rule\"; keep one");
    uint32_t *rules = NULL, *perm = NULL;
    size_t rule_count = 0, cells = 0;
    pbnn_status status = read_numbers(root, by_cn ? "cn" : "rule", &rules, &rule_count, err);
    for (size_t i = 0; status == PBNN_OK && by_cn && i < rule_count; i++)
        status = pbnn_cn_rule(rules[i], &rules[i], err);
    if (status == PBNN_OK)
        status = read_numbers(root, "perm", &perm, &cells, err);
    if (status == PBNN_OK)
        status = pbnn_net_new(cells, rules, rule_count, perm, net, err);
    free(rules);
    free(perm);
    return status;
}

static pbnn_status read_fixed_node(const pbnn_net *net, const json_t *pair, const char **name,
                                   uint32_t *value, pbnn_error *err)
{
    uint32_t cell;
    TRY(read_number(json_array_get(pair, 0), "fixed", &cell, err));
    TRY(read_number(json_array_get(pair, 1), "fixed", value, err));
    *name = pbnn_net_cell_name(net, cell);
    return *name ? PBNN_OK
                 : pbnni_fail(err, PBNN_EFORMAT, "\"fixed\" has a cell that is not there");
}

static pbnn_status read_fixed(const pbnn_net *net, const json_t *list, pbnn_net **fixed,
                              pbnn_error *err)
{
    if (list && !json_is_array(list))
        return pbnni_fail(err, PBNN_EFORMAT, "\"fixed\" must be a list of [cell, value]");
    size_t count = json_array_size(list);
    const char **names = pbnni_array(count, sizeof *names);
    uint32_t *values = pbnni_array(count, sizeof *values);
    pbnn_status status = names && values ? PBNN_OK : pbnni_no_memory(err);
    for (size_t i = 0; status == PBNN_OK && i < count; i++)
        status = read_fixed_node(net, json_array_get(list, i), &names[i], &values[i], err);
    if (status == PBNN_OK)
        status = pbnn_net_fix(net, count, names, values, fixed, err);
    free(names);
    free(values);
    return status;
}

pbnn_status pbnni_net_from_json(const json_t *root, pbnn_net **net, pbnn_error *err)
{
    const json_t *text = json_object_get(root, "bnet");
    if (!json_is_string(text))
        return read_ring(root, net, err);
    pbnn_net *whole;
    TRY(pbnni_net_parse_bnet((struct span){json_string_value(text), json_string_length(text)},
                             &whole, err));
    pbnn_status status = read_fixed(whole, json_object_get(root, "fixed"), net, err);
    pbnn_net_free(whole);
    return status;
}

pbnn_status pbnni_net_parse_json(struct span content, pbnn_net **net, pbnn_error *err)
{
    json_t *root;
    TRY(pbnni_json_parse(content, FORMAT, FORMAT_VERSION, &root, err));
    pbnn_status status = pbnni_net_from_json(root, net, err);
    json_decref(root);
    return status;
}
