/* Printing the results of a search. */
#include "cli/pbnn/family.h"
#include "cli/pbnn/network.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MOMENTS = 16, MOST_TABLE_ROWS = 10, MOST_RULES = 64 };

const struct flag cli_search_report_flags[] = {
    {"top", "K", "how many to list; 0 is all, and the default 20, or 1000 in JSON", false},
    {"at", "G,...", "show the distribution of periods as it stood after these generations", false},
    {0},
};

struct report {
    pbnn_search *search;
    size_t cells, count, listed;
    uint32_t cell_rules[MOST_RULES];
    size_t rule_count;
    bool has_transients;
    uint32_t *perms, *rules;
    uint64_t *periods, *generations, *transients;
    /* The generations of --at. The distribution after the last of them is that of the whole run. */
    uint64_t moments[MOST_MOMENTS + 1];
    size_t moment_count;
    struct cli_periods distributions[MOST_MOMENTS + 1];
};

pbnn_status cli_read_top(struct cli *cli, uint64_t *top)
{
    *top = cli_top(cli, NULL);
    CLI_TRY(cli_flag_number(cli, "top", 0, UINT64_MAX, top));
    *top = *top ? *top : UINT64_MAX;
    return PBNN_OK;
}

static pbnn_status read_moments(struct cli *cli, struct report *report)
{
    const char *text = cli_flag(cli, "at");
    for (char *end; text && *text; text = end + strspn(end, ", ")) {
        errno = 0;
        report->moments[report->moment_count] = strtoull(text, &end, 10);
        if (*text < '0' || *text > '9' || errno || report->moment_count++ == MOST_MOMENTS)
            return cli_fail(cli, "--at takes up to %d generations, as in 100,500,1000",
                            MOST_MOMENTS);
    }
    report->moments[report->moment_count] = UINT64_MAX;
    return PBNN_OK;
}

pbnn_status cli_check_search_report(struct cli *cli)
{
    uint64_t top;
    CLI_TRY(cli_read_top(cli, &top));
    return read_moments(cli, &(struct report){0});
}

static pbnn_status gather(struct cli *cli, struct report *report)
{
    const pbnn_search *search = report->search;
    uint64_t top;
    CLI_TRY(cli_read_top(cli, &top));
    CLI_TRY(read_moments(cli, report));
    report->cells = pbnn_search_cells(search);
    report->count = pbnn_search_count(search);
    report->rule_count = pbnn_search_rules(search, report->cell_rules);
    report->has_transients =
        !strcmp(pbnn_options_text(pbnn_search_options(search), "goal"), "transient");
    for (size_t i = 0; i <= report->moment_count; i++) {
        struct cli_periods *distribution = &report->distributions[i];
        CLI_TRY(cli_periods_init(cli, pbnn_search_period_count(search), distribution));
        pbnn_search_periods(search, report->moments[i], distribution->periods,
                            distribution->counts);
    }
    size_t listed = report->listed = top < report->count ? (size_t)top : report->count;
    report->perms = calloc(listed + 1, (report->cells + 1) * sizeof *report->perms);
    report->periods = calloc(listed + 1, 3 * sizeof *report->periods);
    if (!report->perms || !report->periods)
        return cli_no_memory(cli);
    report->rules = report->perms + listed * report->cells;
    report->generations = report->periods + listed;
    report->transients = report->generations + listed;
    return pbnn_search_gbpos(search, listed, report->perms, report->rules, report->periods,
                             report->generations, report->transients, cli->err);
}

static void print_json_gbpo(const struct report *report, size_t i)
{
    printf("%s{\"rule\": ", i ? ", " : "");
    if (report->rule_count > 1) {
        putchar('[');
        cli_print_numbers(report->cell_rules, report->rule_count, ", ");
        putchar(']');
    } else {
        printf("%" PRIu32, report->rules[i]);
    }
    printf(", \"perm\": [");
    cli_print_numbers(report->perms + i * report->cells, report->cells, ", ");
    printf("], \"period\": %" PRIu64 ", \"generation\": %" PRIu64, report->periods[i],
           report->generations[i]);
    if (report->has_transients)
        printf(", \"transient\": %" PRIu64, report->transients[i]);
    putchar('}');
}

static void print_json(const struct report *report)
{
    const pbnn_job *job = pbnn_search_job(report->search);
    const pbnn_options *options = pbnn_search_options(report->search);
    printf("{\"algorithm\": \"%s\", \"n\": %zu, \"evaluations\": %" PRIu64 ", ",
           pbnn_options_text(options, "algorithm"), report->cells, pbnn_job_evaluations(job));
    cli_print_job_keys(job);
    if (!strcmp(pbnn_options_text(options, "goal"), "smallest"))
        printf("\"minimal\": %s, ", pbnn_search_is_minimal(report->search) ? "true" : "false");
    printf("\"gbpo_count\": %zu, \"periods\": ", report->count);
    cli_print_periods(&report->distributions[report->moment_count]);
    for (size_t i = 0; i < report->moment_count; i++) {
        printf("%s{\"generation\": %" PRIu64 ", \"periods\": ", i ? ", " : ", \"at\": [",
               report->moments[i]);
        cli_print_periods(&report->distributions[i]);
        printf(i + 1 < report->moment_count ? "}" : "}]");
    }
    printf(", \"truncated\": %s, \"gbpos\": [", report->listed < report->count ? "true" : "false");
    for (size_t i = 0; i < report->listed; i++)
        print_json_gbpo(report, i);
    puts("]}");
}

