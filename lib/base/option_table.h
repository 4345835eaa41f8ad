/* One table gives each option of a task its default, range and help. */
#ifndef BASE_OPTION_TABLE_H
#define BASE_OPTION_TABLE_H

#include "base/memory.h"

#include <pbnn/options.h>

struct option_row {
    const char *name;
    int32_t kind;
    const char *initial, *range, *help;
};

struct option_table {
    const char *task;
    const struct option_row *rows;
    size_t count;
};

/* clang-format off */
#define OPTION_TABLE(task, rows) {task, rows, COUNT_OF(rows)}

/* Numbers are plain literals, or macros for them. Leave `initial` blank for no default. */
#define QUOTED(token) #token
#define INT_OPTION(name, initial, low, high, help) \
    {#name, PBNN_OPTION_INT, QUOTED(initial), QUOTED(low) ".." QUOTED(high), help}
#define REAL_OPTION(name, initial, low, high, help) \
    {#name, PBNN_OPTION_REAL, QUOTED(initial), QUOTED(low) ".." QUOTED(high), help}
#define BOOL_OPTION(name, initial, help) {#name, PBNN_OPTION_BOOL, #initial, "true|false", help}
#define CHOICE_OPTION(name, initial, choices, help) \
    {#name, PBNN_OPTION_CHOICE, initial, choices, help}
#define TEXT_OPTION(name, initial, form, help) {#name, PBNN_OPTION_TEXT, initial, form, help}

#define ANY_COUNT 18446744073709551615

/* The rows that pbnn_job_new() reads. */
#define MACHINE_OPTIONS \
    INT_OPTION(threads, 1, 0, 1024, "worker threads; 0 means every CPU that the process may use"), \
    CHOICE_OPTION(simd, "auto", "auto|baseline|avx2|avx512", "instruction set")
#define TIME_OPTION \
    REAL_OPTION(time, , 0, 1e9, "seconds to spend; given alone, it lifts the evaluation budget")
#define MEMORY_OPTION \
    INT_OPTION(memory, , 1, 1073741824, \
               "limit in MiB; by default, what the machine or container allows")
#define SEED_OPTION INT_OPTION(seed, 1, 0, ANY_COUNT, "seed of the random streams")
#define BUDGET_OPTIONS \
    SEED_OPTION, \
    INT_OPTION(evaluations, , 0, ANY_COUNT, "evaluations to spend; by default, a bounded number"), \
    TIME_OPTION
/* clang-format on */

/* Makes the table's options, at their defaults. */
pbnn_status pbnni_options_make(const struct option_table *table, pbnn_options **options,
                               pbnn_error *err);

/* A copy of the caller's options, which must be for this task, or the defaults for NULL. */
pbnn_status pbnni_options_adopt(const struct option_table *table, const pbnn_options *given,
                                pbnn_options **options, pbnn_error *err);

/* Sets in `to` every option that was set in `from` and that both have. */
pbnn_status pbnni_options_pass(const pbnn_options *from, pbnn_options *to, pbnn_error *err);

#endif
