/* The lines of a file or of a text in memory, checked as UTF-8 a piece at a time. */
#ifndef PSOANN_TABLE_SOURCE_H
#define PSOANN_TABLE_SOURCE_H

#include "base/text.h"

#include <stdio.h>

struct source {
    struct span piece; /* whole lines not yet taken. Readers may look ahead in the first piece */
    size_t line;       /* the number of the line taken last */
    pbnn_status status;
    struct span unread; /* bytes after the piece */
    FILE *file;
    char *buffer;
    size_t capacity;
};

/* Reads a source, which starts with its first piece in place. `path` may be NULL. */
typedef pbnn_status (*source_reader)(struct source *source, const char *path, void *context,
                                     pbnn_error *err);

/* Runs `reader` on a file, and puts the path before its messages. */
pbnn_status psoanni_source_read_file(const char *path, source_reader reader, void *context,
                                     pbnn_error *err);
pbnn_status psoanni_source_read_text(struct span text, source_reader reader, void *context,
                                     pbnn_error *err);

/* Takes a line, valid until the next. False at the end, or on a failure kept in `status`. */
bool psoanni_source_line(struct source *source, struct span *line, pbnn_error *err);

/* A format error on the line taken last. */
#define fail_at_line(source, err, format, ...)                                                     \
    pbnni_fail(err, PBNN_EFORMAT, "line %zu: " format, (source)->line, __VA_ARGS__)

/* The whole UTF-8 character that starts at `text.data[at]`, for messages. */
struct span psoanni_character_at(struct span text, size_t at);

#endif
