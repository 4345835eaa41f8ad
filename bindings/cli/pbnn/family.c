#include "cli/pbnn/family.h"

#include "cli/pbnn/network.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pbnn_status read_cn(struct cli *cli, struct cli_family *family)
{
    if (!strcmp(cli_flag(cli, "cn"), "all"))
        return PBNN_OK;
    uint64_t cn;
    uint32_t rule;
    CLI_TRY(cli_flag_number(cli, "cn", 0, 7, &cn));
    CLI_TRY(pbnn_cn_rule((uint32_t)cn, &rule, cli->err));
    family->rules = malloc(sizeof rule);
    if (!family->rules)
        return cli_no_memory(cli);
    family->rules[family->rule_count++] = rule;
    return PBNN_OK;
}

pbnn_status cli_read_family(struct cli *cli, struct cli_family *family)
{
    uint64_t cells = 0;
    *family = (struct cli_family){0};
    if (!cli_flag(cli, "n"))
        return cli_fail(cli, "--n is needed: the number of cells");
    CLI_TRY(cli_flag_number(cli, "n", 0, UINT32_MAX, &cells));
    family->cells = (size_t)cells;
    if (!cli_flag(cli, "cn") == !cli_flag(cli, "rule"))
        return cli_fail(cli, "give either --cn or --rule");
    if (cli_flag(cli, "cn"))
        return read_cn(cli, family);
    CLI_TRY(cli_read_rules(cli, &family->rules, &family->rule_count));
    if (family->rule_count)
        return PBNN_OK;
    free(family->rules);
    return cli_fail(cli, "--rule is empty");
}

pbnn_status cli_run_and_save(struct cli *cli, pbnn_job *job, cli_describe describe,
                             const void *subject)
{
    CLI_TRY(cli_run_job(cli, job, describe, subject));
    const char *path = cli_flag(cli, "output");
    return path ? pbnn_job_save(job, path, cli->err) : PBNN_OK;
}

pbnn_status cli_periods_init(struct cli *cli, size_t size, struct cli_periods *distribution)
{
    uint64_t *both = calloc(2 * size + 1, sizeof *both);
    if (!both)
        return cli_no_memory(cli);
    *distribution = (struct cli_periods){size, both, both + size};
    return PBNN_OK;
}

void cli_print_periods(const struct cli_periods *distribution)
{
    const char *separator = "";
    putchar('{');
    for (size_t i = 0; i < distribution->size; i++)
        if (distribution->counts[i]) {
            printf("%s\"%" PRIu64 "\": %" PRIu64, separator, distribution->periods[i],
                   distribution->counts[i]);
            separator = ", ";
        }
    putchar('}');
}

void cli_print_numbers(const uint32_t *numbers, size_t count, const char *separator)
{
    for (size_t i = 0; i < count; i++)
        printf("%s%" PRIu32, i ? separator : "", numbers[i]);
}

void cli_print_job_keys(const pbnn_job *job)
{
    printf("\"shard\": \"%" PRIu32 "/%" PRIu32 "\", \"seconds\": %.6f, \"stop\": \"%s\", ",
           pbnn_job_shard(job), pbnn_job_shard_count(job), pbnn_job_seconds(job),
           pbnn_stop_reason_text(pbnn_job_stop_reason(job)));
}
