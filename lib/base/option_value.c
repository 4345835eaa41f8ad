#include "base/option_value.h"

#include "base/text.h"

#include <float.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

/* Up to here a double holds every integer. */
#define EXACT_INTEGERS 9007199254740992.0

static struct span whole(const char *text)
{
    return pbnni_span_trim((struct span){text, strlen(text)});
}

/* Switches this thread to the C locale, and returns the locale to restore, or 0. */
static locale_t enter_c_locale(void)
{
    locale_t c = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return c ? uselocale(c) : c;
}

static void leave_c_locale(locale_t saved)
{
    freelocale(uselocale(saved));
}

static bool read_real(struct span span, double *value)
{
    char digits[2 * REAL_TEXT_SIZE] = "";
    if (span.length == 0 || span.length >= sizeof digits)
        return false;
    memcpy(digits, span.data, span.length);
    locale_t saved = enter_c_locale();
    if (!saved)
        return false;
    char *end;
    *value = strtod(digits, &end);
    leave_c_locale(saved);
    return *end == '\0';
}

pbnn_status pbnni_option_format_real(double value, char text[REAL_TEXT_SIZE], pbnn_error *err)
{
    locale_t saved = enter_c_locale();
    if (!saved)
        return pbnni_no_memory(err);
    snprintf(text, REAL_TEXT_SIZE, "%.*g", DBL_DIG, value);
    if (strtod(text, NULL) != value)
        snprintf(text, REAL_TEXT_SIZE, "%.*g", DBL_DECIMAL_DIG, value);
    leave_c_locale(saved);
    return PBNN_OK;
}

static void split_range(const char *range, struct span *low, struct span *high)
{
    const char *dots = strstr(range, "..");
    *low = (struct span){range, dots ? (size_t)(dots - range) : 0};
    *high = whole(dots ? dots + 2 : "");
}

static pbnn_status out_of_range(const struct option_row *row, const char *text, pbnn_error *err)
{
    struct span low, high;
    split_range(row->range, &low, &high);
    return pbnni_fail(err, PBNN_ERANGE, "%s is %.80s, but it runs from %.*s to %.*s", row->name,
                      text, SPAN_SHOWN(low), SPAN_SHOWN(high));
}

static pbnn_status parse_integer(const struct option_row *row, const char *text, uint64_t *value,
                                 pbnn_error *err)
{
    if (!pbnni_span_integer(whole(text), value)) {
        /* 1e6 and 1000.0 are integers as people and scripting languages write them. */
        double real;
        bool is_number = read_real(whole(text), &real);
        if (is_number && !(real >= 0 && real <= EXACT_INTEGERS))
            return out_of_range(row, text, err);
        if (!is_number || (double)(uint64_t)real != real)
            return pbnni_fail(err, PBNN_EINVAL, "%s is \"%.80s\", but it must be a whole number",
                              row->name, text);
        *value = (uint64_t)real;
    }
    struct span low_text, high_text;
    uint64_t low, high;
    split_range(row->range, &low_text, &high_text);
    if (!pbnni_span_integer(low_text, &low) || !pbnni_span_integer(high_text, &high) ||
        *value < low || *value > high)
        return out_of_range(row, text, err);
    return PBNN_OK;
}

static pbnn_status parse_real(const struct option_row *row, const char *text, double *value,
                              pbnn_error *err)
{
    if (!read_real(whole(text), value))
        return pbnni_fail(err, PBNN_EINVAL, "%s is \"%.80s\", but it must be a number such as 0.5",
                          row->name, text);
    struct span low_text, high_text;
    double low, high;
    split_range(row->range, &low_text, &high_text);
    if (!read_real(low_text, &low) || !read_real(high_text, &high) ||
        !(*value >= low && *value <= high))
        return out_of_range(row, text, err);
    return PBNN_OK;
}

static bool find_choice(const char *choices, const char *text, uint64_t *position)
{
    struct span word = whole(text);
    for (*position = 0; *choices; ++*position) {
        size_t length = strcspn(choices, "|");
        if (length == word.length && memcmp(choices, word.data, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

pbnn_status pbnni_option_parse(const struct option_row *row, const char *text,
                               struct option_value *value, pbnn_error *err)
{
    *value = (struct option_value){0};
    switch (row->kind) {
    case PBNN_OPTION_INT:
        return parse_integer(row, text, &value->integer, err);
    case PBNN_OPTION_REAL:
        return parse_real(row, text, &value->real, err);
    case PBNN_OPTION_BOOL:
        if (!find_choice("false|true|False|True|0|1|no|yes", text, &value->integer))
            break;
        value->integer %= 2;
        return PBNN_OK;
    case PBNN_OPTION_CHOICE:
        if (!find_choice(row->range, text, &value->integer))
            break;
        return PBNN_OK;
    default:
        return PBNN_OK;
    }
    return pbnni_fail(err, PBNN_EINVAL, "%s is \"%.80s\", but it must be one of %s", row->name,
                      text, row->range);
}
