#include "pbnn/search/support.h"

#include "base/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { SETTINGS_SIZE = 1024, MOST_PERIODS = 1024, MOST_CELLS = 48 };

pbnn_status search_start(size_t cells, uint32_t rule, const char *settings, pbnn_search **search)
{
    pbnn_options *options;
    TRY(test_options(pbnn_search_options_new, settings, &options));
    pbnn_status status = pbnn_search_new(cells, &rule, rule != ALL_CNS, options, search, test_err);
    pbnn_options_free(options);
    return status;
}

pbnn_status census_start(size_t cells, uint32_t rule, const char *settings, pbnn_census **census)
{
    pbnn_options *options;
    TRY(test_options(pbnn_census_options_new, settings, &options));
    pbnn_status status = pbnn_census_new(cells, &rule, rule != ALL_CNS, options, census, test_err);
    pbnn_options_free(options);
    return status;
}

#define FORMAT_SETTINGS(settings, format)                                                          \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(settings, sizeof(settings), format, arguments);                                  \
        va_end(arguments);                                                                         \
    } while (0)

pbnn_search *search_run(size_t cells, uint32_t rule, const char *format, ...)
{
    char settings[SETTINGS_SIZE];
    pbnn_search *search = NULL;
    FORMAT_SETTINGS(settings, format);
    OK(search_start(cells, rule, settings, &search));
    OK(pbnn_job_run(pbnn_search_job(search), test_err));
    return search;
}

pbnn_census *census_run(size_t cells, uint32_t rule, const char *format, ...)
{
    char settings[SETTINGS_SIZE];
    pbnn_census *census = NULL;
    FORMAT_SETTINGS(settings, format);
    OK(census_start(cells, rule, settings, &census));
    OK(pbnn_job_run(pbnn_census_job(census), test_err));
    return census;
}

struct finds finds_of(const pbnn_search *search)
{
    size_t count = pbnn_search_count(search), cells = pbnn_search_cells(search);
    struct finds finds = {.count = count, .cells = cells};
    finds.perms = calloc(count + 1, (cells + 1) * sizeof *finds.perms);
    finds.periods = calloc(count + 1, 3 * sizeof *finds.periods);
    finds.rules = finds.perms + count * cells;
    finds.generations = finds.periods + count;
    finds.transients = finds.generations + count;
    OK(pbnn_search_gbpos(search, count, finds.perms, finds.rules, finds.periods, finds.generations,
                         finds.transients, test_err));
    return finds;
}

void finds_free(struct finds *finds)
{
    free(finds->perms);
    free(finds->periods);
}

void require_real_gbpos(const pbnn_search *search, size_t most)
{
    struct finds finds = finds_of(search);
    uint32_t cell_rules[MOST_CELLS], canonical[MOST_CELLS];
    bool mixed = pbnn_search_rules(search, cell_rules) > 1;
    bool has_transients =
        !strcmp(pbnn_options_text(pbnn_search_options(search), "goal"), "transient");
    REQUIRE(finds.count > 0, "nothing was found");
    for (size_t i = 0; i < finds.count; i += (finds.count + most - 1) / most) {
        const uint32_t *perm = finds.perms + i * finds.cells;
        uint8_t rules[MOST_CELLS];
        for (size_t cell = 0; cell < finds.cells; cell++)
            rules[cell] = (uint8_t)(mixed ? cell_rules[cell] : finds.rules[i]);
        struct plain_result plain = plain_analyze((unsigned)finds.cells, rules, perm);
        REQUIRE(plain.gbpo && plain.orbits[0].period == finds.periods[i], "GBPO %zu is wrong", i);
        REQUIRE(!has_transients || plain.orbits[0].transient == finds.transients[i],
                "transient %zu", i);
        free(plain.orbits);
        OK(pbnn_perm_canonical(finds.cells, perm, canonical, NULL, test_err));
        REQUIRE(mixed || !memcmp(perm, canonical, finds.cells * sizeof *perm), "not canonical");
    }
    finds_free(&finds);
}

void require_same_search(pbnn_search *search, pbnn_search *other)
{
    struct finds a = finds_of(search), b = finds_of(other);
    ck_assert_uint_eq(pbnn_job_evaluations(pbnn_search_job(search)),
                      pbnn_job_evaluations(pbnn_search_job(other)));
    ck_assert_uint_eq(a.count, b.count);
    ck_assert_uint_eq(a.cells, b.cells);
    ck_assert_mem_eq(a.perms, b.perms, a.count * (a.cells + 1) * sizeof *a.perms);
    ck_assert_mem_eq(a.periods, b.periods, a.count * 3 * sizeof *a.periods);
    ck_assert_int_eq(pbnn_search_is_minimal(search), pbnn_search_is_minimal(other));
    finds_free(&a);
    finds_free(&b);
    pbnn_search_free(other);
}

void require_same_census(pbnn_census *census, pbnn_census *other)
{
    static uint64_t bins[2][2][MOST_PERIODS];
    uint32_t perms[2][MOST_CELLS] = {{0}};
    memset(bins, 0, sizeof bins);
    pbnn_census_periods(census, bins[0][0], bins[0][1]);
    pbnn_census_periods(other, bins[1][0], bins[1][1]);
    ck_assert_uint_eq(pbnn_census_classes(census), pbnn_census_classes(other));
    ck_assert_uint_eq(pbnn_census_longest(census, perms[0]), pbnn_census_longest(other, perms[1]));
    ck_assert(!memcmp(bins[0], bins[1], sizeof bins[0]));
    ck_assert_mem_eq(perms[0], perms[1], sizeof perms[0]);
    pbnn_census_free(other);
}

pbnn_status add_shard(pbnn_shards *shards, const pbnn_job *job)
{
    char *text;
    TRY(pbnn_job_to_json(job, &text, test_err));
    pbnn_status status = pbnn_shards_add_json(shards, text, strlen(text), "a shard", test_err);
    pbnn_free(text);
    return status;
}
