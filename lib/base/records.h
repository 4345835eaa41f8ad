/*
 * The list in a saved job that grows as long as the job runs. As a jansson tree it would take
 * fifteen times the job's own memory, so it is written straight to text, and read in batches.
 */
#ifndef BASE_RECORDS_H
#define BASE_RECORDS_H

#include "base/json.h"

#define RECORDS_KEY "gbpos"

/* Objects, one a line, with their checksum. */
struct records {
    struct text text;
    uint64_t sum, record_sum; /* not sealed */
    bool in_record;
};

#define NO_RECORDS ((struct records){.sum = JSON_ARRAY})

/* These add a member to the current record. Each of `bytes` is written plus `offset`. */
void pbnni_record_number(struct records *records, const char *key, uint64_t number);
void pbnni_record_bytes(struct records *records, const char *key, const uint8_t *bytes,
                        size_t count, unsigned offset);
void pbnni_record_end(struct records *records);

/* Like pbnni_json_dump(), with the records as the last member of `root`. Takes over both. */
pbnn_status pbnni_records_dump(json_t *root, struct records *records, char **result,
                               pbnn_error *err);

/* Like pbnni_json_parse(), but any records stay text: a string under their key. */
pbnn_status pbnni_records_parse(struct span content, const char *format, int version, json_t **root,
                                pbnn_error *err);

typedef pbnn_status record_reader(void *context, json_t *record, pbnn_error *err);

/* Hands each record of such a root to `read`, in order. */
pbnn_status pbnni_records_read(const json_t *root, record_reader *read, void *context,
                               pbnn_error *err);

#endif
