/* What search, census and merge share. */
#ifndef CLI_PBNN_FAMILY_H
#define CLI_PBNN_FAMILY_H

#include "cli/cli.h"

/* family.c */

struct cli_family {
    size_t cells, rule_count;
    uint32_t *rules; /* free() it */
};

/* Reads --n, and --cn or --rule. `--cn all` gives no rules. */
pbnn_status cli_read_family(struct cli *cli, struct cli_family *family);

/* Runs a job, and saves it if --output is given. */
pbnn_status cli_run_and_save(struct cli *cli, pbnn_job *job, cli_describe describe,
                             const void *subject);

/* A distribution of periods, in ascending order. free() its `periods`. */
struct cli_periods {
    size_t size;
    uint64_t *periods, *counts;
};

pbnn_status cli_periods_init(struct cli *cli, size_t size, struct cli_periods *distribution);

/* As a JSON object, without the periods that have no count. */
void cli_print_periods(const struct cli_periods *distribution);

void cli_print_numbers(const uint32_t *numbers, size_t count, const char *separator);

/* The keys "shard", "seconds" and "stop", each followed by a comma. */
void cli_print_job_keys(const pbnn_job *job);

/* search_report.c */

extern const struct flag cli_search_report_flags[];

/* Checks those flags, so that a slip does not cost a long run. */
pbnn_status cli_check_search_report(struct cli *cli);
pbnn_status cli_print_search(struct cli *cli, pbnn_search *search);

/* How many to list, from --top. */
pbnn_status cli_read_top(struct cli *cli, uint64_t *top);

/* census.c */

pbnn_status cli_print_census(struct cli *cli, pbnn_census *census);

#endif
