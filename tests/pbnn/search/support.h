/* What the suites of the search and the census share. */
#ifndef TESTS_SEARCH_SUPPORT_H
#define TESTS_SEARCH_SUPPORT_H

#include "support/nets.h"

enum { RULE_CN0 = 23, RULE_CN1 = 43, RULE_CN2 = 77, RULE_CN5 = 178, ALL_CNS = 256 };

/* `rule` may be ALL_CNS, and `settings` is as for test_options(). */
pbnn_status search_start(size_t cells, uint32_t rule, const char *settings, pbnn_search **search);
pbnn_status census_start(size_t cells, uint32_t rule, const char *settings, pbnn_census **census);

/* These format their settings, and run the job to its end. */
__attribute__((format(printf, 3, 4))) pbnn_search *search_run(size_t cells, uint32_t rule,
                                                              const char *format, ...);
__attribute__((format(printf, 3, 4))) pbnn_census *census_run(size_t cells, uint32_t rule,
                                                              const char *format, ...);

/* All the GBPOs of a search, best first. */
struct finds {
    size_t count, cells;
    uint32_t *perms, *rules;
    uint64_t *periods, *generations, *transients;
};

struct finds finds_of(const pbnn_search *search);
void finds_free(struct finds *finds);

/* Checks up to `most` of a search's GBPOs against the plain reference. */
void require_real_gbpos(const pbnn_search *search, size_t most);

/* Both have the same evaluations and the same GBPOs. Frees the second. */
void require_same_search(pbnn_search *search, pbnn_search *other);
void require_same_census(pbnn_census *census, pbnn_census *other);

/* Adds a job to a collection, as text. */
pbnn_status add_shard(pbnn_shards *shards, const pbnn_job *job);

#endif
