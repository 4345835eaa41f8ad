#include "base/option_value.h"
#include "base/text.h"

#include <inttypes.h>
#include <pbnn/extend.h>
#include <stdio.h>
#include <string.h>

struct option {
    struct option_row row;
    struct option_value value;
    char *text; /* NULL until it is set */
};

struct pbnn_options {
    const char *task;
    struct option *items;
    size_t count, capacity;
};

pbnn_status pbnn_options_new(const char *task, pbnn_options **options, pbnn_error *err)
{
    pbnn_options *made = pbnni_array(1, sizeof *made);
    if (!made)
        return pbnni_no_memory(err);
    made->task = task;
    *options = made;
    return PBNN_OK;
}

void pbnn_options_free(pbnn_options *options)
{
    if (!options)
        return;
    for (size_t i = 0; i < options->count; i++)
        free(options->items[i].text);
    free(options->items);
    free(options);
}

pbnn_status pbnn_options_declare(pbnn_options *options, const char *name, int32_t kind,
                                 const char *initial, const char *range, const char *help,
                                 pbnn_error *err)
{
    struct option option = {.row = {name, kind, initial, range, help}};
    if (kind < PBNN_OPTION_INT || kind > PBNN_OPTION_TEXT)
        return pbnni_fail(err, PBNN_EINVAL, "%s has the unknown kind %" PRId32, name, kind);
    if (pbnn_options_find(options, name) < options->count)
        return pbnni_fail(err, PBNN_EINVAL, "%s is declared twice", name);
    if (*initial)
        TRY(pbnni_option_parse(&option.row, initial, &option.value, err));
    if (!RESERVE(options->items, options->capacity, options->count + 1))
        return pbnni_no_memory(err);
    options->items[options->count++] = option;
    return PBNN_OK;
}

static bool copy_items(const pbnn_options *from, pbnn_options *to)
{
    if (!RESERVE(to->items, to->capacity, from->count))
        return false;
    for (; to->count < from->count; to->count++) {
        struct option option = from->items[to->count];
        if (option.text) {
            option.text = pbnni_clone_text(option.text, strlen(option.text));
            if (!option.text)
                return false;
        }
        to->items[to->count] = option;
    }
    return true;
}

pbnn_status pbnn_options_copy(const pbnn_options *options, pbnn_options **copy, pbnn_error *err)
{
    pbnn_options *made;
    TRY(pbnn_options_new(options->task, &made, err));
    if (!copy_items(options, made)) {
        pbnn_options_free(made);
        return pbnni_no_memory(err);
    }
    *copy = made;
    return PBNN_OK;
}

static bool same_name(const char *declared, const char *given)
{
    for (; *declared; declared++, given++)
        if (*declared != *given && !(*declared == '_' && *given == '-'))
            return false;
    return *given == '\0';
}

size_t pbnn_options_find(const pbnn_options *options, const char *name)
{
    size_t index = 0;
    while (index < options->count && !same_name(options->items[index].row.name, name))
        index++;
    return index;
}

static pbnn_status fail_unknown(const pbnn_options *options, const char *name, pbnn_error *err)
{
    struct text known = {0};
    for (size_t i = 0; i < options->count; i++)
        pbnni_text_printf(&known, "%s%s", i ? ", " : "", options->items[i].row.name);
    pbnni_report(err, PBNN_EINVAL, "unknown %s option \"%.80s\"; the options are %s", options->task,
                 name, known.data ? known.data : "none");
    free(known.data);
    return PBNN_EINVAL;
}

pbnn_status pbnn_options_set(pbnn_options *options, const char *name, const char *value,
                             pbnn_error *err)
{
    size_t index = pbnn_options_find(options, name);
    if (index == options->count)
        return fail_unknown(options, name, err);
    struct option *option = &options->items[index];
    struct option_value parsed;
    TRY(pbnni_option_parse(&option->row, value, &parsed, err));
    char *text = pbnni_clone_text(value, strlen(value));
    if (!text)
        return pbnni_no_memory(err);
    free(option->text);
    option->text = text;
    option->value = parsed;
    return PBNN_OK;
}

pbnn_status pbnn_options_set_int(pbnn_options *options, const char *name, uint64_t value,
                                 pbnn_error *err)
{
    char text[REAL_TEXT_SIZE];
    snprintf(text, sizeof text, "%" PRIu64, value);
    return pbnn_options_set(options, name, text, err);
}

pbnn_status pbnn_options_set_real(pbnn_options *options, const char *name, double value,
                                  pbnn_error *err)
{
    char text[REAL_TEXT_SIZE];
    TRY(pbnni_option_format_real(value, text, err));
    return pbnn_options_set(options, name, text, err);
}

static const struct option *at(const pbnn_options *options, size_t index)
{
    static const struct option none = {.row.kind = -1};
    return index < options->count ? &options->items[index] : &none;
}

static const struct option *named(const pbnn_options *options, const char *name)
{
    return at(options, pbnn_options_find(options, name));
}

int32_t pbnn_options_is_set(const pbnn_options *options, const char *name)
{
    return named(options, name)->text != NULL;
}

uint64_t pbnn_options_int(const pbnn_options *options, const char *name)
{
    return named(options, name)->value.integer;
}

double pbnn_options_real(const pbnn_options *options, const char *name)
{
    return named(options, name)->value.real;
}

const char *pbnn_options_text(const pbnn_options *options, const char *name)
{
    const struct option *option = named(options, name);
    return option->text ? option->text : option->row.initial;
}

const char *pbnn_options_task(const pbnn_options *options)
{
    return options->task;
}

size_t pbnn_options_count(const pbnn_options *options)
{
    return options->count;
}

const char *pbnn_options_name(const pbnn_options *options, size_t index)
{
    return at(options, index)->row.name;
}

int32_t pbnn_options_kind(const pbnn_options *options, size_t index)
{
    return at(options, index)->row.kind;
}

const char *pbnn_options_default(const pbnn_options *options, size_t index)
{
    return at(options, index)->row.initial;
}

const char *pbnn_options_range(const pbnn_options *options, size_t index)
{
    return at(options, index)->row.range;
}

const char *pbnn_options_help(const pbnn_options *options, size_t index)
{
    return at(options, index)->row.help;
}
