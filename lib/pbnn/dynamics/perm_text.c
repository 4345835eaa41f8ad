#include "base/memory.h"
#include "base/text.h"
#include "pbnn/dynamics/perm.h"

#include <string.h>

enum { MOST_COMPACT_CELLS = 9 };

static bool is_separator(char c)
{
    return pbnni_is_blank(c) || c == ',' || c == ';';
}

/* Drops a leading P and one pair of brackets. */
static struct span unwrap(const char *text)
{
    static const char opening[] = "([{", closing[] = ")]}";
    struct span span = pbnni_span_trim((struct span){text, strlen(text)});
    if (span.length && (span.data[0] == 'P' || span.data[0] == 'p'))
        span = pbnni_span_trim((struct span){span.data + 1, span.length - 1});
    const char *bracket = span.length >= 2 ? strchr(opening, span.data[0]) : NULL;
    if (bracket && span.data[span.length - 1] == closing[bracket - opening])
        span = pbnni_span_trim((struct span){span.data + 1, span.length - 2});
    return span;
}

static bool is_one_number(struct span span)
{
    size_t digits = 0;
    while (digits < span.length && pbnni_is_digit(span.data[digits]))
        digits++;
    return digits == span.length;
}

static bool next_word(struct span *rest, size_t most, struct span *word)
{
    while (rest->length && is_separator(rest->data[0]))
        *rest = (struct span){rest->data + 1, rest->length - 1};
    *word = (struct span){rest->data, 0};
    while (word->length < MIN(rest->length, most) && !is_separator(rest->data[word->length]))
        word->length++;
    *rest = (struct span){rest->data + word->length, rest->length - word->length};
    return word->length != 0;
}

static pbnn_status read_entries(struct span rest, uint32_t *perm, size_t capacity, size_t *cells,
                                pbnn_error *err)
{
    bool compact = is_one_number(rest);
    if (compact && rest.length > MOST_COMPACT_CELLS)
        return pbnni_fail(err, PBNN_EFORMAT,
                          "above %d cells, put blanks or commas between the permutation's entries",
                          MOST_COMPACT_CELLS);
    struct span word;
    for (*cells = 0; next_word(&rest, compact ? 1 : SIZE_MAX, &word); ++*cells) {
        uint64_t value;
        if (!pbnni_span_integer(word, &value) || value > UINT32_MAX)
            return pbnni_fail(err, PBNN_EFORMAT,
                              "permutation entry %zu is \"%.*s\", which is not a cell number",
                              *cells + 1, SPAN_SHOWN(word));
        if (*cells == capacity)
            return pbnni_fail(err, PBNN_ERANGE, "the permutation has more than %zu entries",
                              capacity);
        perm[*cells] = (uint32_t)value;
    }
    return pbnni_perm_check(*cells, perm, err);
}

pbnn_status pbnn_perm_parse(const char *text, uint32_t *perm, size_t capacity, size_t *cells,
                            pbnn_error *err)
{
    struct span span = unwrap(text);
    size_t count = 0, room = MIN(MIN(capacity, span.length), MOST_CELLS);
    uint32_t *entries = pbnni_array(room, sizeof *entries);
    if (!entries)
        return pbnni_no_memory(err);
    pbnn_status status = read_entries(span, entries, room, &count, err);
    if (status == PBNN_OK) {
        memcpy(perm, entries, count * sizeof *perm);
        *cells = count;
    }
    free(entries);
    return status;
}
