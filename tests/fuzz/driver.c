/* libFuzzer's entry point. PBNN_FUZZ names the target. */
#include "fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("PBNN_FUZZ");
    const struct fuzz_target *target = fuzz_targets;
    while (name && target->name && strcmp(target->name, name) != 0)
        target++;
    if (!name || !target->name)
        abort();
    pbnn_error *err = pbnn_error_new();
    pbnn_status status = target->run(name, (const char *)data, size, err);
    if (status == PBNN_EINTERNAL || (status != PBNN_OK && !*pbnn_error_message(err)))
        abort();
    pbnn_error_free(err);
    return 0;
}
