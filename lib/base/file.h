/* Whole files. Messages name the path. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <pbnn/base.h>

/* Reads a file or pipe into terminated memory. Past `limit` bytes it fails with PBNN_ELIMIT. */
pbnn_status pbnni_file_read(const char *path, size_t limit, char **data, size_t *size,
                            pbnn_error *err);

/* Replaces a file atomically, keeping its mode and any link to it. A device or pipe is written. */
pbnn_status pbnni_file_write(const char *path, const char *data, size_t size, pbnn_error *err);

#endif
