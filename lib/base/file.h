/* Whole files. Messages name the path. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/text.h"

/* Reads a file or pipe into terminated memory. Past `limit` bytes it fails with PBNN_ELIMIT. */
pbnn_status pbnni_file_read(const char *path, size_t limit, char **data, size_t *size,
                            pbnn_error *err);

/* Replaces a file atomically, keeping its mode and any link to it. A device or pipe is written. */
pbnn_status pbnni_file_write(const char *path, const char *data, size_t size, pbnn_error *err);

/* What follows the last dot of the file's own name, to the end of `path`. Empty with no dot. */
struct span pbnni_file_extension(const char *path);

#endif
