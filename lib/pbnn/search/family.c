#include "pbnn/search/family.h"

#include "pbnn/dynamics/image.h"
#include "pbnn/dynamics/perm.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LAST_RULE = 255, NAME_SIZE = 32 };

static pbnn_status choose_cns(struct family *family, pbnn_error *err)
{
    for (uint32_t i = 0, rule; i < MOST_FAMILY_RULES; i++) {
        TRY(pbnn_cn_rule(i + 1, &rule, err));
        family->rules[i] = (uint8_t)rule;
    }
    family->choices = MOST_FAMILY_RULES;
    return PBNN_OK;
}

pbnn_status pbnni_family_init(struct family *family, size_t cells, size_t most_cells,
                              const uint32_t *rules, size_t rule_count, pbnn_error *err)
{
    if (cells < LEAST_CELLS || cells > most_cells)
        return pbnni_fail(err, cells < LEAST_CELLS ? PBNN_ERANGE : PBNN_ELIMIT,
                          "N is %zu, but this task takes %d to %zu cells", cells, LEAST_CELLS,
                          most_cells);
    if (rule_count > 1 && rule_count != cells)
        return pbnni_fail(err, PBNN_EINVAL,
                          "there are %zu rules for %zu cells; give one rule, or one for each cell",
                          rule_count, cells);
    *family = (struct family){.cells = cells, .choices = 1, .odd = true};
    for (size_t i = 0; i < rule_count; i++) {
        if (rules[i] > LAST_RULE)
            return pbnni_fail(err, PBNN_ERANGE, "rule %" PRIu32 " is not one of 0 to %d", rules[i],
                              LAST_RULE);
        family->rules[i] = (uint8_t)rules[i];
        family->mixed |= rules[i] != rules[0];
        family->odd &= pbnni_rule_is_odd(rules[i]);
    }
    return rule_count ? PBNN_OK : choose_cns(family, err);
}

static unsigned rule_at(const struct family *family, size_t cell)
{
    return family->rules[family->mixed ? cell : 0];
}

/* The states that set every hidden cell to `value`, counted as closed paths of pairs of cells. */
static uint64_t count_preimages(const struct family *family, size_t cells, unsigned value)
{
    uint64_t total = 0;
    for (unsigned start = 0; start < PAIRS; start++) {
        uint64_t paths[PAIRS] = {0};
        paths[start] = 1;
        for (size_t cell = 0; cell < cells; cell++) {
            uint64_t longer[PAIRS] = {0};
            for (unsigned triple = 0; triple < 2 * PAIRS; triple++)
                if ((rule_at(family, cell) >> triple & 1) == value)
                    longer[triple % PAIRS] += paths[triple / 2];
            memcpy(paths, longer, sizeof paths);
        }
        total += paths[start];
    }
    return total;
}

static bool keeps_endpoints(const struct family *family, size_t cells)
{
    const unsigned endpoint_bits = 0x81; /* a rule's outputs for 000 and for 111 */
    for (size_t cell = 1; cell < cells; cell++)
        if ((rule_at(family, cell) ^ rule_at(family, 0)) & endpoint_bits)
            return false;
    return true;
}

/* Several choices are CN1 to CN6, which pass for every size, so the first speaks for them all. */
pbnn_status pbnni_family_check(const struct family *family, size_t cells, pbnn_error *err)
{
    char name[NAME_SIZE] = "these rules";
    int32_t cn = pbnn_rule_cn(family->rules[0]);
    if (!family->mixed && cn >= 0)
        snprintf(name, sizeof name, "CN%" PRId32, cn);
    else if (!family->mixed)
        snprintf(name, sizeof name, "rule %u", family->rules[0]);
    if (!keeps_endpoints(family, cells))
        return pbnni_fail(err, PBNN_EIMPOSSIBLE,
                          "no permutation has a GBPO with %s: an endpoint (all cells alike) leads "
                          "to another kind of state, but a GBPO's basin holds neither endpoint",
                          name);
    uint64_t strays = count_preimages(family, cells, 0) + count_preimages(family, cells, 1) - 2;
    if (strays)
        return pbnni_fail(err, PBNN_EIMPOSSIBLE,
                          "no permutation of %zu cells has a GBPO with %s: %" PRIu64
                          " other states fall into an endpoint (all cells alike) in one step",
                          cells, name, strays);
    return PBNN_OK;
}

pbnn_status pbnni_family_net(const struct family *family, const struct wiring *wiring,
                             pbnn_net **net, pbnn_error *err)
{
    uint32_t perm[MOST_WIRED_CELLS], rules[MOST_WIRED_CELLS];
    pbnni_wiring_perm(wiring, perm);
    for (size_t i = 0; i < wiring->cells; i++)
        rules[i] = family->mixed ? family->rules[i] : wiring->rule;
    return pbnn_net_new(wiring->cells, rules, family->mixed ? wiring->cells : 1, perm, net, err);
}

static json_t *rules_to_json(const struct family *family)
{
    size_t count = pbnni_family_rule_count(family);
    json_t *rules = json_array();
    for (size_t i = 0; i < count; i++)
        pbnni_json_append(&rules, json_integer(family->rules[i]));
    return rules;
}

json_t *pbnni_family_to_json(const struct family *family)
{
    return json_pack("{siso}", "n", (int)family->cells, "rules", rules_to_json(family));
}

static pbnn_status read_subject(const json_t *subject, size_t most_cells, struct family *family,
                                pbnn_error *err)
{
    const json_t *list = json_object_get(subject, "rules");
    uint32_t rules[MOST_WIRED_CELLS];
    uint64_t cells, rule;
    size_t count = json_array_size(list);
    if (!pbnni_json_count(json_object_get(subject, "n"), most_cells, &cells) || count > cells)
        return pbnni_damaged(err, "subject");
    for (size_t i = 0; i < count; i++) {
        if (!pbnni_json_count(json_array_get(list, i), LAST_RULE, &rule))
            return pbnni_damaged(err, "subject");
        rules[i] = (uint32_t)rule;
    }
    return pbnni_family_init(family, (size_t)cells, most_cells, rules, count, err);
}

pbnn_status pbnni_family_from_shards(const pbnn_shards *shards, const struct option_table *table,
                                     size_t most_cells, struct family *family,
                                     pbnn_options **options, pbnn_error *err)
{
    const json_t *subject;
    TRY(pbnni_shards_open(shards, table, options, &subject, err));
    pbnn_status status = read_subject(subject, most_cells, family, err);
    if (status != PBNN_OK)
        pbnn_options_free(*options);
    return status;
}
