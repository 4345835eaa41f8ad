#include "base/text.h"

#include "base/memory.h"

#include <errno.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(struct text *text, size_t length)
{
    if (!text->failed && !RESERVE(text->data, text->capacity, text->length + length + 1))
        text->failed = true;
    return !text->failed;
}

void pbnni_text_append(struct text *text, const char *bytes, size_t length)
{
    if (!make_room(text, length))
        return;
    if (length)
        memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void pbnni_text_put(struct text *text, const char *string)
{
    pbnni_text_append(text, string, strlen(string));
}

void pbnni_text_number(struct text *text, uint64_t number)
{
    char digits[sizeof "18446744073709551615"], *end = digits + sizeof digits, *first = end;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    pbnni_text_append(text, first, (size_t)(end - first));
}

void pbnni_text_printf(struct text *text, const char *format, ...)
{
    size_t length = 0;
    while (make_room(text, length)) {
        size_t room = text->capacity - text->length;
        va_list arguments;
        va_start(arguments, format);
        int written = vsnprintf(text->data + text->length, room, format, arguments);
        va_end(arguments);
        text->failed = written < 0;
        length = (size_t)written;
        if (length < room) {
            text->length += length;
            return;
        }
    }
}

pbnn_status pbnni_text_finish(struct text *text, char **result, pbnn_error *err)
{
    pbnni_text_append(text, "", 0);
    struct text finished = *text;
    *text = (struct text){0};
    if (finished.failed) {
        free(finished.data);
        return pbnni_no_memory(err);
    }
    *result = finished.data;
    return PBNN_OK;
}

static uint64_t word_at(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The length of a start of `text` whose bytes all lie in `least`..127, in whole words. */
static size_t skip_ascii(struct span text, unsigned least)
{
    const uint64_t ones = UINT64_MAX / UINT8_MAX, high_bits = ones << 7;
    size_t end = 0;
    for (; end + sizeof ones <= text.length; end += sizeof ones) {
        uint64_t word = word_at(text.data + end);
        if (((word - least * ones) | word) & high_bits)
            break;
    }
    return end;
}

/* jansson refuses a string that is not UTF-8, and one that it cannot allocate. */
static pbnn_status check_utf8(struct span content)
{
    errno = 0;
    json_t *string = json_stringn(content.data, content.length);
    pbnn_status status = string ? PBNN_OK : errno == ENOMEM ? PBNN_ENOMEM : PBNN_EFORMAT;
    json_decref(string);
    return status;
}

pbnn_status pbnni_span_decode(struct span *content, pbnn_error *err)
{
    static const char mark[] = "\xEF\xBB\xBF";
    const size_t mark_length = sizeof mark - 1;
    if (content->length == 0)
        return PBNN_OK;
    size_t checked = skip_ascii(*content, 1);
    struct span rest = {content->data + checked, content->length - checked};
    pbnn_status status = memchr(rest.data, '\0', rest.length) ? PBNN_EFORMAT : check_utf8(rest);
    if (status == PBNN_ENOMEM)
        return pbnni_no_memory(err);
    if (status != PBNN_OK)
        return pbnni_fail(err, PBNN_EFORMAT, "this is not UTF-8 text; save it as UTF-8");
    if (content->length >= mark_length && memcmp(content->data, mark, mark_length) == 0)
        *content = (struct span){content->data + mark_length, content->length - mark_length};
    return PBNN_OK;
}

bool pbnni_span_line(struct span *rest, struct span *line)
{
    if (rest->length == 0)
        return false;
    size_t end = skip_ascii(*rest, '\r' + 1);
    while (end < rest->length && rest->data[end] != '\n' && rest->data[end] != '\r')
        end++;
    *line = (struct span){rest->data, end};
    if (end < rest->length && rest->data[end] == '\r')
        end++;
    if (end < rest->length && rest->data[end] == '\n')
        end++;
    *rest = (struct span){rest->data + end, rest->length - end};
    return true;
}

struct span pbnni_span_trim(struct span span)
{
    while (span.length && pbnni_is_blank(span.data[0]))
        span = (struct span){span.data + 1, span.length - 1};
    while (span.length && pbnni_is_blank(span.data[span.length - 1]))
        span.length--;
    return span;
}

bool pbnni_span_is(struct span span, const char *word)
{
    if (span.length != strlen(word))
        return false;
    for (size_t i = 0; i < span.length; i++) {
        char c = span.data[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != word[i])
            return false;
    }
    return true;
}

bool pbnni_span_integer(struct span span, uint64_t *value)
{
    uint64_t number = 0;
    for (size_t i = 0; i < span.length; i++)
        if (!pbnni_is_digit(span.data[i]) || __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, span.data[i] - '0', &number))
            return false;
    if (span.length)
        *value = number;
    return span.length != 0;
}
