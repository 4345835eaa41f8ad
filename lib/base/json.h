/* Saved files: JSON objects with "format" and "version". */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/text.h"

#include <jansson.h>

/* Parses a document of `format`, in a version from 1 to `version`. */
pbnn_status pbnni_json_parse(struct span content, const char *format, int version, json_t **root,
                             pbnn_error *err);

/* Parses one or more values with commas between, which are known to be UTF-8, into an array. */
pbnn_status pbnni_json_parse_items(struct span content, json_t **items, pbnn_error *err);

/*
 * Writes `root` with one key a line, and each array of scalars on one line. Takes over `root`,
 * and reads NULL as a failed allocation, so that a json_pack() call can be the argument.
 */
pbnn_status pbnni_json_dump(json_t *root, char **result, pbnn_error *err);

/* Like pbnni_json_dump(), to a file that is replaced atomically. */
pbnn_status pbnni_json_save(json_t *root, const char *path, pbnn_error *err);

/* Appends `item`, taking it over. If either is NULL, or memory is short, `*array` becomes NULL. */
void pbnni_json_append(json_t **array, json_t *item);

#define pbnni_damaged(err, key) pbnni_fail(err, PBNN_EFORMAT, "\"%s\" is missing or damaged", key)

#endif
