#include "pbnn/dynamics/bnet_token.h"

#include "base/memory.h"
#include "netlist/names.h"

#include <string.h>

/* The bytes of the blank that starts `text`, or 0. Text pasted from a page or a word processor
 * holds Unicode blanks, which would otherwise make two names of what looks like one. */
static size_t blank_length(struct span text)
{
    static const char *const ranges[][2] = {
        {"\u00A0", "\u00A0"}, {"\u2000", "\u200F"}, {"\u2028", "\u202F"},
        {"\u205F", "\u2060"}, {"\u3000", "\u3000"}, {"\uFEFF", "\uFEFF"},
    };
    if ((unsigned char)text.data[0] <= '~')
        return pbnni_is_blank(text.data[0]);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        size_t length = strlen(ranges[i][0]);
        if (text.length >= length && memcmp(text.data, ranges[i][0], length) >= 0 &&
            memcmp(text.data, ranges[i][1], length) <= 0)
            return length;
    }
    return 0;
}

static struct span after(struct span text, size_t length)
{
    return (struct span){text.data + length, text.length - length};
}

/* Biologists write NF-kB, Ca2+, Cdk4/6 and Greek letters. */
static bool continues_word(struct span text)
{
    char c = text.data[0];
    if ((unsigned char)c > '\x7F')
        return blank_length(text) == 0;
    return pbnni_is_word_character(c) || c == '-' || c == '+' || c == '.' || c == '/';
}

struct token pbnni_bnet_token(struct span *line)
{
    while (line->length && blank_length(*line))
        *line = after(*line, blank_length(*line));
    if (line->length == 0 || line->data[0] == '#')
        return (struct token){TOKEN_END, {line->data, 0}};
    size_t length = 0;
    while (length < line->length && continues_word(after(*line, length)))
        length++;
    struct token token = {TOKEN_WORD, {line->data, length}};
    if (length == 0)
        token = (struct token){line->data[0], {line->data, 1}};
    *line = after(*line, token.text.length);
    return token;
}

struct token pbnni_bnet_skip_commas(struct span *line)
{
    struct token token;
    do
        token = pbnni_bnet_token(line);
    while (token.kind == ',');
    return token;
}

enum function pbnni_bnet_function(struct span word)
{
    static const char *const names[] = {"all",   "any",    "maj",    "sumgt", "sumlt",
                                        "sumis", "timeis", "timelt", "timegt"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (pbnni_span_is(word, names[i]))
            return (enum function)MIN(FUNCTION_ALL + i, (size_t)FUNCTION_TEMPORAL);
    return FUNCTION_NONE;
}

bool pbnni_bnet_literal(struct span word, uint64_t *value)
{
    if (pbnni_span_is(word, "true") || pbnni_span_is(word, "false")) {
        *value = pbnni_span_is(word, "true");
        return true;
    }
    for (size_t i = 0; i < word.length; i++)
        if (!pbnni_is_digit(word.data[i]))
            return false;
    if (!pbnni_span_integer(word, value))
        *value = UINT64_MAX;
    return true;
}
