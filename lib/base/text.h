/* Building and reading text, whatever the locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/fail.h"

#include <stdbool.h>

/* A growing, terminated text. It starts as {0}; a failed allocation shows when it is finished. */
struct text {
    char *data;
    size_t length, capacity;
    bool failed;
};

void pbnni_text_append(struct text *text, const char *bytes, size_t length);
void pbnni_text_put(struct text *text, const char *string);
/* Several times as fast as printf. */
void pbnni_text_number(struct text *text, uint64_t number);
/* Not for %f or %g, which follow the locale. */
PRINTF_LIKE(2) void pbnni_text_printf(struct text *text, const char *format, ...);
/* Hands the text over to `*result`, or frees it if an allocation failed. */
pbnn_status pbnni_text_finish(struct text *text, char **result, pbnn_error *err);

/* Bytes that belong to something else. Print one with "%.*s" and SPAN_SHOWN. */
struct span {
    const char *data;
    size_t length;
};

enum { SPAN_SHOWN_MOST = 80 };
#define SPAN_SHOWN(span)                                                                           \
    (int)((span).length < SPAN_SHOWN_MOST ? (span).length : SPAN_SHOWN_MOST), (span).data

/* Checks that `content` is UTF-8 text, and drops its byte-order mark. */
pbnn_status pbnni_span_decode(struct span *content, pbnn_error *err);

/* Takes the next line off `rest`, without its LF, CRLF or CR. False at the end. */
bool pbnni_span_line(struct span *rest, struct span *line);

/* Without leading and trailing blanks. */
struct span pbnni_span_trim(struct span span);

/* Whether `span` is `word`, which is in lower case, in any ASCII case. */
bool pbnni_span_is(struct span span, const char *word);

/* Reads decimal digits, and nothing else. False on overflow too. */
bool pbnni_span_integer(struct span span, uint64_t *value);

static inline bool pbnni_is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool pbnni_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

#endif
