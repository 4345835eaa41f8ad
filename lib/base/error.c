#include "base/fail.h"

#include <stdlib.h>
#include <string.h>

struct pbnn_error {
    pbnn_status status;
    char message[MESSAGE_SIZE];
};

const char *pbnn_version(void)
{
    return PACKAGE_VERSION;
}

const char *pbnn_status_text(pbnn_status status)
{
    static const char *const texts[] = {
        [PBNN_OK] = "success",
        [PBNN_EINVAL] = "invalid argument",
        [PBNN_ERANGE] = "value out of range",
        [PBNN_ENOMEM] = "out of memory",
        [PBNN_ELIMIT] = "past a limit",
        [PBNN_EIO] = "failed read or write",
        [PBNN_EFORMAT] = "malformed input",
        [PBNN_ESTATE] = "no such result",
        [PBNN_EIMPOSSIBLE] = "impossible goal",
        [PBNN_EINTERNAL] = "internal check failed",
    };
    return status >= PBNN_OK && status <= PBNN_EINTERNAL ? texts[status] : "unknown status";
}

pbnn_error *pbnn_error_new(void)
{
    return calloc(1, sizeof(pbnn_error));
}

void pbnn_error_free(pbnn_error *err)
{
    free(err);
}

pbnn_status pbnn_error_status(const pbnn_error *err)
{
    return err ? err->status : PBNN_OK;
}

const char *pbnn_error_message(const pbnn_error *err)
{
    return err ? err->message : "";
}

pbnn_status pbnn_error_set(pbnn_error *err, pbnn_status status, const char *message)
{
    if (err) {
        size_t length = strnlen(message, MESSAGE_SIZE - 1);
        memmove(err->message, message, length);
        err->message[length] = '\0';
        err->status = status;
    }
    return status;
}

void pbnn_free(void *memory)
{
    free(memory);
}