static uint64_t count_up_to(const struct cli_periods *distribution, uint64_t period)
{
    uint64_t count = 0;
    for (size_t i = 0; i < distribution->size && distribution->periods[i] <= period; i++)
        count += distribution->counts[i];
    return count;
}

/* The least period that `count` GBPOs do not exceed. */
static uint64_t period_at(const struct cli_periods *distribution, uint64_t count)
{
    uint64_t period = 0;
    for (size_t i = 0, seen = 0; seen < count; i++) {
        seen += distribution->counts[i];
        period = distribution->periods[i];
    }
    return period;
}

/* 2, 5, 10, 20, 50... */
static uint64_t round_step(uint64_t longest)
{
    uint64_t step = 2;
    for (int i = 0; step * MOST_TABLE_ROWS < longest; i++)
        step = i % 3 == 0 ? step * 5 / 2 : step * 2;
    return step;
}

/* The paper's Fig. 4, with a column for each generation asked for, or one for the whole run. */
static void print_distributions(const struct report *report)
{
    const struct cli_periods *columns = report->distributions;
    size_t width = report->moment_count ? report->moment_count : 1;
    uint64_t totals[MOST_MOMENTS], longest = pbnn_search_longest(report->search);
    printf(report->moment_count ? "\ngeneration     " : "");
    for (size_t i = 0; i < report->moment_count; i++)
        printf(" %9" PRIu64, report->moments[i]);
    printf("\nGBPOs          ");
    for (size_t i = 0; i < width; i++)
        printf(" %9" PRIu64, totals[i] = count_up_to(&columns[i], UINT64_MAX));
    for (uint64_t step = round_step(longest), most = step; most - step < longest; most += step) {
        printf("\nperiod <= %-5" PRIu64, most);
        for (size_t i = 0; i < width; i++)
            printf(" %8.1f%%", 100.0 * (double)count_up_to(&columns[i], most) /
                                   (double)(totals[i] ? totals[i] : 1));
    }
    printf("\nmedian period  ");
    for (size_t i = 0; i < width; i++)
        printf(" %9" PRIu64, period_at(&columns[i], (totals[i] + 1) / 2));
    printf("\nlongest period ");
    for (size_t i = 0; i < width; i++)
        printf(" %9" PRIu64, period_at(&columns[i], totals[i]));
    putchar('\n');
}

static void print_list(const struct report *report)
{
    printf("\n  period  %sgeneration  %spermutation\n", report->has_transients ? "transient  " : "",
           report->rule_count ? "" : "CN  ");
    for (size_t i = 0; i < report->listed; i++) {
        printf("%8" PRIu64 "  ", report->periods[i]);
        if (report->has_transients)
            printf("%9" PRIu64 "  ", report->transients[i]);
        printf("%10" PRIu64 "  ", report->generations[i]);
        if (!report->rule_count)
            printf("%2" PRId32 "  ", pbnn_rule_cn(report->rules[i]));
        printf("P(");
        cli_print_numbers(report->perms + i * report->cells, report->cells, " ");
        puts(")");
    }
    if (report->listed < report->count)
        printf("and %zu more; --top 0 lists all\n", report->count - report->listed);
}

static void print_text(const struct report *report)
{
    const pbnn_job *job = pbnn_search_job(report->search);
    printf("N = %zu: %zu distinct GBPO%s in %" PRIu64 " evaluations and %.3g s", report->cells,
           report->count, report->count == 1 ? "" : "s", pbnn_job_evaluations(job),
           pbnn_job_seconds(job));
    if (pbnn_job_shard_count(job) > 1)
        printf(" (shard %" PRIu32 "/%" PRIu32 ")", pbnn_job_shard(job), pbnn_job_shard_count(job));
    else if (pbnn_job_stop_reason(job) == PBNN_STOP_DONE)
        printf("; every permutation was tried");
    putchar('\n');
    if (!report->count)
        return;
    if (!strcmp(pbnn_options_text(pbnn_search_options(report->search), "goal"), "smallest"))
        puts(pbnn_search_is_minimal(report->search)
                 ? "This N is minimal: every smaller network is ruled out."
                 : "This N is the smallest found; not every smaller network was tried.");
    print_list(report);
    if (pbnn_search_period_count(report->search) > 1 || report->moment_count)
        print_distributions(report);
}

pbnn_status cli_print_search(struct cli *cli, pbnn_search *search)
{
    struct report report = {.search = search};
    const pbnn_job *job = pbnn_search_job(search);
    /* Whether the goal is met is for the merged shards to say. */
    cli->missed = !pbnn_search_goal_met(search) && pbnn_job_shard_count(job) == 1;
    pbnn_status status = gather(cli, &report);
    if (status == PBNN_OK)
        (cli->json ? print_json : print_text)(&report);
    for (size_t i = 0; i <= MOST_MOMENTS; i++)
        free(report.distributions[i].periods);
    free(report.perms);
    free(report.periods);
    return status;
}
