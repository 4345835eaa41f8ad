/* Reporting failures. */
#ifndef BASE_FAIL_H
#define BASE_FAIL_H

#include <pbnn/base.h>

enum { MESSAGE_SIZE = 1024 };

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

PRINTF_LIKE(3) void pbnni_report(pbnn_error *err, pbnn_status status, const char *format, ...);

/* Records a message and gives `status`. A macro, so that analysers see that it is not PBNN_OK. */
#define pbnni_fail(err, status, ...) (pbnni_report(err, status, __VA_ARGS__), (pbnn_status)(status))

#define pbnni_no_memory(err) pbnni_fail(err, PBNN_ENOMEM, "out of memory")

/* Puts "CONTEXT: " before the message of a failure that is on its way up, and returns `status`. */
pbnn_status pbnni_blame(pbnn_error *err, pbnn_status status, const char *context);

/* Returns from the caller if `call` fails. Only for functions with nothing to clean up. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        pbnn_status tried_ = (call);                                                               \
        if (tried_ != PBNN_OK)                                                                     \
            return tried_;                                                                         \
    } while (0)

#endif
