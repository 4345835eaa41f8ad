/* The networks that a search or census ranges over: a size, and the rules that it may use. */
#ifndef SEARCH_FAMILY_H
#define SEARCH_FAMILY_H

#include "base/job_file.h"
#include "pbnn/search/wiring.h"

#include <pbnn/net.h>

enum { MOST_FAMILY_RULES = 6 }; /* CN1 to CN6 */

struct family {
    size_t cells;
    /* One rule, several to choose from, or, if `mixed`, one for each cell. */
    uint8_t rules[MOST_WIRED_CELLS];
    size_t choices;
    bool mixed;
    bool odd; /* every rule gives -y for -x */
};

/* From the arguments of a public constructor. No rules means all the CNs. */
pbnn_status pbnni_family_init(struct family *family, size_t cells, size_t most_cells,
                              const uint32_t *rules, size_t rule_count, pbnn_error *err);

/* The CNs are known to merge states quickly. Other rules may merge none, and cost far more. */
static inline bool pbnni_family_is_cn(const struct family *family)
{
    return !family->mixed && pbnn_rule_cn(family->rules[0]) >= 0;
}

/* As the public constructors count them. */
static inline size_t pbnni_family_rule_count(const struct family *family)
{
    return family->mixed ? family->cells : family->choices == 1;
}

/* The position of a rule among the choices, or `choices` if it is not one. */
static inline size_t pbnni_family_choice(const struct family *family, unsigned rule)
{
    size_t choice = 0;
    while (choice < family->choices && family->rules[choice] != rule)
        choice++;
    return choice;
}

/*
 * Fails with PBNN_EIMPOSSIBLE unless the endpoints, and no other states, lead to endpoints. Every
 * GBPO needs that, and the permutation has no say in it.
 */
pbnn_status pbnni_family_check(const struct family *family, size_t cells, pbnn_error *err);

pbnn_status pbnni_family_net(const struct family *family, const struct wiring *wiring,
                             pbnn_net **net, pbnn_error *err);

/* As the subject of a saved job. */
json_t *pbnni_family_to_json(const struct family *family);

/* Like pbnni_shards_open(), with the subject read as a family. */
pbnn_status pbnni_family_from_shards(const pbnn_shards *shards, const struct option_table *table,
                                     size_t most_cells, struct family *family,
                                     pbnn_options **options, pbnn_error *err);

#endif
