#include "base/fail.h"

#include <stdarg.h>
#include <stdio.h>

void pbnni_report(pbnn_error *err, pbnn_status status, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    pbnn_error_set(err, status, message);
}

pbnn_status pbnni_blame(pbnn_error *err, pbnn_status status, const char *context)
{
    if (status != PBNN_OK)
        pbnni_report(err, status, "%s: %s", context, pbnn_error_message(err));
    return status;
}
