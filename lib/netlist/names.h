/* A set of names, numbered in order of arrival, and the one way to make a user's name legal. */
#ifndef NETLIST_NAMES_H
#define NETLIST_NAMES_H

#include "base/text.h"

#define NO_NAME UINT32_MAX

struct name_entry {
    size_t offset, length;
    uint32_t clashes; /* suffixes tried so far */
};

/* Starts as {0}. After a failed allocation `failed` is set, and new names are NO_NAME. */
struct name_set {
    struct text pool;
    struct name_entry *entries;
    size_t count, capacity;
    uint32_t *table; /* numbers plus 1 */
    size_t table_size;
    bool failed;
};

/* What a format allows in a name. */
struct dialect {
    /* Whether the visible ASCII character name[at] may stay. All other bytes are replaced. */
    bool (*allows)(const char *name, size_t at);
    /* Whether a name of allowed characters still needs a prefix. */
    bool (*forbids)(struct span name);
};

void pbnni_name_set_free(struct name_set *set);

/* The number of a name, or NO_NAME. */
uint32_t pbnni_name_find(const struct name_set *set, struct span name);

/* Adds a name that is not in the set. */
uint32_t pbnni_name_add(struct name_set *set, struct span name);

/* Valid until the set grows. "" for NO_NAME. */
const char *pbnni_name_text(const struct name_set *set, uint32_t number);

/* Adds `wanted` if it is legal and free as it stands; otherwise gives NO_NAME. Offering every name
 * here first keeps a changed name from taking the place of one that needs no change. */
uint32_t pbnni_name_keep(struct name_set *set, const struct dialect *dialect, const char *wanted);

/* Adds a legal, new name that resembles `wanted`. */
uint32_t pbnni_name_claim(struct name_set *set, const struct dialect *dialect, const char *wanted);

/* Like pbnni_name_claim(), for a name made by printf. */
PRINTF_LIKE(3)
uint32_t pbnni_name_claimf(struct name_set *set, const struct dialect *dialect, const char *format,
                           ...);

/* A letter, digit or underscore. */
static inline bool pbnni_is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || pbnni_is_digit(c) || c == '_';
}

/* A byte of UTF-8 that does not start a character. */
static inline bool pbnni_is_continuation(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

#endif
