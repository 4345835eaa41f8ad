#include "psoann/table/names.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_NAME_SIZE = 24 };

pbnn_status psoanni_names_init(struct names *names, size_t count, pbnn_error *err)
{
    names->items = pbnni_array(count, sizeof *names->items);
    if (!names->items)
        return pbnni_no_memory(err);
    names->count = count;
    return PBNN_OK;
}

pbnn_status psoanni_names_set(struct names *names, size_t index, struct span name, pbnn_error *err)
{
    char *copy = pbnni_clone_text(name.data, name.length);
    if (!copy)
        return pbnni_no_memory(err);
    free(names->items[index]);
    names->items[index] = copy;
    return PBNN_OK;
}

struct entry {
    const char *name;
    size_t index;
};

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Lists the columns whose name an earlier one has, skipping those that are not set. */
static pbnn_status find_repeats(const struct names *names, struct entry **repeats, size_t *count,
                                pbnn_error *err)
{
    struct entry *entries = pbnni_array(names->count, sizeof *entries);
    if (!entries)
        return pbnni_no_memory(err);
    size_t set = 0;
    for (size_t i = 0; i < names->count; i++)
        if (names->items[i])
            entries[set++] = (struct entry){names->items[i], i};
    qsort(entries, set, sizeof *entries, compare_entries);
    *count = 0;
    for (size_t i = 1; i < set; i++)
        if (strcmp(entries[i - 1].name, entries[i].name) == 0)
            entries[(*count)++] = entries[i];
    *repeats = entries;
    return PBNN_OK;
}

pbnn_status psoanni_names_check(const struct names *names, pbnn_error *err)
{
    struct entry *repeats;
    size_t count;
    TRY(find_repeats(names, &repeats, &count, err));
    pbnn_status status = PBNN_OK;
    if (count)
        status = pbnni_fail(err, PBNN_EINVAL, "two columns are named \"%s\"", repeats[0].name);
    free(repeats);
    return status;
}

static pbnn_status add_suffix(struct names *names, size_t index, pbnn_error *err)
{
    struct text text = {0};
    char *longer;
    pbnni_text_printf(&text, "%s_%zu", names->items[index], index + 1);
    TRY(pbnni_text_finish(&text, &longer, err));
    free(names->items[index]);
    names->items[index] = longer;
    return PBNN_OK;
}

static struct span default_name(char *buffer, char prefix, size_t index)
{
    int length = snprintf(buffer, DEFAULT_NAME_SIZE, "%c%zu", prefix, index + 1);
    return (struct span){buffer, (size_t)length};
}

pbnn_status psoanni_names_complete(struct names *names, size_t inputs, pbnn_error *err)
{
    char buffer[DEFAULT_NAME_SIZE];
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i])
            continue;
        struct span name =
            i < inputs ? default_name(buffer, 'x', i) : default_name(buffer, 'y', i - inputs);
        TRY(psoanni_names_set(names, i, name, err));
    }
    /* A suffix can cause a new clash, but each round only makes names longer. */
    pbnn_status status = PBNN_OK;
    for (size_t count = 1; count && status == PBNN_OK;) {
        struct entry *repeats;
        TRY(find_repeats(names, &repeats, &count, err));
        for (size_t i = 0; i < count && status == PBNN_OK; i++)
            status = add_suffix(names, repeats[i].index, err);
        free(repeats);
    }
    return status;
}

static pbnn_status set_given(struct names *names, size_t first, const char *const *given,
                             size_t count, pbnn_error *err)
{
    for (size_t i = 0; given && i < count; i++) {
        struct span name = {given[i], given[i] ? strlen(given[i]) : 0};
        pbnn_status status = pbnni_span_decode(&name, err);
        if (status == PBNN_ENOMEM)
            return status;
        if (status != PBNN_OK || name.length == 0)
            return pbnni_fail(err, PBNN_EINVAL, "the name of column %zu is %s", first + i + 1,
                              name.length ? "not UTF-8" : "empty");
        TRY(psoanni_names_set(names, first + i, name, err));
    }
    return PBNN_OK;
}

pbnn_status psoanni_names_make(struct names *names, size_t inputs, const char *const *input_names,
                               size_t outputs, const char *const *output_names, pbnn_error *err)
{
    TRY(psoanni_names_init(names, inputs + outputs, err));
    TRY(set_given(names, 0, input_names, inputs, err));
    TRY(set_given(names, inputs, output_names, outputs, err));
    TRY(psoanni_names_check(names, err));
    return psoanni_names_complete(names, inputs, err);
}

pbnn_status psoanni_names_copy(struct names *copy, const struct names *names, pbnn_error *err)
{
    TRY(psoanni_names_init(copy, names->count, err));
    for (size_t i = 0; i < names->count; i++) {
        struct span name = {names->items[i], strlen(names->items[i])};
        TRY(psoanni_names_set(copy, i, name, err));
    }
    return PBNN_OK;
}

void psoanni_names_free(struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
    *names = (struct names){0};
}

bool psoanni_names_are_default(char *const *items, size_t count, char prefix)
{
    char buffer[DEFAULT_NAME_SIZE];
    for (size_t i = 0; i < count; i++)
        if (strcmp(items[i], default_name(buffer, prefix, i).data) != 0)
            return false;
    return true;
}
