#include "base/json.h"

#include "base/file.h"
#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static pbnn_status check_heading(const json_t *root, const char *format, int version,
                                 pbnn_error *err)
{
    const char *found = json_string_value(json_object_get(root, "format"));
    if (!found)
        return pbnni_fail(err, PBNN_EFORMAT, "\"format\" is missing; it should be \"%s\"", format);
    if (strcmp(found, format) != 0)
        return pbnni_fail(err, PBNN_EFORMAT, "this is a \"%.80s\" file, not a \"%s\" file", found,
                          format);
    double number = json_number_value(json_object_get(root, "version"));
    if (number < 1 || number > INT32_MAX || number != (int32_t)number)
        return pbnni_fail(err, PBNN_EFORMAT, "\"version\" must be an integer of 1 or more");
    if (number > version)
        return pbnni_fail(err, PBNN_EFORMAT,
                          "version %d needs a newer release; this one reads up to version %d",
                          (int)number, version);
    return PBNN_OK;
}

/*
 * If jansson's token buffer cannot grow, it drops a byte and reads on, which gives a wrong value or
 * a crash. So it is fed `["xx...x",DOCUMENT]`: the buffer does all its growing in the middle of the
 * padding, where a failure is seen in time.
 */
enum { OPENING, PADDING, COMMA, DOCUMENT, CLOSING, PARTS };

static size_t feed(void *buffer, size_t size, void *context)
{
    struct span *parts = context, *part = parts;
    while (part < parts + CLOSING && part->length == 0)
        part++;
    if (part <= parts + COMMA && errno == ENOMEM)
        return 0;
    size = MIN(size, part->length);
    part->length -= size;
    if (part == parts + PADDING) {
        memset(buffer, 'x', size);
    } else {
        memcpy(buffer, part->data, size);
        part->data += size;
    }
    return size;
}

/* A power of two, so that the closing quote does not fall where the buffer doubles. */
static size_t padding_for(struct span content)
{
    size_t padding = 64, run = 0;
    for (size_t i = 0; i < content.length; i++) {
        run = content.data[i] == '"' && (i == 0 || content.data[i - 1] != '\\') ? 0 : run + 1;
        padding *= run > padding ? 2 : 1;
    }
    return padding;
}

pbnn_status pbnni_json_parse_items(struct span content, json_t **items, pbnn_error *err)
{
    struct span parts[PARTS] = {
        {"[\"", 2}, {NULL, padding_for(content)}, {"\",", 2}, content, {"]", 1}};
    json_error_t error;
    errno = 0;
    json_t *wrapped = json_load_callback(feed, parts, JSON_REJECT_DUPLICATES, &error);
    /* jansson reports some failed allocations as syntax errors. */
    if (!wrapped && errno == ENOMEM)
        return pbnni_no_memory(err);
    if (!wrapped && parts[CLOSING].length == 0)
        return pbnni_fail(err, PBNN_EFORMAT, "line %d: the JSON ends too soon", error.line);
    if (!wrapped)
        return pbnni_fail(err, PBNN_EFORMAT, "line %d: %s", error.line, error.text);
    json_array_remove(wrapped, 0);
    *items = wrapped;
    return PBNN_OK;
}

pbnn_status pbnni_json_parse(struct span content, const char *format, int version, json_t **root,
                             pbnn_error *err)
{
    json_t *items;
    TRY(pbnni_span_decode(&content, err));
    TRY(pbnni_json_parse_items(content, &items, err));
    pbnn_status status = json_array_size(items) == 1
                             ? check_heading(json_array_get(items, 0), format, version, err)
                             : pbnni_fail(err, PBNN_EFORMAT, "there must be one JSON object");
    if (status == PBNN_OK)
        *root = json_incref(json_array_get(items, 0));
    json_decref(items);
    return status;
}

static int append_chunk(const char *bytes, size_t length, void *text)
{
    pbnni_text_append(text, bytes, length);
    return 0;
}

static void put_inline(struct text *text, const json_t *value)
{
    if (json_dump_callback(value, append_chunk, text, JSON_ENCODE_ANY) != 0)
        text->failed = true;
}

static bool is_container(const json_t *value)
{
    return json_is_array(value) || json_is_object(value);
}

static void put_line_break(struct text *text, bool first, int depth)
{
    pbnni_text_printf(text, "%s\n%*s", first ? "" : ",", 2 * depth, "");
}

/* Recurses only as deep as the library's own documents. */
static void put_value(struct text *text, json_t *value, int depth)
{
    size_t index = 0;
    json_t *item;
    if (json_object_size(value)) {
        const char *key;
        pbnni_text_put(text, "{");
        json_object_foreach (value, key, item) {
            json_t *name = json_string(key);
            put_line_break(text, index++ == 0, depth + 1);
            put_inline(text, name);
            json_decref(name);
            pbnni_text_put(text, ": ");
            put_value(text, item, depth + 1);
        }
        pbnni_text_printf(text, "\n%*s}", 2 * depth, "");
    } else if (is_container(json_array_get(value, 0))) {
        pbnni_text_put(text, "[");
        json_array_foreach (value, index, item) {
            put_line_break(text, index == 0, depth + 1);
            put_value(text, item, depth + 1);
        }
        pbnni_text_printf(text, "\n%*s]", 2 * depth, "");
    } else {
        put_inline(text, value);
    }
}

pbnn_status pbnni_json_dump(json_t *root, char **result, pbnn_error *err)
{
    if (!root)
        return pbnni_no_memory(err);
    struct text text = {0};
    put_value(&text, root, 0);
    pbnni_text_put(&text, "\n");
    json_decref(root);
    return pbnni_text_finish(&text, result, err);
}

pbnn_status pbnni_json_save(json_t *root, const char *path, pbnn_error *err)
{
    char *text;
    TRY(pbnni_json_dump(root, &text, err));
    pbnn_status status = pbnni_file_write(path, text, strlen(text), err);
    free(text);
    return status;
}

void pbnni_json_append(json_t **array, json_t *item)
{
    if (json_array_append_new(*array, item) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}
