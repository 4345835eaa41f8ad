/**
 * @file
 * Statuses, errors and the version.
 *
 * These rules hold for every function of libpbnn and libpsoann:
 * - One that can fail returns a ::pbnn_status, takes an optional ::pbnn_error last, and leaves its
 *   outputs untouched on failure.
 * - A pointer is not NULL unless its description allows it. `_free(NULL)` does nothing.
 * - A `char **` output is freed with pbnn_free(). A `const` pointer that is returned belongs to the
 *   handle that it came from.
 * - A handle copies what it needs from its arguments, and so may outlive them.
 * - Threads may share a handle through `const` pointers. Separate handles are independent.
 */
#ifndef PBNN_BASE_H
#define PBNN_BASE_H

#include <stddef.h>
#include <stdint.h>

/** Marks a function that libpbnn exports. */
#if defined(__GNUC__)
#define PBNN_API __attribute__((visibility("default")))
#else
#define PBNN_API
#endif

/** @cond */
#ifdef __cplusplus
#define PBNN_BEGIN_DECLS extern "C" {
#define PBNN_END_DECLS }
#else
#define PBNN_BEGIN_DECLS
#define PBNN_END_DECLS
#endif
/** @endcond */

PBNN_BEGIN_DECLS

/** The outcome of a call: one of ::pbnn_status_code. */
typedef int32_t pbnn_status;

/** The values of ::pbnn_status. */
enum pbnn_status_code {
    PBNN_OK = 0,          /**< Success. */
    PBNN_EINVAL = 1,      /**< An argument or option makes no sense. */
    PBNN_ERANGE = 2,      /**< A number lies outside its range. */
    PBNN_ENOMEM = 3,      /**< An allocation failed. */
    PBNN_ELIMIT = 4,      /**< The request is past a stated limit of size, memory or steps. */
    PBNN_EIO = 5,         /**< A file could not be read or written. */
    PBNN_EFORMAT = 6,     /**< A text is malformed. */
    PBNN_ESTATE = 7,      /**< The handle has no such result, or not yet. */
    PBNN_EIMPOSSIBLE = 8, /**< The goal is proved to be out of reach. */
    PBNN_EINTERNAL = 9    /**< A result failed the library's own check. Please report it. */
};

/** Receives the detail of a failure. It is written only when a call fails. */
typedef struct pbnn_error pbnn_error;

/** The version of the library in use, as "MAJOR.MINOR.PATCH". The text is static. */
PBNN_API const char *pbnn_version(void);

/** A few static words that describe @p status. */
PBNN_API const char *pbnn_status_text(pbnn_status status);

/** Make an error object. If memory is short it is NULL, which every function accepts. */
PBNN_API pbnn_error *pbnn_error_new(void);

/** Free an error object. */
PBNN_API void pbnn_error_free(pbnn_error *err);

/** The status of the last failure, or ::PBNN_OK. */
PBNN_API pbnn_status pbnn_error_status(const pbnn_error *err);

/** The message of the last failure, or "". It is valid until the next failure. */
PBNN_API const char *pbnn_error_message(const pbnn_error *err);

/** Record a failure, and return @p status. A message past 1,023 bytes is cut. */
PBNN_API pbnn_status pbnn_error_set(pbnn_error *err, pbnn_status status, const char *message);

/** Free a text that the libraries returned through a `char **`. */
PBNN_API void pbnn_free(void *memory);

PBNN_END_DECLS

#endif
