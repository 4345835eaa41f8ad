#include "base/records.h"

#include "base/checksum.h"
#include "base/memory.h"

#include <string.h>

#define QUOTED_KEY "\"" RECORDS_KEY "\""

enum { BATCH_BYTES = 1 << 14 };

static void start_member(struct records *records, const char *key, uint64_t checksum)
{
    struct text *text = &records->text;
    pbnni_text_put(text, records->in_record ? ", \"" : text->length ? ",\n    {\"" : "\n    {\"");
    pbnni_text_put(text, key);
    pbnni_text_put(text, "\": ");
    uint64_t before = records->in_record ? records->record_sum : JSON_OBJECT;
    records->record_sum = pbnni_sum_member(before, key, checksum);
    records->in_record = true;
}

void pbnni_record_number(struct records *records, const char *key, uint64_t number)
{
    start_member(records, key, pbnni_checksum_integer(number));
    pbnni_text_number(&records->text, number);
}

void pbnni_record_bytes(struct records *records, const char *key, const uint8_t *bytes,
                        size_t count, unsigned offset)
{
    uint64_t sum = JSON_ARRAY;
    for (size_t i = 0; i < count; i++)
        sum = pbnni_sum_item(sum, pbnni_checksum_integer(bytes[i] + offset));
    start_member(records, key, pbnni_sum_seal(sum));
    pbnni_text_put(&records->text, "[");
    for (size_t i = 0; i < count; i++) {
        pbnni_text_append(&records->text, ", ", i ? 2 : 0);
        pbnni_text_number(&records->text, bytes[i] + offset);
    }
    pbnni_text_put(&records->text, "]");
}

void pbnni_record_end(struct records *records)
{
    pbnni_text_put(&records->text, "}");
    records->sum = pbnni_sum_item(records->sum, pbnni_sum_seal(records->record_sum));
    records->in_record = false;
}

pbnn_status pbnni_records_dump(json_t *root, struct records *records, char **result,
                               pbnn_error *err)
{
    struct text *text = &records->text;
    char *head = NULL;
    if (json_object_set_new(root, RECORDS_KEY, json_array()) != 0)
        text->failed = true;
    if (pbnni_json_dump(root, &head, NULL) != PBNN_OK)
        text->failed = true;
    /* The head goes in front, up to the bracket of that empty list, with no second buffer. */
    size_t length = text->length, opening = head ? (size_t)(strrchr(head, '[') - head) + 1 : 0;
    pbnni_text_append(text, head, opening);
    if (head && !text->failed) {
        memmove(text->data + opening, text->data, length);
        memcpy(text->data, head, opening);
    }
    free(head);
    pbnni_text_put(text, "\n  ]\n}\n");
    return pbnni_text_finish(text, result, err);
}

/* Takes whole items of a list or object off `rest`: at least `least` bytes, if it has that many. */
static struct span take_items(struct span *rest, size_t least)
{
    size_t end = 0, depth = 0;
    for (bool quoted = false; end < rest->length; end++) {
        char c = rest->data[end];
        if (quoted) {
            end += c == '\\' && end + 1 < rest->length;
            quoted = c != '"';
        } else if (c == '"') {
            quoted = true;
        } else if (c == '[' || c == '{') {
            depth++;
        } else if (c == ']' || c == '}' ? depth-- == 0 : c == ',' && depth == 0 && end >= least) {
            break;
        }
    }
    struct span items = {rest->data, end};
    size_t taken = MIN(end + 1, rest->length);
    *rest = (struct span){rest->data + taken, rest->length - taken};
    return items;
}

/* Takes `prefix` off the start of `span`, with the blanks round it. False if it is not there. */
static bool take_prefix(struct span *span, const char *prefix)
{
    struct span text = pbnni_span_trim(*span);
    size_t length = strlen(prefix);
    if (text.length < length || memcmp(text.data, prefix, length) != 0)
        return false;
    *span = (struct span){text.data + length, text.length - length};
    return true;
}

/* What stands between the brackets of the records, or nothing. */
static struct span find_records(struct span rest)
{
    for (bool is_object = take_prefix(&rest, "{"); is_object && rest.length;) {
        if (take_prefix(&rest, QUOTED_KEY) && take_prefix(&rest, ":") && take_prefix(&rest, "["))
            return take_items(&rest, SIZE_MAX);
        take_items(&rest, 0);
    }
    return (struct span){0};
}

pbnn_status pbnni_records_parse(struct span content, const char *format, int version, json_t **root,
                                pbnn_error *err)
{
    TRY(pbnni_span_decode(&content, err));
    struct span list = find_records(content);
    if (!list.data)
        return pbnni_json_parse(content, format, version, root, err);
    size_t before = (size_t)(list.data - content.data);
    struct text rest = {0};
    pbnni_text_append(&rest, content.data, before);
    pbnni_text_append(&rest, list.data + list.length, content.length - before - list.length);
    json_t *made;
    pbnn_status status = rest.failed ? pbnni_no_memory(err)
                                     : pbnni_json_parse((struct span){rest.data, rest.length},
                                                        format, version, &made, err);
    free(rest.data);
    TRY(status);
    if (json_object_set_new(made, RECORDS_KEY, json_stringn_nocheck(list.data, list.length)) != 0) {
        json_decref(made);
        return pbnni_no_memory(err);
    }
    *root = made;
    return PBNN_OK;
}

static pbnn_status read_batch(struct span items, record_reader *read, void *context,
                              pbnn_error *err)
{
    json_t *batch;
    pbnn_status status = pbnni_json_parse_items(items, &batch, err);
    if (status != PBNN_OK)
        return status == PBNN_EFORMAT ? pbnni_damaged(err, RECORDS_KEY) : status;
    for (size_t i = 0; status == PBNN_OK && i < json_array_size(batch); i++)
        status = read(context, json_array_get(batch, i), err);
    json_decref(batch);
    return status;
}

pbnn_status pbnni_records_read(const json_t *root, record_reader *read, void *context,
                               pbnn_error *err)
{
    const json_t *text = json_object_get(root, RECORDS_KEY);
    if (!json_is_string(text))
        return pbnni_damaged(err, RECORDS_KEY);
    struct span rest = {json_string_value(text), json_string_length(text)};
    while (pbnni_span_trim(rest).length)
        TRY(read_batch(take_items(&rest, BATCH_BYTES), read, context, err));
    return PBNN_OK;
}
