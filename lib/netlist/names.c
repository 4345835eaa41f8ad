#include "netlist/names.h"

#include "base/memory.h"
#include "base/random.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 1000, /* with a suffix, within the 1,024 characters that Verilog promises */
    NAME_ROOM = 1024,
    FIRST_TABLE_SIZE = 64,
};

void pbnni_name_set_free(struct name_set *set)
{
    free(set->pool.data);
    free(set->entries);
    free(set->table);
    *set = (struct name_set){0};
}

static struct span entry_span(const struct name_set *set, uint32_t number)
{
    return (struct span){set->pool.data + set->entries[number].offset, set->entries[number].length};
}

/* The place of `name` in the table, or the free one where it belongs. */
static uint32_t *place_of(const struct name_set *set, struct span name)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < name.length; i++)
        hash = (hash + (unsigned char)name.data[i]) * GOLDEN_RATIO_64;
    size_t mask = set->table_size - 1;
    for (size_t at = pbnni_mix(hash) & mask;; at = (at + 1) & mask) {
        if (set->table[at] == 0)
            return &set->table[at];
        struct span other = entry_span(set, set->table[at] - 1);
        if (other.length == name.length && memcmp(other.data, name.data, name.length) == 0)
            return &set->table[at];
    }
}

/* Keeps the table at most half full. */
static bool make_room(struct name_set *set)
{
    if (set->count < set->table_size / 2)
        return true;
    size_t size = MAX(2 * set->table_size, FIRST_TABLE_SIZE);
    uint32_t *table = pbnni_array(size, sizeof *table);
    if (!table)
        return false;
    free(set->table);
    set->table = table;
    set->table_size = size;
    for (uint32_t i = 0; i < set->count; i++)
        *place_of(set, entry_span(set, i)) = i + 1;
    return true;
}

uint32_t pbnni_name_find(const struct name_set *set, struct span name)
{
    return set->table ? *place_of(set, name) - 1 : NO_NAME;
}

uint32_t pbnni_name_add(struct name_set *set, struct span name)
{
    struct name_entry entry = {.offset = set->pool.length, .length = name.length};
    pbnni_text_append(&set->pool, name.data, name.length);
    pbnni_text_append(&set->pool, "", 1);
    if (set->failed || set->pool.failed || !make_room(set) ||
        !RESERVE(set->entries, set->capacity, set->count + 1)) {
        set->failed = true;
        return NO_NAME;
    }
    uint32_t number = (uint32_t)set->count++;
    set->entries[number] = entry;
    *place_of(set, name) = number + 1;
    return number;
}

const char *pbnni_name_text(const struct name_set *set, uint32_t number)
{
    return number == NO_NAME ? "" : entry_span(set, number).data;
}

/* Each character that cannot stay becomes an underscore. The result is terminated, in `room`. */
static struct span legalise(const struct dialect *dialect, const char *wanted, char room[NAME_ROOM])
{
    room[0] = '_';
    char *name = room + 1;
    size_t length = 0;
    for (size_t at = 0; wanted[at] && length < LONGEST_NAME; at++) {
        unsigned char c = (unsigned char)wanted[at];
        if (c > ' ' && c <= '~' && dialect->allows(wanted, at))
            name[length++] = wanted[at];
        else if (!pbnni_is_continuation(wanted[at]))
            name[length++] = '_';
    }
    name[length] = '\0';
    if (length == 0 || (dialect->forbids && dialect->forbids((struct span){name, length})))
        return (struct span){room, length + 1};
    return (struct span){name, length};
}

uint32_t pbnni_name_keep(struct name_set *set, const struct dialect *dialect, const char *wanted)
{
    char room[NAME_ROOM];
    struct span name = legalise(dialect, wanted, room);
    if (strcmp(name.data, wanted) != 0 || pbnni_name_find(set, name) != NO_NAME)
        return NO_NAME;
    return pbnni_name_add(set, name);
}

uint32_t pbnni_name_claim(struct name_set *set, const struct dialect *dialect, const char *wanted)
{
    char room[NAME_ROOM];
    struct span name = legalise(dialect, wanted, room);
    uint32_t holder = pbnni_name_find(set, name);
    size_t stem = name.length, end = (size_t)(name.data - room) + stem;
    while (holder != NO_NAME && pbnni_name_find(set, name) != NO_NAME) {
        unsigned suffix = ++set->entries[holder].clashes + 1;
        name.length = stem + (size_t)snprintf(room + end, NAME_ROOM - end, "_%u", suffix);
    }
    return pbnni_name_add(set, name);
}

uint32_t pbnni_name_claimf(struct name_set *set, const struct dialect *dialect, const char *format,
                           ...)
{
    char wanted[NAME_ROOM];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(wanted, sizeof wanted, format, arguments);
    va_end(arguments);
    return pbnni_name_claim(set, dialect, wanted);
}
